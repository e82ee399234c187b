"""Visits every written position, in each seat and vulnerability that makes a difference."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.audit.candidates import Candidates
from conventions.audit.choices import Choices
from conventions.audit.clashes import rows_against_conventions
from conventions.audit.findings import Fault, Finding
from conventions.audit.holes import Hole, find_hole
from conventions.audit.reach import Reach
from conventions.call import PASS
from conventions.computed.judgement import Judgement
from conventions.system import (
    ANYWHERE,
    SITUATIONS,
    Mount,
    Node,
    Position,
    Row,
    Scope,
    Situation,
    Source,
    System,
)
from conventions.system.inference import Tried
from conventions.tables.directives import scope_in_words


class Pair(NamedTuple):
    """What our two players can hold. Situations in which that is the same are checked once."""

    player: Candidates
    partner: Candidates
    cut_off_by: tuple[Source, ...] = ()  # The rows, if any, that no hand reaches on the way.


class Stop(NamedTuple):
    node: Node
    auction: Auction  # In first seat.
    mounts: tuple[Mount, ...]  # Those on the way here.
    situations: dict[Situation, Pair]


class Case(NamedTuple):
    """Situations that have the same agreements and the same hands."""

    situations: list[Situation]
    pair: Pair
    choices: Choices
    scopes: frozenset[Scope]  # Those that hold in these situations.


class Walk:
    def __init__(self, system: System) -> None:
        self.system, self.reach = system, Reach()
        self.holes: list[Finding] = []
        self.clashes: dict[Source, Finding] = {}
        waiting = [self._visit(Stop(system.root, Auction(), (), self._before_the_opening()))]
        while waiting:
            if stop := next(waiting[-1], None):
                waiting.append(self._visit(stop))
            else:
                waiting.pop()

    def _before_the_opening(self) -> dict[Situation, Pair]:
        """From third seat on partner has passed. `player` is whoever would open for us."""
        anything = Candidates.all()
        self._passed: dict[Situation, Candidates] = defaultdict(lambda: anything)
        known: dict[tuple[Tried, ...], Candidates] = {(): anything}
        for situation in SITUATIONS:
            position = self.system.position(Auction().at_table(*situation))
            hands = Choices(position, anything).making(PASS)
            if hands.may:
                self._passed[situation] = known.setdefault(hands.calls, hands)
        return {situation: Pair(anything, self._passer(situation, 2)) for situation in SITUATIONS}

    def _passer(self, situation: Situation, seats_earlier: int) -> Candidates:
        return self._passed[situation._replace(seat=situation.seat - seats_earlier)]

    def _visit(self, stop: Stop) -> Iterator[Stop]:
        """Checks one position, then yields those that follow it."""
        stop = stop._replace(mounts=(*stop.mounts, *stop.node.mounts))
        cases = self._cases(stop)
        for case in cases:
            position = case.choices.position
            for source, clash in rows_against_conventions(position):
                self.clashes.setdefault(source, clash)
            if case.pair.cut_off_by:
                self.reach.cut_off(position, case.pair.cut_off_by)
            else:
                self.reach.try_rows(case.choices)
        self.holes += _holes(stop, [case for case in cases if not case.pair.cut_off_by])
        for turn, child in stop.node.children.items():
            if not (child.rows or child.mounts or child.children):
                continue
            if turn.ours:
                auction, situations = stop.auction.then(turn.call), _after(stop.node, turn, cases)
            else:
                auction, situations = stop.auction.then_theirs(turn.call), stop.situations
                if stop.node is self.system.root:
                    situations = {
                        s: Pair(self._passer(s, 3), self._passer(s, 1)) for s in situations
                    }
            if situations:
                yield Stop(child, auction, stop.mounts, situations)

    def _cases(self, stop: Stop) -> list[Case]:
        scopes = {row.scope for row in stop.node.rows} | {mount.scope for mount in stop.mounts}
        scopes.discard(ANYWHERE)
        alike: dict[tuple[Pair, frozenset[Scope]], list[Situation]] = defaultdict(list)
        for situation, pair in stop.situations.items():
            alike[pair, frozenset(filter(situation.within, scopes))].append(situation)
        cases = []
        for (pair, holding), situations in alike.items():
            position = self.system.position(stop.auction.at_table(*situations[0]))
            cases.append(Case(situations, pair, Choices(position, pair.player), holding))
        return cases


def _after(node: Node, turn: Turn, cases: Sequence[Case]) -> dict[Situation, Pair]:
    rows = [row for row in node.rows if row.ours and row.reading.call == turn.call]
    situations: dict[Situation, Pair] = {}
    known: list[Candidates] = []
    for case in cases:
        held = [row for row in rows if case.situations[0].within(row.scope)]
        if rows and not held and not case.choices.position.option(turn.call):
            continue  # The call belongs to other seats or vulnerabilities.
        hands = case.choices.making(turn.call)
        hands = next((same for same in known if same.calls == hands.calls), hands)
        known.append(hands)
        cut_off_by = case.pair.cut_off_by
        if not cut_off_by and not hands.may:
            cut_off_by = tuple(row.source for row in held if row.reading.shows)
            if not cut_off_by:
                continue  # It is a convention's call, so there is no row to blame.
        situations |= dict.fromkeys(case.situations, Pair(case.pair.partner, hands, cut_off_by))
    return dict(sorted(situations.items(), key=lambda each: each[0].seat))


def _holes(stop: Stop, cases: Sequence[Case]) -> Iterator[Finding]:
    """One finding for each set of agreements that leaves a hand without a call."""
    found: dict[frozenset[Scope], tuple[Hole, Position, list[Situation]]] = {}
    for case in cases:
        known = found.get(case.scopes)
        hole = find_hole(case.choices, case.pair.partner, known[0] if known else None)
        if hole and not case.pair.partner.is_empty():
            *_, situations = found.setdefault(case.scopes, (hole, case.choices.position, []))
            situations += case.situations
    for hole, position, situations in found.values():
        auction = position.auction
        admitted = any(isinstance(each, Judgement) for each in position.agreements)
        outcome = "are left to judgement" if admitted else "have no call"
        text = f"{hole.how_common} of the hands here {outcome}, such as {hole.hand}."
        _, note, line = _last_source(stop, position)
        around = _scope([situation for case in cases for situation in case.situations])
        when = scope_in_words(_scope(situations), around)
        hands = {auction.player: hole.hand}
        yield Finding(Fault.HOLE, text, auction, note, line, when, hands, admitted=admitted)


def _scope(situations: Sequence[Situation]) -> Scope:
    return Scope(frozenset(s.seat for s in situations), frozenset(s.vul for s in situations))


def _last_source(stop: Stop, position: Position) -> Source:
    """Where a row for the remaining hands would go."""
    here = [row.source for row in position.agreements if isinstance(row, Row)]
    here += [mount.source for mount in stop.node.mounts if mount.scope.covers(position.auction)]
    return max(here) if here else stop.mounts[-1].source
