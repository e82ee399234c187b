"""Letters that a table uses again, but not as BML's tools would read them.

Those keep `x` for one suit, and take each `HS` afresh. An author may write `(1x)-1N-(X)-2x` for any
suit of ours, and `1HS-2HS` for a raise.
"""

import re
from typing import NamedTuple

from conventions.call import Call
from conventions.formats.bml.faults import ListedLine, doubt
from conventions.tables.expansion import SUIT_GROUPS
from conventions.tables.patterns import Pattern, Variable
from conventions.tables.syntax import Table, WrittenRow

_READ = 80  # Further on, a meaning is about other things than the bid's suit.
_THEIR_SUIT = re.compile(
    r"(?i)\b(?:cue|michaels|ghestem|raise|support|fit|their|opener's|majors|(?:two|2)[- ]?suit"
    r"|5-+5|stop|ask|ucb|splinter|spl\b|short|void|singleton|transfer|trf)"
)
_OWN_SUIT = re.compile(r"(?i)\b(?:raise|support|rebid|preference|fit|same|trumps?)\b")
_ANOTHER_SUIT = re.compile(
    r"(?i)\b(?:(?:new|second|2nd|side|another|other|unbid) suit|cheapest|lowest|up the line"
    r"|splinter|shortness|shortage|feature)"
)
_NATURAL = re.compile(r"(?i)\b(?:nat|natural|overcall|to play|escape|longest|\d\+? ?cards?)\b")
_RAISE = re.compile(r"(?i)(?:\w+ ){0,2}(?:raise|rebid|preference)\b")


class Fresh(Variable):
    """An X that takes a new suit, though it is bound."""


class Same(Variable):
    """A pair such as `2HS` that stands for the one of the two that was bid."""


class _Before(NamedTuple):
    """What the calls before a pattern have done with letters."""

    x: tuple[Variable, bool] | None = None  # The X that is bound, and whether we bid it.
    has_fresh: bool = False
    pairs: frozenset[tuple[str, bool]] = frozenset()  # M or m for each `1HS` or `1CD`, by side.
    pairs_in_row: frozenset[tuple[str, bool]] = frozenset()
    repeats_pairs: bool = False  # Whether one row has had a pair twice.


def _pair(pattern: Pattern) -> Variable | None:
    """`2M` for `2HS`, and `3m` for `3CD`."""
    bids = [term for term in pattern.terms if isinstance(term, Call) and term.is_bid]
    if len(bids) == len(pattern.terms) == 2 and bids[0].level == bids[1].level:
        for name, group in SUIT_GROUPS.items():
            if {bid.suit for bid in bids} == set(group):
                return Variable(bids[0].level, name)
    return None


class _Reader:
    """Reads one table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.doubts: dict[tuple[WrittenRow, int], str] = {}  # By the place of the pattern.
        terms = (term for row in table.walk() for each in row.patterns for term in each.terms)
        names = {term.name for term in terms if isinstance(term, Variable)}
        self.has_more_letters = bool(names & {"Y", "Z"})  # Then its author knows their use.
        self.is_loose = False  # Whether some x plainly stands for another suit.

    def read(self) -> None:
        waiting = [(row, _Before()) for row in self.table.rows]
        while waiting:
            row, before = waiting.pop()
            if not row.mistake:
                for at in range(len(row.patterns)):
                    before = self._pattern(row, at, before)
                before = before._replace(pairs_in_row=frozenset())
                waiting += [(child, before) for child in row.children]

    def _pattern(self, row: WrittenRow, at: int, before: _Before) -> _Before:
        pattern = row.patterns[at]
        words = row.meaning[:_READ] if at == len(row.patterns) - 1 else ""
        term, ours = pattern.terms[0], pattern.ours
        if isinstance(term, Variable) and term.name == "X" and len(pattern.terms) == 1:
            is_fresh = self._is_fresh(row, term, ours, before, words)
            if is_fresh and before.has_fresh:
                is_fresh = False  # A table's size is judged with X in one suit.
            if is_fresh:
                self.is_loose = True
                cause = f"{term} is read as a new suit; BML's tools take the X that was bid"
                self._put(row, at, Fresh(*term), cause)
                return before._replace(x=(term, ours), has_fresh=True)
            if is_fresh is False:
                cause = (
                    f"{term} is read as the X that was bid; for new suits, write {term.level}new"
                )
                self.doubts[row, at] = cause
            return before if before.x else before._replace(x=(term, ours))
        pair = _pair(pattern)
        if pair is None:
            return before
        side = pair.name, ours
        repeats = before.repeats_pairs or side in before.pairs_in_row
        if side in before.pairs and (repeats or _RAISE.match(words)):
            cause = f"{pattern} is read as the one of those suits that was bid before"
            self._put(row, at, Same(*pair), cause)
        pairs, in_row = before.pairs | {side}, before.pairs_in_row | {side}
        return before._replace(pairs=pairs, pairs_in_row=in_row, repeats_pairs=repeats)

    def _put(self, row: WrittenRow, at: int, term: Variable, cause: str) -> None:
        pattern = row.patterns[at]._replace(terms=(term,))
        row.patterns = (*row.patterns[:at], pattern, *row.patterns[at + 1 :])
        self.doubts[row, at] = cause

    def _is_fresh(
        self, row: WrittenRow, x: Variable, ours: bool, before: _Before, words: str
    ) -> bool | None:
        """Whether an X that is bound is meant for another suit. It is None if there is no doubt."""
        if before.x is None:
            return None
        bound, was_ours = before.x
        if x.level <= bound.level:
            return True
        if self.has_more_letters:
            return None
        if was_ours == ours:
            return True if _ANOTHER_SUIT.search(words) and not _OWN_SUIT.search(words) else None
        if _THEIR_SUIT.search(words) or row.patterns[-1].alert:
            return None
        if _ANOTHER_SUIT.search(words):
            return True
        # A capital is the spelling of BML's own manual.
        return f"{x.level}x" in row.text and (self.is_loose or bool(_NATURAL.search(words)))


def reread_letters(table: Table) -> list[ListedLine]:
    """Marks each such term as `Fresh` or `Same`, and lists its row as a doubt."""
    reader = _Reader(table)
    reader.read()
    if reader.is_loose:  # That bears on the rows which say nothing either way.
        reader.read()
    return [doubt(row, cause) for (row, _), cause in reader.doubts.items()]
