"""Tables that a blank line has split, so that the responses below it became openings."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from conventions.call import Call
from conventions.errors import BridgeError
from conventions.slips.note import TypedNote, is_pasted
from conventions.slips.slip import Fix, Slip
from conventions.tables.expansion import Expansion, follow
from conventions.tables.syntax import Table, WrittenRow

_SAYS_OPENING = re.compile(r"\bopen(?:ing|s)?\b(?! (?:values|hand|strength|points|lead))", re.I)


def split_tables(note: TypedNote) -> Iterator[Slip]:
    """One slip for each heading that has lost rows."""
    for tables in note.blocks:
        for index, table in enumerate(tables):
            heading = table.rows[-1]
            if _has_level_rows(note, heading) and (lost := _lost(note, heading, tables, index)):
                yield _slip(note, heading, lost)


def _has_level_rows(note: TypedNote, heading: WrittenRow) -> bool:
    """Whether its rows start in its own column. A writer who indents them means the change."""
    if not heading.is_prefix or not heading.children or heading.mistake or is_pasted(heading):
        return False
    return note.margin(heading.children[-1].source.line) == note.margin(heading.source.line)


def _lost(note: TypedNote, heading: WrittenRow, tables: Sequence[Table], at: int) -> list[Table]:
    """The tables straight after the heading's own that read as more of its rows."""

    def continues(index: int) -> bool:
        table = tables[index]
        rows = [row for row in table.rows if row.patterns]
        if not rows or table.hidden or any(row.is_prefix or len(row.patterns) > 1 for row in rows):
            return False
        first = table.rows[0].source.line
        return (
            _is_blank(note, first - 1)
            and note.margin(first) == note.margin(heading.source.line)
            and all(_could_answer(heading, row) for row in rows)
            and not _is_continued(rows[0], heading, tables[index + 1 : index + 2])
        )

    return [tables[index] for index in takewhile(continues, range(at + 1, len(tables)))]


def _is_blank(note: TypedNote, line: int) -> bool:
    """Whether the line is blank, or is a comment or a directive that a blank line leads to."""
    while note.lines[line - 1].lstrip().startswith(("//", "#")):
        line -= 1
    return note.margin(line) == note.lines[line - 1]


def _could_answer(heading: WrittenRow, row: WrittenRow) -> bool:
    if not row.patterns[0].ours or _SAYS_OPENING.search(row.meaning.partition("{")[0]):
        return False
    if heading.is_general or row.is_general:
        return bool(row.mistake) or _is_legal_after(heading, row)
    try:
        return bool(follow([*heading.patterns, *row.patterns], [Expansion()]))
    except BridgeError:
        return False


def _is_legal_after(heading: WrittenRow, row: WrittenRow) -> bool:
    """In the first auction that the heading stands for. What it means there is not yet known."""
    calls = [term for term in row.patterns[0].terms if isinstance(term, Call)]
    return heading.auction is None or all(map(heading.auction.allows, calls))


def _is_continued(row: WrittenRow, heading: WrittenRow, following: Sequence[Table]) -> bool:
    """Whether it is listed as an opening is: alone, and then the table of its responses."""
    calls = row.patterns[0].terms
    headings = [table.rows[0] for table in following if table.rows[0].is_prefix]
    starts = [each.patterns[0].terms for each in headings]
    return calls in starts and calls != heading.patterns[0].terms


def _slip(note: TypedNote, heading: WrittenRow, lost: Sequence[Table]) -> Slip:
    first, last = lost[0].rows[0].source.line, lost[-1].rows[0].source.line
    start = max(row.source.line for row in Table([heading]).walk())
    kept = [
        note.lines[n - 1] for n in range(start, last + 1) if note.margin(n) != note.lines[n - 1]
    ]
    label = "Remove the blank line" + "s" * (last + 1 - start - len(kept) > 1)
    call = next(row.patterns[0] for row in lost[0].rows if row.patterns)
    auction = "-".join(map(str, heading.patterns))
    cause = (
        f"the blank line above ends the table, so {call} is an opening here, and not a call "
        f"after {auction}. If it is an opening, give it a ```bids block of its own."
    )
    return Slip(first, cause, Fix.of(label, note.lines, start, last, kept))
