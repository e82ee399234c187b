"""The search page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from conventions.errors import BridgeError
from explorer.location import Location
from explorer.pages.search_results import offer_for, search_results
from explorer.pages.search_terms import read_terms
from explorer.views.common import system_page


@require_safe
@system_page
def results(request: HttpRequest, location: Location) -> HttpResponse:
    """Lists the matches, or goes to a typed auction or shape. `stay`, sent while typing, lists."""
    typed, stays = request.GET.get("q", "").strip(), "stay" in request.GET
    context: dict[str, Any] = {"location": location, "typed": typed}
    try:
        terms = read_terms(typed)
    except BridgeError as error:
        # htmx would not show an error's page in place of the results.
        status = 200 if request.headers.get("HX-Trigger") == "search-box" else 400
        return render(request, "search.html", context | {"error": error}, status=status)
    if terms:
        offer = offer_for(location, typed)
        if offer and offer.jumps and not stays:
            return redirect(offer.url)
        only, number = request.GET.get("in", ""), request.GET.get("page", "")
        context |= {"offer": offer, **search_results(location, terms, only, number)._asdict()}
    return render(request, "search.html", context)
