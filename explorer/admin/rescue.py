"""Hands back what was typed when a save never reaches its form, or fails on the way.

Nothing is stored, since the disk may be full and the next user of the browser may be someone else.
The answer is a page that holds the posted values and can post them again.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin, auth
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import SuspiciousOperation
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from explorer.forms import PreviewForm
from explorer.notebooks.boxes import LineBox

_FORMS = re.compile(r"admin:explorer_(?P<model>\w+)_(add|change|revision|recover|call)")
_LONG = ("description", "body", "commentary", "words")
_SHOWN = ("name", "title", "west", "east", "auction", *_LONG)
_IMPORTING = ("import", "import-text", "import-preview")
_NOT_CARRIED = ("csrfmiddlewaretoken", "username", "password")


class Cause(StrEnum):
    """Why the text was not saved. The template has the words for each."""

    SERVER = "server"
    SIGNED_OUT = "signed-out"
    WRONG_PASSWORD = "wrong-password"
    STALE = "stale"
    NOT_ALLOWED = "not-allowed"
    SOMEONE_ELSE = "someone-else"
    OTHER_SITE = "other-site"


def _model_of_form(request: HttpRequest) -> str:
    """The name of the model whose form this is. Empty for any other page."""
    if request.resolver_match is None:
        return ""
    match = _FORMS.fullmatch(request.resolver_match.view_name)
    return match["model"] if match else ""


def _is_import(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.view_name in _IMPORTING


def _is_save(request: HttpRequest) -> bool:
    if request.method != "POST" or not (_model_of_form(request) or _is_import(request)):
        return False
    try:
        if _is_import(request):  # Files cannot be handed back, but their owner still has them.
            return "digest" in request.POST or bool(request.POST.get("text"))
        return any(name in request.POST for name in _SHOWN)
    except SuspiciousOperation:  # Too large to read.
        return False


def _is_from_elsewhere(request: HttpRequest) -> bool:
    own = f"{request.scheme}://{request.get_host()}"
    return request.headers.get("Origin", own) not in (own, *settings.CSRF_TRUSTED_ORIGINS)


def _is_typist(request: HttpRequest, user: Any) -> bool:
    return request.POST.get("typist", "") in ("", str(user.pk))


def _sign_in(request: HttpRequest) -> None:
    form = AuthenticationForm(request, request.POST)
    if form.is_valid() and _is_typist(request, form.get_user()):
        auth.login(request, form.get_user())


def _cause(request: HttpRequest, status: int) -> Cause:
    if _is_from_elsewhere(request):
        return Cause.OTHER_SITE
    try:
        is_signed_in = request.user.is_authenticated
    except DatabaseFault:
        return Cause.SERVER
    if is_signed_in and not _is_typist(request, request.user):
        return Cause.SOMEONE_ELSE
    if status >= 500:
        return Cause.SERVER
    passed_csrf = _passed_csrf(request)
    if is_signed_in:
        return Cause.NOT_ALLOWED if passed_csrf else Cause.STALE
    return Cause.WRONG_PASSWORD if passed_csrf and "password" in request.POST else Cause.SIGNED_OUT


def _labels(request: HttpRequest) -> dict[str, str]:
    """What the form calls each field that the page is to show."""
    if _is_import(request):
        changed = PreviewForm(request.POST).changed()
        lines = ((kind, place) for kind in LineBox for place, _ in kind.said(changed))
        labels = {kind.at(place): f"{kind}, line {place.line}" for kind, place in lines}
        return {"text": "pasted text", **labels}
    model = apps.get_model("explorer", _model_of_form(request))
    labels = {field.name: str(field.verbose_name) for field in model._meta.fields}
    return {name: labels.get(name, name) for name in _SHOWN}


def _passed_csrf(request: HttpRequest) -> bool:
    return getattr(request, "csrf_processing_done", False)


def _page(request: HttpRequest, status: int) -> HttpResponse:
    cause = _cause(request, status)
    context: dict[str, Any] = {
        "cause": cause,
        "title": "Not saved",
        "site_title": admin.site.site_title,
    }
    if cause not in (Cause.OTHER_SITE, Cause.SOMEONE_ELSE):
        posted = {name: request.POST[name] for name in request.POST if name not in _NOT_CARRIED}
        labels = _labels(request)
        context["shown"] = [
            (name, label, posted.pop(name)) for name, label in labels.items() if name in posted
        ]
        context["long_fields"] = (*_LONG, "text") if _is_import(request) else _LONG
        context["is_import"] = _is_import(request)
        # The upload's own address checks its token too late for anyone to sign in there.
        context["action"] = reverse("import-text") if request.path == reverse("import") else ""
        context["hidden"] = list(posted.items())
        context["csrf_token"] = get_token(request)
    # Without the request, since its context processors would query the database.
    response = HttpResponse(render_to_string("admin/not_saved.html", context), status=status)
    add_never_cache_headers(response)
    return response


class KeepTypedText:
    """Middleware that answers a failed save with its text. It goes below CSRF and sign-in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        # An upload's own view checks its token, and must be the first to read it.
        if not _passed_csrf(request) or not _is_save(request):
            return None
        if "password" in request.POST and not request.user.is_authenticated:
            _sign_in(request)
        if not _is_typist(request, request.user):
            return HttpResponse(status=403)
        return None

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if not _is_save(request):
            return response
        location = response.get("Location", "")
        if location.startswith((reverse("admin:login"), reverse("login"))):
            return _page(request, 403)
        if response.status_code == 400 and _is_import(request):
            return response  # Its own page gives the cause, and holds the text.
        if response.status_code >= 400:
            return _page(request, response.status_code)
        if location and "X-Save-In-Place" in request.headers:
            # A script cannot read a redirect, and following it would use up its messages.
            response.status_code = 204
        return response
