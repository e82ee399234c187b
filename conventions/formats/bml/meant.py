"""Expands BML's rows into the calls that their author meant.

In notes a new variable skips every suit that has been bid, but authors count only natural bids.
Each row that notes would read otherwise is marked, for `literal` to write out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import SUITS, Call
from conventions.errors import BridgeError, Illegal
from conventions.system import Scope
from conventions.tables.expansion import (
    NO_SUCH_SEAT,
    SUIT_GROUPS,
    Expansion,
    Move,
    candidates,
    term_moves,
)
from conventions.tables.meanings import tidy, with_suits
from conventions.tables.naturalness import Nature, Said
from conventions.tables.outline import row_parts
from conventions.tables.patterns import Bindings, Pattern, Term, Variable
from conventions.tables.skips import skips
from conventions.tables.syntax import Table, WrittenRow

Calls = tuple[Turn, ...]

_NO_CALL = "stands for no legal call here, since a new variable skips the suits already bid"
_RAISE = re.compile(r"(?:\w+ ){0,2}(?:raise|rebid|preference)\b", re.IGNORECASE)


class Route(NamedTuple):
    """One way through the calls of a row."""

    expansion: Expansion = Expansion()
    turns: Calls = ()  # This row's own.
    chosen: Bindings = {}  # `1HS` chooses a major, as `1M` binds one.
    breadth: int = 1  # How many calls its last pattern offers.
    binds: bool = False  # Whether its last call binds a variable.
    is_added: bool = False  # Whether it has a bid that notes would skip.


@dataclass(eq=False, slots=True)
class Reached:
    """An auction, or the start of a table, with the calls that the rows below it stand for."""

    route: Route
    is_guess: bool = False  # Whether only the import's reading of a variable leads to it.
    below: dict[WrittenRow, list["Meant"]] = field(default_factory=dict)
    rewritten: set[WrittenRow] = field(default_factory=set)  # Rows that notes would misread here.

    def rewrite(self, row: WrittenRow) -> None:
        self.rewritten.add(row)

    def walk(self) -> Iterator["Meant"]:
        for calls in self.below.values():
            for call in calls:
                yield call
                yield from call.walk()


@dataclass(eq=False, slots=True, kw_only=True)
class Meant(Reached):
    """One of the calls that a row stands for."""

    row: WrittenRow
    parent: Reached
    scope: Scope
    gives_way_to: "Meant | None" = None  # A row beside it that names the call more exactly.

    def rewrite(self, row: WrittenRow) -> None:
        self.rewritten.add(row)
        self.parent.rewrite(self.row)

    @property
    def is_left_out(self) -> bool:
        """Whether it is only a variable's, and a row beside it has the call, with other replies."""
        return self.gives_way_to is not None and (self.route.binds or self.route.is_added)

    @property
    def sequence(self) -> Calls:
        """The calls up to this one, which is there even if it is a pass before the opening."""
        sequence, last = self.route.expansion.sequence, self.route.turns[-1]
        return sequence if sequence[-1:] == (last,) else (*sequence, last)

    @property
    def meaning(self) -> str:
        return with_suits(self.row.meaning, self.row, self.route.expansion.bindings)

    @property
    def said(self) -> Said:
        return Said(tidy(self.meaning), self.row.patterns[-1].alert)


class Ambiguity(NamedTuple):
    """A variable that could be read two ways."""

    row: WrittenRow
    cause: str  # `{bids}` and `{suits}` stand for the calls of this row that share the doubt.
    # If another row gives this call its meaning, the doubt does not arise.
    unless_defined: Calls | None = None


class _Offered(NamedTuple):
    move: Move
    width: int = 1  # How many suits its term offers.
    is_added: bool = False  # Whether notes would skip it.


def _chosen(pattern: Pattern, call: Call, chosen: Bindings) -> Bindings:
    """The choices so far, and the major or minor that this call of `1HS` or `2CD` chooses."""
    if len(pattern.terms) < 2 or call.suit is None:
        return chosen
    suits = {term.suit if isinstance(term, Call) else None for term in pattern.terms}
    for name, group in SUIT_GROUPS.items():
        if suits == set(group):
            return {**chosen, name: call.suit}
    return chosen


def _give_way(calls: Sequence[Meant]) -> None:
    """Marks each call that a row beside it names more exactly, as `2C` does `2X` and `2CD`."""
    exactest: dict[tuple[Calls, Scope], Meant] = {}
    described = [call for call in calls if call.row.meaning]
    for call in sorted(described, key=lambda call: (call.route.is_added, call.route.breadth)):
        other = exactest.setdefault((call.sequence, call.scope), call)
        if call.route.is_added:
            gives_way = other is not call
        else:
            is_wider = call.route.breadth > other.route.breadth
            gives_way = is_wider and call.row.meaning != other.row.meaning
        if gives_way:
            call.gives_way_to = other


class MeantTables:
    """The calls of one table. `said` tells which bids are artificial."""

    def __init__(self, table: Table, said: Mapping[Calls, Said]) -> None:
        self.table, self.start = table, Reached(Route())
        self.mistakes: dict[WrittenRow, str] = {}
        self.doubts: list[Ambiguity] = []
        self.needs_meanings = False
        self._meanings = said
        self._expand(table.rows, [self.start])

    def _said(self, sequence: Calls) -> Said:
        self.needs_meanings = True
        return self._meanings.get(sequence, Said())

    def _expand(self, rows: Sequence[WrittenRow], parents: Sequence[Reached]) -> None:
        found: dict[WrittenRow, list[Meant]] = {}
        for row in rows:
            if not row.mistake:
                try:
                    found[row] = self._calls(row, parents)
                except BridgeError as error:
                    self.mistakes[row] = str(error)
        beside: dict[Reached, list[Meant]] = defaultdict(list)
        for calls in found.values():
            for call in calls:
                beside[call.parent].append(call)
        for calls in beside.values():
            if len(calls) > 1:
                _give_way(calls)
        for row, calls in found.items():
            for call in calls:
                if call.route.is_added and call.gives_way_to:
                    continue
                call.parent.below.setdefault(row, []).append(call)
                if call.route.is_added or (call.is_left_out and row.children):
                    call.parent.rewrite(row)
            standing = [call for call in calls if not call.is_left_out]
            if not standing:
                self.mistakes[row] = "each call that it stands for has a row of its own"
            elif row.children:
                self._expand(row.children, standing)

    def _calls(self, row: WrittenRow, parents: Sequence[Reached]) -> list[Meant]:
        """The calls that a row stands for.

        Raises BridgeError, as `follow` does, for a definite call that is legal nowhere.
        """
        routes = [(p, Route(p.route.expansion, chosen=p.route.chosen)) for p in parents]
        calls: list[Meant] = []
        for pattern in row.patterns:
            calls = []
            for term in pattern.terms:
                calls += self._term_calls(row, pattern, term, routes)
            routes = [(call.parent, call.route) for call in calls]
        if not calls:
            raise Illegal(f"{row_parts(row.text).word} {_NO_CALL}")
        if not all(call.scope.seats for call in calls):
            raise Illegal(NO_SUCH_SEAT)
        return calls

    def _term_calls(
        self, row: WrittenRow, pattern: Pattern, term: Term, routes: Sequence[tuple[Reached, Route]]
    ) -> list[Meant]:
        """The calls that one term of the row stands for, at the end of each of these routes."""
        calls, objections = [], []
        for parent, route in routes:
            try:
                for move, width, is_added in self._moves(row, parent, route, term, pattern.ours):
                    after = Route(
                        move.after,
                        (*route.turns, move.turn),
                        _chosen(pattern, move.turn.call, route.chosen),
                        width * len(pattern.terms),
                        move.binds,
                        is_added or route.is_added,
                    )
                    is_guess = after.is_added or parent.is_guess
                    scope = move.narrow(row.scope)
                    calls.append(Meant(after, is_guess, row=row, parent=parent, scope=scope))
            except BridgeError as error:
                objections.append(error)
                if not isinstance(error, Illegal):  # Notes would refuse the row everywhere.
                    parent.rewrite(row)
        if objections and not calls:
            raise objections[0]
        return calls

    def _moves(
        self, row: WrittenRow, parent: Reached, route: Route, term: Term, ours: bool
    ) -> list[_Offered]:
        """The moves that the author meant by a term, at the end of one route."""
        expansion = route.expansion
        if not isinstance(term, Variable) or term.name in expansion.bindings:
            return [_Offered(move) for move in term_moves(term, ours, [expansion])]
        implied = self._implied(row, route, term, ours)
        if implied:
            parent.rewrite(row)
            moves = term_moves(term, ours, [expansion._replace(bindings=implied)])
            return [_Offered(move) for move in moves]
        self._doubt_ranking(row, expansion, term, ours)
        width = len(SUIT_GROUPS.get(term.name, SUITS))
        offered = [_Offered(move, width) for move in term_moves(term, ours, [expansion])]
        for bindings in self._added(row, expansion, term, ours, is_empty=not offered):
            with suppress(Illegal):
                (move,) = term_moves(term, ours, [expansion._replace(bindings=bindings)])
                offered.append(_Offered(move, width, is_added=True))
        return offered

    def _doubt_ranking(
        self, row: WrittenRow, expansion: Expansion, term: Variable, ours: bool
    ) -> None:
        """Lists the lower suits that `1X-2Y` leaves out, since players may mean any new suit."""
        if term.name != "Y" or "X" not in expansion.bindings:
            return
        taken = {turn.call.suit for turn in expansion.sequence}
        for suit in SUITS:
            bid = Call.bid(term.level, suit)
            is_lower = bid < Call.bid(term.level, expansion.bindings["X"])
            if is_lower and suit not in taken and expansion.auction.allows(bid):
                cause = f"{term} is read as leaving out {{bids}}, since Y is a higher suit than X"
                self.doubts.append(Ambiguity(row, cause, (*expansion.sequence, Turn(bid, ours))))

    def _implied(
        self, row: WrittenRow, route: Route, term: Variable, ours: bool
    ) -> Bindings | None:
        """The bindings that earlier bids imply for a variable, if they imply any.

        After `2CD`, or as a raise, `3m` is the minor that was bid, and `3om` the other.
        """
        name, expansion = term.name.removeprefix("o"), route.expansion
        if name not in SUIT_GROUPS:
            return None
        suit = route.chosen.get(name)
        if suit is None and (name != term.name or _RAISE.match(row.meaning)):
            highest = skips(Variable(7, name), ours, expansion, self._said)
            shown = [s for s in highest if s.by_same_side and s.nature is not Nature.ARTIFICIAL]
            suit = shown[0].bid.suit if len(shown) == 1 else None
        if suit is None:
            return None
        if name == term.name:
            kind = "major" if name == "M" else "minor"
            cause = f"{term} is read as the {kind} already bid; BML's tools take the other one"
            self.doubts.append(Ambiguity(row, cause))
        return dict(candidates(name, expansion.bindings))[suit]

    def _added(
        self, row: WrittenRow, expansion: Expansion, term: Variable, ours: bool, is_empty: bool
    ) -> Iterator[Bindings]:
        """The bindings for those skipped bids that are meant too."""
        for skip in skips(term, ours, expansion, self._said):
            sequence = (*expansion.sequence, Turn(skip.bid, ours))
            is_group = term.name in SUIT_GROUPS
            if skip.nature is Nature.ARTIFICIAL:
                yield skip.bindings
            elif is_group and skip.by_same_side and (is_empty or skip.nature is Nature.UNCLEAR):
                cause = f"{term} is read as including {{bids}}, though {{suits}} been bid"
                self.doubts.append(Ambiguity(row, cause, sequence))
                yield skip.bindings
            elif is_group or skip.nature is Nature.UNCLEAR:
                cause = f"{term} is read as leaving out {{bids}}, since {{suits}} been bid"
                self.doubts.append(Ambiguity(row, cause, sequence))
