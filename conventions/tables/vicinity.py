"""The rows that bear on one note, or that it bears on, so that a preview need build no others.

Calls are compared as they are written, before a variable or a word has its calls. Wherever that
leaves a doubt, the row is kept.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from conventions.call import BIDS, PASS, SUITS, Call
from conventions.errors import BridgeError
from conventions.tables.expansion import SUIT_GROUPS
from conventions.tables.fences import NoteFence
from conventions.tables.lines import Origin
from conventions.tables.patterns import Pattern, Term, Variable
from conventions.tables.relative import INVITATION, Relative
from conventions.tables.steps import steps_auction
from conventions.tables.syntax import Define, Table, WrittenRow

Written = Mapping[NoteFence, Sequence[Table]]

_MOST_PATHS = 300  # With more, comparing them would take longer than building every row.
_DEPTH = 3  # Calls of a path that are compared. All that follows them is kept.


class _Step(NamedTuple):
    ours: bool
    calls: frozenset[Call]  # All that it may be.


# The calls on the way to a position, without the passes. None stands for any calls at all.
Path = tuple[_Step | None, ...]


def _calls(term: Term) -> list[Call]:
    if isinstance(term, Call):
        return [term]
    if isinstance(term, Variable):
        suits = SUIT_GROUPS.get(term.name.removeprefix("o"), SUITS)
        return [Call.bid(term.level, suit) for suit in suits]
    return term.candidates() if isinstance(term, Relative) else list(BIDS)


@lru_cache(maxsize=1 << 12)
def _path(patterns: tuple[Pattern, ...]) -> Path:
    steps: list[_Step | None] = []
    for ours, terms in ((pattern.ours, pattern.terms) for pattern in patterns):
        if terms == (PASS,):
            continue
        if PASS in terms or any(isinstance(t, Relative) and t.word == INVITATION for t in terms):
            return (*steps, None)
        steps.append(_Step(ours, frozenset(call for term in terms for call in _calls(term))))
    return tuple(steps)


def _meet(one: Path, other: Path) -> bool:
    """Whether either may lead to the other."""
    for a, b in zip(one, other, strict=False):
        if a is None or b is None:
            break
        if a.ours != b.ours or a.calls.isdisjoint(b.calls):
            return False
    return True


def _placed(written: Written) -> Iterator[tuple[WrittenRow, Path]]:
    """Every row, with the path through its own calls."""
    tables = (table for tables in written.values() for table in tables)
    waiting: list[tuple[WrittenRow, Path]] = [(row, ()) for table in tables for row in table.rows]
    while waiting:
        row, above = waiting.pop()
        path = above if len(above) >= _DEPTH else (above + _path(row.patterns))[:_DEPTH]
        yield row, path
        waiting += [(child, path) for child in row.children]


def _only_leads_on(row: WrittenRow) -> bool:
    return bool(row.children) and not row.meaning and (row.is_prefix or row.is_general)


def _own(placed: Iterable[tuple[WrittenRow, Path]], note: str) -> list[tuple[WrittenRow, Path]]:
    """The note's rows, and those that other notes paste from it."""
    return [(row, path) for row, path in placed if note in (row.source.note, row.origin.note)]


def _terms(own: Iterable[tuple[WrittenRow, Path]]) -> list[Define]:
    return [row.define for row, _ in own if row.define]


def _target(row: WrittenRow, path: Path) -> Path:
    """Where a link takes its rows from."""
    assert row.link is not None
    if row.link.patterns:
        return _path(row.link.patterns)[:_DEPTH]
    return tuple(step for step in path if step is None or step.ours)


def _paths(rows: Iterable[tuple[WrittenRow, Path]]) -> set[Path]:
    return {
        path
        for row, path in rows
        if row.mistake or not (row.define or row.is_text or _only_leads_on(row))
    }


def _through(at: Path, target: Path, path: Path) -> Path:
    """What a link copies to a path that it meets."""
    return target if None in at else (target + path[len(at) :])[:_DEPTH]


def _wanted(written: Written, before: Written, note: str, asked: set[Path]) -> set[Path] | None:
    """The paths that must be built, with all that follows them. None if that is everything."""
    placed = list(_placed(written))
    own, old = _own(placed, note), _own(_placed(before), note)
    if _terms(own) != _terms(old):
        return None
    # A row is judged by all the places where it is pasted.
    origins: set[Origin] = {row.origin for row, _ in own}
    now = _paths((row, path) for row, path in placed if row.origin in origins or row.mistake)
    gone = _paths(old) - now
    wanted = now | gone | asked
    wanted = {path for path in wanted if not any(path[:n] in wanted for n in range(len(path)))}
    if len(wanted) + len(gone) > _MOST_PATHS:
        return None
    links = {(path, _target(row, path)) for row, path in placed if row.link}
    # A link is a mistake once nothing is left at its target.
    wanted |= {at for at, target in links if any(_meet(target, path) for path in gone)}
    waiting = list(wanted)
    while waiting and len(wanted) <= _MOST_PATHS:
        path = waiting.pop()
        copied = {_through(at, target, path) for at, target in links if _meet(at, path)} - wanted
        wanted |= copied
        waiting += copied
    return None if waiting or () in wanted else wanted


def _kept(rows: Iterable[WrittenRow], above: Path, wanted: Sequence[Path]) -> list[WrittenRow]:
    """The rows below a wanted path, and those of each position on the way to one."""
    kept = []
    for row in rows:
        path = above + _path(row.patterns)
        if leading := [each for each in wanted if _meet(path, each)]:
            if len(path) < _DEPTH and path not in leading:
                row.children = _kept(row.children, path, leading)
            kept.append(row)
        elif not _only_leads_on(row) and any(_meet(path[:-1], each) for each in wanted):
            row.children = []
            kept.append(row)
    return kept


def _asked(blocks: Iterable[NoteFence], note: str) -> Iterator[Path]:
    """The auctions of the note's `steps` blocks."""
    for slug, fence in blocks:
        if slug == note and fence.kind == "steps":
            with suppress(BridgeError):
                turns = steps_auction(fence).sequence
                yield _path(tuple(Pattern((turn.call,), turn.ours) for turn in turns))[:_DEPTH]


def keep_vicinity(
    written: Written, before: Written, note: str, blocks: Iterable[NoteFence]
) -> None:
    """Drops the rows of other notes that have nothing to do with this one, as it is or was.

    `written` must be fresh from `blocks`. `before` has the same notes, but for this one's edit.
    """
    wanted = _wanted(written, before, note, set(_asked(blocks, note)))
    if wanted is None:
        return
    for (slug, _), tables in written.items():
        if slug != note:
            for table in tables:
                table.rows = _kept(table.rows, (), list(wanted))
