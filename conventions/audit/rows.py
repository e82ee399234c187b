"""The rows as they are written: where each was typed, and those that are left out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from conventions.auction import Auction
from conventions.audit.findings import Fault, Finding
from conventions.system import Source, System
from conventions.tables.compiler import Mistake, NoteFence, WrittenSystem
from conventions.tables.limits import TOO_LARGE
from conventions.tables.lines import read_lines
from conventions.tables.syntax import Table, WrittenRow

_NEW_SUITS = "A new variable takes only suits that nobody has bid."
_PRIVATE_USE, _MARKS = 0xF0000, 1 << 15


class Typed(NamedTuple):
    note: str
    line: int


def _mark(number: int) -> str:
    """Two characters that no replacement of a #PASTE will touch."""
    return "".join(chr(_PRIVATE_USE + digit) for digit in divmod(number, _MARKS))


def _origins(blocks: Mapping[NoteFence, Sequence[Table]]) -> dict[Source, Typed]:
    """A pasted row has the line of its #PASTE. Pasting marked lines shows where it came from."""
    typed: dict[str, Typed] = {}
    marked, numbers = [], count()
    for note, fence in blocks:
        texts = fence.content.split("\n")
        for index, text in enumerate(texts):
            if any(map(str.isalnum, text)) and not text.lstrip().startswith("#"):
                typed[mark := _mark(next(numbers))] = Typed(note, fence.line + index)
                texts[index] = text.rstrip() + mark
        marked.append(fence._replace(content="\n".join(texts)))
    origins = {}
    for tables, lines in zip(blocks.values(), map(iter, read_lines(marked)), strict=True):
        rows = [row for table in tables for row in table.walk() if row.patterns]
        for row in sorted(rows, key=lambda row: row.source):
            for line in lines:
                if (line.number, line.text[:-2]) == (row.source.line, row.text):
                    origins[row.source] = typed[line.text[-2:]]
                    break
    return origins


class WrittenRows:
    def __init__(self, system: System) -> None:
        blocks = system.tables if isinstance(system, WrittenSystem) else {}
        self._tables = [table for tables in blocks.values() for table in tables]
        self._origins = _origins(blocks)

    def typed(self, source: Source) -> Typed:
        """All the pastes of one row share this."""
        return self._origins.get(source) or Typed(source.note, source.line)

    def findings(self) -> Iterator[Finding]:
        settled = {self.typed(r.source) for t in self._tables for r in t.walk() if r.auction}
        for row, after in self._tried():
            typed = self.typed(row.source)
            if row.mistake:
                _, note, line = row.source
                yield Finding.of_mistake(Mistake(note, line, row.mistake), after)
            elif row.patterns and all(row.scope) and typed not in settled:
                settled.add(typed)
                calls = "-".join(map(str, row.patterns))
                text = f"{calls} stands for no legal call here. {_NEW_SUITS}"
                yield Finding(Fault.ILLEGAL, text, after, *typed)

    def _tried(self) -> Iterator[tuple[WrittenRow, Auction | None]]:
        """Each row that has a mistake or a place to go, with the auction that it continues."""
        for table in self._tables:
            refused = any(row.mistake == TOO_LARGE for row in table.rows)
            after = {child: row.auction for row in table.walk() for child in row.children}
            for row in table.walk():
                if row.mistake or (not refused and (row not in after or after[row])):
                    yield row, after.get(row)
