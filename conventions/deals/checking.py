"""Checks an auction against a system, and carries it on."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from conventions.auction import Auction, Seat
from conventions.call import CALLS, PASS, Call
from conventions.hand import Hand
from conventions.scoring import game_level
from conventions.system import Option, Position, System
from conventions.system.agreement import Choice, Kind


class Verdict(StrEnum):
    LEFT = "left"
    MISFIT = "misfit"
    NO_AGREEMENT = "no-agreement"
    WITHIN = "within"
    UNCHECKED = "unchecked"
    NO_AUCTION = "no-auction"
    ABSENT = "absent"

    @property
    def label(self) -> str:
        return {
            Verdict.LEFT: "The system calls something else",
            Verdict.MISFIT: "A call does not fit the hand",
            Verdict.NO_AGREEMENT: "The notes have no agreement",
            Verdict.WITHIN: "Within the system",
            Verdict.UNCHECKED: "A call could not be checked",
            Verdict.NO_AUCTION: "No calls to check",
            Verdict.ABSENT: "Played by others",
        }[self]


class Doubt(StrEnum):
    """Why a call could not be checked."""

    NO_HAND = "the hand is not known"
    NO_CONDITION = "the notes give it no condition to test the hand against"
    JUDGEMENT = "the notes leave this hand to judgement"
    UNNAMED_CARD = "it depends on which card an x is"
    NO_CALL = "the notes give this hand no call here, and do not say that it passes"
    CONTESTED = "the notes do not go on after the opponents’ call"
    ARTIFICIAL = "partner’s call is artificial, and the notes do not say that it may be passed"
    NOTES_END = "the notes end here, and do not say that this hand passes"


def _place(before: Auction) -> str:
    return f"After {before}" if before.calls else "As dealer"


class Unchecked(NamedTuple):
    """A call that the notes neither confirm nor rule out."""

    before: Auction
    call: Call
    cause: Doubt

    def told_of(self, seat: Seat) -> str:
        call = "pass" if self.call == PASS else self.call
        return f"{_place(self.before)}, {seat}’s {call} could not be checked: {self.cause}."

    def __str__(self) -> str:
        return self.told_of(self.before.player)


class Departure(NamedTuple):
    """A call that is not the system's. `choice.call` is None where the system has none to offer."""

    before: Auction
    call: Call
    choice: Choice
    agreed: bool  # Whether the call has a meaning, which this hand then does not fit.

    @property
    def verdict(self) -> Verdict:
        if self.choice.call is not None:
            return Verdict.LEFT
        return Verdict.MISFIT if self.agreed else Verdict.NO_AGREEMENT

    def __str__(self) -> str:
        made = f"{_place(self.before)}, {self.before.player}’s {self.call}"
        if self.choice.call is not None:
            meaning = f" ({self.choice.reading.meaning})" if self.choice.reading else ""
            return f"{made} leaves the system, which calls {self.choice.call}{meaning}."
        return f"{made} {'does not fit the hand' if self.agreed else 'has no agreement'}."


class Replay(NamedTuple):
    """What checking our calls found, up to the first that leaves the system."""

    verdict: Verdict
    departure: Departure | None = None
    unchecked: tuple[Unchecked, ...] = ()

    def __str__(self) -> str:
        if self.departure:
            return str(self.departure)
        if self.unchecked:
            return str(self.unchecked[0])
        if self.verdict is Verdict.WITHIN:
            return "The auction stays within the system."
        return f"{self.verdict.label}."


def _has_untested_meaning(option: Option) -> bool:
    """A row that only repeats a call, to go on from it, adds no meaning."""
    tested = {reading.meaning for reading in option.readings if reading.shows is not None}
    return not tested or any(reading.meaning not in {*tested, ""} for reading in option.readings)


def _doubt_of_passing(system: System, position: Position) -> Doubt | None:
    """For a pass that the notes do not mention. Only that of a natural game needs no agreement.

    Notes do not mark which bids are forcing, so any lower one might be.
    """
    if position.options:
        return Doubt.NO_CALL
    auction = position.auction
    if not auction.sequence:
        return Doubt.NOTES_END
    last = auction.sequence[-1]
    if not last.ours or last.call == PASS:
        return Doubt.CONTESTED
    partners = system.position(auction.until(len(auction.calls) - 2)).option(last.call)
    if partners and (partners.alert or partners.kind not in (None, Kind.STOP)):
        return Doubt.ARTIFICIAL
    is_game = last.call.is_bid and last.call.level >= game_level(last.call.suit)
    return None if is_game else Doubt.NOTES_END


def check_call(position: Position, hand: Hand | None, call: Call) -> Departure | None:
    """None unless the notes rule the call out. Only `replay` can say that they confirm it."""
    choice = position.choose(hand) if hand else Choice(None)
    if call == choice.call or call in choice.also:
        return None
    option = position.option(call)
    if option is None:
        possible = call == PASS and choice.call is None
    else:
        possible = hand is None or _has_untested_meaning(option)
    return None if possible else Departure(position.auction, call, choice, option is not None)


def _doubt(system: System, position: Position, hand: Hand | None, call: Call) -> Doubt | None:
    """None if the notes confirm a call that they do not rule out."""
    if hand is None:
        return Doubt.NO_HAND
    choice = position.choose(hand)
    if len(choice.also) == len(CALLS):  # Where anything goes, nothing has been tested.
        return Doubt.UNNAMED_CARD if choice.needs_spots else Doubt.JUDGEMENT
    if call == choice.call or call in choice.also:
        return None
    if position.option(call):
        return Doubt.NO_CONDITION
    return _doubt_of_passing(system, position)


def replay(system: System, auction: Auction, hands: Mapping[Seat, Hand]) -> Replay:
    """An auction is within the system only if the notes confirm each of our calls."""
    ours = [(index, turn.call) for index, turn in auction.written() if turn.ours]
    if not ours:
        return Replay(Verdict.NO_AUCTION)
    unchecked: list[Unchecked] = []
    for index, call in ours:
        position, hand = system.position(auction.until(index)), hands.get(auction.seat_of(index))
        if departure := check_call(position, hand, call):
            return Replay(departure.verdict, departure, tuple(unchecked))
        if cause := _doubt(system, position, hand, call):
            unchecked.append(Unchecked(position.auction, call, cause))
    return Replay(Verdict.UNCHECKED if unchecked else Verdict.WITHIN, None, tuple(unchecked))


def next_call(position: Position, hands: Mapping[Seat, Hand]) -> Call | None:
    """The call that the agreements make. The relayer can ask without a hand."""
    player, enquiry = position.auction.player, position.enquiry
    call = position.choose(hands[player]).call if player in hands else None
    if enquiry and enquiry.ask and call in (None, enquiry.ask):
        return enquiry.ask if enquiry.teller in hands else None
    return call


def bid_on(system: System, start: Auction, hands: Mapping[Seat, Hand]) -> Auction:
    """Carry on for as long as the agreements decide.

    Once shape and controls have been shown, each further relay is the relayer's own decision. So
    the auction stops there or, if it starts there, after one round.
    """
    auction = start
    while call := next_call(position := system.position(auction), hands):
        enquiry = position.enquiry
        if auction is not start and enquiry and enquiry.ask and enquiry.has_counted:
            break
        auction = auction.then(call)
    return auction
