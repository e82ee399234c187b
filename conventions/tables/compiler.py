"""From notes to a System."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import NamedTuple

from conventions.condition import Definitions
from conventions.errors import BridgeError
from conventions.relay import Relays
from conventions.relay.definition.reading import Block
from conventions.system import Node, System
from conventions.tables.build import build_trie
from conventions.tables.effort import Meter, Workload, text_effort
from conventions.tables.fences import Fence, NoteFence, fences
from conventions.tables.limits import too_large
from conventions.tables.lines import fold
from conventions.tables.outline import read_tables
from conventions.tables.rewording import reworded_trie
from conventions.tables.size import sequences_by_row
from conventions.tables.steps import steps_auction
from conventions.tables.syntax import Table
from conventions.tables.vicinity import keep_vicinity

_START_EFFORT = 10


class Mistake(NamedTuple):
    """A line of a note that is left out of the system, or is warned of."""

    note: str
    line: int  # in the note's body, counted from 1
    cause: str

    def __str__(self) -> str:
        return f"Note “{self.note}”, line {self.line}: {self.cause}"


@dataclass(eq=False)
class WrittenSystem(System):
    """A system that remembers its tables as they were written, so that notes can show them."""

    tables: dict[NoteFence, list[Table]] = field(default_factory=dict)
    names: Definitions = field(default_factory=Definitions)
    relays: Relays = field(default_factory=Relays)
    relay_blocks: frozenset[NoteFence] = frozenset()
    workload: Workload = field(default_factory=Workload)
    mistakes: list[Mistake] = field(default_factory=list)


class Around(NamedTuple):
    """A note that is being edited, and the whole system as it was, with its notes in that order."""

    note: str
    before: WrittenSystem


def _read(blocks: Sequence[NoteFence], workload: Workload) -> dict[NoteFence, list[Table]]:
    folded = fold(blocks)
    for (note, fence), block in zip(blocks, folded, strict=True):
        workload.spend(note, fence.line, block.effort)
    order = count()
    return {
        (note, fence): read_tables(block.lines(), note, order)
        for (note, fence), block in zip(blocks, folded, strict=True)
    }


def _buildable(tables: Sequence[Table], workload: Workload) -> list[Table]:
    """The tables that keep within the limit on sequences. The others are given a mistake."""
    counted = {table: list(sequences_by_row(table.rows)) for table in tables}
    sizes = {table: sum(number for _, number in rows) for table, rows in counted.items()}
    for table in too_large(sizes):
        next(row for row in table.rows if not row.mistake).refuse_as_too_large()
        del counted[table]
    for rows in counted.values():
        for row, sequences in rows:
            workload.sequences += sequences
            effort = sequences * (1 + 3 * text_effort(row.meaning))
            workload.spend(row.source.note, row.source.line, effort)
    return list(counted)


def _reused(
    like: WrittenSystem, tables: Sequence[Table], relay_blocks: Sequence[Block], workload: Workload
) -> tuple[Node, Definitions, Relays] | None:
    """What `build_trie` would give, if the tables are only a rewording of that system's."""
    if like.mistakes or like.relays.blocks != tuple(relay_blocks):
        return None
    old, names = chain.from_iterable(like.tables.values()), like.names.copy()
    root = reworded_trie(tables, names, workload, old, like.root, like.workload)
    return (root, names, like.relays) if root else None


def _compile(
    blocks: Sequence[NoteFence],
    workload: Workload,
    around: Around | None = None,
    like: WrittenSystem | None = None,
) -> WrittenSystem:
    written = _read([(note, fence) for note, fence in blocks if fence.kind == "bids"], workload)
    if around:
        keep_vicinity(written, around.before.tables, around.note, blocks)
    tables = [table for in_block in written.values() for table in in_block]
    fenced = [(note, fence) for note, fence in blocks if fence.kind == "relay"]
    relay_blocks = [Block(note, fence.line, fence.content) for note, fence in fenced]
    tables = _buildable(tables, workload)
    workload.start_building()
    reused = _reused(like, tables, relay_blocks, workload) if like else None
    root, names, relays = reused or build_trie(tables, relay_blocks, workload)
    return WrittenSystem(root, written, names, relays, frozenset(fenced), workload)


def compile_system(
    notes: Iterable[tuple[str, str]],
    limited: bool = False,
    around: Around | None = None,
    like: WrittenSystem | None = None,
) -> tuple[WrittenSystem, list[Mistake]]:
    """Compile (slug, Markdown) pairs, in order.

    A faulty row is reported, and left out with the rows below it. If `limited`, as for text that
    is about to be stored, tables that are too much work raise TooLarge before that work is done.

    With `around`, the system is good only for showing and checking that note's tables. It may lack
    the rest, and its mistakes in other notes may be due to that.

    `like` is any other system, such as the last revision. It may save work, and changes no result.
    """
    found = [(slug, fence) for slug, body in notes for fence in fences(body)]
    system = _compile(found, Workload(limited), around, like)
    mistakes = [Mistake(*error.place, str(error)) for error in system.relays.mistakes()]
    in_relays = tuple(f", line {mistake.line}: {mistake.cause}" for mistake in mistakes)
    for slug, fence in found:
        if fence.kind == "steps":
            try:
                steps_auction(fence)
            except BridgeError as error:
                mistakes.append(Mistake(slug, fence.line, str(error)))
        for table in system.tables.get((slug, fence), ()):
            # A #USE line that fails for its relay's mistake would only repeat it.
            faulty = [row for row in table.walk() if row.mistake]
            faulty = [row for row in faulty if not (row.use and row.mistake.endswith(in_relays))]
            mistakes += sorted(Mistake(slug, row.source.line, row.mistake) for row in faulty)
    system.mistakes = list(dict.fromkeys(mistakes))
    return system, system.mistakes


def tables_of(
    system: WrittenSystem, note: str, fence: Fence, meter: Meter | None = None
) -> tuple[list[Table], Definitions]:
    """The tables of a `bids` block.

    One that is no part of the system, as in an example, is read by itself. Given a `meter`, that
    counts as work, and may raise TooLarge.
    """
    block = note, fence
    if block in system.tables:
        return system.tables[block], system.names
    alone = _compile([block], Workload(limited=meter is not None))
    if meter:
        meter.spend(_START_EFFORT + 2 * alone.workload.total)
    return alone.tables[block], alone.names
