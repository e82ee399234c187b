from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.notation import read_auction
from explorer.location import Place
from explorer.markup import render_note
from explorer.notebooks.caches import per_revision
from explorer.pages.editing import add_url, edit_url
from explorer.views.common import system_page


@require_safe
@system_page
def contents(request: HttpRequest, place: Place) -> HttpResponse:
    notes = list(place.compiled.notes.values())
    context = {"place": place, "notes": notes, "add_url": add_url(place, request.path)}
    return render(request, "notes/contents.html", context)


@require_safe
@system_page
def note(request: HttpRequest, place: Place, slug: str) -> HttpResponse:
    notes = place.compiled.notes
    if slug not in notes:
        raise Http404
    in_order = [None, *notes.values(), None]
    index = in_order.index(found := notes[slug])
    body = per_revision(
        place.notebook,
        f"note {slug}",
        lambda: render_note(found.body, place.notebook.slug, place.system, slug),
    )
    context = {
        "place": place,
        "note": found,
        "body": body,
        "edit_url": edit_url(found, request.path),
        "pinned": read_auction(found.auction),
        "previous": in_order[index - 1],
        "next": in_order[index + 1],
    }
    return render(request, "notes/note.html", context)
