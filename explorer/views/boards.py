"""A board at a table: its page, a call, taking one back, and the news for a page that is open."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from conventions.call import CALL, Call
from conventions.errors import Illegal
from explorer.models import TableBoard
from explorer.together import calling, seating
from explorer.together.finished import Finished
from explorer.together.result import Result
from explorer.together.sight import Sight
from explorer.together.sitting import Sitting
from explorer.together.standing import SetStanding
from explorer.views.common import is_htmx
from explorer.views.seats import overview_context, seat_page


def board_numbered(sitting: Sitting, number: int) -> TableBoard:
    """As it stood when this request first read the set."""
    if not 1 <= number <= len(sitting.boards):
        raise Http404
    return sitting.boards[number - 1]


def board_context(sitting: Sitting, number: int) -> dict[str, Any]:
    board = board_numbered(sitting, number)
    return {
        "location": sitting.location,
        "sitting": sitting,
        "standing": SetStanding(sitting, number),
        "sight": Sight.of(sitting, board),
        "in_file": board.number_in_file,
        "result": Result(Finished(sitting, board)) if board.is_over else None,
    }


def after_posting(
    request: HttpRequest, sitting: Sitting, number: int, notice: str = ""
) -> HttpResponse:
    """The board as it now stands, with the reason for anything that was not done."""
    if not is_htmx(request):
        if notice:
            messages.warning(request, notice)
        return redirect(sitting.url("board", number))
    context = {**board_context(sitting, number), "notice": notice, "has_moved": True}
    return render(request, "table/board_news.html", context)


def _not_made(sitting: Sitting, number: int, call: Call, after: str) -> str:
    """Why a call was not made. It is empty if the same call got there first, as by a double tap."""
    bidding = board_numbered(sitting, number).bidding
    made = {
        str(n): c for n, c in enumerate(bidding.calls) if bidding.dealer.after(n) == sitting.seat
    }
    if made.get(after) == call:
        return ""
    return f"Your {call} was not made, as the auction had changed. This is how it stands now."


@require_http_methods(["GET", "HEAD", "POST"])
@seat_page
def board(request: HttpRequest, sitting: Sitting, number: int) -> HttpResponse:
    if request.method != "POST":
        seating.remember(request, sitting.place)
        return render(request, "table/board.html", board_context(sitting, number))
    call, stamp = CALL.get(request.POST.get("answer", "")), request.POST.get("stamp", "")
    notice = "That is not a legal call."
    with suppress(Illegal):
        if call and calling.make_call(sitting, number, stamp, call):
            notice = ""
        elif call:
            notice = _not_made(sitting, number, call, request.POST.get("after", ""))
    return after_posting(request, sitting, number, notice)


@require_POST
@seat_page
def take_back(request: HttpRequest, sitting: Sitting, number: int) -> HttpResponse:
    notice = ""
    if not calling.take_back(sitting, number, request.POST.get("stamp", "")):
        calls = board_numbered(sitting, number).bidding.calls
        if str(len(calls)) != request.POST.get("leaves"):  # Or else a first tap has done it.
            notice = "Nothing was taken back, as the auction had moved on."
    return after_posting(request, sitting, number, notice)


@seat_page
def _changes(request: HttpRequest, sitting: Sitting, number: int = 0) -> HttpResponse:
    if not number:
        return render(request, "table/overview.html#news", overview_context(request, sitting))
    has_moved = request.GET.get("shown") != board_numbered(sitting, number).stamp
    context = {**board_context(sitting, number), "has_moved": has_moved}
    return render(request, "table/board_news.html", context)


@require_safe
def news(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
    """The parts of an open page that have changed. Most often none has, and that is one query."""
    if seating.stamps_at([token]).get(token) == request.GET.get("seen", ""):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return _changes(request, token=token, **kwargs)
