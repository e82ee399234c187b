"""The drill "Place the contract": a turn of the relayer's, and the result."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from conventions.drills.exercise import Unanswerable
from conventions.drills.place_contract import PlaceTheContract
from conventions.errors import BridgeError
from conventions.notation import read_call
from explorer.location import Location
from explorer.pages.auction import AuctionPanels
from explorer.pages.place_contract import Outcome, RelayersTurn
from explorer.pages.placing import PlacingPanel
from explorer.pages.sharing import shared_link
from explorer.practice import placed, progress
from explorer.practice.drill import Drill
from explorer.practice.place_contract import PlacingDrill, stamp_of
from explorer.views.common import system_page
from explorer.views.practice import NOTES_CHANGED, cannot_be_asked, warn_if_signed_out


def _result(request: HttpRequest, drill: PlacingDrill, deal: PlaceTheContract) -> dict[str, Any]:
    """The try that was counted is shown as it was stored, so that it agrees with the tally."""
    notebook, identity = drill.location.notebook, drill.identity(deal)
    outcome = Outcome(deal, replace(drill.seen(deal), hands=deal.hands))
    counted = tally = None
    if isinstance(request.user, User):
        counted = placed.counted(request.user, notebook, identity, deal)
        tally = progress.placing_tally(request.user, notebook)
    carried = outcome.carried(counted, identity) if counted else outcome.carried(deal.placing)
    return {
        "outcome": outcome,
        "panel": PlacingPanel(carried.placing, carried.names, carried.url(drill.location)),
        "suggested_result": carried.suggested_result(),
        "tally": tally,
        "is_counted": counted is not None,
    }


def _page(
    request: HttpRequest,
    drill: PlacingDrill,
    deal: PlaceTheContract,
    notice: str = "",
    status: int = 200,
) -> HttpResponse:
    notebook, seen = drill.location.notebook, drill.seen(deal)
    context: dict[str, Any] = {
        "location": drill.location,
        "deal": deal,
        "notice": notice,
        "next_url": drill.next_url(deal),
        "link": shared_link(request, drill.url(deal.at_start), notebook.share_key),
    }
    if deal.auction.finished:
        return render(request, "practice/placed.html", context | _result(request, drill, deal))
    context |= {
        "table": seen,
        "panels": AuctionPanels(seen),
        "turn": RelayersTurn(deal, seen),
        "action": drill.url(deal),
        "stamp": stamp_of(deal),
    }
    return render(request, "practice/place.html", context, status=status)


def _counted(request: HttpRequest, drill: PlacingDrill, deal: PlaceTheContract) -> PlaceTheContract:
    """The deal as it stands for a player who is signed in. Once counted, it may be bid afresh."""
    if not isinstance(request.user, User):
        warn_if_signed_out(request)
        return deal
    notebook, identity = drill.location.notebook, drill.identity(deal)
    if progress.was_answered(request.user, notebook, identity):
        return deal
    called, deal = deal, drill.keeping_to_first_calls(request.session, deal)
    if deal != called:
        messages.warning(request, "You had called there already, and that call stands.")
    if deal.auction.finished:
        placed.count(request.user, notebook, identity, deal.placing, timezone.now())
    return deal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@system_page
def play(request: HttpRequest, location: Location, calls: str) -> HttpResponse:
    """A POST makes the relayer's call, and leads to the link of the next turn or of the result."""
    query = request.GET.dict()
    drill = PlacingDrill.of(Drill.of(location, query))
    deal = drill.deal(calls, query)
    if deal.auction.finished:
        return _page(request, drill, deal)
    try:
        deal.check()
    except Unanswerable as error:
        return cannot_be_asked(request, location, error)
    if request.method != "POST":
        return _page(request, drill, deal)
    if request.POST.get("stamp") != stamp_of(deal):
        return _page(request, drill, deal, NOTES_CHANGED)
    try:
        later = deal.after(read_call(request.POST.get("answer", "")))
    except BridgeError as error:
        return _page(request, drill, deal, f"{error}.", status=400)
    return redirect(drill.url(_counted(request, drill, later)))
