"""Choosing a drill, dealing its next exercise, and marking an answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from conventions.auction import Auction
from conventions.drills.exercise import Exercise, ExerciseKind, Marking, Unanswerable
from conventions.drills.rules import Rule
from conventions.drills.syllabus import rule_named
from conventions.errors import BridgeError
from conventions.system import System
from explorer import access
from explorer.location import Location
from explorer.models import Notebook
from explorer.pages.auction import AuctionPanels
from explorer.pages.links import table_url
from explorer.pages.sharing import shared_link
from explorer.practice import progress
from explorer.practice.drill import Drill, DrillKind, stamp_of
from explorer.practice.place_contract import PlacingDrill
from explorer.practice.table import LiveTable
from explorer.views.common import system_page

NOTES_LINKED = 2
NOTES_CHANGED = "The notes have changed, so that was not counted."


def _how_asking_starts(system: System) -> str:
    """A line for the drill in which the player answers an enquiry. Empty if there is none."""
    if len(system.enquiry_starts) != 1:
        return "Partner keeps asking." if system.enquiry_starts else ""
    auction = system.enquiry_starts[0].auction
    enquiry = system.position(auction).enquiry
    if len(auction.sequence) == 1 and (enquiry is None or enquiry.awaits_answer):
        return f"Partner opens {auction} and keeps asking."
    return f"After {auction}, partner keeps asking."


def _menu(request: HttpRequest, location: Location, notice: str = "") -> HttpResponse:
    query, system = request.GET.dict(), location.system
    start = location.at(query.get("from", ""), query)
    drill = Drill.of(start, query)
    context = {
        "location": start,
        "notice": notice,
        "note": None,
        "asking_starts": _how_asking_starts(system),
        "can_read": drill.can_read,
        # After mere passes, the drill could not keep to the chosen start.
        "can_place": drill.can_read and (start.auction.sequence or not start.auction.calls),
        "can_bid": system.has_conditions or system.has_promises,
        "opponents": access.possible_opponents(request.user, location.notebook, location.them),
        "table_url": table_url(start, drill.note),
    }
    if drill.note and drill.is_narrowed:
        context["note"] = location.compiled.notes.get(drill.note)
    if isinstance(request.user, User):
        context["due"] = progress.due_count(request.user, location.notebook, system, timezone.now())
    return render(request, "practice/menu.html", context)


menu = require_safe(system_page(_menu))


def cannot_be_asked(request: HttpRequest, location: Location, why: Unanswerable) -> HttpResponse:
    return _menu(request, location, f"This question cannot be asked: {why}.")


def _next_due(request: HttpRequest, drill: Drill, start: Auction) -> HttpResponse:
    """Leads to an exercise on the most pressing rule that has one, or else to the progress page."""
    notebook, system = drill.location.notebook, drill.location.system
    if isinstance(request.user, User):
        for rule in progress.due_rules(request.user, notebook, system, timezone.now()):
            if url := drill.new_url(start, rule):
                return redirect(url)
        messages.success(request, "Nothing more is due just now.")
    return redirect("progress", notebook.slug)


@require_safe
@never_cache
@system_page
def next_exercise(request: HttpRequest, location: Location) -> HttpResponse:
    """Deals an exercise, and leads to its own link."""
    query = request.GET.dict()
    drill = Drill.of(location, query)
    start = location.at(query.get("from", ""), query).auction
    if drill.kind is DrillKind.DUE:
        return _next_due(request, drill, start)
    if drill.kind is DrillKind.PLACE:
        url = PlacingDrill.of(drill).new_url(start)
    else:
        url = drill.new_url(start, rule_named(location.system, query.get("rule", "")))
    if url:
        return redirect(url)
    notice = "The notes give no question of that kind here. Try another drill."
    return _menu(request, location, notice)


def _page(
    request: HttpRequest,
    drill: Drill,
    asked: Exercise,
    *,
    marking: Marking | None = None,
    notice: str = "",
    status: int = 200,
) -> HttpResponse:
    """The page for the exercise in the URL. Once that is marked, it asks the one that follows."""
    location = drill.location
    exercise = asked.following() if marking else asked
    shown = exercise.shown if exercise else asked.shown_at_end
    # The page draws their cards, and links that hold them, only once no question is open.
    theirs = asked.opponents.hands if asked.opponents else {}
    table = replace(location, auction=shown, hands=asked.hands, their_hands=theirs)
    context: dict[str, Any] = {
        "location": location,
        "table": table,
        "panels": AuctionPanels(table, marks_suggestions=bool(theirs)),
        "heading": drill.heading(asked),
        "notice": notice,
        "marking": marking,
        "exercise": exercise,
        "hand": asked.hand,
        "next_url": drill.next_url(asked),
        "link": shared_link(request, drill.url(exercise or asked), location.notebook.share_key),
    }
    if theirs:
        context["live"] = LiveTable(table, asked.auction.player)
    if marking:
        notes = location.compiled.notes
        context["notes"] = [notes[slug] for slug in marking.topics if slug in notes][:NOTES_LINKED]
    if exercise:
        context["form_template"] = f"practice/ask_{exercise.kind}.html"
        context["action"] = drill.url(exercise)
        context["stamp"] = stamp_of(exercise)
    else:
        context["ending"] = asked.ending
    return render(request, "practice/exercise.html", context, status=status)


def warn_if_signed_out(request: HttpRequest) -> None:
    """For a visitor's answer. Its form says whether the question was put to a signed-in player."""
    if "signed-in" in request.POST:
        messages.warning(request, "Your sign-in has ended. Nothing counts until you sign in again.")


def _count_answer(
    request: HttpRequest, notebook: Notebook, identity: str, rules: Sequence[Rule], *, right: bool
) -> None:
    """Adds an answer to the history of a player who is signed in."""
    if not isinstance(request.user, User):
        warn_if_signed_out(request)
        return
    progress.record(request.user, notebook, identity, rules, right, timezone.now())
    if progress.was_right(request.user, notebook, identity) != right:
        messages.warning(request, "You had answered this already, and that answer stands.")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@system_page
def exercise(
    request: HttpRequest, location: Location, kind: ExerciseKind, calls: str = ""
) -> HttpResponse:
    """Asks one exercise. An answer is counted by the POST, and shown by the GET that follows it."""
    query = request.GET.dict()
    drill = Drill.of(location, query)
    asked = drill.exercise(kind, calls, query)
    try:
        stamp = stamp_of(asked)
    except Unanswerable as error:
        return cannot_be_asked(request, location, error)

    if request.method == "POST":
        if request.POST.get("stamp") != stamp:
            return _page(request, drill, asked, notice=NOTES_CHANGED)
        answer = " ".join(request.POST.getlist("answer")).strip()
    elif "answer" in query:
        answer = query["answer"]
    else:
        return _page(request, drill, asked)

    try:
        marking = asked.mark(answer)
    except BridgeError as error:
        return _page(request, drill, asked, notice=f"{error}.", status=400)
    if request.method != "POST":
        return _page(request, drill, asked, marking=marking)
    if marking.is_counted:
        identity = drill.identity(asked)
        _count_answer(request, location.notebook, identity, marking.rules, right=marking.right)
    return redirect(drill.url(asked, answer=answer or "none"))  # A link drops what is empty.
