"""The page "Read the words", on which editors accept promises and take them back."""

from collections.abc import Sequence
from functools import partial

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from conventions.editing.promises import Proposal
from conventions.tables.effort import TooLarge
from conventions.wording import counted
from explorer import access
from explorer.forms import read_id
from explorer.location import Location
from explorer.models import Notebook, Role
from explorer.notebooks import promising
from explorer.notebooks.promising import key_of, key_of_all
from explorer.pages.links import with_query
from explorer.pages.words import PER_PAGE, by_note, words_page


def _ticks(posted: QueryDict) -> set[str]:
    return set(posted.getlist("row")[:PER_PAGE])


def _chosen(posted: QueryDict, proposals: Sequence[Proposal]) -> Sequence[Proposal]:
    """A note, or the whole system, is accepted only if its proposals are those that were shown."""
    if "all" in posted:
        return proposals if posted["all"] == key_of_all(proposals) else []
    if "note" in posted:
        notes = by_note(proposals).values()
        return next((rows for rows in notes if key_of_all(rows) == posted["note"]), [])
    ticks = _ticks(posted)
    return [proposal for proposal in proposals if key_of(proposal) in ticks]


def _page_url(request: HttpRequest, ticks: set[str]) -> str:
    """The page that the form was on, with these rows ticked again."""
    query = {"page": read_id(request.POST.get("page", "")), "ticked": ".".join(sorted(ticks))}
    return with_query(request.path, {name: value for name, value in query.items() if value})


def _accept(request: HttpRequest, notebook: Notebook, user: User) -> HttpResponse:
    ticks = _ticks(request.POST)
    is_by_row = not ("all" in request.POST or "note" in request.POST)
    try:
        added = promising.accept(notebook, user, partial(_chosen, request.POST))
    except TooLarge as error:
        messages.error(request, f"Nothing was added. {error}")
        return redirect(_page_url(request, ticks))
    missed = ticks - set(map(key_of, added))
    if is_by_row and not ticks:
        messages.warning(request, "Tick the rows that you want first.")
    elif not added:
        cause = "those rows have their promises already, or have been edited"
        messages.warning(request, f"Nothing more was added: {cause}. This is what is left.")
    else:
        messages.success(request, f"Added {counted(len(added), 'promise')}.")
        if is_by_row and missed:
            left = counted(len(missed), "ticked row")
            messages.warning(request, f"Left out {left} that had been edited meanwhile.")
    return redirect(_page_url(request, set() if is_by_row or "all" in request.POST else missed))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def read(request: HttpRequest, system: str) -> HttpResponse:
    user = request.user
    if request.method == "POST" and not isinstance(user, User):
        messages.warning(request, "Nothing was added, as you are signed out. Sign in to go on.")
        return redirect_to_login(_page_url(request, _ticks(request.POST)))
    location = Location(access.system_for(request, system, Role.EDITOR))
    if request.method == "POST" and isinstance(user, User):
        return _accept(request, location.notebook, user)
    ticked = set(request.GET.get("ticked", "").split("."))
    page = words_page(location, request.GET.get("page"), ticked)
    return render(request, "words.html", {"location": location, **page._asdict()})


@require_POST
def undo(request: HttpRequest, system: str, pk: int) -> HttpResponse:
    back = reverse("changes" if request.POST.get("back") == "changes" else "words", args=[system])
    if not isinstance(request.user, User):
        messages.warning(request, "Nothing was undone, as you are signed out. Sign in to go on.")
        return redirect("login")
    notebook = access.system_for(request, system, Role.EDITOR)
    notes, rows_left = promising.undo(notebook, request.user, read_id(str(pk)) or 0)
    if notes:
        messages.success(request, f"Took those promises out of {counted(notes, 'note')}.")
    elif not rows_left:
        messages.success(request, "Those promises are out of the notes already.")
    if rows_left:
        messages.warning(request, f"Left {counted(rows_left, 'row')} that had been edited since.")
    return redirect(back)
