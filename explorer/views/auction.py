from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from explorer.board import Board
from explorer.place import Place
from explorer.sharing import shared_link
from explorer.tree import branch_at
from explorer.views.common import system_page


@require_safe
@system_page
def explore(request: HttpRequest, place: Place, calls: str = "") -> HttpResponse:
    place = place.reading(calls, request.GET.dict())
    if calls != place.auction.slug:
        return redirect(place.here)
    context = {
        "place": place,
        "board": Board(place, their_box=request.GET.get("box") == "theirs"),
        "branch": branch_at(place, place.position),
        "link": shared_link(request, place.here),
    }
    return render(request, "auction.html", context)


@require_safe
@system_page
def go(request: HttpRequest, place: Place) -> HttpResponse:
    return redirect(place.reading(request.GET.get("q", ""), request.GET.dict()).here)
