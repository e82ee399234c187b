"""The opponents: choosing their system, and having them call."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from explorer import access
from explorer.location import Location
from explorer.pages.auction import Setting
from explorer.views.common import calls_shown, system_page


@require_safe
@system_page
def choose(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    """The systems that the opponents can play, each as a link back to the auction."""
    location = location.at(calls, request.GET.dict())
    in_use = filter(None, [location.notebook, location.them])
    systems = dict.fromkeys([*in_use, *access.readable(request.user).order_by("name")])
    choices = [
        Setting(them.name, replace(location, them=them).here, them == location.them)
        for them in systems
    ]
    without = replace(location, them=None, their_hands={})
    context = {
        "location": location,
        "choices": [*choices, Setting("No system", without.here, location.them is None)],
        "hidden": replace(location, them=None).params,
    }
    return render(request, "opponents.html", context)


@require_safe
@system_page
def reply(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    """Redirects to the auction with the opponents' answer to our new calls."""
    location = location.at(calls, request.GET.dict())
    auction, since = location.auction, calls_shown(request)
    if location.opponents:
        last = len(auction.calls) - 1
        auction = location.opponents.reply(auction, last if since is None else since)
    return redirect(replace(location, auction=auction).here)
