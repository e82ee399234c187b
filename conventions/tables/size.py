"""Counts a table's sequences without building them."""

from collections.abc import Iterable
from math import comb

from conventions.tables.patterns import Variable
from conventions.tables.places import PAIRS, RANKED
from conventions.tables.written import WrittenRow


def _ways_to_bind(names: frozenset[str]) -> int:
    # X, Y and Z rank in that order, so choosing their suits settles which is which.
    return comb(4, len(names.intersection(RANKED))) << len(names.intersection(PAIRS))


def count_sequences(
    rows: Iterable[WrittenRow], paths: int = 1, names: frozenset[str] = frozenset()
) -> int:
    """At most so many: calls that turn out to be illegal are counted too."""
    total = 0
    for row in rows:
        if row.mistake or row.is_text:
            continue
        row_paths, row_names = paths, names
        for pattern in row.patterns:
            row_paths *= len(pattern.terms)
            for term in pattern.terms:
                if isinstance(term, Variable):
                    row_names |= {term.name}
            total += row_paths * (_ways_to_bind(row_names) if row_names else 1)
        if row.use:
            total += paths * _ways_to_bind(names)
        if row.children:
            total += count_sequences(row.children, row_paths, row_names)
    return total
