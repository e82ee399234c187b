from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.auction import Auction
from conventions.deals.checking import Verdict, replay
from explorer.location import Place
from explorer.markup import render_note
from explorer.models import Example
from explorer.pages.auction import Board
from explorer.pages.editing import add_url, edit_url
from explorer.views.common import system_page


def _place_of(example: Example, place: Place) -> Place:
    query = {"west": example.west, "east": example.east, "vul": example.vul}
    return place.reading(example.auction, query)


def _through_their_calls(auction: Auction) -> Auction:
    """The explorer supplies only passes for the opponents, so a player starts after their calls."""
    theirs = [index for index, turn in auction.written() if not turn.ours]
    return auction.until(theirs[-1] + 1 if theirs else 0)


@require_safe
@system_page
def contents(request: HttpRequest, place: Place) -> HttpResponse:
    place = place.reading(request.GET.get("through", ""), {})
    examples = [(example, _place_of(example, place)) for example in Board(place).examples]
    return render(
        request,
        "examples.html",
        {"place": place, "examples": examples, "add_url": add_url(place, request.path, "example")},
    )


@require_safe
@system_page
def example(request: HttpRequest, place: Place, slug: str) -> HttpResponse:
    found = next((e for e in place.compiled.examples if e.slug == slug), None)
    if found is None:
        raise Http404
    place = _place_of(found, place)
    replayed = replay(place.system, place.auction, place.hands)
    context = {
        "place": place,
        "example": found,
        "edit_url": edit_url(found, request.path),
        "board": Board(place),
        "commentary": render_note(found.commentary, place.notebook.slug, place.system),
        "finding": "" if replayed.verdict is Verdict.WITHIN else str(replayed),
        "bid_url": place.url(_through_their_calls(place.auction).slug),
    }
    return render(request, "example.html", context)
