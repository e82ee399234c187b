"""Rows that are typed outside a table, where they are only text."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from conventions.slips.loose_rows import (
    BULLET,
    LONGEST_ROW,
    Likeness,
    LooseRow,
    loose_row,
    plain_calls,
)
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
_FALSE_CLOSE = re.compile(r"[`'‘’´\"“”]+")
_ON_FIRST_LINE = re.compile(r"^\s*(?:bids\b)?\s*", re.IGNORECASE)
_UNFINISHED = re.compile(r".{60,}[a-z,]")  # A sentence that was wrapped onto the next line.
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
            if slip := _unmarked_block(note, Fence.of(token)):
                yield slip
    in_tables = {row.patterns[-1].terms for row in note.rows() if row.patterns}
    for run in _runs(note.lines, _lines_of_text(tokens)):
        # Unless it has an `=`, a line about a call that is in a table only comments on it.
        rows = [
            row
            for row in run.rows
            if row.patterns
            and (row.likeness is Likeness.CERTAIN or row.patterns[-1].terms not in in_tables)
        ]
        if _are_rows(rows):
            yield _outside_a_table(note.lines, run, follows_table=run.first - 1 in table_ends)


def _are_rows(rows: Collection[LooseRow]) -> bool:
    likenesses = [row.likeness for row in rows]
    if any(likeness >= Likeness.LIKELY for likeness in likenesses):
        return True
    return Likeness.WITH_ANOTHER in likenesses and len(rows) > 1


def _unmarked_block(note: TypedNote, fence: Fence) -> Slip | None:
    line = fence.line - 1
    opening = note.lines[line - 1]
    marks = _FENCE_MARKS.search(opening)
    assert marks is not None
    first_row = loose_row(_ON_FIRST_LINE.sub("", opening[marks.end() :]))
    new = [f"{opening[: marks.end()]}bids", *([first_row.text] if first_row else [])]
    fix = Fix.of("Make it a table", note.lines, line, line, new)
    if first_row and _are_rows([first_row]):
        cause = f"this row is not read. A table’s first line has only {marks[0]}bids."
        return Slip(line, cause, fix)
    if fence.kind in _MEANT_AS_THEY_ARE:
        return None
    if not _are_rows([row for each in fence.content.split("\n") if (row := loose_row(each))]):
        return None
    cause = (
        f"these rows are only text, since their block does not start with {marks[0]}bids. "
        f"If they are meant as text, start it with {marks[0]}text."
    )
    return Slip(line, cause, fix)


def _lines_of_text(tokens: Sequence[Token]) -> list[int]:
    """The numbers of the lines in paragraphs, lists and indented blocks."""
    blocks = (t.map for t in tokens if t.type in ("paragraph_open", "code_block") and t.map)
    return [number + 1 for first, end in blocks for number in range(first, end)]


@dataclass
class _Run:
    """Lines that look like rows, with nothing but blank lines between them."""

    first: int
    last: int
    rows: list[LooseRow]


def _runs(lines: Sequence[str], numbers: Sequence[int]) -> list[_Run]:
    in_text, runs, is_open = set(numbers), list[_Run](), False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        row = loose_row(line) if number in in_text else None
        if row and is_open:
            runs[-1].rows.append(row)
        elif row and not (number - 1 in in_text and _UNFINISHED.fullmatch(lines[number - 2])):
            runs.append(_Run(number, number, [row]))
        elif is_open and number in in_text and _is_more_of(runs[-1], number, line):
            above = runs[-1].rows.pop()
            runs[-1].rows.append(above._replace(text=f"{above.text} {line.strip()}"))
        else:
            is_open = False
            continue
        runs[-1].last, is_open = number, True
    return runs


def _is_more_of(run: _Run, number: int, line: str) -> bool:
    """Whether the line is the rest of the last row's meaning, indented below it."""
    indent = len(line) - len(line.lstrip())
    above = run.rows[-1]
    is_below = number == run.last + 1 and indent > above.indent and "=" in above.text
    return is_below and len(above.text) < LONGEST_ROW and not BULLET.match(line.lstrip())


def _auction_above(lines: Sequence[str], first: int) -> str:
    """The heading that rows need, if the words above them are such as “Responses to 1NT”."""
    above = next((line for line in reversed(lines[max(first - 4, 0) : first - 1]) if line), "")
    found = _LEAD_IN.search(plain_calls(above[-_LONGEST_LEAD_IN:]))
    if found is None:
        return ""
    calls = f"({found['calls']})" if found["theirs"] or found["their"] else found["calls"]
    return calls if read_head(calls) else ""


def _is_sequence(row: LooseRow) -> bool:
    return len(row.patterns) > 1 or (bool(row.patterns) and "=" not in row.text)


def _table_lines(rows: Sequence[LooseRow]) -> Iterator[str]:
    margin = min(row.indent for row in rows)
    for row in rows:
        if row is not rows[0] and row.indent == margin and _is_sequence(row):
            yield ""
        yield " " * (row.indent - margin) + row.text


def _is_part_of_a_list(lines: Sequence[str], run: _Run) -> bool:
    """Whether it is indented below something else. A table would make openings of its rows."""
    indent = run.rows[0].indent
    is_item = BULLET.match(lines[run.first - 1].lstrip())
    return bool(indent and is_item) or any(row.indent < indent for row in run.rows)


def _into_table_above(lines: Sequence[str], run: _Run) -> Fix:
    first = run.rows[0]
    blank = [""] if _is_sequence(first) and not first.indent else []
    new = [*blank, *(" " * row.indent + row.text for row in run.rows), lines[run.first - 2]]
    return Fix.of("Move into the table above", lines, run.first - 1, run.last, new)


def _into_new_table(lines: Sequence[str], run: _Run) -> Fix | None:
    first, last = run.first, run.last
    if first > 1 and _FALSE_OPEN.fullmatch(lines[first - 2].strip()):
        first -= 1
    if last < len(lines) and _FALSE_CLOSE.fullmatch(lines[last].strip()):
        last += 1
    leading = next(row for row in run.rows if row.patterns)
    auction = "" if _is_sequence(leading) else _auction_above(lines, first)
    if auction:
        label = f"Make a table of calls after {auction}"
    elif _is_part_of_a_list(lines, run):
        return None
    elif _is_sequence(leading) or not leading.patterns[0].ours:
        label = "Make a table"
    else:
        label = "Make a table of openings"
    heading = [f"{auction}-"] if auction else []
    return Fix.of(label, lines, first, last, [_OPEN, *heading, *_table_lines(run.rows), _CLOSE])


def _outside_a_table(lines: Sequence[str], run: _Run, follows_table: bool) -> Slip:
    is_one = len(run.rows) == 1
    what = "this looks like a row, but it is" if is_one else "these look like rows, but are"
    cause = (
        f"{what} outside a table, where nothing is agreed or bid. A table starts with a line "
        f"{_OPEN} and ends with a line {_CLOSE}. Responses go below a heading such as 1N-."
    )
    fix = _into_table_above(lines, run) if follows_table else _into_new_table(lines, run)
    return Slip(run.first, cause, fix)
