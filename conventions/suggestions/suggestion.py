"""What a suggestion says, and what both kinds of it start from."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.random import Generator

from conventions.call import Call
from conventions.hand import Hand
from conventions.tricks.prospects import Prospects


class Suggestion(NamedTuple):
    call: Call
    why: str
    contract: Call | None = None  # The one that it aims for, if it places one.


def dice(hand: Hand) -> Generator:
    """Random numbers that are the same for the same hand, so that a link's suggestion is too."""
    return np.random.default_rng(crc32(str(hand.filled()).encode()))


def named_spots(hand: Hand) -> Hand:
    """The hand with its lowest spots for each x, since dealing needs to know every card."""
    return Hand.of_cards(list(hand.filled()))


def outlook(prospects: Prospects, bid: Call) -> str:
    """Such as "4♠ makes about 70% of the time". An estimate is no finer than that."""
    percent = 5 * round(20 * prospects.chance(bid))
    if percent in (0, 100):
        return f"{bid} {'almost always' if percent else 'hardly ever'} makes"
    return f"{bid} makes about {percent}% of the time"


def points(score: float) -> str:
    return f"{10 * round(score / 10):+}".replace("-", "−")
