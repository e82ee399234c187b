"""Differences between two texts, line by line or word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from django.utils.text import capfirst

from explorer.notebooks.versions import Record, typed_fields

CONTEXT_LINES = 2
CONTEXT_WORDS = 6
WORDS_SHOWN = 60
LINES_SHOWN = 1000
# Matching takes up to the product of the two lengths. Past this, the stretch counts as rewritten.
MOST_PAIRS = 10_000_000

PieceKind = Literal["same", "removed", "added", "gap"]


class Piece(NamedTuple):
    kind: PieceKind
    text: str


def common_start(old: Sequence[str], new: Sequence[str]) -> int:
    unlike = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(unlike, min(len(old), len(new)))


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[bool, list[str], list[str]]]:
    """Whether each stretch is unchanged, and its two sides."""
    start = common_start(old, new)
    end = common_start(old[start:][::-1], new[start:][::-1])
    a, b = old[start : len(old) - end], new[start : len(new) - end]
    if start:
        yield True, old[:start], new[:start]
    if len(a) * len(b) > MOST_PAIRS:
        yield False, a, b
    else:
        for tag, i, j, k, m in SequenceMatcher(None, a, b).get_opcodes():
            yield tag == "equal", a[i:j], b[k:m]
    if end:
        yield True, old[-end:], new[-end:]


def _in_context(
    old: list[str], new: list[str], context: int
) -> Iterator[tuple[PieceKind, list[str]]]:
    runs = list(_runs(old, new)) if old != new else []
    for at, (same, removed, added) in enumerate(runs):
        lead, tail = context * (at > 0), context * (at < len(runs) - 1)
        if not same:
            yield from (("removed", removed), ("added", added))
        elif len(added) <= lead + tail + 1:
            yield "same", added
        else:
            yield "same", added[:lead]
            yield "gap", ["…"]
            yield "same", added[len(added) - tail :]


def line_difference(old: str, new: str) -> list[Piece]:
    runs = _in_context(old.splitlines(), new.splitlines(), CONTEXT_LINES)
    pieces = [Piece(kind, line) for kind, lines in runs for line in lines]
    if len(pieces) > LINES_SHOWN:
        pieces[LINES_SHOWN:] = [Piece("gap", f"… and {len(pieces) - LINES_SHOWN:,} more lines")]
    return pieces


def word_difference(old: str, new: str) -> list[Piece]:
    """Short: the changed words with a few around them. Spacing is no difference."""
    runs = _in_context(re.findall(r"\S+", old), re.findall(r"\S+", new), CONTEXT_WORDS)
    return [
        Piece(kind, " ".join(words[:WORDS_SHOWN]) + " …" * (len(words) > WORDS_SHOWN))
        for kind, words in runs
        if words
    ]


def changed_fields(old: Record | None, new: Record) -> Iterator[tuple[str, str, str, str]]:
    """The name, label, old text and new text of each field that differs."""
    for field in typed_fields(type(new)):
        values = [field.value_from_object(record) if record else None for record in (old, new)]
        was, now = (
            ("yes" if value else "no") if isinstance(value, bool) else str(value)
            for value in ("" if value is None else value for value in values)
        )
        if was != now and not field.is_relation:
            yield field.name, str(capfirst(field.verbose_name)), was, now


def record_difference(old: Record | None, new: Record) -> list[tuple[str, list[Piece]]]:
    """The label and the lines of each field that differs."""
    fields = changed_fields(old, new)
    found = [(label, line_difference(was, now)) for _, label, was, now in fields]
    if old and getattr(old, "notebook_id", None) != getattr(new, "notebook_id", None):
        found.append(("System", [Piece("added", "Moved from another system")]))
    return [(label, lines) for label, lines in found if lines]
