from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.notation import read_auction
from explorer.location import Location
from explorer.markup import render_note
from explorer.notebooks.caches import per_revision
from explorer.pages.links import add_url, edit_url
from explorer.views.common import system_page


@require_safe
@system_page
def contents(request: HttpRequest, location: Location) -> HttpResponse:
    notes = list(location.compiled.notes.values())
    context = {"location": location, "notes": notes, "add_url": add_url(location, request.path)}
    return render(request, "notes/contents.html", context)


@require_safe
@system_page
def note(request: HttpRequest, location: Location, slug: str) -> HttpResponse:
    notes = location.compiled.notes
    if slug not in notes:
        raise Http404
    in_order = [None, *notes.values(), None]
    index = in_order.index(found := notes[slug])
    body = per_revision(
        location.notebook,
        f"note {slug}",
        lambda: render_note(found.body, location.notebook.slug, location.system, slug),
    )
    context = {
        "location": location,
        "note": found,
        "body": body,
        "edit_url": edit_url(found, request.path),
        "pinned": read_auction(found.auction),
        "previous": in_order[index - 1],
        "next": in_order[index + 1],
    }
    return render(request, "notes/note.html", context)
