"""Which contract? The sensible ones, and how they fare on deals that fit the auction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from time import monotonic
from typing import NamedTuple

import numpy as np

from conventions.auction import EAST, WEST, Auction, Contract, Seat
from conventions.call import BIDS, STRAINS, SUITS, Call, Strain, Suit
from conventions.deals.dealing import Hands, deal_pairs, full_deals
from conventions.deals.solver import solver
from conventions.scoring import game_level, score, tricks_needed
from conventions.sets.fits import FIT, SHORT_FIT, likely_suits
from conventions.system import System

FIT_SAMPLE = 100
MOST_FITS = 3
DEALS_AT_ONCE = 25
Z = 1.96  # Errors are 95% intervals.
FEW = 10  # Fewer deals than this say too little about the spread of the scores.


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


def sensible_contracts(auction: Auction, fits: Sequence[Suit]) -> list[Contract]:
    """Our contract as it stands and, in notrump and each fit, the cheapest, game and the slams."""
    current = auction.contract
    ours = [current] if current and current.declarer.is_ours else []
    higher = BIDS[current.bid.rank + 1 :] if current else BIDS
    bids: list[Call] = []
    for strain in (None, *fits):
        legal = [bid for bid in higher if bid.suit == strain]
        bids += [bid for bid in legal if bid.level in (game_level(strain), 6, 7)]
        if not any(contract.bid.suit == strain for contract in ours):
            bids += legal[:1]
    return ours + [Contract(bid, _declarer(auction, bid.suit)) for bid in sorted(set(bids))]


class Prospect(NamedTuple):
    contract: Contract
    made: int  # On so many of the deals.
    chance: float
    least_chance: float
    most_chance: float
    score: float
    score_error: float | None


def prospect(contract: Contract, counts: Sequence[int], vulnerable: bool) -> Prospect:
    """How a contract fares, where `counts[n]` deals gave declarer n tricks."""
    deals = sum(counts)
    made = sum(counts[tricks_needed(contract) :])
    chance = made / deals
    # Wilson's interval, which stays honest when every deal so far has made, or failed.
    centre = (deals * chance + Z**2 / 2) / (deals + Z**2)
    reach = Z * sqrt(deals * chance * (1 - chance) + Z**2 / 4) / (deals + Z**2)
    scores = np.repeat([score(contract, n, vulnerable) for n in range(14)], counts)
    error = Z * float(scores.std(ddof=1)) / sqrt(deals) if deals >= FEW else None
    least, most = max(centre - reach, 0), min(centre + reach, 1)
    return Prospect(contract, made, chance, least, most, float(scores.mean()), error)


@dataclass(frozen=True)
class TrickCounts:
    """The deals solved so far. An auction gives each strain one declarer."""

    fits: Sequence[Suit]
    tricks: Mapping[Strain, Sequence[int]]  # How many deals gave 0, 1, … 13 tricks.

    @property
    def deals(self) -> int:
        return max(map(sum, self.tricks.values()), default=0)

    def prospects(self, auction: Auction) -> list[Prospect]:
        """How each sensible contract fares, the best expected score first."""
        contracts = sensible_contracts(auction, self.fits) if self.deals else []
        found = [prospect(c, self.tricks[c.bid.suit], auction.vul.we) for c in contracts]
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
        declarers = {c.bid.suit: c.declarer for c in sensible_contracts(auction, so_far.fits)}
        counts = {s: list(so_far.tricks.get(s, [0] * 14)) for s in STRAINS if s in declarers}
        for deal in full_deals(system, auction, hands, rng, min(most, DEALS_AT_ONCE), them):
            # A slow deal is finished, not dropped: dropping would favour the easy ones.
            for strain, declarer in declarers.items():
                counts[strain][tricks(deal, strain, declarer)] += 1
            if monotonic() >= deadline:
                break
    return TrickCounts(so_far.fits, counts)
