"""BML's tables as `bids` blocks: read by the table reader, checked, and written out again.

What is written has one layout, in which no text can be taken for a row, condition or directive.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, takewhile

from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.formats.bml_import.blocks import Block, is_comment
from conventions.formats.bml_import.inline import without_links
from conventions.notation import with_symbols
from conventions.system import ANYWHERE, Scope
from conventions.tables.fences import Fence
from conventions.tables.limits import MAX_SEQUENCES, TOO_LARGE
from conventions.tables.lines import read_lines
from conventions.tables.meanings import escaped
from conventions.tables.outline import NEEDS_BLANK_LINE, Outline, row_parts
from conventions.tables.patterns import unterminated
from conventions.tables.places import Place, follow
from conventions.tables.size import count_sequences
from conventions.tables.trie import NO_SUCH_SEAT
from conventions.tables.written import Table, WrittenRow

_LIKE_A_ROW = re.compile(r"\(?\d(?:[A-Za-z]|![cdhs]\b)|\.\.|[#>]|[^=]{0,40} =(?: |$)|\S+$")
_ALERT = re.compile(r"![^\W\d_]")
_NO_CALL = "stands for no legal call here, since a new variable skips the suits already bid"
_NARROWEST_MEANING = 5  # Further left, a meaning's second line could pass for a row.

Fault = tuple[int, str, str]  # The line's index, its text and the cause.


def _text_lines(row: WrittenRow) -> list[str]:
    """The row as it was typed, with the lines that continued it."""
    first, *more = row.meaning.split("\n")
    is_repeated = row.text.endswith(first)
    return [row.text, *(more if is_repeated else [first, *more])]


def _is_wrapped_meaning(row: WrittenRow) -> bool:
    return not (row.patterns or row.children or _LIKE_A_ROW.match(row.text))


def _mend(rows: list[WrittenRow]) -> None:
    """Settles what BML's dialects allow and our own tables do not."""
    for row in rows:
        if row.is_prefix and row.mistake.startswith(NEEDS_BLANK_LINE):
            row.mistake = ""
        elif row.use or row.define or row.is_text:
            row.mistake = f"“{row.text.split()[0]}” is not BML"
        elif not all(row.scope):
            row.mistake = row.mistake or "the #SEAT or #VUL above it is not understood"
        if row.children and row.meaning and row_parts(row.text).equals:
            wrapped = list(takewhile(_is_wrapped_meaning, row.children))
            row.meaning = "\n".join([row.meaning, *(t for w in wrapped for t in _text_lines(w))])
            del row.children[: len(wrapped)]
        _mend(row.children)


def _adopt(table: Table) -> None:
    """A bare `1N-2C` with rows in its own column is a prefix that lacks its dash."""
    first, *rest = table.rows
    is_sequence = len(first.patterns) > 1 or (not first.patterns and "-" in first.text)
    is_bare = not (first.meaning or first.children or first.text.startswith("#"))
    if is_sequence and is_bare and all(len(row.patterns) < 2 for row in rest):
        first.children, table.rows = rest, [first]


def _check(rows: Iterable[WrittenRow], places: Sequence[Place]) -> None:
    """Notes on each row why it would be no part of the system."""
    for row in rows:
        if row.mistake:
            continue
        try:
            if not (moves := follow(row.patterns, places)):
                raise Illegal(f"{row_parts(row.text).word} {_NO_CALL}")
            if not all(move.narrow(row.scope).seats for move in moves):
                raise Illegal(NO_SUCH_SEAT)
        except BridgeError as error:
            row.mistake = str(error)
        else:
            if row.children:
                _check(row.children, [move.after for move in moves])


def _directives(scope: Scope, before: Scope) -> Iterator[str]:
    if scope.seats != before.seats:
        seats = "".join(map(str, sorted(scope.seats)))
        yield f"#SEAT {0 if scope.seats == ANYWHERE.seats else seats}"
    if scope.vuls != before.vuls:
        sides = {vul.we for vul in scope.vuls}, {vul.they for vul in scope.vuls}
        yield "#VUL " + "".join("0" if len(s) > 1 else "Y" if True in s else "N" for s in sides)


def _row_lines(row: WrittenRow, is_last: bool) -> list[str]:
    if row.mistake:
        first, *more = map(escaped, filter(None, _text_lines(row)))
        return [f"> {first}", *(f"  > {text}" for text in more)]
    calls, meaning = unterminated(row_parts(row.text).word), row.meaning
    if _ALERT.match(meaning) and with_symbols(meaning[:20])[0] == "!":
        calls, meaning = calls + "!" * (not row.patterns[-1].alert), meaning[1:]
    if row.is_prefix and is_last:  # A prefix would own the later rows in its column.
        calls += "-"
    if not meaning:
        return [calls]
    first, *more = escaped(meaning).split("\n")
    start = f"{calls} = "
    if more:
        start = f"{calls:<{_NARROWEST_MEANING - 3}} = "
        more = ["\\" * text.startswith(("#", "//", "\\")) + text or "." for text in more]
    return [start + first, *(" " * len(start) + text for text in more)]


class _Writer:
    def __init__(self, comments: Iterable[tuple[int, str]]) -> None:
        self.lines: list[str] = []
        self.scope = ANYWHERE
        self.comments = deque(comments)

    def block(self, tables: Iterable[Table]) -> str:
        for table in tables:
            self.lines += ["", "#BIDTABLE"] if self.lines else []
            self.lines += ["#HIDE"] * table.hidden
            self._rows(table.rows, "")
        self.lines += [text for _, text in self.comments]
        return "\n".join(["```bids", *self.lines, "```"]) if self.lines else ""

    def _rows(self, rows: Sequence[WrittenRow], indent: str) -> None:
        for row in rows:
            while self.comments and self.comments[0][0] <= row.source.line:
                self.lines.append(self.comments.popleft()[1])
            if row.scope != self.scope and all(row.scope):
                self.lines += _directives(row.scope, self.scope)
                self.scope = row.scope
            self.lines += [indent + line for line in _row_lines(row, row is rows[-1])]
            self._rows(row.children, indent + "  ")


def as_comments(texts: Iterable[str]) -> str:
    """Markdown that keeps the lines for editors, and shows nothing."""
    return _Writer(enumerate(map(_comment, texts))).block([])


def _comment(text: str) -> str:
    return text.lstrip() if is_comment(text) else f"// {text}"


def _faults(table: Table) -> Iterator[Fault]:
    for row in table.walk():
        if row.mistake:
            cause = row.mistake + "; the rows below it define nothing" * bool(row.children)
            yield row.source.line, row.text, cause


def bid_tables(
    texts: Sequence[str], blocks: Sequence[Block]
) -> tuple[dict[Block, str], list[Fault]]:
    """The Markdown of each block, and the rows that are kept only as text."""
    fences = [
        Fence("bids", (), start, "\n".join(map(without_links, texts[start:end])))
        for _, start, end in blocks
    ]
    read, scope, order, total = [], ANYWHERE, count(), 0
    for block, lines in zip(blocks, read_lines(fences), strict=True):
        outline = Outline("", order, scope)
        tables, scope = outline.read(lines), outline.scope
        for table in tables:
            _mend(table.rows)
            _adopt(table)
            if (size := count_sequences(table.rows)) > MAX_SEQUENCES:
                for row in table.rows:
                    row.mistake = TOO_LARGE
            elif (total := total + size) > MAX_SEQUENCES:
                raise Unreadable(
                    f"The tables stand for more than {MAX_SEQUENCES:,} sequences, "
                    "which is the most for a system."
                )
        used = {line.number for line in lines}  # The rest are comments, or rows that were cut.
        unused = [at for at in range(block.start, block.end) if at not in used and texts[at]]
        read.append((block, tables, [(at, _comment(texts[at])) for at in unused]))
    written, faults = {}, list[Fault]()
    for block, tables, comments in read:
        for table in tables:
            _check(table.rows, [Place()])
            faults += _faults(table)
        written[block] = _Writer(comments).block(tables)
    return written, faults
