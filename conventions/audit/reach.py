"""Rows that no hand reaches. A written row is reached if any one of its expansions is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from conventions.auction import Auction
from conventions.audit.candidates import Candidates, Effort
from conventions.audit.choices import Choices
from conventions.audit.findings import Fault, Finding
from conventions.audit.rows import Typed
from conventions.system import Position, Row, Source
from conventions.tables.directives import scope_in_words

_GLANCE = ((100, True), (1_000, True))
_SEARCH = ((3_000, True), (3_000, False), (50_000, True))
_LAST_RESORT = ((50_001, False), (300_000, True))
# A position's rows share so many searches, or many rows would each cost as much as a whole audit.
_SEARCHES = 2
_SEARCHED = " This rests on dealing hands, which could miss a very rare one."


class _Miss(NamedTuple):
    row: Row
    auction: Auction
    why: str


class Reach:
    def __init__(self) -> None:
        self._reached: set[Source] = set()
        self._missed: dict[Source, _Miss] = {}
        self._doubtful: dict[Source, list[tuple[Choices, int]]] = defaultdict(list)
        self._cut_off: dict[Source, tuple[_Miss, set[Source]]] = {}

    def try_rows(self, choices: Choices) -> None:
        rows = {
            index: share.agreement
            for index, share in enumerate(choices.shares)
            if isinstance(share.agreement, Row) and share.agreement.source not in self._reached
        }
        shares = choices.shares
        unsure = [index for index in rows if shares[index].may and not shares[index].must]
        found = _search(choices, unsure, _GLANCE)
        for index, row in rows.items():
            if shares[index].must or index in found:
                self._reached.add(row.source)
                self._doubtful.pop(row.source, None)
            elif row.source not in self._reached:
                if shares[index].may:
                    self._doubtful[row.source].append((choices, index))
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
        doubtful = {source: at for source, at in self._doubtful.items() if source not in but}
        _search_for(doubtful, _SEARCH, typed, reached)
        _search_for(
            {source: at[:1] for source, at in doubtful.items()}, _LAST_RESORT, typed, reached
        )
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
                if source in doubtful:
                    text += _SEARCHED
                when = scope_in_words(row.scope)
                yield Finding(Fault.UNREACHED, text, auction, *typed(source), when)


def _search(choices: Choices, indices: Collection[int], effort: Effort) -> set[int]:
    """Those of these shares for which a hand is found."""
    # Narrow rows go together, so that a wide one does not take all the hands that are dealt.
    waiting = sorted(indices, key=lambda index: choices.shares[index].may.bit_count())
    found: set[int] = set()
    for size, evenly in effort:
        waiting = [index for index in waiting if index not in found]
        if not waiting:
            break
        for group in np.array_split(waiting, min(len(waiting), _SEARCHES)):
            found |= choices.reached(group.tolist(), size, evenly)
    return found


def _search_for(
    doubtful: Mapping[Source, Iterable[tuple[Choices, int]]],
    effort: Effort,
    typed: Callable[[Source], Typed],
    reached: set[Typed],
) -> None:
    """Adds to `reached` the rows for which a hand is found, in any of their places."""
    by_position: dict[Choices, dict[int, Typed]] = defaultdict(dict)
    for source, places in doubtful.items():
        for choices, index in places:
            by_position[choices][index] = typed(source)
    for choices, rows in by_position.items():
        waiting = [index for index, row in rows.items() if row not in reached]
        reached.update(rows[index] for index in _search(choices, waiting, effort))


def _why_not(choices: Choices, index: int) -> str:
    share = choices.shares[index]
    if share.too_late:
        return "it comes after #USE judgement, which takes every hand that is left"
    if not choices.hands.meeting(share.shows).is_empty():
        return "earlier rows take every hand that fits"
    if Candidates.all().meeting(share.shows).is_empty():
        return "its condition cannot be met"
    return "the same player’s earlier calls rule it out"
