"""What the trick estimate counts in two hands. Each feature picks one weight from a table."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import SUITS, Strain, Suit
from conventions.hand import ACE, JACK, KING, TEN
from conventions.lazy import cached_property
from conventions.sets.batch import Batch, Numbers

# The size of each table along each of its numbers. A larger number counts as the last.
TABLES = {
    "trump honours": (32, 5),  # AKQJ10, by the longer holding from three cards to seven.
    "trump lengths": (9, 6),
    "short trumps": (16, 4),  # AKQJ in the shorter holding, by its length.
    "side honours": (32, 4),
    "side lengths": (8, 5),
    "side shortness": (16, 4),  # AKQJ in both hands, by the shorter holding.
    "short side": (16, 4),
    "ruffs": (5, 4, 5),  # Trumps from six to ten; a side suit's shorter holding; its trumps.
    "suit strength": (31,),  # HCP from 6 to 36.
    "suit losers": (5, 7),  # Top losers, by HCP in fours from 10.
    "notrump honours": (32, 5),
    "notrump lengths": (8, 5),
    "short notrump": (16, 4),
    "open suits": (3, 7),  # Suits with no stopper, by HCP.
    "notrump strength": (31,),
    "notrump losers": (5, 7),
    "running suits": (4, 7),  # Cards past the fourth in suits with no top loser, by HCP.
}
STARTS = dict(zip(TABLES, np.cumsum([0, *map(prod, TABLES.values())]).tolist(), strict=False))
SIZE = sum(map(prod, TABLES.values()))


def _index(table: str, *numbers: Numbers) -> NDArray[np.int_]:
    return np.asarray(STARTS[table] + np.ravel_multi_index(numbers, TABLES[table], mode="clip"))


class _Suits(NamedTuple):
    """Each field has a row for each suit, and a column for each pair of hands."""

    one: Numbers  # The first hand's lengths.
    other: Numbers
    longer: Numbers
    shorter: Numbers
    cards: Numbers  # Of both hands.
    in_shorter: Numbers


class TwoHands:
    """Pairs of hands that play together. Either batch may be a single hand."""

    def __init__(self, one: Batch, other: Batch) -> None:
        def by_suit(of: list[list[Numbers]]) -> list[Numbers]:
            return list(np.broadcast_arrays(*(np.array(each).reshape(4, -1) for each in of)))

        cards = by_suit([list(one.cards), list(other.cards)])
        first, second = by_suit([[b.count("length", s) for s in SUITS] for b in (one, other)])
        is_shorter = (first < second) | ((first == second) & (cards[0] < cards[1]))
        self.suits = _Suits(
            first,
            second,
            np.maximum(first, second),
            np.minimum(first, second),
            cards[0] | cards[1],
            np.where(is_shorter, *cards),
        )
        self.hcp = np.atleast_1d(one.count("hcp") + other.count("hcp"))
        self._band = (self.hcp - 10) // 4

    @cached_property
    def _missing_tops(self) -> Numbers:
        """In each suit, 1 without the ace, and 2 without the king as well."""
        cards = self.suits.cards
        return (cards & ACE == 0) * (1 + (cards & KING == 0))

    def top_losers(self, strain: Strain) -> Numbers:
        """The tricks that the defence can take at once."""
        if strain is None:
            return self._missing_tops.sum(axis=0)
        in_suits = np.minimum(self._missing_tops, self.suits.shorter)
        return in_suits.sum(axis=0) - in_suits[strain] + self._missing_tops[strain]

    @cached_property
    def top_tricks(self) -> Numbers:
        """The winners to cash in notrump, where all four aces keep the defence from going first."""
        runs = sum(self.suits.cards >= 2 * ACE - (ACE >> below) for below in range(13))
        winners = np.minimum(runs, self.suits.longer).sum(axis=0)
        return np.where(self.top_losers(None) == 0, np.minimum(winners, 13), 0)

    @cached_property
    def _as_side_suits(self) -> Numbers:
        _, _, longer, shorter, cards, in_shorter = self.suits
        return np.array(
            [
                _index("side honours", cards // TEN, longer - 2),
                _index("side lengths", longer, shorter),
                _index("side shortness", cards // JACK, shorter),
                _index("short side", in_shorter // JACK, shorter),
            ]
        )

    def _in_suit(self, trumps: Suit) -> Iterator[Numbers]:
        one, other, longer, shorter, cards, in_shorter = self.suits
        sides = [suit for suit in SUITS if suit != trumps]
        yield _index("trump honours", cards[trumps] // TEN, longer[trumps] - 3)
        yield _index("trump lengths", longer[trumps], shorter[trumps])
        yield _index("short trumps", in_shorter[trumps] // JACK, shorter[trumps])
        yield _index("suit strength", self.hcp - 6)
        yield _index("suit losers", self.top_losers(trumps), self._band)
        yield self._as_side_suits[:, sides]
        to_ruff_with = np.where(one[sides] < other[sides], one[trumps], other[trumps])
        yield _index("ruffs", one[trumps] + other[trumps] - 6, shorter[sides], to_ruff_with - 1)

    def _in_notrump(self) -> Iterator[Numbers]:
        _, _, longer, shorter, cards, in_shorter = self.suits
        yield _index("notrump honours", cards // TEN, longer - 2)
        yield _index("notrump lengths", longer, shorter)
        yield _index("short notrump", in_shorter // JACK, shorter)
        yield _index("notrump strength", self.hcp - 6)
        yield _index("notrump losers", self.top_losers(None), self._band)
        # The ace, a guarded king or queen, or length that leaves them few to cash.
        is_stopped = (cards >= ACE) | ((cards >= KING) & (longer > 1)) | (longer > 3)
        is_stopped |= (cards >= 2 * JACK) & (longer > 2)
        yield _index("open suits", 4 - is_stopped.sum(axis=0), self._band)
        runs = (cards >= ACE + KING) * np.maximum(longer - 4, 0)
        yield _index("running suits", runs.sum(axis=0), self._band)

    def features(self, strain: Strain) -> NDArray[np.int_]:
        """The indexes of the weights that add up to the tricks, in a column for each pair."""
        found = self._in_notrump() if strain is None else self._in_suit(strain)
        return np.vstack([each.reshape(-1, len(self.hcp)) for each in found])
