from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from conventions.errors import BridgeError
from conventions.notation import read_auction, read_shapes
from explorer.location import Location
from explorer.pages.search import Found, Terms, marked, read_terms, search
from explorer.views.common import system_page

PER_KIND, PER_PAGE = 8, 40


class Offer(NamedTuple):
    """The page of the auction or the shape that was typed."""

    label: str
    says: str
    url: str
    jumps: bool


def _offer(location: Location, typed: str) -> Offer | None:
    with suppress(BridgeError):
        shapes = read_shapes(typed)
        if location.system.enquiry_start:
            label = f"Shape {shapes[0] if len(shapes) == 1 else typed}"
            url = f"{location.root}shapes/?{urlencode({'q': typed})}"
            return Offer(label, "How responder shows it", url, jumps=True)
    with suppress(BridgeError):
        auction = read_auction(typed)
        if auction.last_bid:
            made = location.system.explain(auction)
            says = made[-1].option.meaning if made[-1].option else "No agreement"
            return Offer(f"Explore {auction}", says, location.url(auction.slug), len(made) > 1)
    return None


def _group(kind: str, matches: list[Found], terms: Terms, size: int, number: str) -> dict[str, Any]:
    paged = Paginator(matches, size).get_page(number)
    hits = [(found, marked(found.title, terms), marked(found.text, terms)) for found in paged]
    return {"kind": kind, "paged": paged, "hits": hits}


@require_safe
@system_page
def results(request: HttpRequest, location: Location) -> HttpResponse:
    """`stay` lists the matches for an auction or a shape too, as is done while typing."""
    typed, stays = request.GET.get("q", "").strip(), "stay" in request.GET
    context: dict[str, Any] = {"location": location, "typed": typed}
    try:
        terms = read_terms(typed)
    except BridgeError as error:
        # htmx would not show an error's page in place of the results.
        status = 200 if request.headers.get("HX-Trigger") == "search-box" else 400
        return render(request, "search.html", context | {"error": error}, status=status)
    if terms:
        offer = _offer(location, typed)
        if offer and offer.jumps and not stays:
            return redirect(offer.url)
        found, size, number = search(location.notebook, terms), PER_KIND, ""
        if (only := request.GET.get("in")) in found:
            found, size, number = {only: found[only]}, PER_PAGE, request.GET.get("page", "")
            context["only"] = only
        context["offer"] = offer
        context["groups"] = [_group(k, m, terms, size, number) for k, m in found.items() if m]
        context["count"] = sum(map(len, found.values()))
    return render(request, "search.html", context)
