from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from conventions.errors import Unreadable
from conventions.notation.text import quoted
from explorer.location import Location
from explorer.notebooks.caches import per_revision
from explorer.notebooks.exporting import SUFFIXES, exported
from explorer.views.common import attachment, system_page


@require_safe
@system_page
def download(request: HttpRequest, location: Location, format: str) -> HttpResponse:
    if (kind := format.lower()) not in SUFFIXES:
        raise Unreadable(f"{quoted(format)} is no format: use bml or bboalert")
    notes = list(location.compiled.notes.values())
    text = per_revision(
        location.notebook, kind, lambda: exported(kind, location.notebook, notes, location.system)
    )
    return attachment(text, location.notebook.slug + SUFFIXES[kind])
