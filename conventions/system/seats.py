"""What each of the four players has shown."""

from dataclasses import replace

from conventions.auction import SEATS, Auction, Seat, Vulnerability
from conventions.call import PASS
from conventions.sets.shows import Shows
from conventions.system.inference import Inference, Trial, Tried
from conventions.system.natural import natural_reading
from conventions.system.position import Position
from conventions.system.system import System


def their_view(auction: Auction) -> Auction:
    """The same calls from the other side, who take our next call for a pass."""
    vul = Vulnerability.of(we=auction.vul.they, they=auction.vul.we)
    return Auction(auction.calls, not auction.we_dealt, vul, _checked=len(auction.calls))


def _meeting(*conditions: Shows) -> Tried:
    return tuple(Trial(condition, makes_call=True) for condition in conditions)


def _natural(auction: Auction, index: int) -> list[Tried]:
    condition = natural_reading(auction.calls[:index], auction.calls[index])
    return [_meeting(condition)] if condition else []


def _unagreed(position: Position, seat: Seat) -> list[Tried]:
    """The natural sense of the calls of this player that their own notes do not have."""
    auction, found = position.auction, []
    for made in position.explained:
        if made.seat == seat and made.option is None and made.turn.call != PASS:
            found += _natural(auction, len(made.position.auction.calls))
    return found


def with_natural_calls(position: Position, seat: Seat) -> Inference:
    """What one of our players has shown, taking any call with no agreement to be natural."""
    agreed = position.inference(seat).for_dealing()
    shown = agreed
    for tried in _unagreed(position, seat):
        narrower = replace(shown, calls=(*shown.calls, tried))
        shown = narrower if narrower.cells else shown
    return shown


def _by_our_notes(position: Position, seat: Seat) -> Inference:
    """What an opponent with no system has shown: by our row for each call, or else naturally."""
    auction, calls = position.auction, []
    said = {len(m.position.auction.calls): m.option for m in position.explained if m.seat == seat}
    for index in range(len(auction.calls)):
        if auction.seat_of(index) != seat:
            continue
        # Before their call, our view has a pass supplied in its place.
        option = said.get(index + 1 if index else 0)
        if option and option.narrows:
            calls.append(_meeting(*(r.stated for r in option.readings if r.stated)))
        elif not (option and option.alert):
            calls += _natural(auction, index)
    return Inference(tuple(calls))


def shown_by_opponents(position: Position, them: System | None) -> dict[Seat, Inference]:
    """By their system if it is known, or else by our notes' rows for their calls, or as natural."""
    auction = position.auction
    seats = [seat for seat in SEATS if not seat.is_ours]
    if them is None:
        return {seat: _by_our_notes(position, seat) for seat in seats}
    view = their_view(auction)
    theirs, turn = them.position(view), view.dealer - auction.dealer
    return {seat: with_natural_calls(theirs, seat.after(turn)) for seat in seats}
