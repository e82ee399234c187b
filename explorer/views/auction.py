from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from explorer.location import Location
from explorer.pages.auction import AuctionPanels
from explorer.pages.hands import HandPanels
from explorer.pages.sharing import keyed_links, shared_link
from explorer.pages.tree import branch_at
from explorer.views.common import CORRECTABLE_PAGES, system_page, with_options


def explorer_page(request: HttpRequest, location: Location, notice: str = "") -> HttpResponse:
    context = {
        "location": location,
        "board": AuctionPanels(location, their_box=request.GET.get("box") == "theirs"),
        "holding": HandPanels(location),
        "branch": branch_at(location, location.position),
        "link": shared_link(request, location.here, location.notebook.share_key),
        "keyed_links": keyed_links(request, location),
        "notice": notice,
    }
    return render(request, "auction.html", context)


@require_safe
@system_page
def explore(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    location = location.at(calls, request.GET.dict())
    if calls != location.auction.slug:
        return redirect(with_options(location.here, request))
    return explorer_page(request, location)


@require_safe
@system_page
def go(request: HttpRequest, location: Location) -> HttpResponse:
    """From a typed auction and hands to their address, on the kind of page that `page` names."""
    location = location.at(request.GET.get("q", ""), request.GET.dict())
    page = request.GET.get("page", "")
    if page not in CORRECTABLE_PAGES:
        page = "auction"
    return redirect(with_options(location.url(location.auction.slug, page), request))
