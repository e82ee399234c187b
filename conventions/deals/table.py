"""Bids a deal to its end, with a system for each side."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from conventions.auction import Seat
from conventions.bidding import Bidding
from conventions.call import PASS, Call
from conventions.hand import Hand
from conventions.suggestions import Suggestion, next_call
from conventions.system import System


class BidOut(NamedTuple):
    bidding: Bidding
    suggested: dict[int, Suggestion]  # By index in the calls.


@dataclass(frozen=True)
class Table:
    """A side with no system always passes."""

    north_south: System | None
    east_west: System | None

    def system_of(self, seat: Seat) -> System | None:
        return self.east_west if seat in (Seat.EAST, Seat.WEST) else self.north_south

    def call(self, bidding: Bidding, hand: Hand) -> Call | Suggestion:
        """The next player's call: by the notes, or else suggested. The auction must not be over."""
        seat = bidding.player
        system = self.system_of(seat)
        if system is None:
            return PASS
        position = system.position(bidding.seen_by(seat))
        return next_call(position, hand, self.system_of(seat.after()))

    def bid_on(self, bidding: Bidding, hands: Mapping[Seat, Hand]) -> BidOut:
        """Carries on to the end, or to a player who has a system but no hand."""
        suggested = {}
        while not bidding.finished:
            if self.system_of(bidding.player) is None:
                call: Call | Suggestion = PASS
            elif bidding.player in hands:
                call = self.call(bidding, hands[bidding.player])
            else:
                break
            if isinstance(call, Suggestion):
                suggested[len(bidding.calls)], call = call, call.call
            bidding = bidding.then(call)
        return BidOut(bidding, suggested)
