"""A player's own progress in the drills."""

from typing import NamedTuple, cast
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from conventions.auction import Vulnerability
from explorer.location import Place
from explorer.models import RuleCard
from explorer.practice.progress import Standing, forget, progress_of
from explorer.views.common import system_page

_VULNERABLE = {
    Vulnerability.WE: "we are vulnerable",
    Vulnerability.THEY: "they are vulnerable",
    Vulnerability.BOTH: "both vulnerable",
}


class Line(NamedTuple):
    title: str
    vulnerable: str  # Tells apart two rules for the same calls.
    url: str
    drill_url: str
    card: RuleCard


def _line(place: Place, standing: Standing) -> Line:
    rule, card = standing
    drill_url = f"{place.root}practice/next/?{urlencode({'rule': rule.key})}"
    if rule.target:
        auction = rule.target.after
        url = Place(place.notebook, auction).here
        return Line(rule.name, _VULNERABLE.get(auction.vul, ""), url, drill_url, card)
    note = place.compiled.notes.get(rule.key)
    return Line(note.title if note else rule.name, "", place.note_url(rule.key), drill_url, card)


@system_page
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def progress(request: HttpRequest, place: Place) -> HttpResponse:
    player, now = cast(User, request.user), timezone.now()
    if request.POST.get("forget") == "yes":
        forget(player, place.notebook)
        messages.success(request, "Your practice history in this system is forgotten.")
        return redirect("progress", place.notebook.slug)
    found = progress_of(player, place.notebook, place.system, now)
    context = {
        "place": place,
        "now": now,
        "progress": found,
        "due": [_line(place, standing) for standing in found.due],
        "more_due": found.due_count - len(found.due),
        "upcoming": [_line(place, standing) for standing in found.upcoming],
        "weakest": [_line(place, standing) for standing in found.weakest],
    }
    return render(request, "progress.html", context)
