"""A seat at a table: taking it, its overview of the set, and ending the table."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from explorer.models.tables import GUEST_TABLE_LIFE, MAX_NAME
from explorer.pages.sharing import shared_link
from explorer.together import seating
from explorer.together.invitation import invitation_for
from explorer.together.sitting import Sitting
from explorer.together.standing import SetStanding
from explorer.together.summary import SetSummary
from explorer.views.common import View, is_htmx

STOP_ASKING = 286  # For htmx.


def _refusal(request: HttpRequest, *, is_private: bool) -> HttpResponse:
    """An open page keeps what was typed in it, and is only told."""
    context = {"is_private": is_private, "days": GUEST_TABLE_LIFE.days}
    if is_htmx(request) and not is_private:
        return render(request, "table/no_seat.html#news", context, status=STOP_ASKING)
    return render(request, "table/no_seat.html", context, status=404)


def seat_link(view: View) -> View:
    """Turns the URL's token into a Sitting, if the visitor may read its system."""

    @wraps(view)
    @never_cache
    def wrapped(request: HttpRequest, system: str, token: str, **kwargs: Any) -> HttpResponse:
        try:
            sitting = seating.sitting_at(request, token)
        except (seating.NoSuchSeat, seating.PrivateSystem) as error:
            return _refusal(request, is_private=isinstance(error, seating.PrivateSystem))
        response = view(request, sitting, **kwargs)
        response.headers["X-Robots-Tag"] = "noindex"
        return response

    return wrapped


def seat_page(view: View) -> View:
    """As `seat_link`, for a page that only the one who has taken the seat may see."""

    @seat_link
    @wraps(view)
    def wrapped(request: HttpRequest, sitting: Sitting, **kwargs: Any) -> HttpResponse:
        if seating.is_seated(request, sitting):
            return view(request, sitting, **kwargs)
        if is_htmx(request):
            return HttpResponseClientRedirect(sitting.url())
        return redirect(sitting.url())

    return wrapped


def overview_context(request: HttpRequest, sitting: Sitting) -> dict[str, Any]:
    location = sitting.location
    return {
        "location": location,
        "sitting": sitting,
        "standing": SetStanding(sitting),
        "summary": SetSummary(sitting),
        "invitation": invitation_for(request, sitting),
        "own_link": shared_link(request, sitting.url(), location.notebook.share_key),
        "may_claim": seating.may_claim(request, sitting),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@seat_link
def seat(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    """The overview. A seat is first taken by a POST, so a chat app's preview takes none."""
    is_reserved = seating.is_reserved(request, sitting.place)
    if request.method == "POST" and not is_reserved:
        seating.take_seat(request, sitting, seating.guest_name(request.POST.get("name", "")))
        onward = None if sitting.place.is_taken else SetStanding(sitting).onward
        return redirect(onward.url if onward else sitting.url())
    if seating.is_seated(request, sitting):
        seating.remember(request, sitting.place)
        return render(request, "table/overview.html", overview_context(request, sitting))
    context = {
        "location": sitting.location,
        "sitting": sitting,
        "boards": len(sitting.boards),
        "is_reserved": is_reserved,
        "is_partners": seating.holds_other_seat(request, sitting),
        "longest_name": MAX_NAME,
    }
    return render(request, "table/take_seat.html", context)


@require_POST
@seat_page
def new_link(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    seating.renew_partners_link(sitting)
    return redirect(sitting.url())


@require_http_methods(["GET", "HEAD", "POST"])
@seat_link
def delete(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    """Asks first. A member may decline a seat in this way, without taking it."""
    if seating.is_reserved(request, sitting.place):
        return redirect(sitting.url())
    if request.method != "POST":
        context = {"location": sitting.location, "sitting": sitting}
        return render(request, "table/delete.html", context)
    seating.delete_table(sitting)
    messages.success(request, "The table is deleted.")
    return redirect("home")
