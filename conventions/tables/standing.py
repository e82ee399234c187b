"""Which of a call's rows stands, where none has a full condition.

The first does, unless a later one is an exception to it. Promises do not change that, but a later
row that has one, and is no exception, is a further meaning.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from conventions.system import Node, Row, Scope


def _outside(row: Row, *scopes: Scope) -> list[Row]:
    return [replace(row, scope=part) for part in row.scope.without(*scopes)]


class Standing:
    """The rows for one call, which leads from `node` to `child`."""

    def __init__(self, node: Node, child: Node, first: Row) -> None:
        self._node, self._child = node, child
        # As they were written, by all that decides between them.
        self._alike: dict[tuple[Scope, bool, bool], list[Row]] = defaultdict(list)
        self._alike[first.scope, first.by_variable, first.reading.narrows].append(first)

    def admit(self, row: Row) -> tuple[int, list[Row]]:
        """Makes way for a row. Returns where it goes among the node's, and the parts that count."""
        has_promise = row.reading.narrows
        key = row.scope, row.by_variable, has_promise
        is_first, rules, beaten_in = key not in self._alike, [], []
        for alike in self._alike.values():
            other = alike[0]
            if not (has_promise or other.reading.narrows):
                rules += [other] if is_first and row.is_exception_to(other) else []
            elif row.is_exception_to(other):
                self._withdraw(alike, row.scope)
            elif has_promise and other.is_exception_to(row):
                beaten_in.append(other.scope)
        self._alike[key].append(row)
        at = self._go_before(row, rules) if rules else len(self._node.rows)
        return at, _outside(row, *beaten_in) if beaten_in else [row]

    def _go_before(self, row: Row, rules: list[Row]) -> int:
        first = min(rules, key=lambda rule: rule.source)
        row.source = row.source._replace(order=first.source.order - 1)
        places = (at for at, each in enumerate(self._node.rows) if each.reading is first.reading)
        return next(places, len(self._node.rows))

    def _withdraw(self, rules: list[Row], scope: Scope) -> None:
        readings = {rule.reading for rule in rules}

        def left_of(rows: Iterable[Row]) -> list[Row]:
            parts = (_outside(r, scope) if r.reading in readings else [r] for r in rows)
            return [row for each in parts for row in each]

        self._node.rows[:] = left_of(self._node.rows)
        if self._child is not self._node:
            self._child.made_by = tuple(left_of(self._child.made_by))
