"""Random hands of chosen shapes and strengths, however rare those are."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.batch import Batch
from conventions.call import SUITS
from conventions.measures import HOLDINGS, table
from conventions.ranges import LENGTHS, MAX_HCP, unpacked

_SUIT_HCP = np.arange(11)
_ROOM = MAX_HCP + 12  # Spare columns of zeros, so that a negative index counts no hands.


class _Suit(NamedTuple):
    holdings: NDArray[np.int_]  # Sorted by length, then HCP.
    counts: NDArray[np.int_]  # By length and HCP,
    starts: NDArray[np.int_]  # and where each such run begins.
    later: NDArray[np.float64]  # The ways to fill the lower suits, by shape and HCP.


@lru_cache(maxsize=8)
def _suits(gone: tuple[int, ...]) -> tuple[list[_Suit], NDArray[np.float64]]:
    suits: list[_Suit] = []
    ways = np.zeros((len(LENGTHS), _ROOM))
    ways[:, 0] = 1
    for suit in reversed(SUITS):
        free = np.flatnonzero(np.array(HOLDINGS) & gone[suit] == 0)
        keys = table("length")[free] * 11 + table("hcp")[free]
        counts = np.bincount(keys, minlength=14 * 11)
        starts = (counts.cumsum() - counts).reshape(14, 11)
        suits.insert(
            0, _Suit(free[keys.argsort(kind="stable")], counts.reshape(14, 11), starts, ways)
        )
        by_shape = suits[0].counts[LENGTHS[:, suit]]
        ways = np.sum([np.roll(ways, h, axis=1) * by_shape[:, [h]] for h in _SUIT_HCP], axis=0)
    return suits, ways[:, : MAX_HCP + 1].T


def draw(
    rng: np.random.Generator,
    cells: int,
    size: int,
    gone: tuple[int, ...] = (0, 0, 0, 0),
    evenly: bool = False,
) -> Batch:
    """Hands with the HCP and shape of one of the cells, without the cards that are gone.

    Every such hand is equally likely or, with `evenly`, every pairing of HCP and shape is. The
    batch is empty if there is no such hand.
    """
    suits, ways = _suits(gone)
    weights = (unpacked(cells).any(axis=0) * (ways > 0 if evenly else ways)).cumsum()
    picks = weights.searchsorted(rng.random(size if weights[-1] else 0) * weights[-1], "right")
    hcp, shapes = np.divmod(picks, len(LENGTHS))
    cards = []
    for suit, (holdings, counts, starts, later) in zip(SUITS, suits, strict=True):
        lengths = LENGTHS[shapes, suit]
        odds = (counts[lengths] * later[shapes[:, None], hcp[:, None] - _SUIT_HCP]).cumsum(axis=1)
        here = (odds <= rng.random((len(hcp), 1)) * odds[:, -1:]).sum(axis=1)
        cards.append(holdings[starts[lengths, here] + rng.integers(counts[lengths, here])])
        hcp = hcp - here
    return Batch(cards)
