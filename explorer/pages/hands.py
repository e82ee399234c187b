"""The explorer's panel for the hands that travel in the link."""

from dataclasses import dataclass
from typing import NamedTuple

from conventions.auction import EAST, WEST, Seat
from conventions.deals.bidding import next_call
from conventions.deals.checking import latest_correction
from conventions.hand import Hand
from explorer.location import Location


class Diagram(NamedTuple):
    seat: Seat
    hand: Hand | None
    without_url: str  # The same page without this hand.


class Objection(NamedTuple):
    """What a hand has against the auction."""

    text: str
    corrected_url: str  # Empty if the system has no call to offer.


@dataclass(frozen=True)
class HandPanel:
    location: Location

    @property
    def diagrams(self) -> list[Diagram]:
        hands = self.location.hands
        diagrams = []
        for seat in (WEST, EAST):
            others = {other: hand for other, hand in hands.items() if other != seat}
            diagrams.append(Diagram(seat, hands.get(seat), self.location.with_hands(others).here))
        return diagrams

    @property
    def fields(self) -> dict[str, str]:
        """The values that its forms start with."""
        return {"west": "", "east": "", "vul": ""} | self.location.params

    @property
    def deal_url(self) -> str:
        return self.location.with_hands({}).url(self.location.auction.slug, "deal")

    @property
    def deal_partner_url(self) -> str:
        """The link that deals the other hand, or "" unless just one is known."""
        if len(self.location.hands) != 1:
            return ""
        return self.location.url(self.location.auction.slug, "deal")

    @property
    def download_url(self) -> str:
        """The address of deals that fit. It has no query, since the form supplies that."""
        return Location(self.location.notebook).url(self.location.auction.slug, "deals")

    @property
    def bid_out_url(self) -> str:
        """The link that bids the hands on, or "" where the agreements decide nothing more."""
        location = self.location
        if location.hands and next_call(location.position, location.hands):
            return location.url(location.auction.slug, "bid-out")
        return ""

    @property
    def objection(self) -> Objection | None:
        """The latest call that a hand would not have made."""
        location = self.location
        found = latest_correction(location.explained, location.hands)
        if found and found.choice.call:
            corrected = found.before.slug_with(found.choice.call)
            return Objection(found.correction, location.url(corrected))
        return Objection(location.misfit, "") if location.misfit else None
