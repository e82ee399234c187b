"""A real hand as the relay sees it, with the shape that it shows when its own has no sequence."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

from conventions.call import SUITS
from conventions.hand import KING, SHAPES, SPOTS, Hand, Shape
from conventions.relay.settings import Settings
from conventions.relay.shape import opening_question
from conventions.sets.exact import HandSet, in_suit, pack_of, strength_of


@cache
def shown_shape(shape: Shape) -> Shape:
    """The shape itself if it has a sequence, else the nearest one that has.

    >>> str(shown_shape(Shape(5, 6, 2, 0)))
    '6=5=2=0'
    """
    # Settings reorder the shapes, but never change which of them have a sequence.
    shapes = opening_question(Settings()).shapes
    if shape in shapes:
        return shape

    # Where suits tie, any of them may count as one of the two shortest.
    shortest = [
        (one, other)
        for one, other in permutations(SUITS, 2)
        if (shape[one], shape[other]) == shape.pattern[2:]
    ]

    def distance(other: Shape) -> tuple[int, bool, int, float, Shape]:
        lengths = list(zip(shape, other, strict=True))
        cards_moved = sum(max(real - shown, 0) for real, shown in lengths)
        invents_a_suit = any(real < 4 <= shown for real, shown in lengths)
        change_in_short_suits = min(
            sum(abs(shape[suit] - other[suit]) for suit in suits) for suits in shortest
        )
        return cards_moved, invents_a_suit, change_in_short_suits, -other.frequency, other

    return min(shapes, key=distance)


@cache
def lying_shapes() -> tuple[Shape, ...]:
    """The shapes that have no sequence, commonest first."""
    shapes = [shape for shape in SHAPES if shown_shape(shape) != shape]
    return tuple(sorted(shapes, key=lambda shape: -shape.frequency))


class Liar(NamedTuple):
    """Tests each answer's fact against the hands of one shape that has no sequence."""

    shown: Shape
    singleton_kings: int  # The scan denies these, even in a suit that the lie makes longer.
    hands: HandSet

    @staticmethod
    def of(shape: Shape) -> "Liar":
        kings = sum(in_suit(suit, KING) for suit in SUITS if shape[suit] == 1)
        return Liar(shown_shape(shape), kings, HandSet(frozenset({shape})))

    def narrow(self, fact: HandSet) -> "Liar | None":
        if self.shown not in fact.shapes or fact.held & self.singleton_kings:
            return None
        denied = fact.denied & ~self.singleton_kings
        hands = self.hands.narrow(fact._replace(shapes=self.hands.shapes, denied=denied))
        return self._replace(hands=hands) if hands else None


class UnnamedCard(Exception):
    """The scan has reached a card that one of the hand's x's might be."""


class Responder:
    """Tests each answer's fact against one hand."""

    __slots__ = ("cards", "shape", "strength", "unnamed")

    def __init__(self, hand: Hand) -> None:
        self.shape = shown_shape(hand.shape)
        self.strength = 1 << strength_of(hand.controls, hand.hcp)
        self.cards = pack_of(hand)
        self.unnamed = 0
        for suit, holding in zip(SUITS, hand.holdings, strict=True):
            if holding == "K":  # No control, even in a suit that a lie makes longer.
                self.cards ^= in_suit(suit, KING)
            elif holding.endswith("x"):
                spots = SPOTS & ~hand.cards[suit]
                if spots.bit_count() == hand.unnamed(suit):
                    self.cards |= in_suit(suit, spots)
                else:
                    self.unnamed |= in_suit(suit, spots)

    def narrow(self, fact: HandSet) -> "Responder | None":
        asked = fact.held | fact.denied
        if not asked:
            return self if self.shape in fact.shapes and self.strength & fact.strengths else None
        if asked & self.unnamed:
            raise UnnamedCard
        return self if self.cards & asked == fact.held else None


def lie_told(hand: Hand) -> str:
    """A remark for a hand whose shape has no sequence, else ""."""
    shown = shown_shape(hand.shape)
    if shown == hand.shape:
        return ""
    return f"{hand.shape} has no sequence, so this hand lies and shows {shown}."
