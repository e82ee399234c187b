"""Takes over an earlier revision's trie, if an edit has left every row with the calls that it had.

Most edits change prose, a row's words or the figures of its condition. Building looks at none of
those: `_outline` and `_role` are all that it goes by, so whatever it comes to ask of a row or of
a reading belongs there. The earlier revision is never changed, and shares the nodes that stay.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from operator import attrgetter, is_
from typing import TypeVar

from conventions.condition import Definitions
from conventions.condition.definitions import InContext
from conventions.errors import BridgeError
from conventions.system import Mount, Node, Row, Source
from conventions.system.agreement import Reading
from conventions.system.trie import Priority
from conventions.tables.costs import Costs
from conventions.tables.effort import Workload
from conventions.tables.meanings import shared_reading
from conventions.tables.syntax import Table, WrittenRow

Pairs = Sequence[tuple[WrittenRow, WrittenRow]]  # Each row as it was, and as it is.
NoteLine = tuple[str, int]
T = TypeVar("T")
Directive = TypeVar("Directive", Mount, Priority)

_WORDING = ("source", "origin", "text", "meaning", "continued_to", "children")
_BUILT = ("auction", "readings", "conventions", "variants", "times_read")
_the_rest = attrgetter(*(f.name for f in fields(WrittenRow) if f.name not in _WORDING + _BUILT))


def _outline(row: WrittenRow) -> object:
    """All that building takes from a row, but for its readings."""
    place = row.source.note, row.source.order, len(row.children)
    return place, _the_rest(row), row.text if row.is_directive else bool(row.meaning)


def _role(reading: Reading) -> object:
    """All that building takes from a reading."""
    needs = reading.stated.needs if isinstance(reading.stated, InContext) else None
    says = bool(reading.meaning), reading.shows is None, reading.promise is None
    return says, needs, reading.alert, reading.kind, reading.force


def _paired(before: Iterable[Table], after: Iterable[Table]) -> Pairs | None:
    """The rows side by side, if they differ only in their wording and their lines."""
    old, new = ([row for table in tables for row in table.walk()] for tables in (before, after))
    if len(old) != len(new):
        return None
    pairs = list(zip(old, new, strict=True))
    return pairs if all(_outline(was) == _outline(now) for was, now in pairs) else None


def _one_for_one(swaps: set[tuple[T, T]]) -> dict[T, T] | None:
    """None if some one thing becomes two, or two become one."""
    found = dict(swaps)
    return found if len(set(found.values())) == len(swaps) else None


def _new_lines(pairs: Pairs) -> dict[NoteLine, int] | None:
    """Where each line that has moved now is. The rows of one #PASTE share a line."""
    lines = _one_for_one({(old.source[1:], new.source[1:]) for old, new in pairs})
    return None if lines is None else {was: now[1] for was, now in lines.items() if was != now}


def _new_readings(reworded: Pairs, names: Definitions) -> dict[Reading, Reading] | None:
    """What takes the place of each reading, if that has the same role. Raises BridgeError."""
    swaps = set()
    for old, new in reworded:
        trial = replace(new, variants={})
        swaps |= {(was, shared_reading(trial, key, names)) for key, was in old.variants.items()}
    return _one_for_one(swaps) if all(_role(was) == _role(now) for was, now in swaps) else None


def _further_work(reworded: Pairs, costs: Costs) -> tuple[Counter[str], float]:
    """What the wording adds to each note's work, and the most that it can add to one page."""
    by_note, on_page = Counter[str](), 0.0
    for old, new in reworded:
        (built, shown), (to_build, to_show) = map(costs.of_meaning, (old.meaning, new.meaning))
        by_note[new.source.note] += old.times_read * (to_build - built)
        on_page += len(old.readings) * max(to_show - shown, 0)
    return by_note, on_page


class _Copier:
    """Copies as little of a trie as will give it these readings and line numbers."""

    def __init__(self, readings: dict[Reading, Reading], lines: dict[NoteLine, int]) -> None:
        self._readings, self._lines = readings, lines
        self._notes = {note for note, _ in lines}
        self._copies: dict[Row, Row] = {}  # A row is both in a node and in `made_by` of the next.

    def _source(self, source: Source) -> Source:
        line = self._lines.get((source.note, source.line))
        return source if line is None else Source(source.order, source.note, line)

    def _row(self, row: Row) -> Row:
        if row not in self._copies:
            reading, source = self._readings.get(row.reading, row.reading), self._source(row.source)
            is_same = reading is row.reading and source is row.source
            self._copies[row] = row if is_same else replace(row, reading=reading, source=source)
        return self._copies[row]

    def _moved(self, directives: Iterable[Directive]) -> list[Directive]:
        return [each._replace(source=self._source(each.source)) for each in directives]

    def _is_touched(self, node: Node) -> bool:
        for row in (*node.rows, *node.made_by):
            if row.reading in self._readings or row.source.note in self._notes:
                return True
        others: tuple[Mount | Priority, ...] = (*node.mounts, *node.priorities, *node.asks)
        return bool(others) and any(each.source.note in self._notes for each in others)

    def node(self, node: Node) -> Node:
        if node.children:
            children = list(map(self.node, node.children.values()))
            if not all(map(is_, children, node.children.values())):
                node = replace(node, children=dict(zip(node.children, children, strict=True)))
        if not self._is_touched(node):
            return node
        return replace(
            node,
            rows=list(map(self._row, node.rows)),
            made_by=tuple(map(self._row, node.made_by)),
            mounts=self._moved(node.mounts),
            priorities=tuple(self._moved(node.priorities)),
            asks=tuple(self._moved(node.asks)),
        )


def reworded_trie(
    tables: Iterable[Table],
    names: Definitions,
    workload: Workload,
    old_tables: Iterable[Table],
    old_root: Node,
    old_workload: Workload,
) -> Node | None:
    """Does for the tables and the workload all that `build_trie` would, or else nothing.

    The old tables must have been built whole, with no mistake, and with these names and relays.
    """
    pairs = _paired(old_tables, tables)
    if pairs is None or (lines := _new_lines(pairs)) is None:
        return None
    reworded = [(old, new) for old, new in pairs if old.meaning != new.meaning]
    try:
        readings = _new_readings(reworded, names)
        by_note, on_page = _further_work(reworded, Costs(workload, names))
    except BridgeError:
        return None
    if readings is None or not workload.build_as(old_workload, by_note, on_page):
        return None
    for old, new in pairs:
        for name in _BUILT:
            setattr(new, name, getattr(old, name))
    for old, new in reworded:
        new.readings = [readings[each] for each in old.readings]
        new.variants = {key: readings[each] for key, each in old.variants.items()}
    return _Copier(readings, lines).node(old_root) if readings or lines else old_root
