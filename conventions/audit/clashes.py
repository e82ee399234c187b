"""One call with two texts. Rows with different conditions are only its several meanings."""

from collections import defaultdict
from collections.abc import Iterator

from conventions.auction import Auction, Turn
from conventions.audit.findings import Fault, Finding
from conventions.sets.shows import Shows
from conventions.system import Node, Position, Row, Scope, Source, System
from conventions.tables.directives import scope_in_words
from conventions.tables.expansion import Expansion


def clashing_rows(system: System) -> dict[Source, Finding]:
    """By the later row of each pair."""
    found: dict[Source, Finding] = {}
    waiting: list[tuple[Node, tuple[Turn, ...]]] = [(system.root, ())]
    while waiting:
        node, sequence = waiting.pop()
        waiting += [(child, (*sequence, turn)) for turn, child in reversed(node.children.items())]
        for first, row, scope in _pairs(node):
            if row.source not in found:
                call = Turn(row.reading.call, row.ours)
                same = " for the same condition" if row.reading.shows else ""
                text = (
                    f"{call} is “{row.reading.meaning}” here, but “{first.reading.meaning}”"
                    f"{same} in “{first.source.note}”, line {first.source.line}, which stands."
                )
                auction = Expansion(Auction.of(sequence)).auction_in(scope)
                found[row.source] = _finding(row, text, auction, scope)
    return found


def _pairs(node: Node) -> Iterator[tuple[Row, Row, Scope]]:
    earlier: dict[tuple[Turn, Shows | None], dict[Scope, Row]] = defaultdict(dict)
    for row in node.rows if len(node.rows) > 1 else ():
        if row.reading.meaning:
            rivals = earlier[Turn(row.reading.call, row.ours), row.reading.shows]
            for scope, first in rivals.items():
                shared = scope & row.scope
                # An exception may come before its rule: each then shows somewhere.
                is_exception = first.is_exception_to(row)
                differ = first.reading.meaning != row.reading.meaning
                if all(shared) and differ and not is_exception and first.source != row.source:
                    yield first, row, shared
            rivals.setdefault(row.scope, row)


def rows_against_conventions(position: Position) -> Iterator[tuple[Source, Finding]]:
    """The compiler has already refused the rows that clash with a relay."""
    mounted = [a for a in position.agreements if not (isinstance(a, Row) or a.counts_hands)]
    meanings = {r.call: r.meaning for agreement in mounted for r in agreement.readings()}
    for row in position.agreements if meanings else ():
        if isinstance(row, Row):
            call, meaning = row.reading.call, row.reading.meaning
            if meaning and meanings.get(call, meaning) != meaning:
                text = f"{call} is “{meaning}” here, but a #USE line makes it “{meanings[call]}”."
                yield row.source, _finding(row, text, position.auction, row.scope)


def _finding(row: Row, text: str, auction: Auction, scope: Scope) -> Finding:
    _, note, line = row.source
    return Finding(Fault.CLASH, text, auction, note, line, scope_in_words(scope))
