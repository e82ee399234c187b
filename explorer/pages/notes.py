"""The list of a system's notes, and one note with its examples and its neighbours."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from django.utils.safestring import SafeString

from conventions.auction import Auction
from conventions.errors import BridgeError
from conventions.notation import read_auction
from conventions.tables import WrittenSystem
from conventions.tables.fences import fences
from conventions.tables.steps import steps_auction
from explorer.location import Location, reversed_url
from explorer.markup import render_note
from explorer.models import Note
from explorer.notebooks.caches import per_revision
from explorer.pages.note_examples import Illustrated, illustrated

EXAMPLES_SHOWN = 5


class NoteEntry(NamedTuple):
    """A link to a note."""

    title: str
    section: str
    url: str


class ExampleEntry(NamedTuple):
    title: str
    url: str


class NotePage(NamedTuple):
    note: Note
    body: SafeString
    start: Auction | None  # Where it opens the explorer.
    start_url: str
    examples: list[ExampleEntry]
    more_examples: list[ExampleEntry]
    previous: NoteEntry | None
    next: NoteEntry | None


def _entry(location: Location, note: Note) -> NoteEntry:
    return NoteEntry(note.title, note.section, location.note_url(note.slug))


def note_entries(location: Location) -> list[NoteEntry]:
    return [_entry(location, note) for note in location.compiled.notes.values()]


def _starts(system: WrittenSystem, slug: str) -> Iterator[Auction]:
    """The auction that each of the note's tables continues."""
    blocks = (tables for (note, _), tables in system.tables.items() if note == slug)
    for table in (table for tables in blocks for table in tables if not table.hidden):
        for row in table.rows:
            if row.auction is None:
                continue
            if row.is_directive or row.is_prefix or len(table.rows) == 1:
                yield row.auction
            else:
                *_, (last, _) = row.auction.written()
                yield row.auction.until(last)


def _start(system: WrittenSystem, note: Note) -> Auction | None:
    """Its pinned auction, or else where its first table or its first steps start."""
    if note.auction:
        return read_auction(note.auction)
    if (start := next(_starts(system, note.slug), None)) is not None:
        return start
    for fence in fences(note.body):
        if fence.kind == "steps":
            with suppress(BridgeError):
                return steps_auction(fence)
    return None


def _examples(location: Location, found: Illustrated) -> list[ExampleEntry]:
    system = location.notebook.slug
    examples = (location.compiled.examples[place] for place in found.places)
    return [
        ExampleEntry(each.title, reversed_url("example", system, each.slug)) for each in examples
    ]


def note_page(location: Location, note: Note) -> NotePage:
    body = per_revision(
        location.notebook,
        f"note {note.slug}",
        lambda: render_note(note.body, location.notebook.slug, location.system, note.slug),
    )
    notes = list(location.compiled.notes.values())
    index = notes.index(note)
    (start,) = per_revision(
        location.notebook, f"start of {note.slug}", lambda: (_start(location.system, note),)
    )
    found = illustrated(location, note.slug)
    start = found.auction if start is None else start
    examples = _examples(location, found)
    return NotePage(
        note,
        body,
        start,
        start_url="" if start is None else replace(location, auction=start).here,
        examples=examples[:EXAMPLES_SHOWN],
        more_examples=examples[EXAMPLES_SHOWN:],
        previous=_entry(location, notes[index - 1]) if index > 0 else None,
        next=_entry(location, notes[index + 1]) if index + 1 < len(notes) else None,
    )
