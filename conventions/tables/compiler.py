"""From notes to a System."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from conventions.condition import Definitions
from conventions.errors import BridgeError
from conventions.system import System
from conventions.tables.fences import Fence, fences
from conventions.tables.limits import TOO_LARGE, too_large
from conventions.tables.lines import read_lines
from conventions.tables.outline import read_tables
from conventions.tables.size import count_sequences
from conventions.tables.steps import steps_auction
from conventions.tables.trie import build_trie
from conventions.tables.written import Table

Block = tuple[str, Fence]  # a note's slug, and one of its `bids` blocks


class Mistake(NamedTuple):
    note: str
    line: int  # in the note's body, counted from 1
    cause: str

    def __str__(self) -> str:
        return f"Note “{self.note}”, line {self.line}: {self.cause}"


@dataclass(eq=False)
class WrittenSystem(System):
    """A system that remembers its tables as they were written, so that notes can show them."""

    tables: dict[Block, list[Table]] = field(default_factory=dict)
    names: Definitions = field(default_factory=Definitions)


def _compile(blocks: Sequence[Block]) -> WrittenSystem:
    order = count()
    lines = read_lines([fence for _, fence in blocks])
    written = {block: read_tables(next(lines), block[0], order) for block in blocks}
    tables = [table for in_block in written.values() for table in in_block]
    refused = set(too_large({table: count_sequences(table.rows) for table in tables}))
    for table in refused:
        next(row for row in table.rows if not row.mistake).mistake = TOO_LARGE
    root, names = build_trie([table for table in tables if table not in refused])
    return WrittenSystem(root, written, names)


def compile_system(notes: Iterable[tuple[str, str]]) -> tuple[System, list[Mistake]]:
    """Compile (slug, Markdown) pairs, in order.

    Bad text never raises: a faulty row is reported, and left out with the rows below it.
    """
    found = [(slug, fence) for slug, body in notes for fence in fences(body)]
    system = _compile([(slug, fence) for slug, fence in found if fence.kind == "bids"])
    mistakes = []
    for slug, fence in found:
        if fence.kind == "steps":
            try:
                steps_auction(fence)
            except BridgeError as error:
                mistakes.append(Mistake(slug, fence.line, str(error)))
        for table in system.tables.get((slug, fence), ()):
            faulty = [row for row in table.walk() if row.mistake]
            mistakes += sorted(Mistake(slug, row.source.line, row.mistake) for row in faulty)
    return system, list(dict.fromkeys(mistakes))


def tables_of(system: System, note: str, fence: Fence) -> tuple[list[Table], Definitions]:
    """The tables of a `bids` block. One that is no part of the system is read by itself."""
    block = note, fence
    if not (isinstance(system, WrittenSystem) and block in system.tables):
        system = _compile([block])
    return system.tables[block], system.names
