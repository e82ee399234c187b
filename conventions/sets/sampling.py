"""Random hands of chosen shapes and strengths, however rare those are.

Hands are not dealt and rejected. Their number is counted suit by suit, and each suit's holding is
then picked in proportion to the ways in which the lower suits can complete it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import SUITS, Suit
from conventions.hand import ACE, JACK, KING, MAX_HCP, QUEEN, Hand
from conventions.sets.batch import Batch
from conventions.sets.cells import LENGTHS, unpacked
from conventions.sets.exact import HandSet, of_suit
from conventions.sets.holdings import are_possible
from conventions.sets.measures import table
from conventions.sets.scale import Scale

Cards = tuple[int, ...]
NO_CARDS: Cards = (0, 0, 0, 0)
_MANY = 600  # Hands in a batch.
_CHOOSE = np.array([[comb(n, k) for k in range(14)] for n in range(40)], dtype=float)


class _Holdings(NamedTuple):
    """One suit's possible holdings, sorted by length and then by value."""

    masks: NDArray[np.int_]
    values: NDArray[np.int_]  # The different values that occur.
    counts: NDArray[np.int_]  # By length and index into `values`,
    starts: NDArray[np.int_]  # and where each such run of `masks` begins.


@cache
def _in_order(scale: Scale | None) -> tuple[NDArray[np.int_], NDArray[np.int_], NDArray[np.int_]]:
    """Every holding by length and then by value, its key in that order, and the values."""
    value = scale.holdings if scale else table("hcp")
    values, index = np.unique(value, return_inverse=True)
    keys = table("length") * len(values) + index
    masks = keys.argsort(kind="stable")
    return masks, keys[masks], values.astype(int)


@lru_cache(maxsize=64)
def _holdings(scale: Scale | None, held: int, gone: int, barred: int) -> _Holdings:
    masks, keys, values = _in_order(scale)
    kept = are_possible(masks, held, gone, barred)
    counts = np.bincount(keys[kept], minlength=14 * len(values))
    starts = counts.cumsum() - counts
    return _Holdings(masks[kept], values, counts.reshape(14, -1), starts.reshape(14, -1))


class _Sampler:
    """Counts hands by shape and by value, which is HCP or, given a scale, strength."""

    def __init__(
        self,
        lengths: NDArray[np.int16],
        gone: Cards,
        held: Cards = NO_CARDS,
        barred: Cards = NO_CARDS,
        scale: Scale | None = None,
    ) -> None:
        self.lengths = lengths
        self.suits = [_holdings(scale, held[suit], gone[suit], barred[suit]) for suit in SUITS]
        top = int(self.suits[0].values[-1])
        # Spare columns of zeros at the end, so that a negative index counts no hands.
        ways = np.zeros((len(lengths), 5 * top + 1))
        ways[:, 0] = 1
        # For each suit, the ways to hold the lower suits, by shape and value.
        self.later: list[NDArray[np.float64]] = []
        for suit in reversed(SUITS):
            lower = ways
            self.later.insert(0, lower)
            ways, counts = np.zeros_like(lower), self.suits[suit].counts[lengths[:, suit]]
            reach = (3 - suit) * top + 1
            for index in np.flatnonzero(counts.any(axis=0)):
                value = self.suits[suit].values[index]
                ways[:, value : value + reach] += lower[:, :reach] * counts[:, index, None]
        self.ways = ways[:, : 4 * top + 1]

    def pick(self, rng: np.random.Generator, weights: NDArray[np.float64], size: int) -> Batch:
        """Picks hands in proportion to `weights`, which are by shape and value."""
        running = weights.cumsum()
        total = running[-1]
        picks = running.searchsorted(rng.random(size if total else 0) * total, "right")
        shapes, left = np.divmod(picks, weights.shape[1])
        cards = []
        for suit, (masks, values, counts, starts) in zip(SUITS, self.suits, strict=True):
            odds = self._odds(suit, shapes, left)
            here = (odds > rng.random((len(left), 1)) * odds[:, -1:]).argmax(axis=1)
            runs = self.lengths[:, suit].take(shapes) * len(values) + here
            cards.append(masks.take(starts.take(runs) + rng.integers(counts.take(runs))))
            left = left - values.take(here)
        return Batch(cards)

    def _odds(
        self, suit: Suit, shapes: NDArray[np.int_], left: NDArray[np.int_]
    ) -> NDArray[np.float64]:
        """For each hand, the running total of the ways to finish it, by this suit's value."""
        if len(shapes) < _MANY:
            return self._odds_of_each(suit, shapes, left)
        # Most hands of a large batch are alike in both, so each kind is worked out once.
        width = self.ways.shape[1]
        keys = shapes * width + left
        occurs = np.bincount(keys) > 0
        odds = self._odds_of_each(suit, *np.divmod(np.flatnonzero(occurs), width))
        return np.asarray(odds.take((occurs.cumsum() - 1).take(keys), axis=0))

    def _odds_of_each(
        self, suit: Suit, shapes: NDArray[np.int_], left: NDArray[np.int_]
    ) -> NDArray[np.float64]:
        _, values, counts, _ = self.suits[suit]
        completions = self.later[suit][shapes[:, None], left[:, None] - values]
        return np.asarray((counts[self.lengths[shapes, suit]] * completions).cumsum(axis=1))


@lru_cache(maxsize=8)
def _by_hcp(gone: Cards) -> _Sampler:
    return _Sampler(LENGTHS, gone)


def _ways_in(cells: int, gone: Cards) -> NDArray[np.float64]:
    """How many hands the cells hold, by shape and HCP."""
    return np.asarray(unpacked(cells).any(axis=0).T * _by_hcp(gone).ways[:, : MAX_HCP + 1])


def draw(
    rng: np.random.Generator, cells: int, size: int, gone: Cards = NO_CARDS, evenly: bool = False
) -> Batch:
    """Hands with the HCP and shape of one of the cells, without the cards that are gone.

    Every such hand is equally likely or, with `evenly`, every pairing of HCP and shape is. The
    batch is empty if there is no such hand.
    """
    ways = _ways_in(cells, gone)
    return _by_hcp(gone).pick(rng, ways.clip(max=1) if evenly else ways, size)


def number_in(cells: int, gone: Cards) -> float:
    """How many hands `draw` chooses from."""
    return float(_ways_in(cells, gone).sum())


def room_opposite(batch: Batch, low: int, high: int) -> NDArray[np.float64]:
    """For each hand, how many of the hands that can sit opposite it have `low` to `high` HCP."""
    held = [sum(cards & rank > 0 for cards in batch.cards) for rank in (ACE, KING, QUEEN, JACK)]
    kinds, kind_of = np.unique(np.ravel_multi_index(held, (5,) * 4), return_inverse=True)
    left = 4 - np.array(np.unravel_index(kinds, (5,) * 4))
    # Each choice of so many aces, kings, queens and jacks.
    taken = np.indices((5,) * 4).reshape(4, -1)
    hcp = (4, 3, 2, 1) @ taken
    taken = taken[:, (low <= hcp) & (hcp <= high) & (taken.sum(axis=0) <= 13)]
    honours = _CHOOSE[left[:, :, None], taken[:, None, :]].prod(axis=0)
    others = _CHOOSE[39 - left.sum(axis=0)[:, None], 13 - taken.sum(axis=0)]
    return np.asarray((honours * others).sum(axis=1)[kind_of])


def draw_from(
    rng: np.random.Generator, sets: Sequence[HandSet], size: int, partner: Hand | None = None
) -> Batch:
    """Hands from sets that do not overlap, each equally likely. `partner` must have no x."""
    sizes = np.array([hands.size(partner) for hands in sets])
    shares = rng.multinomial(size, sizes / sizes.sum()) if sizes.any() else [0] * len(sets)
    drawn = [np.zeros((4, 0), dtype=int)]
    for hands, share in zip(sets, shares, strict=True):
        if share:
            held = tuple(of_suit(suit, hands.held) for suit in SUITS)
            seen = partner.cards if partner else NO_CARDS
            gone = tuple(of_suit(suit, hands.denied) | seen[suit] for suit in SUITS)
            lengths = np.array(sorted(hands.shapes), dtype=np.int16)
            barred = tuple(of_suit(suit, hands.barred) for suit in SUITS)
            sampler = _Sampler(lengths, gone, held, barred, hands.scale)
            weights = sampler.ways * hands.filter
            drawn.append(np.array(sampler.pick(rng, weights, share).cards))
    return Batch(list(rng.permutation(np.hstack(drawn), axis=1)))
