"""How well a contract was placed: in IMPs against the alternatives, over deals that fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.auction import Auction, Contract
from conventions.call import Call
from conventions.deals.dealing import Hands
from conventions.deals.simulation import Play, Z, our_scores, play_of, successes
from conventions.deals.trial import FEWEST_DEALS, Trial, begin_trial
from conventions.lazy import cached_property
from conventions.scoring import game_level, imps, is_game
from conventions.system import System
from conventions.system.seats import have_bid_game

SHOWN = 5
NOTHING_IN_IT = 1.0  # IMPs. No verdict rests on less, however sure the figures are.
DRAWS = 1000  # Results drawn from the estimate.
TOGETHER = 0.4  # The correlation of solved tricks in two strains, as their cards are dealt afresh.
HOPELESS = 0.1
SAFE = 0.75  # Beside a game with this chance, a part score that loses is not worth a line.
SLAM_IN_VIEW = 0.25  # A small slam with this chance was worth a thought,
SLAM_HCP = 30  # and so was any with these points.
ABSURD = -1000  # A hopeless contract that scores less is not worth a line.
# The least chances at which a pair is told to do more than they did.
TO_BID_A_SLAM = {6: 0.5, 7: 0.7}
TO_BID_ON = 0.25  # With less, it gains only because the opponents never double or bid again.
TO_DOUBLE_A_PART_SCORE = 0.75

Tricks = Mapping[Play, NDArray[np.int_]]  # Declarer's, on each deal.


class Placed(NamedTuple):
    """From our side: where we defend, the chance is of beating the contract."""

    contract: Contract | None  # None is passed out.
    chance: float
    score: float
    gain: float  # The average of the IMPs that it wins, deal by deal, from the contract reached.
    margin: float  # A gain of no more than this may be the method's error.
    is_reached: bool
    is_sacrifice: bool  # Over their game, and not expected to make.

    @property
    def is_better(self) -> bool:
        return self.gain > self.margin

    @property
    def defends(self) -> bool:
        return self.contract is not None and not self.contract.declarer.is_ours

    @property
    def our_bid(self) -> Call | None:
        """None unless we declare."""
        return self.contract.bid if self.contract and not self.defends else None

    @property
    def is_slam(self) -> bool:
        """Whether it is a slam of ours."""
        return self.our_bid is not None and self.our_bid.level >= 6


def _drawn(chances: Mapping[Play, Sequence[float]]) -> Tricks:
    """Results with these chances. A lie that suits one strain tends to suit our others too."""
    rng = np.random.default_rng(0)
    lie, tricks = rng.normal(size=DRAWS), {}
    for (strain, declarer), each in chances.items():
        luck = sqrt(TOGETHER) * (lie if declarer.is_ours else -lie)
        luck += sqrt(1 - TOGETHER) * rng.normal(size=DRAWS)
        quantiles = (luck.argsort().argsort() + 0.5) / DRAWS
        tricks[strain, declarer] = np.searchsorted(np.cumsum(each) / sum(each), quantiles)
    return tricks


def _stage(contract: Contract) -> int:
    """0 for a part score, 1 for game, 2 for a small slam and 3 for a grand."""
    return is_game(contract.bid) + max(contract.bid.level - 5, 0)


def _what_was_better(reached: Contract | None, placed: Placed) -> str:
    better = placed.contract
    if better is None:
        return "Better passed out"
    if not better.declarer.is_ours:
        if reached is None or reached.declarer.is_ours:
            return "Better to defend"
        return "Better to double" if better.doubled else "Better not to double"
    if reached is None or not reached.declarer.is_ours:
        if placed.is_sacrifice:
            return "Better to sacrifice"
        return "Better to bid on" if reached else "Better to open"
    if _stage(better) > _stage(reached) and not placed.is_sacrifice:
        return f"Missed a {('game', 'slam', 'grand slam')[_stage(better) - 1]}"
    if better.bid == reached.bid:
        return "Wrong way up" if better.declarer != reached.declarer else "Better not to redouble"
    if _stage(better) < _stage(reached) or better.bid.suit == reached.bid.suit:
        return "Too high"
    return f"Better in {'notrump' if better.bid.suit is None else better.bid.suit.plural}"


@dataclass(frozen=True)
class Placing:
    trial: Trial

    @property
    def _solved(self) -> int:
        """The deals that count. They go up in steps, so that figures on show seldom change."""
        solved = self.trial.solved
        return solved if self.trial.is_complete else solved - solved % FEWEST_DEALS

    @property
    def is_solved(self) -> bool:
        return self._solved > 0

    @property
    def deals(self) -> int:
        return self._solved or len(self.trial.norths)

    @cached_property
    def _tricks(self) -> Tricks:
        if not self.is_solved:
            return _drawn(self.trial.chances)
        return {play: np.array(taken[: self.deals]) for play, taken in self.trial.tricks.items()}

    def _scores(self, contract: Contract | None) -> NDArray[np.int_]:
        """Ours, on each deal."""
        if contract is None:
            return np.zeros(self._solved or DRAWS, dtype=int)
        reached = self.trial.contracts[0]
        is_rescue = bool(
            reached and reached.declarer.is_ours and reached.doubled and contract.bid >= reached.bid
        )
        by_tricks = np.array(our_scores(contract, self.trial.auction, is_rescue=is_rescue))
        return by_tricks[self._tricks[play_of(contract)]]

    def _swings(self, contract: Contract | None, against: Contract | None) -> NDArray[np.int_]:
        """The IMPs that the contract wins on each deal."""
        points, index = np.unique(
            self._scores(contract) - self._scores(against), return_inverse=True
        )
        return np.array([imps(each) for each in points.tolist()])[index]

    def figures_for(self, contract: Contract | None) -> Placed:
        """Of one of the trial's contracts, whether or not it is a sound one."""
        reached, chance = self.trial.contracts[0], 0.0
        if contract:
            wanted = range(14)[successes(contract)]
            chance = float(np.isin(self._tricks[play_of(contract)], wanted).mean())
        swings = self._swings(contract, reached)
        # The estimate is given the margin of the fewest solved deals that take its place.
        error = Z * float(swings.std(ddof=1)) / sqrt(self._solved or FEWEST_DEALS)
        score, margin = float(self._scores(contract).mean()), max(error, NOTHING_IN_IT)
        is_ours = contract is not None and contract.declarer.is_ours
        is_sacrifice = is_ours and score < 0 and have_bid_game(self.trial.auction)
        gain = float(swings.mean())
        return Placed(contract, chance, score, gain, margin, contract == reached, is_sacrifice)

    def _turned(self, contract: Contract | None) -> Contract | None:
        """The contract by the other of us, if the solver finds that clearly better."""
        if not (self.is_solved and contract and contract.declarer.is_ours):
            return contract
        other = contract._replace(declarer=contract.declarer.partner)
        if not self.trial.may_turn or play_of(other) not in self._tricks:
            return contract
        return other if self._swings(other, contract).mean() > NOTHING_IN_IT else contract

    def _least_chance(self, contract: Contract) -> float:
        """What a good player would want before choosing it in place of the contract reached."""
        reached = self.trial.contracts[0]
        if not contract.declarer.is_ours:
            return TO_DOUBLE_A_PART_SCORE if contract.doubled and not is_game(contract.bid) else 0
        if reached and reached.declarer.is_ours and reached.bid.level >= contract.bid.level:
            return 0
        return TO_BID_A_SLAM.get(contract.bid.level, TO_BID_ON)

    def _is_sound(self, placed: Placed) -> bool:
        """A contract that loses needs no excuse: it is listed only to show that it does."""
        contract = placed.contract
        if contract is None or placed.gain <= 0 or placed.is_sacrifice:
            return True
        return placed.chance >= self._least_chance(contract)

    @property
    def _was_slam_in_view(self) -> bool:
        """Whether we went past game of our own accord, had the points, or had some chance."""
        bid = self.reached.our_bid
        if bid and bid.level > game_level(bid.suit) and not self.reached.is_sacrifice:
            return True
        if sum(hand.hcp for hand in self.trial.hands.values()) >= SLAM_HCP:
            return True
        return any(each.is_slam and each.chance >= SLAM_IN_VIEW for each in self.compared)

    @cached_property
    def _slam_to_warn_of(self) -> Placed | None:
        """The one hopeless slam that is listed, which may be the one reached."""
        hopeless = [each for each in self.compared if each.is_slam and each.chance < HOPELESS]
        if not self._was_slam_in_view:
            return None
        hopeless.sort(key=lambda each: (not each.is_reached, each.our_bid and each.our_bid.level))
        return next(iter(hopeless), None)

    def _is_worth_listing(self, placed: Placed) -> bool:
        """A contract that loses has a line only if a player might have wondered about it."""
        contract, reached = placed.contract, self.reached
        if contract and contract._replace(declarer=contract.declarer.partner) == reached.contract:
            return placed.gain > NOTHING_IN_IT
        if contract is None or placed.gain > 0:
            return True
        if placed.score < ABSURD and placed.chance < HOPELESS:
            return False
        bid = placed.our_bid
        if bid is None:
            return True
        if reached.defends and placed.chance < HOPELESS and not placed.is_sacrifice:
            return False
        if placed.is_slam and placed.chance < HOPELESS and placed != self._slam_to_warn_of:
            return False
        if not is_game(bid) and reached.our_bid and is_game(reached.our_bid):
            games = (each for each in self.compared if each.our_bid and is_game(each.our_bid))
            if any(each.chance >= SAFE for each in games):
                return False
        # Of the hopeless contracts in a strain, the cheapest says all that there is to say.
        return not any(
            each.our_bid.suit == bid.suit and each.our_bid < bid
            for each in self.compared
            if each.our_bid and each.chance < HOPELESS
        )

    @cached_property
    def compared(self) -> list[Placed]:
        """Every contract, by its gain. The one reached is the first of equals."""
        contracts = self.trial.contracts
        found = map(self.figures_for, dict.fromkeys([contracts[0], *map(self._turned, contracts)]))
        return sorted(filter(self._is_sound, found), key=lambda each: -each.gain)

    @property
    def reached(self) -> Placed:
        return next(each for each in self.compared if each.is_reached)

    @property
    def best(self) -> Placed:
        """One that is clearly better comes before any that may only seem so."""
        return next((each for each in self.compared if each.is_better), self.compared[0])

    @property
    def ranked(self) -> list[Placed]:
        """The best few, always with the one reached."""
        listed = filter(self._is_worth_listing, self.compared)
        others = [each for each in listed if not each.is_reached][: SHOWN - 1]
        return [each for each in self.compared if each.is_reached or each in others]

    @property
    def imps_lost(self) -> float:
        return self.best.gain

    @property
    def is_good(self) -> bool:
        """Whether no alternative gains more than the method's error."""
        return not self.best.is_better

    @property
    def verdict(self) -> str:
        if self.best.is_better:
            said = _what_was_better(self.reached.contract, self.best)
        elif self.imps_lost > NOTHING_IN_IT:
            return "Too close to call"
        elif self.reached.contract is None:
            said = "Right to pass it out"
        else:
            said = "Right to defend" if self.reached.defends else "A good contract"
        return said if self.is_solved else f"Probably {said.lower()}"


def place(
    system: System, auction: Auction, hands: Hands, them: System | None = None, given: int = 0
) -> Placing:
    """By the estimate. The auction is over, and our hands, which have no x, need not fit it.

    The pair had no say in the first `given` calls, so no alternative is lower than those.
    """
    trial = begin_trial(system, auction, hands, them, given)
    # Either of us may declare in the strains that matter most. Solving them all would be slow.
    estimate, tricks, start = Placing(trial), dict(trial.tricks), auction.until(given)
    for contract in (estimate.reached.contract, estimate.best.contract):
        if contract and contract.declarer.is_ours and start.declarer_in(contract.bid.suit) is None:
            tricks[contract.bid.suit, contract.declarer.partner] = []
    return Placing(replace(trial, tricks=tricks))
