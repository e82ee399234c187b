"""What every condition can do, and the simple terms. `compound` joins them."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from conventions.call import Suit
from conventions.condition.numbers import Number, UnboundSuit, is_phrase
from conventions.hand import SHAPES, Hand, Shape, card_name, ranks_in_print, ranks_of
from conventions.sets.batch import Batch, Flags, Numbers
from conventions.sets.cells import Bounds, Grid, extremes, of_shapes, packed
from conventions.sets.measures import Count
from conventions.sets.shows import Differences
from conventions.wording import listed, span

Sum = tuple[Number, ...]
_NO_LIMIT = 1000


def _total(numbers: Sum, batch: Batch) -> Numbers:
    return numbers[0].of(batch) if len(numbers) == 1 else sum(n.of(batch) for n in numbers)


def _extremes(numbers: Sum) -> tuple[Grid, Grid]:
    """The least and the most that the numbers add up to in each cell."""
    least, most = zip(*(part for number in numbers for part in number.extremes()), strict=True)
    return reduce(np.add, least), reduce(np.add, most)


def _named(numbers: Sum, singular: bool = False) -> str:
    if len(numbers) == 1:
        return numbers[0].noun(singular)
    return f"{listed([number.noun() for number in numbers])} together"


class Condition(ABC):
    """A rule that tests hands, bounds them and describes itself."""

    @abstractmethod
    def test(self, batch: Batch) -> Flags: ...

    @abstractmethod
    def describe(self) -> str: ...

    @abstractmethod
    def bounds(self) -> Bounds: ...

    @abstractmethod
    def deciding(self, hand: Hand) -> list[str]:
        """What the hand has that makes it meet the condition, or that makes it fail."""

    def differences(self, hand: Hand) -> Differences:
        facts = list(dict.fromkeys(self.deciding(hand)))
        return Differences(len(facts), facts)

    def allows(self, hand: Hand) -> bool:
        return bool(self.test(Batch.one(hand)))

    def denied(self) -> str:
        """Its opposite, in words."""
        return f"not {self.describe()}"

    def as_part(self) -> str:
        return self.describe()

    def terms(self) -> Iterator["Condition"]:
        yield self


class _Simple(Condition):
    """A condition with no parts."""

    @abstractmethod
    def _in_each_cell(self) -> tuple[Grid, Grid]:
        """Whether it may hold, and whether it must."""

    @lru_cache(maxsize=1 << 9)  # noqa: B019 (equal terms share an entry, in any system)
    def bounds(self) -> Bounds:
        may, must = self._in_each_cell()
        return Bounds(packed(may), packed(must))


@dataclass(frozen=True)
class Between(_Simple):
    numbers: Sum
    low: int
    high: int | None

    def test(self, batch: Batch) -> Flags:
        total = _total(self.numbers, batch)
        if self.high is None:
            return total >= self.low
        return (total >= self.low) & (total <= self.high)

    def _in_each_cell(self) -> tuple[Grid, Grid]:
        least, most = _extremes(self.numbers)
        high = _NO_LIMIT if self.high is None else self.high
        return (most >= self.low) & (least <= high), (least >= self.low) & (most <= high)

    def deciding(self, hand: Hand) -> list[str]:
        return [number.in_words(hand) for number in self.numbers]

    def describe(self) -> str:
        if self.numbers == (Number("shortest"),) and (self.low, self.high) in _SHORTNESS:
            return _SHORTNESS[self.low, self.high]
        if self.low == self.high and [number.name for number in self.numbers] == ["cards"]:
            return f"exactly {self.low} {_named(self.numbers)}"  # A bare "4 ♠" looks like a bid.
        noun = _named(self.numbers, singular=self.low == self.high == 1)
        return f"{span(self.low, self.high)} {noun}"

    def denied(self) -> str:
        if self.high is None and self.low:
            return Between(self.numbers, 0, self.low - 1).describe()
        if self.high is not None and not self.low:
            return Between(self.numbers, self.high + 1, None).describe()
        return super().denied()


_SHORTNESS = {
    (0, 0): "a void",
    (0, 1): "a singleton or void",
    (1, 1): "a singleton and no void",
    (1, None): "no void",
    (2, None): "no singleton or void",
}


class Comparison(NamedTuple):
    holds: Callable[[Numbers, Numbers], Flags]
    words: str


COMPARISONS = {
    ">": Comparison(operator.gt, "more {} than {}"),
    ">=": Comparison(operator.ge, "at least as many {} as {}"),
    "<": Comparison(operator.lt, "fewer {} than {}"),
    "<=": Comparison(operator.le, "no more {} than {}"),
    "=": Comparison(operator.eq, "as many {} as {}"),
    "!=": Comparison(operator.ne, "unequal {} and {}"),
}


@dataclass(frozen=True)
class Compared(_Simple):
    left: Sum
    sign: str
    right: Sum

    def test(self, batch: Batch) -> Flags:
        return COMPARISONS[self.sign].holds(_total(self.left, batch), _total(self.right, batch))

    def _in_each_cell(self) -> tuple[Grid, Grid]:
        (left_least, left_most), (right_least, right_most) = map(_extremes, (self.left, self.right))
        least, most = left_least - right_most, left_most - right_least
        compare = COMPARISONS[self.sign].holds
        holds = [compare(gap, 0) for gap in (least, most, np.clip(0, least, most))]
        return reduce(operator.or_, holds), reduce(operator.and_, holds)

    def deciding(self, hand: Hand) -> list[str]:
        return [number.in_words(hand) for number in (*self.left, *self.right)]

    def describe(self) -> str:
        return COMPARISONS[self.sign].words.format(_named(self.left), _named(self.right))


@dataclass(frozen=True)
class Shaped(_Simple):
    shapes: frozenset[Shape]
    words: str
    opposite: str = field(default="", repr=False)  # In words, if it has a name of its own.

    def test(self, batch: Batch) -> Flags:
        return batch.has_shape(self.shapes)

    def _in_each_cell(self) -> tuple[Grid, Grid]:
        holds = of_shapes(self.shapes)
        return holds, holds

    def deciding(self, hand: Hand) -> list[str]:
        return [f"the shape {hand.shape}"]

    def describe(self) -> str:
        return self.words

    def denied(self) -> str:
        return self.opposite or super().denied()


ANY_HAND = Shaped(frozenset(SHAPES), "any hand")


@dataclass(frozen=True)
class Holds(_Simple):
    """A stopper, or certain honours, in one suit."""

    suit: Suit | UnboundSuit
    count: Count

    @property
    def needed(self) -> int:
        return self.count.bit_count() if isinstance(self.count, int) else 1

    def test(self, batch: Batch) -> Flags:
        assert isinstance(self.suit, Suit)
        return batch.count(self.count, self.suit) >= self.needed

    def _in_each_cell(self) -> tuple[Grid, Grid]:
        assert isinstance(self.suit, Suit)
        least, most = extremes(self.count, self.suit)
        return most >= self.needed, least >= self.needed

    def deciding(self, hand: Hand) -> list[str]:
        assert isinstance(self.suit, Suit)
        if self.allows(hand):
            return [self.describe()]
        if isinstance(self.count, int):
            missing = ranks_of(self.count & ~hand.cards[self.suit])
            return [f"no {card_name(self.suit, rank)}" for rank in missing]
        return [self.denied()]

    @property
    def _noun(self) -> str:
        is_letter = isinstance(self.suit, UnboundSuit) and self.count == "stopper"
        if is_letter or is_phrase(self.suit):
            held = (
                ranks_in_print(ranks_of(self.count)) if isinstance(self.count, int) else "stopper"
            )
            return f"{held} in {self.suit.symbol}"
        if isinstance(self.count, int):
            return self.suit.symbol + ranks_in_print(ranks_of(self.count))
        return f"{self.suit.symbol} stopper"

    def describe(self) -> str:
        article = "the" if isinstance(self.count, int) else "a"
        return f"{article} {self._noun}"

    def denied(self) -> str:
        return f"no {self._noun}"
