"""The auction's grid, and the bidding box that adds to it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from conventions.auction import SEATS, Seat, Vulnerability
from conventions.call import BIDS, DOUBLE, PASS, REDOUBLE, Call
from conventions.lazy import cached_property
from conventions.system import Explained
from conventions.system.position import captain
from explorer.location import Location
from explorer.pages.links import with_query
from explorer.pages.tree import their_calls


@dataclass(frozen=True, slots=True)
class Cell:
    """A place in the grid: a written call, their unwritten pass, the player to call, or nothing."""

    call: Explained | None = None
    url: str = ""
    text: str = ""
    is_next: bool = False  # It marks the player to call.
    is_suggested: bool = False


class Heading(NamedTuple):
    role: str
    seat: str
    captain: bool
    vulnerable: bool


class Key(NamedTuple):
    """A card in the bidding box. It has no URL where the call is illegal."""

    call: Call
    url: str
    agreed: bool


def cards_in_box(legal: Iterable[Call]) -> list[Call]:
    """Pass, double and redouble, then the bids from the lowest level still open."""
    open_levels = {call.level for call in legal if call.is_bid}
    return [PASS, DOUBLE, REDOUBLE, *(bid for bid in BIDS if bid.level in open_levels)]


class Setting(NamedTuple):
    """One position of a switch."""

    label: str
    url: str
    is_current: bool


@dataclass(frozen=True)
class AuctionPanels:
    location: Location
    their_box: bool = False  # Whether the bidding box makes the opponents' call.
    marks_suggestions: bool = False

    @cached_property
    def seats(self) -> list[Seat]:
        """The grid's columns, from the dealer."""
        dealer = self.location.auction.dealer
        seats = [dealer.after(turns) for turns in SEATS]
        return [seat for seat in seats if seat.is_ours or self.location.contested]

    @property
    def headings(self) -> list[Heading]:
        location = self.location
        vul, in_charge = location.auction.vul, captain(location.explained)
        return [
            Heading(
                location.role(seat),
                str(seat),
                captain=seat == in_charge,
                vulnerable=vul.includes(seat),
            )
            for seat in self.seats
        ]

    @cached_property
    def made(self) -> list[Cell]:
        """Each written call, linked to the auction as it stood after that call."""
        cells, slugs = [], []
        suggested = self.location.suggested if self.marks_suggestions else {}
        for index, call in enumerate(self.location.explained):
            slugs.append(call.turn.slug)
            url = self.location.url("-".join(slugs))
            cells.append(Cell(call, url, is_suggested=index in suggested))
        return cells

    @property
    def rounds(self) -> list[list[Cell]]:
        """The grid's rows."""
        auction, width = self.location.auction, len(self.seats)
        indexes = [index for index, _ in auction.written()]
        written = dict(zip(indexes, self.made, strict=True))
        cells = [
            written.get(index) or Cell(text="Pass")
            for index in range(len(auction.calls))
            if auction.seat_of(index) in self.seats
        ]
        if not auction.finished:
            cells.append(Cell(text="?", is_next=True))
        while len(cells) % width:
            cells.append(Cell())
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    @property
    def undo_url(self) -> str:
        """Back one call or, where the opponents bid for themselves, to before our last."""
        replied = self.location.they_bid and not self.location.explained[-1].turn.ours
        kept = self.made[: -2 if replied else -1]
        return kept[-1].url if kept else self.restart_url

    @property
    def restart_url(self) -> str:
        return self.location.url("")

    @property
    def swap_url(self) -> str:
        """The same auction, seen by the other side. The hands stay behind, as they are ours."""
        return replace(self.location, auction=self.location.auction.swapped()).with_hands({}).here

    @property
    def opponents_url(self) -> str:
        return self.location.url(self.location.auction.slug, "opponents")

    @property
    def to_call(self) -> str:
        return self.location.role(self.location.auction.player)

    @cached_property
    def keys(self) -> list[Key]:
        location, auction = self.location, self.location.auction
        if self.their_box:
            slugs = {call: auction.then_theirs(call).slug for call in auction.their_legal_calls()}
            _, options = their_calls(location.position, location.opponents)
        else:
            slugs = {call: auction.slug_with(call) for call in auction.legal_calls()}
            options = location.position.options
        if not slugs:
            return []
        agreed = {option.call for option in options}
        url = location.url if self.their_box else location.onward_url
        return [
            Key(call, url(slugs[call]) if call in slugs else "", call in agreed)
            for call in cards_in_box(slugs)
        ]

    @property
    def side_switch(self) -> list[Setting]:
        """Whose call the bidding box makes."""
        here = self.location.here
        return [
            Setting("We call", here, not self.their_box),
            Setting("They call", with_query(here, {"box": "theirs"}), self.their_box),
        ]

    @property
    def vul_switch(self) -> list[Setting]:
        location = self.location
        bare = Location(location.notebook).url(location.auction.slug)
        hands = {name: value for name, value in location.params.items() if name != "vul"}
        settings = []
        for vul in Vulnerability:
            query = hands if vul is Vulnerability.NONE else hands | {"vul": vul.value}
            url = with_query(bare, query)
            settings.append(Setting(vul.title(), url, vul is location.auction.vul))
        return settings
