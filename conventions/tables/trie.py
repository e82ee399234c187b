"""Expands written tables into a system's trie."""

from collections.abc import Iterable, Sequence

from conventions.auction import Turn
from conventions.condition import Definitions
from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.registry import CONVENTIONS
from conventions.system import Mount, Node, Row, Scope
from conventions.tables.meanings import reading_of, settings_of
from conventions.tables.places import Move, Place, follow
from conventions.tables.written import Table, Use, WrittenRow

NO_SUCH_SEAT = "the passes before the opening do not fit the #SEAT above"


def _definitions(rows: Iterable[WrittenRow]) -> Definitions:
    names = Definitions()
    defining = [(row, row.define) for row in rows if row.define]
    for row, define in defining:
        try:
            names.define(*define)
        except BridgeError as error:
            row.mistake = str(error)
    for row, define in defining:
        try:
            names.words(define.condition)
        except BridgeError as error:
            row.mistake = row.mistake or str(error)
    return names


def build_trie(tables: Sequence[Table]) -> tuple[Node, Definitions]:
    """Notes on each written row its first auction, or the mistake that leaves it out."""
    rows = [row for table in tables for row in table.rows]
    names = _definitions(rows)
    rows = [row for row in rows if not row.define]
    # A row may clash with a convention that is mounted further down, so those are found first.
    leading_to_use: set[WrittenRow] = set()
    for table in tables:
        for row in reversed(list(table.walk())):
            if row.use or not leading_to_use.isdisjoint(row.children):
                leading_to_use.add(row)
    conventions = _Builder(Node(), names, only=leading_to_use).build(rows)
    for row in leading_to_use:
        row.auction = None
    return _Builder(conventions, names).build(rows), names


class _Builder:
    def __init__(
        self, conventions: Node, names: Definitions, only: set[WrittenRow] | None = None
    ) -> None:
        self.root = Node()
        self.conventions, self.names, self.only = conventions, names, only
        self.plain: dict[tuple[int, Turn], dict[tuple[Scope, bool], Row]] = {}

    def build(self, rows: Iterable[WrittenRow]) -> Node:
        self._add(rows, [Place()])
        return self.root

    def _add(self, rows: Iterable[WrittenRow], places: Sequence[Place]) -> None:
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

    def _mount(self, row: WrittenRow, use: Use, places: Sequence[Place]) -> None:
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
            self._node(place.sequence).mounts.append(mount)
        row.auction = places[0].auction_in(mounts[0].scope)

    def _add_calls(self, row: WrittenRow, places: Sequence[Place]) -> list[Place]:
        """Returns the places that its children go on from. A row that raises adds nothing."""
        moves = follow(row.patterns, places)
        entries = []
        for move in moves:
            scope = move.narrow(row.scope)
            if not scope.seats:
                raise Illegal(NO_SUCH_SEAT)
            if row.is_prefix and not row.meaning:
                continue
            if clash := self._clash(move, scope):
                if row.children and not row.meaning:
                    continue  # It says nothing, and only leads to the rows below it.
                raise Illegal(clash)
            reading = reading_of(row, move.turn.call, move.after.bindings, self.names)
            # A variable that is already bound names one call, as a literal does.
            binds = move.after.bindings is not move.before.bindings
            entries.append((move, Row(reading, row.source, scope, move.turn.ours, binds)))
        row.readings = [entry.reading for _, entry in entries]
        for move, entry in entries:
            self._place(entry, self._node(move.before.sequence), move.turn)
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

    def _clash(self, move: Move, scope: Scope) -> str:
        """How the call clashes with a convention mounted on the way to it, or ""."""
        node: Node | None = self.conventions if move.turn.ours else None
        sequence, start = move.before.sequence, 0
        while node is not None:
            for mount in node.mounts:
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
