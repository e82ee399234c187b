"""Ways to count a hand's top honours, and how a count and the HCP pack into one number.

That number is the hand's strength. It adds up over the suits, and a set of strengths is an
integer with a bit for each.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.hand import ACE, QUEEN, Hand
from conventions.lazy import cached_property
from conventions.sets.measures import table
from conventions.wording import counted

_STRIDE = 17  # Beyond those that its count implies, a suit holds at most 4 HCP and a hand 16.


class Values(NamedTuple):
    """What each of the top honours is worth."""

    ace: int
    king: int
    queen: int


@dataclass(frozen=True, eq=False)
class Scale:
    """One way to count. Get it from `scale_of`, so that equal scales are one object."""

    term: str  # As a condition names it.
    unit: str  # As a sentence names one of them.
    values: Values
    singleton: Values
    hcp_each: int  # The fewest HCP that one unit takes.

    @property
    def plural(self) -> str:
        return f"{self.unit}s"

    def in_words(self, figures: str) -> str:
        """The figures with their noun, such as "3 controls"."""
        return counted(figures, self.unit)

    @property
    def most(self) -> int:
        """The count of the whole pack."""
        return 4 * sum(self.values)

    @cached_property
    def _by_honours(self) -> list[list[int]]:
        """The count of each placing of A, K and Q: in a longer suit, and in a singleton."""
        return [
            [
                sum(value for place, value in enumerate(values) if placing * QUEEN & ACE >> place)
                for placing in range(8)
            ]
            for values in (self.values, self.singleton)
        ]

    def in_suit(self, cards: int, length: int) -> int:
        """The count of one suit."""
        return self._by_honours[length == 1][cards // QUEEN]

    def count_of(self, hand: Hand) -> int:
        return sum(map(self.in_suit, hand.cards, hand.shape))

    @cached_property
    def holdings(self) -> NDArray[np.int_]:
        """The strength of each of the 8,192 holdings."""
        is_singleton = (table("length") == 1).astype(int)
        counts = np.array(self._by_honours)[is_singleton, np.arange(2 * ACE) // QUEEN]
        return np.asarray(self.strength_of(counts, table("hcp")))

    @cached_property
    def suit_strengths(self) -> int:
        """How many strengths one suit's tally has room for."""
        return sum(self.values) * _STRIDE + 5

    @cached_property
    def size(self) -> int:
        """How many strengths a hand's tally has room for."""
        return 4 * self.suit_strengths - 3

    @cached_property
    def every_strength(self) -> int:
        return (1 << self.size) - 1

    def strength_of(self, count: Any, hcp: Any) -> Any:
        """Packs two numbers, or two arrays."""
        return count * _STRIDE + hcp - self.hcp_each * count

    def strength_of_hand(self, hand: Hand) -> int:
        return int(self.strength_of(self.count_of(hand), hand.hcp))

    def count_and_hcp(self, strength: Any) -> tuple[Any, Any]:
        count, extra = divmod(strength, _STRIDE)
        return count, self.hcp_each * count + extra

    def strengths(self, test: Callable[[int, int], bool]) -> int:
        """The strengths that pass `test(count, hcp)`."""
        return sum(1 << each for each in range(self.size) if test(*self.count_and_hcp(each)))

    def counting(self, low: int, high: int) -> int:
        """The strengths with a count in this range."""
        high = min(high, self.most)
        return (1 << (high + 1) * _STRIDE) - (1 << low * _STRIDE) if low <= high else 0

    def count_range(self, strengths: int) -> tuple[int, int]:
        """The least and the most count among these strengths. There must be some."""
        lowest = (strengths & -strengths).bit_length() - 1
        return lowest // _STRIDE, (strengths.bit_length() - 1) // _STRIDE


VALUES = {"controls": Values(2, 1, 0), "akq": Values(3, 2, 1)}


@cache
def scale_of(term: str, singleton: Values) -> Scale:
    """The scale that a condition calls `term`, with these values for singleton honours."""
    if term == "controls":
        return Scale(term, "control", VALUES[term], singleton, hcp_each=2)
    return Scale(term, "AKQ point", VALUES[term], singleton, hcp_each=1)


# As the conditions of a bid table count them.
CONTROLS = scale_of("controls", Values(2, 0, 0))
AKQ_POINTS = scale_of("akq", VALUES["akq"])
