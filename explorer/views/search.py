"""The search pages: of one system, and of all that the visitor may read."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from conventions.errors import BridgeError
from explorer.location import Location
from explorer.pages.search_across import by_interest, search_across
from explorer.pages.search_results import auction_fault, offer_for, search_results
from explorer.pages.search_terms import read_terms
from explorer.views.common import system_page

HITS_A_SYSTEM = 3


def _refused(request: HttpRequest, context: dict[str, Any], error: BridgeError) -> HttpResponse:
    # htmx would not show an error's page in place of the results.
    status = 200 if request.headers.get("HX-Trigger") == "search-box" else 400
    return render(request, "search.html", context | {"error": error}, status=status)


@require_safe
@cache_control(private=True)  # Even a public system's page may point to a private one.
@system_page
def results(request: HttpRequest, location: Location) -> HttpResponse:
    """Lists the matches, or goes to a typed auction or shape. `stay`, sent while typing, lists."""
    typed, stays = request.GET.get("q", "").strip(), "stay" in request.GET
    context: dict[str, Any] = {"location": location, "typed": typed}
    try:
        terms = read_terms(typed)
    except BridgeError as error:
        return _refused(request, context, error)
    if terms:
        offer = offer_for(location, typed)
        if offer and offer.jumps and not stays:
            return redirect(offer.url)
        only, number = request.GET.get("in", ""), request.GET.get("page", "")
        found = search_results(location, terms, only, number)
        fault = "" if offer else auction_fault(typed, has_matches=found.total > 0)
        context |= {"offer": offer, "fault": fault, **found._asdict()}
        if not (found.total or found.only or fault or (offer and offer.is_agreed)):
            others = by_interest(request.user).exclude(pk=location.notebook.pk)
            context["across"] = search_across(others, typed, terms, start=0, hits=1)
    return render(request, "search.html", context)


@require_safe
@cache_control(private=True)
def everywhere(request: HttpRequest) -> HttpResponse:
    """Lists the best matches of each system. `from` goes on where a search had to stop."""
    typed, skipped = request.GET.get("q", "").strip(), request.GET.get("from", "")
    context: dict[str, Any] = {"typed": typed}
    try:
        terms = read_terms(typed)
    except BridgeError as error:
        return _refused(request, context, error)
    if terms:
        start = int(skipped[:9]) if skipped.isdecimal() else 0
        across = search_across(by_interest(request.user), typed, terms, start, HITS_A_SYSTEM)
        fault = auction_fault(typed, has_matches=bool(across.found))
        context |= {"across": across, "total": across.total, "fault": fault}
    return render(request, "search.html", context)
