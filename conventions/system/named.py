"""The suits that each player has named: what "partner's suit" and "a raise" go by."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import Auction, Seat, Turn
from conventions.call import Call, Suit
from conventions.lazy import cached_property
from conventions.system.agreement import Reading
from conventions.system.scope import Scope
from conventions.system.trie import Node


class Natural(NamedTuple):
    seat: Seat
    bid: Call


@dataclass(frozen=True, eq=False)
class Named:
    """The natural bids of an auction, as one player sees them."""

    bids: tuple[Natural, ...]
    seat: Seat

    @staticmethod
    @lru_cache(maxsize=1 << 13)
    def of(bids: tuple[Natural, ...], seat: Seat) -> "Named":
        """One object for the many auctions that have these bids."""
        return Named(bids, seat)

    @lru_cache(maxsize=1 << 10)  # noqa: B019 (they are shared, and small)
    def after(self, turn: Turn, is_artificial: bool) -> "Named":
        """As the next of us to call sees them. A cue-bid names no suit."""
        call, ours = turn
        caller = self.seat if ours else self.seat.after(3)
        is_cue = call.suit in (self.theirs if ours else self.ours)
        bid = (Natural(caller, call),) if call.is_bid and not (is_artificial or is_cue) else ()
        return Named.of(self.bids + bid, self.seat.partner if ours else self.seat)

    def _suits_of(self, *seats: Seat) -> list[Suit]:
        return [suit for seat, bid in self.bids if seat in seats and (suit := bid.suit) is not None]

    @cached_property
    def mine(self) -> list[Suit]:
        return self._suits_of(self.seat)

    @cached_property
    def partners(self) -> list[Suit]:
        return self._suits_of(self.seat.partner)

    @cached_property
    def theirs(self) -> list[Suit]:
        return self._suits_of(self.seat.after(1), self.seat.after(3))

    @cached_property
    def ours(self) -> list[Suit]:
        return self._suits_of(self.seat, self.seat.partner)

    @cached_property
    def supported(self) -> list[Suit]:
        """The suits that both partners have named, the latest last."""
        return [suit for suit in self.ours if suit in self.mine and suit in self.partners]

    @cached_property
    def partners_last(self) -> Call | None:
        return next((bid for seat, bid in self.bids[::-1] if seat == self.seat.partner), None)


def _readings(root: Node, auction: Auction, depth: int, turn: Turn, scope: Scope) -> list[Reading]:
    path = list(root.path(auction.sequence[:depth]))
    after = path[depth].children.get(turn) if depth < len(path) else None
    rows = after.made_by if after else ()
    if readings := [row.reading for row in rows if all(row.scope & scope)]:
        return readings
    for start, node in enumerate(path):
        for mount in node.mounts:
            if turn.ours and all(mount.scope & scope):
                said = mount.convention.at(auction.through(depth), start)
                readings += said.readings_of(turn.call) if said else ()
    return readings


def is_artificial(root: Node, auction: Auction, depth: int, turn: Turn, scope: Scope) -> bool:
    """Whether a bid, made after so many calls of the auction's sequence, is alerted or relays."""
    if not turn.call.is_bid:
        return False
    return any(each.alert or each.kind for each in _readings(root, auction, depth, turn, scope))


def natural_bids(root: Node, auction: Auction, scope: Scope) -> tuple[Natural, ...]:
    """Every bid but those that are alerted, that relay, or that cue the other side's suit."""
    opener = auction.opener
    if opener is None:
        return ()
    named = Named.of((), opener if opener.is_ours else opener.after())
    for depth, turn in enumerate(auction.sequence):
        named = named.after(turn, is_artificial(root, auction, depth, turn, scope))
    return named.bids
