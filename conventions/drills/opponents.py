"""Live opponents in a drill, who bid their own hands by their own system."""

from collections.abc import Mapping
from dataclasses import dataclass

from conventions.auction import SEATS, Auction, Seat, Turn
from conventions.bidding import Bidding
from conventions.call import PASS
from conventions.deals.table import Table
from conventions.hand import Hand
from conventions.suggestions import Suggestion
from conventions.system import System


def _before(auction: Auction, index: int) -> Bidding:
    vulnerable = frozenset(seat for seat in SEATS if auction.vul.includes(seat))
    return Bidding(auction.dealer, vulnerable, auction.calls[:index])


@dataclass(frozen=True)
class Opponents:
    system: System
    hands: Mapping[Seat, Hand]  # North's and South's.

    def reply(self, ours: System, auction: Auction) -> Auction:
        """With their own call in place of the pass just supplied or, at the start, as dealer."""
        if not auction.they_may_call:
            return auction
        bidding = _before(auction if auction.calls else auction.then_theirs(PASS), -1)
        call = Table(self.system, ours).call(bidding, self.hands[bidding.player])
        return auction.then_theirs(call.call if isinstance(call, Suggestion) else call)

    def unagreed(self, auction: Auction) -> list[Turn]:
        """Their bids and doubles that their notes did not choose."""
        found = []
        for index, turn in auction.written():
            if not turn.ours and turn.call != PASS:
                seat = auction.seat_of(index)
                position = self.system.position(_before(auction, index).seen_by(seat))
                if position.choose(self.hands[seat]).call != turn.call:
                    found.append(turn)
        return found
