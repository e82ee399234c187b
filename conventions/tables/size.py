"""Counts a table's sequences without building them."""

from collections.abc import Iterable, Iterator
from math import comb

from conventions.tables.expansion import RANKED, SUIT_GROUPS
from conventions.tables.patterns import Variable
from conventions.tables.syntax import WrittenRow


def _ways_to_bind(names: frozenset[str]) -> int:
    """In how many ways these variables can be given suits."""
    # X, Y and Z rank in that order, so choosing their suits settles which is which.
    ways = comb(4, len(names.intersection(RANKED)))
    for name in names.intersection(SUIT_GROUPS):
        ways *= len(SUIT_GROUPS[name])
    return ways


def sequences_by_row(
    rows: Iterable[WrittenRow], paths: int = 1, names: frozenset[str] = frozenset()
) -> Iterator[tuple[WrittenRow, int]]:
    """Each row with the most sequences that it can stand for: illegal calls are counted too.

    General rows are left out, and counted as they are built.
    """
    for row in rows:
        if row.mistake or row.is_text or row.is_general:
            continue
        count, row_paths, row_names = 0, paths, names
        for pattern in row.patterns:
            row_paths *= len(pattern.terms)
            for term in pattern.terms:
                if isinstance(term, Variable):
                    row_names |= {term.name}
            count += row_paths * (_ways_to_bind(row_names) if row_names else 1)
        if row.use:
            count += paths * _ways_to_bind(names)
        yield row, count
        if row.children:
            yield from sequences_by_row(row.children, row_paths, row_names)


def count_sequences(rows: Iterable[WrittenRow]) -> int:
    return sum(count for _, count in sequences_by_row(rows))
