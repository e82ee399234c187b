"""Puts single rows, conventions and priorities into a trie."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from conventions.auction import Turn
from conventions.call import Call
from conventions.condition import Definitions
from conventions.condition.definitions import InContext
from conventions.errors import Illegal, Unreadable
from conventions.relay import Relays
from conventions.system import Mount, Node, Row, Scope
from conventions.system.agreement import Force, StandingAsk
from conventions.system.trie import Place, Priority
from conventions.tables.costs import Costs
from conventions.tables.expansion import NO_SUCH_SEAT, Expansion, Move, follow
from conventions.tables.meanings import settings_of, shared_reading
from conventions.tables.registry import mounters
from conventions.tables.standing import Standing
from conventions.tables.syntax import Use, Variant, WrittenRow


class TrieWriter:
    """Writes one trie. Its methods raise BridgeError for what is wrong with a row."""

    def __init__(self, names: Definitions, relays: Relays, costs: Costs) -> None:
        self.root = Node()
        self.names, self.costs = names, costs
        self.mounters = mounters(relays)
        self.relay_names = {definition.name for definition in relays.definitions}
        self.uses: dict[int, Use] = {}  # By the id of a mount, with its variables bound.
        self.invitations: list[tuple[Expansion, Scope]] = []  # After each invitational call.
        # For each node's id and call: its first row with no condition, or all once there are more.
        self._standing: dict[tuple[int, Turn], Row | Standing] = {}

    def node(self, sequence: Iterable[Turn], start: Node | None = None) -> Node:
        """The node after these calls, from the root or another `start`. Missing ones are added."""
        node = start or self.root
        for turn in sequence:
            child = node.children.get(turn)
            if child is None:
                child = node.children[turn] = Node()
            node = child
        return node

    def node_after(self, move: Move, node: Node) -> Node:
        """Where a call leads from its own node."""
        return self.node(move.after.sequence[len(move.before.sequence) :], node)

    def mount_for(self, row: WrittenRow, use: Use, expansion: Expansion, scope: Scope) -> Mount:
        if use.name not in self.mounters:
            known = ", ".join(sorted(self.mounters))
            if use.name in self.relay_names:
                raise Unreadable(f"to start that relay, write #USE relay ask={use.name}")
            raise Unreadable(f"there is no convention named “{use.name}”; there is: {known}")
        scope = expansion.narrow(scope)
        if not scope.seats:
            raise Illegal(NO_SUCH_SEAT)
        convention = self.mounters[use.name](expansion.auction_in(scope), use.settings)
        return Mount(convention, row.source, scope)

    @staticmethod
    def bound(use: Use, expansion: Expansion) -> Use:
        return use._replace(settings=settings_of(use, expansion.bindings))

    def add_mount(self, row: WrittenRow, use: Use, mount: Mount, node: Node) -> None:
        if isinstance(mount.convention, StandingAsk):
            if any(all(mount.scope & other.scope) for other in node.asks):
                note, line = node.asks[0].source[1:]
                raise Illegal(f"key cards are already agreed in “{note}”, line {line}")
            node.asks += (mount,)
            return
        node.mounts.append(mount)
        self.uses[id(mount)] = use
        self.costs.showing_convention(row, node)

    def add_priority(
        self, row: WrittenRow, expansion: Expansion, scope: Scope, among: Place = ()
    ) -> None:
        calls: list[Call | None] = []
        for pattern in row.priority:
            with suppress(Illegal):  # As with a row, it may be legal in the table's other auctions.
                moves = follow([pattern], [expansion]) if pattern else None
                calls += [None] if moves is None else [move.turn.call for move in moves]
        priority = Priority((*calls, None), row.source, expansion.narrow(scope), among)
        node = self.node(expansion.sequence)
        node.priorities += (priority,)
        self.costs.showing(row, node, len(calls) + len(node.rows))
        row.auction = row.auction or expansion.auction_in(priority.scope)

    def row_for(
        self,
        row: WrittenRow,
        move: Move,
        scope: Scope,
        among: tuple[Call, ...] = (),
        declines: bool = False,
    ) -> Row:
        variant = Variant(move.turn.call, tuple(move.after.bindings.items()), among, declines)
        reading = shared_reading(row, variant, self.names)
        if not move.turn.ours and (reading.force or type(reading.stated) is InContext):
            raise Unreadable("a row for their call can describe only that hand, and takes no tag")
        return Row(reading, row.source, scope, move.turn.ours, move.binds)

    def add_row(self, row: Row, node: Node, move: Move) -> None:
        """Adds a row at the end, or before the rule that it is an exception to."""
        reading, child = row.reading, self.node_after(move, node)
        at, parts = len(node.rows), [row]
        if reading.shows is None and reading.meaning and not row.generality:
            key = id(node), move.turn
            standing = self._standing.setdefault(key, row)
            if isinstance(standing, Row) and standing is not row:
                standing = self._standing[key] = Standing(node, child, standing)
            if isinstance(standing, Standing):
                at, parts = standing.admit(row)
        node.rows[at:at] = parts
        node.has_context = node.has_context or type(reading.shows or reading.promise) is InContext
        if child is not node:
            child.made_by += tuple(parts)
            child.is_tagged = child.is_tagged or reading.force is not None
            if reading.force is Force.INVITATIONAL:
                self.invitations.append((move.after, row.scope))

    def clash(self, row: WrittenRow, move: Move, scope: Scope, mounted: Node) -> Mount | None:
        """The convention, mounted on the way to this call, that already gives it a meaning."""
        if not move.turn.ours:
            return None
        sequence = move.before.sequence
        for start, node in enumerate(mounted.path(sequence)):
            for mount in node.mounts:
                self.costs.asking_convention(row, len(sequence) - start)
                shared = scope & mount.scope
                if not all(shared):
                    continue
                agreement = mount.convention.at(move.before.auction_in(shared), start)
                if agreement and agreement.claims(move.turn.call):
                    return mount
        return None


def check_suits(entry: Row, moves: Sequence[Move]) -> None:
    """Raises Unreadable if the row's condition names a suit that none of its auctions has."""
    condition = entry.reading.stated
    needs = condition.needs if isinstance(condition, InContext) else frozenset()
    if "suit" in needs and all(move.turn.call.suit is None for move in moves):
        raise Unreadable(f"“suit” is the suit that a row bids, and {entry.reading.call} has none")
    if not needs:
        return
    sides = {t.ours for move in moves for t in move.before.sequence if t.call.suit is not None}
    if "theirs" in needs and False not in sides:
        raise Unreadable("the condition names their suit, but they have not bid one here")
    if needs & {"partners", "mine"} and True not in sides:
        raise Unreadable("the condition names a suit of ours, but we have not bid one here")
