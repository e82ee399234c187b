"""Settles the conditions that depend on the auction, from what each player has shown in it."""

import weakref
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import LRUCache

from conventions.auction import Auction, Turn
from conventions.call import Suit
from conventions.condition import Condition
from conventions.condition.definitions import BOTH_HANDS, Bound, InContext
from conventions.condition.partnership import NO_HAND, BothHands
from conventions.system.agreement import Reading
from conventions.system.inference import Inference
from conventions.system.named import Named, is_artificial, natural_bids
from conventions.system.past import Made, Past, narrowing
from conventions.system.position import Position, stated_readings
from conventions.system.scope import Scope
from conventions.system.trie import Row

if TYPE_CHECKING:
    from conventions.system.system import System

T = TypeVar("T")


class Shown:
    """What a system's players have shown, remembered from one position to the next."""

    def __init__(self, system: "System") -> None:
        # With no cycle, an old revision is freed at once, and not at some rare full collection.
        self._system: System = weakref.proxy(system)
        self._kept: LRUCache[Hashable, Any] = LRUCache(1 << 13)
        self._lock = Lock()

    def _recall(self, key: Hashable) -> Any:
        with self._lock:
            return self._kept.get(key)

    def _keep(self, key: Hashable, value: T) -> T:
        with self._lock:
            self._kept[key] = value
        return value

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Works something out once for this system, for as long as it is in use."""
        found: T | None = self._recall(key)
        return self._keep(key, compute()) if found is None else found

    def past(self, auction: Auction) -> Past:
        """It goes on from the latest point of the auction that is remembered."""
        later: list[tuple[Turn, Auction]] = []
        known: Past | None = None
        while auction.calls and (known := self._recall(auction)) is None:
            *_, (index, turn) = auction.written()
            later.append((turn, auction))
            auction = auction.until(index)
        past = known or Past()
        for turn, after in reversed(later):
            if turn.ours:
                made = self.made(self._system.position(auction, past), turn)
            else:
                made = self._unread(after, len(auction.sequence), turn)
            past = self._keep(after, past.after(made, is_first_pass=not after.sequence))
            auction = after
        return past

    def made(self, position: Position, turn: Turn) -> Made:
        """What a call at this position adds to the past."""
        made = self._unread(position.auction, len(position.auction.sequence), turn)
        option = position.option(turn.call) if turn.ours else None
        if option is None or not option.narrows:
            return made
        has_rows = any(type(each) is Row for each in position.agreements)
        is_stated = has_rows and bool(stated_readings(option))
        return made._replace(narrowing=narrowing(position.tried_for(turn.call), is_stated))

    def _unread(self, auction: Auction, depth: int, turn: Turn) -> Made:
        """The call, without what it says of the hand. The auction gives its situation."""
        return Made(turn, is_artificial(self._system.root, auction, depth, turn, Scope.of(auction)))

    def by_player(self, auction: Auction) -> Inference:
        """What the player to call has shown. It is quick for many positions of one table."""
        return Inference(self.past(auction).player.calls)

    def named(self, auction: Auction) -> Named:
        """With each bid in its own seat."""
        root = self._system.root
        return self.remembered(
            ("named", auction),
            lambda: Named.of(natural_bids(root, auction, Scope.of(auction)), auction.player),
        )

    def settled(self, rows: list[Row], auction: Auction) -> list[Row]:
        return settled(rows, self.past(auction))


def settled(rows: Iterable[Row], past: Past) -> list[Row]:
    """The rows as they are here. One is left out if no hand fits, or if it lacks its suit."""
    found = []
    for row in rows:
        condition = row.reading.stated
        if type(condition) is not InContext:
            found.append(row)
            continue
        hands = past.both_hands if BOTH_HANDS in condition.needs else None
        if reading := _reading_after(row.reading, past.named, hands):
            found.append(_row_with(row, reading))
    return found


@lru_cache(maxsize=1 << 12)
def _reading_after(reading: Reading, named: Named, hands: BothHands | None) -> Reading | None:
    assert isinstance(reading.stated, InContext)
    latest = {"theirs": named.theirs, "partners": named.partners, "mine": named.mine}
    suits: dict[str, Suit | None] = {name: each[-1] for name, each in latest.items() if each}
    suits["suit"] = suit = reading.call.suit
    names_no_suit = suit is None or reading.alert or reading.kind or suit in named.theirs
    suits["fit"] = suits.get("partners") if names_no_suit else suit
    needed = sorted(reading.stated.needs - {BOTH_HANDS})
    bound = tuple((name, each) for name in needed if (each := suits.get(name)) is not None)
    if len(bound) < len(needed):
        return None
    condition = _condition(reading.stated, bound, hands)
    return None if condition is NO_HAND else _reading_with(reading, condition)


@lru_cache(maxsize=1 << 13)
def _condition(stated: InContext, suits: Bound, hands: BothHands | None) -> Condition:
    return stated.settled(suits, hands)


# One object for equal readings, and for equal rows, since other caches go by identity.
@lru_cache(maxsize=1 << 13)
def _reading_with(reading: Reading, condition: Condition) -> Reading:
    if reading.promise:
        return replace(reading, promise=condition)
    return replace(reading, shows=condition)


@lru_cache(maxsize=1 << 13)
def _row_with(row: Row, reading: Reading) -> Row:
    return replace(row, reading=reading)
