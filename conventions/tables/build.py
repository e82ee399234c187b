"""Expands written tables into a system's trie."""

from collections.abc import Iterable, Sequence

from conventions.auction import Turn
from conventions.condition import Definitions
from conventions.errors import BridgeError, Illegal, Unreadable
from conventions.relay import Relays
from conventions.relay.definition.reading import Block
from conventions.system import Mount, Node, Row, Scope
from conventions.tables.costs import Costs
from conventions.tables.effort import Workload
from conventions.tables.expansion import NO_SUCH_SEAT, Expansion, Move, follow
from conventions.tables.meanings import reading_of, settings_of
from conventions.tables.registry import mounters
from conventions.tables.syntax import Table, Use, WrittenRow


def build_trie(
    tables: Sequence[Table], relay_blocks: Sequence[Block], workload: Workload
) -> tuple[Node, Definitions, Relays]:
    """The trie of these tables, their named conditions, and the relays that they may mount.

    Each written row is given its first auction, or the mistake that leaves it out.
    """
    rows = [row for table in tables for row in table.rows]
    names = _definitions(rows, workload)
    rows = [row for row in rows if not row.define]
    # A row may clash with a convention that is mounted further down, so those are found first.
    leading_to_use = _leading_to_use(tables)
    relays = Relays(relay_blocks, names, Costs(workload, names).building_relay)
    first_pass = _TrieBuilder(Node(), names, relays, Costs(workload, names), only=leading_to_use)
    mounted = first_pass.build(rows)
    for row in leading_to_use:
        row.auction = None
    return _TrieBuilder(mounted, names, relays, Costs(workload, names)).build(rows), names, relays


def _definitions(rows: Iterable[WrittenRow], workload: Workload) -> Definitions:
    """Reads every #DEFINE, and only then checks them, since one may use a later one's name."""
    names = Definitions()
    costs = Costs(workload, names)
    defining = [(row, row.define) for row in rows if row.define]
    for row, define in defining:
        costs.parsing(row, define)
        try:
            names.define(define.name, define.condition)
        except BridgeError as error:
            row.mistake = str(error)
    for row, define in defining:
        costs.checking(row, define)
        try:
            names.unbound(define.condition)
        except BridgeError as error:
            row.mistake = row.mistake or str(error)
    return names


def _leading_to_use(tables: Iterable[Table]) -> set[WrittenRow]:
    """Each #USE line, and the rows that it stands below."""
    found: set[WrittenRow] = set()
    for table in tables:
        for row in reversed(list(table.walk())):
            if row.use or not found.isdisjoint(row.children):
                found.add(row)
    return found


class _TrieBuilder:
    """Builds one trie. `mounted` is a trie of the conventions that no row may clash with."""

    def __init__(
        self,
        mounted: Node,
        names: Definitions,
        relays: Relays,
        costs: Costs,
        only: set[WrittenRow] | None = None,
    ) -> None:
        self.root = Node()
        self.mounted = mounted
        self.names = names
        self.mounters = mounters(relays)
        self.relay_names = {definition.name for definition in relays.definitions}
        self.costs = costs
        self.only = only
        # For each node's id and call, the first row without a condition in each scope.
        self.plain: dict[tuple[int, Turn], dict[tuple[Scope, bool], Row]] = {}

    def build(self, rows: Iterable[WrittenRow]) -> Node:
        self._add(rows, [Expansion()])
        return self.root

    def _add(self, rows: Iterable[WrittenRow], expansions: Sequence[Expansion]) -> None:
        for row in rows:
            if self.only is not None and row not in self.only:
                continue
            if row.mistake or not all(row.scope):
                continue
            try:
                if row.use:
                    self._mount(row, row.use, expansions)
                    continue
                moves = follow(row.patterns, expansions)
                if moves:
                    self._add_calls(row, moves, depth=len(expansions[0].sequence))
                if moves and row.children:
                    self._add(row.children, [move.after for move in moves])
            except BridgeError as error:
                row.mistake = str(error)

    def _node(self, sequence: Iterable[Turn]) -> Node:
        """The node after these calls. Any that are missing on the way are added."""
        node = self.root
        for turn in sequence:
            child = node.children.get(turn)
            if child is None:
                child = node.children[turn] = Node()
            node = child
        return node

    def _mount(self, row: WrittenRow, use: Use, expansions: Sequence[Expansion]) -> None:
        if use.name not in self.mounters:
            known = ", ".join(sorted(self.mounters))
            if use.name in self.relay_names:
                raise Unreadable(f"to start that relay, write #USE relay ask={use.name}")
            raise Unreadable(f"there is no convention named “{use.name}”; there is: {known}")
        mounts = []
        for expansion in expansions:
            scope = expansion.narrow(row.scope)
            if not scope.seats:
                raise Illegal(NO_SUCH_SEAT)
            settings = settings_of(use, expansion.bindings)
            convention = self.mounters[use.name](expansion.auction_in(scope), settings)
            mounts.append(Mount(convention, row.source, scope))
        for expansion, mount in zip(expansions, mounts, strict=True):
            node = self._node(expansion.sequence)
            node.mounts.append(mount)
            self.costs.showing_convention(row, node)
            if self.only is None:
                self.costs.starting(row, mount.convention)
        row.auction = expansions[0].auction_in(mounts[0].scope)
        row.conventions = [mount.convention for mount in mounts]

    def _add_calls(self, row: WrittenRow, moves: Sequence[Move], depth: int) -> None:
        """Adds the calls that a row stands for. A row that raises adds nothing."""
        effort = self.costs.reading(row, moves, depth)
        entries = [self._entry(row, move) for move in moves]
        row.readings = [entry.reading for entry in entries if entry]
        for move, entry in zip(moves, entries, strict=True):
            if entry:
                node = self._node(move.before.sequence)
                self._insert(entry, node, move.turn)
                self.costs.showing(row, node, effort)
        for move in moves:
            self._node(move.after.sequence)
        row.auction = moves[0].after.auction_in(row.scope)

    def _entry(self, row: WrittenRow, move: Move) -> Row | None:
        """The trie's row for one call, or None if the written row only leads to those below it."""
        scope = move.narrow(row.scope)
        if not scope.seats:
            raise Illegal(NO_SUCH_SEAT)
        if row.is_prefix and not row.meaning:
            return None
        clash = self._clash(row, move, scope)
        if clash is None:
            reading = reading_of(row, move.turn.call, move.after.bindings, self.names)
            return Row(reading, row.source, scope, move.turn.ours, move.binds)
        if row.children and not row.meaning:
            return None
        hint = ""
        if clash.convention.enquires and move.turn.call.is_bid and self._is_first_call(clash, move):
            hint = ". To leave the lowest bids to the table, give that line a first="
        raise Illegal(
            f"{move.after.auction} already has a meaning, from the #USE "
            f"in “{clash.source.note}”, line {clash.source.line}{hint}"
        )

    def _is_first_call(self, mount: Mount, move: Move) -> bool:
        """Whether the convention is mounted just before the call."""
        *_, node = path = list(self.mounted.path(move.before.sequence))
        return len(path) > len(move.before.sequence) and mount in node.mounts

    def _insert(self, row: Row, node: Node, turn: Turn) -> None:
        """Adds a row at the end, or before the rule that it is an exception to.

        Of a call's rows without a condition, only the first stands.
        """
        at = len(node.rows)
        if row.reading.shows is None and row.reading.meaning:
            earlier = self.plain.setdefault((id(node), turn), {})
            if (row.scope, row.by_variable) not in earlier:
                rules = [rule for rule in earlier.values() if row.is_exception_to(rule)]
                if rules:
                    first = min(rules, key=lambda rule: rule.source)
                    row.source = row.source._replace(order=first.source.order - 1)
                    at = node.rows.index(first)
                earlier[row.scope, row.by_variable] = row
        node.rows.insert(at, row)

    def _clash(self, row: WrittenRow, move: Move, scope: Scope) -> Mount | None:
        """The convention, mounted on the way to this call, that already gives it a meaning."""
        if not move.turn.ours:
            return None
        sequence = move.before.sequence
        for start, node in enumerate(self.mounted.path(sequence)):
            for mount in node.mounts:
                self.costs.asking_convention(row, len(sequence) - start)
                shared = scope & mount.scope
                if not all(shared):
                    continue
                agreement = mount.convention.at(move.before.auction_in(shared), start)
                if agreement and agreement.claims(move.turn.call):
                    return mount
        return None
