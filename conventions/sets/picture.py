"""What can be worked out about a hand from the sets that it may belong to."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from conventions.call import SUITS, Suit
from conventions.hand import BIT, Hand, Shape
from conventions.lazy import cached_property
from conventions.sets.batch import Batch, Flags
from conventions.sets.cells import HCP, Bounds, of_shapes, packed
from conventions.sets.exact import HandSet, certain_cards, of_suit, placings, tally
from conventions.sets.scale import Scale
from conventions.wording import span

HONOURS = "AKQJ"


@dataclass(frozen=True)
class Picture:
    """A hand that lies in one of several sets, which do not overlap. All odds are exact."""

    sets: tuple[HandSet, ...]
    partner: Hand | None = None

    def allows(self, hand: Hand) -> bool:
        return any(hands.allows(hand) for hands in self.sets)

    def test(self, batch: Batch) -> Flags:
        return np.logical_or.reduce([hands.test(batch) for hands in self.sets])

    def bounds(self) -> Bounds:
        shapes = frozenset().union(*(hands.shapes for hands in self.sets))
        low, high = self.hcp
        return Bounds(packed(of_shapes(shapes) & (low <= HCP) & (high >= HCP)), 0)

    def given(self, fact: HandSet) -> "Picture":
        """Those of the hands for which the fact is true."""
        return Picture(tuple(hands & fact for hands in self.sets), self.partner)

    @cached_property
    def size(self) -> float:
        return sum(hands.size(self.partner) for hands in self.sets)

    @cached_property
    def shapes(self) -> list[tuple[Shape, float]]:
        """Each possible shape with its chance, likeliest first."""
        counts: dict[Shape, float] = defaultdict(float)
        for hands in self.sets:
            for shape in hands.shapes:
                counts[shape] += hands.count_of(shape, self.partner)
        chances = [(shape, count / self.size) for shape, count in counts.items() if count]
        return sorted(chances, key=lambda item: (-round(item[1], 12), item[0]))

    @property
    def shape(self) -> Shape | None:
        """The shape, once only one is possible."""
        if len(self.shapes) != 1:
            return None
        ((shape, _),) = self.shapes
        return shape

    def length(self, suit: Suit) -> tuple[int, int]:
        lengths = [shape[suit] for shape, _ in self.shapes]
        return min(lengths), max(lengths)

    @cached_property
    def _strengths(self) -> list[tuple[int, int]]:
        total = sum(h.tally(shape, self.partner) for h in self.sets for shape in h.shapes)
        return [self.scale.count_and_hcp(strength) for strength in np.flatnonzero(total).tolist()]

    @property
    def scale(self) -> Scale:
        return self.sets[0].scale

    @property
    def count(self) -> tuple[int, int]:
        """The fewest and the most controls, or whatever else its scale counts."""
        counts = [count for count, _ in self._strengths]
        return min(counts), max(counts)

    @property
    def hcp(self) -> tuple[int, int]:
        points = [hcp for _, hcp in self._strengths]
        return min(points), max(points)

    def honours(self, suit: Suit) -> dict[str, float]:
        """The chance of each of A, K, Q and J: exactly 0 or 1 where it is certain."""
        weights = dict.fromkeys(range(0, 2 * BIT["A"], BIT["J"]), 0.0)
        for hands in self.sets:
            allowed = hands.filter
            for shape in hands.shapes:
                limits = hands.limits(shape, self.partner)
                others = tally(*limits[:suit], *limits[suit + 1 :])
                for honours, strength, ways in placings(limits[suit]):
                    fitting = others @ allowed[strength : strength + len(others)]
                    weights[honours] += ways * float(fitting)
        total = sum(weights.values())
        return {
            rank: sum(weight for honours, weight in weights.items() if honours & BIT[rank]) / total
            for rank in HONOURS
        }

    def certain(self, suit: Suit) -> tuple[int, int]:
        """The cards that every possible reading has shown, and those that each has denied."""
        held, denied = certain_cards([hands for hands in self.sets if hands.size(self.partner)])
        return of_suit(suit, held), of_suit(suit, denied)

    @property
    def strength_text(self) -> tuple[str, str]:
        """HCP and the count. An unlimited hand's top end says nothing, so it is left open."""
        (low_hcp, high_hcp), (low, high) = self.hcp, self.count
        unlimited = high - low > self.scale.most // 3
        if not unlimited:
            return span(low_hcp, high_hcp), span(low, high)
        return span(low_hcp, high_hcp if high_hcp < 20 else None), span(low, None)

    def describe(self) -> str:
        lengths = ", ".join(f"{span(*self.length(suit))} {suit.symbol}" for suit in SUITS)
        hcp, count = self.strength_text
        return f"{self.shape or lengths}, {hcp} HCP, {self.scale.in_words(count)}"
