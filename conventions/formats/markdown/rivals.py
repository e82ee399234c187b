"""Keeps apart the tables that one auction has for different styles, such as two ranges of 1NT."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conventions.formats.markdown.frames import Frame, Turns
from conventions.formats.markdown.routes import Route
from conventions.system import Scope


class _First(NamedTuple):
    frame: Frame
    styles: dict[str, str]


class Rivals:
    """`disputed` holds the auctions that an earlier reading of the files found to have rivals."""

    def __init__(self, disputed: frozenset[Turns] = frozenset()) -> None:
        self.disputed = disputed
        self.found: set[Turns] = set()
        self._firsts: dict[Turns, dict[Scope, _First]] = {}

    def _beaten(self, route: Route, frame: Frame) -> Iterator[Turns]:
        """The beginnings of the auction that have an earlier table for another style."""
        for end in range(1, len(route.sequence) + 1):
            first = self._firsts.get(route.sequence[:end], {}).get(frame.scope)
            styles = first.styles if first else {}
            if any(styles.get(kind, style) != style for kind, style in frame.styles.items()):
                is_same = end == len(route.sequence)
                if is_same or route.sequence[:end] in self.found:
                    yield route.sequence[:end]

    def lost(self, frame: Frame) -> list[Route]:
        """Those of the frame's auctions that belong to an earlier table. It claims the others."""
        lost = []
        for route in frame.routes:
            if beaten := set(self._beaten(route, frame)):
                self.found |= beaten
                lost.append(route)
            elif route.sequence:
                first = _First(frame, dict(frame.styles))
                self._firsts.setdefault(route.sequence, {}).setdefault(frame.scope, first)
        return lost

    def is_first(self, frame: Frame) -> bool:
        """Whether a later table is a rival to this frame's."""
        return any(
            first.frame is frame
            for route in frame.routes
            if route.sequence in self.disputed
            for first in self._firsts.get(route.sequence, {}).values()
        )

    def held(self, routes: Sequence[Route]) -> set[tuple[Turns, Scope]]:
        """Where the earlier tables for these auctions stand."""
        return {
            (route.sequence, first.frame.scope)
            for route in routes
            for first in self._firsts.get(route.sequence, {}).values()
            if any(each.sequence == route.sequence for each in first.frame.routes)
        }
