"""The "Which contract?" panel. Each request solves one batch, and its answer links to the next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import retarget

from conventions.deals.dealing import NoFit, check_dealable
from conventions.deals.forecast import forecast
from conventions.deals.simulation import TrickCounts, solve_more
from conventions.deals.solver import Busy, NotInstalled
from explorer.location import Location
from explorer.pages.contract import DEALS_A_RUN, ContractPanel, Figures, State, read_figures
from explorer.views.common import system_page

BATCH_SECONDS = 0.5
PAGE_SECONDS = 1.5  # Without JavaScript every batch costs a click.
STARTS_AGAIN = "The notes or the link changed, so the count starts again."


def _estimated(location: Location) -> Figures:
    """Raises NoFit."""
    check_dealable(location.position, location.hands)
    found = forecast(location.system, location.auction, location.hands, location.their_system)
    if not found.chances:
        raise NoFit("No contract is left for us to bid.")
    return Figures(found, TrickCounts(found.fits, {}))


def _advance(
    location: Location, figures: Figures | None, seconds: float, remark: str
) -> ContractPanel:
    """Starts with the estimate. Then solves deals, until the time is up or the run is complete."""
    try:
        figures = figures or _estimated(location)
        left = DEALS_A_RUN - figures.tally.deals % DEALS_A_RUN
        system, them = location.system, location.their_system
        tally = solve_more(
            system, location.auction, location.hands, figures.tally, left, seconds, them
        )
    except Busy:
        return ContractPanel(location, figures, State.BUSY, remark)
    except NotInstalled:
        return ContractPanel(location, figures, State.NO_SOLVER)
    except NoFit as error:
        state = State.STOPPED if figures and figures.tally.deals else State.FAILED
        return ContractPanel(location, figures, state, str(error))
    state = State.RUNNING if tally.deals % DEALS_A_RUN else State.DONE
    return ContractPanel(location, figures._replace(tally=tally), state, remark)


@require_safe
@never_cache
@system_page
def which(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    location = location.at(calls, request.GET.dict())
    token, trigger = request.GET.get("tally", ""), request.headers.get("HX-Trigger")
    in_panel = trigger in ("contract-button", "contract-next")
    figures = read_figures(location, token)
    if "stop" in request.GET:
        panel = ContractPanel(location, figures, State.STOPPED)
    else:
        seconds = BATCH_SECONDS if in_panel else PAGE_SECONDS
        remark = STARTS_AGAIN if token and figures is None else ""
        panel = _advance(location, figures, seconds, remark)
    context = {"location": location, "solving": panel, "live": in_panel and panel.goes_on}
    if not in_panel:
        return render(request, "contract.html", context)
    if trigger == "contract-next" and panel.goes_on:
        # The Stop button stays put, so that no click on it is lost to a swap.
        return render(request, "parts/contract_results.html", context)
    return retarget(render(request, "parts/contract.html", context), "closest section")
