"""Which contract? Each request solves one batch, and its answer links to the next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import retarget

from conventions.deals.dealing import NoFit
from conventions.deals.simulation import Tally, solve_more
from conventions.deals.solver import Busy, NotInstalled
from explorer.location import Place
from explorer.pages.contract import RUN, Run, State, read_tally
from explorer.views.common import system_page

BATCH_SECONDS = 0.5
PAGE_SECONDS = 1.5  # Without JavaScript every batch costs a click.


def _advance(place: Place, tally: Tally | None, seconds: float, remark: str) -> Run:
    left = RUN - (tally.deals if tally else 0) % RUN
    try:
        place.check_dealable()
        tally = solve_more(place.system, place.auction, place.hands, tally, left, seconds)
    except Busy:
        return Run(place, tally, State.BUSY, remark)
    except NotInstalled:
        return Run(place, tally, State.NO_SOLVER)
    except NoFit as error:
        return Run(place, tally, State.STOPPED if tally else State.FAILED, str(error))
    if not tally.deals:
        return Run(place, None, State.FAILED, "No contract is left for us to bid.")
    return Run(place, tally, State.RUNNING if tally.deals % RUN else State.DONE, remark)


@require_safe
@never_cache
@system_page
def which(request: HttpRequest, place: Place, calls: str = "") -> HttpResponse:
    place = place.reading(calls, request.GET.dict())
    token, asker = request.GET.get("tally", ""), request.headers.get("HX-Trigger")
    in_panel = asker in ("contract-button", "contract-next")
    tally = read_tally(place, token)
    remark = "The notes or the link changed, so the count starts again." if token else ""
    if "stop" in request.GET:
        run = Run(place, tally, State.STOPPED)
    else:
        seconds = BATCH_SECONDS if in_panel else PAGE_SECONDS
        run = _advance(place, tally, seconds, "" if tally else remark)
    context = {"place": place, "run": run, "live": in_panel and run.goes_on}
    if not in_panel:
        return render(request, "contract.html", context)
    if asker == "contract-next" and run.goes_on:
        # The Stop button stays put, so that no click on it is lost to a swap.
        return render(request, "parts/contract_results.html", context)
    return retarget(render(request, "parts/contract.html", context), "closest section")
