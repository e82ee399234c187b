"""The whole system on one page."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from explorer.location import Location
from explorer.markup import render_note
from explorer.notebooks.caches import per_revision
from explorer.pages.auction import AuctionPanels
from explorer.pages.crib_sheet import CribSheet
from explorer.views.common import system_page


def _body(location: Location, text: str, note_slug: str = "") -> SafeString:
    """A note's HTML, one heading level down, with its links to other notes kept on this page."""
    html: str = render_note(text, location.notebook.slug, location.system, note_slug)
    # A user's own < and " are escaped by now, so these find only real tags.
    html = re.sub(r"<(/?)h([2-5])>", lambda tag: f"<{tag[1]}h{int(tag[2]) + 1}>", html)
    link = rf'href="{re.escape(location.root)}(note|example)s/([\w-]+)/"'
    return mark_safe(re.sub(link, r'href="#\1-\2"', html))


def _everything(location: Location) -> SafeString:
    notes = [
        (note, _body(location, note.body, slug)) for slug, note in location.compiled.notes.items()
    ]
    examples = [
        (
            example,
            AuctionPanels(Location(location.notebook, example.bidding, example.hands)),
            _body(location, example.commentary),
        )
        for example in location.compiled.examples
    ]
    sheet = CribSheet(location.at("1C", {})) if location.system.enquiry_start else None
    if sheet:
        sheet.branch.theirs = []  # The notes have the tables for those.
    context = {"location": location, "notes": notes, "examples": examples, "sheet": sheet}
    return render_to_string("parts/whole_system.html", context)


@require_safe
@system_page
def whole(request: HttpRequest, location: Location) -> HttpResponse:
    everything = per_revision(location.notebook, "print", lambda: _everything(location))
    return render(request, "print.html", {"location": location, "everything": everything})
