"""Reads the text between a row's braces. It is parsed, never evaluated as code."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Transformer, Tree, UnexpectedInput, UnexpectedToken

from conventions.condition.phrases import in_terms
from conventions.errors import Unreadable
from conventions.notation import with_symbols

MAX_LENGTH = 2000

_COUNTS = "points|controls|aces|kings|queens|tens|losers|shortest|length"
_OF_SUIT = "support|keycards|top|honou?rs"
_WHOSE = "suit|theirs|their suit|partner['’]?s( suit)?|mine|my suit"
_WORDS = "hcp|shape|longest|stopper|has|balanced|any|not|or|and|om|spades|hearts|diamonds|clubs"
_GRAMMAR = rf"""
?all: either (_AND either)*
?either: negation (_OR negation)*
?negation: _NOT negation -> not_
    | "(" all ")"
    | sum RANGE -> between
    | RANGE sum -> between_reversed
    | sum SIGN sum -> compared
    | sum SIGN FIGURE -> against
    | _SHAPE SHAPE -> shape
    | _LONGEST _suit -> longest
    | _STOPPER _suit -> stopper
    | _HAS CARDS -> has
    | _FIT _suit? RANGE? -> fit
    | BOTH RANGE -> both
    | (NAME | WHOSE) -> name
sum: number ("+" number)*
number: _suit -> cards | COUNT | AKQ | HCP _suit? | OF_SUIT _suit
_suit: SUIT | WHOSE

_AND.2: "," | /and\b/i
_OR.2: /or\b/i
_NOT.2: /not\b/i
_SHAPE.2: /shape\b/i
_LONGEST.2: /longest\b/i
_STOPPER.2: /stopper\b/i
_HAS.2: /has\b/i
// A #DEFINE may take any of these three as its name, and then stands where it is used alone.
_FIT.2: /fit\b/i
BOTH.2: /(combined|at +best)( +(hcp|points))?\b(?= *[0-9])/i
WHOSE.2: /({_WHOSE})\b/i
HCP.2: /hcp\b/i
// With no figure beside it, this is a name that a #DEFINE may use.
AKQ.2: /akq\b(?= *[0-9<>=!+])|(?<=[0-9+] )akq\b/i
COUNT.2: /({_COUNTS})\b/i
OF_SUIT.2: /({_OF_SUIT})\b/i
SUIT.2: /[♠♥♦♣]|(o?[Mm]|[SHDCXYZshdcxyz]|spades|hearts|diamonds|clubs)(?![A-Za-z_])/
CARDS: /(({_WHOSE}) |(o?[Mm]|[SHDCXYZshdc♠♥♦♣]) ?)([AKQJT]|10)+/
RANGE: /[0-9]{{1,2}}( ?(--?|–) ?[0-9]{{1,2}}|\+)?/
FIGURE: /[0-9]{{1,2}}/
SIGN: />=|<=|!=|==|[<>=]/
SHAPE: /[0-9][0-9=-]*/
NAME: /[A-Za-z][A-Za-z0-9_]+/
%ignore /(?u:\s)+/
"""

Parsed = tuple[Any, ...]  # A rule's name, then its parts.


class _AsTuples(Transformer[Any, Parsed]):
    """Turns a parse into tuples, which are small and hashable: every condition stays cached."""

    def __default__(self, data: Any, children: list[Any], meta: Any) -> Any:
        if data.startswith("_"):  # Lark's own rule for a repeat, which it splices in itself.
            return Tree(data, children)
        return (
            str(data),
            *(child if isinstance(child, tuple) else str(child) for child in children),
        )


@cache
def _parser() -> Lark:
    # Without ASCII, a dotless i or a long s would pass for a letter of a keyword.
    return Lark(
        _GRAMMAR, start="all", parser="lalr", transformer=_AsTuples(), g_regex_flags=re.ASCII
    )


@lru_cache(maxsize=1 << 16)
def _parse(text: str) -> Parsed:
    if "," in text and "(" not in text:
        # Rows repeat each other's clauses far more often than whole conditions.
        return ("all", *(_parse(clause.strip()) for clause in text.split(",")))
    parsed: Any
    with suppress(UnexpectedInput):
        parsed = _parser().parse(text)
        return tuple(parsed)
    text = in_terms(text)
    try:
        parsed = _parser().parse(text)
    except UnexpectedInput as error:
        problem = _problem(text, error)
        raise Unreadable(f"{problem}; a condition looks like {{hcp 10-12, S 4+}}") from None
    return tuple(parsed)


def _problem(text: str, error: UnexpectedInput) -> str:
    """What stopped the parser, in a player's words."""
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    if ended or error.pos_in_stream is None:
        return f"“{text}” is unfinished" if text else "a term is missing"
    read, unread = text[: error.pos_in_stream], text[error.pos_in_stream :]
    unknown_word = re.search(rf"\b(?!(?:{_COUNTS}|{_WORDS})\b)([a-z]\w\w+) +$", read, re.I)
    if unknown_word:
        return f"“{unknown_word[1]}” is not something that a condition can count"
    return f"“{unread}” was not expected in “{text}”"


def parse(text: str) -> Parsed:
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"a condition may have at most {MAX_LENGTH:,} characters")
    return _parse(with_symbols(text).strip())


def check_name(name: str) -> None:
    """Raises Unreadable unless #DEFINE may use it."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]+", name):
        raise Unreadable(f"“{name}” cannot name a condition: use two or more letters, digits or _")
    if re.fullmatch(rf"{_COUNTS}|{_OF_SUIT}|{_WORDS}|[shdcmxyz]\d\w*", name.lower()):
        raise Unreadable(f"“{name}” already means something in a condition")
