"""Refines a contract's score. Each request solves one batch, and its answer asks for the next."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conventions.deals.placing import Placing
from conventions.deals.solver import Busy, NotInstalled
from conventions.deals.trial import Trial
from explorer.location import Location
from explorer.pages.placing import Names, PlacingPanel, read_signed, signed_url
from explorer.together import scoring
from explorer.together.sitting import Sitting
from explorer.views.boards import board_numbered
from explorer.views.common import system_page
from explorer.views.contract import BATCH_SECONDS
from explorer.views.seats import seat_page


def _news(
    request: HttpRequest,
    placing: Placing,
    names: Names,
    keep: Callable[[Trial], Placing],
    link: Callable[[Placing], str],
) -> HttpResponse:
    try:
        if not placing.trial.is_complete:
            placing = keep(placing.trial.solve_more(BATCH_SECONDS))
        panel = PlacingPanel(placing, names, link(placing))
    except Busy:
        panel = PlacingPanel(placing, names, link(placing), is_busy=True)
    except NotInstalled:
        panel = PlacingPanel(placing, names)
    return render(request, "parts/placing_news.html", {"panel": panel, "is_news": True})


@require_safe
@never_cache
@system_page
def of_link(request: HttpRequest, location: Location) -> HttpResponse:
    """The trial travels in the link. One that cannot be read leaves the panel as it is."""
    signed = read_signed(request.GET.get("trial", ""))
    if signed is None:
        return HttpResponse(status=204)
    placing, names = signed
    return _news(request, placing, names, Placing, lambda new: signed_url(location, new, names))


@require_safe
@seat_page
def of_board(request: HttpRequest, sitting: Sitting, number: int) -> HttpResponse:
    board = board_numbered(sitting, number)
    if not request.headers.get("HX-Request"):
        return redirect(sitting.url("board", number))
    if not board.is_over:
        raise Http404
    placing, names = scoring.placing_of(sitting, board), scoring.names_at(sitting, board)
    return _news(
        request, placing, names, lambda new: scoring.keep(board, new), lambda _: request.path
    )
