"""The list of systems, and starting one's own."""

from datetime import timedelta
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from explorer import access
from explorer.forms import NewSystemForm
from explorer.location import Location
from explorer.models import Edit, Notebook
from explorer.notebooks.creating import copied_from, copy_system, create_system
from explorer.notebooks.slugs import slug_of
from explorer.views.common import system_page

DOUBLE_CLICK = timedelta(seconds=10)
STARTED = "Started."


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    # One's own private systems come first, and then the relay, which a newcomer should meet first.
    notebooks = sorted(
        access.readable(request.user), key=lambda n: (n.public, n.slug != "strong-club")
    )
    return render(request, "home.html", {"notebooks": notebooks})


def _create(form: NewSystemForm, location: Location | None, owner: User) -> Notebook | None:
    """Any cause of failure is left in the form."""
    if not form.is_valid():
        return None
    try:
        if location:
            return copy_system(location.notebook, form.instance, owner)
        return create_system(form.instance, owner, STARTED)
    except ValidationError as error:
        form.add_error(None, error)
        return None


def _made_by_first_click(
    form: NewSystemForm, location: Location | None, owner: User
) -> Notebook | None:
    name = form.data.get("name", "").strip()
    slug = form.data.get("slug", "").strip() or slug_of(name)
    if not (name + slug).isprintable():
        return None
    recent = Edit.objects.filter(
        user=owner,
        when__gt=timezone.now() - DOUBLE_CLICK,
        after__revision__comment=copied_from(location.notebook) if location else STARTED,
    )
    made = access.owned(owner).filter(name=name, slug=slug, pk__in=recent.values("notebook"))
    return made.first()


@require_http_methods(["GET", "POST"])
@login_required
def new(request: HttpRequest, location: Location | None = None) -> HttpResponse:
    """An empty system or, given a place, a copy of that one."""
    form = NewSystemForm(request.POST or None)
    owner = cast(User, request.user)
    notebook = _create(form, location, owner) or _made_by_first_click(form, location, owner)
    if notebook is None:
        return render(request, "new_system.html", {"form": form, "location": location})
    messages.success(request, f"{notebook} is yours, and private until you share it.")
    return redirect("notes", notebook.slug)


copy = system_page(new)
