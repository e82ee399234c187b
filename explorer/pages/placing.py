"""The panel that sets a contract against its alternatives, and the signed link that refines it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.core.signing import BadSignature, Signer
from django.urls import reverse

from conventions.auction import EAST, WEST, Contract, Seat
from conventions.deals.forecast import rough_chance
from conventions.deals.placing import NOTHING_IN_IT, Placed, Placing
from conventions.deals.solver import is_installed
from conventions.deals.trial import read_trial
from conventions.odds import sampled
from conventions.system.seats import have_called
from conventions.wording import counted
from explorer.location import Location
from explorer.pages.links import with_query

Names = Mapping[Seat, str]  # What the page calls West and East.

_signer = Signer(salt="placed")


def _signed(number: float, places: int = 0) -> str:
    return f"{number:+.{places}f}".replace("-", "−") if round(number, places) else "0"


class Row(NamedTuple):
    contract: Contract | None
    declarer: str  # Empty unless it is one of us.
    chance: str
    score: str
    gain: str
    placed: Placed


@dataclass(frozen=True)
class PlacingPanel:
    placing: Placing
    names: Names
    next_url: str = ""  # It solves more deals, and answers with this panel's news.
    is_busy: bool = False  # The solver was, just now.

    @property
    def goes_on(self) -> bool:
        return bool(self.next_url) and is_installed() and not self.placing.trial.is_complete

    def _chance(self, chance: float) -> str:
        placing = self.placing
        return sampled(chance, placing.deals) if placing.is_solved else rough_chance(chance)

    def _row(self, placed: Placed) -> Row:
        contract, is_solved = placed.contract, self.placing.is_solved
        name = self.names.get(contract.declarer, "") if contract else ""
        if contract is None:
            chance, score = "", "0"
        else:
            chance = self._chance(placed.chance)
            step = 10 if is_solved else 50
            score = _signed(step * round(placed.score / step))
        gain = _signed(placed.gain, places=1 if is_solved else 0)
        # These are not names, so they have no capital after "by".
        declarer = name.lower() if name in ("You", "Partner", "The system") else name
        return Row(contract, declarer, chance, score, "" if placed.is_reached else gain, placed)

    @property
    def reached(self) -> Row:
        return self._row(self.placing.reached)

    @property
    def best(self) -> Row:
        return self._row(self.placing.best)

    @property
    def rows(self) -> list[Row]:
        """The contract reached, and then the others from the best."""
        ranked = sorted(self.placing.ranked, key=lambda each: not each.is_reached)
        return [self._row(each) for each in ranked]

    def _imps(self, amount: float) -> str:
        return counted(f"{amount:.1f}" if self.placing.is_solved else f"{amount:.0f}", "IMP")

    def _amount(self, imps: float) -> str:
        return self._imps(imps) if self.placing.is_solved else f"about {self._imps(imps)}"

    @property
    def is_slight(self) -> bool:
        return self.placing.imps_lost <= NOTHING_IN_IT

    @property
    def loss(self) -> str:
        if self.placing.imps_lost < NOTHING_IN_IT:
            return "less than an IMP"
        return self._amount(self.placing.imps_lost)

    def result_of(self, index: int) -> str:
        """How that one of the trial's contracts fares, as the end of a sentence about it."""
        placed = self.placing.figures_for(self.placing.trial.contracts[index])
        makes = f"makes {self._chance(placed.chance)} of the time"
        if placed.is_reached:
            return makes
        if abs(placed.gain) < NOTHING_IN_IT:
            return f"{makes}, and is within an IMP of yours"
        amount = self._amount(abs(placed.gain))
        return f"{makes}, and is {amount} {'better' if placed.gain > 0 else 'worse'} than yours"

    @property
    def margin(self) -> str:
        return self._imps(self.placing.best.margin)

    @property
    def defends(self) -> bool:
        return any(each.defends for each in self.placing.ranked)

    @property
    def they_called(self) -> bool:
        return have_called(self.placing.trial.auction)


class Carried(NamedTuple):
    """What a signed link holds, so that the server need keep nothing."""

    placing: Placing
    names: Names
    identity: str = ""  # Of the drill's hand, if this try at it is the one that was counted.
    suggested: int | None = None  # Which of the trial's contracts the site would have reached.

    def url(self, location: Location) -> str:
        names = [self.names.get(seat, str(seat)) for seat in (WEST, EAST)]
        plain = [self.placing.trial.plain(), names, self.identity, self.suggested]
        address = reverse("placing", args=[location.notebook.slug])
        return with_query(address, {"trial": _signer.sign_object(plain, compress=True)})

    def suggested_result(self) -> str:
        panel = PlacingPanel(self.placing, self.names)
        return "" if self.suggested is None else panel.result_of(self.suggested)


def read_signed(token: str) -> Carried | None:
    """None unless this version of the site made the token."""
    try:
        plain, names, identity, suggested = _signer.unsign_object(token)
    except BadSignature:
        return None
    trial = read_trial(plain)
    if trial is None:
        return None
    return Carried(Placing(trial), dict(zip((WEST, EAST), names, strict=True)), identity, suggested)
