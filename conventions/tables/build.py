"""Expands written tables into a system's trie."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from conventions.auction import Turn
from conventions.computed.registry import CONVENTIONS
from conventions.condition import Definitions
from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.system import Mount, Node, Row, Scope
from conventions.tables.effort import MOST_AT_POSITION, Workload, text_effort
from conventions.tables.expansion import Expansion, Move, follow
from conventions.tables.meanings import reading_of, settings_of, split_meaning
from conventions.tables.syntax import Table, Use, WrittenRow

NO_SUCH_SEAT = "the passes before the opening do not fit the #SEAT above"
CROWDED = (
    "the rows for one turn of this auction are too many or too long for the explorer's page. "
    "Move long explanations into the note's text"
)
_TERM_EFFORT, _MOUNT_EFFORT = 2, 200


def _definitions(rows: Iterable[WrittenRow], workload: Workload) -> Definitions:
    names = Definitions()
    defining = [(row, row.define) for row in rows if row.define]
    for row, define in defining:
        workload.spend(row.source.note, row.source.line, len(define.condition) / 2)
        try:
            names.define(*define)
        except BridgeError as error:
            row.mistake = str(error)
    for row, define in defining:
        workload.spend(row.source.note, row.source.line, names.size(define.condition))
        try:
            names.words(define.condition)
        except BridgeError as error:
            row.mistake = row.mistake or str(error)
    return names


def build_trie(tables: Sequence[Table], workload: Workload) -> tuple[Node, Definitions]:
    """Notes on each written row its first auction, or the mistake that leaves it out."""
    rows = [row for table in tables for row in table.rows]
    names = _definitions(rows, workload)
    rows = [row for row in rows if not row.define]
    # A row may clash with a convention that is mounted further down, so those are found first.
    leading_to_use: set[WrittenRow] = set()
    for table in tables:
        for row in reversed(list(table.walk())):
            if row.use or not leading_to_use.isdisjoint(row.children):
                leading_to_use.add(row)
    conventions = _Builder(Node(), names, workload, only=leading_to_use).build(rows)
    for row in leading_to_use:
        row.auction = None
    return _Builder(conventions, names, workload).build(rows), names


class _Builder:
    def __init__(
        self,
        conventions: Node,
        names: Definitions,
        workload: Workload,
        only: set[WrittenRow] | None = None,
    ) -> None:
        self.root = Node()
        self.conventions, self.names, self.only = conventions, names, only
        self.workload = workload
        self.crowding: defaultdict[int, float] = defaultdict(float)  # By the id of a node.
        self.plain: dict[tuple[int, Turn], dict[tuple[Scope, bool], Row]] = {}

    def build(self, rows: Iterable[WrittenRow]) -> Node:
        self._add(rows, [Expansion()])
        return self.root

    def _add(self, rows: Iterable[WrittenRow], places: Sequence[Expansion]) -> None:
        for row in rows:
            if row.mistake or not all(row.scope) or not (self.only is None or row in self.only):
                continue
            try:
                if row.use:
                    self._mount(row, row.use, places)
                elif reached := self._add_calls(row, places):
                    self._add(row.children, reached)
            except BridgeError as error:
                row.mistake = str(error)

    def _node(self, sequence: Iterable[Turn]) -> Node:
        node = self.root
        for turn in sequence:
            child = node.children.get(turn)
            if child is None:
                child = node.children[turn] = Node()
            node = child
        return node

    def _spend(self, row: WrittenRow, effort: float) -> None:
        self.workload.spend(row.source.note, row.source.line, effort)

    def _crowd(self, node: Node, row: WrittenRow, effort: float) -> None:
        """Counts the work that a row adds to the page of one position."""
        self.crowding[id(node)] += effort
        if self.crowding[id(node)] > MOST_AT_POSITION:
            self.workload.pass_limit(row.source.note, row.source.line, CROWDED)

    def _condition_effort(self, row: WrittenRow) -> int:
        _, _, condition = split_meaning(row.meaning)
        return 0 if condition is None else _TERM_EFFORT * self.names.size(condition)

    def _mount(self, row: WrittenRow, use: Use, places: Sequence[Expansion]) -> None:
        if use.name not in CONVENTIONS:
            known = ", ".join(sorted(CONVENTIONS))
            raise Unreadable(f"there is no convention named “{use.name}”; there is: {known}")
        mounts = []
        for place in places:
            scope = place.narrow(row.scope)
            if not scope.seats:
                raise Illegal(NO_SUCH_SEAT)
            settings = settings_of(use, place.bindings)
            convention = CONVENTIONS[use.name].mount(place.auction_in(scope), settings)
            mounts.append(Mount(convention, row.source, scope))
        for place, mount in zip(places, mounts, strict=True):
            node = self._node(place.sequence)
            node.mounts.append(mount)
            self._crowd(node, row, _MOUNT_EFFORT)
        row.auction = places[0].auction_in(mounts[0].scope)

    def _add_calls(self, row: WrittenRow, places: Sequence[Expansion]) -> list[Expansion]:
        """Returns the places that its children go on from. A row that raises adds nothing."""
        moves = follow(row.patterns, places)
        condition_effort = self._condition_effort(row) if moves else 0
        self._spend(row, condition_effort + len(moves) * len(places[0].sequence) / 20)
        entries = []
        for move in moves:
            scope = move.narrow(row.scope)
            if not scope.seats:
                raise Illegal(NO_SUCH_SEAT)
            if row.is_prefix and not row.meaning:
                continue
            if clash := self._clash(row, move, scope):
                if row.children and not row.meaning:
                    continue  # It says nothing, and only leads to the rows below it.
                raise Illegal(clash)
            reading = reading_of(row, move.turn.call, move.after.bindings, self.names)
            # A variable that is already bound names one call, as a literal does.
            binds = move.after.bindings is not move.before.bindings
            entries.append((move, Row(reading, row.source, scope, move.turn.ours, binds)))
        row.readings = [entry.reading for _, entry in entries]
        on_page = 1 + condition_effort + 20 * text_effort(row.meaning)
        for move, entry in entries:
            node = self._node(move.before.sequence)
            self._place(entry, node, move.turn)
            self._crowd(node, row, on_page)
        for move in moves:
            self._node(move.after.sequence)
        row.auction = moves[0].after.auction_in(row.scope) if moves else None
        return [move.after for move in moves]

    def _place(self, row: Row, node: Node, turn: Turn) -> None:
        """Of rows without a condition the first stands, so an exception goes before its rule."""
        at = len(node.rows)
        if row.reading.shows is None and row.reading.meaning:
            earlier = self.plain.setdefault((id(node), turn), {})
            if (row.scope, row.by_variable) not in earlier:
                rules = [rule for rule in earlier.values() if row.is_exception_to(rule)]
                if rule := min(rules, key=lambda other: other.source, default=None):
                    row.source = row.source._replace(order=rule.source.order - 1)
                    at = node.rows.index(rule)
                earlier[row.scope, row.by_variable] = row
        node.rows.insert(at, row)

    def _clash(self, row: WrittenRow, move: Move, scope: Scope) -> str:
        """How the call clashes with a convention mounted on the way to it, or ""."""
        node: Node | None = self.conventions if move.turn.ours else None
        sequence, start = move.before.sequence, 0
        while node is not None:
            for mount in node.mounts:
                self._spend(row, 1 + len(sequence) - start)
                shared = scope & mount.scope
                said = all(shared) and mount.convention.at(move.before.auction_in(shared), start)
                if said and said.claims(move.turn.call):
                    return (
                        f"{move.after.auction} already has a meaning, from the #USE "
                        f"in “{mount.source.note}”, line {mount.source.line}"
                    )
            node = node.children.get(sequence[start]) if start < len(sequence) else None
            start += 1
        return ""
