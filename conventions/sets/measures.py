"""What can be counted in one suit's cards. A hand's count is the sum over its suits."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from conventions.hand import ACE, JACK, KING, QUEEN, TEN, controls_of, hcp_of

HOLDINGS = range(2 * ACE)


def distribution(length: int) -> int:
    """Points for shortness, and for each card beyond the fifth."""
    return max(3 - length, 0) + max(length - 5, 0)


def wasted(cards: int) -> int:
    """A bare king or queen, Qx, and two honours doubleton other than AK each lose a point."""
    honours = cards & -JACK
    if cards.bit_count() == 1:
        return cards in (KING, QUEEN)
    two_honours = honours.bit_count() == 2 and honours != ACE | KING
    return cards.bit_count() == 2 and (two_honours or honours == QUEEN)


def _losers(cards: int) -> int:
    length = min(cards.bit_count(), 3)
    return sum(not cards & honour for honour in (ACE, KING, QUEEN)[:length])


def _stopper(cards: int) -> int:
    """A, Kx, Qxx or Jxxx."""
    guarded = (ACE, KING, QUEEN, JACK)[: cards.bit_count()]
    return any(cards & honour for honour in guarded)


# A name stands for its rule here; a number counts the cards held out of that mask.
Count = str | int

_RULES: dict[str, Callable[[int], int]] = {
    "length": int.bit_count,
    "hcp": hcp_of,
    "points": lambda cards: hcp_of(cards) + distribution(cards.bit_count()) - wasted(cards),
    "controls": lambda cards: controls_of(cards, cards.bit_count()),
    "akq": lambda cards: hcp_of(cards) - (cards // JACK).bit_count(),  # One less for each honour.
    "losers": _losers,
    "stopper": _stopper,
    "wasted": wasted,
}
HONOURS_OF = {
    "aces": ACE,
    "kings": KING,
    "queens": QUEEN,
    "tens": TEN,
    "top": ACE | KING | QUEEN,
    "honours": ACE | KING | QUEEN | JACK | TEN,
}


@cache
def counts(count: Count) -> list[int]:
    """The count for each of the 8,192 holdings."""
    if isinstance(count, int):
        return [(cards & count).bit_count() for cards in HOLDINGS]
    return [int(_RULES[count](cards)) for cards in HOLDINGS]


@cache
def table(count: Count) -> NDArray[np.int16]:
    return np.array(counts(count), dtype=np.int16)
