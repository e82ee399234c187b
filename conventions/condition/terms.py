"""The parts that conditions are made of. Each tests hands and says what it tests."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from conventions.call import Suit
from conventions.condition.numbers import Number
from conventions.hand import Hand, Shape, card_name, ranks_of
from conventions.sets.batch import Batch, Flags, Numbers
from conventions.sets.measures import Count
from conventions.wording import listed, span

Sum = tuple[Number, ...]


def _total(numbers: Sum, batch: Batch) -> Numbers:
    return numbers[0].of(batch) if len(numbers) == 1 else sum(n.of(batch) for n in numbers)


def _named(numbers: Sum, singular: bool = False) -> str:
    if len(numbers) == 1:
        return numbers[0].noun(singular)
    return f"{listed([number.noun() for number in numbers])} together"


class Condition(ABC):
    @abstractmethod
    def test(self, batch: Batch) -> Flags: ...

    @abstractmethod
    def describe(self) -> str: ...

    def allows(self, hand: Hand) -> bool:
        return bool(self.test(Batch.one(hand)))

    def denied(self) -> str:
        """Its opposite, in words."""
        return f"not {self.describe()}"

    def as_part(self) -> str:
        return self.describe()

    def terms(self) -> Iterator["Condition"]:
        yield self


@dataclass(frozen=True)
class Between(Condition):
    numbers: Sum
    low: int
    high: int | None

    def test(self, batch: Batch) -> Flags:
        total = _total(self.numbers, batch)
        return (
            total >= self.low if self.high is None else (total >= self.low) & (total <= self.high)
        )

    def describe(self) -> str:
        if self.numbers == (Number("shortest"),) and (
            words := _SHORTNESS.get((self.low, self.high))
        ):
            return words
        if self.low == self.high and [number.name for number in self.numbers] == ["cards"]:
            return f"exactly {self.low} {_named(self.numbers)}"  # A bare "4 ♠" looks like a bid.
        return f"{span(self.low, self.high)} {_named(self.numbers, self.low == self.high == 1)}"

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
COMPARISONS = {
    ">": (operator.gt, "more {} than {}"),
    ">=": (operator.ge, "at least as many {} as {}"),
    "<": (operator.lt, "fewer {} than {}"),
    "<=": (operator.le, "no more {} than {}"),
    "=": (operator.eq, "as many {} as {}"),
    "!=": (operator.ne, "unequal {} and {}"),
}


@dataclass(frozen=True)
class Compared(Condition):
    left: Sum
    sign: str
    right: Sum

    def test(self, batch: Batch) -> Flags:
        return COMPARISONS[self.sign][0](_total(self.left, batch), _total(self.right, batch))

    def describe(self) -> str:
        return COMPARISONS[self.sign][1].format(_named(self.left), _named(self.right))


@dataclass(frozen=True)
class Shaped(Condition):
    shapes: frozenset[Shape]
    words: str

    def test(self, batch: Batch) -> Flags:
        return batch.has_shape(self.shapes)

    def describe(self) -> str:
        return self.words

    def denied(self) -> str:
        return "unbalanced" if self.words == "balanced" else super().denied()


@dataclass(frozen=True)
class Holds(Condition):
    """A stopper, or certain honours, in one suit."""

    suit: Suit
    count: Count

    @property
    def needed(self) -> int:
        return self.count.bit_count() if isinstance(self.count, int) else 1

    def test(self, batch: Batch) -> Flags:
        return batch.count(self.count, self.suit) >= self.needed

    def describe(self) -> str:
        if isinstance(self.count, int):
            return f"the {card_name(self.suit, ranks_of(self.count))}"
        return f"a {self.suit.symbol} stopper"

    def denied(self) -> str:
        return f"no {self.describe().partition(' ')[2]}"


@dataclass(frozen=True)
class Not(Condition):
    part: Condition

    def test(self, batch: Batch) -> Flags:
        return self.part.test(batch) ^ True

    def describe(self) -> str:
        return self.part.denied()

    def denied(self) -> str:
        return (
            f"({self.part.describe()})" if isinstance(self.part, _Several) else self.part.describe()
        )

    def terms(self) -> Iterator[Condition]:
        return self.part.terms()


@dataclass(frozen=True)
class _Several(Condition):
    parts: tuple[Condition, ...]

    def terms(self) -> Iterator[Condition]:
        for part in self.parts:
            yield from part.terms()


class All(_Several):
    def test(self, batch: Batch) -> Flags:
        result: Flags = True
        for part in self.parts:
            if (result := result & part.test(batch)) is False:
                break
        return result

    def describe(self) -> str:
        return ", ".join(
            f"({part.describe()})" if isinstance(part, Either) else part.describe()
            for part in self.parts
        )

    def denied(self) -> str:
        return f"({' or '.join(part.denied() for part in self.parts)})"

    def as_part(self) -> str:
        return f"({self.describe()})"


class Either(_Several):
    def test(self, batch: Batch) -> Flags:
        result: Flags = False
        for part in self.parts:
            if (result := result | part.test(batch)) is True:
                break
        return result

    def describe(self) -> str:
        return " or ".join(part.as_part() for part in self.parts)

    def denied(self) -> str:
        return f"neither {' nor '.join(part.as_part() for part in self.parts)}"
