"""The explorer's suggestion for the next call, and the calls that were suggested earlier."""

from dataclasses import dataclass
from typing import NamedTuple

from conventions.auction import Seat, Turn
from conventions.lazy import cached_property
from explorer.location import Location


class Followed(NamedTuple):
    seat: Seat
    turn: Turn
    why: str  # Empty for an opponent, whose cards it would give away.


@dataclass(frozen=True)
class SuggestionPanel:
    location: Location

    @property
    def url(self) -> str:
        """The link that makes the suggested call. There must be one."""
        location = self.location
        assert location.suggestion
        return location.onward_url(location.auction.slug_with(location.suggestion.call))

    @cached_property
    def followed(self) -> list[Followed]:
        explained = self.location.explained
        made = ((explained[index], each.why) for index, each in self.location.suggested.items())
        return [Followed(m.seat, m.turn, why if m.turn.ours else "") for m, why in made]
