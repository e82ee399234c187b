"""The calls that exercises are about, and a walk that finds one anywhere in the tree."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from numpy.random import Generator

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.errors import Illegal
from conventions.hand import Shape
from conventions.system import Option, Position, System
from conventions.system.agreement import Kind, Reading
from conventions.system.enquiry import Stage

_LONGEST_WALK = 12  # In calls.

T = TypeVar("T")
Branch = Call | frozenset[Shape]


class Target(NamedTuple):
    """One of our calls, at its place in an auction."""

    before: Auction
    call: Call

    @property
    def after(self) -> Auction:
        return self.before.then(self.call)

    @staticmethod
    def ending(auction: Auction) -> "Target | None":
        """The auction's last written call, if it is ours."""
        written = list(auction.written())
        if not written:
            return None
        index, turn = written[-1]
        return Target(auction.until(index), turn.call) if turn.ours else None

    @staticmethod
    def each_of(auction: Auction, since: int = 0) -> "list[Target]":
        """Our calls in an auction, from this index of `auction.calls` on."""
        return [
            Target(auction.until(index), turn.call)
            for index, turn in auction.written()
            if turn.ours and index >= since
        ]


def pick(items: Sequence[T], rng: Generator) -> T:
    """One of them at random. `rng.choice` would turn them into an array."""
    return items[int(rng.integers(len(items)))]


def some_of(items: Sequence[T], most: int, rng: Generator) -> list[T]:
    """Up to so many of them, in a random order."""
    return [items[index] for index in rng.permutation(len(items))[:most]]


def next_ask(position: Position) -> Call | None:
    """The call that asks again, if it is an asker's turn and there is one."""
    return position.enquiry.ask if position.enquiry else None


def in_enquiry(system: System, auction: Auction) -> bool:
    """Whether an enquiry is still running, with the opponents silent."""
    enquiry = system.position(auction).enquiry
    return enquiry is not None and not enquiry.is_over and not enquiry.is_contested


def branch_of(reading: Reading) -> Branch:
    """The branch that a reading counts as: its call or, for an answer, the shapes that it shows.

    One shape zooms over many bids, which must not outnumber the other branches.
    """
    if reading.picture is None:
        return reading.call
    first, *others = (hands.shapes for hands in reading.picture.sets)
    return first.union(*others) if others else first


def is_freak(reading: Reading) -> bool:
    """Whether it shows an exact shape with more strength than a player will meet."""
    picture = reading.picture
    if picture is None or reading.next_stage is Stage.SHAPE:
        return False
    # Over half of the pack's count, opposite a hand strong enough to ask, is too rare to drill.
    fewest, _ = picture.count
    return fewest > picture.scale.most // 2


def _one_from_each_branch(options: Iterable[Option], rng: Generator) -> list[Call]:
    branches: dict[Branch, list[Option]] = {}
    for option in options:
        branches.setdefault(branch_of(option.readings[0]), []).append(option)
    calls = []
    for first, *rest in branches.values():
        usual = [first, *takewhile(lambda option: not is_freak(option.readings[0]), rest)]
        calls.append(pick(usual, rng).call)
    return calls


def _onward(position: Position, rng: Generator) -> list[Auction]:
    """The next auctions that have agreements. An asker simply asks."""
    if ask := next_ask(position):
        return [position.auction.then(ask)]
    going_on = [option for option in position.options if position.goes_on(option)]
    turns = {Turn(call) for call in _one_from_each_branch(going_on, rng)}
    if position.node:
        children = position.node.children.items()
        turns |= {turn for turn, child in children if child.children or child.mounts}
    onward = []
    for turn in sorted(turns):
        try:
            onward.append(position.auction.after(turn))
        except Illegal:  # The row is for another seat.
            continue
    return onward


def _worth_learning(position: Position, *, enquiry_only: bool) -> list[Option]:
    """The calls here that have a meaning, unless they are an asker's, or there is only a pass."""
    if next_ask(position):
        return []
    options = [
        option for option in position.options if option.meaning and option.kind is not Kind.STOP
    ]
    if enquiry_only:
        system, auction = position.system, position.auction
        options = [option for option in options if in_enquiry(system, auction.then(option.call))]
    if len(options) == 1 and not options[0].call.is_bid:
        return []
    return options


def any_target(
    system: System, start: Auction, rng: Generator, *, enquiry_only: bool = False
) -> Target | None:
    """Walks down the tree, taking every branch equally often, and picks a call on the way."""
    met: list[Target] = []
    auction = start
    for _ in range(_LONGEST_WALK):
        position = system.position(auction)
        onward = _onward(position, rng)
        if enquiry_only:
            onward = [after for after in onward if in_enquiry(system, after)]
        if options := _worth_learning(position, enquiry_only=enquiry_only):
            met.append(Target(auction, pick(_one_from_each_branch(options, rng), rng)))
        at_honours = position.enquiry is not None and position.enquiry.stage is Stage.HONOURS
        if not onward or (met and at_honours):
            break
        auction = pick(onward, rng)
    return pick(met, rng) if met else None
