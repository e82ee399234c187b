"""Rows that no hand reaches. A written row is reached if any one of its expansions is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from conventions.auction import Auction
from conventions.audit.candidates import Candidates
from conventions.audit.choices import Choices
from conventions.audit.findings import Fault, Finding
from conventions.audit.rows import Typed
from conventions.system import Position, Row, Source
from conventions.tables.directives import scope_in_words

_GLANCE = ((100, True),)
_SEARCH = ((3_000, True), (3_000, False), (50_000, True))
_LAST_RESORT = ((50_001, False), (300_000, True))


class _Miss(NamedTuple):
    row: Row
    auction: Auction
    why: str


class Reach:
    def __init__(self) -> None:
        self._reached: set[Source] = set()
        self._missed: dict[Source, _Miss] = {}
        self._doubtful: dict[Source, list[Candidates]] = defaultdict(list)
        self._cut_off: dict[Source, tuple[_Miss, set[Source]]] = {}

    def try_rows(self, choices: Choices) -> None:
        for index, share in enumerate(choices.shares):
            row = share.agreement
            if not isinstance(row, Row) or row.source in self._reached:
                continue
            if share.must or (hands := choices.reaching(index)).search(_GLANCE):
                self._reached.add(row.source)
                self._doubtful.pop(row.source, None)
                continue
            if share.may:
                self._doubtful[row.source].append(hands)
            if row.source not in self._missed:
                why = _why_not(choices, index)
                self._missed[row.source] = _Miss(row, choices.position.auction, why)

    def cut_off(self, position: Position, by: Iterable[Source]) -> None:
        """The position cannot arise, because no hand reaches those rows on the way to it."""
        for row in position.agreements:
            if isinstance(row, Row) and row.reading.shows and row.source not in self._reached:
                miss = _Miss(row, position.auction, "no hands bid the auction that leads to it")
                self._cut_off.setdefault(row.source, (miss, set()))[1].update(by)

    def findings(
        self, typed: Callable[[Source], Typed], but: Collection[Source]
    ) -> Iterator[Finding]:
        reached = {typed(source) for source in self._reached}
        for source, doubtful in self._doubtful.items():
            if typed(source) not in reached and source not in but and _found(doubtful):
                reached.add(typed(source))
        missed = dict(self._missed)
        for source, (miss, by) in self._cut_off.items():
            # Below a row that is itself reported, the rest would only be noise.
            if all(typed(each) in reached for each in by):
                missed.setdefault(source, miss)
        for source, (row, auction, why) in sorted(missed.items()):
            if typed(source) not in reached and source not in but:
                reached.add(typed(source))  # One finding serves for all of its copies.
                meaning = f" (“{row.reading.meaning}”)" if row.reading.meaning else ""
                text = f"No hand calls {row.reading.call}{meaning} by this row: {why}."
                when = scope_in_words(row.scope)
                yield Finding(Fault.UNREACHED, text, auction, *typed(source), when)


def _found(doubtful: list[Candidates]) -> bool:
    return any(hands.search(_SEARCH) for hands in doubtful) or bool(
        doubtful[0].search(_LAST_RESORT)
    )


def _why_not(choices: Choices, index: int) -> str:
    share = choices.shares[index]
    if share.too_late:
        return "it comes after #USE judgement, which takes every hand that is left"
    if Candidates.all().meeting(share.shows).is_empty():
        return "its condition cannot be met"
    if choices.hands.meeting(share.shows).is_empty():
        return "the same player’s earlier calls rule it out"
    return "earlier rows take every hand that fits"
