"""Finds the imported rows that would change what a system already says.

The system is compiled with and without them, and the two are compared position by position.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import shorten

from conventions.auction import Auction, Turn
from conventions.system import Node, Row, Scope, System
from conventions.system.agreement import Reading, StandingAsk
from conventions.system.option import Option
from conventions.system.walk import Visit
from conventions.tables import WrittenSystem
from conventions.tables.syntax import WrittenRow

Turns = tuple[Turn, ...]


@dataclass
class Rival:
    """Why an imported row must become text."""

    cause: str
    is_repeat: bool = False  # Whether the system has its call. Then the rows below it can stay.
    spared: list[tuple[Turns, Scope, Reading]] = field(default_factory=list)  # Its other calls.


def _turn(row: Row) -> Turn:
    return Turn(row.reading.call, row.ours)


def _written(turns: Iterable[Turn]) -> str:
    return "-".join(map(str, turns))


def _in_short(meaning: str) -> str:
    return shorten(meaning[:200], 60, placeholder="…")


def _sense(reading: Reading) -> object:
    stated = reading.stated and reading.stated.describe()
    return reading.meaning, reading.alert, reading.force, stated


def _says_something(reading: Reading) -> bool:
    return bool(reading.meaning or reading.narrows)


def _example(visit: Visit, scope: Scope) -> Auction:
    return visit.auction.at_table(min(scope.seats), scope.first_vul)


def _lost_row(old: Node, new: Node) -> Row | None:
    """A row of the system's that no longer holds wherever it did."""
    kept = defaultdict(list)
    for row in new.rows:
        kept[_turn(row), row.source[1:]].append(row.scope)
    lost = (row for row in old.rows if row.scope.without(*kept[_turn(row), row.source[1:]]))
    return next(lost, None)


def _in_step(system: System, other: System) -> Iterator[tuple[Visit, Node]]:
    """Each position of a system, with the other's node for it."""
    nothing, path = Node(), [other.root]
    for visit in system.walk():
        if depth := len(visit.sequence):
            path[depth:] = [path[depth - 1].children.get(visit.sequence[-1], nothing)]
        yield visit, path[depth]


class _Comparison:
    def __init__(self, before: System, after: WrittenSystem, notes: Collection[str]) -> None:
        self.before, self.after, self.notes = before, after, notes
        tables = (t for (note, _), its in after.tables.items() if note in notes for t in its)
        self.written = [row for table in tables for row in table.walk()]
        self.by_line = {row.source[1:]: row for row in self.written}
        self.links = {row.source.order: row for row in self.written if row.link}
        self.found: dict[WrittenRow, Rival] = {}
        self.free: dict[WrittenRow, list[tuple[Turns, Scope, Reading]]] = defaultdict(list)

    def author(self, row: Row) -> WrittenRow | None:
        """The imported line that has put a row in the trie: a link, or the row's own."""
        links = (self.links[order] for order in row.moved_to[1::2] if order in self.links)
        return next(links, None) or self.by_line.get(row.source[1:])

    def imported(self, rows: Iterable[Row]) -> list[tuple[Row, WrittenRow]]:
        return [(row, author) for row in rows if (author := self.author(row))]

    def is_computed(self, visit: Visit) -> bool:
        """Whether the system may say more of the next call than its rows at the position do."""
        if not (visit.mounted or visit.tagged or visit.node.has_context):
            return False
        known = len(list(self.before.root.path(visit.sequence))) - 1  # So many of the calls.
        # A standing ask is for any auction, but one that only the import has is the import's own.
        return known == len(visit.sequence) or any(
            not isinstance(mount.convention, StandingAsk) or start <= known + 1
            for mount, start in visit.mounted
        )

    def own_meanings(self, visit: Visit, old: Node, row: Row) -> list[tuple[Scope, str]]:
        """What the system says of an imported row's call, and where."""
        same = (each for each in old.rows if _turn(each) == _turn(row))
        found = [
            (each.scope, each.reading.meaning)
            for each in same
            if all(each.scope & row.scope) and _says_something(each.reading)
        ]
        if not found and row.ours and self.is_computed(visit):
            option = self.before.position(_example(visit, row.scope)).option(row.reading.call)
            if option and option.meaning:
                return [(row.scope, option.meaning)]
        return found

    def find_repeats(self, visit: Visit, old: Node) -> None:
        rows = self.imported(visit.node.rows)
        for row, author in rows:
            own = self.own_meanings(visit, old, row)
            if own and author not in self.found:
                calls, meaning = _written([*visit.sequence, _turn(row)]), _in_short(own[0][1])
                cause = f"{calls} already means “{meaning}”" if meaning else f"{calls} has a rule"
                self.found[author] = Rival(cause, is_repeat=not author.is_directive)
            if row.generality or not row.reading.meaning:
                continue
            taken = [scope for scope, _ in own]
            if row.by_variable:  # Written out, it would come level with the row that outranks it.
                same = (each for each, _ in rows if _turn(each) == _turn(row))
                taken += [each.scope for each in same if not each.by_variable]
            for scope in row.scope.without(*taken):
                self.free[author].append((visit.sequence, scope, row.reading))

    def changed_option(self, visit: Visit, scopes: Iterable[Scope]) -> Option | None:
        """A call that the system works out at this position, and would work out differently."""
        for auction in {_example(visit, scope) for scope in scopes}:
            now = self.after.position(auction)
            for option in self.before.position(auction).options:
                other = now.option(option.call)
                senses = set(map(_sense, other.readings if other else ()))
                said = filter(_says_something, option.readings)
                if not senses.issuperset(map(_sense, said)):
                    return option
        return None

    def on_the_way(self, visit: Visit | None) -> list[tuple[Row, WrittenRow]]:
        """The imported rows for the calls that lead to a position, the latest first."""
        found = []
        while visit:
            found += self.imported(visit.node.made_by)
            visit = visit.parent
        return found

    def find_upsets(self, visit: Visit, old: Node) -> None:
        """Blames the rows that change a call of the system's without being rows for it."""
        beside, earlier = self.imported(visit.node.rows), self.on_the_way(visit)
        suspects = beside + earlier
        # If one of them is to go already, the next comparison shows whether that was enough.
        if not suspects or any(author in self.found for _, author in suspects):
            return
        if row := _lost_row(old, visit.node):
            turn, meaning = _turn(row), row.reading.meaning
        elif self.is_computed(visit) and (
            option := self.changed_option(visit, {row.scope for row, _ in suspects})
        ):
            turn, meaning = Turn(option.call), option.meaning
        else:
            return
        calls = _written([*visit.sequence, turn])
        cause = f"it would change {calls}, which means “{_in_short(meaning)}”"
        # An alert changes which suits have been named, and so what a raise or a cue bid is.
        alerts = [(row, author) for row, author in earlier if row.reading.alert]
        for _, author in alerts[:1] or beside or earlier[:1]:
            self.found[author] = Rival(cause)

    def rivals(self) -> dict[WrittenRow, Rival]:
        self.found = {row: Rival(row.mistake) for row in self.written if row.mistake}
        for visit, old in _in_step(self.after, self.before):
            self.find_repeats(visit, old)
        for row, rival in self.found.items():
            if rival.is_repeat:
                rival.spared = self.free[row]
        if not self.found:
            for visit, old in _in_step(self.after, self.before):
                if old.rows or self.is_computed(visit):
                    self.find_upsets(visit, old)
        return self.found


def rivals(before: System, after: WrittenSystem, notes: Collection[str]) -> dict[WrittenRow, Rival]:
    """Some of the rows of these notes that must go. Once they have, others may come to light."""
    return _Comparison(before, after, notes).rivals()


def first_loss(before: System, after: System) -> str:
    """The first call whose row or convention does not hold in `after` as it did. Or else ""."""
    for visit, node in _in_step(before, after):
        if row := _lost_row(visit.node, node):
            return _written([*visit.sequence, _turn(row)])
        if len(node.mounts) < len(visit.node.mounts):
            return _written(visit.sequence)
    return ""
