"""What the engine never reads, because it is not in braces."""

import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import islice

from conventions.auction import Auction
from conventions.call import Call
from conventions.slips.note import TypedNote, auction_before
from conventions.slips.slip import Fix, Slip
from conventions.tables.braces import read_braces
from conventions.tables.syntax import WrittenRow

_TAG = re.compile(r" ?(?<!\S)@([\w-]+)(?=(?:\s+@[\w-]+){0,9}\s*(?:\{|$))")
_MOST_TAGS = 10  # Of one row. Each fix holds the whole row.
_BRACES = re.compile(r"(?<!\\)\{([^{}]*)\}")


def dead_tags(note: TypedNote, note_slugs: Container[str]) -> Iterator[Slip]:
    """Each `@forcing`, or the like, that links to no note."""
    typed_here = {row.origin.line: row for row in note.rows() if row.origin.note == note.slug}
    for first, row in typed_here.items():
        if "@" not in row.meaning or not row.patterns:
            continue
        last = first + row.meaning.count("\n")
        text = "\n".join(note.lines[first - 1 : last])
        for tag in islice(_TAG.finditer(text), _MOST_TAGS):
            clause = read_braces(tag[1].replace("_", " "), ()).force
            if clause and tag[1].lower() not in note_slugs:
                new = with_clause(text[: tag.start()] + text[tag.end() :], clause)
                cause = (
                    f"@{tag[1]} only links to a note of that name, and there is none. "
                    f"To agree that the call is {clause}, write {{{clause}}} in its braces."
                )
                yield Slip(first, cause, Fix.of("Put it in braces", note.lines, first, last, [new]))


def with_clause(row: str, clause: str) -> str:
    """The text of a row, with one more clause in its braces."""
    braces = _BRACES.search(row)
    if braces is None:
        return f"{row.rstrip()} {{{clause}}}"
    clauses = [each.strip() for each in braces[1].split(",")]
    if clause in clauses:
        return row
    inside = f"{braces[1].rstrip()}, {clause}" if braces[1].strip() else clause
    return row[: braces.start(1)] + inside + row[braces.end(1) :]


def never_bid(note: TypedNote) -> Slip | None:
    """One word of advice for all the rows that explain a call which no hand is told to make."""

    @cache
    def given_hands(auction: Auction) -> set[Call]:
        return {option.call for option in note.system.options(auction) if option.narrows}

    for row in note.rows():
        # Another row may give the call its hands, as when this one only heads the responses.
        if _has_only_words(row) and row.readings[0].call not in given_hands(auction_before(row)):
            cause = (
                f"{row.patterns[-1]} has words but no braces. It is explained, but no hand is told "
                "to call it. To have it bid, dealt and drilled, end the row with the hands that "
                "it shows, such as {hcp 6-10, H 6}."
            )
            return Slip(row.source.line, cause)
    return None


def _has_only_words(row: WrittenRow) -> bool:
    is_ours = row.readings and row.auction and row.patterns[-1].ours
    return bool(is_ours and row.meaning and not _BRACES.search(row.meaning))
