"""The explorer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from explorer.location import Location
from explorer.pages.auction import AuctionPanels
from explorer.pages.contract import contract_url
from explorer.pages.decoder import DecoderPanels
from explorer.pages.hands import HandPanel
from explorer.pages.links import practice_menu_url, table_url
from explorer.pages.offers import Offers
from explorer.pages.preview import preview_of, title_of
from explorer.pages.sharing import keyed_links, shared_link
from explorer.pages.shown import players_shown
from explorer.pages.step import StepPanels
from explorer.pages.suggestions import SuggestionPanel
from explorer.pages.tree import branch_at
from explorer.views.common import CORRECTABLE_PAGES, system_page, with_options


def explorer_page(
    request: HttpRequest, location: Location, notice: str = "", *, lacks_promise: bool = False
) -> HttpResponse:
    context = {
        "location": location,
        "auction": location.auction,
        "title": title_of(location),
        "preview": preview_of(location),
        "panels": AuctionPanels(
            location, request.GET.get("box") == "theirs", marks_suggestions=True
        ),
        "suggestions": SuggestionPanel(location),
        "hand_panel": HandPanel(location),
        "decoder": DecoderPanels.at(location),
        "players": players_shown(location),
        "step": StepPanels(location),
        "offers": Offers(location) if location.may_edit else None,
        "practice_menu_url": practice_menu_url(location),
        "table_url": table_url(location),
        "solve_url": contract_url(location),
        "branch": branch_at(location, location.position),
        "link": shared_link(request, location.here, location.notebook.share_key),
        "keyed_links": keyed_links(request, location),
        "notice": notice,
        "lacks_promise": lacks_promise,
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
    """Redirects a typed auction and hands to their address, on the page that `page` names."""
    location = location.at(request.GET.get("q", ""), request.GET.dict())
    page = request.GET.get("page", "")
    if page not in CORRECTABLE_PAGES:
        page = "auction"
    return redirect(with_options(location.url(location.auction.slug, page), request))
