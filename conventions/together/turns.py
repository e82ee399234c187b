"""Whose turn it is at a table: the calls that robots make, and those that may be taken back."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from conventions.auction import Seat
from conventions.bidding import Bidding
from conventions.board import Seats
from conventions.call import Call
from conventions.deals.table import Table
from conventions.hand import Hand
from conventions.suggestions import Suggestion


@dataclass(frozen=True)
class Dealt:
    """A board before anyone has bid it."""

    start: Bidding  # Any calls that it has are given, and are nobody's own.
    hands: Mapping[Seat, Hand]  # All four, with no x.
    # The auction that the cards were dealt for. Robots keep to it for as long as the players do.
    script: tuple[Call, ...] = ()
    number_in_file: int | None = None

    def is_scripted(self, calls: tuple[Call, ...]) -> bool:
        """Whether its script starts with these calls."""
        return self.script[: len(calls)] == calls


def robots_call(table: Table, dealt: Dealt, bidding: Bidding, people: Container[Seat]) -> Bidding:
    """Carries on to the turn of one of the people, or to the end."""
    while not bidding.finished and bidding.player not in people:
        made = len(bidding.calls)
        call: Call | Suggestion
        if made < len(dealt.script) and dealt.is_scripted(bidding.calls):
            call = dealt.script[made]
        else:
            call = table.call(bidding, dealt.hands[bidding.player])
        bidding = bidding.then(call.call if isinstance(call, Suggestion) else call)
    return bidding


def calls_imposed(dealt: Dealt, bidding: Bidding, side: Seats, people: Container[Seat]) -> int:
    """How many of the first calls the pair's people could not have stopped short of.

    Those are the calls that were given, any that the system made because the board was dealt for
    them, and an opening that was either the system's or the one dealt for.
    """
    imposed = len(dealt.start.calls)
    for index, call in enumerate(bidding.calls):
        seat, made = bidding.dealer.after(index), bidding.calls[: index + 1]
        is_robots, is_scripted = seat not in people, dealt.is_scripted(made)
        is_opening = not any(each.is_bid for each in made[:-1])
        is_imposed = (is_robots or is_scripted) if is_opening else (is_robots and is_scripted)
        if call.is_bid and seat in side and is_imposed:
            imposed = max(imposed, index + 1)
    return imposed


def taken_back(bidding: Bidding, seat: Seat, given: int) -> Bidding | None:
    """The auction before the player's last call, and any opponent's reply to it.

    None if partner has answered, the auction is over, or the call is among the first so many.
    """
    index = len(bidding.calls) - (bidding.player - seat) % 4
    if bidding.finished or bidding.player not in (seat.after(), seat.partner) or index < given:
        return None
    return replace(bidding, calls=bidding.calls[:index])
