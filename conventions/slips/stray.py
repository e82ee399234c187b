"""Rows that are typed outside a table, where they are only text."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from markdown_it.token import Token

from conventions.slips.loose_rows import Likeness, LooseRow, loose_row, plain_calls
from conventions.slips.note import TypedNote
from conventions.slips.slip import Fix, Slip
from conventions.tables.fences import Fence
from conventions.tables.markdown import BLOCKS_ONLY
from conventions.tables.patterns import read_head

_OPEN, _CLOSE = "```bids", "```"
_MEANT_AS_THEY_ARE = ("bids", "steps", "relay", "text", "markdown", "md")
_FENCE_MARKS = re.compile(r"`{3,}|~{3,}")
# What a keyboard without backticks makes of a fence.
_FALSE_OPEN = re.compile(r"[`'‘’´\"“” ]*bids", re.IGNORECASE)
_FALSE_CLOSE = re.compile(r"\s*[`'‘’´\"“”]+\s*")
_LEAD_IN = re.compile(
    r"\b(?:(?P<theirs>defen[cs]e (?:to|against)|against|versus|vs\.?)|respon\w+ to|after|over) "
    r"(?:an? |our |partner['’]s |(?P<their>their ))?(?:weak |strong )?(?P<calls>\S+?)"
    r"(?: opening)?[\s:*]*$",
    re.IGNORECASE,
)
_LONGEST_LEAD_IN = 200
_MOST_LINES = 20_000  # A note may have half a million, which would take many seconds.


def stray_rows(note: TypedNote) -> Iterator[Slip]:
    """One slip for each run of rows in the text, and for each block of rows not marked `bids`."""
    if len(note.lines) > _MOST_LINES:
        return
    tokens = BLOCKS_ONLY.parse(note.body)
    table_ends = set()
    for token in tokens:
        if token.type == "fence" and token.map:
            if Fence.of(token).kind == "bids" and not token.level:
                table_ends.add(token.map[1])
            elif slip := _unmarked_block(note, Fence.of(token)):
                yield slip
    in_tables = {row.patterns[-1].terms for row in note.rows() if row.patterns}
    for run in _runs(note.lines, _lines_of_text(tokens)):
        # Unless it has an `=`, a line about a call that is in a table only comments on it.
        rows = [
            row
            for row in run.values()
            if row.likeness is Likeness.CERTAIN or row.patterns[-1].terms not in in_tables
        ]
        if _are_rows(rows):
            yield _outside_a_table(note.lines, run, follows_table=min(run) - 1 in table_ends)


def _are_rows(rows: Collection[LooseRow]) -> bool:
    likenesses = [row.likeness for row in rows]
    if any(likeness >= Likeness.LIKELY for likeness in likenesses):
        return True
    return Likeness.WITH_ANOTHER in likenesses and len(rows) > 1


def _unmarked_block(note: TypedNote, fence: Fence) -> Slip | None:
    if fence.kind in _MEANT_AS_THEY_ARE:
        return None
    rows = [row for line in fence.content.split("\n") if (row := loose_row(line))]
    if not _are_rows(rows):
        return None
    line = fence.line - 1
    opening = note.lines[line - 1]
    marks = _FENCE_MARKS.search(opening)
    assert marks is not None
    after_marks = opening[marks.end() :].strip()
    first_row = [after_marks] if loose_row(after_marks) else []
    fix = Fix.of(
        "Make it a table", note.lines, line, line, [f"{opening[: marks.end()]}bids", *first_row]
    )
    cause = (
        f"these rows are only text, since their block does not start with {marks[0]}bids. "
        f"If they are meant as text, start it with {marks[0]}text."
    )
    return Slip(line, cause, fix)


def _lines_of_text(tokens: Sequence[Token]) -> list[int]:
    """The numbers of the lines in paragraphs, lists and indented blocks."""
    blocks = (t.map for t in tokens if t.type in ("paragraph_open", "code_block") and t.map)
    return [number + 1 for first, end in blocks for number in range(first, end)]


def _runs(lines: Sequence[str], numbers: Sequence[int]) -> Iterator[dict[int, LooseRow]]:
    """Lines that look like rows, with nothing but blank lines between them, by their numbers."""
    in_text = set(numbers)
    read = (
        (number, loose_row(line) if number in in_text else None)
        for number, line in enumerate(lines, 1)
        if line.strip()
    )
    for is_row, run in groupby(read, key=lambda entry: entry[1] is not None):
        if is_row:
            yield {number: row for number, row in run if row}


def _auction_above(lines: Sequence[str], first: int) -> str:
    """The heading that rows need, if the words above them are such as “Responses to 1NT”."""
    above = next((line for line in reversed(lines[max(first - 4, 0) : first - 1]) if line), "")
    found = _LEAD_IN.search(plain_calls(above[-_LONGEST_LEAD_IN:]))
    if found is None:
        return ""
    calls = f"({found['calls']})" if found["theirs"] or found["their"] else found["calls"]
    return calls if read_head(calls) else ""


def _is_sequence(row: LooseRow) -> bool:
    return len(row.patterns) > 1 or "=" not in row.text


def _table_lines(rows: Sequence[LooseRow]) -> Iterator[str]:
    margin = min(row.indent for row in rows)
    for row in rows:
        if row is not rows[0] and row.indent == margin and _is_sequence(row):
            yield ""
        yield " " * (row.indent - margin) + row.text


def _outside_a_table(lines: Sequence[str], run: dict[int, LooseRow], follows_table: bool) -> Slip:
    first, last, rows = min(run), max(run), list(run.values())
    if follows_table:
        moved = [" " * row.indent + row.text for row in rows]
        blank = [""] if _is_sequence(rows[0]) and not rows[0].indent else []
        new = [*blank, *moved, lines[first - 2]]
        fix = Fix.of("Move into the table above", lines, first - 1, last, new)
    else:
        start = (
            first - 1 if first > 1 and _FALSE_OPEN.fullmatch(lines[first - 2].strip()) else first
        )
        end = last + 1 if last < len(lines) and _FALSE_CLOSE.fullmatch(lines[last]) else last
        auction = "" if _is_sequence(rows[0]) else _auction_above(lines, start)
        heading = [f"{auction}-"] if auction else []
        new = [_OPEN, *heading, *_table_lines(rows), _CLOSE]
        fix = Fix.of(_label(auction, rows[0]), lines, start, end, new)
    what = "this looks like a row, but it is" if first == last else "these look like rows, but are"
    cause = (
        f"{what} outside a table, where nothing is agreed or bid. "
        f"A table starts with a line {_OPEN} and ends with a line {_CLOSE}."
    )
    return Slip(first, cause, fix)


def _label(auction: str, first: LooseRow) -> str:
    if auction:
        return f"Make a table of calls after {auction}"
    is_opening = not _is_sequence(first) and first.patterns[0].ours
    return "Make a table of openings" if is_opening else "Make a table"
