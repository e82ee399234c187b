"""One player's place at a table, with the systems that are played there."""

from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from conventions.auction import Seat
from conventions.board import NORTH_SOUTH, Seats
from conventions.deals.review import Review
from conventions.deals.table import Table
from conventions.lazy import cached_property
from conventions.system import System
from explorer.location import Location
from explorer.models import BiddingTable, Notebook, TableBoard, TableSeat
from explorer.models.tables import GUEST_TABLE_LIFE
from explorer.notebooks.compiled import compiled


def systems_at(seat: Seat, ours: System, theirs: System | None) -> Table:
    """The table at which the player in this seat plays our system."""
    return Table(ours, theirs) if seat in NORTH_SOUTH else Table(theirs, ours)


@dataclass(frozen=True)
class Sitting:
    place: TableSeat
    # At the start of an auction. It names the opponents' system only if the visitor may read that.
    location: Location
    opponents: Notebook | None  # None if they are silent, or their system has been deleted.

    @property
    def table(self) -> BiddingTable:
        return self.place.table

    @property
    def seat(self) -> Seat:
        return self.place.seat

    @property
    def side(self) -> Seats:
        return frozenset({self.seat, self.seat.partner})

    @cached_property
    def partner(self) -> TableSeat | None:
        """None where the system has that seat."""
        return self.table.seats.exclude(pk=self.place.pk).select_related("user").first()

    @property
    def places(self) -> dict[Seat, TableSeat]:
        """The seats that people have."""
        return {place.seat: place for place in (self.place, self.partner) if place}

    @property
    def partners_name(self) -> str:
        """As it starts a sentence."""
        return (self.partner.name or "Partner") if self.partner else "The system"

    def name_at(self, seat: Seat) -> str:
        """What this player calls whoever sits there."""
        return {self.seat: "You", self.seat.partner: self.partners_name}.get(seat, str(seat))

    @property
    def their_system(self) -> System | None:
        """To make their calls with. Show its meanings only through `location`."""
        return compiled(self.opponents).system if self.opponents else None

    @property
    def systems(self) -> Table:
        return systems_at(self.seat, self.location.system, self.their_system)

    @cached_property
    def boards(self) -> list[TableBoard]:
        """They hold all four hands, so no template may be given one that is not over."""
        return list(self.table.boards.all())

    def review_of(self, board: TableBoard) -> Review:
        """The board from the pair's side, with all four hands."""
        return Review(self.location.system, board.record, self.side)

    @property
    def expires(self) -> datetime | None:
        """None if either player has an account."""
        if any(place.user_id for place in self.places.values()):
            return None
        return self.table.touched + GUEST_TABLE_LIFE

    def url(self, page: str = "seat", *more: int) -> str:
        """The address of one of this seat's pages, by its name."""
        return reverse(page, args=[self.location.notebook.slug, self.place.token, *more])
