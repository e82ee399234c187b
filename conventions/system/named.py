"""The suits that each player has named: what "partner's suit" and "a raise" go by."""

from collections.abc import Sequence
from typing import NamedTuple

from conventions.auction import Auction, Seat
from conventions.call import Call, Suit
from conventions.system.agreement import Reading
from conventions.system.scope import Scope
from conventions.system.trie import Node


class Natural(NamedTuple):
    seat: Seat
    bid: Call


class Named(NamedTuple):
    """The natural bids of an auction, as one player sees them."""

    bids: tuple[Natural, ...]
    seat: Seat

    def _suits_of(self, *seats: Seat) -> list[Suit]:
        return [bid.suit for seat, bid in self.bids if seat in seats and bid.suit is not None]

    @property
    def mine(self) -> list[Suit]:
        return self._suits_of(self.seat)

    @property
    def partners(self) -> list[Suit]:
        return self._suits_of(self.seat.partner)

    @property
    def theirs(self) -> list[Suit]:
        return self._suits_of(self.seat.after(1), self.seat.after(3))

    @property
    def ours(self) -> list[Suit]:
        return self._suits_of(self.seat, self.seat.partner)

    @property
    def supported(self) -> list[Suit]:
        """The suits that both partners have named, the latest last."""
        return [suit for suit in self.ours if suit in self.mine and suit in self.partners]

    @property
    def partners_last(self) -> Call | None:
        return next((bid for seat, bid in self.bids[::-1] if seat == self.seat.partner), None)


def _readings(path: Sequence[Node], auction: Auction, depth: int, scope: Scope) -> list[Reading]:
    """What is said of the call that is so deep in the auction's sequence."""
    rows = path[depth + 1].made_by if depth + 1 < len(path) else ()
    if readings := [row.reading for row in rows if all(row.scope & scope)]:
        return readings
    turn = auction.sequence[depth]
    for start, node in enumerate(path[: depth + 1]):
        for mount in node.mounts:
            if turn.ours and all(mount.scope & scope):
                said = mount.convention.at(auction.through(depth), start)
                readings += said.readings_of(turn.call) if said else ()
    return readings


def natural_bids(root: Node, auction: Auction, scope: Scope) -> tuple[Natural, ...]:
    """Every bid but those that are alerted, that relay, or that cue the other side's suit."""
    path = list(root.path(auction.sequence))
    written = [index for index, _ in auction.written() if index >= auction.leading_passes]
    bids: list[Natural] = []
    for depth, index in enumerate(written):
        seat, call = auction.seat_of(index), auction.calls[index]
        if call.is_bid and call.suit not in Named(tuple(bids), seat).theirs:
            readings = _readings(path, auction, depth, scope)
            if not any(reading.alert or reading.kind for reading in readings):
                bids.append(Natural(seat, call))
    return tuple(bids)
