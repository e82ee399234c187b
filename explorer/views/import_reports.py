"""The reports of a system's imports, and the page that undoes one."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from conventions.errors import BridgeError
from conventions.wording import counted
from explorer import access
from explorer.forms import read_id
from explorer.location import Location
from explorer.models import ImportReport, Notebook, Role
from explorer.notebooks import importing
from explorer.notebooks.import_reports import with_notes


def _report(notebook: Notebook, pk: int | None) -> ImportReport:
    """With no id, the latest."""
    reports = notebook.import_reports.all()
    found = (reports if pk is None else reports.filter(pk=read_id(str(pk)) or 0)).first()
    if found is None:
        raise Http404
    return found


@require_safe
def report(request: HttpRequest, system: str, pk: int | None = None) -> HttpResponse:
    notebook = access.system_for(request, system, Role.EDITOR)
    found = _report(notebook, pk)
    first_added = importing.added_notes(found).defer("body").first()
    context = {
        "location": Location(notebook),
        "report": found,
        "first_added": first_added,
        "is_undone": bool(found.added) and first_added is None,
        "lists": with_notes(found),
        "others": notebook.import_reports.exclude(pk=found.pk).defer("lists", "added"),
    }
    return render(request, "import/report.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: HttpRequest, system: str, pk: int) -> HttpResponse:
    notebook = access.system_for(request, system, Role.EDITOR)
    found, error = _report(notebook, pk), ""
    if request.method == "POST":
        try:
            if count := importing.undo(found, cast(User, request.user)):
                messages.success(request, f"Deleted the {counted(count, 'imported note')}.")
            return redirect(found)
        except BridgeError as refusal:
            error = str(refusal)
    notes = importing.added_notes(found).only("title")
    context = {"location": Location(notebook), "report": found, "notes": notes, "error": error}
    return render(request, "import/undo.html", context, status=400 if error else 200)
