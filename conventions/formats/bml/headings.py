"""Tables whose auction is left to their heading, which BML's tools do not read."""

from collections.abc import Iterator, Sequence

from conventions.formats.bml.faults import ListedLine, doubt
from conventions.tables.outline import row_parts
from conventions.tables.patterns import Pattern, read_head
from conventions.tables.syntax import Table, WrittenRow


def names_sequence(heading: str) -> bool:
    head = row_parts(heading).head
    return head is not None and len(head.patterns) > 1


def _is_among(one: Pattern, other: Pattern) -> bool:
    return one.ours == other.ours and set(one.terms) <= set(other.terms)


def _prefix(calls: str, patterns: Sequence[Pattern], table: Table) -> WrittenRow | None:
    """A row for these first calls of a heading, with the table's rows below it."""
    first = table.rows[0]
    for end in range(1, len(calls)):
        head = read_head(calls[:end]) if calls[end] == "-" else None
        if head and head.patterns == tuple(patterns):
            return WrittenRow(
                first.source,
                first.origin,
                f"{calls[:end]}-",
                first.scope,
                head.patterns,
                is_prefix=True,
                children=table.rows,
            )
    return None


def put_under_heading(tables: Sequence[Table], heading: str) -> Iterator[ListedLine]:
    """Gives tables the auction that their heading names, and lists each as a doubt.

    Under `1N-2C`, a table that starts with `2C` is put after 1NT. Any other is only listed.
    """
    calls, head, _, _ = row_parts(heading)
    if head is None or not names_sequence(heading):
        return
    *before, last = head.patterns
    for table in tables:
        first = table.rows[0]
        if len(first.patterns) != 1 or first.mistake or first.is_prefix:
            continue
        if first.patterns[0].terms == before[0].terms:
            continue
        has_sequences = any(len(row.patterns) > 1 or row.is_prefix for row in table.rows)
        repeats = _is_among(first.patterns[0], last) and not has_sequences
        prefix = _prefix(calls, before, table) if repeats else None
        if prefix:
            table.rows = [prefix]
            after = prefix.text.removesuffix("-")
            yield doubt(first, f"its table is read as following {after}, as its heading says")
        else:
            yield doubt(first, f"its table is read as openings, though it stands under {calls}")
