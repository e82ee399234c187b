"""Finds calls with two texts. Rows with different conditions only give several meanings."""

from collections import defaultdict
from collections.abc import Iterator

from conventions.auction import Auction, Turn
from conventions.audit.findings import Fault, Finding
from conventions.sets.shows import Shows
from conventions.system import Node, Position, Row, Scope, Source, System
from conventions.tables.directives import scope_in_words
from conventions.tables.expansion import Expansion


def clashing_rows(system: System) -> dict[Source, Finding]:
    """A finding for each row that gives a call another text than an earlier row does."""
    found: dict[Source, Finding] = {}
    for visit in system.walk():
        for first, row, scope in _clashes(visit.node):
            if row.source not in found:
                call = Turn(row.reading.call, row.ours)
                same = " for the same condition" if row.reading.narrows else ""
                text = (
                    f"{call} is “{row.reading.meaning}” here, but “{first.reading.meaning}”"
                    f"{same} in “{first.source.note}”, line {first.source.line}, which stands."
                )
                auction = Expansion(visit.auction).auction_in(scope)
                found[row.source] = _finding(row, text, auction, scope)
    return found


def _clashes(node: Node) -> Iterator[tuple[Row, Row, Scope]]:
    """Each earlier row, a later one that contradicts it, and the scope in which both hold."""
    if len(node.rows) < 2:
        return
    earlier: dict[tuple[Turn, Shows | None], dict[Scope, Row]] = defaultdict(dict)
    for row in node.rows:
        if not row.reading.meaning:
            continue
        rivals = earlier[Turn(row.reading.call, row.ours), row.reading.stated]
        for first in rivals.values():
            shared = first.scope & row.scope
            if shared.seats and shared.vuls and _contradicts(row, first):
                yield first, row, shared
        rivals.setdefault(row.scope, row)


def _contradicts(row: Row, first: Row) -> bool:
    if row.reading.meaning == first.reading.meaning or row.source == first.source:
        return False
    # An exception may come before its rule: each then shows somewhere.
    return not first.is_exception_to(row)


def rows_against_conventions(position: Position) -> Iterator[tuple[Source, Finding]]:
    """A finding for each row that gives a call another text than a convention does.

    The compiler has already refused the rows that clash with one that counts its hands.
    """
    mounted = [a for a in position.agreements if not (isinstance(a, Row) or a.counts_hands)]
    meanings = {r.call: r.meaning for agreement in mounted for r in agreement.readings()}
    if not meanings:
        return
    for row in position.agreements:
        if isinstance(row, Row):
            call, meaning = row.reading.call, row.reading.meaning
            if meaning and meanings.get(call, meaning) != meaning:
                text = f"{call} is “{meaning}” here, but a #USE line makes it “{meanings[call]}”."
                yield row.source, _finding(row, text, position.auction, row.scope)


def _finding(row: Row, text: str, auction: Auction, scope: Scope) -> Finding:
    _, note, line = row.source
    return Finding(Fault.CLASH, text, auction, note, line, scope_in_words(scope))
