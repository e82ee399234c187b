"""One note, as it was typed and as it was compiled."""

from collections.abc import Iterator

from conventions.auction import Auction
from conventions.lazy import cached_property
from conventions.system import Source
from conventions.tables import WrittenSystem
from conventions.tables.syntax import Table, WrittenRow


class TypedNote:
    """A note of the system. Its body has plain line feeds, as stored notes do."""

    def __init__(self, system: WrittenSystem, slug: str, body: str) -> None:
        self.system, self.slug, self.body = system, slug, body
        self.lines = body.split("\n")

    @cached_property
    def blocks(self) -> list[list[Table]]:
        """The tables of each of its `bids` blocks."""
        return [tables for (slug, _), tables in self.system.tables.items() if slug == self.slug]

    def rows(self) -> Iterator[WrittenRow]:
        """Its rows from the top down, with those that it pastes."""
        return (row for tables in self.blocks for table in tables for row in table.walk())

    @cached_property
    def written(self) -> dict[Source, WrittenRow]:
        """The rows of every note of the system."""
        tables = (table for tables in self.system.tables.values() for table in tables)
        return {row.source: row for table in tables for row in table.walk()}

    def has_typed(self, row: WrittenRow) -> bool:
        """Whether the row's text stands in this note, at the row's own line."""
        return row.source.note == self.slug and not is_pasted(row)

    def place(self, source: Source) -> str:
        """A line, as this note's writer is told of it."""
        return f"line {source.line}" + f" of “{source.note}”" * (source.note != self.slug)

    def margin(self, line: int) -> str:
        """What stands before the text of a table's line: its indent, and any marks of a quote."""
        typed = self.lines[line - 1]
        return typed[: len(typed) - len(typed.lstrip(" \t\u00a0>"))]


def is_pasted(row: WrittenRow) -> bool:
    return (row.source.note, row.source.line) != row.origin


def auction_before(row: WrittenRow) -> Auction:
    """The first auction in which a row of ours, which is in the system, makes its call."""
    assert row.auction is not None
    last = max(index for index, turn in row.auction.written() if turn.ours)
    return row.auction.until(last)
