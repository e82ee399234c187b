"""Suits and calls."""

from enum import IntEnum
from typing import NamedTuple


class Suit(IntEnum):
    """Numbered as a hand is written, so a suit indexes a shape."""

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def letter(self) -> str:
        return "SHDC"[self]

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"[self]

    @property
    def plural(self) -> str:
        return self.name.lower()


SUITS = SPADES, HEARTS, DIAMONDS, CLUBS = tuple(Suit)
MAJORS, MINORS = (SPADES, HEARTS), (DIAMONDS, CLUBS)
SUIT_BY_LETTER = {suit.letter: suit for suit in SUITS}
SUIT_BY_NAME = SUIT_BY_LETTER | {
    name: suit for suit in SUITS for name in (suit.symbol, suit.plural, suit.letter.lower())
}

Strain = Suit | None  # None is notrump.
STRAINS: tuple[Strain, ...] = (CLUBS, DIAMONDS, HEARTS, SPADES, None)


class Call(NamedTuple):
    """One of the 38 calls. They sort as pass, double, redouble, then the bids upwards.

    >>> str(Call.bid(2, SPADES).above(2)), Call.bid(1, None).slug
    ('3♣', '1N')
    """

    rank: int  # 0 is 1♣, 34 is 7NT; the other three calls are negative.

    @staticmethod
    def bid(level: int, strain: Strain) -> "Call":
        return BIDS[(level - 1) * 5 + STRAINS.index(strain)]

    @property
    def is_bid(self) -> bool:
        return self.rank >= 0

    @property
    def level(self) -> int:
        """1 to 7 for a bid, 0 for any other call."""
        return self.rank // 5 + 1

    @property
    def suit(self) -> Strain:
        """None for notrump, and for a call that is not a bid."""
        return STRAINS[self.rank % 5] if self.is_bid else None

    @property
    def slug(self) -> str:
        """The spelling of URLs, JSON and commands."""
        return _SLUGS[self.rank + 3]

    def above(self, steps: int = 1) -> "Call | None":
        """The bid so many steps higher, or None past 7NT."""
        rank = self.rank + steps
        return BIDS[rank] if rank < len(BIDS) else None

    def is_jump_over(self, last: "Call") -> bool:
        """Whether this bid is higher than need be for its strain, after that one."""
        return self.rank - last.rank > len(STRAINS)

    def __str__(self) -> str:
        return _NAMES[self.rank + 3]


_SLUGS = ("P", "X", "XX", *(f"{level}{strain}" for level in range(1, 8) for strain in "CDHSN"))
_STRAIN_NAMES = ("♣", "♦", "♥", "♠", "NT")
_NAMES = ("Pass", "X", "XX", *(f"{n}{strain}" for n in range(1, 8) for strain in _STRAIN_NAMES))

PASS, DOUBLE, REDOUBLE = Call(-3), Call(-2), Call(-1)
BIDS = tuple(Call(rank) for rank in range(35))
CALLS = (PASS, DOUBLE, REDOUBLE, *BIDS)
CALL = {call.slug: call for call in CALLS}
