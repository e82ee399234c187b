"""The list of a system's notes, and one note with its neighbours."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from conventions.auction import Auction
from conventions.notation import read_auction
from explorer.location import Location
from explorer.markup import render_note
from explorer.models import Note
from explorer.notebooks.caches import per_revision


class NoteEntry(NamedTuple):
    """A link to a note."""

    title: str
    section: str
    url: str


class NotePage(NamedTuple):
    note: Note
    body: SafeString
    pinned: Auction
    pinned_url: str
    previous: NoteEntry | None
    next: NoteEntry | None


def _entry(location: Location, note: Note) -> NoteEntry:
    return NoteEntry(note.title, note.section, location.note_url(note.slug))


def note_entries(location: Location) -> list[NoteEntry]:
    return [_entry(location, note) for note in location.compiled.notes.values()]


def note_page(location: Location, note: Note) -> NotePage:
    body = per_revision(
        location.notebook,
        f"note {note.slug}",
        lambda: render_note(note.body, location.notebook.slug, location.system, note.slug),
    )
    notes = list(location.compiled.notes.values())
    index = notes.index(note)
    pinned = read_auction(note.auction)
    return NotePage(
        note,
        body,
        pinned,
        pinned_url=location.url(pinned.slug),
        previous=_entry(location, notes[index - 1]) if index > 0 else None,
        next=_entry(location, notes[index + 1]) if index + 1 < len(notes) else None,
    )
