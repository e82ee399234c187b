"""The line for a written row, which may stand for several calls or be one of several for a call.

Its facts come from its own condition alone, so they hold in every seat and after any earlier row.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from conventions.call import MAJORS, MINORS, SUITS, Call, Suit
from conventions.condition import Condition, Definitions
from conventions.errors import Unreadable
from conventions.sets.cells import every_cell
from conventions.summary.facts import Fact, Place, Shown
from conventions.summary.line import LINE, Summary
from conventions.summary.meanings import is_in_words
from conventions.system.agreement import Reading

_CHOICES: dict[str, Sequence[Suit]] = {"M": MAJORS, "oM": MAJORS, "m": MINORS, "om": MINORS}
_CHOICES |= dict.fromkeys("XYZ", SUITS)
_ROOM_FOR_FACTS = 40  # After words of any length, since a note never cuts those.
# In the units of `tables/effort.py`.
_NEW_TERM_EFFORT, _FACTS_EFFORT, _LINE_EFFORT = 60, 12, 3

Bindings = Mapping[str, Suit]
Case = tuple[Condition, Call]


class RowLine(NamedTuple):
    text: str
    is_whole: bool  # Whether it leaves nothing of the rule unsaid.


class _RowFact(NamedTuple):
    first: Fact  # As it is for the row's first call.
    text: str  # With a variable for its suit, if that differs from call to call.


class _TooDear(Exception):
    """The allowance is spent."""


def _wordings(fact: Fact, bindings: Bindings) -> list[str]:
    text = re.sub(r"(.) stopper$", r"stopper in \1", fact.text)  # Not "a m stopper".
    named = (text.replace(s.symbol, name) for name, s in bindings.items() if s.symbol in text)
    return [fact.text, *named]


def _line(words: str, facts: Sequence[Fact]) -> str:
    room = max(LINE, len(words) + words.count("\n") + _ROOM_FOR_FACTS)
    return Summary((words,) if words else (), tuple(facts)).within(room)


def rest_line(words: str, rule: str) -> RowLine:
    """The line for a row that takes the hands that are left, as `rule` says."""
    return RowLine(_line(words, [Fact(rule, Place.SHAPE)]), is_whole=True)


class RowLines:
    """Words the rows of one note, for as long as an allowance of work lasts."""

    def __init__(self, allowance: float) -> None:
        self.left = allowance
        self._terms: set[Condition] = set()
        self._facts: dict[Case, list[Fact]] = {}
        self._shared: dict[tuple[str, tuple[Case, ...]], list[_RowFact]] = {}

    def _spend(self, units: float) -> None:
        self.left -= units
        if self.left < 0:
            raise _TooDear

    def _facts_of(self, case: Case) -> list[Fact]:
        if case not in self._facts:
            condition, call = case
            terms = set(condition.terms())
            self._spend(_FACTS_EFFORT + len(terms) + _NEW_TERM_EFFORT * len(terms - self._terms))
            self._terms |= terms
            cells = condition.bounds().may
            shown = Shown(call, cells, every_cell(), [condition])
            self._facts[case] = shown.facts() if cells else []
        return self._facts[case]

    def _bindings(self, text: str, names: Definitions) -> dict[Condition, list[Bindings]]:
        """Each condition that the text can become, with the suits that make it so."""
        size = 1 + names.size(text) / 4
        self._spend(size * len(_CHOICES))
        used = dict(_CHOICES)
        for name in _CHOICES:
            with suppress(Unreadable):
                names.read(text, {other: used[other][0] for other in used if other != name})
                del used[name]
        self._spend(size * prod(map(len, used.values())))
        found: dict[Condition, list[Bindings]] = {}
        for suits in product(*used.values()):
            bindings = dict(zip(used, suits, strict=True))
            with suppress(Unreadable):
                found.setdefault(names.read(text, bindings), []).append(bindings)
        return found

    def _true_of_all(self, text: str, cases: Sequence[Case], names: Definitions) -> list[_RowFact]:
        varies = len({condition for condition, _ in cases}) > 1
        bound = self._bindings(text, names) if varies else {}
        (first, bindings), *others = (
            (self._facts_of(case), each) for case in cases for each in bound.get(case[0], [{}])
        )
        self._spend(len(others))
        held = [{w for fact in facts for w in _wordings(fact, each)} for facts, each in others]
        shared = []
        for fact in first:
            true = [w for w in _wordings(fact, bindings) if all(w in each for each in held)]
            if true:
                shared.append(_RowFact(fact, true[0]))
        return shared

    def line(
        self, words: str, text: str, rule: str, readings: Sequence[Reading], names: Definitions
    ) -> RowLine | None:
        """A row's words, and what is true of each of its calls. None if that would cost too much.

        `text` is its condition as it was typed, and `rule` is that in words.
        """
        try:
            self._spend(_LINE_EFFORT + len(readings) / 4)
            cases = tuple(dict.fromkeys((r.condition, r.call) for r in readings if r.condition))
            if not cases:
                return None
            if (text, cases) not in self._shared:
                self._shared[text, cases] = self._true_of_all(text, cases, names)
        except _TooDear:
            return None
        shared = self._shared[text, cases]
        new = [each for each in shared if not is_in_words(each.first, readings[0].meaning)]
        line = _line(words, [each.first._replace(text=each.text) for each in new])
        said = {e.text for e in shared if e not in new or e.text.lower() in line.lower()}
        return RowLine(line, said.issuperset(rule.split(", ")))
