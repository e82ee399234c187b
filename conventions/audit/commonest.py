"""The auctions at which deals most often run out of notes, with opponents who bid."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.auction import SEATS, WEST, Auction, Seat, Turn
from conventions.bidding import Bidding
from conventions.board import EAST_WEST, EVERYBODY, NOBODY
from conventions.call import PASS, Call
from conventions.hand import Hand
from conventions.suggestions import suggest
from conventions.system import Position, System
from conventions.system.dealer import Deals, batch_of
from conventions.system.position import NO_CALL

DEALS = 4000  # Half with nobody vulnerable and half with both sides, and either side dealing.
LISTED = 20
_FEWEST = 3  # An auction with fewer deals than this is not followed.
_TRIED = 6  # So many of a hole's hands are given a suggestion, to see if they would only pass.
_STARTS = [Bidding(dealer, vul) for dealer in SEATS[:2] for vul in (NOBODY, EVERYBODY)]


class CommonHole(NamedTuple):
    auction: Auction
    hand: Hand  # One that has no call there.
    share: float  # Of all deals. An estimate.

    def __str__(self) -> str:
        return f"{self.auction.slug or 'the opening'}: {self.how_often}, such as {self.hand}"

    @property
    def how_often(self) -> str:
        return f"about 1 deal in {float(f'{1 / self.share:.1g}'):.0f}"


@dataclass
class _Hole:
    position: Position
    hands: list[Hand]
    deals: int = 0


def _dealt(rng: np.random.Generator, count: int) -> Deals:
    cards = np.int64(1) << rng.random((count, 52)).argsort(axis=1)
    return {seat: batch_of(cards[:, 13 * seat : 13 * seat + 13].sum(axis=1)) for seat in SEATS}


def _stuck(
    systems: dict[Seat, System], start: Bidding, deals: Deals
) -> Iterator[tuple[Position, NDArray[np.int_]]]:
    """Each position of ours, with the deals whose hand has no call there. Such a hand passes."""
    waiting = [(start, np.arange(len(deals[WEST])))]
    while waiting:
        bidding, numbers = waiting.pop()
        seat = bidding.player
        position = systems[seat].position(bidding.seen_by(seat))
        if position.enquiry and not position.enquiry.is_over:
            continue  # A relay has a call for every hand, and its end is the relayer's choice.
        ranks = position.choose_all(deals[seat].where(numbers))
        if seat in EAST_WEST and (ranks == NO_CALL).any():
            yield position, numbers[ranks == NO_CALL]
        if seat not in EAST_WEST or not (position.agreed_options or position.is_forced):
            ranks[ranks == NO_CALL] = PASS.rank
        for rank, count in zip(*np.unique(ranks, return_counts=True), strict=True):
            if rank != NO_CALL and count >= _FEWEST:
                after = bidding.then(Call(int(rank)))
                if not after.finished:
                    waiting.append((after, numbers[ranks == rank]))


def _worth_discussing(hole: _Hole, opponents: System) -> CommonHole | None:
    """The hole, less the share of its hands that would pass whatever the notes said."""
    position, hands = hole.position, hole.hands[:_TRIED]
    acting = hands
    if not position.agreed_options:
        suggested = [suggest(position, hand, opponents) for hand in hands]
        acting = [h for h, s in zip(hands, suggested, strict=True) if s and s.call != PASS]
    if not acting:
        return None
    return CommonHole(position.auction, acting[0], hole.deals * len(acting) / len(hands) / DEALS)


def commonest_holes(system: System, opponents: System) -> list[CommonHole]:
    """Commonest first. The same systems always give the same list."""
    if not system.has_conditions:
        return []
    rng = np.random.default_rng(0)
    systems = {seat: system if seat in EAST_WEST else opponents for seat in SEATS}
    holes: dict[tuple[Turn, ...], _Hole] = {}
    for start in _STARTS:
        deals = _dealt(rng, DEALS // len(_STARTS))
        for position, numbers in _stuck(systems, start, deals):
            hands = deals[start.dealer.after(len(position.auction.calls))]
            examples = [hands.hand(number) for number in numbers[:_TRIED].tolist()]
            hole = holes.setdefault(position.auction.sequence, _Hole(position, examples))
            if len(examples) > len(hole.hands):
                hole.position, hole.hands = position, examples
            hole.deals += len(numbers)
    found: list[CommonHole] = []
    for hole in sorted(holes.values(), key=lambda hole: -hole.deals)[: 4 * LISTED]:
        if hole.deals >= _FEWEST and (common := _worth_discussing(hole, opponents)):
            found.append(common)
    return sorted(found, key=lambda hole: -hole.share)[:LISTED]
