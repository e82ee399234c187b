"""Visits every written position, in each seat and vulnerability that makes a difference."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from conventions.auction import Auction, Turn, Vulnerability
from conventions.audit.choices import Choices
from conventions.audit.clashes import rows_against_conventions
from conventions.audit.findings import Fault, Finding
from conventions.audit.hands import Hands
from conventions.audit.holes import Hole, find_hole
from conventions.audit.reach import Reach
from conventions.call import PASS
from conventions.judgement import Judgement
from conventions.shown import Tried
from conventions.system import ALWAYS, Mount, Node, Position, Row, Scope, Source, System
from conventions.tables.directives import scope_in_words


class Board(NamedTuple):
    seat: int  # Of the opening.
    vul: Vulnerability

    def within(self, scope: Scope) -> bool:
        return self.seat in scope.seats and self.vul in scope.vuls

    def dealing(self, auction: Auction) -> Auction:
        """A first-seat auction, moved to this board."""
        passes = self.seat - 1
        we_dealt = auction.we_dealt == (passes % 2 == 0)
        return Auction((PASS,) * passes + auction.calls, we_dealt, self.vul)


class Pair(NamedTuple):
    """What our two players can hold. Boards on which that is the same are checked once."""

    player: Hands
    partner: Hands
    cut_off_by: tuple[Source, ...] = ()  # The rows, if any, that no hand reaches on the way.


class Stop(NamedTuple):
    node: Node
    auction: Auction  # In first seat.
    mounts: tuple[Mount, ...]  # Those on the way here.
    boards: dict[Board, Pair]


class Case(NamedTuple):
    """Boards that have the same agreements and the same hands."""

    boards: list[Board]
    pair: Pair
    choices: Choices
    scopes: frozenset[Scope]  # Those that hold on these boards.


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

    def _before_the_opening(self) -> dict[Board, Pair]:
        """From third seat on partner has passed. `player` is whoever would open for us."""
        anything = Hands.all()
        self._passed: dict[Board, Hands] = defaultdict(lambda: anything)
        known: dict[tuple[Tried, ...], Hands] = {(): anything}
        boards = [Board(*each) for each in product((1, 2, 3, 4), Vulnerability)]
        for board in boards:
            hands = Choices(self.system.position(board.dealing(Auction())), anything).making(PASS)
            if hands.may:
                self._passed[board] = known.setdefault(hands.calls, hands)
        return {board: Pair(anything, self._passer(board, 2)) for board in boards}

    def _passer(self, board: Board, seats_earlier: int) -> Hands:
        return self._passed[board._replace(seat=board.seat - seats_earlier)]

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
                auction, boards = stop.auction.then(turn.call), _after(stop.node, turn, cases)
            else:
                auction, boards = stop.auction.then_theirs(turn.call), stop.boards
                if stop.node is self.system.root:
                    boards = {b: Pair(self._passer(b, 3), self._passer(b, 1)) for b in boards}
            if boards:
                yield Stop(child, auction, stop.mounts, boards)

    def _cases(self, stop: Stop) -> list[Case]:
        scopes = {row.scope for row in stop.node.rows} | {mount.scope for mount in stop.mounts}
        scopes.discard(ALWAYS)
        alike: dict[tuple[Pair, frozenset[Scope]], list[Board]] = defaultdict(list)
        for board, pair in stop.boards.items():
            alike[pair, frozenset(filter(board.within, scopes))].append(board)
        cases = []
        for (pair, holding), boards in alike.items():
            position = self.system.position(boards[0].dealing(stop.auction))
            cases.append(Case(boards, pair, Choices(position, pair.player), holding))
        return cases


def _after(node: Node, turn: Turn, cases: Sequence[Case]) -> dict[Board, Pair]:
    rows = [row for row in node.rows if row.ours and row.reading.call == turn.call]
    boards: dict[Board, Pair] = {}
    known: list[Hands] = []
    for case in cases:
        held = [row for row in rows if case.boards[0].within(row.scope)]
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
        boards |= dict.fromkeys(case.boards, Pair(case.pair.partner, hands, cut_off_by))
    return dict(sorted(boards.items(), key=lambda each: each[0].seat))


def _holes(stop: Stop, cases: Sequence[Case]) -> Iterator[Finding]:
    """One finding for each set of agreements that leaves a hand without a call."""
    found: dict[frozenset[Scope], tuple[Hole, Position, list[Board]]] = {}
    for case in cases:
        known = found.get(case.scopes)
        hole = find_hole(case.choices, case.pair.partner, known[0] if known else None)
        if hole and not case.pair.partner.is_empty():
            found.setdefault(case.scopes, (hole, case.choices.position, []))[2].extend(case.boards)
    for hole, position, boards in found.values():
        auction, admitted = position.auction, position.find(Judgement) is not None
        outcome = "are left to judgement" if admitted else "have no call"
        text = f"{hole.how_common} of the hands here {outcome}, such as {hole.hand}."
        _, note, line = _last_source(stop, position)
        when = scope_in_words(_scope(boards), around=_scope([b for c in cases for b in c.boards]))
        hands = {auction.player: hole.hand}
        yield Finding(Fault.HOLE, text, auction, note, line, when, hands, admitted=admitted)


def _scope(boards: Sequence[Board]) -> Scope:
    return Scope(frozenset(b.seat for b in boards), frozenset(b.vul for b in boards))


def _last_source(stop: Stop, position: Position) -> Source:
    """Where a row for the remaining hands would go."""
    here = [row.source for row in position.agreements if isinstance(row, Row)]
    here += [mount.source for mount in stop.node.mounts if mount.scope.covers(position.auction)]
    return max(here) if here else stop.mounts[-1].source
