"""The explorer's panels about the hands that travel in the link."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from conventions.auction import EAST, WEST, Seat
from conventions.deals.bidding import next_call
from conventions.deals.checking import latest_correction
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.relay.decoder import (
    MAX_LAYOUTS,
    NoneOrBoth,
    Risk,
    none_or_both,
    risk_of_asking,
    untrue_call,
)
from conventions.relay.responder import lying_shapes, shown_shape
from conventions.sets.layouts import layouts
from conventions.sets.picture import Picture
from conventions.wording import listed
from explorer.location import Location

FIRST_SHOWN = 6
LIARS_NAMED = 3


class Diagram(NamedTuple):
    seat: Seat
    hand: Hand | None
    without_url: str


class Likeliest(NamedTuple):
    """A list of outcomes with their chances: the first few, and the rest to unfold."""

    first: list[tuple[object, float]]
    rest: list[tuple[object, float]]
    total: int

    @property
    def unlisted(self) -> float:
        return 1 - sum(chance for _, chance in (*self.first, *self.rest))

    @staticmethod
    def of(outcomes: list[tuple[object, float]]) -> "Likeliest":
        return Likeliest(outcomes[:FIRST_SHOWN], outcomes[FIRST_SHOWN:MAX_LAYOUTS], len(outcomes))


@dataclass(frozen=True)
class HandPanels:
    location: Location

    @property
    def diagrams(self) -> list[Diagram]:
        location = self.location
        return [
            Diagram(
                seat,
                location.hands.get(seat),
                location.with_hands({s: h for s, h in location.hands.items() if s != seat}).here,
            )
            for seat in (WEST, EAST)
        ]

    @property
    def deal_url(self) -> str:
        return self.location.with_hands({}).url(self.location.auction.slug, "deal")

    @property
    def download_url(self) -> str:
        """Without a query, which the form supplies."""
        location = self.location
        return reverse(
            "deals", args=[*filter(None, (location.notebook.slug, location.auction.slug))]
        )

    @property
    def deal_partner_url(self) -> str:
        return (
            self.location.url(self.location.auction.slug, "deal")
            if len(self.location.hands) == 1
            else ""
        )

    @property
    def bid_out_url(self) -> str:
        """Empty where the agreements decide nothing more."""
        location = self.location
        if location.hands and next_call(location.position, location.hands):
            return location.url(location.auction.slug, "bid-out")
        return ""

    @cached_property
    def departure(self) -> tuple[str, str] | None:
        """The latest call that a hand would not have made, and a link to any that it would."""
        found = latest_correction(self.location.explained, self.location.hands)
        if found and found.choice.call:
            return found.correction, self.location.url(found.before.slug_with(found.choice.call))
        return (self.location.misfit, "") if self.location.misfit else None

    @property
    def impossible(self) -> str:
        picture = self.location.told
        if picture is None or picture.size or picture.partner is None:
            return ""
        option = untrue_call(self.location.position, picture.partner)
        return f"Opposite opener’s cards, {option.call} cannot be true. It shows: {option.meaning}."

    @property
    def likeliest(self) -> Likeliest | None:
        """Responder's shapes or, once there is only one, the layouts of the honours."""
        picture = self.location.told
        if picture is None or picture.partner is None or not picture.size:
            return None
        return Likeliest.of([*layouts(picture)] if picture.shape else [*picture.shapes])

    @cached_property
    def liars(self) -> str:
        """The commonest shapes that have no sequence, and show responder's exact one."""
        picture = self.location.told
        if picture is None or picture.shape is None:
            return ""
        shapes = [str(shape) for shape in lying_shapes() if shown_shape(shape) == picture.shape]
        if len(shapes) > LIARS_NAMED:
            shapes[LIARS_NAMED:] = ["rarer shapes"]
        return listed(shapes)

    @property
    def not_allowed_for(self) -> list[str]:
        """What is known of responder's hand, and left out of the relay's odds."""
        if self.location.told is None:
            return []
        left_out = []
        if self.location.auction.opening_seat > 2:
            left_out.append("responder’s first pass")
        if self._yields_to_rows:
            left_out.append("the hands that a bid table takes ahead of the relay")
        return [f"The relay’s odds make no allowance for {each}." for each in left_out]

    @property
    def _yields_to_rows(self) -> bool:
        """Whether a row ahead of the relay takes hands that would have given an answer so far."""
        return any(
            made.position.loses_hands(reading)
            for made in self.location.explained
            if made.option
            for reading in made.option.readings
            if isinstance(reading.shows, Picture)
        )

    @property
    def doubts(self) -> list[NoneOrBoth]:
        location = self.location
        return none_or_both(location.position, location.told) if location.told else []

    @property
    def risk(self) -> Risk | None:
        location, picture = self.location, self.location.told
        return risk_of_asking(location.position, picture) if picture else None
