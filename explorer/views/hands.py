"""Dealing hands, bidding them out, and the odds that come from dealing."""

from dataclasses import replace

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conventions.deals.checking import bid_on
from conventions.deals.dealing import NoFit, NoSuchAnswer, deal_pairs
from conventions.sets.sampling import draw_from
from explorer.location import Place
from explorer.pages.tree import odds_id
from explorer.views.auction import explorer_page
from explorer.views.common import system_page


@require_safe
@never_cache
@system_page
def deal(request: HttpRequest, place: Place, calls: str = "") -> HttpResponse:
    """Deals whichever hands the link does not already hold."""
    place, rng = place.reading(calls, request.GET.dict()), np.random.default_rng()
    try:
        place.check_dealable()
        (pair,) = deal_pairs(place.system, place.auction, place.hands, rng, 1)
    except NoSuchAnswer as error:
        return explorer_page(request, place, str(error))
    except NoFit as error:
        opener, notice = place.auction.opener, str(error)
        if place.responder and opener is not None and not place.hands:
            place = place.holding({opener.partner: draw_from(rng, place.responder.sets, 1).hand(0)})
            notice += (
                " This hand gives responder’s answers, but takes no account of the other calls."
            )
        return explorer_page(request, place, notice)
    return redirect(place.holding(pair).here)


@require_safe
@system_page
def bid_out(request: HttpRequest, place: Place, calls: str = "") -> HttpResponse:
    place = place.reading(calls, request.GET.dict())
    return redirect(replace(place, auction=bid_on(place.system, place.auction, place.hands)).here)


@require_safe
@system_page
def odds(request: HttpRequest, place: Place, calls: str = "") -> HttpResponse:
    """Fetched after the page, so that sampling never holds up a click."""
    place = place.reading(calls, request.GET.dict())
    estimates = [
        (odds_id(place.url(place.auction.slug_with(call))), chance)
        for call, chance in place.estimates.items()
    ]
    return render(request, "parts/estimates.html", {"estimates": estimates})
