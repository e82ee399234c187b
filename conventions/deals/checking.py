"""Checks an auction against a system, and says in words where it departs."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from conventions.auction import Auction, Seat
from conventions.call import CALLS, PASS, Call
from conventions.deals.suggested import followed
from conventions.hand import Hand
from conventions.scoring import is_game
from conventions.system import Explained, Option, Position, System
from conventions.system.agreement import Choice, Kind
from conventions.system.reasons import mismatch
from conventions.wording import aside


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
    NO_CONDITION = "the notes give it no condition or promise to test the hand against"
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

    position: Position  # Just before the call.
    hand: Hand | None
    call: Call
    choice: Choice
    agreed: bool  # Whether the call has a meaning, which this hand then does not fit.

    @property
    def before(self) -> Auction:
        return self.position.auction

    @property
    def drops_force(self) -> bool:
        return self.call == PASS and self.position.is_forced

    @property
    def verdict(self) -> Verdict:
        if self.choice.call is not None or self.drops_force:
            return Verdict.LEFT
        return Verdict.MISFIT if self.agreed else Verdict.NO_AGREEMENT

    @property
    def why(self) -> str:
        """What the hand has against the call that was made. It may be empty."""
        if self.drops_force:
            return str(self.position.obligation)
        return mismatch(self.position, self.hand, self.call) if self.hand else ""

    @property
    def correction(self) -> str:
        """The call that the hand would make instead, and why. The verdict must be LEFT."""
        if self.choice.call is None:
            return f"{self.before.player} would not pass. {self.why}"
        return f"{self.before.player} would call {self.choice.call}, not {self.call}. {self.why}"

    def told_of(self, seat: Seat) -> str:
        """What happened at a table where the player sat in this seat."""
        did = "passed" if self.call == PASS else f"called {self.call}"
        made = f"{_place(self.before)}, {seat} {did}"
        if self.drops_force and self.choice.call is None:
            return f"{made} a force."
        if self.verdict is Verdict.LEFT:
            reading = self.choice.reading
            if reading and reading.meaning:
                return f"{made}. The system calls {self.choice.call}{aside(reading.meaning)}."
            return f"{made}. The system calls {self.choice.call}."
        if self.verdict is Verdict.MISFIT:
            has_promise = any(reading.call == self.call for reading in self.position.promised)
            why = self.why if has_promise else "The notes give this hand no call."
            return f"{made}, which does not fit the hand. {why}"
        return f"{made}. The notes have no agreement here."

    def __str__(self) -> str:
        made = f"{_place(self.before)}, {self.before.player}’s {self.call}"
        if self.drops_force and self.choice.call is None:
            return f"{made} drops a force."
        if self.verdict is Verdict.LEFT:
            meaning = aside(self.choice.reading.meaning) if self.choice.reading else ""
            return f"{made} leaves the system, which calls {self.choice.call}{meaning}."
        if self.verdict is Verdict.MISFIT:
            return f"{made} does not fit the hand."
        return f"{made} has no agreement."


class Replay(NamedTuple):
    """What checking our calls found, up to the first that leaves the system."""

    verdict: Verdict
    departure: Departure | None = None
    unchecked: tuple[Unchecked, ...] = ()
    only_promised: tuple[Call, ...] = ()  # Those that keep a promise, but that no condition chose.

    def __str__(self) -> str:
        if self.departure:
            return str(self.departure)
        if self.unchecked:
            return str(self.unchecked[0])
        if self.verdict is Verdict.WITHIN:
            return "The auction stays within the system."
        return f"{self.verdict.label}."


def has_untested_meaning(option: Option) -> bool:
    """Whether the call has a meaning with no condition.

    A row that only repeats a call, to go on from it, adds no meaning.
    """
    tested = {reading.meaning for reading in option.readings if reading.narrows}
    return not tested or any(reading.meaning not in {*tested, ""} for reading in option.readings)


def _doubt_of_passing(position: Position) -> Doubt | None:
    """Why a pass that the notes do not mention cannot be confirmed. None if it can.

    Only a natural game may be passed with no agreement: a force may lack its tag.
    """
    if position.agreed_options:
        return Doubt.NO_CALL
    auction = position.auction
    if not auction.sequence:
        return Doubt.NOTES_END
    last = auction.sequence[-1]
    if not last.ours or last.call == PASS:
        return Doubt.CONTESTED
    before_partners = auction.until(len(auction.calls) - 2)
    partners = position.system.position(before_partners).option(last.call)
    if partners and (partners.alert or partners.kind not in (None, Kind.STOP)):
        return Doubt.ARTIFICIAL
    if is_game(last.call):
        return None
    return Doubt.NOTES_END


def check_call(position: Position, hand: Hand | None, call: Call) -> Departure | None:
    """How the call departs from the notes, if they rule it out. Only `replay` can confirm it."""
    choice = position.choose(hand) if hand else Choice(None)
    if call == PASS and position.is_forced and choice.call != PASS:
        return Departure(position, hand, call, choice, agreed=False)
    if call == choice.call or call in choice.also:
        return None
    option = position.option(call)
    if option is None:
        if call == PASS and choice.call is None:
            return None
        return Departure(position, hand, call, choice, agreed=False)
    if hand is None or has_untested_meaning(option):
        return None
    return Departure(position, hand, call, choice, agreed=True)


def objection_to(
    made: Explained, hands: Mapping[Seat, Hand], them: System | None = None
) -> Departure | None:
    """As `check_call`, for one of these hands. It never objects to the suggested call."""
    departure = check_call(made.position, hands[made.seat], made.turn.call)
    return None if departure is None or followed(made, hands, them) else departure


def latest_correction(
    explained: Sequence[Explained], hands: Mapping[Seat, Hand], them: System | None = None
) -> Departure | None:
    """The latest call in whose place one of these hands would have made another."""
    for made in reversed(explained):
        if made.seat in hands:
            departure = objection_to(made, hands, them)
            if departure and departure.verdict is Verdict.LEFT:
                return departure
    return None


def _doubt(position: Position, hand: Hand | None, call: Call) -> Doubt | None:
    """Why a call that the notes do not rule out is still unconfirmed. None if they confirm it."""
    if hand is None:
        return Doubt.NO_HAND
    choice = position.choose(hand)
    if len(choice.also) == len(CALLS):  # Where anything goes, nothing has been tested.
        return Doubt.UNNAMED_CARD if choice.needs_spots else Doubt.JUDGEMENT
    if call == choice.call or call in choice.also:
        return None
    if position.option(call):
        return Doubt.NO_CONDITION
    return _doubt_of_passing(position)


def _is_only_promised(position: Position, hand: Hand, call: Call) -> bool:
    has_promise = any(reading.call == call for reading in position.promised)
    return has_promise and position.choose(hand).call != call


class Checked(NamedTuple):
    """One of our calls. The notes confirm it if there is neither a departure nor a doubt."""

    position: Position  # Just before the call.
    call: Call
    departure: Departure | None
    doubt: Doubt | None
    is_only_promised: bool  # It keeps a promise, but no condition chose it.


def check_each(system: System, auction: Auction, hands: Mapping[Seat, Hand]) -> Iterator[Checked]:
    """Our calls in turn, each taken as the auction then stood."""
    for index, (call, is_ours) in auction.written():
        if not is_ours:
            continue
        position, hand = system.position(auction.until(index)), hands.get(auction.seat_of(index))
        departure = check_call(position, hand, call)
        doubt = None if departure else _doubt(position, hand, call)
        is_promised = hand and not (departure or doubt) and _is_only_promised(position, hand, call)
        yield Checked(position, call, departure, doubt, bool(is_promised))


def replay(system: System, auction: Auction, hands: Mapping[Seat, Hand]) -> Replay:
    """Checks our calls in turn. The auction is within the system only if the notes confirm each."""
    if not any(turn.ours for _, turn in auction.written()):
        return Replay(Verdict.NO_AUCTION)
    unchecked: list[Unchecked] = []
    promised: list[Call] = []
    for checked in check_each(system, auction, hands):
        if departure := checked.departure:
            return Replay(departure.verdict, departure, tuple(unchecked))
        if checked.doubt:
            unchecked.append(Unchecked(checked.position.auction, checked.call, checked.doubt))
        elif checked.is_only_promised:
            promised.append(checked.call)
    verdict = Verdict.UNCHECKED if unchecked else Verdict.WITHIN
    return Replay(verdict, None, tuple(unchecked), tuple(promised))
