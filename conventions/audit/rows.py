"""The rows as they are written: where each was typed, and those that are left out."""

from collections.abc import Iterator

from conventions.auction import Auction
from conventions.audit.findings import Fault, Finding
from conventions.system import Source
from conventions.tables import Mistake, WrittenSystem
from conventions.tables.lines import Origin
from conventions.tables.syntax import WrittenRow

_NEW_SUITS = "A new variable takes only suits that nobody has bid."


class WrittenRows:
    """All the rows of a system's tables."""

    def __init__(self, system: WrittenSystem) -> None:
        self._tables = [table for tables in system.tables.values() for table in tables]
        self._rows = {row.source: row for table in self._tables for row in table.walk()}

    def origin_of(self, source: Source) -> Origin:
        """Where a row was typed. All the pastes of one row share this."""
        return self._rows[source].origin

    def findings(self) -> Iterator[Finding]:
        """The rows that have a mistake, or stand for no call in any of their pastes."""
        settled = {row.origin for row in self._rows.values() if row.auction}
        for row, after in self._tried():
            if row.mistake:
                _, note, line = row.source
                yield Finding.of_mistake(Mistake(note, line, row.mistake), after)
            elif row.is_general:  # Unless it only awaits an invitation, that is its mistake.
                continue
            elif row.patterns and row.scope.seats and row.scope.vuls and row.origin not in settled:
                settled.add(row.origin)
                calls = "-".join(map(str, row.patterns))
                text = f"{calls} stands for no legal call here. {_NEW_SUITS}"
                yield Finding(Fault.ILLEGAL, text, after, row.origin.note, row.origin.line)

    def _tried(self) -> Iterator[tuple[WrittenRow, Auction | None]]:
        """Each row that has a mistake or a place to go, with the auction that it continues."""
        for table in self._tables:
            is_refused = any(row.is_too_large for row in table.rows)
            after = {child: row.auction for row in table.walk() for child in row.children}
            for row in table.walk():
                has_place = row not in after or after[row] is not None
                if row.mistake or (has_place and not is_refused):
                    yield row, after.get(row)
