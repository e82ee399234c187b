"""The whole system as one page: its notes, its examples and its crib sheets."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from conventions.system.enquiry import Stage
from explorer.location import Location
from explorer.markup import render_note
from explorer.models import Example, Note
from explorer.pages.auction import AuctionPanels
from explorer.pages.crib_sheet import CribSheet, Drawn

MOST_SHEETS = 8


class PrintedNote(NamedTuple):
    note: Note
    body: SafeString


class PrintedExample(NamedTuple):
    example: Example
    panels: AuctionPanels
    commentary: SafeString


def note_html(location: Location, text: str, note_slug: str = "") -> SafeString:
    """A note's HTML, one heading level down, with its links to other notes kept on this page."""
    system = location.notebook.slug
    html: str = render_note(text, system, location.system, note_slug)
    # A user's own < and " are escaped by now, so these find only real tags.
    html = re.sub(r"<(/?)h([2-5])>", lambda tag: f"<{tag[1]}h{int(tag[2]) + 1}>", html)
    for kind, contents in (("note", "notes"), ("example", "examples")):
        start = re.escape(reverse(contents, args=[system]))
        html = re.sub(rf'href="{start}([\w-]+)/"', rf'href="#{kind}-\1"', html)
    return mark_safe(html)


def _example(location: Location, example: Example) -> PrintedExample:
    panels = AuctionPanels(Location(location.notebook, example.bidding, example.hands))
    return PrintedExample(example, panels, note_html(location, example.commentary))


def _sheets(location: Location) -> Iterator[tuple[str, CribSheet]]:
    """A title and a crib sheet for each of the first few relays that ask about shape."""
    starts = (Location(location.notebook, each.auction) for each in location.system.enquiry_starts)
    enquiries = ((start, start.position.enquiry) for start in starts)
    of_shape = (start for start, enquiry in enquiries if enquiry and enquiry.stage is Stage.SHAPE)
    chosen = {start.auction: start for start in islice(of_shape, MOST_SHEETS)}
    drawn = Drawn()
    for start in chosen.values():
        # The notes have the tables for the opponents' calls.
        sheet = CribSheet(start, apart=chosen, drawn=drawn, with_theirs=False)
        yield f"After {start.auction}, to exact shape", sheet


def whole_system(location: Location) -> dict[str, Any]:
    """What parts/whole_system.html is given."""
    notes, examples = location.compiled.notes.values(), location.compiled.examples
    context: dict[str, Any] = {
        "notes": [PrintedNote(note, note_html(location, note.body, note.slug)) for note in notes],
        "examples": [_example(location, example) for example in examples],
    }
    return context | {"sheets": list(_sheets(location))}
