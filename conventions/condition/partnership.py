"""Terms that look at what both players have shown: the fit, and the two hands' strength."""

from dataclasses import dataclass
from typing import NamedTuple

from conventions.call import Suit
from conventions.condition.compound import All, Either, Not
from conventions.condition.numbers import Number
from conventions.condition.terms import ANY_HAND, Between, Condition
from conventions.hand import Hand
from conventions.sets.batch import Batch, Flags
from conventions.sets.cells import Bounds, Ranges, every_cell

NO_HAND = Not(ANY_HAND)


class BothHands(NamedTuple):
    """What the player and partner have shown so far."""

    own: Ranges
    partner: Ranges


@dataclass(frozen=True)
class Unsettled(Condition):
    """A term that can only be put into words until the auction is known."""

    words: str

    def describe(self) -> str:
        return self.words

    def bounds(self) -> Bounds:
        return Bounds(may=every_cell(), must=0)

    def test(self, batch: Batch) -> Flags:
        raise TypeError(f"“{self.words}” tests a hand only at a position")

    def deciding(self, hand: Hand) -> list[str]:
        return []


def _making(number: Number, low: int, high: int | None, partners: int) -> Condition:
    """The hands that bring partner's count to a total in this range."""
    if high is not None and high < partners:
        return NO_HAND
    if high is None and low <= partners:
        return ANY_HAND
    return Between((number,), max(low - partners, 0), None if high is None else high - partners)


def fit(hands: BothHands, suit: Suit, low: int, high: int | None) -> Condition:
    """So many cards between the two hands, counting the fewest that partner can hold."""
    return _making(Number("cards", suit), low, high, hands.partner.lengths[suit][0])


def combined(
    hands: BothHands, count: str, low: int, high: int | None, *, at_best: bool
) -> Condition:
    """So many HCP or points between the two hands, with partner's least or, `at_best`, most."""
    least, most = hands.partner.points if count == "points" else hands.partner.hcp
    return _making(Number(count), low, high, most if at_best else least)


def end_of_range(hands: BothHands, *, top: bool) -> Condition:
    """Above, or below, the middle of the player's own range of HCP."""
    low, high = hands.own.hcp
    if top:
        return Between((Number("hcp"),), (low + high) // 2 + 1, None)
    return Between((Number("hcp"),), 0, (low + high - 1) // 2) if high else NO_HAND


def simplified(condition: Condition) -> Condition:
    """The condition without the terms that turned out to hold for every hand, or for none."""
    if isinstance(condition, Not):
        part = simplified(condition.part)
        if part is ANY_HAND or part is NO_HAND:
            return ANY_HAND if part is NO_HAND else NO_HAND
        return Not(part)
    if not isinstance(condition, All | Either):
        return condition
    idle, decisive = (ANY_HAND, NO_HAND) if isinstance(condition, All) else (NO_HAND, ANY_HAND)
    parts = [part for part in map(simplified, condition.parts) if part is not idle]
    if any(part is decisive for part in parts):
        return decisive
    if len(parts) < 2:
        return parts[0] if parts else idle
    return type(condition)(tuple(parts))
