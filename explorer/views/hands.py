"""Dealing hands, bidding them out, and the odds that come from dealing."""

from dataclasses import replace

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conventions.deals.bidding import bid_on
from conventions.deals.dealing import NoFit, NoSuchAnswer, check_dealable, deal_pairs
from conventions.deals.estimates import estimates
from conventions.sets.sampling import draw_from
from explorer.location import Location
from explorer.pages.tree import odds_id
from explorer.views.auction import explorer_page
from explorer.views.common import system_page


@require_safe
@never_cache
@system_page
def deal(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    """Deals whichever hands the link does not already hold."""
    location, rng = location.at(calls, request.GET.dict()), np.random.default_rng()
    try:
        check_dealable(location.position, location.hands)
        (pair,) = deal_pairs(location.system, location.auction, location.hands, rng, 1)
    except NoSuchAnswer as error:
        return explorer_page(request, location, str(error))
    except NoFit as error:
        opener, notice = location.auction.opener, str(error)
        if location.told and opener is not None and not location.hands:
            location = location.with_hands(
                {opener.partner: draw_from(rng, location.told.sets, 1).hand(0)}
            )
            notice += (
                " This hand gives responder’s answers, but takes no account of the other calls."
            )
        return explorer_page(request, location, notice)
    return redirect(location.with_hands(pair).here)


@require_safe
@system_page
def bid_out(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    location = location.at(calls, request.GET.dict())
    return redirect(
        replace(location, auction=bid_on(location.system, location.auction, location.hands)).here
    )


@require_safe
@system_page
def odds(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    """Fetched after the page, so that sampling never holds up a click."""
    location = location.at(calls, request.GET.dict())
    chances = estimates(location.position, location.hands)
    marked = [
        (odds_id(location.url(location.auction.slug_with(call))), chance)
        for call, chance in chances.items()
    ]
    return render(request, "parts/estimates.html", {"estimates": marked})
