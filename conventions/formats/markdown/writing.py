"""Writes placed rows as `bids` blocks, as briefly as notes would read them rightly."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import Call
from conventions.errors import BridgeError
from conventions.formats.bml.writing import meaning_lines, scope_lines
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import Item
from conventions.formats.markdown.placing import Branch, Placed
from conventions.system import ANYWHERE, Source
from conventions.tables.expansion import Expansion, follow
from conventions.tables.lines import Origin
from conventions.tables.meanings import escaped, with_suits
from conventions.tables.patterns import Bindings, Pattern, Term, Variable
from conventions.tables.syntax import WrittenRow

_LETTERS = ("M", "oM", "m", "om", "X", "Y")


class _At(NamedTuple):
    """A branch, and the auction as notes will have read it, with their own variables."""

    branch: Branch
    expansion: Expansion


class _Misfit(Exception):
    """No one row says what is meant after each of several auctions."""


def _spelt(patterns: Sequence[Pattern]) -> str:
    def turn(pattern: Pattern) -> str:
        terms = "/".join(t.slug if isinstance(t, Call) else str(t) for t in pattern.terms)
        return (terms if pattern.ours else f"({terms})") + "!" * pattern.alert

    return "-".join(map(turn, patterns))


def _literal(turns: Sequence[Turn]) -> tuple[Pattern, ...]:
    return tuple(Pattern((turn.call,), turn.ours) for turn in turns)


def _spellings(sequences: Sequence[Sequence[Turn]]) -> Iterator[tuple[Pattern, ...]]:
    """Ways in which one row might stand for all these sequences."""
    if len({len(turns) for turns in sequences}) > 1:
        return
    choices = []
    for turns in zip(*sequences, strict=True):
        calls = tuple(dict.fromkeys(turn.call for turn in turns))
        terms: list[tuple[Term, ...]] = [calls]
        if len(calls) > 1 and all(call.is_bid and call.level == calls[0].level for call in calls):
            letters = [(Variable(calls[0].level, name),) for name in _LETTERS]
            terms = [*letters[:4], calls, *letters[4:]] if len(calls) == 2 else [calls, *letters]
        choices.append([Pattern(each, turns[0].ours) for each in terms])
    for _, patterns in zip(range(400), product(*choices), strict=False):
        yield patterns


def _read_as(
    patterns: Sequence[Pattern], start: Expansion, branches: Sequence[Branch]
) -> list[_At] | None:
    """The branches, if notes would read the patterns as just those."""
    try:
        moves = follow(patterns, [start])
    except BridgeError:
        return None
    by_calls = {move.after.auction.calls: move.after for move in moves}
    meant = [branch.route.expansion.auction.calls for branch in branches]
    if len(moves) != len(meant) or set(meant) != by_calls.keys():
        return None
    return [_At(branch, by_calls[calls]) for branch, calls in zip(branches, meant, strict=True)]


def _with_suits(meaning: str, patterns: Sequence[Pattern], bindings: Bindings) -> str:
    row = WrittenRow(Source(0, "", 0), Origin("", 0), "", ANYWHERE, tuple(patterns))
    return with_suits(meaning, row, bindings)


def _text_lines(item: Item) -> list[str]:
    below = [f"  {line}" for child in item.children for line in _text_lines(child)]
    text = plain(item.text, keeps_addresses=True)
    return [f"> {escaped(text)}" if text else ">", *below]


def _row_lines(
    item: Item, patterns: Sequence[Pattern], meaning: str, found: Sequence[_At]
) -> list[str]:
    assert item.row is not None
    calls = _spelt([*patterns[:-1], patterns[-1]._replace(alert=item.row.calls[-1].alert)])
    below = [f"  {line}" for line in _lines(item.children, found)]
    if found[0].branch.is_beaten:
        lost = f"> {escaped(' '.join([calls, '=', *meaning.split()]))}"
        return [lost, *([calls.rstrip("!"), *below] if below else [])]
    return [*meaning_lines(calls, escaped(meaning)), *below]


def _as_one_row(item: Item, meaning: str, parents: Sequence[_At]) -> list[str]:
    """Raises _Misfit."""
    assert item.row is not None
    branches = [branch for parent in parents for branch in parent.branch.below.get(item, ())]
    if len({branch.is_beaten for branch in branches}) > 1:
        raise _Misfit
    for patterns in _spellings([branch.turns for branch in branches]):
        found: list[_At] = []
        for parent in parents:
            read = _read_as(patterns, parent.expansion, parent.branch.below.get(item, ()))
            if read is None:
                break
            found += read
        else:
            if all(
                _with_suits(meaning, patterns, each.expansion.bindings)
                == _with_suits(meaning, item.row.calls, each.branch.route.bindings)
                for each in found
            ):
                return _row_lines(item, patterns, meaning, found)
    raise _Misfit


def _item_lines(item: Item, parents: Sequence[_At]) -> list[str]:
    """The item and all below it. Raises _Misfit only if there are several parents."""
    branches = [branch for parent in parents for branch in parent.branch.below.get(item, ())]
    if item.row is None or not branches:
        return _text_lines(item)
    meaning = item.row.meaning
    if "M" in branches[0].route.bindings:
        meaning = re.sub(r"(?<![^\W\d])OM\b", "oM", meaning)
    if len(branches) > 1 or len(parents) > 1:
        with suppress(_Misfit):
            return _as_one_row(item, meaning, parents)
        if len(parents) > 1:
            raise _Misfit
    lines = []
    for branch in branches:
        expansion = branch.route.expansion._replace(bindings=parents[0].expansion.bindings)
        words = _with_suits(meaning, item.row.calls, branch.route.bindings)
        lines += _row_lines(item, _literal(branch.turns), words, [_At(branch, expansion)])
    return lines


def _lines(items: Sequence[Item], parents: Sequence[_At]) -> list[str]:
    return [line for item in items for line in _item_lines(item, parents)]


def _table(prefix: Sequence[Pattern], lines: Sequence[str]) -> list[str]:
    if not (prefix and lines):
        return list(lines)
    return [f"{_spelt(prefix)}-", *(f"  {line}" for line in lines)]


def _tables(placed: Placed) -> Iterator[list[str]]:
    """One table for what all the auctions share, and one for each with the rows that differ."""
    items, starts = placed.items, placed.starts
    if len(starts) > 1:
        for prefix in _spellings([start.route.sequence for start in starts]):
            if shared := _read_as(prefix, Expansion(), starts):
                lines, apart = [], []
                for item in items:
                    try:
                        lines += _item_lines(item, shared)
                    except _Misfit:
                        apart.append(item)
                yield _table(prefix, lines)
                items = apart
                break
    for start in starts:
        own = [i for i in items if i in start.below or not any(i in s.below for s in starts)]
        at = _At(start, start.route.expansion._replace(bindings={}))
        yield _table(_literal(start.route.sequence), _lines(own, [at]))


def bids_block(placed: Placed) -> str:
    tables = "\n\n#BIDTABLE\n".join("\n".join(lines) for lines in _tables(placed) if lines)
    header = [f"// {placed.header}"] if placed.header else []
    return "\n".join(["```bids", *header, *scope_lines(placed.scope, ANYWHERE), tables, "```"])
