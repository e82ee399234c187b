"""Finds the written rows behind a position of a compiled system."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.editing.meaning import Meaning, Wording
from conventions.errors import BridgeError, Illegal
from conventions.system import Position, Row
from conventions.system.agreement import Reading
from conventions.tables import WrittenSystem
from conventions.tables.expansion import Expansion, candidates, follow
from conventions.tables.longest import described_in_full, written_in_full
from conventions.tables.meanings import reading_of
from conventions.tables.patterns import Bindings, Pattern, Variable
from conventions.tables.syntax import WrittenRow

Turns = tuple[Turn, ...]
Chain = tuple[WrittenRow, ...]  # A row, after those that it stands below.


class Refused(Illegal):
    """An edit that cannot be made as it was asked for."""


def sense(reading: Reading) -> tuple[object, ...]:
    """All that a row says about its call, for comparing."""
    stated = reading.stated and described_in_full(reading.stated)
    facts = reading.alert, reading.kind, reading.force, reading.promise is None
    return reading.call, reading.meaning, stated, *facts


def rows_for(position: Position, call: Call) -> list[Row]:
    """The rows that give the call its meanings, in the order in which they are tried."""
    option = position.option(call)
    rows = (each for each in position.agreements if isinstance(each, Row))
    return [row for row in rows if option and row.reading in option.readings]


def as_stored(position: Position, row: Row) -> Row:
    """The trie's own row, which a position may have replaced by one that fits its auction."""
    assert position.node is not None
    key = row.source, row.scope, row.reading.call
    return next(
        r for r in position.node.rows if r.ours and key == (r.source, r.scope, r.reading.call)
    )


def chains(system: WrittenSystem, note: str) -> Iterator[Chain]:
    """Each written row of a note, from the top down."""
    for (slug, _), tables in system.tables.items():
        for table in tables if slug == note else ():
            waiting: list[Chain] = [(row,) for row in reversed(table.rows)]
            while waiting:
                yield (chain := waiting.pop())
                waiting += [(*chain, child) for child in reversed(chain[-1].children)]


def chain_of(system: WrittenSystem, position: Position, row: Row) -> Chain:
    reading = as_stored(position, row).reading
    return next(chain for chain in chains(system, row.source.note) if reading in chain[-1].readings)


def _possible_bindings(patterns: Sequence[Pattern]) -> list[Bindings]:
    found: list[Bindings] = [{}]
    names = (t.name for pattern in patterns for t in pattern.terms if isinstance(t, Variable))
    for name in dict.fromkeys(name for name in names if not name.startswith("o")):
        found = [wider for bound in found for _, wider in candidates(name, bound)]
    return found


def wording_of(system: WrittenSystem, position: Position, row: Row) -> Wording:
    """The written row behind one of a position's rows, with the suits that its variables have."""
    reading, chain = as_stored(position, row).reading, chain_of(system, position, row)
    written, patterns = chain[-1], [pattern for each in chain for pattern in each.patterns]
    if row.generality:
        choices = _possible_bindings(patterns)
    else:
        moves = follow(patterns, [Expansion()])
        here = position.auction.sequence, reading.call
        choices = [m.after.bindings for m in moves if (m.before.sequence, m.turn.call) == here]
    if (meaning := written_in_full(written.meaning, reading)) != written.meaning:
        written = replace(written, meaning=meaning)
    for bindings in choices:
        with suppress(BridgeError):
            if sense(reading_of(written, reading.call, bindings, system.names)) == sense(reading):
                return Wording(written, reading.call, bindings, system.names)
    raise Refused(f"this form cannot read the row for {reading.call}. Change it in its note")


class Sharing(NamedTuple):
    """What else a written row stands for, and so changes with it."""

    calls: list[Call]  # At the same position, as 2♦ and 2♠ are for the 2♥ of `2DHS`.
    auctions: list[Auction]  # Other positions.


def sharing(system: WrittenSystem, position: Position, row: Row) -> Sharing:
    if row.generality:  # A change gives the call a row of its own.
        return Sharing([], [])
    patterns = [pattern for each in chain_of(system, position, row) for pattern in each.patterns]
    calls, sequences = set(), []
    for move in follow(patterns, [Expansion()]):
        call, sequence = move.turn.call, move.before.sequence
        node = system.node(Auction.of(sequence))
        if node and any((r.source, r.reading.call) == (row.source, call) for r in node.rows):
            if sequence == position.auction.sequence:
                calls.add(call)
            else:
                sequences.append(sequence)
    return Sharing(sorted(calls - {row.reading.call}), [*map(Auction.of, dict.fromkeys(sequences))])


def meanings_of(system: WrittenSystem, auction: Auction, call: Call) -> list[Meaning]:
    position = system.position(auction)
    return [wording_of(system, position, row).meaning() for row in rows_for(position, call)]


class Home(NamedTuple):
    """A place in a table whose rows are for one position and no other."""

    note: str
    parent: WrittenRow | None  # None for the top of a table.
    rows: list[WrittenRow]


def _homes_below(row: WrittenRow, start: Expansion, sequence: Turns) -> Iterator[Home]:
    if row.mistake or row.is_general or not row.patterns:
        return
    moves = follow(row.patterns, [start])
    if len(moves) != 1 or (after := moves[0].after).sequence != sequence[: len(after.sequence)]:
        return
    if after.sequence == sequence:
        if sequence:
            yield Home(row.source.note, row, row.children)
        return
    for child in row.children:
        yield from _homes_below(child, after, sequence)


def homes(system: WrittenSystem, sequence: Turns) -> Iterator[Home]:
    for (note, _), tables in system.tables.items():
        for table in tables:
            if sequence:
                for row in table.rows:
                    yield from _homes_below(row, Expansion(), sequence) if row.auction else ()
            elif any(
                r.readings and len(r.patterns) == 1 and r.patterns[0].ours for r in table.rows
            ):
                yield Home(note, None, [row for row in table.rows if not row.define])
