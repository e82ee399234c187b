"""How a system is stored: a trie of positions, each with its rows and mounted conventions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Turn
from conventions.system.agreement import Agreement, Convention, Reading
from conventions.system.scope import ANYWHERE, Scope


class Source(NamedTuple):
    """Where an entry is written. Sources sort in the order in which hands try their entries."""

    order: int  # Counts up through the notes, line by line.
    note: str
    line: int


@dataclass(eq=False, slots=True)
class Row(Agreement):
    """One call of a bid table. Its topics include the slug of its note."""

    reading: Reading
    source: Source
    scope: Scope = ANYWHERE
    ours: bool = True
    by_variable: bool = False  # Written as `2X` rather than `2C`.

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


@dataclass(slots=True)
class Node:
    """A position in the trie, which is keyed by `Auction.sequence`."""

    rows: list[Row] = field(default_factory=list)  # for the calls that come next
    mounts: list[Mount] = field(default_factory=list)
    children: dict[Turn, "Node"] = field(default_factory=dict)

    def path(self, sequence: Iterable[Turn]) -> Iterator["Node"]:
        """This node, and then the one after each call, for as far as the trie goes."""
        node = self
        yield node
        for turn in sequence:
            if turn not in node.children:
                return
            node = node.children[turn]
            yield node
