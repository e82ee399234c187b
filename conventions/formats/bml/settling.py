"""From tables as BML reads them to tables that mean the same as notes, with what to check."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from conventions.call import Call
from conventions.formats.bml.clashes import FirstMeanings
from conventions.formats.bml.faults import ListedLine, doubt
from conventions.formats.bml.files import SourceLine
from conventions.formats.bml.literal import Rewriter
from conventions.formats.bml.meant import MeantTables
from conventions.formats.bml.proving import drop_failing_links, near_links
from conventions.formats.bml.routes import Calls, Known, Meant
from conventions.formats.imports.result import Trouble
from conventions.tables.syntax import Table, WrittenRow
from conventions.wording import listed


class Settled(NamedTuple):
    tables: dict[Table, list[Table]]  # What each table becomes.
    faults: list[ListedLine]
    describes_calls: bool


def _mistakes(meant: MeantTables) -> Iterator[ListedLine]:
    for row in meant.table.walk():
        row.mistake = meant.mistakes.get(row, row.mistake)
        if row.mistake:
            below = "; the rows below it define nothing" if row.children else ""
            yield ListedLine(row.source.line, row.text, row.mistake + below)


def _worded(cause: str, bids: set[Call]) -> str:
    suits = "that suit has" if len({bid.suit for bid in bids}) == 1 else "those suits have"
    named = listed([str(bid) for bid in sorted(bids)], "and") if bids else ""
    return cause.format(bids=named, suits=suits)


def _doubts(meant: MeantTables, definitions: FirstMeanings) -> Iterator[ListedLine]:
    causes: dict[WrittenRow, dict[str, set[Call]]] = defaultdict(lambda: defaultdict(set))
    for row, cause, sequence in meant.doubts:
        if not (row.mistake or (sequence and definitions.is_written(sequence))):
            bids = causes[row][cause]
            if sequence:
                bids.add(sequence[-1].call)
    for row, its in causes.items():
        yield doubt(row, "; ".join(_worded(cause, bids) for cause, bids in its.items()))


def _clashes(definitions: FirstMeanings, source: Sequence[SourceLine]) -> Iterator[ListedLine]:
    by_row: dict[WrittenRow, list[tuple[Meant, Meant]]] = defaultdict(list)
    for loser, winner in definitions.clashes():
        by_row[loser.row].append((loser, winner))
    for row, ((loser, winner), *more) in by_row.items():
        line, other = source[row.source.line], source[winner.row.source.line]
        where = f"line {other.number}"
        if other.file != line.file:
            where = f"{other.file}, {where}"
        meaning = shorten(winner.said.meaning[:200], 60, placeholder="…")
        cause = f"{'-'.join(map(str, loser.sequence))} means “{meaning}”, from {where}"
        if winner is loser.gives_way_to:
            cause += ", which names the call more exactly"
        else:
            cause += ", since the first definition stands"
        if more:
            cause += f"; likewise for {len(more)} more of this row's calls"
        yield ListedLine(row.source.line, row.text, cause, Trouble.CLASH)


def _tables(rows: Iterable[WrittenRow], hidden: bool) -> list[Table]:
    """The rows in tables. A prefix ends one, or it would own the later rows in its column."""
    tables = [Table(hidden=hidden)]
    for row in rows:
        tables[-1].rows.append(row)
        if row.is_prefix:
            tables.append(Table(hidden=hidden))
    return [table for table in tables if table.rows]


def _known(all_meant: Sequence[MeantTables], definitions: FirstMeanings) -> Known:
    continued: set[Calls] = set()
    answered: set[Calls] = set()
    for meant in all_meant:
        for call in meant.calls:
            sequence = call.sequence
            for end in range(len(call.parent.route.expansion.sequence), len(sequence)):
                continued.add(sequence[:end])
                if sequence[end].ours:
                    answered.add(sequence[:end])
    scopes = {sequence: tuple(scoped) for sequence, scoped in definitions.standing.items()}
    return Known(definitions.meanings(), scopes, continued, answered, is_first_reading=False)


def settle(tables: Sequence[Table], source: Sequence[SourceLine]) -> Settled:
    """Expands the tables, picks each call's meaning, and rewrites what notes would misread."""
    all_meant = [MeantTables(table, Known()) for table in tables]
    definitions = FirstMeanings(all_meant)
    # A later table may be the one to say that a bid is artificial, or to write out a call.
    if any(meant.needs_meanings for meant in all_meant):
        known = _known(all_meant, definitions)
        del definitions  # Or both readings of every table would be in memory at once.
        for at, meant in enumerate(all_meant):
            if meant.needs_meanings:
                all_meant[at] = MeantTables(meant.table, known)
        definitions = FirstMeanings(all_meant)
    definitions.mark_misread_rows()
    faults = [fault for meant in all_meant for fault in _mistakes(meant)]
    faults += [fault for meant in all_meant for fault in _doubts(meant, definitions)]
    faults += _clashes(definitions, source)
    rewriter = Rewriter(definitions, all_meant)
    written = {
        meant.table: _tables(rewriter.rows(meant.table.rows, meant.start), meant.table.hidden)
        for meant in all_meant
    }
    faults += rewriter.doubts
    faults += drop_failing_links(
        [part for table in near_links(all_meant) for part in written[table]]
    )
    return Settled(written, faults, bool(definitions.standing))
