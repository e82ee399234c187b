"""A partnership's agreements, compiled: what each call means, and what a hand bids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import takewhile
from operator import or_
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from conventions.auction import Auction, Seat, Turn, Vulnerability
from conventions.call import PASS, Call
from conventions.condition import Condition
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.sets.batch import Batch
from conventions.sets.cells import bounds, every_cell
from conventions.system.agreement import NO_CALL, Agreement, Choice, Convention, Kind, Reading
from conventions.wording import alternatives, listed

A = TypeVar("A", bound=Agreement)


class Scope(NamedTuple):
    """The opening seats and the vulnerabilities in which an entry holds."""

    seats: frozenset[int] = frozenset({1, 2, 3, 4})
    vuls: frozenset[Vulnerability] = frozenset(Vulnerability)

    def covers(self, auction: Auction) -> bool:
        return auction.opening_seat in self.seats and auction.vul in self.vuls

    def __and__(self, other: "Scope") -> "Scope":
        return Scope(self.seats & other.seats, self.vuls & other.vuls)


ANYWHERE = Scope()


class Situation(NamedTuple):
    """One of the cases that a scope can tell apart."""

    seat: int  # Of the opening.
    vul: Vulnerability

    def within(self, scope: Scope) -> bool:
        return self.seat in scope.seats and self.vul in scope.vuls


SITUATIONS = tuple(Situation(seat, vul) for seat in (1, 2, 3, 4) for vul in Vulnerability)


class Source(NamedTuple):
    """Where an entry is written. Sources sort in the order in which hands try their entries."""

    order: int  # Counts up through the notes, line by line.
    note: str
    line: int


@dataclass(eq=False, slots=True)
class Row(Agreement):
    """One call of a bid table. Its topics include the slug of its note."""

    reading: Reading
    source: Source
    scope: Scope = ANYWHERE
    ours: bool = True
    by_variable: bool = False  # Written as `2X` rather than `2C`.

    def is_exception_to(self, rule: "Row") -> bool:
        """Whether it is for fewer seats or vulnerabilities, or names one of the rule's calls."""
        if self.scope == rule.scope:
            return rule.by_variable and not self.by_variable
        return self.scope.seats <= rule.scope.seats and self.scope.vuls <= rule.scope.vuls

    def readings(self) -> Sequence[Reading]:
        return (self.reading,)


class Mount(NamedTuple):
    convention: Convention
    source: Source
    scope: Scope = ANYWHERE


@dataclass(slots=True)
class Node:
    """A position in the trie, which is keyed by `Auction.sequence`."""

    rows: list[Row] = field(default_factory=list)  # for the calls that come next
    mounts: list[Mount] = field(default_factory=list)
    children: dict[Turn, "Node"] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    """An agreed call, with everything that it can mean."""

    call: Call
    readings: tuple[Reading, ...]

    @property
    def meaning(self) -> str:
        texts = list(dict.fromkeys(r.meaning for r in self.readings if r.meaning))
        return alternatives(texts)

    @property
    def why(self) -> str:
        return self.readings[0].why

    @property
    def alert(self) -> bool:
        return any(reading.alert for reading in self.readings)

    @property
    def kind(self) -> Kind | None:
        return next((reading.kind for reading in self.readings if reading.kind), None)

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(topic for r in self.readings for topic in r.topics))


def _option(call: Call, readings: Sequence[Reading]) -> Option:
    """Of the readings that have no condition, the first with a text stands."""
    plain = [reading for reading in readings if reading.shows is None]
    stands = next((reading for reading in plain if reading.meaning), plain[0] if plain else None)
    return Option(call, tuple(r for r in readings if r.shows is not None or r is stands))


@lru_cache(maxsize=1 << 10)
def _precedence(readings: tuple[Reading, ...]) -> dict[Reading, list[Call]]:
    taken: dict[Call, int] = {}
    precedence, left = {}, every_cell()
    for reading in readings:
        assert reading.shows is not None
        may, must = bounds(reading.shows)
        precedence[reading] = [c for c, cells in taken.items() if c != reading.call and cells & may]
        taken[reading.call] = taken.get(reading.call, 0) | may & left
        left &= ~must
    return precedence


@dataclass(frozen=True)
class Position:
    """An auction, with the agreements that govern our next call, in the order of the notes."""

    auction: Auction
    agreements: tuple[Agreement, ...]
    node: Node | None = None

    @cached_property
    def _agreement_of(self) -> dict[Reading, Agreement]:
        legal = set(self.auction.legal_calls()) if self.agreements else ()
        return {
            reading: agreement
            for agreement in self.agreements
            for reading in agreement.readings()
            if reading.call in legal
        }

    @cached_property
    def options(self) -> list[Option]:
        """Each agreed call once: pass, double, redouble, then the bids upwards."""
        by_call: dict[Call, list[Reading]] = {}
        for reading in self._agreement_of:
            by_call.setdefault(reading.call, []).append(reading)
        return [_option(call, by_call[call]) for call in sorted(by_call)]

    def option(self, call: Call) -> Option | None:
        """One call's meaning, without working out the others."""
        readings = [r for agreement in self.agreements for r in agreement.readings_of(call)]
        return _option(call, readings) if readings else None

    @cached_property
    def precedence(self) -> dict[Reading, list[Call]]:
        """For each table condition, the other calls that take some of its hands first."""
        return _precedence(tuple(r for r in self._agreement_of if isinstance(r.shows, Condition)))

    def why(self, option: Option) -> str:
        earlier = [call for reading in option.readings for call in self.precedence.get(reading, ())]
        if option.why or not earlier:
            return option.why
        return f"It denies a hand for {listed([str(c) for c in sorted(set(earlier))], 'or')}."

    def goes_on(self, option: Option) -> bool:
        """Whether there are agreements after one of `options`, without working them out."""
        if any(self._agreement_of[reading].goes_on(reading) for reading in option.readings):
            return True
        if self.node is None:
            return False
        if option.call == PASS and self.auction.opener is None:
            return self.auction.opening_seat < 3
        child = self.node.children.get(Turn(option.call))
        return child is not None and bool(child.children or child.mounts)

    def find(self, kind: type[A]) -> A | None:
        return next((found for found in self.agreements if isinstance(found, kind)), None)

    def chance(self, *readings: Reading, partner: Hand | None = None) -> float | None:
        """The exact odds that the next call has one of these readings from `options`."""
        total = 0.0
        for reading in readings:
            chance = self._agreement_of[reading].chance(reading, partner)
            if chance is None or self.loses_hands(reading):
                return None
            total += chance
        return min(total, 1.0)

    def can_estimate(self, option: Option, partner: Hand | None) -> bool:
        """Whether it has no exact odds, but dealing hands would show how often it is made."""
        tested = [reading for reading in option.readings if reading.shows]
        if not tested or self.chance(*option.readings, partner=partner) is not None:
            return False
        return any(isinstance(r.shows, Condition) for r in self._agreement_of)

    @cached_property
    def _taken_first(self) -> int:
        """The cells of the hands that may be taken before the relay has its turn."""
        earlier = takewhile(lambda agreement: not agreement.counts_hands, self.agreements)
        taken = (bounds(r.shows).may for other in earlier for r in other.readings() if r.shows)
        return reduce(or_, taken, 0)

    def loses_hands(self, reading: Reading) -> bool:
        """Whether an earlier row takes hands that the relay counts for this reading of its own."""
        taken = self._taken_first
        return bool(taken and reading.shows and taken & bounds(reading.shows).may)

    def choose(self, hand: Hand) -> Choice:
        """A hand makes the first call whose condition it meets."""
        if not self.auction.finished:
            for agreement in self.agreements:
                if choice := agreement.choose(hand):
                    return choice
        return Choice(None)

    def choose_all(self, batch: Batch) -> NDArray[np.int_]:
        """The rank of each hand's call, or NO_CALL."""
        ranks = np.full(len(batch), NO_CALL)
        for agreement in reversed(self.agreements):
            chosen = agreement.choose_all(batch)
            ranks = np.where(chosen == NO_CALL, ranks, chosen)
        return ranks

    @property
    def remarks(self) -> list[str]:
        return [agreement.remark for agreement in self.agreements if agreement.remark]


class Explained(NamedTuple):
    """A written call of an auction. `option` is None where there is no agreement."""

    position: Position  # Ours, just before the call.
    seat: Seat
    turn: Turn
    option: Option | None


@dataclass(eq=False)
class System:
    root: Node = field(default_factory=Node)

    @cached_property
    def has_conditions(self) -> bool:
        """Whether it can bid a hand anywhere."""
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            if node.mounts or any(row.reading.shows for row in node.rows):
                return True
            waiting += node.children.values()
        return False

    def node(self, auction: Auction) -> Node | None:
        node = self.root
        for turn in auction.sequence:
            if turn not in node.children:
                return None
            node = node.children[turn]
        return node

    def _path(self, auction: Auction) -> Iterator[Node]:
        node: Node | None = self.root
        turns = iter(auction.sequence)
        while node is not None:
            yield node
            turn = next(turns, None)
            node = None if turn is None else node.children.get(turn)

    def position(self, auction: Auction) -> Position:
        found: list[tuple[Source, Agreement]] = []
        here = None
        for depth, node in enumerate(self._path(auction)):
            for mount in node.mounts:
                if mount.scope.covers(auction) and (said := mount.convention.at(auction, depth)):
                    found.append((mount.source, said))
            if depth == len(auction.sequence):
                here = node
                found += [(r.source, r) for r in node.rows if r.ours and r.scope.covers(auction)]
        found.sort(key=lambda entry: entry[0])
        return Position(auction, tuple(agreement for _, agreement in found), here)

    def options(self, auction: Auction) -> list[Option]:
        return self.position(auction).options

    def bid(self, auction: Auction, hand: Hand) -> Call | None:
        return self.position(auction).choose(hand).call

    def their_options(self, auction: Auction) -> list[Option]:
        """The opponents' calls that the notes describe, or go on from, at this point."""
        node = self.node(auction)
        if node is None:
            return []
        options = []
        for call in auction.their_legal_calls():
            if Turn(call, ours=False) in node.children:
                after = auction.then_theirs(call)
                rows = [r for r in node.rows if not r.ours and r.scope.covers(after)]
                readings = [row.reading for row in rows if row.reading.call == call]
                options.append(_option(call, readings or [Reading(call, "")]))
        return options

    def explain(self, auction: Auction) -> list[Explained]:
        """Each written call with what it meant when it was made."""
        explained = []
        for index, turn in auction.written():
            position = self.position(before := auction.until(index))
            if turn.ours:
                option = position.option(turn.call)
            else:
                theirs = self.their_options(before)
                option = next((o for o in theirs if o.call == turn.call and o.meaning), None)
            explained.append(Explained(position, auction.seat_of(index), turn, option))
        return explained
