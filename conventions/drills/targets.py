"""Finds calls to ask about: every kind of relay step, a note's rows, or any branch of the tree."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from numpy.random import Generator

from conventions.auction import Auction, Turn
from conventions.call import CALL, Call
from conventions.errors import Illegal
from conventions.relay import ONE_CLUB, Relay, relay_in
from conventions.relay.phase import Phase
from conventions.relay.topics import Topic
from conventions.sets.picture import Picture
from conventions.system import Option, Position, System
from conventions.system.agreement import Kind, Reading
from conventions.tables.compiler import WrittenSystem

_STOPS = [CALL[slug] for slug in ("3N", "4D", "4H")]
_EVERY = 12  # The stages after shape are much alike, so one shape in so many stands for them.
_MOST_CONTROLS = 6  # More, opposite a strong 1♣, is too rare to be worth a drill of its own.


class Target(NamedTuple):
    before: Auction
    call: Call

    @property
    def after(self) -> Auction:
        return self.before.then(self.call)

    @staticmethod
    def ending(auction: Auction) -> "Target | None":
        """The auction's last written call, if it is ours."""
        written = list(auction.written())
        if not (written and written[-1][1].ours):
            return None
        index, turn = written[-1]
        return Target(auction.until(index), turn.call)


def _kind_of(reading: Reading) -> object:
    """One shape zooms over many bids, which must not outnumber the other branches."""
    if isinstance(reading.shows, Picture):
        return reading.shows.sets[0].shapes
    return reading.call


def _is_freak(reading: Reading) -> bool:
    shows = reading.shows
    return isinstance(shows, Picture) and bool(shows.shape) and shows.controls[0] > _MOST_CONTROLS


def _relay_steps(relay: Relay) -> Iterator[tuple[Auction, Reading]]:
    shapes = 0
    waiting = [(Auction().then(ONE_CLUB), 0)]
    while waiting:
        auction, past_shape = waiting.pop()
        state = relay.at(auction, 1)
        assert state is not None
        by_call = {reading.call: reading for reading in reversed(state.readings())}
        yield from ((auction, reading) for reading in state.readings())
        if state.phase is not Phase.ANSWER or past_shape > 2:
            continue
        for call in sorted(by_call)[: 2 if past_shape else None]:
            after = state.after(Turn(call))
            if after.relay is None:
                continue
            if after.stage == "shape":
                waiting.append((auction.then(call).then(after.relay), 0))
            elif past_shape or (shapes := shapes + 1) % _EVERY == 0:
                stops = (
                    [] if past_shape else [bid for bid in _STOPS if call < bid and call.level < 4]
                )
                if not past_shape:
                    yield from ((auction.then(call), stop) for stop in after.readings()[1:8])
                waiting += [
                    (auction.then(call).then(bid), past_shape + 1) for bid in (after.relay, *stops)
                ]


@lru_cache(maxsize=8)
def relay_steps(relay: Relay) -> dict[str, list[tuple[Auction, Reading]]]:
    """By topic: steps that it has a say in."""
    found: dict[str, list[tuple[Auction, Reading]]] = {}
    for auction, reading in _relay_steps(relay):
        for topic in reading.topics:
            found.setdefault(topic, []).append((auction, reading))
    return found


@lru_cache(maxsize=256)
def topic_targets(relay: Relay, topic: str) -> tuple[Target, ...]:
    """Half are the rule's own steps. In the rest, a player must see that it does not stop there."""
    own, passing = [], dict[object, Target]()
    for auction, reading in relay_steps(relay).get(topic, ()):
        if reading.topics[0] != topic:
            passing.setdefault((auction, _kind_of(reading)), Target(auction, reading.call))
        elif not _is_freak(reading):
            own.append(Target(auction, reading.call))
    return (*own * max(len(passing) // max(len(own), 1), 1), *passing.values())


def note_targets(system: System, note: str) -> list[Target]:
    """The calls that a note defines or explains."""
    relay = relay_in(system)
    targets = list(topic_targets(relay, note)) if relay and note in tuple(Topic) else []
    tables = system.tables.values() if isinstance(system, WrittenSystem) else ()
    for row in (row for block in tables for table in block for row in table.walk()):
        in_note = row.readings and note in row.readings[0].topics
        if in_note and row.auction and (target := Target.ending(row.auction)):
            targets.append(target)
    return targets


def _one_a_branch(options: Iterable[Option], rng: Generator) -> list[Call]:
    branches: dict[object, list[Option]] = {}
    for option in options:
        branches.setdefault(_kind_of(option.readings[0]), []).append(option)
    calls = []
    for first, *rest in branches.values():
        usual = [first, *takewhile(lambda option: not _is_freak(option.readings[0]), rest)]
        calls.append(usual[rng.integers(len(usual))].call)
    return calls


def _onward(position: Position, rng: Generator) -> list[Auction]:
    """The next positions that have agreements. A relayer simply asks."""
    auction, enquiry = position.auction, position.enquiry
    if enquiry and enquiry.ask:
        return [auction.then(enquiry.ask)]
    turns = set(map(Turn, _one_a_branch(filter(position.goes_on, position.options), rng)))
    children = position.node.children.items() if position.node else ()
    turns |= {turn for turn, child in children if child.children or child.mounts}
    onward = []
    for turn in sorted(turns):
        try:
            onward.append(auction.after(turn))
        except Illegal:  # The row is for another seat.
            continue
    return onward


def in_the_relay(system: System, auction: Auction) -> bool:
    """Whether the relay has more to ask, with the opponents silent."""
    enquiry = system.position(auction).enquiry
    relaying = enquiry is not None and not enquiry.is_over
    return relaying and all(turn.ours for turn in auction.sequence)


def any_target(
    system: System, start: Auction, rng: Generator, relay_only: bool = False, rounds: int = 12
) -> Target | None:
    """Walks down the tree, taking every branch equally often, and picks a call on the way."""
    passed: list[Target] = []
    auction = start
    for _ in range(rounds):
        position = system.position(auction)
        enquiry = position.enquiry
        told = [o for o in position.options if o.meaning and o.kind is not Kind.STOP]
        onward = _onward(position, rng)
        if relay_only:
            told = [o for o in told if in_the_relay(system, auction.then(o.call))]
            onward = [after for after in onward if in_the_relay(system, after)]
        if told and not (enquiry and enquiry.ask) and (len(told) > 1 or told[0].call.is_bid):
            calls = _one_a_branch(told, rng)
            passed.append(Target(auction, calls[rng.integers(len(calls))]))
        if not onward or (passed and enquiry and enquiry.stage == "honours"):
            break
        auction = onward[rng.integers(len(onward))]
    return passed[rng.integers(len(passed))] if passed else None
