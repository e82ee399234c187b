"""Choosing a drill, dealing its next question, and marking an answer."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from conventions.drills.exercise import Exercise, Unanswerable
from conventions.drills.rules import rule_named
from conventions.errors import BridgeError
from explorer.location import Location
from explorer.pages.auction import AuctionPanels
from explorer.pages.sharing import shared_link
from explorer.practice import progress
from explorer.practice.drill import Drill
from explorer.views.common import system_page


def _menu(request: HttpRequest, location: Location, notice: str = "") -> HttpResponse:
    start = location.at(request.GET.get("from", ""), request.GET.dict())
    drill, note = Drill.of(start, request.GET.dict()), request.GET.get("note", "")
    context = {
        "location": start,
        "notice": notice,
        "note": location.compiled.notes.get(note) if note and drill.is_narrowed else None,
        "reads": drill.can_read,
        "bids": location.system.enquiry_start or location.system.has_conditions,
    }
    if isinstance(request.user, User):
        context["due"] = progress.due_count(
            request.user, location.notebook, location.system, timezone.now()
        )
    return render(request, "practice/menu.html", context)


menu = require_safe(system_page(_menu))


@require_safe
@never_cache
@system_page
def next_question(request: HttpRequest, location: Location) -> HttpResponse:
    query = request.GET.dict()
    drill, start = Drill.of(location, query), location.at(query.get("from", ""), query).auction
    rules = [rule_named(location.system, query.get("rule", ""))]
    if query.get("drill") == "due":
        if not isinstance(request.user, User):
            return redirect("progress", location.notebook.slug)
        rules = [
            *progress.due_rules(request.user, location.notebook, location.system, timezone.now())
        ]
    for rule in rules:
        if url := drill.first_url(drill.plan(start, rule)):
            return redirect(url)
    if query.get("drill") == "due":
        messages.success(request, "Nothing more is due just now.")
        return redirect("progress", location.notebook.slug)
    return _menu(
        request, location, "The notes give no question of that kind here. Try another drill."
    )


def _page(
    request: HttpRequest, drill: Drill, asked: Exercise, status: int = 200, **context: Any
) -> HttpResponse:
    """`asked` is the question in the URL. Once it is marked, the page asks the one that follows."""
    question = asked.following() if "verdict" in context else asked
    shown = (question or asked).shown
    if question is None and asked.kind == "bid":
        shown = shown.then(asked.solution)  # type: ignore[arg-type]
    table = replace(drill.location, auction=shown, hands=asked.hands)
    context |= {
        "location": drill.location,
        "table": table,
        "board": AuctionPanels(table),
        "kind": asked.kind,
        "heading": drill.heading(asked),
        "question": question,
        "hand": asked.hands.get(asked.auction.player),
        "next_url": drill.next_url(asked.auction.vul if "from" in drill.settings else "none"),
        "link": shared_link(
            request, drill.url(question or asked), drill.location.notebook.share_key
        ),
    }
    if question:
        context |= {"action": drill.url(question), "stamp": drill.stamp(question)}
    return render(request, "practice/exercise.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@system_page
def question(request: HttpRequest, location: Location, kind: str, calls: str = "") -> HttpResponse:
    """An answer is counted by the POST, and shown by the GET that follows it."""
    drill = Drill.of(location, request.GET.dict())
    asked = drill.question(kind, calls, request.GET.dict())
    try:
        stamp = drill.stamp(asked)
    except Unanswerable as error:
        return _menu(request, location, f"This question cannot be asked: {error}.")
    posted = request.method == "POST"
    if posted and request.POST.get("stamp") != stamp:
        return _page(
            request, drill, asked, notice="The notes have changed, so that was not counted."
        )
    if not posted and "answer" not in request.GET:
        return _page(request, drill, asked)
    answer = " ".join(request.POST.getlist("answer")).strip() if posted else request.GET["answer"]
    try:
        verdict = asked.mark(answer)
    except BridgeError as error:
        return _page(request, drill, asked, 400, notice=f"{error}.")
    if not posted:
        notes = [location.compiled.notes[t] for t in verdict.topics if t in location.compiled.notes]
        return _page(request, drill, asked, verdict=verdict, notes=notes[:2])
    if isinstance(request.user, User):
        identity, now = drill.identity(asked), timezone.now()
        progress.record(
            request.user, location.notebook, identity, verdict.rules, verdict.right, now
        )
        if progress.was_right(request.user, location.notebook, identity) != verdict.right:
            messages.warning(request, "You had answered this already, and that answer stands.")
    return redirect(drill.url(asked, answer=answer or "none"))
