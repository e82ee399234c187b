"""The explorer's panel for the hands that travel in the link."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from conventions.auction import EAST, NORTH, SOUTH, WEST, Seat
from conventions.call import PASS, Call
from conventions.deals.bidding import next_call
from conventions.deals.checking import latest_correction
from conventions.deals.dealing import untested
from conventions.deals.suggested import followed
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.wording import listed
from explorer.location import Location
from explorer.pages.links import with_query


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
        hands = self.location.all_hands
        diagrams = []
        for seat in (WEST, EAST):
            others = {other: hand for other, hand in hands.items() if other != seat}
            diagrams.append(Diagram(seat, hands.get(seat), self.location.with_hands(others).here))
        return diagrams

    @property
    def their_diagrams(self) -> list[Diagram]:
        return [Diagram(seat, self.location.their_hands.get(seat), "") for seat in (NORTH, SOUTH)]

    @property
    def unchecked(self) -> str:
        """The calls of these hands that any hand would fit. A suggestion has its own reason."""
        location = self.location
        calls = [
            f"{made.seat}’s {made.turn.call}"
            for made in untested(location.position, {})
            if made.seat in location.hands
            and not followed(made, location.hands, location.their_system)
        ]
        return listed(calls)

    @property
    def fields(self) -> dict[str, str]:
        """The values that its forms start with."""
        return dict.fromkeys(("west", "east", "north", "south", "vul"), "") | self.location.params

    @property
    def deal_url(self) -> str:
        return self.location.with_hands({}).url(self.location.auction.slug, "deal")

    @property
    def deal_partner_url(self) -> str:
        """The link that deals the other hand, or "" unless just one is known."""
        if len(self.location.hands) != 1:
            return ""
        return self._deal_the_rest_url

    @property
    def deal_opponents_url(self) -> str:
        """The link that keeps both our hands, or "" unless opponents with a system lack theirs."""
        location = self.location
        is_wanted = location.them and len(location.hands) == 2 and len(location.their_hands) < 2
        return self._deal_the_rest_url if is_wanted else ""

    @property
    def _deal_the_rest_url(self) -> str:
        return self.location.with_hands(self.location.hands).url(self.location.auction.slug, "deal")

    @property
    def download_url(self) -> str:
        """The address of deals that fit. It has no query, since the form supplies that."""
        return Location(self.location.notebook).url(self.location.auction.slug, "deals")

    @property
    def bid_out_url(self) -> str:
        """The link that bids the hands on, or "" if the auction is over or a hand is wanting."""
        location = self.location
        if location.hands and (location.suggestion or self._next_call):
            return location.url(location.auction.slug, "bid-out")
        return ""

    @cached_property
    def _next_call(self) -> Call | None:
        return next_call(self.location.position, self.location.hands)

    @property
    def by_the_notes_url(self) -> str:
        """The link that bids both hands on without suggestions, or "" if the notes have no call."""
        if len(self.location.hands) == 2 and self._next_call:
            return with_query(self.bid_out_url, {"by": "notes"})
        return ""

    @property
    def they_deal_url(self) -> str:
        """The link that has South call first, or "" unless that is still possible."""
        location = self.location
        return location.onward_url("") if location.they_bid and not location.auction.calls else ""

    @property
    def their_objection(self) -> Objection | None:
        """The call that an opponent would make, where the auction only supplies a pass."""
        location, opponents = self.location, self.location.opponents
        auction = location.auction
        if not opponents or not auction.calls or (call := opponents.call(auction)) == PASS:
            return None
        text = f"{opponents.seat_to_call(auction)} would call {call} here, and not pass."
        return Objection(text, location.url(auction.then_theirs(call).slug))

    @cached_property
    def objection(self) -> Objection | None:
        """The latest call that a hand would not have made."""
        location = self.location
        found = latest_correction(location.explained, location.hands, location.their_system)
        if found and found.choice.call:
            corrected = found.before.slug_with(found.choice.call)
            return Objection(
                found.correction, replace(location, auction=found.before).onward_url(corrected)
            )
        return Objection(location.misfit, "") if location.misfit else None
