"""Writes tables as a `bids` block.

It has one layout, in which no text can be taken for a row, condition or directive.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from conventions.formats.bml.blocks import is_comment
from conventions.formats.bml.dialects import text_lines
from conventions.formats.bml.terms import calls_text
from conventions.formats.bml.words import is_in_bml_words
from conventions.system import ANYWHERE, Scope
from conventions.tables.meanings import escaped
from conventions.tables.outline import row_parts
from conventions.tables.patterns import read_head, unterminated
from conventions.tables.syntax import Table, WrittenRow

_NARROWEST_MEANING = 5  # Further left, a meaning's second line could pass for a row.
# Notes take a capital for a suit too, and would show `!S/T` as ♠/T.
_ALERTED_WORD = re.compile(r"(?<![^\s(])!(?=[CDHS][/-][A-BE-GI-RT-Z])")


def _vul_letter(is_vulnerable: set[bool]) -> str:
    if len(is_vulnerable) > 1:
        return "0"
    return "Y" if True in is_vulnerable else "N"


def _further_line(text: str) -> str:
    """A meaning's later line, written so that it reads as no directive, comment or gap."""
    if text.startswith(("#", "//", "\\")):
        return "\\" + text
    return text or "."


def scope_lines(scope: Scope, before: Scope) -> Iterator[str]:
    """The #SEAT and #VUL lines that lead from one scope to another."""
    if scope.seats != before.seats:
        seats = "".join(map(str, sorted(scope.seats)))
        yield f"#SEAT {0 if scope.seats == ANYWHERE.seats else seats}"
    if scope.vuls != before.vuls:
        we, they = {vul.we for vul in scope.vuls}, {vul.they for vul in scope.vuls}
        yield f"#VUL {_vul_letter(we)}{_vul_letter(they)}"


def _row_lines(row: WrittenRow, is_last: bool) -> list[str]:
    if row.mistake or is_in_bml_words(row):  # The latter stands below a row that is text.
        first, *more = map(escaped, filter(None, text_lines(row)))
        return [f"> {first}", *(f"  > {text}" for text in more)]
    if row.link:
        return [f"#AS AFTER {calls_text(row.link.patterns)}" if row.link.patterns else "#SYSTEM ON"]
    word = row.text.partition("=")[0].strip() if row.is_general else row_parts(row.text).word
    calls, meaning = unterminated(word), _ALERTED_WORD.sub("! ", row.meaning)
    if row.patterns[-1].alert:
        head = read_head(calls, in_words=row.is_general)
        if head and not head.patterns[-1].alert:
            calls += "!"
    if row.is_prefix and is_last:  # A prefix would own the later rows in its column.
        calls += "-"
    return meaning_lines(calls, escaped(meaning))


def meaning_lines(calls: str, meaning: str) -> list[str]:
    """A row, with any later lines of its meaning in the column of the first."""
    if not meaning:
        return [calls]
    first, *more = meaning.split("\n")
    start = f"{calls} = "
    if more:
        start = f"{calls:<{_NARROWEST_MEANING - 3}} = "
    return [start + first, *(" " * len(start) + _further_line(text) for text in more)]


class _Comment(NamedTuple):
    at: int
    text: str


class _TableWriter:
    def __init__(self, comments: Iterable[_Comment]) -> None:
        self.lines: list[str] = []
        self.scope = ANYWHERE
        self.comments = deque(comments)

    def block(self, tables: Iterable[Table]) -> str:
        for table in tables:
            if self.lines:
                self.lines += ["", "#BIDTABLE"]
            if table.hidden:
                self.lines.append("#HIDE")
            self._rows(table.rows, "")
        self.lines += [text for _, text in self.comments]
        return "\n".join(["```bids", *self.lines, "```"]) if self.lines else ""

    def _rows(self, rows: Sequence[WrittenRow], indent: str) -> None:
        for row in rows:
            while self.comments and self.comments[0].at <= row.source.line:
                self.lines.append(self.comments.popleft().text)
            if row.scope != self.scope and all(row.scope):
                self.lines += scope_lines(row.scope, self.scope)
                self.scope = row.scope
            self.lines += [indent + line for line in _row_lines(row, is_last=row is rows[-1])]
            self._rows(row.children, indent + "  ")


def block_of(tables: Iterable[Table], unused: Iterable[tuple[int, str]]) -> str:
    """The tables as a `bids` block. The unused lines, each with its number, become comments."""
    return _TableWriter(_Comment(at, _comment(text)) for at, text in unused).block(tables)


def as_comments(texts: Iterable[str]) -> str:
    """Markdown that keeps the lines for editors, and shows nothing."""
    return block_of([], enumerate(texts))


def _comment(text: str) -> str:
    return text.lstrip() if is_comment(text) else f"// {text}"
