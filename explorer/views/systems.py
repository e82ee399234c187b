"""The list of systems, and starting one's own."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from explorer import access
from explorer.forms import NewSystemForm
from explorer.location import Location
from explorer.models import Notebook
from explorer.notebooks.creating import just_started, start_system
from explorer.views.common import system_page

SHOWCASE = "strong-club"  # The bundled system that a newcomer should meet first.


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Lists the visitor's private systems, and then the public ones."""
    readable = access.readable(request.user)
    notebooks = sorted(readable, key=lambda notebook: (notebook.public, notebook.slug != SHOWCASE))
    return render(request, "home.html", {"notebooks": notebooks})


def _start(form: NewSystemForm, owner: User, original: Notebook | None) -> Notebook | None:
    """The system that the form makes, or made at a first click. If None, the form says why."""
    if form.is_valid():
        try:
            return start_system(form.instance, owner, original)
        except ValidationError as error:
            form.add_error(None, error)
    names = form.typed_names()
    return just_started(*names, owner, original) if names else None


@require_http_methods(["GET", "POST"])
@login_required
def new(request: HttpRequest, location: Location | None = None) -> HttpResponse:
    """Makes an empty system or, given a location, a copy of its system."""
    form = NewSystemForm(request.POST or None)
    notebook = _start(form, cast(User, request.user), location.notebook if location else None)
    if notebook is None:
        return render(request, "new_system.html", {"form": form, "location": location})
    messages.success(request, f"{notebook} is yours, and private until you share it.")
    return redirect("notes", notebook.slug)


copy = system_page(new)
