"""Adds general rows and links to a trie that has all the rows which write out their calls.

What a raise is, and what a link brings, depend on other rows. So the work waits at its position,
and each position is finished after those before it, the least general work first.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from conventions.auction import Seat, Turn
from conventions.call import PASS, Call
from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.scoring import is_game
from conventions.system import Mount, Node, Row, Scope
from conventions.system.named import Named, Natural, natural_bids
from conventions.tables.expansion import Expansion, Move, follow, term_moves
from conventions.tables.limits import MAX_LINK_DEPTH, TOO_LARGE
from conventions.tables.patterns import Pattern, Term
from conventions.tables.relative import INVITATION, Relative, declining
from conventions.tables.syntax import Link, Use, WrittenRow
from conventions.tables.writer import TrieWriter, check_suits

Turns = tuple[Turn, ...]

# A row's generality is its level times _KINDS, plus how its own call is given.
_WRITTEN_OUT, _IN_WORDS, _LINKED, _KINDS = range(4)
_LAST_RESORT = 1000  # The level of the answers to any invitation.
_JUST_PASS = (Pattern((PASS,)),)


class _Work(NamedTuple):
    """One call of a row, or a line such as #USE, that waits at one position."""

    row: WrittenRow
    at: Expansion
    scope: Scope
    level: int = 0  # How many general calls and links lead here.
    step: int = 0  # Which of the row's patterns is next.
    source: Turns | None = None  # Below a link's own position: the position to copy.
    is_answer: bool = False  # Whether it stands directly below `invitation-`.

    @property
    def declines(self) -> bool:
        """Whether it is the pass that directly answers any invitation."""
        return self.is_answer and self.row.patterns == _JUST_PASS

    @property
    def generality(self) -> int:
        if self.row.link:
            return self.level * _KINDS + _LINKED
        in_words = self.row.patterns and self.row.patterns[self.step].is_general
        return self.level * _KINDS + (_IN_WORDS if in_words else _WRITTEN_OUT)


def _written(turns: Turns) -> str:
    return "-".join(map(str, turns))


def _is_invitation(row: WrittenRow) -> bool:
    terms = (term for pattern in row.patterns for term in pattern.terms)
    return any(isinstance(term, Relative) and term.word == INVITATION for term in terms)


def _has_slam(heading: WrittenRow) -> bool:
    terms = (term for row in heading.children for each in row.patterns[:1] for term in each.terms)
    return any(term == Relative("slam") or getattr(term, "level", 0) >= 6 for term in terms)


def _is_new_suit(pattern: Pattern) -> bool:
    return any(isinstance(term, Relative) and term.is_new_suit for term in pattern.terms)


def _is_artificial(node: Node, turn: Turn, scope: Scope) -> bool:
    """Whether a row has alerted the call, so that it is no way to show its suit."""
    alerted = [row for row in node.rows if row.reading.alert]
    return any((r.reading.call, r.ours) == turn and all(r.scope & scope) for r in alerted)


def _left_to(work: _Work, node: Node, turn: Turn, scope: Scope) -> list[Scope]:
    """The parts of the scope in which no less general row has given the call a meaning."""
    scopes = [scope] if all(scope) else []
    for row in node.rows:
        reading = row.reading
        if reading.call == turn.call and row.ours == turn.ours:
            is_more_exact = row.generality < work.generality
            if is_more_exact and (reading.meaning or reading.narrows):
                scopes = [part for each in scopes for part in each.without(row.scope)]
    return scopes


class _Builder:
    def __init__(self, writer: TrieWriter) -> None:
        self.writer, self.costs = writer, writer.costs
        self.numbers = count()
        self.waiting: dict[Turns, list[tuple[int, int, _Work]]] = {}
        self.next_up: list[tuple[int, int, Turns]] = []
        self.finished: set[Turns] = set()
        self.begun: list[Turns] = []
        self.answers: list[WrittenRow] = []  # The `invitation-` lines.
        self.answered: dict[tuple[Turns, WrittenRow], list[Scope]] = {}
        self.objections: dict[WrittenRow, str] = {}  # Why a row has no call in some auction.
        self.last_named: tuple[object, tuple[Natural, ...]] = None, ()
        self.moves: dict[WrittenRow, list[Move]] = {}
        self.is_invitation = cache(_is_invitation)

    def wait(self, work: _Work) -> None:
        row, at = work.row, work.at
        if row.mistake or row.is_text or not all(work.scope):
            return
        if self.is_invitation(row):
            if at.auction.calls or len(row.patterns) > 1 or row.meaning or not row.patterns[0].ours:
                row.mistake = "“invitation-” stands alone, at the top of a table"
            else:
                self.answers.append(row)
            return
        if row.patterns and at.they_called and not row.patterns[work.step].ours:
            if at.auction.finished:
                return
            work = work._replace(at=at.then(Turn(PASS), at.bindings))
            self.writer.node(work.at.sequence)
        self._queue(work)

    def _queue(self, work: _Work) -> None:
        sequence = work.at.sequence
        if (waiting := self.waiting.get(sequence)) is None:
            waiting = self.waiting[sequence] = []
            heappush(self.next_up, (len(sequence), next(self.numbers), sequence))
        # Conventions go first, since no general row may take one of their calls.
        order = 2 * work.generality + (not work.row.use)
        heappush(waiting, (order, next(self.numbers), work))

    def run(self) -> None:
        self._wait_for_answers()
        while self.next_up:
            self._finish(heappop(self.next_up)[2])
        for row, objection in self.objections.items():
            if row.auction is None and not row.mistake:
                row.mistake = objection
        for row, moves in self.moves.items():
            try:
                check_suits(self.writer.row_for(row, moves[0], row.scope), moves)
            except BridgeError as error:
                row.mistake = row.mistake or str(error)

    def _wait_for_answers(self) -> None:
        invitations = self.writer.invitations
        while invitations:
            after, scope = invitations.pop()
            for row in self.answers:
                if all(shared := scope & row.scope):
                    self._queue(_Work(row, after._replace(bindings={}), shared, _LAST_RESORT))

    def _finish(self, sequence: Turns) -> None:
        """Does all the work up to and at a position. Raises Illegal if links go round."""
        if sequence in self.finished:
            return
        if sequence in self.begun:
            circle = " → ".join(
                map(_written, [*self.begun[self.begun.index(sequence) :], sequence])
            )
            raise Illegal(f"links go round in a circle: {circle}")
        if sequence:
            self._finish(sequence[:-1])
        if len(self.begun) > MAX_LINK_DEPTH:
            raise Illegal(f"more than {MAX_LINK_DEPTH} links lead from one to the next")
        self.begun.append(sequence)
        waiting = self.waiting.get(sequence, [])
        while waiting:
            work = heappop(waiting)[2]
            try:
                if not work.row.mistake:
                    self._do(work)
            except BridgeError as error:
                work.row.mistake = str(error)
                work.row.is_too_large = str(error) == TOO_LARGE
            self._wait_for_answers()
        self.waiting.pop(sequence, None)
        self.finished.add(self.begun.pop())

    def _do(self, work: _Work) -> None:
        row = work.row
        self.costs.spreading(row)
        if row.link:
            self._link(work, row.link)
        elif row.use:
            self._mount(work, self.writer.bound(row.use, work.at))
        elif row.priority:
            self.writer.add_priority(row, work.at, work.scope, among=(work.level,))
        elif work.level == _LAST_RESORT and row in self.answers:
            self._answer(work)
        else:
            moves = self._moves(work)
            node = self.writer.node(work.at.sequence)
            calls = []
            if len(moves) > 1 and _is_new_suit(row.patterns[work.step]):
                calls = [m.turn.call for m in moves if not _is_artificial(node, m.turn, work.scope)]
            for move in moves:
                self._call(work, move, node, calls)

    def _below(self, work: _Work, at: Expansion, scope: Scope, level: int) -> None:
        for child in work.row.children:
            is_answer = work.row in self.answers
            self.wait(_Work(child, at, scope & child.scope, level, is_answer=is_answer))

    def _answer(self, work: _Work) -> None:
        """Starts the rows for any invitation, wherever this one has no answers of its own."""
        invitation = work.at.sequence[-1].call
        if is_game(invitation) and not _has_slam(work.row):
            return  # Its pass would be the only answer.
        answered = self.answered.setdefault((work.at.sequence, work.row), [])
        scopes = work.scope.without(*answered, *self.writer.node(work.at.sequence).scopes)
        answered += scopes
        for scope in scopes:
            work.row.auction = work.row.auction or work.at.auction_in(scope)
            self._below(work, work.at, scope, _LAST_RESORT + 1)

    def _named(self, work: _Work, seat: Seat) -> Named:
        """A position's rows ask in turn, so only the last answer is kept."""
        key = work.at.auction, work.scope
        if self.last_named[0] != key:
            self.last_named = key, natural_bids(self.writer.root, *key)
        return Named.of(self.last_named[1], seat)

    def _moves(self, work: _Work) -> list[Move]:
        pattern, at = work.row.patterns[work.step], work.at
        auction = at.auction
        found: dict[Turn, Move] = {}
        for term in pattern.terms:
            terms: Sequence[Term] = [term]
            if isinstance(term, Relative):
                seat = auction.player if pattern.ours else auction.player.after(3)
                legal = auction.legal_calls() if pattern.ours else auction.their_legal_calls()
                named = self._named(work, seat)
                terms = term.calls(legal, named)
                if not terms and work.level < _LAST_RESORT:
                    place = f"after {auction}" if auction.calls else "as an opening"
                    self.objections.setdefault(work.row, f"“{term}” stands for no call {place}")
            elif work.declines:
                named = self._named(work, auction.player)
                terms = [declining(auction.legal_calls(), named, at.sequence[-1].call)]
            for each in terms:
                try:
                    moves = term_moves(each, pattern.ours, [at])
                except Illegal as error:
                    if work.level < _LAST_RESORT:
                        self.objections.setdefault(work.row, str(error))
                    continue
                for move in moves:
                    found.setdefault(move.turn, move)
        return list(found.values())

    def _call(self, work: _Work, move: Move, node: Node, calls: Sequence[Call]) -> None:
        """Adds one call of a pattern. If that is for several new suits, they are `calls`."""
        row, writer = work.row, self.writer
        level = work.level + row.patterns[work.step].is_general
        scope = move.narrow(work.scope)
        self.costs.spreading(row)
        if move.before is not work.at:  # We have passed between two calls of theirs.
            node = writer.node(move.before.sequence)
        if work.step + 1 < len(row.patterns):
            writer.node_after(move, node)
            self.wait(work._replace(at=move.after, scope=scope, level=level, step=work.step + 1))
            return
        row.auction = row.auction or move.after.auction_in(scope if all(scope) else row.scope)
        if not row.meaning and (row.is_prefix or row.children):
            writer.node_after(move, node)
            self._below(work, move.after, scope, level)
            return
        for part in _left_to(work, node, move.turn, scope):
            if writer.clash(row, move, part, writer.root):
                continue
            effort = self.costs.reading(row, [move], len(move.before.sequence))
            declines = work.declines and move.turn.call != PASS
            entry = writer.row_for(row, move, part, tuple(calls), declines)
            entry.generality, entry.moved_to = work.generality, (work.level, row.source.order)
            writer.add_row(entry, node, move)
            self.costs.showing(row, node, effort)
            row.readings.append(entry.reading)
            self.moves.setdefault(row, []).append(move)
            self._below(work, move.after, part, level)

    def _mount(self, work: _Work, use: Use, copied: Mount | None = None) -> None:
        """Mounts a convention, unless it has no room here or is less exact than what is written."""
        row, writer, at = work.row, self.writer, work.at
        node, place = writer.node(at.sequence), (work.level, row.source.order)
        try:
            mount = writer.mount_for(row, use, at, work.scope & (copied or work).scope)
        except Illegal as error:
            if not copied:
                self.objections.setdefault(row, str(error))
            return
        row.auction = row.auction or at.auction_in(mount.scope)
        rivals = (m for m in node.mounts if writer.uses[id(m)].name == use.name)
        if any(all(m.scope & mount.scope) and m.place[0] <= work.level for m in rivals):
            return
        if said := mount.convention.at(at.auction_in(mount.scope), len(at.sequence)):
            exact = (r for r in node.rows if r.ours and r.generality < work.generality)
            if any(all(r.scope & mount.scope) and said.readings_of(r.reading.call) for r in exact):
                return
        if copied:
            mount = mount._replace(source=copied.source, moved_to=place + copied.place)
        else:
            mount = mount._replace(moved_to=place)
            row.conventions.append(mount.convention)
        writer.add_mount(row, use, mount, node)
        self.costs.starting(row, mount.convention)

    def _target(self, work: _Work, link: Link) -> Turns:
        """The position that a link names, once it is finished."""
        at = work.at
        if link.patterns:
            moves = follow(link.patterns, [Expansion(bindings=at.bindings)])
            if len(moves) != 1:
                raise Unreadable("a link must name one auction")
            return moves[0].after.sequence
        ours = [turn for turn in at.sequence if turn.ours]
        if len(ours) == len(at.sequence):
            raise Illegal("#SYSTEM ON belongs after a call by the opponents")
        target = Expansion()
        for turn in ours:
            if not turn.call.is_bid and (target.sequence or turn.call != PASS):
                raise Illegal(
                    f"with them silent there is no {turn}; name the auction with #AS AFTER"
                )
            if turn.call.is_bid:
                target = target.then(turn, {})
        return target.sequence

    def _link(self, work: _Work, link: Link) -> None:
        """Copies the rows of one position, and has each position after it copied in its turn."""
        row, writer, at = work.row, self.writer, work.at
        source = self._target(work, link) if work.source is None else work.source
        self._finish(source)
        *_, model = path = list(writer.root.path(source))
        if len(path) <= len(source) or not (model.rows or model.mounts or model.children):
            if work.source is None:
                self.objections.setdefault(row, f"nothing is written after {_written(source)}")
            return
        row.auction = row.auction or at.auction_in(work.scope)
        node, place = writer.node(at.sequence), (work.level, row.source.order)
        for mount in tuple(model.mounts):
            if all(mount.scope & work.scope):
                with suppress(Unreadable):
                    self._mount(work, writer.uses[id(mount)], copied=mount)
        node.priorities += tuple(
            each._replace(scope=each.scope & work.scope, among=place + each.among)
            for each in model.priorities
        )
        moves: dict[Turn, tuple[Move, list[Scope]]] = {}
        turns = dict.fromkeys([*model.children, *(Turn(r.reading.call) for r in model.rows)])
        # "System on" is for as long as they keep quiet: a defence would not know their first call.
        for turn in (turn for turn in turns if turn.ours or link.patterns):
            try:
                move = Move(at, turn, at.then(turn, {}))
            except Illegal:
                continue
            moves[turn] = move, _left_to(work, node, turn, work.scope)
        generality = work.generality
        for entry in tuple(model.rows):
            if (turn := Turn(entry.reading.call, entry.ours)) not in moves:
                continue
            move, scopes = moves[turn]
            for part in scopes:
                scope = part & entry.scope
                if all(scope) and not writer.clash(row, move, scope, writer.root):
                    self.costs.spreading(row)
                    copy = Row(entry.reading, entry.source, scope, entry.ours, entry.by_variable)
                    copy.generality, copy.moved_to = generality, place + entry.place
                    writer.add_row(copy, node, move)
        level = work.level + (work.source is None)
        for turn in [turn for turn in model.children if turn in moves]:
            move, scopes = moves[turn]
            for scope in scopes:
                writer.node_after(move, node)
                self.wait(_Work(row, move.after, scope, level, source=(*source, turn)))


def add_general_rows(
    writer: TrieWriter, rows: Sequence[tuple[WrittenRow, Sequence[Expansion]]]
) -> None:
    """Each row is given with the auctions that it follows, and gets its mistake if it has one."""
    builder = _Builder(writer)
    for row, expansions in rows:
        for expansion in expansions:
            builder.wait(_Work(row, expansion, row.scope))
    builder.run()
