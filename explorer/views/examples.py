"""A system's worked examples."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.auction import Auction
from conventions.deals.checking import Verdict, replay
from explorer.location import Location
from explorer.markup import render_note
from explorer.models import Example
from explorer.pages.auction import AuctionPanels
from explorer.pages.links import add_url, edit_url
from explorer.pages.step import examples_through
from explorer.views.common import system_page


def _location_of(example: Example, location: Location) -> Location:
    query = {"west": example.west, "east": example.east, "vul": example.vul}
    return location.at(example.auction, query)


def _through_their_calls(auction: Auction) -> Auction:
    """The auction as far as the opponents' last call, since the explorer only passes for them."""
    theirs = [index for index, turn in auction.written() if not turn.ours]
    return auction.until(theirs[-1] + 1 if theirs else 0)


@require_safe
@system_page
def contents(request: HttpRequest, location: Location) -> HttpResponse:
    location = location.at(request.GET.get("through", ""), {})
    examples = [
        (example, _location_of(example, location)) for example in examples_through(location)
    ]
    return render(
        request,
        "examples.html",
        {
            "location": location,
            "examples": examples,
            "add_url": add_url(location, request.path, "example"),
        },
    )


@require_safe
@system_page
def example(request: HttpRequest, location: Location, slug: str) -> HttpResponse:
    found = next((e for e in location.compiled.examples if e.slug == slug), None)
    if found is None:
        raise Http404
    location = _location_of(found, location)
    replayed = replay(location.system, location.auction, location.hands)
    context = {
        "location": location,
        "example": found,
        "edit_url": edit_url(found, request.path),
        "panels": AuctionPanels(location),
        "commentary": render_note(found.commentary, location.notebook.slug, location.system),
        "finding": "" if replayed.verdict is Verdict.WITHIN else str(replayed),
        "bid_url": location.url(_through_their_calls(location.auction).slug),
    }
    return render(request, "example.html", context)
