"""Which contract? The sensible ones, and how they fare on deals that fit the auction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from time import monotonic
from typing import NamedTuple, TypeVar

import numpy as np

from conventions.auction import EAST, WEST, Auction, Contract, Seat
from conventions.call import BIDS, DOUBLE, SUITS, Call, Strain, Suit
from conventions.deals.dealing import Hands, deal_pairs, full_deals
from conventions.deals.solver import solver
from conventions.scoring import game_level, score, tricks_needed
from conventions.sets.fits import FIT, SHORT_FIT, likely_suits
from conventions.system import System
from conventions.system.seats import have_bid_game

FIT_SAMPLE = 100
MOST_FITS = 3
DEALS_AT_ONCE = 25
Z = 1.96  # Errors are 95% intervals.
FEW = 10  # Fewer deals than this say too little about the spread of the scores.
# Solved deals that are more accurate than the estimate, by how many of our hands are given. The
# estimate's errors cancel out over the hands that are dealt, so with few given it is hard to beat.
ENOUGH = {0: 100, 1: 40, 2: 20}

Play = tuple[Strain, Seat]  # A strain and its declarer, which are all that the tricks depend on.
T = TypeVar("T")


def play_of(contract: Contract) -> Play:
    return contract.bid.suit, contract.declarer


def by_play(items: list[tuple[tuple[int | None, int], T]]) -> dict[Play, T]:
    """Figures for each play, from their items as JSON gives them back."""
    return {
        (None if strain is None else Suit(strain), Seat(declarer)): value
        for (strain, declarer), value in items
    }


def our_scores(contract: Contract, auction: Auction, *, is_rescue: bool = False) -> list[int]:
    """What we score if declarer takes 0, 1, … 13 tricks.

    A sacrifice is doubled when it fails, and so is a rescue from a doubled contract.
    """
    is_ours, vulnerable = contract.declarer.is_ours, auction.vul.includes(contract.declarer)
    is_final = auction.finished and contract == auction.contract
    failing = contract
    if is_ours and (is_rescue or have_bid_game(auction)) and not is_final:
        failing = contract._replace(doubled=contract.doubled or DOUBLE)
    scores = [
        score(failing if tricks < tricks_needed(contract) else contract, tricks, vulnerable)
        for tricks in range(14)
    ]
    return scores if is_ours else [-each for each in scores]


def successes(contract: Contract) -> slice:
    """The numbers of declarer's tricks with which we make our contract, or beat theirs."""
    needed = tricks_needed(contract)
    return slice(needed, None) if contract.declarer.is_ours else slice(needed)


def _is_fit(pair: Hands, suit: Suit) -> bool:
    """Whether they hold eight cards, or seven with a suit that can play opposite shortness."""
    lengths = [pair[seat].shape[suit] for seat in (WEST, EAST)]
    return sum(lengths) >= (SHORT_FIT if max(lengths) >= 6 else FIT)


def likely_fits(pairs: Sequence[Hands]) -> list[Suit]:
    """The likely fits, likeliest first. Failing that, the longest suit, the higher of equals."""
    share = {suit: sum(_is_fit(pair, suit) for pair in pairs) / len(pairs) for suit in SUITS}
    fits = sorted(likely_suits(share), key=lambda suit: -share[suit])
    longest = max(SUITS, key=lambda s: sum(p[WEST].shape[s] + p[EAST].shape[s] for p in pairs))
    return fits[:MOST_FITS] or [longest]


def _declarer(auction: Auction, strain: Strain) -> Seat:
    """Which of us would play a contract in this strain."""
    named = auction.declarer_in(strain)
    if named is not None:
        return named
    if not auction.finished:
        return auction.player
    # Whichever of us passed last could have bid it instead.
    last = auction.seat_of(len(auction.calls) - 1)
    return last if last.is_ours else last.after(-1)


def defences(auction: Auction) -> list[Contract]:
    """Their contract as it stands, if they hold it, and doubled if we still may."""
    current = auction.contract
    if current is None or current.declarer.is_ours:
        return []
    return [current, current._replace(doubled=DOUBLE)] if auction.allows(DOUBLE) else [current]


def sensible_contracts(auction: Auction, fits: Sequence[Suit]) -> list[Contract]:
    """The contract as it stands and, in notrump and each fit, our cheapest, game and the slams."""
    current = auction.contract
    ours = [current] if current and current.declarer.is_ours else []
    higher = BIDS[current.bid.rank + 1 :] if current else BIDS
    bids: list[Call] = []
    for strain in (None, *fits):
        legal = [bid for bid in higher if bid.suit == strain]
        bids += [bid for bid in legal if bid.level in (game_level(strain), 6, 7)]
        if not any(contract.bid.suit == strain for contract in ours):
            bids += legal[:1]
    to_bid = [Contract(bid, _declarer(auction, bid.suit)) for bid in sorted(set(bids))]
    return ours + defences(auction) + to_bid


class Prospect(NamedTuple):
    """From our side: where we defend, the chances are of beating the contract."""

    contract: Contract
    succeeded: int  # On so many of the deals.
    chance: float
    least_chance: float
    most_chance: float
    score: float
    score_error: float | None


def prospect(contract: Contract, counts: Sequence[int], auction: Auction) -> Prospect:
    """How a contract fares, where `counts[n]` deals gave declarer n tricks."""
    deals = sum(counts)
    succeeded = sum(counts[successes(contract)])
    chance = succeeded / deals
    # Wilson's interval, which stays honest when every deal so far has made, or failed.
    centre = (deals * chance + Z**2 / 2) / (deals + Z**2)
    reach = Z * sqrt(deals * chance * (1 - chance) + Z**2 / 4) / (deals + Z**2)
    scores = np.repeat(our_scores(contract, auction), counts)
    error = Z * float(scores.std(ddof=1)) / sqrt(deals) if deals >= FEW else None
    least, most = max(centre - reach, 0), min(centre + reach, 1)
    return Prospect(contract, succeeded, chance, least, most, float(scores.mean()), error)


@dataclass(frozen=True)
class TrickCounts:
    """The deals solved so far."""

    fits: Sequence[Suit]
    tricks: Mapping[Play, Sequence[int]]  # How many deals gave declarer 0, 1, … 13 tricks.

    @property
    def deals(self) -> int:
        return max(map(sum, self.tricks.values()), default=0)

    def prospects(self, auction: Auction) -> list[Prospect]:
        """How each sensible contract fares, the best expected score first."""
        contracts = sensible_contracts(auction, self.fits) if self.deals else []
        found = [prospect(c, self.tricks[play_of(c)], auction) for c in contracts]
        return sorted(found, key=lambda each: -each.score)


def solve_more(
    system: System,
    auction: Auction,
    hands: Hands,
    so_far: TrickCounts | None,
    most: int,
    seconds: float,
    them: System | None = None,
) -> TrickCounts:
    """Adds up to `most` deals: at least one, and no more once the time is up.

    Raises NoFit, and the solver's Busy and NotInstalled.
    """
    deadline = monotonic() + seconds
    with solver() as tricks:
        rng = np.random.default_rng(so_far.deals if so_far else 0)
        if so_far is None:
            so_far = TrickCounts(
                likely_fits(deal_pairs(system, auction, hands, rng, FIT_SAMPLE, them)), {}
            )
        plays = map(play_of, sensible_contracts(auction, so_far.fits))
        counts = {play: list(so_far.tricks.get(play, [0] * 14)) for play in plays}
        for deal in full_deals(system, auction, hands, rng, min(most, DEALS_AT_ONCE), them):
            # A slow deal is finished, not dropped: dropping would favour the easy ones.
            for play, count in counts.items():
                count[tricks(deal, *play)] += 1
            if monotonic() >= deadline:
                break
    return TrickCounts(so_far.fits, counts)
