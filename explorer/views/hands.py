"""Dealing hands, bidding them out, and the odds that come from dealing."""

from dataclasses import replace

import numpy as np
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conventions.deals.bidding import bid_on, bid_to_the_end
from conventions.deals.dealing import (
    NoFit,
    NoSuchAnswer,
    NothingShown,
    check_dealable,
    deal_pairs,
    full_deals,
)
from conventions.deals.estimates import estimates, ruled_out
from conventions.sets.sampling import draw_from
from conventions.suggestions.promised import only_words, unread_bids
from explorer.location import Location
from explorer.pages.tree import odds_id
from explorer.views.auction import explorer_page
from explorer.views.common import system_page


def _with_tellers_hand(
    request: HttpRequest, location: Location, rng: np.random.Generator, notice: str
) -> HttpResponse:
    """The page for an auction that no deal fits, with a hand for any answers to an enquiry."""
    enquiry = location.position.enquiry
    if enquiry and enquiry.known and not location.hands:
        location = location.with_hands({enquiry.teller: draw_from(rng, enquiry.known, 1).hand(0)})
        teller = location.auction.role(enquiry.teller)
        notice += f" This hand gives {teller}’s answers, but takes no account of the other calls."
    return explorer_page(request, location, notice)


@require_safe
@never_cache
@system_page
def deal(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    """Deals whichever hands the link lacks: ours, and theirs if they have a system."""
    location, rng = location.at(calls, request.GET.dict()), np.random.default_rng()
    try:
        check_dealable(location.position, location.hands)
        them = location.their_system
        dealer = full_deals if them else deal_pairs
        (hands,) = dealer(location.system, location.auction, location.all_hands, rng, 1, them)
    except NoSuchAnswer as error:
        return explorer_page(request, location, str(error))
    except NothingShown as error:
        return explorer_page(request, location, str(error), lacks_promise=True)
    except NoFit as error:
        return _with_tellers_hand(request, location, rng, str(error))
    return redirect(location.with_hands(hands).here)


@require_safe
@system_page
def bid_out(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    location = location.at(calls, request.GET.dict())
    bid = bid_on if request.GET.get("by") == "notes" else bid_to_the_end
    auction = bid(location.system, location.auction, location.hands, location.opponents)
    reached = replace(location, auction=auction)
    hand = reached.hands.get(auction.player)
    if hand and (unread := unread_bids(reached.position, hand)):
        messages.warning(
            request, f"{only_words(unread)}. Choose {auction.player}’s call, and go on."
        )
    return redirect(reached.here)


@require_safe
@system_page
def odds(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    """The next calls' sampled odds. They follow the page, so that they never hold up a click."""
    location = location.at(calls, request.GET.dict())
    chances = estimates(location.position, location.hands, location.their_system)
    never = ruled_out(location.position, (call for call in chances if not chances[call]))
    marked = [
        (odds_id(location.url(location.auction.slug_with(call))), chance, call in never)
        for call, chance in chances.items()
    ]
    return render(request, "parts/estimates.html", {"estimates": marked})
