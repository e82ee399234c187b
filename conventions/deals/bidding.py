"""Carries an auction on, for as long as the agreements decide the calls."""

from collections.abc import Mapping

from conventions.auction import Auction, Seat
from conventions.call import Call
from conventions.hand import Hand
from conventions.system import Position, System


def next_call(position: Position, hands: Mapping[Seat, Hand]) -> Call | None:
    """The call that the agreements make. An asker can ask without a hand."""
    player, enquiry = position.auction.player, position.enquiry
    call = position.choose(hands[player]).call if player in hands else None
    if enquiry and enquiry.ask and call in (None, enquiry.ask):
        return enquiry.ask if enquiry.teller in hands else None
    return call


def bid_on(system: System, start: Auction, hands: Mapping[Seat, Hand]) -> Auction:
    """Carry on for as long as the agreements decide.

    Once shape and controls have been shown, each further question is the asker's own decision. So
    the auction stops there or, if it starts there, after one round.
    """
    auction = start
    while call := next_call(position := system.position(auction), hands):
        enquiry = position.enquiry
        if auction is not start and enquiry and enquiry.ask and enquiry.has_counted:
            break
        auction = auction.then(call)
    return auction
