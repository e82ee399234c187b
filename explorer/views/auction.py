from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from explorer.location import Place
from explorer.pages.auction import Board
from explorer.pages.hands import Holding
from explorer.pages.sharing import keyed_links, shared_link
from explorer.pages.tree import branch_at
from explorer.views.common import CORRECTABLE_PAGES, system_page, with_options


def explorer_page(request: HttpRequest, place: Place, notice: str = "") -> HttpResponse:
    context = {
        "place": place,
        "board": Board(place, their_box=request.GET.get("box") == "theirs"),
        "holding": Holding(place),
        "branch": branch_at(place, place.position),
        "link": shared_link(request, place.here, place.notebook.share_key),
        "keyed_links": keyed_links(request, place),
        "notice": notice,
    }
    return render(request, "auction.html", context)


@require_safe
@system_page
def explore(request: HttpRequest, place: Place, calls: str = "") -> HttpResponse:
    place = place.reading(calls, request.GET.dict())
    if calls != place.auction.slug:
        return redirect(with_options(place.here, request))
    return explorer_page(request, place)


@require_safe
@system_page
def go(request: HttpRequest, place: Place) -> HttpResponse:
    """From a typed auction and hands to their address, on the kind of page that `page` names."""
    place = place.reading(request.GET.get("q", ""), request.GET.dict())
    page = request.GET.get("page", "")
    if page not in CORRECTABLE_PAGES:
        page = "auction"
    return redirect(with_options(place.url(place.auction.slug, page), request))
