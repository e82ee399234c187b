"""The ranges of points and suit lengths that calls show, worked out without dealing a hand.

Hands are sorted into cells by wasted points, HCP and shape, and a set of cells is one big integer.
A condition gives the cells where it *may* hold and those where it *must*. Lengths and points are
exact; for other terms a range can come out too wide, but never too narrow.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache, reduce
from hashlib import sha256
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import SUITS, Suit
from conventions.hand import MAX_HCP, SHAPES, Shape
from conventions.lazy import cached_property
from conventions.sets.measures import Count, distribution, table

LENGTHS = np.array(SHAPES, dtype=np.int16)
_LAYERS = 4
_GRID = (_LAYERS, MAX_HCP + 1, len(SHAPES))
_BYTES = int(np.prod(_GRID)) // 8
_WASTED = np.arange(_LAYERS, dtype=np.int16)[:, None, None]
HCP = np.arange(MAX_HCP + 1, dtype=np.int16)[:, None]
POINTS = HCP + np.vectorize(distribution)(LENGTHS).sum(axis=1, dtype=np.int16) - _WASTED
_NONE = 1000  # As a least count: no holding has this length and HCP.
_ROW = len(SHAPES)
_LAYER = _ROW * (MAX_HCP + 1)
_ONE_LAYER, _TWO_LAYERS = (1 << _LAYER) - 1, (1 << 2 * _LAYER) - 1
_EVERY_POINTS = range(int(POINTS.min()), int(POINTS.max()) + 1)
# How many rows are left each time that a layer is folded in two.
_FOLDS = [(rows * _ROW, (1 << rows * _ROW) - 1) for rows in (32, 16, 8, 4, 2, 1)]

Span = tuple[int, int]
Grid = NDArray[Any]  # Anything that broadcasts to _GRID.


class Bounds(NamedTuple):
    """A set of hands, as far as cells can tell."""

    may: int  # No hand of the set lies outside these cells,
    must: int  # and every hand in these is in the set.

    def __and__(self, other: "Bounds") -> "Bounds":
        return Bounds(self.may & other.may, self.must & other.must)

    def __or__(self, other: "Bounds") -> "Bounds":
        return Bounds(self.may | other.may, self.must | other.must)

    def __invert__(self) -> "Bounds":
        return Bounds(every_cell() & ~self.must, every_cell() & ~self.may)


NO_HANDS = Bounds(0, 0)


def _bits(flags: Grid) -> int:
    return int.from_bytes(np.packbits(flags).tobytes())


def packed(flags: Grid) -> int:
    """The cells whose flags are set."""
    return _bits(np.broadcast_to(flags, _GRID))


def _as_bytes(cells: int) -> bytes:
    return cells.to_bytes(_BYTES)


def digest(cells: int) -> bytes:
    """A small key that stands for these cells."""
    return sha256(_as_bytes(cells)).digest()


def unpacked(cells: int) -> NDArray[np.bool_]:
    """Flags by wasted points, HCP and shape."""
    raw = np.frombuffer(_as_bytes(cells), dtype=np.uint8)
    return np.unpackbits(raw).reshape(_GRID).view(bool)


def as_dealt(cells: int) -> int:
    """The cells with the same HCP and shapes, which are all that dealing goes by."""
    return packed(np.asarray(unpacked(cells).any(axis=0)))


@cache
def _least_in_suit(count: Count | None, sign: int) -> Grid:
    """The least of `sign * count` that a holding can have, by HCP and length."""
    least = np.full((11, 14), _NONE, dtype=np.int16)
    np.minimum.at(
        least, (table("hcp"), table("length")), 0 if count is None else sign * table(count)
    )
    return least


def _least(count: Count, suit: Suit | None, sign: int) -> Grid:
    """The least of `sign * count` that a hand can have, by HCP and shape."""
    least = np.full((MAX_HCP + 1, len(SHAPES)), _NONE, dtype=np.int16)
    least[0] = 0
    for each in SUITS:
        options = _least_in_suit(count if suit in (None, each) else None, sign)[:, LENGTHS[:, each]]
        before, least = least, least + options[0]
        for hcp in range(1, 11):
            np.minimum(least[hcp:], before[:-hcp] + options[hcp], out=least[hcp:])
    return least.clip(max=_NONE)


@cache
def extremes(count: Count, suit: Suit | None) -> tuple[Grid, Grid]:
    """The least and the most of a count in each cell, in one suit or in the whole hand."""
    if count == "length" and suit is not None:
        return LENGTHS[:, suit], LENGTHS[:, suit]
    if count in ("hcp", "points") and suit is None:
        return (HCP, HCP) if count == "hcp" else (POINTS, POINTS)
    return _least(count, suit, 1), -_least(count, suit, -1)


@cache
def every_cell() -> int:
    """The cells that hold a hand."""
    least, most = extremes("wasted", None)
    return packed((least <= _WASTED) & (most >= _WASTED))


def all_hands() -> Bounds:
    return Bounds(every_cell(), every_cell())


def of_shapes(shapes: frozenset[Shape]) -> Grid:
    return np.array([shape in shapes for shape in SHAPES])


class Ranges(NamedTuple):
    hcp: Span
    points: Span
    lengths: tuple[Span, ...]


def span_of(members: int, at_most: Callable[[int], int], values: range) -> Span:
    """The least and most of these values in a set, given the set that has at most each value."""
    low = bisect_left(values, True, key=lambda value: bool(members & at_most(value)))
    high = bisect_left(values, True, low, key=lambda value: members & at_most(value) == members)
    return values.start + low, values.start + high


@cache
def _points_at_most(points: int) -> int:
    """In rows of shapes, with a row for each number of HCP less wasted points."""
    in_cards = np.arange(1 - _LAYERS, MAX_HCP + 1)[:, None]
    return _bits(in_cards + POINTS[0, 0] <= points)


_SHAPES_AT_MOST = [[_bits(LENGTHS[:, suit] <= n) for n in range(14)] for suit in SUITS]


@lru_cache(maxsize=1 << 12)
def _lengths(shapes: int) -> tuple[Span, ...]:
    return tuple(span_of(shapes, masks.__getitem__, range(14)) for masks in _SHAPES_AT_MOST)


class Spans:
    """The least and most in some cells, which must not be empty, read straight from their bits.

    Those have a layer for each number of wasted points, and in it a row of shapes for each number
    of HCP. The first of each is the most significant.
    """

    def __init__(self, cells: int) -> None:
        halves = cells >> 2 * _LAYER, cells & _TWO_LAYERS
        self._layers = [layer for two in halves for layer in (two >> _LAYER, two & _ONE_LAYER)]
        self._rows = reduce(or_, self._layers)

    @cached_property
    def hcp(self) -> Span:
        rows = self._rows
        first, last = rows.bit_length() - 1, (rows & -rows).bit_length() - 1
        return MAX_HCP - first // _ROW, MAX_HCP - last // _ROW

    @cached_property
    def points(self) -> Span:
        rows = 0
        for wasted, layer in enumerate(self._layers):
            rows |= layer << wasted * _ROW
        return span_of(rows, _points_at_most, _EVERY_POINTS)

    @cached_property
    def lengths(self) -> tuple[Span, ...]:
        shapes = self._rows
        for width, lower in _FOLDS:
            shapes = shapes >> width | shapes & lower
        return _lengths(shapes)


def ranges_of(cells: int) -> Ranges:
    """The least and most HCP, points and suit lengths in these cells, which must not be empty."""
    spans = Spans(cells)
    return Ranges(spans.hcp, spans.points, spans.lengths)
