"""Sets of hands, counted exactly.

A hand's strength adds up over the suits. So the strengths of all hands of one shape are the
convolution of four small tallies, one for each suit.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import SUITS, Suit
from conventions.hand import QUEEN, SHAPES, SPOTS, TEN, WHOLE_SUIT, Hand, Shape, hcp_of
from conventions.sets.batch import Batch, Flags
from conventions.sets.holdings import are_possible, of_length
from conventions.sets.scale import CONTROLS, Scale

Tally = NDArray[np.float64]  # How many holdings there are of each strength.

PACK = (1 << 52) - 1  # Every card.


def in_suit(suit: Suit, cards: int) -> int:
    """One suit's cards as part of the 52-bit pack."""
    return cards << 13 * suit


def of_suit(suit: Suit, pack: int) -> int:
    return pack >> 13 * suit & WHOLE_SUIT


def pack_of(hand: Hand) -> int:
    spades, hearts, diamonds, clubs = hand.cards
    return spades | hearts << 13 | diamonds << 26 | clubs << 39


def hand_of(pack: int) -> Hand:
    return Hand.of_cards([of_suit(suit, pack) for suit in SUITS])


def left_by(hands: Iterable[Hand]) -> int:
    """The pack without these hands' cards."""
    return PACK ^ sum(map(pack_of, hands))


def placings_in(pack: int) -> int:
    """Where A, K and Q lie in each suit of these cards, as `HandSet.barred` writes it."""
    return sum(in_suit(suit, 1 << of_suit(suit, pack) // QUEEN) for suit in SUITS)


ANY_SHAPE = frozenset(SHAPES)
ANY_STRENGTH = -1  # Every bit is set, whatever the scale.


# All that is known of one suit: its length, the cards held and denied, the placings that are
# barred, the scale, partner's named cards, and how many more partner has below the ten. A plain
# tuple, as a click makes hundreds of them.
SuitLimits = tuple[int, int, int, int, Scale, int, int]


class Placing(NamedTuple):
    """A placing of A, K, Q and J in one suit, and the number of ways to fill it out."""

    honours: int
    strength: int
    ways: float


@lru_cache(maxsize=1 << 12)
def placings(limits: SuitLimits) -> tuple[Placing, ...]:
    """Every placing of the honours that one suit allows."""
    length, held, denied, barred, scale, partner, unnamed = limits
    masks = of_length(length)
    possible = masks[are_possible(masks, held, denied | partner, barred)]
    spots_left = (SPOTS & ~partner).bit_count()
    ways: dict[int, float] = {}
    # Holdings are alike here if they have the same cards from the ten up.
    for index, count in enumerate(np.bincount(possible // TEN).tolist()):
        if not count:
            continue
        top = index * TEN
        spots = length - top.bit_count()
        # Partner's x cards must be among the spots that this holding leaves.
        room = comb(spots_left - spots, unnamed) / comb(spots_left, unnamed)
        if room:
            honours = top & ~TEN
            ways[honours] = ways.get(honours, 0) + count * room
    return tuple(
        Placing(honours, scale.strength_of(scale.in_suit(honours, length), hcp_of(honours)), count)
        for honours, count in ways.items()
    )


@lru_cache(maxsize=1 << 11)
def tally(*suits: SuitLimits) -> Tally:
    """The strengths of one, two or three suits together."""
    if len(suits) > 1:
        return np.convolve(tally(*suits[:-1]), tally(suits[-1]))
    _, _, _, _, scale, _, _ = suits[0]
    counts = np.zeros(scale.suit_strengths)
    for placing in placings(suits[0]):
        counts[placing.strength] += placing.ways
    return counts


@lru_cache(maxsize=1 << 10)
def _hand_tally(suits: tuple[SuitLimits, ...]) -> Tally:
    return np.convolve(tally(*suits[:2]), tally(*suits[2:]))


@lru_cache(maxsize=1 << 8)
def strength_filter(allowed: int, scale: Scale) -> Tally:
    """1 for each strength that is allowed, and 0 for the others."""
    return np.array([allowed >> strength & 1 for strength in range(scale.size)], dtype=float)


def _limits(
    shape: Shape, held: int, denied: int, barred: int, scale: Scale, partner: Hand | None
) -> tuple[SuitLimits, ...]:
    limits = []
    for suit, length in enumerate(shape):
        seen, unnamed = (partner.cards[suit], partner.unnamed(SUITS[suit])) if partner else (0, 0)
        has, lacks, not_placed = held & WHOLE_SUIT, denied & WHOLE_SUIT, barred & WHOLE_SUIT
        limits.append((length, has, lacks, not_placed, scale, seen, unnamed))
        held, denied, barred = held >> 13, denied >> 13, barred >> 13
    return tuple(limits)


class HandSet(NamedTuple):
    """The hands of these shapes and strengths that hold some cards and lack others."""

    shapes: frozenset[Shape] = ANY_SHAPE
    strengths: int = ANY_STRENGTH
    held: int = 0
    denied: int = 0
    # In each suit, a bit for each placing of A, K and Q that they lack: `1 << cards // QUEEN`.
    barred: int = 0
    scale: Scale = CONTROLS  # Of its strengths.

    def __and__(self, other: "HandSet") -> "HandSet":
        """The hands in both. If both limit the strength, they must have the same scale."""
        limits_strength = other.strengths != ANY_STRENGTH
        return HandSet(
            self.shapes if other.shapes is ANY_SHAPE else self.shapes & other.shapes,
            self.strengths & other.strengths if limits_strength else self.strengths,
            self.held | other.held,
            self.denied | other.denied,
            self.barred | other.barred,
            other.scale if limits_strength else self.scale,
        )

    def narrow(self, fact: "HandSet") -> "HandSet | None":
        """The hands for which the fact is also true, or None if there are none."""
        both = self & fact
        if both.held & both.denied:
            return None
        return both if any(_count(both, shape, None) for shape in both.shapes) else None

    def allows(self, hand: Hand) -> bool:
        """Whether the hand is in the set. An x may be any card below the ten."""
        cards = pack_of(hand)
        for suit in SUITS:
            wanted = of_suit(suit, self.held & ~cards)
            if wanted & ~SPOTS or wanted.bit_count() > hand.unnamed(suit):
                return False
        return (
            hand.shape in self.shapes
            and bool(self.strengths >> self.scale.strength_of_hand(hand) & 1)
            and not cards & self.denied
            and not placings_in(cards) & self.barred
        )

    def test(self, batch: Batch) -> Flags:
        fits = batch.has_shape(self.shapes) & (self.filter[batch.strength(self.scale)] > 0)
        for suit in SUITS:
            held, denied = of_suit(suit, self.held), of_suit(suit, self.denied)
            barred = of_suit(suit, self.barred)
            if held | denied | barred:
                fits = fits & are_possible(batch.cards[suit], held, denied, barred)
        return fits

    @property
    def names_cards(self) -> bool:
        """Whether it goes by more than shape and strength."""
        return bool(self.held or self.denied or self.barred)

    @property
    def filter(self) -> Tally:
        """1 for each of its strengths, and 0 for the others."""
        return strength_filter(self.strengths, self.scale)

    def limits(self, shape: Shape, partner: Hand | None = None) -> tuple[SuitLimits, ...]:
        return _limits(shape, self.held, self.denied, self.barred, self.scale, partner)

    def tally(self, shape: Shape, partner: Hand | None = None) -> Tally:
        return _hand_tally(self.limits(shape, partner)) * self.filter

    def count_of(self, shape: Shape, partner: Hand | None = None) -> float:
        return _count(self, shape, partner)

    def size(self, partner: Hand | None = None) -> float:
        """How many hands there are, among the cards that partner leaves.

        >>> int(HandSet().size()) == comb(52, 13)
        True
        """
        return sum(_count(self, shape, partner) for shape in self.shapes)


def certain_cards(sets: Sequence[HandSet]) -> tuple[int, int]:
    """The cards that all of the sets hold, and those that all of them deny."""
    held = denied = -1
    for hands in sets:
        held &= hands.held
        denied &= hands.denied
    return held, denied


def _count(hands: HandSet, shape: Shape, partner: Hand | None) -> float:
    _, strengths, held, denied, barred, scale = hands
    return _count_shape(shape, strengths, held, denied, barred, scale, partner)


@lru_cache(maxsize=1 << 14)
def _count_shape(
    shape: Shape,
    allowed: int,
    held: int,
    denied: int,
    barred: int,
    scale: Scale,
    partner: Hand | None,
) -> float:
    limits = _limits(shape, held, denied, barred, scale, partner)
    return float(_hand_tally(limits) @ strength_filter(allowed, scale))


def with_count(scale: Scale, low: int, high: int) -> HandSet:
    return HandSet(strengths=scale.counting(low, high), scale=scale)


@lru_cache(maxsize=1 << 8)
def with_hcp(scale: Scale, low: int, high: int) -> HandSet:
    return HandSet(strengths=scale.strengths(lambda _, hcp: low <= hcp <= high), scale=scale)
