"""The one-time link that creates an admin when there is none, so no password is a default."""

import secrets
from threading import Lock

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from explorer.notebooks.membership import working_admins

# In memory only: a link dies with the server that printed it.
_tokens: set[str] = set()
_lock = Lock()


def _admin_exists() -> bool:
    return working_admins().exists()


def new_link() -> str | None:
    """The path of a link that replaces any earlier one; None if an admin can sign in."""
    _tokens.clear()
    if _admin_exists():
        return None
    token = secrets.token_urlsafe(24)
    _tokens.add(token)
    return reverse("first-admin", args=[token])


def _is_live(token: str) -> bool:
    return any(constant_time_compare(token, live) for live in [*_tokens]) and not _admin_exists()


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "first_admin.html", status=404)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not _is_live(token):
        return _spent(request)
    form: UserCreationForm[User] = UserCreationForm(
        request.POST if request.method == "POST" else None
    )
    if not form.is_valid():
        return render(request, "first_admin.html", {"form": form})
    user = form.save(commit=False)
    user.is_staff = user.is_superuser = True
    with _lock:  # Of two racing requests, the second sees an admin.
        if not _is_live(token):
            return _spent(request)
        user.save()
    _tokens.clear()
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    messages.success(request, "You are the admin. Every note now has an Edit button.")
    return redirect("home")
