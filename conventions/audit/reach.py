"""Finds the rows that no hand reaches. A row is reached if any one of its expansions is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from conventions.auction import Auction
from conventions.audit.choices import Choices
from conventions.audit.findings import Fault, Finding
from conventions.system import Position, Row, Source
from conventions.system.inference import Inference, Trawl
from conventions.tables.directives import scope_in_words
from conventions.tables.lines import Origin
from conventions.wording import aside

_GLANCE = (Trawl(100, evenly=True), Trawl(1_000, evenly=True))
_SEARCH = (Trawl(3_000, evenly=True), Trawl(3_000, evenly=False), Trawl(50_000, evenly=True))
_LAST_RESORT = (Trawl(50_001, evenly=False), Trawl(300_000, evenly=True))
# A position's rows share so many searches, or many rows would each cost as much as a whole audit.
_SEARCHES = 2
_SEARCHED = " This rests on dealing hands, which could miss a very rare one."


class _Miss(NamedTuple):
    """A row that took no hand in one auction."""

    row: Row
    auction: Auction
    why: str


class _Doubt(NamedTuple):
    """A row's share that may take some hand, though none has been found."""

    choices: Choices
    share: int  # Its index.


class Reach:
    """Keeps track, position by position, of the rows that some hand has reached."""

    def __init__(self) -> None:
        self._reached: set[Source] = set()
        self._missed: dict[Source, _Miss] = {}
        self._doubtful: dict[Source, list[_Doubt]] = defaultdict(list)
        self._cut_off: dict[Source, _Miss] = {}
        self._cut_off_by: dict[Source, set[Source]] = defaultdict(set)

    def try_rows(self, choices: Choices) -> None:
        """Takes a quick look for a hand for each row here that is not yet reached."""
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
                    self._doubtful[row.source].append(_Doubt(choices, index))
                if row.source not in self._missed:
                    why = _why_not(choices, index)
                    self._missed[row.source] = _Miss(row, choices.position.auction, why)

    def cut_off(self, position: Position, by: Iterable[Source]) -> None:
        """Notes that the position cannot arise, as no hand reaches those rows on the way to it."""
        for row in position.agreements:
            if isinstance(row, Row) and row.reading.shows and row.source not in self._reached:
                miss = _Miss(row, position.auction, "no hands bid the auction that leads to it")
                self._cut_off.setdefault(row.source, miss)
                self._cut_off_by[row.source].update(by)

    def findings(
        self, origin_of: Callable[[Source], Origin], but: Collection[Source]
    ) -> Iterator[Finding]:
        """Searches harder for the doubtful rows, then reports the unreached, except `but`."""
        reached = {origin_of(source) for source in self._reached}
        doubtful = {source: at for source, at in self._doubtful.items() if source not in but}
        _search_for(doubtful, _SEARCH, origin_of, reached)
        first_doubts = {source: doubts[:1] for source, doubts in doubtful.items()}
        _search_for(first_doubts, _LAST_RESORT, origin_of, reached)
        missed = dict(self._missed)
        for source, miss in self._cut_off.items():
            # Below a row that is itself reported, the rest would only be noise.
            if all(origin_of(each) in reached for each in self._cut_off_by[source]):
                missed.setdefault(source, miss)
        for source, (row, auction, why) in sorted(missed.items()):
            if origin_of(source) not in reached and source not in but:
                reached.add(origin_of(source))  # One finding serves for all of its copies.
                meaning = aside(f"“{row.reading.meaning}”") if row.reading.meaning else ""
                text = f"No hand calls {row.reading.call}{meaning} by this row: {why}."
                if source in doubtful:
                    text += _SEARCHED
                when = scope_in_words(row.scope)
                yield Finding(Fault.UNREACHED, text, auction, *origin_of(source), when)


def _search(choices: Choices, indices: Collection[int], trawls: Sequence[Trawl]) -> set[int]:
    """Those of these shares for which a hand is found."""
    # Narrow rows go together, so that a wide one does not take all the hands that are dealt.
    waiting = sorted(indices, key=lambda index: choices.shares[index].may.bit_count())
    found: set[int] = set()
    for trawl in trawls:
        waiting = [index for index in waiting if index not in found]
        if not waiting:
            break
        for group in np.array_split(waiting, min(len(waiting), _SEARCHES)):
            found |= choices.reached(group.tolist(), trawl)
    return found


def _search_for(
    doubtful: Mapping[Source, Iterable[_Doubt]],
    trawls: Sequence[Trawl],
    origin_of: Callable[[Source], Origin],
    reached: set[Origin],
) -> None:
    """Adds to `reached` the rows for which a hand is found, in any of their places."""
    by_position: dict[Choices, dict[int, Origin]] = defaultdict(dict)
    for source, doubts in doubtful.items():
        for choices, index in doubts:
            by_position[choices][index] = origin_of(source)
    for choices, rows in by_position.items():
        waiting = [index for index, row in rows.items() if row not in reached]
        reached.update(rows[index] for index in _search(choices, waiting, trawls))


def _why_not(choices: Choices, index: int) -> str:
    """Why no hand takes this share."""
    share = choices.shares[index]
    if share.too_late:
        return "it comes after #USE judgement, which takes every hand that is left"
    if not choices.hands.meeting(share.shows).is_empty():
        return "earlier rows take every hand that fits"
    if Inference().meeting(share.shows).is_empty():
        return "its condition cannot be met"
    return "the same player’s earlier calls rule it out"
