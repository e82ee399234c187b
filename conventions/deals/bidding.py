"""Carries an auction on: for as long as the agreements decide the calls, or to its end."""

from collections.abc import Mapping

from conventions.auction import Auction, Seat
from conventions.call import Call
from conventions.deals.opponents import Opponents
from conventions.deals.suggested import call_for
from conventions.hand import Hand
from conventions.suggestions.promised import unread_bids
from conventions.system import Position, System


def next_call(position: Position, hands: Mapping[Seat, Hand]) -> Call | None:
    """The call that the agreements make. An asker can ask without a hand."""
    player, enquiry = position.auction.player, position.enquiry
    call = position.choose(hands[player]).call if player in hands else None
    if enquiry and enquiry.ask and call in (None, enquiry.ask):
        return enquiry.ask if enquiry.teller in hands else None
    return call


def _answered(auction: Auction, opponents: Opponents | None) -> Auction:
    """With their own call in place of the pass that follows ours."""
    if opponents is None or not auction.calls:
        return auction
    return opponents.reply(auction, len(auction.calls) - 1)


def is_askers_choice(position: Position) -> bool:
    """Whether shape and a count are known, so that to ask again is a matter of judgement."""
    enquiry = position.enquiry
    return bool(enquiry and enquiry.ask and enquiry.has_counted)


def bid_on(
    system: System, start: Auction, hands: Mapping[Seat, Hand], opponents: Opponents | None = None
) -> Auction:
    """Carry on for as long as the agreements decide.

    Once shape and controls have been shown, each further question is the asker's own decision. So
    the auction stops there or, if it starts there, after one round.
    """
    auction = start
    while call := next_call(position := system.position(auction), hands):
        if auction is not start and is_askers_choice(position):
            break
        auction = _answered(auction.then(call), opponents)
    return auction


def bid_to_the_end(
    system: System, start: Auction, hands: Mapping[Seat, Hand], opponents: Opponents | None = None
) -> Auction:
    """Carry on by the agreements, and by suggestion where they leave the call to the player.

    It stops short for want of a hand, or of an opening or response that has only words. An asker
    with no hand asks as in `bid_on`.
    """
    auction, them = _answered(start, opponents), opponents.system if opponents else None
    while not auction.finished:
        position = system.position(auction)
        if hand := hands.get(auction.player):
            call = None if unread_bids(position, hand) else call_for(position, hand, them)
        elif auction is start or not is_askers_choice(position):
            call = next_call(position, hands)
        else:
            break
        if call is None:
            break
        auction = _answered(auction.then(call), opponents)
    return auction
