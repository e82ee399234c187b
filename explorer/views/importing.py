"""The page that imports BML, and the report of an import."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from conventions.errors import BridgeError, Unreadable
from conventions.formats.imports.upload import MAX_FILES, check_size
from explorer import access
from explorer.forms import ImportForm
from explorer.location import Location
from explorer.models import ImportReport, Role
from explorer.notebooks.importing import import_once

FORM_BYTES = 512 * MAX_FILES  # What a request holds besides the files.


def _form_page(request: HttpRequest, form: ImportForm, error: object = "") -> HttpResponse:
    status = 400 if error or form.errors else 200
    return render(request, "import.html", {"form": form, "error": error}, status=status)


@csrf_protect
def _import(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _form_page(request, form)
    typed, owner = form.cleaned_data, cast(User, request.user)
    try:
        import_report = import_once(
            typed["slug"],
            typed["uploads"],
            typed["main"],
            owner,
            public=typed["public"],
            encoding=typed["encoding"],
        )
    except BridgeError as error:
        return _form_page(request, form, error)
    return redirect(import_report)


def _check_upload(request: HttpRequest) -> None:
    """Raises BridgeError if the upload is too large, before reading it if possible."""
    check_size(int(request.headers.get("Content-Length") or 0) - FORM_BYTES)
    try:
        check_size(0, len(request.FILES.getlist("uploads")))
    except TooManyFilesSent:
        raise Unreadable("There are too many files for one upload. Send a zip of them.") from None


@csrf_exempt  # `_import` checks the token, once the upload is known to be small enough to read.
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request, ImportForm())
    try:
        _check_upload(request)
    except BridgeError as error:
        return _form_page(request, ImportForm(), error)
    return _import(request)


@require_safe
def report(request: HttpRequest, system: str) -> HttpResponse:
    notebook = access.system_for(request, system, Role.EDITOR)
    found = get_object_or_404(ImportReport, notebook=notebook)
    return render(request, "imported.html", {"location": Location(notebook), "report": found})
