"""The ranges of points and suit lengths that calls show, worked out without dealing a hand.

Hands are sorted into cells by wasted points, HCP and shape, and a set of cells is one big integer.
A condition gives the cells where it *may* hold and those where it *must*. Lengths and points are
exact; for other terms a range can come out too wide, but never too narrow.
"""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import and_, or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import SUITS, Suit
from conventions.condition.numbers import FLATTEST, Number
from conventions.condition.terms import (
    COMPARISONS,
    All,
    Between,
    Compared,
    Either,
    Holds,
    Not,
    Shaped,
    Sum,
)
from conventions.hand import MAX_HCP, SHAPES, Shape
from conventions.sets.measures import Count, distribution, table
from conventions.sets.picture import Picture
from conventions.system.agreement import Shows

LENGTHS = np.array(SHAPES, dtype=np.int16)
_GRID = (4, MAX_HCP + 1, len(SHAPES))
_WASTED = np.arange(4, dtype=np.int16)[:, None, None]
_HCP = np.arange(MAX_HCP + 1, dtype=np.int16)[:, None]
_POINTS = _HCP + np.vectorize(distribution)(LENGTHS).sum(axis=1, dtype=np.int16) - _WASTED
_NONE = 1000  # As a least count: no holding has this length and HCP.

Grid = NDArray[Any]  # Anything that broadcasts to _GRID.


class Bounds(NamedTuple):
    may: int
    must: int


def _packed(flags: Grid) -> int:
    return int.from_bytes(np.packbits(np.broadcast_to(flags, _GRID)).tobytes())


def unpacked(cells: int) -> NDArray[np.bool_]:
    """Flags by wasted points, HCP and shape."""
    raw = np.frombuffer(cells.to_bytes(np.prod(_GRID) // 8), dtype=np.uint8)
    return np.unpackbits(raw).reshape(_GRID).view(bool)


def as_dealt(cells: int) -> int:
    """The cells with the same HCP and shapes, which are all that dealing goes by."""
    return _packed(np.asarray(unpacked(cells).any(axis=0)))


def _least(count: Count, suit: Suit | None, sign: int) -> Grid:
    """The least of `sign * count` that a hand can have, by HCP and shape."""
    least = np.full((MAX_HCP + 11, len(SHAPES)), _NONE)
    least[0] = 0
    for each in SUITS:
        in_suit = np.full((11, 14), _NONE)
        counted = sign * table(count) * (suit is None or each == suit)
        np.minimum.at(in_suit, (table("hcp"), table("length")), counted)
        options = in_suit[:, LENGTHS[:, each]]
        least = np.min([np.roll(least, hcp, axis=0) + options[hcp] for hcp in range(11)], axis=0)
    return least[: MAX_HCP + 1].clip(max=_NONE).astype(np.int16)


@cache
def _extremes(count: Count, suit: Suit | None) -> tuple[Grid, Grid]:
    if count == "length" and suit is not None:
        return LENGTHS[:, suit], LENGTHS[:, suit]
    if count in ("hcp", "points") and suit is None:
        return (_HCP, _HCP) if count == "hcp" else (_POINTS, _POINTS)
    return _least(count, suit, 1), -_least(count, suit, -1)


@cache
def every_cell() -> int:
    """The cells that hold a hand."""
    least, most = _extremes("wasted", None)
    return _packed((least <= _WASTED) & (most >= _WASTED))


def _of_shapes(shapes: frozenset[Shape]) -> Grid:
    return np.array([shape in shapes for shape in SHAPES])


def _number(number: Number) -> list[tuple[Grid, Grid]]:
    if number.name == "support":
        exact = _POINTS + ((LENGTHS[:, number.suit] >= 4) & ~_of_shapes(FLATTEST))
    elif number.name in ("shortest", "length"):
        exact = LENGTHS.min(axis=1) if number.name == "shortest" else LENGTHS.max(axis=1)
    else:
        return [_extremes(*part) for part in number.parts]
    return [(exact, exact)]


def _sum(numbers: Sum) -> tuple[Grid, Grid]:
    least, most = zip(*(part for number in numbers for part in _number(number)), strict=True)
    return reduce(np.add, least), reduce(np.add, most)


@lru_cache(maxsize=1 << 9)
def _term(term: Between | Compared | Shaped | Holds) -> Bounds:
    if isinstance(term, Shaped):
        return Bounds(cells := _packed(_of_shapes(term.shapes)), cells)
    if isinstance(term, Holds):
        least, most = _extremes(term.count, term.suit)
        may, must = most >= term.needed, least >= term.needed
    elif isinstance(term, Between):
        (least, most), high = _sum(term.numbers), _NONE if term.high is None else term.high
        may, must = (most >= term.low) & (least <= high), (least >= term.low) & (most <= high)
    else:
        left, right = _sum(term.left), _sum(term.right)
        least, most = left[0] - right[1], left[1] - right[0]
        holds = [
            COMPARISONS[term.sign][0](gap, 0) for gap in (least, most, np.clip(0, least, most))
        ]
        may, must = reduce(or_, holds), reduce(and_, holds)
    return Bounds(_packed(may), _packed(must))


def bounds(shows: Shows) -> Bounds:
    if isinstance(shows, Between | Compared | Shaped | Holds):
        return _term(shows)
    if isinstance(shows, Not):
        may, must = bounds(shows.part)
        return Bounds(every_cell() & ~must, every_cell() & ~may)
    if isinstance(shows, All | Either):
        join = and_ if isinstance(shows, All) else or_
        return Bounds(*(reduce(join, each) for each in zip(*map(bounds, shows.parts), strict=True)))
    if isinstance(shows, Picture):
        shapes = frozenset().union(*(hands.shapes for hands in shows.sets))
        low, high = shows.hcp
        return Bounds(_packed(_of_shapes(shapes) & (low <= _HCP) & (high >= _HCP)), 0)
    return Bounds(every_cell(), 0)


def first_match(tried: Iterable[tuple[Shows, bool]]) -> int:
    """The cells that may reach a wanted condition, when hands try these in order."""
    reached, left = 0, every_cell()
    for shows, wanted in tried:
        may, must = bounds(shows)
        if wanted:
            reached |= may & left
        left &= ~must
    return reached


class Ranges(NamedTuple):
    hcp: tuple[int, int]
    points: tuple[int, int]
    lengths: list[tuple[int, int]]


def ranges_of(cells: int) -> Ranges:
    """`cells` must not be empty."""
    flags = unpacked(cells)
    hcp = np.flatnonzero(flags.any(axis=(0, 2)))
    points, lengths = _POINTS[flags], LENGTHS[flags.any(axis=(0, 1))]
    return Ranges(
        (int(hcp[0]), int(hcp[-1])),
        (int(points.min()), int(points.max())),
        list(zip(lengths.min(axis=0).tolist(), lengths.max(axis=0).tolist(), strict=True)),
    )
