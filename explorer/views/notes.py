"""A system's notes: the list, and each one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from explorer.location import Location
from explorer.pages.links import add_url, edit_url
from explorer.pages.notes import note_entries, note_page
from explorer.views.common import system_page


@require_safe
@system_page
def contents(request: HttpRequest, location: Location) -> HttpResponse:
    notes = note_entries(location)
    context = {"location": location, "notes": notes, "add_url": add_url(location, request.path)}
    return render(request, "notes/contents.html", context)


@require_safe
@system_page
def note(request: HttpRequest, location: Location, slug: str) -> HttpResponse:
    found = location.compiled.notes.get(slug)
    if found is None:
        raise Http404
    context = {"location": location, "edit_url": edit_url(found, request.path)}
    return render(request, "notes/note.html", context | note_page(location, found)._asdict())
