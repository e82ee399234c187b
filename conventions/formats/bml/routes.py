"""The calls that a table's rows stand for, as a tree of the auctions that they reach."""

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Turn
from conventions.formats.bml.links import Linked
from conventions.system import Scope
from conventions.tables.expansion import Expansion
from conventions.tables.meanings import tidy, with_suits
from conventions.tables.patterns import Bindings, Pattern
from conventions.tables.syntax import WrittenRow
from conventions.words.naturalness import Said

Calls = tuple[Turn, ...]

MOST_IN_WORDS = 40_000  # The auctions that an import tries or builds for its words.


class Route(NamedTuple):
    """One way through the calls of a row."""

    expansion: Expansion = Expansion()
    turns: Calls = ()  # This row's own.
    chosen: Bindings = {}  # `1HS` chooses a major, as `1M` binds one.
    breadth: int = 1  # How many calls its last pattern offers.
    binds: bool = False  # Whether its last call binds a variable.
    is_added: bool = False  # Whether it has a bid that notes would skip.
    generality: int = 0  # Of its last call. It is 0 if no call in words leads there.
    vague: tuple[int, ...] = ()  # The length of the sequence after each call such as `(any)`.

    @property
    def is_wide(self) -> bool:
        """Whether its last call is one such as `(any)`."""
        return self.vague[-1:] == (len(self.expansion.sequence),)


@dataclass
class Known:
    """What a first reading has found, in the rows that write out their calls."""

    said: Mapping[Calls, Said] = field(default_factory=dict)
    scopes: Mapping[Calls, Collection[Scope]] = field(default_factory=dict)  # Of each meaning.
    continued: Container[Calls] = frozenset()  # The auctions that some row goes on from.
    answered: Container[Calls] = frozenset()  # Those that we have a call after.
    is_first_reading: bool = True
    room: float = MOST_IN_WORDS

    def has_meaning(self, sequence: Calls, scope: Scope) -> bool:
        return any(each & scope == scope for each in self.scopes.get(sequence, ()))


@dataclass(eq=False, slots=True)
class Reached:
    """An auction, or the start of a table, with the calls that the rows below it stand for."""

    route: Route
    is_guess: bool = False  # Whether only the import's reading of a variable leads to it.
    below: dict[WrittenRow, list["Meant"]] = field(default_factory=dict)
    rewritten: set[WrittenRow] = field(default_factory=set)  # Rows that notes would misread here.
    link: Linked | None = None  # For the calls after it.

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
        """Whether it is only a variable's or a word's, and a row beside it has the call."""
        is_open = self.route.binds or self.route.is_added or self.row.patterns[-1].is_general
        return self.gives_way_to is not None and is_open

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


def generality_after(generality: int, pattern: Pattern) -> int:
    """Ranks a call as notes do: by the calls in words before it, then by being in words itself."""
    return generality + generality % 2 + pattern.is_general


def _exactness(call: Meant) -> tuple[bool, bool, bool, int]:
    route = call.route
    return route.is_wide, route.is_added, call.row.patterns[-1].is_general, route.breadth


def give_way(calls: Sequence[Meant]) -> None:
    """Marks each call that a row beside it names more exactly, as `2C` does `2X` and `2CD`."""
    exactest: dict[tuple[Calls, Scope], Meant] = {}
    bare: dict[tuple[Calls, Scope], Meant] = {}  # Those that only lead to the rows below them.
    for call in sorted(calls, key=_exactness):
        key, is_in_words = (call.sequence, call.scope), call.row.patterns[-1].is_general
        other = (exactest.get(key) or bare.get(key)) if is_in_words else None
        if other and (other.row.meaning or (call.route.is_wide and not other.route.is_wide)):
            call.gives_way_to = other
            continue
        if not call.row.meaning:
            bare.setdefault(key, call)
            continue
        other = exactest.setdefault(key, call)
        if call.route.is_added:
            gives_way = other is not call
        else:
            is_wider = call.route.breadth > other.route.breadth
            gives_way = is_wider and call.row.meaning != other.row.meaning
        if gives_way:
            call.gives_way_to = other
