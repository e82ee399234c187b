"""The page that imports BML, and the report of an import."""

from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from conventions.errors import BridgeError, Unreadable
from conventions.formats.bml import MAX_BYTES, MAX_FILES, check_size
from conventions.formats.encoding import CODE_PAGES
from explorer import access
from explorer.location import Location
from explorer.models import ImportReport, Role
from explorer.notebooks.importing import import_once

FORM_BYTES = 512 * MAX_FILES  # What a request holds besides the files.


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    uploads = forms.Field(
        label="BML files, or a zip of them",
        widget=FilesInput,
        help_text=f"Up to {MAX_FILES} files and {MAX_BYTES >> 20} MB unpacked.",
        error_messages={"required": "Choose a file."},
    )
    main = forms.CharField(
        label="Main file",
        required=False,
        help_text="Leave it empty to start from the file that includes the others.",
    )
    slug = forms.SlugField(
        label="Name in links",
        max_length=100,
        required=False,
        help_text="Letters, digits and hyphens. Leave it empty to take it from the title.",
    )
    encoding = forms.ChoiceField(
        label="Encoding",
        required=False,
        choices=[("", "Work it out"), *CODE_PAGES.items()],
        help_text="Choose one if accented letters came out wrong. UTF-8 and UTF-16 need none.",
    )
    public = forms.BooleanField(
        label="Let anyone who can reach this site read it", label_suffix="", required=False
    )

    def clean_uploads(self) -> dict[str, bytes]:
        files: dict[str, bytes] = {}
        for upload in self.cleaned_data["uploads"]:
            if files.setdefault(upload.name, data := upload.read()) != data:
                raise forms.ValidationError(
                    f"Two files are named “{upload.name}”. Send a zip, which keeps their folders."
                )
        return files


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
        made = import_once(
            typed["slug"],
            typed["uploads"],
            typed["main"],
            owner,
            typed["public"],
            typed["encoding"],
        )
    except BridgeError as error:
        return _form_page(request, form, error)
    return redirect(made)


def _check_upload(request: HttpRequest) -> None:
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
    context = {
        "location": Location(notebook),
        "made": notebook,
        "report": found,
        "code_pages": [(CODE_PAGES[name], files) for name, files in found.code_pages.items()],
        "is_clean": not any(listed["count"] for listed in found.lists.values()),
    }
    return render(request, "imported.html", context)
