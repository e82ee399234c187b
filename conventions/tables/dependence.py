"""What a change to some notes does to the rows of the others."""

from collections.abc import Container, Iterator
from operator import itemgetter

from conventions.auction import Auction
from conventions.system import Node, Row, Source
from conventions.tables.compiler import Mistake, WrittenSystem
from conventions.tables.syntax import WrittenRow

CHANGES_MEANING = "this row would mean something else"
_OTHER_HANDS = "other hands would reach this row"


def _rows(system: WrittenSystem, notes: Container[str]) -> Iterator[WrittenRow]:
    for tables in system.tables.values():
        for table in tables:
            yield from (row for row in table.walk() if row.source.note in notes)


def _condition(row: Row) -> str:
    reading = row.reading
    stated = reading.shows or reading.promise
    return f"{stated.describe() if stated else ''} {reading.force} {row.generality}"


def _sense(row: WrittenRow) -> object:
    """All that decides what a row means, for comparing."""
    conditions = frozenset(r.stated.describe() for r in row.readings if r.stated)
    return row.source.note, row.source.line, row.text, row.meaning, row.scope, conditions


def _mistakes(system: WrittenSystem, notes: Container[str]) -> list[Mistake]:
    faulty = (row for row in _rows(system, notes) if row.mistake)
    in_relays = (each for each in system.relays.mistakes() if each.place.note in notes)
    return [
        *(Mistake(row.source.note, row.source.line, row.mistake) for row in faulty),
        *(Mistake(*each.place, str(each)) for each in in_relays),
    ]


def new_mistakes(
    notes: Container[str], before: WrittenSystem, after: WrittenSystem
) -> list[Mistake]:
    """The lines of these notes that are faulty only after the change."""
    known = {(mistake.note, mistake.line) for mistake in _mistakes(before, notes)}
    found = dict.fromkeys(_mistakes(after, notes))
    return [mistake for mistake in found if (mistake.note, mistake.line) not in known]


def harm_to(notes: Container[str], before: WrittenSystem, after: WrittenSystem) -> list[Mistake]:
    """The lines of these notes, whose own text is the same in both systems, that suffer.

    A line may break. It may also take a name or a #PASTE from somewhere else, and so change.
    """
    broken = new_mistakes(notes, before, after)
    if broken:
        return broken
    kept = set(map(_sense, _rows(after, notes)))
    changed = (row for row in _rows(before, notes) if row.auction and _sense(row) not in kept)
    sources = dict.fromkeys((row.source.note, row.source.line) for row in changed)
    return [Mistake(note, line, CHANGES_MEANING) for note, line in sources]


def _choices(node: Node, notes: Container[str]) -> list[object]:
    """What decides whether a hand reaches these notes' rows here, in the order it is tried."""
    found: list[tuple[Source, object]] = [
        (
            row.source,
            (row.reading.call, row.ours, row.scope, _condition(row), row.source.note in notes),
        )
        for row in node.rows
    ]
    found += [(mount.source, (type(mount.convention), mount.scope)) for mount in node.mounts]
    found += [
        (each.source._replace(order=-1), (each.calls, each.scope)) for each in node.priorities
    ]
    last = max((source for source, _ in found if source.note in notes), default=None)
    found.sort(key=itemgetter(0))
    return [choice for source, choice in found if last and source <= last]


def _conditions_of(node: Node, call: object) -> list[object]:
    return [(row.scope, _condition(row)) for row in node.rows if row.reading.call == call]


def _displaced(notes: Container[str], old: Node, new: Node, is_moved: bool) -> Iterator[Mistake]:
    sources = [row.source for row in old.rows] + [mount.source for mount in old.mounts]
    own = [source for source in sources if source.note in notes]
    if own and (is_moved or _choices(old, notes) != _choices(new, notes)):
        yield Mistake(own[0].note, own[0].line, _OTHER_HANDS)
    for turn, child in old.children.items():
        differs = _conditions_of(old, turn.call) != _conditions_of(new, turn.call)
        yield from _displaced(notes, child, new.children.get(turn, Node()), is_moved or differs)


def _ahead_of_rows(system: WrittenSystem, auction: Auction) -> list[bool]:
    """For each agreement that has calls at this turn, in order, whether it is a table's row."""
    return [
        isinstance(each, Row) for each in system.position(auction).agreements if each.readings()
    ]


def _inside_relays(
    notes: Container[str], before: WrittenSystem, after: WrittenSystem
) -> Iterator[Mistake]:
    """The rows that a relay comes to take hands from, or to leave them to."""
    for visit in before.walk():
        rows = [row for row in visit.node.rows if row.source.note in notes and row.reading.shows]
        if rows and any(mount.convention.enquires for mount, _ in visit.mounted):
            scope = rows[0].scope
            auction = visit.auction.at_table(min(scope.seats), scope.first_vul)
            if _ahead_of_rows(before, auction) != _ahead_of_rows(after, auction):
                yield Mistake(rows[0].source.note, rows[0].source.line, _OTHER_HANDS)


def displaced(notes: Container[str], before: WrittenSystem, after: WrittenSystem) -> list[Mistake]:
    """The rows of these notes that get new rivals, or follow a call that has a new condition."""
    in_tables = _displaced(notes, before.root, after.root, is_moved=False)
    return list(dict.fromkeys([*in_tables, *_inside_relays(notes, before, after)]))
