"""The numbers that a condition can test, and their names in English."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from conventions.call import SUITS, Suit
from conventions.hand import ACE, KING, SHAPES, Hand
from conventions.sets.batch import Batch, Numbers
from conventions.sets.cells import LENGTHS, POINTS, Grid, extremes, of_shapes
from conventions.sets.measures import HONOURS_OF, Count

FLATTEST = frozenset(shape for shape in SHAPES if shape.pattern == (4, 3, 3, 3))

# What follows the figures; {} is the suit.
_NOUNS = {
    "cards": "{}",
    "hcp": "HCP",
    "akq": "AKQ points",
    "support": "points in support of {}",
    "keycards": "key cards in {}",
    "top": "of {}AKQ",
    "honours": "of {}AKQJ10",
    "shortest": "cards in the shortest suit",
    "length": "cards in the longest suit",
}
_BEFORE_PHRASE = {"cards": "cards in {}", "top": "of AKQ in {}", "honours": "of AKQJ10 in {}"}


class UnboundSuit(NamedTuple):
    """A suit variable, such as M, that no call has bound. It can be described, but not counted."""

    symbol: str
    is_phrase: bool = False  # Such as "their suit", which cannot stand where ♠ does.


def is_phrase(suit: Suit | UnboundSuit | None) -> bool:
    return isinstance(suit, UnboundSuit) and suit.is_phrase


class Number(NamedTuple):
    name: str
    suit: Suit | UnboundSuit | None = None

    @property
    def parts(self) -> list[tuple[Count, Suit | None]]:
        """The counts that add up to it, for all but `support`, `shortest` and `length`."""
        name, suit = self
        assert not isinstance(suit, UnboundSuit)
        if name == "keycards":
            return [(ACE, None), (KING, suit)]
        if name == "cards":
            return [("length", suit)]
        return [(HONOURS_OF.get(name, name), suit)]

    def of(self, batch: Batch) -> Numbers:
        if self.name == "support":
            assert isinstance(self.suit, Suit)
            # Opposite five cards, a fourth trump is the ninth.
            ninth = (batch.count("length", self.suit) >= 4) & (batch.has_shape(FLATTEST) ^ True)
            return batch.count("points") + ninth
        if self.name in ("shortest", "length"):
            pick = np.minimum if self.name == "shortest" else np.maximum
            return reduce(pick, [batch.count("length", suit) for suit in SUITS])
        parts = self.parts
        if len(parts) == 1:
            return batch.count(*parts[0])
        return sum(batch.count(*part) for part in parts)

    def extremes(self) -> list[tuple[Grid, Grid]]:
        """For each part that adds up to it, the least and the most in each cell."""
        if self.name == "support":
            assert isinstance(self.suit, Suit)
            exact = POINTS + ((LENGTHS[:, self.suit] >= 4) & ~of_shapes(FLATTEST))
        elif self.name == "shortest":
            exact = LENGTHS.min(axis=1)
        elif self.name == "length":
            exact = LENGTHS.max(axis=1)
        else:
            return [extremes(*part) for part in self.parts]
        return [(exact, exact)]

    def in_words(self, hand: Hand) -> str:
        """How many the hand has, such as "11 HCP"."""
        count = int(self.of(Batch.one(hand)))
        words = f"{count} {self.noun(singular=count == 1)}"
        return f"{words} counting distribution" if self.name == "points" else words

    def noun(self, singular: bool = False) -> str:
        symbol = "" if self.suit is None else self.suit.symbol
        nouns = _NOUNS | _BEFORE_PHRASE if is_phrase(self.suit) else _NOUNS
        noun = nouns.get(self.name, self.name).format(symbol)
        if self.name == "hcp" and symbol:
            return f"HCP in {symbol}"
        if singular:
            return noun.replace("cards", "card") if "cards" in noun else noun.removesuffix("s")
        return noun
