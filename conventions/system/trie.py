"""How a system is stored: a trie of positions, each with its rows and mounted conventions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.system.agreement import Agreement, Convention, Reading
from conventions.system.scope import ANYWHERE, Scope


class Source(NamedTuple):
    """Where an entry is written. Sources sort in the order of the notes."""

    order: int  # Counts up through the notes, line by line.
    note: str
    line: int


# Places sort in the order in which hands try their entries. The first number counts the general
# calls and links on the way to the position. Then comes the order of each link, and of the entry.
Place = tuple[int, ...]


@dataclass(eq=False, slots=True)
class Row(Agreement):
    """One call of a bid table. Its topics include the slug of its note."""

    reading: Reading
    source: Source
    scope: Scope = ANYWHERE
    ours: bool = True
    by_variable: bool = False  # Written as `2X` rather than `2C`.
    generality: int = 0  # Of a call's rows, only the least general stand. 0 is written out.
    moved_to: Place = ()

    @property
    def place(self) -> Place:
        return self.moved_to or (0, self.source.order)

    @property
    def is_copy(self) -> bool:
        """Whether a link brought it here from the position that it was written for."""
        return len(self.moved_to) > 2

    def is_exception_to(self, rule: "Row") -> bool:
        """Whether it is for fewer seats or vulnerabilities, or names one of the rule's calls."""
        if self.scope == rule.scope:
            return rule.by_variable and not self.by_variable
        return self.scope.seats <= rule.scope.seats and self.scope.vuls <= rule.scope.vuls

    def readings(self) -> Sequence[Reading]:
        return (self.reading,)


class Mount(NamedTuple):
    convention: Convention
    source: Source
    scope: Scope = ANYWHERE
    moved_to: Place = ()

    @property
    def place(self) -> Place:
        return self.moved_to or (0, self.source.order)


class Priority(NamedTuple):
    """A `#PRIORITY` line: the order in which hands try some of a position's calls."""

    calls: tuple[Call | None, ...]  # None stands for all that are not named.
    source: Source
    scope: Scope = ANYWHERE
    among: Place = ()  # It orders only the entries whose places start so.

    def moved(self, place: Place, call: Call | None) -> Place:
        """The new place of an entry for this call."""
        size = len(self.among)
        if place[:size] != self.among:
            return place
        rank = self.calls.index(call if call in self.calls else None)
        return (*self.among, rank, *place[size:])


@dataclass(slots=True)
class Node:
    """A position in the trie, which is keyed by `Auction.sequence`."""

    rows: list[Row] = field(default_factory=list)  # for the calls that come next
    mounts: list[Mount] = field(default_factory=list)
    children: dict[Turn, "Node"] = field(default_factory=dict)
    made_by: tuple[Row, ...] = ()  # The rows for the call that leads here.
    is_tagged: bool = False  # Whether any of those has a Force.
    has_context: bool = False  # Whether any of `rows` has a condition that depends on the auction.
    priorities: tuple[Priority, ...] = ()
    asks: tuple[Mount, ...] = ()  # The root has the system's StandingAsks.

    @property
    def scopes(self) -> list[Scope]:
        """That of each row and convention for our next call."""
        return [row.scope for row in self.rows if row.ours] + [m.scope for m in self.mounts]

    def place_of(self, entry: Row | Mount, auction: Auction) -> Place:
        """Where a hand tries an entry here, once priorities are allowed for."""
        place, call = entry.place, entry.reading.call if isinstance(entry, Row) else None
        # The last to be applied counts most: the widest, and of those the first written.
        for priority in sorted(self.priorities, key=lambda p: (len(p.among), p.source))[::-1]:
            if priority.scope.covers(auction):
                place = priority.moved(place, call)
        return place

    def path(self, sequence: Iterable[Turn]) -> Iterator["Node"]:
        """This node, and then the one after each call, for as far as the trie goes."""
        node = self
        yield node
        for turn in sequence:
            if turn not in node.children:
                return
            node = node.children[turn]
            yield node
