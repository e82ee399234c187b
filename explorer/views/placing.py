"""Refines a contract's score. Each request solves one batch, and its answer asks for the next."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conventions.deals.placing import Placing
from conventions.deals.solver import Busy, NotInstalled
from conventions.deals.trial import Trial
from explorer.location import Location
from explorer.pages.placing import Names, PlacingPanel, read_signed
from explorer.practice import placed
from explorer.practice.progress import placing_tally
from explorer.together import scoring
from explorer.together.sitting import Sitting
from explorer.views.boards import board_numbered
from explorer.views.common import is_htmx, system_page
from explorer.views.contract import BATCH_SECONDS
from explorer.views.seats import seat_page


def _solved_further(
    placing: Placing,
    names: Names,
    keep: Callable[[Trial], Placing],
    link: Callable[[Placing], str],
) -> PlacingPanel:
    try:
        if not placing.trial.is_complete:
            placing = keep(placing.trial.solve_more(BATCH_SECONDS))
        return PlacingPanel(placing, names, link(placing))
    except Busy:
        return PlacingPanel(placing, names, link(placing), is_busy=True)
    except NotInstalled:
        return PlacingPanel(placing, names)


@require_safe
@never_cache
@system_page
def of_link(request: HttpRequest, location: Location) -> HttpResponse:
    """The drill's trial travels in the link. One that cannot be read leaves the page as it is."""
    carried = read_signed(request.GET.get("trial", ""))
    if carried is None:
        return HttpResponse(status=204)
    notebook = location.notebook
    player = request.user if carried.identity and isinstance(request.user, User) else None

    def keep(trial: Trial) -> Placing:
        return placed.keep(player, notebook, carried.identity, trial) if player else Placing(trial)

    def link(placing: Placing) -> str:
        return carried._replace(placing=placing).url(location)

    panel = _solved_further(carried.placing, carried.names, keep, link)
    context = {
        "panel": panel,
        "is_news": True,
        "suggested_result": carried._replace(placing=panel.placing).suggested_result(),
        "tally": player and placing_tally(player, notebook),
        "is_signed_out": carried.identity and not player,
    }
    return render(request, "practice/placed_news.html", context)


@require_safe
@seat_page
def of_board(request: HttpRequest, sitting: Sitting, number: int) -> HttpResponse:
    board = board_numbered(sitting, number)
    if not is_htmx(request):
        return redirect(sitting.url("board", number))
    if not board.is_over:
        raise Http404
    placing, names = scoring.placing_of(sitting, board), scoring.names_at(sitting, board)
    panel = _solved_further(
        placing, names, lambda new: scoring.keep(board, new), lambda _: request.path
    )
    return render(request, "parts/placing_news.html", {"panel": panel, "is_news": True})
