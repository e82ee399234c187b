"""What each of the four players has shown."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from conventions.auction import SEATS, Auction, Seat, Vulnerability
from conventions.call import PASS, Call
from conventions.condition import Condition
from conventions.condition.plain import in_a_line
from conventions.scoring import is_game
from conventions.sets.shows import Shows
from conventions.system.inference import Inference, Trial, Tried
from conventions.system.natural import natural_reading
from conventions.system.option import Option
from conventions.system.position import Position
from conventions.system.system import System
from conventions.wording import listed


def their_view(auction: Auction) -> Auction:
    """The same calls from the other side, who take our next call for a pass."""
    vul = Vulnerability.of(we=auction.vul.they, they=auction.vul.we)
    return Auction(auction.calls, not auction.we_dealt, vul, _checked=len(auction.calls))


def _meeting(*conditions: Shows) -> Tried:
    return tuple(Trial(condition, makes_call=True) for condition in conditions)


def have_called(auction: Auction) -> bool:
    """Whether the opponents have done more than pass."""
    return any(not turn.ours for turn in auction.sequence)


def have_bid_game(auction: Auction) -> bool:
    """Whether the opponents have. They will then double a contract of ours that is going down."""
    return any(not turn.ours and is_game(turn.call) for turn in auction.sequence)


class Source(StrEnum):
    """Where the sense of a call comes from."""

    OWN_NOTES = "by their system"
    OUR_NOTES = "by our notes"
    NATURAL = "as natural"
    USUAL = "as most play it"
    NOTHING = "as showing nothing"


class Sense(NamedTuple):
    call: Call
    source: Source
    conditions: tuple[Shows, ...] = ()  # The hand meets one. The player's own notes need none.
    name: str = ""  # Of what was assumed, such as "takeout".


# Gives the sense of an opponent's call, from its index and any row that our notes have for it.
Reader = Callable[[Position, int, Option | None], Sense]


def as_natural(auction: Auction, index: int) -> Sense:
    call = auction.calls[index]
    condition = natural_reading(auction.calls[:index], call)
    if condition is None:
        return Sense(call, Source.NOTHING)
    return Sense(call, Source.NATURAL, (condition,), "natural")


def _by_own_notes(position: Position, seat: Seat) -> Iterator[Sense]:
    """Each call of one of our players. One that the notes do not have is natural."""
    for made in position.explained:
        call = made.turn.call
        if made.seat != seat:
            continue
        if made.option is None and call != PASS:
            yield as_natural(position.auction, len(made.position.auction.calls))
        else:
            yield Sense(
                call, Source.OWN_NOTES if made.option and made.option.narrows else Source.NOTHING
            )


def _at_its_widest(position: Position, index: int, option: Option | None) -> Sense:
    """By our row for the call, or else as natural."""
    call = position.auction.calls[index]
    if option and option.narrows:
        return Sense(call, Source.OUR_NOTES, tuple(r.stated for r in option.readings if r.stated))
    if option and option.alert:
        return Sense(call, Source.NOTHING)
    return as_natural(position.auction, index)


def _by_our_notes(position: Position, seat: Seat, read: Reader) -> Iterator[Sense]:
    """Each call of an opponent with no system."""
    auction = position.auction
    said = {len(m.position.auction.calls): m.option for m in position.explained if m.seat == seat}
    for index in range(len(auction.calls)):
        if auction.seat_of(index) == seat:
            # Before their call, our view has a pass supplied in its place.
            yield read(position, index, said.get(index + 1 if index else 0))


class Player(NamedTuple):
    shown: Inference
    senses: list[Sense]


def _narrowed(shown: Inference, senses: Iterable[Sense]) -> Player:
    """A sense that contradicts the player's other calls is set aside."""
    kept = []
    for sense in senses:
        narrower = shown
        if sense.conditions:
            narrower = replace(shown, calls=(*shown.calls, _meeting(*sense.conditions)))
        if narrower.cells:
            shown = narrower
        kept.append(sense if shown is narrower else Sense(sense.call, Source.NOTHING))
    return Player(shown, kept)


def _own_player(position: Position, seat: Seat) -> Player:
    return _narrowed(position.inference(seat).for_dealing(), _by_own_notes(position, seat))


def with_natural_calls(position: Position, seat: Seat) -> Inference:
    """What one of our players has shown, taking any call with no agreement to be natural."""
    return _own_player(position, seat).shown


def opponents_at(position: Position, them: System | None, read: Reader) -> dict[Seat, Player]:
    """By their system if it is known, or else as each call is read."""
    auction = position.auction
    seats = [seat for seat in SEATS if not seat.is_ours]
    if them is None:
        return {seat: _narrowed(Inference(), _by_our_notes(position, seat, read)) for seat in seats}
    view = their_view(auction)
    theirs, turn = them.position(view), view.dealer - auction.dealer
    return {seat: _own_player(theirs, seat.after(turn)) for seat in seats}


def shown_by_opponents(position: Position, them: System | None) -> dict[Seat, Inference]:
    """By their system if it is known, or else by our notes' rows for their calls, or as natural."""
    players = opponents_at(position, them, _at_its_widest)
    return {seat: player.shown for seat, player in players.items()}


def how_read(position: Position, them: System | None, given: Container[Seat] = ()) -> str:
    """A sentence on how the calls of the opponents whose hands are not given shape a deal."""
    if them is None and not have_called(position.auction):
        return ""
    calls: dict[Source, list[str]] = {source: [] for source in Source}
    for seat, player in opponents_at(position, them, _at_its_widest).items():
        for call, source, conditions, _ in () if seat in given else player.senses:
            if call == PASS:
                calls[source] += [] if source is Source.NOTHING else [f"{seat}’s pass"]
            elif source is Source.NATURAL and isinstance(conditions[0], Condition):
                calls[source].append(f"{seat}’s {call} ({in_a_line(conditions[0])})")
            else:
                calls[source].append(f"{seat}’s {call}")
    parts = [
        f"{source}: {listed(list(dict.fromkeys(named)))}"
        for source, named in calls.items()
        if named
    ]
    return " ".join(f"Read {part}." for part in parts)
