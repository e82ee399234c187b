"""Opponents with a system of their own: what their calls mean, and which they make."""

from collections.abc import Mapping
from dataclasses import dataclass

from conventions.auction import SOUTH, Auction, Seat
from conventions.call import PASS, Call
from conventions.deals.suggested import call_for
from conventions.hand import Hand
from conventions.system import Explained, Position, System
from conventions.system.seats import their_view


def _replaceable(auction: Auction) -> int:
    """The index of the call that `Auction.then_theirs` makes."""
    return max(len(auction.calls) - 1, 0)


@dataclass(frozen=True)
class Opponents:
    """North and South. Every auction here is our side's view."""

    system: System
    hands: Mapping[Seat, Hand]
    against: System  # Ours, by which they read our calls.

    def _position_at(self, auction: Auction, index: int) -> Position:
        return self.system.position(their_view(auction).until(index))

    def position(self, auction: Auction) -> Position:
        """Theirs, before the pass that was supplied for them, or as dealers."""
        return self._position_at(auction, _replaceable(auction))

    def explain(self, position: Position) -> list[Explained]:
        """As `position.explained`, but each call of theirs has their position and meaning."""
        auction, explained = position.auction, []
        for (index, turn), made in zip(auction.written(), position.explained, strict=True):
            if turn.ours:
                explained.append(made)
            else:
                theirs = self._position_at(auction, index)
                explained.append(Explained(theirs, made.seat, turn, theirs.option(turn.call)))
        return explained

    def seat_to_call(self, auction: Auction) -> Seat:
        return auction.seat_of(_replaceable(auction)) if auction.calls else SOUTH

    def call(self, auction: Auction) -> Call:
        """Theirs in place of the supplied pass, by their notes or else by suggestion.

        A player with no hand passes.
        """
        hand = self.hands.get(self.seat_to_call(auction))
        if hand is None or not auction.they_may_call:
            return PASS
        return call_for(self.position(auction), hand, self.against) or PASS

    def reply(self, auction: Auction, since: int) -> Auction:
        """Has them call at each turn after the first so many calls, up to one that is no pass.

        Our calls after that one are dropped, as they were chosen without hearing it.
        """
        if not auction.calls:
            return auction.then_theirs(self.call(auction))
        for index in range(since, len(auction.calls)):
            if not auction.seat_of(index).is_ours:
                before = auction.until(index + 1)
                if (call := self.call(before)) != PASS:
                    return before.then_theirs(call)
        return auction
