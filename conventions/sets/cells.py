"""The ranges of points and suit lengths that calls show, worked out without dealing a hand.

Hands are sorted into cells by wasted points, HCP and shape, and a set of cells is one big integer.
A condition gives the cells where it *may* hold and those where it *must*. Lengths and points are
exact; for other terms a range can come out too wide, but never too narrow.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import SUITS, Suit
from conventions.hand import MAX_HCP, SHAPES, Shape
from conventions.sets.measures import Count, distribution, table

LENGTHS = np.array(SHAPES, dtype=np.int16)
_GRID = (4, MAX_HCP + 1, len(SHAPES))
_WASTED = np.arange(4, dtype=np.int16)[:, None, None]
HCP = np.arange(MAX_HCP + 1, dtype=np.int16)[:, None]
POINTS = HCP + np.vectorize(distribution)(LENGTHS).sum(axis=1, dtype=np.int16) - _WASTED
_NONE = 1000  # As a least count: no holding has this length and HCP.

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


def packed(flags: Grid) -> int:
    """The cells whose flags are set."""
    return int.from_bytes(np.packbits(np.broadcast_to(flags, _GRID)).tobytes())


def unpacked(cells: int) -> NDArray[np.bool_]:
    """Flags by wasted points, HCP and shape."""
    raw = np.frombuffer(cells.to_bytes(np.prod(_GRID) // 8), dtype=np.uint8)
    return np.unpackbits(raw).reshape(_GRID).view(bool)


def as_dealt(cells: int) -> int:
    """The cells with the same HCP and shapes, which are all that dealing goes by."""
    return packed(np.asarray(unpacked(cells).any(axis=0)))


def _least(count: Count, suit: Suit | None, sign: int) -> Grid:
    """The least of `sign * count` that a hand can have, by HCP and shape."""
    least = np.full((MAX_HCP + 11, len(SHAPES)), _NONE)
    least[0] = 0
    for each in SUITS:
        in_suit = np.full((11, 14), _NONE)
        counted = sign * table(count) if suit in (None, each) else 0
        np.minimum.at(in_suit, (table("hcp"), table("length")), counted)
        options = in_suit[:, LENGTHS[:, each]]
        least = np.min([np.roll(least, hcp, axis=0) + options[hcp] for hcp in range(11)], axis=0)
    return least[: MAX_HCP + 1].clip(max=_NONE).astype(np.int16)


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
    hcp: tuple[int, int]
    points: tuple[int, int]
    lengths: tuple[tuple[int, int], ...]


def hcp_range(cells: int) -> tuple[int, int]:
    """The least and most HCP in these cells, which must not be empty."""
    held = np.flatnonzero(unpacked(cells).any(axis=(0, 2)))
    return int(held[0]), int(held[-1])


def ranges_of(cells: int) -> Ranges:
    """The least and most HCP, points and suit lengths in these cells, which must not be empty."""
    flags = unpacked(cells)
    points, lengths = POINTS[flags], LENGTHS[flags.any(axis=(0, 1))]
    return Ranges(
        hcp_range(cells),
        (int(points.min()), int(points.max())),
        tuple(zip(lengths.min(axis=0).tolist(), lengths.max(axis=0).tolist(), strict=True)),
    )
