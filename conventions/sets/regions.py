"""Sets of hands that go by shape and strength alone, and so can be joined and taken apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from conventions.hand import SHAPES, Shape
from conventions.lazy import cached_property
from conventions.sets.exact import ANY_SHAPE, HandSet
from conventions.sets.scale import Scale

Part = tuple[int, frozenset[Shape]]  # Some strengths, and the shapes that have just those.


def _as_bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


@cache
def _strengths_of_pattern(scale: Scale, pattern: tuple[int, ...]) -> int:
    return _as_bits(HandSet(scale=scale).tally(Shape(*pattern)) > 0)


@cache
def possible_strengths(scale: Scale, shape: Shape) -> int:
    """The strengths that a hand of this shape can have."""
    return _strengths_of_pattern(scale, shape.pattern)


@dataclass(frozen=True)
class Region:
    """For each shape, some strengths. A shape is in at most one of the parts."""

    scale: Scale
    parts: frozenset[Part] = frozenset()

    @staticmethod
    def of(scale: Scale, parts: Iterable[Part]) -> "Region":
        """The region of these parts, which share no shape."""
        merged: dict[int, frozenset[Shape]] = {}
        for strengths, shapes in parts:
            if strengths and shapes:
                merged[strengths] = merged[strengths] | shapes if strengths in merged else shapes
        return Region(scale, frozenset(merged.items()))

    @staticmethod
    def of_shapes(scale: Scale, shapes: Iterable[Shape] = ANY_SHAPE) -> "Region":
        return Region.of(scale, [(scale.every_strength, frozenset(shapes))])

    @staticmethod
    def of_flags(scale: Scale, flags: NDArray[np.bool_]) -> "Region":
        """From flags that broadcast to a row for each shape and a column for each strength."""
        flags = np.atleast_2d(flags)
        if flags.shape[1] == 1:
            held = np.broadcast_to(flags[:, 0], len(SHAPES))
            return Region.of_shapes(scale, (SHAPES[index] for index in np.flatnonzero(held)))
        if len(flags) == 1:
            return Region.of(scale, [(_as_bits(flags[0]), ANY_SHAPE)])
        alike: dict[int, list[Shape]] = {}
        for shape, row in zip(SHAPES, flags, strict=True):
            alike.setdefault(_as_bits(row), []).append(shape)
        return Region.of(scale, ((bits, frozenset(shapes)) for bits, shapes in alike.items()))

    def __and__(self, other: "Region") -> "Region":
        return Region.of(
            self.scale,
            (
                (ours & theirs, our_shapes & their_shapes)
                for ours, our_shapes in self.parts
                for theirs, their_shapes in other.parts
            ),
        )

    def __sub__(self, other: "Region") -> "Region":
        parts = []
        for ours, shapes in self.parts:
            for theirs, their_shapes in other.parts:
                parts.append((ours & ~theirs, shapes & their_shapes))
                shapes -= their_shapes
            parts.append((ours, shapes))
        return Region.of(self.scale, parts)

    def __or__(self, other: "Region") -> "Region":
        parts, seen = [], frozenset[Shape]()
        for ours, shapes in self.parts:
            seen |= shapes
            for theirs, their_shapes in other.parts:
                parts.append((ours | theirs, shapes & their_shapes))
                shapes -= their_shapes
            parts.append((ours, shapes))
        parts += [(theirs, shapes - seen) for theirs, shapes in other.parts]
        return Region.of(self.scale, parts)

    def __bool__(self) -> bool:
        """Whether some hand is in it."""
        return bool(self.sets)

    @cached_property
    def by_shape(self) -> dict[Shape, int]:
        """The strengths of each shape that has any, less those that no such hand can have."""
        return {
            shape: possible
            for strengths, shapes in self.parts
            for shape in shapes
            if (possible := strengths & possible_strengths(self.scale, shape))
        }

    @cached_property
    def shapes(self) -> frozenset[Shape]:
        return frozenset(self.by_shape)

    @cached_property
    def strengths(self) -> int:
        """Those that some hand in it has."""
        return reduce(or_, self.by_shape.values(), 0)

    @cached_property
    def sets(self) -> tuple[HandSet, ...]:
        """The same hands, ready to be counted."""
        return tuple(
            HandSet(shapes, strengths, scale=self.scale)
            for strengths, shapes in sorted(self.parts, reverse=True)
            if any(strengths & possible_strengths(self.scale, shape) for shape in shapes)
        )

    def holds(self, shape: Shape, strength: int) -> bool:
        return bool(self.by_shape.get(shape, 0) >> strength & 1)
