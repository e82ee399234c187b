"""A player's own progress in the drills."""

from typing import NamedTuple, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from conventions.auction import Vulnerability
from explorer.location import Location
from explorer.models import RuleCard
from explorer.practice.drill import drill_url
from explorer.practice.progress import RuleProgress, forget, progress_of
from explorer.views.common import system_page

_VULNERABLE = {
    Vulnerability.WE: "we are vulnerable",
    Vulnerability.THEY: "they are vulnerable",
    Vulnerability.BOTH: "both vulnerable",
}


class RuleLine(NamedTuple):
    title: str
    vulnerable: str  # Tells apart two rules for the same calls.
    url: str
    drill_url: str
    card: RuleCard


def _line(location: Location, rule_progress: RuleProgress) -> RuleLine:
    rule, card = rule_progress
    if rule.target:
        auction = rule.target.after
        title, url = rule.name, Location(location.notebook, auction).here
        vulnerable = _VULNERABLE.get(auction.vul, "")
    else:
        note = location.compiled.notes.get(rule.key)
        title = note.title if note else rule.name
        url, vulnerable = location.note_url(rule.key), ""
    return RuleLine(title, vulnerable, url, drill_url(location, {"rule": rule.key}), card)


@system_page
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def progress(request: HttpRequest, location: Location) -> HttpResponse:
    player, now = cast(User, request.user), timezone.now()
    if request.POST.get("forget") == "yes":
        forget(player, location.notebook)
        messages.success(request, "Your practice history in this system is forgotten.")
        return redirect("progress", location.notebook.slug)
    found = progress_of(player, location.notebook, location.system, now)
    context = {
        "location": location,
        "now": now,
        "progress": found,
        "due": [_line(location, each) for each in found.due],
        "more_due": found.due_count - len(found.due),
        "upcoming": [_line(location, each) for each in found.upcoming],
        "weakest": [_line(location, each) for each in found.weakest],
    }
    return render(request, "progress.html", context)
