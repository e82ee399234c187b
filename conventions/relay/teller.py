"""A real hand as a relay sees it, and the hands of a shape that has to lie."""

from typing import NamedTuple

from conventions.call import SUITS
from conventions.hand import ACE, KING, QUEEN, SPOTS, Hand, Shape
from conventions.relay.lies import Lies
from conventions.sets.exact import HandSet, in_suit, pack_of, placings_in
from conventions.sets.scale import Scale


def _hidden(shape: Shape, shown: Shape, scale: Scale) -> int:
    """The singleton honours that count for nothing, in suits that a lie makes longer."""
    cards = sum(
        card
        for card, value, alone in zip(
            (ACE, KING, QUEEN), scale.values, scale.singleton, strict=True
        )
        if value and not alone
    )
    return sum(in_suit(suit, cards) for suit in SUITS if shape[suit] == 1 < shown[suit])


class Liar(NamedTuple):
    """Tests each answer's fact against the hands of one shape that has no sequence."""

    shown: Shape
    hidden: int  # The scan denies these cards.
    hands: HandSet

    @staticmethod
    def of(shape: Shape, lies: Lies) -> "Liar":
        shown = lies.shown(shape)
        hands = HandSet(frozenset({shape}), lies.hands.by_shape[shape], scale=lies.scale)
        return Liar(shown, _hidden(shape, shown, lies.scale), hands)

    def narrow(self, fact: HandSet) -> "Liar | None":
        if self.shown not in fact.shapes or fact.held & self.hidden:
            return None
        denied = fact.denied & ~self.hidden
        hands = self.hands.narrow(fact._replace(shapes=self.hands.shapes, denied=denied))
        return self._replace(hands=hands) if hands else None


class UnnamedCard(Exception):
    """The scan has reached a card that one of the hand's x's might be."""


class Teller:
    """Tests each answer's fact against one hand."""

    __slots__ = ("cards", "shape", "strength", "unnamed")

    def __init__(self, hand: Hand, lies: Lies) -> None:
        strength = lies.scale.strength_of_hand(hand)
        self.shape = lies.shown_with(hand.shape, strength)
        self.strength = 1 << strength
        self.cards = pack_of(hand)
        if self.shape != hand.shape:
            self.cards &= ~_hidden(hand.shape, self.shape, lies.scale)
        self.unnamed = 0
        for suit, holding in zip(SUITS, hand.holdings, strict=True):
            if holding.endswith("x"):
                spots = SPOTS & ~hand.cards[suit]
                if spots.bit_count() == hand.unnamed(suit):
                    self.cards |= in_suit(suit, spots)
                else:
                    self.unnamed |= in_suit(suit, spots)

    def narrow(self, fact: HandSet) -> "Teller | None":
        if fact.barred:
            return None if placings_in(self.cards) & fact.barred else self
        asked = fact.held | fact.denied
        if not asked:
            return self if self.shape in fact.shapes and self.strength & fact.strengths else None
        if asked & self.unnamed:
            raise UnnamedCard
        return self if self.cards & asked == fact.held else None
