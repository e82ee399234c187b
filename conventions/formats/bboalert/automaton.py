"""Matches JavaScript's regular expressions against calls, without ever backtracking.

This is Glushkov's construction. Each character of the expression is one bit, and a state is the
set of those that the text so far may have ended on. So a step takes the same time after any text.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from conventions.call import Call
from conventions.errors import Unreadable
from conventions.formats.bboalert.codes import CODES

MOST_CHARACTERS = 500  # In an expression, once its repeats are written out.
_MOST_NESTED = 30

_ALPHABET = frozenset("".join(CODES.values()))
_PAIRS = [(call, (code[0], code[1])) for call, code in CODES.items()]
_DIGITS = frozenset("1234567")
_START, _END = "^", "$"  # They stand round the text, so that anchors are matched as characters.
_CLASSES = {"d": _DIGITS, "w": _ALPHABET - {"-"}, "s": frozenset[str]()}
_CLASSES |= {letter.upper(): _ALPHABET - members for letter, members in _CLASSES.items()}
_REPEAT = re.compile(r"([?*+]|\{(\d{1,3})\})\??")
_BRACKETS = re.compile(r"\[(\^?)((?:\\.|[^\]\\])*)\]")
_MEMBER = re.compile(r"([^\\])-([^\\])|\\(.)|(.)")


class _Part(NamedTuple):
    """A part of an expression: the characters that it may start and end on."""

    first: int = 0
    last: int = 0
    may_be_empty: bool = True


def _bits(state: int) -> Iterator[int]:
    while state:
        highest = state.bit_length() - 1
        yield highest
        state ^= 1 << highest


def _escape(letter: str) -> frozenset[str]:
    if letter.isalnum() and letter not in _CLASSES:
        raise Unreadable(f"“\\{letter}” is not read in a pattern")
    return _CLASSES.get(letter, _ALPHABET & {letter})


def _members(listed: str) -> frozenset[str]:
    members: set[str] = set()
    for low, high, escaped, single in _MEMBER.findall(listed):
        if escaped:
            members |= _escape(escaped)
        else:
            members |= {each for each in _ALPHABET if (low or single) <= each <= (high or single)}
    return frozenset(members)


class Automaton:
    """Raises Unreadable for an expression that is faulty, too long, or looks ahead or back.

    `spend` is told of the work that is done, and may raise to stop it.
    """

    def __init__(self, expression: str, is_whole: bool, spend: Callable[[int], None]) -> None:
        self._text, self._at, self._spend = expression, 0, spend
        self._follows = [0]  # For each character, those that may come next. Bit 0 is before them.
        self._holding = dict.fromkeys([*_ALPHABET, _START, _END], 0)
        self._moves: dict[int, dict[Call, int]] = {}
        whole = self._then(_Part(1, 1, may_be_empty=False), self._margin(_START, is_whole))
        whole = self._then(whole, self._alternatives(depth=0))
        if self._at < len(expression):
            raise Unreadable("the pattern has a “)” with no “(”")
        self._last = self._then(whole, self._margin(_END, is_whole)).last
        self._drop_dead_ends()
        self.start = self._following(1) & self._holding[_START]

    def moves(self, state: int) -> Mapping[Call, int]:
        """Each call that may come next, and the state after it."""
        if state not in self._moves:
            following = self._following(state)
            halfway = {c: self._following(following & self._holding[c]) for c in "1234567-DR"}
            after = {call: halfway[a] & self._holding[b] for call, (a, b) in _PAIRS}
            self._moves[state] = {call: each for call, each in after.items() if each}
            self._spend(len(after))
        return self._moves[state]

    def accepts(self, state: int) -> bool:
        return bool(self._following(state) & self._holding[_END] & self._last)

    def _drop_dead_ends(self) -> None:
        """Forgets the characters from which no match can be finished, as before a `^`."""
        letters = reduce(or_, (self._holding[each] for each in _ALPHABET))
        live, before = 0, -1
        while live != before:
            before = live
            self._spend(len(self._follows))
            for bit in reversed(range(len(self._follows))):
                if self._follows[bit] & (live & letters | self._holding[_END] & self._last):
                    live |= 1 << bit
        for each in (*_ALPHABET, _START):
            self._holding[each] &= live

    def _following(self, state: int) -> int:
        self._spend(state.bit_count() // 4)
        found = 0
        for bit in _bits(state):
            found |= self._follows[bit]
        return found

    def _character(self, members: frozenset[str]) -> _Part:
        if len(self._follows) > MOST_CHARACTERS:
            raise Unreadable(f"the pattern is longer than {MOST_CHARACTERS} characters")
        self._spend(3)
        bit = 1 << len(self._follows)
        self._follows.append(0)
        for member in members:
            self._holding[member] |= bit
        return _Part(bit, bit, may_be_empty=False)

    def _margin(self, edge: str, is_whole: bool) -> _Part:
        """What may stand before or after the match."""
        members = frozenset(edge) if is_whole else _ALPHABET | {edge}
        return self._looped(self._character(members))._replace(may_be_empty=True)

    def _link(self, last: int, first: int) -> None:
        self._spend(last.bit_count() // 4)
        for bit in _bits(last):
            self._follows[bit] |= first

    def _looped(self, part: _Part) -> _Part:
        self._link(part.last, part.first)
        return part

    def _then(self, one: _Part, other: _Part) -> _Part:
        self._link(one.last, other.first)
        return _Part(
            one.first | (other.first if one.may_be_empty else 0),
            other.last | (one.last if other.may_be_empty else 0),
            one.may_be_empty and other.may_be_empty,
        )

    def _takes(self, text: str) -> bool:
        is_next = self._text.startswith(text, self._at)
        self._at += len(text) * is_next
        return is_next

    def _alternatives(self, depth: int) -> _Part:
        if depth > _MOST_NESTED:
            raise Unreadable(f"the pattern’s brackets are nested more than {_MOST_NESTED} deep")
        found = _Part(may_be_empty=False)
        while True:
            self._spend(1)
            part = _Part()
            while self._text[self._at : self._at + 1] not in ("", "|", ")"):
                part = self._then(part, self._repeated(depth))
            may_be_empty = found.may_be_empty or part.may_be_empty
            found = _Part(found.first | part.first, found.last | part.last, may_be_empty)
            if not self._takes("|"):
                return found

    def _repeated(self, depth: int) -> _Part:
        start = self._at
        part = self._atom(depth)
        repeat = _REPEAT.match(self._text, self._at)
        if repeat is None:
            return part
        if repeat[2]:
            times = int(repeat[2])
            for _ in range(times - 1):
                self._at = start
                part = self._then(part, self._atom(depth))
            part = part if times else _Part()
        elif repeat[1] != "?":
            self._looped(part)
        self._at = repeat.end()
        return part._replace(may_be_empty=True) if repeat[1] in "?*" else part

    def _atom(self, depth: int) -> _Part:
        if self._takes("(?:") or self._takes("("):
            part = self._alternatives(depth + 1)
            if not self._takes(")"):
                raise Unreadable("the pattern has a “(” with no “)”")
            return part
        if brackets := _BRACKETS.match(self._text, self._at):
            self._at = brackets.end()
            self._spend(3 * len(brackets[2]))
            members = _members(brackets[2])
            return self._character(_ALPHABET - members if brackets[1] else members)
        character = self._text[self._at]
        self._at += 1
        if character == "\\" and self._at < len(self._text):
            self._at += 1
            return self._character(_escape(self._text[self._at - 1]))
        if character in "?*+[\\":
            raise Unreadable(f"the pattern cannot be read at its “{character}”")
        if character == ".":
            return self._character(_ALPHABET)
        return self._character(frozenset(self._holding.keys() & {character}))
