"""Differences between two texts, line by line or word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from django.utils.text import capfirst

from explorer.models import Notebook
from explorer.notebooks.versions import Record, system_id, typed_fields

CONTEXT_LINES = 2
CONTEXT_WORDS = 6
WORDS_SHOWN = 60
LINES_SHOWN = 1000
# Matching takes up to the product of the two lengths. Past this, the stretch counts as rewritten.
MOST_COMPARISONS = 10_000_000

PieceKind = Literal["same", "removed", "added", "gap"]


class Piece(NamedTuple):
    kind: PieceKind
    text: str

    @property
    def element(self) -> str:
        """The HTML element that shows it."""
        return {"added": "ins", "removed": "del"}.get(self.kind, "span")


class FieldChange(NamedTuple):
    name: str
    label: str
    was: str
    now: str


class _Run(NamedTuple):
    """A stretch of the old text, and what stands in its place in the new one."""

    is_same: bool
    old: list[str]
    new: list[str]


def _common_start(old: Sequence[str], new: Sequence[str]) -> int:
    unlike = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(unlike, min(len(old), len(new)))


def common_ends(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many items the two share at the start, and how many others at the end."""
    start = _common_start(old, new)
    return start, _common_start(old[start:][::-1], new[start:][::-1])


def _runs(old: list[str], new: list[str]) -> Iterator[_Run]:
    start, end = common_ends(old, new)
    was, now = old[start : len(old) - end], new[start : len(new) - end]
    if start:
        yield _Run(is_same=True, old=old[:start], new=new[:start])
    if len(was) * len(now) > MOST_COMPARISONS:
        yield _Run(is_same=False, old=was, new=now)
    else:
        for tag, i, j, k, m in SequenceMatcher(None, was, now).get_opcodes():
            yield _Run(is_same=tag == "equal", old=was[i:j], new=now[k:m])
    if end:
        yield _Run(is_same=True, old=old[-end:], new=new[-end:])


def _in_context(
    old: list[str], new: list[str], context: int
) -> Iterator[tuple[PieceKind, list[str]]]:
    """The changes, each with `context` unchanged items on either side."""
    if old == new:
        return
    runs = list(_runs(old, new))
    for index, run in enumerate(runs):
        head = context if index > 0 else 0
        tail = context if index < len(runs) - 1 else 0
        if not run.is_same:
            yield "removed", run.old
            yield "added", run.new
        elif len(run.new) <= head + tail + 1:
            yield "same", run.new
        else:
            yield "same", run.new[:head]
            yield "gap", ["…"]
            yield "same", run.new[len(run.new) - tail :]


def line_difference(old: str, new: str) -> list[Piece]:
    runs = _in_context(old.splitlines(), new.splitlines(), CONTEXT_LINES)
    pieces = [Piece(kind, line) for kind, lines in runs for line in lines]
    if len(pieces) > LINES_SHOWN:
        pieces[LINES_SHOWN:] = [Piece("gap", f"… and {len(pieces) - LINES_SHOWN:,} more lines")]
    return pieces


def _shortened(words: list[str]) -> str:
    if len(words) > WORDS_SHOWN:
        words = [*words[:WORDS_SHOWN], "…"]
    return " ".join(words)


def word_difference(old: str, new: str) -> list[Piece]:
    """The changed words with a few around them. Spacing is no difference."""
    runs = _in_context(re.findall(r"\S+", old), re.findall(r"\S+", new), CONTEXT_WORDS)
    return [Piece(kind, _shortened(words)) for kind, words in runs if words]


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def changed_fields(old: Record | None, new: Record) -> Iterator[FieldChange]:
    """Each field that differs, apart from the system that the record is in."""
    for field in typed_fields(type(new)):
        was = _in_words(field.value_from_object(old)) if old else ""
        now = _in_words(field.value_from_object(new))
        if was != now and not field.is_relation:
            yield FieldChange(field.name, str(capfirst(field.verbose_name)), was, now)


def record_difference(old: Record | None, new: Record) -> list[tuple[str, list[Piece]]]:
    """The label and the lines of each field that differs."""
    changes = changed_fields(old, new)
    found = [(change.label, line_difference(change.was, change.now)) for change in changes]
    if old and not isinstance(new, Notebook) and system_id(old) != system_id(new):
        found.append(("System", [Piece("added", "Moved from another system")]))
    return [(label, lines) for label, lines in found if lines]
