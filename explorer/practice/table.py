"""What a drill with live opponents says of the table: the suggested calls, and at last the deal."""

from dataclasses import dataclass
from typing import NamedTuple

from conventions.auction import SEATS, Seat
from conventions.call import PASS, Call
from conventions.hand import Hand
from explorer.location import Location


class Player(NamedTuple):
    seat: Seat
    title: str
    hand: Hand


@dataclass(frozen=True)
class LiveTable:
    location: Location  # With all four hands.
    player: Seat

    def _suggested_for(self, *seats: Seat) -> list[Call]:
        made = (self.location.explained[index] for index in self.location.suggested)
        return [each.turn.call for each in made if each.seat in seats]

    @property
    def suggested_for_us(self) -> list[tuple[str, list[Call]]]:
        """The player's suggested calls, and partner's, for whichever has any."""
        seats = {"you": self.player, "partner": self.player.partner}
        return [(who, calls) for who, s in seats.items() if (calls := self._suggested_for(s))]

    @property
    def suggested_for_them(self) -> list[Call]:
        """Their bids and doubles that their notes did not choose."""
        calls = self._suggested_for(self.player.after(), self.player.after(3))
        return [call for call in calls if call != PASS]

    @property
    def players(self) -> list[Player]:
        titles = {self.player: f"{self.player} (you)"}
        hands = self.location.all_hands
        return [Player(seat, titles.get(seat, str(seat)), hands[seat]) for seat in SEATS]
