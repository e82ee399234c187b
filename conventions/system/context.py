"""Settles the conditions that depend on the auction, from what each player has shown in it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import LRUCache

from conventions.auction import Auction
from conventions.call import Suit
from conventions.condition import Condition
from conventions.condition.definitions import BOTH_HANDS, Bound, InContext
from conventions.condition.partnership import NO_HAND, BothHands
from conventions.lazy import cached_property
from conventions.sets.cells import Ranges
from conventions.system.inference import Inference, Tried
from conventions.system.named import Named, natural_bids
from conventions.system.scope import Scope
from conventions.system.trie import Row

if TYPE_CHECKING:
    from conventions.system.system import System

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class _Held:
    """One player's calls. Their cells are large, so only the ranges are kept."""

    calls: tuple[Tried, ...] = ()

    @cached_property
    def ranges(self) -> Ranges:
        """Where the calls contradict each other, the latest of them are believed."""
        return Inference(self.calls).ranges or _Held(self.calls[1:]).ranges


_NOTHING_SHOWN = _Held()


class Shown:
    """What a system's players have shown, remembered from one position to the next."""

    def __init__(self, system: "System") -> None:
        self._system = system
        self._kept: LRUCache[Hashable, Any] = LRUCache(1 << 13)
        self._lock = Lock()

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Works something out once for this system, for as long as it is in use."""
        with self._lock:
            found: T | None = self._kept.get(key)
        if found is None:
            found = compute()
            with self._lock:
                self._kept[key] = found
        return found

    def _after(self, auction: Auction, index: int) -> _Held:
        """What the player who made the call at this index has shown, up to and with it."""
        if index < 0:
            return _NOTHING_SHOWN
        key = auction.calls[: index + 1], auction.vul
        return self.remembered(key, lambda: self._work_out(auction, index))

    def _work_out(self, auction: Auction, index: int) -> _Held:
        before = self._after(auction, index - 4)
        self._after(auction, index - 2)  # Earliest first, so that the recursion stays shallow.
        position, call = self._system.position(auction.until(index)), auction.calls[index]
        option = position.option(call)
        if option is None or not option.narrows:
            return before
        # Most seats and vulnerabilities try the same conditions, and so share one answer.
        tried = position.tried_for(call)
        key = before, *((id(shows), makes_call) for shows, makes_call in tried)
        return self.remembered(key, lambda: _Held((*before.calls, tried)))

    def by_the_opening(self, opening: Auction) -> Hashable:
        """Equal for two tables at which our calls up to and with the opening show the same."""
        last = opening.leading_passes
        turns = (index for index in range(last - 3, last + 1) if opening.seat_of(index).is_ours)
        return tuple(self._after(opening, index) for index in turns)

    def by_player(self, auction: Auction) -> Inference:
        """What the player to call has shown. It is quick for many positions of one table."""
        return Inference(self._after(auction, len(auction.calls) - 4).calls)

    def both_hands(self, auction: Auction) -> BothHands:
        """Of the player to call, and partner."""
        turn = len(auction.calls)
        return BothHands(*(self._after(auction, turn - ago).ranges for ago in (4, 2)))

    def named(self, auction: Auction) -> Named:
        root = self._system.root
        return self.remembered(
            ("named", auction),
            lambda: Named(natural_bids(root, auction, Scope.of(auction)), auction.player),
        )

    def settled(self, rows: list[Row], auction: Auction) -> list[Row]:
        """The rows as they are here. One is left out if no hand fits, or if it lacks its suit."""
        named = self.named(auction)
        latest = {"theirs": named.theirs, "partners": named.partners, "mine": named.mine}
        suits: dict[str, Suit | None] = {name: each[-1] for name, each in latest.items() if each}
        found = []
        for row in rows:
            condition = row.reading.stated
            if not isinstance(condition, InContext):
                found.append(row)
                continue
            suits["suit"] = suit = row.reading.call.suit
            is_artificial = row.reading.alert or row.reading.kind or suit in named.theirs
            suits["fit"] = suits.get("partners") if suit is None or is_artificial else suit
            needed = sorted(condition.needs - {BOTH_HANDS})
            bound = tuple((name, each) for name in needed if (each := suits.get(name)) is not None)
            if len(bound) == len(needed):
                hands = self.both_hands(auction) if BOTH_HANDS in condition.needs else None
                found += _settled(row, bound, hands)
        return found


@lru_cache(maxsize=1 << 13)
def _settled(row: Row, suits: Bound, hands: BothHands | None) -> tuple[Row, ...]:
    assert isinstance(row.reading.stated, InContext)
    condition = row.reading.stated.settled(suits, hands)
    return () if condition is NO_HAND else (_with(row, condition),)


@lru_cache(maxsize=1 << 13)  # One object for equal rows, since other caches go by identity.
def _with(row: Row, condition: Condition) -> Row:
    if row.reading.promise:
        return replace(row, reading=replace(row.reading, promise=condition))
    return replace(row, reading=replace(row.reading, shows=condition))
