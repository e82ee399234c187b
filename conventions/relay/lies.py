"""The shape that a hand shows when its own has no sequence."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

from conventions.call import SUITS
from conventions.hand import SHAPES, Hand, Shape
from conventions.lazy import cached_property
from conventions.sets.regions import Region
from conventions.sets.scale import Scale


def nearest(shape: Shape, shapes: frozenset[Shape]) -> Shape:
    """The one of these shapes that tells the smallest lie."""
    # Where suits tie, any of them may count as one of the two shortest.
    shortest = [
        (one, other)
        for one, other in permutations(SUITS, 2)
        if (shape[one], shape[other]) == shape.pattern[2:]
    ]

    def cards_moved(other: Shape) -> int:
        return sum(real - shown for real, shown in zip(shape, other, strict=True) if real > shown)

    def harm(other: Shape) -> tuple[bool, int, float, Shape]:
        invents_a_suit = any(real < 4 <= shown for real, shown in zip(shape, other, strict=True))
        change_in_short_suits = min(
            sum(abs(shape[suit] - other[suit]) for suit in suits) for suits in shortest
        )
        return invents_a_suit, change_in_short_suits, -other.frequency, other

    moved = {other: cards_moved(other) for other in shapes}
    fewest = min(moved.values())
    return min((other for other in shapes if moved[other] == fewest), key=harm)


@dataclass(frozen=True, eq=False)
class Lies:
    """What the hands that one relay has no answers for do."""

    answered: Region
    relayed: Region  # Those of them whose answers do not turn the relay off.
    believable: frozenset[Shape]  # A lie should not contradict the teller's earlier calls.

    @property
    def scale(self) -> Scale:
        return self.answered.scale

    @lru_cache(maxsize=1 << 9)  # noqa: B019
    def _shapes_with(self, strength: int) -> frozenset[Shape]:
        # Also those that cannot hold so much: a liar's real cards need not fit its lie.
        parts = self.relayed.parts
        return frozenset().union(*(shapes for held, shapes in parts if held >> strength & 1))

    def shown_with(self, shape: Shape, strength: int) -> Shape:
        """The shape itself if it has a sequence with this strength, else the nearest that has.

        A hand whose strength the relay does not take has no lie to tell.
        """
        if self.answered.holds(shape, strength):
            return shape
        shapes = self._shapes_with(strength)
        return self._nearest(shape, shapes) if shapes else shape

    @lru_cache(maxsize=1 << 12)  # noqa: B019
    def _nearest(self, shape: Shape, shapes: frozenset[Shape]) -> Shape:
        return nearest(shape, shapes & self.believable or shapes)

    def shown_by(self, hand: Hand) -> Shape:
        return self.shown_with(hand.shape, self.scale.strength_of_hand(hand))

    def shown(self, shape: Shape) -> Shape:
        """What a shape shows, without regard to strength."""
        shapes = self.relayed.shapes
        return shape if shape in shapes or not shapes else self._nearest(shape, shapes)

    @cached_property
    def hands(self) -> Region:
        """The hands that have to lie."""
        strengths = Region.of(self.scale, [(self.relayed.strengths, frozenset(SHAPES))])
        return strengths - self.answered

    def told_by(self, hand: Hand) -> str:
        """A remark for a hand whose shape has no sequence, else ""."""
        shown = self.shown_by(hand)
        if shown == hand.shape:
            return ""
        return f"{hand.shape} has no sequence, so this hand lies and shows {shown}."
