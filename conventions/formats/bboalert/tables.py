"""Writes the calls that records have won as nested tables, with a pattern's calls in one row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from conventions.auction import Vulnerability, objection_to
from conventions.call import BIDS, DOUBLE, PASS, Call
from conventions.formats.bboalert.auctions import Claim
from conventions.formats.bboalert.codes import Calls
from conventions.formats.bboalert.explanations import Explanation
from conventions.formats.bboalert.options import Situations
from conventions.formats.bboalert.records import Record
from conventions.formats.bml.writing import meaning_lines, scope_lines
from conventions.system import ANYWHERE, Scope
from conventions.tables.directives import read_vulnerabilities
from conventions.tables.meanings import escaped

_SHORTEST_RANGE = 4  # Fewer bids are written one by one.
_VULNERABILITIES = [read_vulnerabilities(we + they) for we in "0NY" for they in "0NY"]
_VULNERABILITIES.sort(key=len, reverse=True)
_SILENT = (PASS,)

# For the auctions that a row stands for, the calls from the last bid on. They decide what is legal.
Endings = frozenset[Calls]
_START: Endings = frozenset({()})


class Entry(NamedTuple):
    record: Record
    claims: Sequence[Claim]


@dataclass(eq=False, slots=True)
class _Node:
    """One of our calls. It has no record if it only leads to others."""

    record: Record | None = None
    # By their next call, and then ours. Before our opening, they have passed.
    next: dict[tuple[Call, Call], "_Node"] = field(default_factory=dict)


class _Branch(NamedTuple):
    """Some calls of theirs, and our rows after them: each is some calls, and what they share."""

    theirs: Calls
    rows: list[tuple[Calls, _Node]]


@lru_cache(maxsize=1 << 10)
def _scopes(where: Situations) -> list[Scope]:
    """A few settings of #SEAT and #VUL that cover just these situations, each once."""
    seats: dict[frozenset[Vulnerability], set[int]] = defaultdict(set)
    for seat in sorted(ANYWHERE.seats):
        left = {each.vul for each in where if each.seat == seat}
        for vuls in _VULNERABILITIES:
            if vuls <= left:
                seats[vuls].add(seat)
                left -= vuls
    return [Scope(frozenset(its), vuls) for vuls, its in seats.items()]


def _trees(entries: Iterable[Entry]) -> dict[Scope, _Node]:
    said: dict[tuple[Calls, Explanation], tuple[Record, Situations]] = {}
    for record, claims in entries:
        for calls, where in claims:
            first, elsewhere = said.setdefault((calls, record.explanation), (record, where))
            if elsewhere is not where:
                said[calls, record.explanation] = first, elsewhere | where
    trees: dict[Scope, _Node] = defaultdict(_Node)
    for (calls, _), (record, where) in said.items():
        rounds = (PASS, *calls) if len(calls) % 2 else calls
        for scope in _scopes(where):
            node = trees[scope]
            for pair in zip(rounds[::2], rounds[1::2], strict=True):
                node = node.next.get(pair) or node.next.setdefault(pair, _Node())
            node.record = record
    return trees


def _shared(node: _Node, seen: dict[object, _Node]) -> _Node:
    """The tree, with one node for all those that have the same records after the same calls."""
    node.next = {pair: _shared(node.next[pair], seen) for pair in sorted(node.next)}
    return seen.setdefault((node.record, *node.next.items()), node)


def _may_share(heading: Calls, theirs: Calls, call: Call, endings: Endings) -> bool:
    """Whether a call can stand under a wider heading, since notes leave it out where illegal."""
    return len(heading) > len(theirs) and all(
        theirs == tuple(each for each in heading if not objection_to((*ending, each), call))
        for ending in endings
    )


def _branches(node: _Node, endings: Endings) -> list[_Branch]:
    after: dict[tuple[Call, _Node, bool], Calls] = defaultdict(tuple)
    for (theirs, call), child in node.next.items():
        we_open = endings == _START and theirs == PASS
        after[call, child, we_open] += (theirs,)
    branches: dict[Calls, dict[_Node, Calls]] = {}
    for (call, child, _), calls in sorted(after.items(), key=lambda each: -len(each[1])):
        wider = branches if child.record and calls != _SILENT else ()
        heading = next((each for each in wider if _may_share(each, calls, call, endings)), calls)
        branches.setdefault(heading, defaultdict(tuple))[child] += (call,)
    return [
        _Branch(theirs, sorted(((tuple(sorted(c)), n) for n, c in rows.items()), key=_first))
        for theirs, rows in sorted(branches.items(), key=_first)
    ]


def _extended(endings: Endings, theirs: Calls, ours: Calls) -> Endings:
    """The endings after one more round."""
    found: set[Calls] = {(call,) for call in ours if call.is_bid}
    for call in (call for call in ours if not call.is_bid):
        before = {(each,) if each.is_bid else (*old, each) for old in endings for each in theirs}
        found |= {(*ending, call) for ending in before if not objection_to(ending, call)}
    return frozenset(found)


def _first(pair: tuple[Calls, object]) -> Calls:
    return pair[0]


def _their_calls(theirs: Calls, endings: Endings) -> str:
    """As few words as say them.

    >>> _their_calls((PASS, DOUBLE, *BIDS[1:6]), {BIDS[:1]}), _their_calls(BIDS[2:7], _START)
    ('(P/any up to 2C)', '(1H to 2D)')
    """
    words = [call.slug for call in theirs if not call.is_bid]
    bids = [call for call in theirs if call.is_bid]
    for _, ranked in groupby(enumerate(bids), key=lambda each: each[1].rank - each[0]):
        run = [bid for _, bid in ranked]
        is_lowest = endings == {(BIDS[run[0].rank - 1],)}
        if len(run) < _SHORTEST_RANGE:
            words += [bid.slug for bid in run]
        elif is_lowest and DOUBLE in theirs:
            words[-1] = "any" if run[-1] == BIDS[-1] else f"any up to {run[-1].slug}"
        else:
            words.append(f"{run[0].slug} to {run[-1].slug}")
    return f"({'/'.join(words)})"


class _Writer:
    """Writes one tree. A call with no record cannot be a row, so new tables start after it."""

    def __init__(self) -> None:
        self.tables: list[list[str]] = []

    def start(self, node: _Node, endings: Endings, heading: Sequence[str]) -> None:
        for branch in _branches(node, endings):
            before = heading
            if branch.theirs != _SILENT:
                before = [*heading, _their_calls(branch.theirs, endings)]
            table: list[str] = []
            self.tables.append(table)  # Now, so that it comes before those that continue it.
            table += self._rows(branch, endings, before, "")
            if table and before:
                table.insert(0, "-".join(before) + "-")

    def _rows(
        self, branch: _Branch, endings: Endings, heading: Sequence[str], indent: str
    ) -> Iterator[str]:
        for ours, node in branch.rows:
            written = "/".join(call.slug for call in ours)
            if node.record:
                meaning, alert, comment = node.record.explanation
                for line in meaning_lines(written + "!" * alert, escaped(meaning)):
                    yield indent + line
                if comment:
                    yield f"{indent}  > {escaped(comment)}"
            if node.next:
                after = _extended(endings, branch.theirs, ours)
                if node.record:
                    yield from self._below(node, after, [*heading, written], indent + "  ")
                else:
                    self.start(node, after, [*heading, written])

    def _below(
        self, node: _Node, endings: Endings, heading: Sequence[str], indent: str
    ) -> Iterator[str]:
        for branch in _branches(node, endings):
            if branch.theirs == _SILENT:
                yield from self._rows(branch, endings, heading, indent)
                continue
            written = _their_calls(branch.theirs, endings)
            if lines := list(self._rows(branch, endings, [*heading, written], indent + "  ")):
                yield indent + written
                yield from lines


def _widest_first(scope: Scope) -> tuple[object, ...]:
    return -len(scope.seats) * len(scope.vuls), sorted(scope.seats), sorted(scope.vuls)


def bids_block(entries: Iterable[Entry], texts: Sequence[str]) -> str:
    """The entries' tables, and then the texts as rows that define nothing."""
    trees, tables, before = _trees(entries), [], ANYWHERE
    for scope in sorted(trees, key=_widest_first):
        writer = _Writer()
        writer.start(_shared(trees[scope], {}), _START, [])
        first, *more = filter(None, writer.tables)
        tables += [[*scope_lines(scope, before), *first], *more]
        before = scope
    if texts:
        rows = [f"> {escaped(' '.join(text.split()))}" for text in texts]
        tables.append([*scope_lines(ANYWHERE, before), *rows])
    return "```bids\n" + "\n\n".join(map("\n".join, tables)) + "\n```" if tables else ""
