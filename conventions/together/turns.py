"""Whose turn it is at a table: the calls that robots make, and those that may be taken back."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from conventions.auction import Seat
from conventions.bidding import Bidding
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


def robots_call(table: Table, dealt: Dealt, bidding: Bidding, people: Container[Seat]) -> Bidding:
    """Carries on to the turn of one of the people, or to the end."""
    while not bidding.finished and bidding.player not in people:
        made = len(bidding.calls)
        call: Call | Suggestion
        if made < len(dealt.script) and dealt.script[:made] == bidding.calls:
            call = dealt.script[made]
        else:
            call = table.call(bidding, dealt.hands[bidding.player])
        bidding = bidding.then(call.call if isinstance(call, Suggestion) else call)
    return bidding


def taken_back(bidding: Bidding, seat: Seat, given: int) -> Bidding | None:
    """The auction before the player's last call, and any opponent's reply to it.

    None if partner has answered, the auction is over, or the call is among the first so many.
    """
    index = len(bidding.calls) - (bidding.player - seat) % 4
    if bidding.finished or bidding.player not in (seat.after(), seat.partner) or index < given:
        return None
    return replace(bidding, calls=bidding.calls[:index])
