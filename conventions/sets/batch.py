"""Many hands as NumPy arrays, or one as plain numbers, so that one rule can test either."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conventions.call import SUITS, Suit
from conventions.hand import SHAPES, Hand, Shape
from conventions.lazy import cached_property
from conventions.sets.measures import Count, counts, table
from conventions.sets.scale import Scale

# An int or a bool for one hand, an array for many. `^ True` negates both; `~` and `not` do not.
Numbers = Any
Flags = Any


def shape_code(shape: Sequence[Numbers]) -> Numbers:
    return (shape[0] * 14 + shape[1]) * 14 + shape[2]


@lru_cache(maxsize=1 << 10)
def _shape_flags(shapes: frozenset[Shape]) -> NDArray[np.bool_]:
    flags = np.zeros(shape_code(SHAPES[-1]) + 1, dtype=bool)
    flags[[shape_code(shape) for shape in shapes]] = True
    return flags


class Batch:
    """Hands whose counts are looked up once each. `cards` holds each suit's bit masks."""

    def __init__(self, cards: Sequence[Numbers]) -> None:
        self.cards = cards
        self._lookup = counts if isinstance(cards[0], int) else table
        self._counted: dict[tuple[Count, Suit | None], Numbers] = {}
        self._strengths: dict[Scale, Numbers] = {}

    @staticmethod
    def of(hands: Iterable[Hand]) -> "Batch":
        return Batch(list(np.array([hand.filled() for hand in hands], dtype=int).reshape(-1, 4).T))

    @staticmethod
    @lru_cache(maxsize=64)
    def one(hand: Hand) -> "Batch":
        return Batch(hand.filled())

    def count(self, count: Count, suit: Suit | None = None) -> Numbers:
        """Each hand's count in one suit, or in the whole hand."""
        if (count, suit) not in self._counted:
            if suit is None:
                found = sum(self.count(count, each) for each in SUITS)
            else:
                found = self._lookup(count)[self.cards[suit]]
            self._counted[count, suit] = found
        return self._counted[count, suit]

    def strength(self, scale: Scale) -> Numbers:
        """Each hand's strength on a scale."""
        if scale not in self._strengths:
            self._strengths[scale] = sum(scale.holdings[cards] for cards in self.cards)
        return self._strengths[scale]

    @cached_property
    def _shape_code(self) -> Numbers:
        return shape_code([self.count("length", suit) for suit in SUITS])

    def has_shape(self, shapes: frozenset[Shape]) -> Flags:
        flags = _shape_flags(shapes)[self._shape_code]
        return bool(flags) if self._lookup is counts else flags

    def where(self, chosen: Any) -> "Batch":
        """The hands that flags or indices pick out."""
        return Batch([cards[chosen] for cards in self.cards])

    def hand(self, index: int) -> Hand:
        return Hand.of_cards([int(cards[index]) for cards in self.cards])

    def __len__(self) -> int:
        return len(self.cards[0])
