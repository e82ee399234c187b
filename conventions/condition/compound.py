"""Conditions that are made of others, with `not`, a comma or `or`."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from conventions.condition.terms import Condition
from conventions.hand import Hand
from conventions.sets.batch import Batch, Flags
from conventions.sets.cells import Bounds


@dataclass(frozen=True)
class Not(Condition):
    part: Condition

    def test(self, batch: Batch) -> Flags:
        return self.part.test(batch) ^ True  # `not` fails on an array, and `~` on a plain bool.

    def bounds(self) -> Bounds:
        return ~self.part.bounds()

    def deciding(self, hand: Hand) -> list[str]:
        return self.part.deciding(hand)

    def describe(self) -> str:
        return self.part.denied()

    def denied(self) -> str:
        words = self.part.describe()
        return f"({words})" if isinstance(self.part, _Several) else words

    def terms(self) -> Iterator[Condition]:
        return self.part.terms()


@dataclass(frozen=True)
class _Several(Condition):
    parts: tuple[Condition, ...]

    def deciding(self, hand: Hand) -> list[str]:
        meets = self.allows(hand)
        parts = [part for part in self.parts if part.allows(hand) == meets]
        return [fact for part in parts for fact in part.deciding(hand)]

    def terms(self) -> Iterator[Condition]:
        for part in self.parts:
            yield from part.terms()


class All(_Several):
    def bounds(self) -> Bounds:
        return reduce(operator.and_, (part.bounds() for part in self.parts))

    def test(self, batch: Batch) -> Flags:
        result: Flags = True
        for part in self.parts:
            result = result & part.test(batch)
            if result is False:  # Only one hand gives a plain bool.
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
    def bounds(self) -> Bounds:
        return reduce(operator.or_, (part.bounds() for part in self.parts))

    def test(self, batch: Batch) -> Flags:
        result: Flags = False
        for part in self.parts:
            result = result | part.test(batch)
            if result is True:
                break
        return result

    def describe(self) -> str:
        return " or ".join(part.as_part() for part in self.parts)

    def denied(self) -> str:
        return f"neither {' nor '.join(part.as_part() for part in self.parts)}"
