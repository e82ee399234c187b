"""Expands written tables into a system's trie."""

from collections.abc import Iterable, Sequence

from conventions.condition import Definitions
from conventions.errors import BridgeError, Illegal
from conventions.relay import Relays
from conventions.relay.definition.reading import Block
from conventions.system import Mount, Node, Row
from conventions.tables.costs import Costs
from conventions.tables.effort import Workload
from conventions.tables.expansion import NO_SUCH_SEAT, Expansion, Move, follow
from conventions.tables.general import add_general_rows
from conventions.tables.syntax import Table, Use, WrittenRow
from conventions.tables.writer import TrieWriter, check_suits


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
    mounts, writer = (TrieWriter(names, relays, Costs(workload, names)) for _ in range(2))
    _TrieBuilder(mounts, Node(), only=leading_to_use).add(rows, [Expansion()])
    for row in leading_to_use:
        row.auction = None
    builder = _TrieBuilder(writer, mounts.root)
    builder.add(rows, [Expansion()])
    add_general_rows(writer, builder.general)
    return writer.root, names, relays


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
    """Builds the rows that write out their calls, and keeps the `general` ones for later.

    `mounted` is a trie of the conventions that no row may clash with.
    """

    def __init__(
        self, writer: TrieWriter, mounted: Node, only: set[WrittenRow] | None = None
    ) -> None:
        self.writer, self.costs = writer, writer.costs
        self.mounted = mounted
        self.only = only
        self.general: list[tuple[WrittenRow, Sequence[Expansion]]] = []

    def add(self, rows: Iterable[WrittenRow], expansions: Sequence[Expansion]) -> None:
        for row in rows:
            if self.only is not None and row not in self.only:
                continue
            if row.mistake or not all(row.scope):
                continue
            try:
                if row.is_general:
                    self.general.append((row, expansions))
                elif row.use:
                    self._mount(row, row.use, expansions)
                elif row.priority:
                    for expansion in expansions:
                        self.writer.add_priority(row, expansion, row.scope)
                elif moves := follow(row.patterns, expansions):
                    self._add_calls(row, moves, depth=len(expansions[0].sequence))
                    if row.children:
                        self.add(row.children, [move.after for move in moves])
            except BridgeError as error:
                row.mistake = str(error)

    def _mount(self, row: WrittenRow, use: Use, expansions: Sequence[Expansion]) -> None:
        writer = self.writer
        uses = [(writer.bound(use, expansion), expansion) for expansion in expansions]
        mounts = [writer.mount_for(row, bound, expansion, row.scope) for bound, expansion in uses]
        for (bound, expansion), mount in zip(uses, mounts, strict=True):
            writer.add_mount(row, bound, mount, writer.node(expansion.sequence))
            if self.only is None:
                self.costs.starting(row, mount.convention)
        row.auction = expansions[0].auction_in(mounts[0].scope)
        row.conventions = [mount.convention for mount in mounts]

    def _add_calls(self, row: WrittenRow, moves: Sequence[Move], depth: int) -> None:
        """Adds the calls that a row stands for. A row that raises adds nothing."""
        effort = self.costs.reading(row, moves, depth)
        entries = [self._entry(row, move) for move in moves]
        if entries[0]:
            check_suits(entries[0], moves)
        row.readings = [entry.reading for entry in entries if entry]
        for move, entry in zip(moves, entries, strict=True):
            if entry:
                node = self.writer.node(move.before.sequence)
                self.writer.add_row(entry, node, move)
                self.costs.showing(row, node, effort)
            else:
                self.writer.node(move.after.sequence)
        row.auction = moves[0].after.auction_in(row.scope)

    def _entry(self, row: WrittenRow, move: Move) -> Row | None:
        """The trie's row for one call, or None if the written row only leads to those below it."""
        scope = move.narrow(row.scope)
        if not scope.seats:
            raise Illegal(NO_SUCH_SEAT)
        if row.is_prefix and not row.meaning:
            return None
        clash = self.writer.clash(row, move, scope, self.mounted)
        if clash is None:
            return self.writer.row_for(row, move, scope)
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
