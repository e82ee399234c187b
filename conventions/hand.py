"""Hands and their shapes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from conventions.call import SUITS, Suit
from conventions.errors import Illegal

RANKS = "AKQJT98765432"
# The cards of one suit are a bit mask, with the ace highest.
BIT = {rank: 1 << (12 - index) for index, rank in enumerate(RANKS)}
ACE, KING, QUEEN, JACK, TEN = (BIT[rank] for rank in "AKQJT")
SPOTS = TEN - 1  # The eight cards below the ten, which a typed x stands for.
WHOLE_SUIT = 2 * ACE - 1
MAX_HCP = 37
_HCP = {ACE: 4, KING: 3, QUEEN: 2, JACK: 1}
_HCP_OF_HONOURS = [
    sum(points for honour, points in _HCP.items() if honours & honour)
    for honours in range(0, WHOLE_SUIT, JACK)
]


class Shape(NamedTuple):
    """Suit lengths, written `1=5=3=4`. Its pattern, `5431`, ignores which suit is which."""

    spades: int
    hearts: int
    diamonds: int
    clubs: int

    @property
    def pattern(self) -> tuple[int, ...]:
        return tuple(sorted(self, reverse=True))

    @property
    def frequency(self) -> float:
        """The share of all hands that have exactly this shape."""
        return prod(comb(13, length) for length in self) / comb(52, 13)

    def swapped(self, one: Suit, other: Suit) -> "Shape":
        lengths = list(self)
        lengths[one], lengths[other] = self[other], self[one]
        return Shape(*lengths)

    def __str__(self) -> str:
        return "=".join(map(str, self))


SHAPES = tuple(
    Shape(spades, hearts, diamonds, 13 - spades - hearts - diamonds)
    for spades in range(14)
    for hearts in range(14 - spades)
    for diamonds in range(14 - spades - hearts)
)


def commonest_first(shapes: Iterable[Shape]) -> list[Shape]:
    return sorted(shapes, key=lambda shape: (-round(shape.frequency, 12), shape))


def hcp_of(cards: int) -> int:
    """The high-card points of one suit's cards."""
    return _HCP_OF_HONOURS[cards // JACK]


def controls_of(cards: int, length: int) -> int:
    """The controls of one suit: an ace is two and a king one, unless the king is singleton."""
    controls = 2 if cards & ACE else 0
    if cards & KING and length > 1:
        controls += 1
    return controls


def ranks_of(cards: int) -> str:
    return "".join(rank for rank in RANKS if cards & BIT[rank])


def ranks_in_print(ranks: str) -> str:
    return ranks.replace("T", "10")


def card_name(suit: Suit, ranks: str) -> str:
    """Some cards of one suit, as a sentence prints them.

    >>> card_name(Suit.HEARTS, "AT")
    '♥A10'
    """
    return suit.symbol + ranks_in_print(ranks)


@lru_cache(maxsize=1 << 15)
def _read_holding(holding: str, suit: Suit) -> tuple[str, int, int, int]:
    """The holding in order, its named cards, its HCP and its controls."""
    cards = 0
    for rank in holding.replace("x", ""):
        if rank not in BIT:
            raise Illegal(f"“{rank}” is not a card")
        if cards & BIT[rank]:
            raise Illegal(f"it has the {suit.symbol}{rank} twice")
        cards |= BIT[rank]
    if (cards & SPOTS).bit_count() + holding.count("x") > 8:
        raise Illegal(f"there are only eight {suit.plural} below the ten")
    in_order = ranks_of(cards) + "x" * holding.count("x")
    return in_order, cards, hcp_of(cards), controls_of(cards, len(holding))


@dataclass(frozen=True)
class Hand:
    """Thirteen cards, spades first. An `x` is an unnamed card below the ten. Raises Illegal.

    >>> hand = Hand(("6", "KQT32", "Txx", "KQ94"))
    >>> str(hand), str(hand.shape), hand.hcp, hand.controls
    ('6.KQT32.Txx.KQ94', '1=5=3=4', 10, 2)
    """

    holdings: tuple[str, ...]
    cards: tuple[int, ...] = field(init=False, compare=False, repr=False)  # named cards only
    shape: Shape = field(init=False, compare=False, repr=False)
    hcp: int = field(init=False, compare=False, repr=False)
    controls: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.holdings) != 4:
            raise Illegal(f"it has {len(self.holdings)} suits, not 4")
        holdings, cards, hcp, controls = zip(*map(_read_holding, self.holdings, SUITS), strict=True)
        shape = Shape(*map(len, holdings))
        if sum(shape) != 13:
            raise Illegal(f"it has {sum(shape)} cards, not 13")
        self.__dict__.update(
            holdings=holdings, cards=cards, shape=shape, hcp=sum(hcp), controls=sum(controls)
        )

    @staticmethod
    def of_cards(cards: "tuple[int, ...] | list[int]") -> "Hand":
        return Hand(tuple(map(ranks_of, cards)))

    def unnamed(self, suit: Suit) -> int:
        """How many of the suit's cards were typed as x."""
        return self.holdings[suit].count("x")

    def filled(self, taken: "tuple[int, ...]" = (0, 0, 0, 0)) -> tuple[int, ...]:
        """Its cards, with each x as the lowest spot that is not taken."""
        filled = []
        for suit, cards in zip(SUITS, self.cards, strict=True):
            for _ in range(self.unnamed(suit)):
                used = cards | taken[suit]
                cards |= ~used & (used + 1)  # The lowest bit that is not set.
            filled.append(cards)
        return tuple(filled)

    def check_against(self, other: "Hand") -> None:
        """Raises Illegal unless one deal can hold both hands."""
        for suit in SUITS:
            if shared := ranks_of(self.cards[suit] & other.cards[suit]):
                raise Illegal(f"both hands hold the {suit.symbol}{shared[0]}")
            honours = ((self.cards[suit] | other.cards[suit]) & ~SPOTS).bit_count()
            if self.shape[suit] + other.shape[suit] - honours > 8:
                raise Illegal(f"the two hands hold more than eight {suit.plural} below the ten")

    def __str__(self) -> str:
        return ".".join(self.holdings)
