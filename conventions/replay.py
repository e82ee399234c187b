"""Checks an auction against a system, and carries it on."""

from collections.abc import Mapping
from typing import NamedTuple

from conventions.agreement import Choice
from conventions.auction import Auction, Seat
from conventions.call import PASS, Call
from conventions.hand import Hand
from conventions.relay import RelayState
from conventions.system import Position, System


class Departure(NamedTuple):
    """A call that is not the system's. `choice.call` is None where the system has none to offer."""

    before: Auction
    call: Call
    choice: Choice
    agreed: bool  # Whether the call has a meaning, which this hand then does not fit.

    def __str__(self) -> str:
        place = f"After {self.before}" if self.before.calls else "As dealer"
        made = f"{place}, {self.before.player}’s {self.call}"
        if self.choice.call is not None:
            meaning = f" ({self.choice.reading.meaning})" if self.choice.reading else ""
            return f"{made} leaves the system, which calls {self.choice.call}{meaning}."
        return f"{made} {'does not fit the hand' if self.agreed else 'has no agreement'}."


def check_call(position: Position, hand: Hand | None, call: Call) -> Departure | None:
    """None if the call is within the system, as far as the agreements can tell."""
    choice = position.choose(hand) if hand else Choice(None)
    if call == choice.call or call in choice.also:
        return None
    option = position.option(call)
    if option is None:
        # Nobody needs an agreement to pass once the notes have run out.
        within = call == PASS and choice.call is None
    else:
        within = hand is None or all(reading.shows is None for reading in option.readings)
    return None if within else Departure(position.auction, call, choice, option is not None)


def first_departure(
    system: System, auction: Auction, hands: Mapping[Seat, Hand]
) -> Departure | None:
    for index, turn in auction.written():
        if turn.ours:
            position = system.position(auction.until(index))
            if departure := check_call(position, hands.get(auction.seat_of(index)), turn.call):
                return departure
    return None


def next_call(position: Position, hands: Mapping[Seat, Hand]) -> Call | None:
    """The call that the agreements make. The relayer can ask without a hand."""
    player, state = position.auction.player, position.find(RelayState)
    call = position.choose(hands[player]).call if player in hands else None
    if state and state.relay and call in (None, state.relay):
        return state.relay if player.partner in hands else None
    return call


def bid_on(system: System, start: Auction, hands: Mapping[Seat, Hand]) -> Auction:
    """Carry on for as long as the agreements decide.

    Once shape and controls have been shown, each further relay is the relayer's own decision. So
    the auction stops there or, if it starts there, after one round.
    """
    auction = start
    while call := next_call(position := system.position(auction), hands):
        state = position.find(RelayState)
        if auction is not start and state and state.relay and state.has_shown_controls:
            break
        auction = auction.then(call)
    return auction
