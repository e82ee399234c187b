"""Arranges the lines of one block into tables, by their indentation."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from conventions.errors import Unreadable
from conventions.system import ANYWHERE, Scope, Source
from conventions.tables.directives import (
    read_define,
    read_link,
    read_priority,
    read_seats,
    read_use,
    read_vulnerabilities,
)
from conventions.tables.limits import MAX_DEPTH
from conventions.tables.lines import Line, Origin
from conventions.tables.patterns import Head, read_head
from conventions.tables.syntax import Table, WrittenRow

_FIRST_WORD = re.compile(r"([^\s=:{]*)\s*(=|:|[-–—](?=\s))?\s*")
_SPACED_CALLS = re.compile(r"([^\s=]*[-–—;]\s+[^=]*|[^\s=]+\s+[-–—;][^=]*)(=)?\s*")
_WIDEST_INDENT = 4
_LONGEST_CALLS = 1000
_AMONG_ROWS = ("#USE", "#AS", "#SYSTEM", "#SYSTEMS", "#PRIORITY")
_MISSING_HASH = re.compile(r"(?i)systems? on\W*$|as after |priority ")
_END = Line(0, 0, "", Origin("", 0))
_ESCAPED_START = re.compile(r"^\\(?=[#/\\])")


class Parts(NamedTuple):
    """How a line divides, if it is read as a row."""

    word: str  # What stands in the place of its calls.
    head: Head | None  # None unless that is calls.
    equals: bool  # Whether `=` sets off the meaning.
    meaning_at: int


def row_parts(text: str) -> Parts:
    found = _SPACED_CALLS.match(text)  # 1NT - 2♣ = Stayman
    head = read_head(found[1].rstrip()) if found else None
    if found is None or head is None:
        found = _FIRST_WORD.match(text)
        assert found is not None
        head = read_head(found[1])
    return Parts(found[1] or text, head, found[2] == "=", found.end())


def _worded_parts(text: str) -> Parts | None:
    """How a line divides if some of its calls are in words: `jump raise = …` or `1N-(any)-`."""
    calls, equals, meaning = text.partition("=")
    calls = calls.rstrip()
    head = read_head(calls, in_words=True) if len(calls) <= _LONGEST_CALLS else None
    if head is None or not any(pattern.is_general for pattern in head.patterns):
        return None
    return Parts(calls, head, bool(equals), len(text) - len(meaning.lstrip()))


def heads_rows(line: Line, below: Line) -> bool:
    """Whether a row is indented below this line.

    Taken as more meaning, such a line as `(any)` would hand its rows to the wrong call.
    """
    if below.column <= line.column or line.text.startswith("{"):
        return False
    parts = row_parts(below.text)
    return parts.equals or (parts.head is not None and parts.meaning_at == len(below.text))


class _Open(NamedTuple):
    """A row that later lines may continue."""

    row: WrittenRow
    column: int
    depth: int
    takes_level_rows: bool  # A prefix owns the rows in its own column too.


class RowAbove(NamedTuple):
    """The row whose meaning the next line may continue."""

    row: WrittenRow
    line: Line
    parts: Parts


class Outline:
    """Reads one block. `order` numbers the rows, and runs on from one block to the next."""

    reads_links = True  # Whether links and #PRIORITY are directives.

    def __init__(self, note: str, order: Iterator[int], scope: Scope = ANYWHERE) -> None:
        self.note, self.order = note, order
        self.tables: list[Table] = []
        self.table = Table()
        self.open: list[_Open] = []
        self.scope = scope
        self.after_blank = False
        self.indents: set[int] = set()  # how far this block indents a row below its parent
        self.last: RowAbove | None = None
        self.more: dict[WrittenRow, list[str]] = {}  # the further lines of each meaning
        self.below = _END  # the line after the one being read

    def read(self, lines: Iterable[Line]) -> list[Table]:
        for line, below in pairwise([*lines, _END]):
            self.below = below
            if not line.text:
                self.after_blank, self.last = True, None
            elif line.mistake:
                self.add(self._row(line), line)
            elif line.text.startswith("#"):
                self._directive(line)
            else:
                self._text(line)
        self._end_table()
        for row, more in self.more.items():
            row.meaning = "\n".join([row.meaning, *more]).strip()
        return self.tables

    def _row(self, line: Line) -> WrittenRow:
        source = Source(next(self.order), self.note, line.number)
        return WrittenRow(
            source,
            line.origin,
            line.text,
            self.scope,
            mistake=line.mistake,
            is_too_large=line.is_too_large,
        )

    def _end_table(self) -> None:
        if self.table.rows:
            self.tables.append(self.table)
            self.table, self.open = Table(), []

    def _directive(self, line: Line) -> None:
        name, _, argument = line.text.partition(" ")
        row, argument = self._row(line), argument.strip()
        self.last = None
        try:
            match name.upper():
                case "#USE":
                    row.use = read_use(argument)
                    self.add(row, line)
                case "#AS" | "#SYSTEM" | "#SYSTEMS" if self.reads_links:
                    row.link = read_link(line.text)
                    self.add(row, line)
                case "#PRIORITY" if self.reads_links:
                    row.priority = read_priority(argument)
                    self.add(row, line)
                case "#DEFINE":
                    row.define = read_define(argument)
                    if self.after_blank and self.open and not line.column:
                        self._end_table()
                    self.table.rows.append(row)
                # Where these two are unreadable, the rows below hold nowhere, not everywhere.
                case "#SEAT":
                    self.scope = self.scope._replace(seats=frozenset())
                    self.scope = self.scope._replace(seats=read_seats(argument))
                case "#VUL":
                    self.scope = self.scope._replace(vuls=frozenset())
                    self.scope = self.scope._replace(vuls=read_vulnerabilities(argument))
                case "#HIDE":
                    if self.after_blank:
                        self._end_table()
                    self.table.hidden = True
                case "#BIDTABLE":
                    self._end_table()
                case _:
                    raise Unreadable(f"“{name}” is not a directive of bid tables")
        except Unreadable as error:
            row.mistake = str(error)
            if name.upper() in (_AMONG_ROWS if self.reads_links else ("#USE",)):
                self.add(row, line)
            else:  # It must not come between a row and its continuations.
                self.table.rows.append(row)

    def _text(self, line: Line) -> None:
        parts = row_parts(line.text)
        worded = self.worded_parts(line, parts)
        # Words that could be more of the meaning above are that, unless its braces have ended it.
        is_row = worded and self.last and self._has_braces(self.last.row)
        goes_on = self.last and not is_row and self.continues_meaning(line, parts)
        if self.last and goes_on and not heads_rows(line, self.below):
            more = "" if line.text == "." else _ESCAPED_START.sub("", line.text)
            self.more.setdefault(self.last.row, []).append(more)
            if more:
                self.last.row.continued_to = line.origin
            return
        row = self._row(line)
        if line.text.startswith(">"):
            row.is_text, row.meaning = True, line.text[1:].lstrip()
            self.add(row, line)
            return
        parts = worded or parts
        row.meaning = line.text[parts.meaning_at :]
        if parts.head is None:
            row.mistake = f"“{parts.word}” is not a call{self.hint(line.text, parts.word)}"
        else:
            row.patterns = parts.head.patterns
            # The dash of `2C- Stayman` only sets off the meaning.
            row.is_prefix = parts.head.terminated and (len(row.patterns) > 1 or not row.meaning)
        # A misspelt prefix keeps its rows, or they would be read as openings.
        misspelt_prefix = parts.head is None and line.text.endswith(("-", ";", "–", "—"))
        self.add(row, line, is_prefix=row.is_prefix or misspelt_prefix)
        self.last = RowAbove(row, line, parts)

    def _has_braces(self, row: WrittenRow) -> bool:
        last_line = self.more.get(row, [row.meaning])[-1]
        return last_line.endswith("}") and "{" in last_line.replace("\\{", "")

    def worded_parts(self, line: Line, plain: Parts) -> Parts | None:
        """How a line divides if it gives its calls in words. Otherwise it is `plain`."""
        return None if plain.head else _worded_parts(line.text)

    def hint(self, text: str, word: str) -> str:
        """What to add to the mistake that a line's first word is not a call."""
        if _MISSING_HASH.match(text):
            return ". Start the line with #, as in #SYSTEM ON, #AS AFTER 1N or #PRIORITY 1N 1S"
        if "=" not in text and _worded_parts(word):
            return " by itself. Put = between a call in words and its meaning"
        return ""

    def continues_meaning(self, line: Line, parts: Parts) -> bool:
        """Whether the line is more of the meaning above it, and no row of its own."""
        assert self.last is not None
        row, above, its = self.last
        indent = line.column - above.column
        if indent > 0 and line.text.startswith("{"):
            return True  # A long condition may stand on a line of its own.
        if indent < its.meaning_at or not (row.meaning or its.equals):
            return False
        if indent > its.meaning_at:
            return parts.head is None and not parts.equals
        # After a short call, such as `X = takeout`, a continuation lands where the meaning starts.
        usual = indent in self.indents if self.indents else indent <= _WIDEST_INDENT
        like_a_row = parts.equals or (parts.head is not None and not its.equals)
        return not (usual and like_a_row)

    def _starts_table(self, row: WrittenRow, line: Line, is_prefix: bool) -> bool:
        """Whether the blank line above ends a table, or only spaces out its rows."""
        if not self.open or is_prefix or len(row.patterns) > 1:
            return True
        top = self.open[0]
        return line.column <= top.column and not (top.takes_level_rows and not top.row.children)

    def add(self, row: WrittenRow, line: Line, is_prefix: bool = False) -> None:
        """Puts the row below the open one that it is indented under, or at the top of a table."""
        after_definitions = not self.open and self.table.rows and self.table.rows[-1].define
        if after_definitions or (self.after_blank and self._starts_table(row, line, is_prefix)):
            self._end_table()
        self.after_blank, self.last = False, None
        is_sequence = is_prefix or len(row.patterns) > 1
        level_with = None  # A prefix that this sequence follows, in the same column.
        while self.open and self.open[-1].column >= line.column:
            top = self.open[-1]
            if top.takes_level_rows and top.column == line.column:
                if not is_sequence:
                    break
                level_with = top.row
                if not is_prefix:
                    break
            self.open.pop()
        parent = self.open[-1] if self.open else None
        depth = (parent.depth if parent else 0) + max(len(row.patterns), 1)
        if parent is None:
            self.table.rows.append(row)
        else:
            parent.row.children.append(row)
            if line.column > parent.column:
                self.indents.add(line.column - parent.column)
        if depth > MAX_DEPTH and not row.is_text:
            row.mistake = f"a sequence may have at most {MAX_DEPTH} calls"
        elif parent and parent.row.is_directive:
            row.mistake = f"a row cannot be indented below {parent.row.text.split()[0].upper()}"
        elif level_with:
            row.mistake = f"leave a blank line before this, or indent it below “{level_with.text}”"
            row.lacks_blank_line = True
        if parent is None or parent.depth <= MAX_DEPTH:
            self.open.append(_Open(row, line.column, depth, is_prefix))


def read_tables(lines: Iterable[Line], note: str, order: Iterator[int]) -> list[Table]:
    """The tables of one block. `order` numbers the rows."""
    return Outline(note, order).read(lines)
