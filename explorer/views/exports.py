from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from conventions.errors import Unreadable
from conventions.notation.text import quoted
from explorer.exporting import SUFFIXES, exported
from explorer.place import Place
from explorer.views.common import attachment, system_page


@require_safe
@system_page
def download(request: HttpRequest, place: Place, format: str) -> HttpResponse:
    if (kind := format.lower()) not in SUFFIXES:
        raise Unreadable(f"{quoted(format)} is no format: use bml or bboalert")
    text = exported(kind, place.notebook, list(place.compiled.notes.values()), place.system)
    return attachment(text, place.notebook.slug + SUFFIXES[kind])
