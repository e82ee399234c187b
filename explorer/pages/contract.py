"""The contract panel. Its tally travels in the link, so the server keeps nothing."""

from dataclasses import dataclass
from enum import StrEnum

from django.core.signing import BadSignature, Signer

from conventions.call import Suit
from conventions.deals.simulation import Prospect, TrickCounts
from conventions.lazy import cached_property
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
    return Signer(salt=f"contract {location.notebook.revision} {location.here}")


def read_tally(location: Location, token: str) -> TrickCounts | None:
    """The counts in a token, or None unless it was made for this auction, hands and notes."""
    try:
        fits, tricks = _signer(location).unsign_object(token)
    except BadSignature:
        return None
    return TrickCounts(
        [Suit(fit) for fit in fits],
        {None if strain is None else Suit(strain): counts for strain, counts in tricks},
    )


@dataclass(frozen=True)
class ContractPanel:
    location: Location
    tally: TrickCounts | None
    state: State
    remark: str = ""

    @property
    def deals(self) -> int:
        return self.tally.deals if self.tally else 0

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

    @cached_property
    def prospects(self) -> list[Prospect]:
        return self.tally.prospects(self.location.auction) if self.tally else []

    @cached_property
    def token(self) -> str:
        if self.tally is None:
            return ""
        plain = [self.tally.fits, list(self.tally.tricks.items())]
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
