"""Starting a system of one's own."""

from contextlib import nullcontext
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from explorer.creating import copy_system, create_system
from explorer.forms import NewSystemForm
from explorer.place import Place
from explorer.storage.locks import one_editor
from explorer.views.common import system_page


@require_http_methods(["GET", "POST"])
@login_required
def new(request: HttpRequest, place: Place | None = None) -> HttpResponse:
    """An empty system or, given a place, a copy of that one."""
    form = NewSystemForm(request.POST or None)
    owner = cast(User, request.user)
    with one_editor() if form.is_bound else nullcontext():  # The name must still be free.
        if not form.is_valid():
            return render(request, "new_system.html", {"form": form, "place": place})
        if place:
            notebook = copy_system(place.notebook, form.instance, owner)
        else:
            notebook = create_system(form.instance, owner, "Started.")
    messages.success(request, f"{notebook} is yours, and private until you share it.")
    return redirect("notes", notebook.slug)


copy = system_page(new)
