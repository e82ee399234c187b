"""Tries an import's links before they are kept. Only building them shows a circle, or its size."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from conventions.formats.bml.faults import ListedLine
from conventions.formats.bml.meant import MeantTables
from conventions.tables.build import build_trie
from conventions.tables.effort import TooLarge, Workload
from conventions.tables.meanings import escaped
from conventions.tables.syntax import Table, WrittenRow

_TRIES = 3  # Each may break only one of several circles.


def near_links(all_meant: Sequence[MeantTables]) -> Iterator[Table]:
    """The tables that have a link, or rows that one brings."""
    links = [call.link for meant in all_meant for call in meant.linker.linked if call.link]
    targets = {link.target for link in links}
    lengths = {len(target) for target in targets}
    for meant in all_meant if links else ():
        for call in meant.calls:
            if call.link or any(call.sequence[:-1][:length] in targets for length in lengths):
                yield meant.table
                break


def _copies(rows: Sequence[WrittenRow], links: dict[WrittenRow, WrittenRow]) -> list[WrittenRow]:
    """Rows for building to mark. `links` gains each copy of a link, with its original."""
    copies = []
    for row in rows:
        children = _copies(row.children, links)
        copies.append(replace(row, meaning=escaped(row.meaning), children=children, readings=[]))
        if row.link and not row.mistake:
            links[copies[-1]] = row
    return copies


def _failures(tables: Sequence[Table], is_last_try: bool) -> dict[WrittenRow, str]:
    links: dict[WrittenRow, WrittenRow] = {}
    copies = [Table(_copies(table.rows, links)) for table in tables]
    try:
        build_trie(copies, [], Workload(limited=True))
    except TooLarge:
        return dict.fromkeys(links.values(), "links would make the tables too large")
    failures = {row: copy.mistake for copy, row in links.items() if copy.mistake}
    if failures and is_last_try:
        return dict.fromkeys(links.values(), "links go round in circles") | failures
    return failures


def drop_failing_links(tables: Sequence[Table]) -> Iterator[ListedLine]:
    """Takes out each link that would be a mistake in notes, and lists the row that it came from."""
    for tries_left in reversed(range(_TRIES)):
        if not any(row.link for table in tables for row in table.walk()):
            return
        failures = _failures(tables, is_last_try=not tries_left)
        if not failures:
            return
        for row in [row for table in tables for row in table.walk()]:
            row.children = [child for child in row.children if child not in failures]
        for row, cause in failures.items():
            yield ListedLine(row.source.line, row.text, f"it is not made a link, since {cause}")
