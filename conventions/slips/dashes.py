"""Calls in words that are read as a meaning, because there are spaces round the dash."""

import re
from collections.abc import Iterator

from conventions.slips.loose_rows import LONGEST_ROW
from conventions.slips.note import TypedNote
from conventions.slips.slip import Fix, Slip
from conventions.tables.patterns import read_head
from conventions.tables.syntax import WrittenRow

_SPACED_DASH = re.compile(r"\s*([-–—;])\s*")


def spaced_dashes(note: TypedNote) -> Iterator[Slip]:
    """Each row such as `1H - raise = Fit` or `1H - (any) -`."""
    for row in note.rows():
        if note.has_typed(row) and _is_longer_auction(row):
            line, margin = row.source.line, note.margin(row.source.line)
            typed = note.lines[line - 1].removeprefix(margin)
            spaced = typed.partition("=")[0].rstrip()
            calls = _SPACED_DASH.sub(r"\1", spaced)
            meaning = row.meaning.partition("\n")[0]
            cause = (
                f"this is read as a row for {row.patterns[-1]} that means “{meaning}”. "
                f"With a call in words, leave no spaces round the dashes: {calls}"
            )
            new = margin + calls + typed.removeprefix(spaced)
            yield Slip(line, cause, Fix.of("Remove the spaces", note.lines, line, line, [new]))


def _is_longer_auction(row: WrittenRow) -> bool:
    """Whether the start of its meaning reads as more calls. That of `2H - raise` does not."""
    calls, equals, _ = row.text.partition("=")
    if not row.patterns or not row.meaning or len(calls) > LONGEST_ROW:
        return False
    head = read_head(calls.rstrip(), in_words=True)
    if head is None or len(head.patterns) <= len(row.patterns):
        return False
    is_worded = any(pattern.is_general for pattern in head.patterns)
    return is_worded and bool(equals or head.terminated or not head.patterns[-1].ours)
