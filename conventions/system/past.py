"""What the calls so far have established, carried forward one call at a time.

Auctions that have shown the same share one object, so each thing is worked out once for them all.
Forgetting one costs only time: nothing is concluded from two objects being different.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import WEST, Turn
from conventions.call import SUITS, Suit
from conventions.condition.partnership import BothHands
from conventions.lazy import cached_property
from conventions.sets.cells import Ranges, Spans, digest, every_cell, ranges_of
from conventions.sets.fits import FIT
from conventions.system.inference import Inference, Tried, cells_making
from conventions.system.named import Named


@dataclass(frozen=True, eq=False)
class Narrowing:
    """What one call says of the hand."""

    tried: Tried
    is_stated: bool  # Whether it is made among rows, and all that it can mean has a condition.


narrowing = lru_cache(maxsize=1 << 13)(Narrowing)


@dataclass(frozen=True, eq=False)
class Held:
    """One player's calls. Their cells are large, so only the latest few are kept."""

    before: "Held | None" = None
    last: Narrowing | None = None

    def _steps(self) -> list[Narrowing]:
        steps, held = [], self
        while held.before and held.last:
            steps.append(held.last)
            held = held.before
        return steps[::-1]

    @property
    def calls(self) -> tuple[Tried, ...]:
        return tuple(step.tried for step in self._steps())

    @property
    def cells(self) -> int:
        return _cells(self)

    @cached_property
    def digest(self) -> bytes:
        """Equal for players whose cells are."""
        return digest(self.cells)

    def _believed(self) -> int:
        """Its cells or, where the calls contradict each other, those of the latest calls."""
        cells, dropped = self.cells, 0
        while not cells:
            dropped += 1
            cells = Inference(self.calls[dropped:]).cells
        return cells

    @cached_property
    def ranges(self) -> Ranges:
        return ranges_of(self._believed())

    @cached_property
    def fewest(self) -> tuple[int, ...]:
        """The fewest cards that the player can have in each suit."""
        return tuple(low for low, _ in Spans(self._believed()).lengths)

    @property
    def as_stated(self) -> "Held":
        """With only the calls that rows state, which are all that a summary allows for."""
        return self._without_the_rest or self

    @cached_property
    def _without_the_rest(self) -> "Held | None":
        if self.before is None or self.last is None:
            return None
        before = self.before.as_stated
        if not self.last.is_stated:
            return before
        return None if before is self.before else _held(before, self.last)


_held = lru_cache(maxsize=1 << 14)(Held)


@lru_cache(maxsize=1 << 9)
def _cells_making(step: Narrowing) -> int:
    return cells_making(step.tried)


@lru_cache(maxsize=1 << 9)
def _cells(held: Held) -> int:
    if held.before is None or held.last is None:
        return every_cell()
    return _cells(held.before) & _cells_making(held.last)


@lru_cache(maxsize=1 << 10)
def _fits(own: tuple[int, ...], partners: tuple[int, ...]) -> tuple[Suit, ...]:
    return tuple(suit for suit in SUITS if own[suit] + partners[suit] >= FIT)


class Made(NamedTuple):
    """A written call, as far as later ones depend on it."""

    turn: Turn
    is_artificial: bool
    narrowing: Narrowing | None = None


_NOTHING_SHOWN = Held()


class Past(NamedTuple):
    """What the player to call and partner have shown, and the suits that have been named."""

    player: Held = _NOTHING_SHOWN
    partner: Held = _NOTHING_SHOWN
    named: Named = Named.of((), WEST)  # Its seats are as if there were no passes at the start.

    @property
    def both_hands(self) -> BothHands:
        return BothHands(self.player.ranges, self.partner.ranges)

    @property
    def fits(self) -> tuple[Suit, ...]:
        """The suits in which the two players have shown eight cards."""
        return _fits(self.player.fewest, self.partner.fewest)

    def after(self, made: Made, *, is_first_pass: bool = False) -> "Past":
        turn, is_artificial, narrows = made
        named = self.named if is_first_pass else self.named.after(turn, is_artificial)
        if not turn.ours:
            return Past(self.player, self.partner, named)
        return Past(self.partner, _held(self.player, narrows) if narrows else self.player, named)
