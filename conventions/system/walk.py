"""The one walk of a whole system, and the seats and vulnerabilities that differ at each place."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from conventions.auction import Auction, Turn
from conventions.system.agreement import StandingAsk
from conventions.system.scope import SITUATIONS, Scope, Situation
from conventions.system.trie import Mount, Node

if TYPE_CHECKING:
    from conventions.system.cases import Case

Situations = tuple[Situation, ...]


class Mounted(NamedTuple):
    """A convention that the walk has passed."""

    mount: Mount
    start: int  # The number of calls before it.


def asks_started(asks: tuple[Mount, ...], sequence: tuple[Turn, ...]) -> Iterator[Mounted]:
    """The system's standing asks, each as if it were mounted under its bid in this sequence."""
    for mount in asks:
        assert isinstance(mount.convention, StandingAsk)
        if (turn := Turn(mount.convention.bid)) in sequence:
            yield Mounted(mount, sequence.index(turn) + 1)


class Visit:
    """One place in a walk. To steer the walk, change `onward` before taking the next visit."""

    __slots__ = (
        "_asks",
        "_auction",
        "_scopes",
        "cases",
        "is_written",
        "mounted",
        "node",
        "onward",
        "parent",
        "sequence",
        "tagged",
    )

    def __init__(self, node: Node, sequence: tuple[Turn, ...], parent: "Visit | None") -> None:
        self.node = node
        self.sequence = sequence
        self.onward = list(node.children)  # The calls that the walk will follow from here.
        # The conventions mounted here and on the way here, the earliest first.
        self.mounted: tuple[Mounted, ...] = parent.mounted if parent else ()
        for mount in node.mounts:
            self.mounted += (Mounted(mount, len(sequence)),)
        self._asks: tuple[Mount, ...] = parent._asks if parent else node.asks
        if self._asks and sequence:
            started = asks_started(self._asks, sequence[-1:])
            self.mounted += tuple(Mounted(each.mount, len(sequence)) for each in started)
        # The scopes of the rows on the way here that decide whether a call is forcing.
        self.tagged: frozenset[Scope] = parent.tagged if parent else frozenset()
        if node.is_tagged:
            self.tagged |= {row.scope for row in node.made_by}
        self.parent = parent
        # Whether it is in the trie, rather than somewhere that only a convention leads.
        self.is_written: bool = parent is None or sequence[-1] in parent.node.children
        self.cases: list[Case] | None = None  # `System.alike` fills them in, for later visits too.
        self._scopes: frozenset[Scope] | None = None
        self._auction: Auction | None = None

    @property
    def auction(self) -> Auction:
        """The auction in first seat, with neither side vulnerable. It is built on request."""
        if self._auction is None:
            parent = self.parent
            self._auction = parent.auction.after(self.sequence[-1]) if parent else Auction()
        return self._auction

    def follow(self, turn: Turn) -> None:
        """Makes the walk follow a call, even if no table does: a convention may go on there."""
        if turn not in self.onward:
            self.onward.append(turn)

    def alike(self, situations: Situations = SITUATIONS) -> Mapping[frozenset[Scope], Situations]:
        """Groups the situations that have the same agreements here, by the scopes that hold."""
        if self._scopes is None:
            scopes = {row.scope for row in self.node.rows}
            scopes.update(mount.scope for mount, _ in self.mounted)
            scopes.update(priority.scope for priority in self.node.priorities)
            self._scopes = self.tagged | scopes
        return _grouped(situations, self._scopes)


@lru_cache(maxsize=1 << 10)
def _grouped(
    situations: Situations, scopes: frozenset[Scope]
) -> Mapping[frozenset[Scope], Situations]:
    groups: dict[frozenset[Scope], Situations] = {}
    for situation in situations:
        in_force = frozenset(scope for scope in scopes if situation.within(scope))
        groups[in_force] = (*groups.get(in_force, ()), situation)
    return groups


def mounts_in(
    node: Node, sequence: tuple[Turn, ...] = ()
) -> Iterator[tuple[tuple[Turn, ...], Mount]]:
    """Every mount with the calls that lead to it, in the order of a walk but much sooner."""
    for mount in node.mounts:
        yield sequence, mount
    for turn, child in node.children.items():
        if child.mounts or child.children:
            yield from mounts_in(child, (*sequence, turn))


def walk(root: Node) -> Iterator[Visit]:
    """Visits the root, and then all that follows each of its calls in turn."""
    waiting = [Visit(root, (), None)]
    while waiting:
        visit = waiting.pop()
        yield visit
        for turn in reversed(visit.onward):
            child = visit.node.children.get(turn) or Node()
            waiting.append(Visit(child, (*visit.sequence, turn), visit))
