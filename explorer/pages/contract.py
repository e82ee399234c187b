"""The contract panel. Its tally travels in the link, so the server keeps nothing."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.core.signing import BadSignature, Signer

from conventions.auction import EAST, WEST
from conventions.call import SPADES, Suit
from conventions.deals.forecast import Forecast, Outlook
from conventions.deals.simulation import ENOUGH, Prospect, TrickCounts, by_play, defences
from conventions.lazy import cached_property
from conventions.tricks.estimate import error_in
from explorer.location import Location
from explorer.pages.links import with_query

DEALS_A_RUN = 200  # Solving pauses at each multiple of this many deals.


class State(StrEnum):
    RUNNING = "running"
    BUSY = "busy"
    STOPPED = "stopped"
    DONE = "done"
    NO_SOLVER = "no-solver"
    FAILED = "failed"


def contract_url(location: Location) -> str:
    return location.url(location.auction.slug, "contract")


def _signer(location: Location) -> Signer:
    revisions = [notebook.revision for notebook in (location.notebook, location.them) if notebook]
    return Signer(salt=f"contract figures by play {revisions} {location.here}")


class Figures(NamedTuple):
    """The estimate, and the deals that have been solved since."""

    forecast: Forecast
    tally: TrickCounts


def read_figures(location: Location, token: str) -> Figures | None:
    """Those in a token, or None unless it was made for this auction, hands and notes."""
    try:
        fits, chances, deals, tricks = _signer(location).unsign_object(token)
    except BadSignature:
        return None
    fits = [Suit(fit) for fit in fits]
    return Figures(Forecast(fits, by_play(chances), deals), TrickCounts(fits, by_play(tricks)))


@dataclass(frozen=True)
class ContractPanel:
    location: Location
    figures: Figures | None
    state: State
    remark: str = ""

    @property
    def deals(self) -> int:
        return self.figures.tally.deals if self.figures else 0

    @property
    def goal(self) -> int:
        """How many deals will have been solved at the next pause."""
        if self.state is State.DONE:
            return self.deals
        return (self.deals // DEALS_A_RUN + 1) * DEALS_A_RUN

    @property
    def goes_on(self) -> bool:
        return self.state in (State.RUNNING, State.BUSY)

    @property
    def has_failed(self) -> bool:
        return self.state in (State.FAILED, State.NO_SOLVER)

    @property
    def enough(self) -> int:
        """How many deals the solver needs before its figures replace the estimate."""
        return ENOUGH[len(self.location.hands)]

    @cached_property
    def solved(self) -> list[tuple[Prospect, Outlook | None]]:
        """Each contract as the solver finds it and as it was estimated, given enough deals."""
        if self.figures is None or self.deals < self.enough:
            return []
        estimates = {each.contract: each for each in self.outlooks}
        return [
            (each, estimates.get(each.contract))
            for each in self.figures.tally.prospects(self.location.auction)
        ]

    @cached_property
    def outlooks(self) -> list[Outlook]:
        return self.figures.forecast.outlooks(self.location.auction) if self.figures else []

    @property
    def defends(self) -> bool:
        """Whether the ranking on show has a contract of theirs."""
        rows = [row for row, _ in self.solved] or self.outlooks
        return any(not row.contract.declarer.is_ours for row in rows)

    @property
    def lacks_defence(self) -> bool:
        return bool(defences(self.location.auction)) and not self.defends

    @property
    def is_sampled(self) -> bool:
        """Whether the figures on show depend on hands that were dealt."""
        knows_our_hands = all(seat in self.location.hands for seat in (WEST, EAST))
        return bool(self.solved) or self.defends or not knows_our_hands

    @property
    def suit_error(self) -> float:
        return error_in(SPADES)

    @property
    def notrump_error(self) -> float:
        return error_in(None)

    @cached_property
    def token(self) -> str:
        if self.figures is None:
            return ""
        (forecast, tally) = self.figures
        plain = [tally.fits, [*forecast.chances.items()], forecast.deals, [*tally.tricks.items()]]
        return _signer(self.location).sign_object(plain, compress=True)

    @property
    def next_url(self) -> str:
        return with_query(contract_url(self.location), {"tally": self.token})

    @property
    def next_label(self) -> str:
        labels = {State.STOPPED: "Resume", State.BUSY: "Try again"}
        return labels.get(self.state, "More deals")

    @property
    def stop_url(self) -> str:
        """The Stop button's link. It outlives each batch, so the page adds the latest tally."""
        return with_query(contract_url(self.location), {"stop": "1"})
