"""The contract panel. Its tally travels in the link, so the server keeps nothing."""

from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import urlencode

from django.core.signing import BadSignature, Signer

from conventions.call import Suit
from conventions.deals.simulation import Prospect, Tally
from conventions.lazy import cached_property
from explorer.location import Place

RUN = 200  # Solving pauses at each multiple of this many deals.


class State(StrEnum):
    RUNNING = "running"
    BUSY = "busy"
    STOPPED = "stopped"
    DONE = "done"
    NO_SOLVER = "no-solver"
    FAILED = "failed"


def contract_url(place: Place) -> str:
    return place.url(place.auction.slug, "contract")


def _signer(place: Place) -> Signer:
    return Signer(salt=f"contract {place.notebook.revision} {place.here}")


def read_tally(place: Place, token: str) -> Tally | None:
    """None unless the token was made for this auction, these hands and these notes."""
    try:
        fits, tricks = _signer(place).unsign_object(token)
    except BadSignature:
        return None
    return Tally(
        [Suit(fit) for fit in fits],
        {None if strain is None else Suit(strain): counts for strain, counts in tricks},
    )


@dataclass(frozen=True)
class Run:
    place: Place
    tally: Tally | None
    state: State
    remark: str = ""

    @property
    def deals(self) -> int:
        return self.tally.deals if self.tally else 0

    @property
    def goal(self) -> int:
        return self.deals if self.state is State.DONE else (self.deals // RUN + 1) * RUN

    @property
    def goes_on(self) -> bool:
        return self.state in (State.RUNNING, State.BUSY)

    @cached_property
    def prospects(self) -> list[Prospect]:
        return self.tally.prospects(self.place.auction) if self.tally else []

    @cached_property
    def token(self) -> str:
        if self.tally is None:
            return ""
        plain = [self.tally.fits, list(self.tally.tricks.items())]
        return _signer(self.place).sign_object(plain, compress=True)

    def _url(self, **extra: str) -> str:
        start = contract_url(self.place)
        return f"{start}{'&' if self.place.params else '?'}{urlencode(extra)}"

    @property
    def next_url(self) -> str:
        return self._url(tally=self.token)

    @property
    def stop_url(self) -> str:
        """The button outlives each batch, so the page adds the latest tally."""
        return self._url(stop="1")
