"""The list of systems, and starting one's own."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from explorer.forms import FreshSystemForm, NewSystemForm
from explorer.location import Location
from explorer.models import Member, Notebook
from explorer.notebooks.creating import Fresh, Origin, just_started, start_system
from explorer.pages.home import auctions_to_try, place_at
from explorer.pages.search_across import by_interest
from explorer.together.listing import tables_of
from explorer.views.common import system_page

SYSTEMS_A_PAGE = 30


@require_safe
@cache_control(private=True)
def home(request: HttpRequest) -> HttpResponse:
    """A search box, the visitor's tables and systems, a few auctions to try, and other systems."""
    paged = Paginator(by_interest(request.user), SYSTEMS_A_PAGE).get_page(request.GET.get("page"))
    to_try = [] if paged.has_previous() else auctions_to_try(list(paged))
    own = set(Member.objects.filter(user=request.user.pk or 0).values_list("notebook", flat=True))
    context = {
        "notebooks": paged,
        "own": [notebook for notebook in paged if notebook.pk in own],
        "others": [notebook for notebook in paged if notebook.pk not in own],
        "to_try": to_try,
        "tables": tables_of(request),
    }
    return render(request, "home.html", context)


@require_safe
@never_cache
def last_place(request: HttpRequest) -> HttpResponse:
    """Names the address that the browser has kept. It is empty for one that may not be read."""
    place = place_at(request, request.GET.get("at", ""))
    return render(request, "parts/last_place.html", {"place": place}) if place else HttpResponse()


def _start(form: NewSystemForm, owner: User, origin: Origin) -> Notebook | None:
    """The system that the form makes, or made at a first click. If None, the form says why."""
    if form.is_valid():
        try:
            return start_system(form.instance, owner, origin)
        except ValidationError as error:
            form.add_error(None, error)
    names = form.typed_names()
    return just_started(*names, owner, origin) if names else None


@require_http_methods(["GET", "POST"])
@login_required
def new(request: HttpRequest, location: Location | None = None) -> HttpResponse:
    """Makes a fresh system or, given a location, a copy of its system."""
    origin: Origin
    if location:
        form, origin = NewSystemForm(request.POST or None), location.notebook
    else:
        form = FreshSystemForm(request.POST or None)
        origin = Fresh.STARTER if form["starter"].data else Fresh.EMPTY
    notebook = _start(form, cast(User, request.user), origin)
    if notebook is None:
        return render(request, "new_system.html", {"form": form, "location": location})
    messages.success(request, f"{notebook} is yours, and private until you share it.")
    notes_url = reverse("notes", args=[notebook.slug])
    return redirect(f"{notes_url}?new" if origin is Fresh.STARTER else notes_url)


copy = system_page(new)
