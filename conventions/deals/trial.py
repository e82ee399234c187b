"""A finished auction's contract on trial: its rivals, the deals to try them on, and the tricks.

A trial needs no system once it has begun, so it comes out the same whoever solves it, and when.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

import numpy as np

from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Contract, Seat, Vulnerability
from conventions.call import CALL
from conventions.deals.alternatives import alternatives
from conventions.deals.dealing import Hands
from conventions.deals.forecast import estimated_tricks
from conventions.deals.simulation import ENOUGH, Play, by_play, play_of
from conventions.deals.solver import solver
from conventions.deals.their_calls import hands_of_opponents
from conventions.errors import BridgeError
from conventions.sets.exact import hand_of, left_by, pack_of
from conventions.system import System
from conventions.system.dealer import deals
from conventions.system.inference import Inference
from conventions.system.seats import shown_by_opponents

MOST_DEALS = 60
FEWEST_DEALS = ENOUGH[2]
VERSION = 1  # Of the plain form.


@dataclass(frozen=True)
class Trial:
    auction: Auction
    hands: Hands  # Ours.
    contracts: Sequence[Contract | None]  # The first was reached. None is passed out.
    norths: Sequence[int]  # North's cards on each deal, a bit for each.
    fits_their_calls: bool  # If not, too few deals did, and their cards are random.
    chances: Mapping[Play, Sequence[float]]  # Estimated, that declarer takes 0, 1, … 13 tricks.
    tricks: Mapping[Play, Sequence[int]]  # Declarer's, on each deal that has been solved.
    may_turn: bool  # Whether the other of us could have declared our contracts.

    @property
    def solved(self) -> int:
        return min(map(len, self.tricks.values()), default=0)

    @property
    def is_complete(self) -> bool:
        return self.solved == len(self.norths)

    def is_same_as(self, other: "Trial") -> bool:
        """Whether they differ only in how far they have been solved."""
        return replace(self, tricks={}) == replace(other, tricks={})

    def deal(self, index: int) -> Hands:
        north = self.norths[index]
        south = left_by(self.hands.values()) ^ north
        return {**self.hands, NORTH: hand_of(north), SOUTH: hand_of(south)}

    def solve_more(self, seconds: float) -> "Trial":
        """Solves the next deal, and more until the time is up. Raises Busy and NotInstalled."""
        deadline = monotonic() + seconds
        tricks = {play: list(taken) for play, taken in self.tricks.items()}
        with solver() as solve:
            for deal in map(self.deal, range(self.solved, len(self.norths))):
                for play, taken in tricks.items():
                    taken.append(solve(deal, *play))
                if monotonic() >= deadline:
                    break
        return replace(self, tricks=tricks)

    def plain(self) -> dict[str, Any]:
        """For JSON. `read_trial` reads it back."""
        auction = self.auction
        return {
            "version": VERSION,
            "auction": [[call.slug for call in auction.calls], auction.we_dealt, str(auction.vul)],
            "hands": [pack_of(self.hands[seat]) for seat in (WEST, EAST)],
            "contracts": [
                c and [c.bid.slug, int(c.declarer), c.doubled and c.doubled.slug]
                for c in self.contracts
            ],
            "norths": list(self.norths),
            "fits_their_calls": self.fits_their_calls,
            "chances": [*self.chances.items()],
            "tricks": [*self.tricks.items()],
            "may_turn": self.may_turn,
        }


def _is_whole(trial: Trial) -> bool:
    plays = {play_of(contract) for contract in trial.contracts if contract}
    theirs = left_by(trial.hands.values())
    return (
        trial.contracts[0] == trial.auction.contract
        and plays <= trial.chances.keys() & trial.tricks.keys()
        and len(trial.norths) >= max(trial.solved, FEWEST_DEALS)
        and all(north.bit_count() == (north & theirs).bit_count() == 13 for north in trial.norths)
        and all(len(each) == 14 and 0.99 < sum(each) < 1.01 for each in trial.chances.values())
        and all(len(each) == trial.solved for each in trial.tricks.values())
        and all(taken in range(14) for each in trial.tricks.values() for taken in each)
    )


def read_trial(plain: Any) -> Trial | None:
    """None unless it is the plain form of a trial, in this version."""
    try:
        if plain["version"] != VERSION:
            return None
        calls, we_dealt, vul = plain["auction"]
        trial = Trial(
            Auction(tuple(CALL[slug] for slug in calls), we_dealt, Vulnerability(vul)),
            dict(zip((WEST, EAST), map(hand_of, plain["hands"]), strict=True)),
            [
                c and Contract(CALL[c[0]], Seat(c[1]), c[2] and CALL[c[2]])
                for c in plain["contracts"]
            ],
            plain["norths"],
            plain["fits_their_calls"],
            by_play(plain["chances"]),
            by_play(plain["tricks"]),
            plain["may_turn"],
        )
        return trial if _is_whole(trial) else None
    except (AttributeError, BridgeError, LookupError, TypeError, ValueError):
        return None


def begin_trial(
    system: System,
    auction: Auction,
    hands: Hands,
    them: System | None = None,
    given: int = 0,
    rivals: Sequence[Contract | None] | None = None,
) -> Trial:
    """With the estimate, and no deal solved. The same arguments always give the same trial.

    `rivals`, if there are any, are the only contracts to try, each by just its own declarer.
    """
    rng, ours = np.random.default_rng(0), {seat: hands[seat] for seat in (WEST, EAST)}
    position = system.position(auction)
    layouts = deals(hands_of_opponents(position, them), ours, rng, MOST_DEALS)
    if len(layouts) < FEWEST_DEALS and them is None:  # Our cards leave them no sound hand.
        rng = np.random.default_rng(0)
        layouts = deals(shown_by_opponents(position, them), ours, rng, MOST_DEALS)
    fitting = layouts if len(layouts) >= FEWEST_DEALS else []
    layouts = fitting or deals({NORTH: Inference(), SOUTH: Inference()}, ours, rng, MOST_DEALS)
    if rivals is None:
        contracts = alternatives(system, auction, ours, fitting, given)
    else:
        contracts = list(dict.fromkeys([auction.contract, *rivals]))
    plays = dict.fromkeys(play_of(contract) for contract in contracts if contract)
    return Trial(
        auction,
        ours,
        contracts,
        [int(pack_of(deal[NORTH])) for deal in layouts],
        bool(fitting),
        estimated_tricks(layouts, plays),
        {play: [] for play in plays},
        may_turn=rivals is None,
    )
