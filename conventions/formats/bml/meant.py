"""Expands BML's rows into the calls that their author meant.

In notes a new variable skips every suit that has been bid, but authors count only natural bids.
Each row that notes would read otherwise is marked, for `literal` to write out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import SUITS, Call, Suit
from conventions.errors import BridgeError, Illegal
from conventions.system import Scope
from conventions.tables.expansion import NO_SUCH_SEAT, SUIT_GROUPS, Expansion, Move, candidates, term_moves
from conventions.tables.meanings import tidy, with_suits
from conventions.tables.naturalness import Nature, Said
from conventions.tables.outline import row_parts
from conventions.tables.patterns import Bindings, Pattern, Term, Variable
from conventions.tables.skips import skips
from conventions.tables.syntax import Table, WrittenRow

Calls = tuple[Turn, ...]

_NO_CALL = "stands for no legal call here, since a new variable skips the suits already bid"
_RAISE = re.compile(r"(?:\w+ ){0,2}(?:raise|rebid|preference)\b", re.IGNORECASE)


class Path(NamedTuple):
    """One way through the calls of a row."""

    place: Expansion = Expansion()
    turns: Calls = ()  # This row's own.
    chosen: Bindings = {}  # `1HS` chooses a major, as `1M` binds one.
    breadth: int = 1  # How many calls its last pattern offers.
    binds: bool = False  # Whether its last call binds a variable.
    is_added: bool = False  # Whether it has a bid that notes would skip.


@dataclass(eq=False, slots=True)
class Reached:
    """An auction, or the start of a table, with the calls that the rows below it stand for."""

    path: Path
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
        return self.gives_way_to is not None and (self.path.binds or self.path.is_added)

    @property
    def sequence(self) -> Calls:
        """Unlike a place's own, it ends with this call even if that is a pass."""
        sequence, last = self.path.place.sequence, self.path.turns[-1]
        return sequence if sequence[-1:] == (last,) else (*sequence, last)

    @property
    def meaning(self) -> str:
        return with_suits(self.row.meaning, self.row, self.path.place.bindings)

    @property
    def said(self) -> Said:
        return Said(tidy(self.meaning), self.row.patterns[-1].alert)


class Ambiguity(NamedTuple):
    row: WrittenRow
    cause: str  # `{bids}` and `{suits}` stand for the calls of this row that share the doubt.
    # If another row gives this call its meaning, the doubt does not arise.
    unless_defined: Calls | None = None


def _chosen(pattern: Pattern, suit: Suit | None, chosen: Bindings) -> Bindings:
    if suit is None or len(pattern.terms) < 2:
        return chosen
    suits = {getattr(term, "suit", None) for term in pattern.terms}
    for name, pair in SUIT_GROUPS.items():
        if suits == set(pair):
            return {**chosen, name: suit}
    return chosen


def _give_way(calls: Sequence[Meant]) -> None:
    """Of rows side by side, `2C` outranks `2X` and `2CD`, wherever it stands."""
    exactest: dict[tuple[Calls, Scope], Meant] = {}
    described = [call for call in calls if call.row.meaning]
    for call in sorted(described, key=lambda call: (call.path.is_added, call.path.breadth)):
        other = exactest.setdefault((call.sequence, call.scope), call)
        if call.path.is_added:
            gives_way = other is not call
        else:
            is_wider = call.path.breadth > other.path.breadth
            gives_way = is_wider and call.row.meaning != other.row.meaning
        if gives_way:
            call.gives_way_to = other


class MeantTables:
    """The calls of one table. `said` tells which bids are artificial."""

    def __init__(self, table: Table, said: Mapping[Calls, Said]) -> None:
        self.table, self.start = table, Reached(Path())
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
            _give_way(calls)
        for row, calls in found.items():
            for call in calls:
                if call.path.is_added and call.gives_way_to:
                    continue
                call.parent.below.setdefault(row, []).append(call)
                if call.path.is_added or (call.is_left_out and row.children):
                    call.parent.rewrite(row)
            standing = [call for call in calls if not call.is_left_out]
            if not standing:
                self.mistakes[row] = "each call that it stands for has a row of its own"
            elif row.children:
                self._expand(row.children, standing)

    def _calls(self, row: WrittenRow, parents: Sequence[Reached]) -> list[Meant]:
        """Raises BridgeError, as `follow` does, for a definite call that is legal nowhere."""
        paths = [(p, Path(p.path.place, chosen=p.path.chosen)) for p in parents]
        scopes: list[Scope] = []
        for pattern in row.patterns:
            steps = [
                step for term in pattern.terms for step in self._steps(row, pattern, term, paths)
            ]
            paths = [(parent, path) for parent, path, _ in steps]
            scopes = [move.narrow(row.scope) for _, _, move in steps]
        if not paths:
            raise Illegal(f"{row_parts(row.text).word} {_NO_CALL}")
        if not all(scope.seats for scope in scopes):
            raise Illegal(NO_SUCH_SEAT)
        return [
            Meant(path, row=row, parent=parent, scope=scope)
            for (parent, path), scope in zip(paths, scopes, strict=True)
        ]

    def _steps(
        self, row: WrittenRow, pattern: Pattern, term: Term, paths: Sequence[tuple[Reached, Path]]
    ) -> list[tuple[Reached, Path, Move]]:
        steps, objections = [], []
        for parent, path in paths:
            try:
                for move, width, is_added in self._moves(row, parent, path, term, pattern.ours):
                    chosen = _chosen(pattern, move.turn.call.suit, path.chosen)
                    binds = move.after.bindings is not move.before.bindings
                    turns, breadth = (*path.turns, move.turn), width * len(pattern.terms)
                    after = Path(
                        move.after, turns, chosen, breadth, binds, is_added or path.is_added
                    )
                    steps.append((parent, after, move))
            except BridgeError as error:
                objections.append(error)
                if not isinstance(error, Illegal):  # Notes would refuse the row everywhere.
                    parent.rewrite(row)
        if objections and not steps:
            raise objections[0]
        return steps

    def _moves(
        self, row: WrittenRow, parent: Reached, path: Path, term: Term, ours: bool
    ) -> Iterator[tuple[Move, int, bool]]:
        """Each move, with how many suits the term offers and whether notes would skip it."""
        place = path.place
        if not isinstance(term, Variable) or term.name in place.bindings:
            yield from ((move, 1, False) for move in term_moves(term, ours, [place]))
        elif bindings := self._implied(row, path, term, ours):
            parent.rewrite(row)
            moves = term_moves(term, ours, [place._replace(bindings=bindings)])
            yield from ((move, 1, False) for move in moves)
        else:
            self._doubt_ranking(row, place, term, ours)
            width = 2 if term.name in SUIT_GROUPS else 4
            moves = term_moves(term, ours, [place])
            yield from ((move, width, False) for move in moves)
            for bindings in self._added(row, place, term, ours, is_empty=not moves):
                try:
                    (move,) = term_moves(term, ours, [place._replace(bindings=bindings)])
                except Illegal:
                    continue
                yield move, width, True

    def _doubt_ranking(self, row: WrittenRow, place: Expansion, term: Variable, ours: bool) -> None:
        """Players write `1X-2Y` for any new suit, but in BML it is only a higher one."""
        if term.name != "Y" or "X" not in place.bindings:
            return
        taken = {turn.call.suit for turn in place.sequence}
        for suit in SUITS:
            bid = Call.bid(term.level, suit)
            is_lower = bid < Call.bid(term.level, place.bindings["X"])
            if is_lower and suit not in taken and place.auction.allows(bid):
                cause = f"{term} is read as leaving out {{bids}}, since Y is a higher suit than X"
                self.doubts.append(Ambiguity(row, cause, (*place.sequence, Turn(bid, ours))))

    def _implied(self, row: WrittenRow, path: Path, term: Variable, ours: bool) -> Bindings | None:
        """After `2CD`, or as a raise, `3m` is the minor that was bid, and `3om` the other."""
        name, place = term.name.removeprefix("o"), path.place
        if name not in SUIT_GROUPS:
            return None
        suit = path.chosen.get(name)
        if suit is None and (name != term.name or _RAISE.match(row.meaning)):
            highest = skips(Variable(7, name), ours, place, self._said)
            shown = [s for s in highest if s.by_same_side and s.nature is not Nature.ARTIFICIAL]
            suit = shown[0].bid.suit if len(shown) == 1 else None
        if suit is None:
            return None
        if name == term.name:
            kind = "major" if name == "M" else "minor"
            cause = f"{term} is read as the {kind} already bid; BML's tools take the other one"
            self.doubts.append(Ambiguity(row, cause))
        return dict(candidates(name, place.bindings))[suit]

    def _added(
        self, row: WrittenRow, place: Expansion, term: Variable, ours: bool, is_empty: bool
    ) -> Iterator[Bindings]:
        """The bindings for those skipped bids that are meant too."""
        for skip in skips(term, ours, place, self._said):
            sequence = (*place.sequence, Turn(skip.bid, ours))
            is_pair = term.name in SUIT_GROUPS
            if skip.nature is Nature.ARTIFICIAL:
                yield skip.bindings
            elif is_pair and skip.by_same_side and (is_empty or skip.nature is Nature.UNCLEAR):
                cause = f"{term} is read as including {{bids}}, though {{suits}} been bid"
                self.doubts.append(Ambiguity(row, cause, sequence))
                yield skip.bindings
            elif is_pair or skip.nature is Nature.UNCLEAR:
                cause = f"{term} is read as leaving out {{bids}}, since {{suits}} been bid"
                self.doubts.append(Ambiguity(row, cause, sequence))
