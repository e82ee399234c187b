"""The page that takes a pair's notes, and their preview."""

from contextlib import suppress
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import SuspiciousOperation, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from conventions.errors import BridgeError, Unreadable
from conventions.formats.imports.upload import MAX_FILES, check_size
from explorer import access
from explorer.forms import ImportForm, PreviewForm, read_id
from explorer.models import PendingImport
from explorer.models.imports import WAITING_TIME
from explorer.notebooks import pending, previews
from explorer.notebooks.boxes import choices_of
from explorer.pages.import_preview import Preview
from explorer.pages.links import with_query

FORM_BYTES = 512 * MAX_FILES  # What a request holds besides the files.

# Not `no_store`, with which Back would lose what was typed and not yet sent.
_private = cache_control(private=True, no_cache=True)
_any_method = require_http_methods(["GET", "HEAD", "POST"])


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


def _form_page(request: HttpRequest, form: ImportForm, error: object = "") -> HttpResponse:
    into = read_id(str(form["into"].value() or ""))
    context = {
        "form": form,
        "error": error,
        "into": into and access.editable(request.user).filter(pk=into).first(),
        "waiting": pending.waiting(_user(request)),
        "days": WAITING_TIME.days,
    }
    return render(
        request, "import/start.html", context, status=400 if error or form.errors else 200
    )


def _as_typed(request: HttpRequest) -> ImportForm:
    """A form that holds the pasted text again, if the request can be read."""
    with suppress(SuspiciousOperation):
        return ImportForm(initial=request.POST.dict())
    return ImportForm()


@_any_method
@login_required
@_private
def start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        slug = request.GET.get("into", "")
        into = slug.isprintable() and access.editable(request.user).filter(slug=slug).first()
        return _form_page(request, ImportForm(initial={"into": into.pk if into else ""}))
    if "discard" in request.POST:
        pending.discard(_user(request), str(request.POST["discard"]))
        return _form_page(request, _as_typed(request))
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return _form_page(request, form)
    try:
        return redirect(pending.start(_user(request), form.all_files(), form.cleaned_data["into"]))
    except BridgeError as error:
        return _form_page(request, form, error)


def _check_upload(request: HttpRequest) -> None:
    """Raises BridgeError if the upload is too large."""
    check_size(int(request.headers.get("Content-Length") or 0) - FORM_BYTES)
    try:
        check_size(0, len(request.FILES.getlist("uploads")))
    except TooManyFilesSent:
        raise Unreadable("There are too many files for one upload. Send a zip of them.") from None


@csrf_exempt  # The token is checked below, so that too large an upload is told why it is refused.
@login_required
def upload(request: HttpRequest) -> HttpResponse:
    try:
        _check_upload(request)
    except BridgeError as error:
        return _form_page(request, _as_typed(request), error)
    return csrf_protect(start)(request)


def _preview_page(
    request: HttpRequest, upload: PendingImport, form: PreviewForm | None = None, error: object = ""
) -> HttpResponse:
    """With a form, it shows what that sent and could not be stored."""
    preview = Preview(upload, form.place() if form else request.GET.dict())
    context = {"preview": preview, "error": error, "typed_text": form and form.typed().text}
    return render(request, "import/preview.html", context, status=400 if error else 200)


def _import(request: HttpRequest, key: str, form: PreviewForm) -> HttpResponse | None:
    try:
        return redirect(previews.import_once(_user(request), key, form.shown()))
    except BridgeError as error:
        messages.error(request, f"Nothing was imported. {error}")
        return None


def _is_too_late(before: PendingImport, now: PendingImport) -> bool:
    """Whether a press has brought mends or choices for an upload that is imported without them."""
    is_new = now.digest != before.digest or choices_of(now.said) != choices_of(before.said)
    return is_new and before.report_id is not None and pending.is_imported(now)


def _press(request: HttpRequest, upload: PendingImport, form: PreviewForm) -> HttpResponse:
    user, key = _user(request), upload.key
    if form.action == "discard":
        pending.discard(user, key)
        return redirect("import")
    if form.action == "reopen":
        pending.reopen(upload)
        return redirect(upload)
    try:
        lost = pending.keep(
            user, key, form.typed(), form.subject if form.action == "unmend" else ""
        )
    except BridgeError as error:
        return _preview_page(request, pending.find(user, key), form, error)
    if lost:
        typed = "; ".join(f"“{text}”" for text in lost.values())
        cause = "The text has been changed on another page, so its lines may have moved."
        messages.error(request, f"{cause} Please give these again: {typed}")
    elif _is_too_late(upload, pending.find(user, key)):
        messages.warning(request, "What you have just typed is kept, but was not in the import.")
    elif form.action == "import" and (response := _import(request, key, form)):
        return response
    return redirect(with_query(upload.get_absolute_url(), form.place()) + form.anchor())


@_any_method
@login_required
@_private
def preview(request: HttpRequest, key: str) -> HttpResponse:
    upload = pending.find(_user(request), key)
    if request.method == "POST":
        return _press(request, upload, PreviewForm(request.POST))
    if pending.is_imported(upload):
        report = upload.report
        is_open = report and access.editable(request.user).filter(pk=report.notebook_id).exists()
        return render(request, "import/done.html", {"upload": upload, "report": is_open and report})
    return _preview_page(request, upload)
