"""A whole system, as a file for other programs."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from conventions.errors import Unreadable
from conventions.formats.bboalert import write_bboalert
from conventions.formats.bml_export import write_bml
from conventions.notation.text import quoted
from conventions.system import System
from explorer.bundled import BundledSystem
from explorer.models import Note, Notebook
from explorer.place import Place
from explorer.views.common import system_page

SUFFIXES = {"bml": ".bml", "bboalert": "-bboalert.txt"}


def exported(
    kind: str, about: Notebook | BundledSystem, notes: Sequence[Note], system: System
) -> str:
    if kind == "bml":
        return write_bml(about.name, about.description, notes, system)
    return write_bboalert(about.name, system)


@require_safe
@system_page
def download(request: HttpRequest, place: Place, format: str) -> HttpResponse:
    if (kind := format.lower()) not in SUFFIXES:
        raise Unreadable(f"{quoted(format)} is no format: use bml or bboalert")
    name = place.notebook.slug + SUFFIXES[kind]
    return HttpResponse(
        exported(kind, place.notebook, list(place.compiled.notes.values()), place.system),
        content_type="application/octet-stream",  # Phones add ".txt" to the name of a text file.
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
