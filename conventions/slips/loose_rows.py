"""Reads a line of ordinary text as the table row that its writer may have meant."""

import re
from enum import IntEnum
from typing import NamedTuple

from conventions.call import Call
from conventions.notation import with_symbols
from conventions.notation.text import plain_spaces
from conventions.tables.patterns import Head, Pattern, read_head

LONGEST_ROW = 400
_MOST_WORDS = 12  # Of a meaning that no `=` sets off.

BULLET = re.compile(r"(?:[-*+•·]|\d{1,2}[.)])\s+")
_DIRECTIVE = re.compile(
    r"#(?:PRIORITY|USE|SEAT|VUL|DEFINE|SYSTEMS? ON|AS AFTER|PASTE|(?:END)?(?:COPY|CUT)|HIDE)\b"
)
_ONE_LINE_BLOCK = re.compile(r"^`+ ?bids +|`+$")
_AFTER_CALLS = re.compile(r" opening$|\s+$", re.IGNORECASE)
_EMPHASIS = re.compile(r"(\*\*|__|`+)(.+?)\1")
_SPELT_OUT = re.compile(
    r"\b([1-7]) ?(?:(c)lubs?|(d)iamonds?|(h)earts?|(s)pades?|(n)o[ -]?trumps?)\b", re.IGNORECASE
)
_SPACED_BID = re.compile(r"\b([1-7]) (?=[♣♦♥♠]|(?:[CDHS]|NT?|nt)\b)")
_SEPARATOR = re.compile(r"\s*(=>|->|→|⇒|=|:(?!\w+:)|\t)\s*|\s+([-–—])\s+")
_FIRST_SPACE = re.compile(r"\s+")
_RANGE = re.compile(r"\(?\d{1,2} ?(?:[-–] ?\d|\+)")
_SCORE = re.compile(r"(?:for |scores? )?[-+−]?\d{2,3}0\b")
_SENTENCE = re.compile(
    r"(?:is|are|was|would|will|can|may|might|must|should|has|and|or|by|in|on|over|after|then|now"
    r"|here|also|shows|asks|denies|promises|means|says|makes|goes|went|made)\b"
)


class Likeness(IntEnum):
    """How much a line looks like a row, rather than a sentence that starts with a call."""

    BESIDE_A_ROW = 0  # `X = takeout` could be a key to the letters, and `1NT-` a loose end.
    WITH_ANOTHER = 1  # `2H weak two`
    LIKELY = 2  # `2H: weak two`
    CERTAIN = 3  # `2H = weak two`


class LooseRow(NamedTuple):
    indent: int
    text: str  # As a table would have it.
    patterns: tuple[Pattern, ...]  # Empty for a line such as #SEAT.
    likeness: Likeness


def plain_calls(text: str) -> str:
    """The text with its bids written as tables write them.

    >>> plain_calls("2 hearts, 1 NT or 3 ♠")
    '2H, 1NT or 3♠'
    """
    text = _SPELT_OUT.sub(lambda bid: "".join(filter(None, bid.groups())).upper(), text)
    return _SPACED_BID.sub(r"\1", text)


def _divided(text: str) -> tuple[str, Head, str, str] | None:
    """The calls as they are written and as they are read, what sets them off, and the meaning."""
    gaps = [*_SEPARATOR.finditer(text)][:6]
    # The last that fits, since `1NT - 2C - Stayman` has dashes among its calls too.
    for gap in [*reversed(gaps), *filter(None, [_FIRST_SPACE.search(text)])]:
        calls = _AFTER_CALLS.sub("", text[: gap.start()].replace(" or ", "/"))
        calls = plain_calls(with_symbols(calls).rstrip() if ":" in calls else calls)
        if head := read_head(calls, in_words="=" in gap[0]):
            return calls, head, gap[0].strip(" "), text[gap.end() :]
    return None


def _likeness(head: Head, separator: str, meaning: str) -> Likeness | None:
    if not meaning or _SCORE.match(meaning):  # 3NT= is a contract that just made.
        return None
    if "{" in meaning and "}" in meaning:
        words_after = meaning.rpartition("}")[2].split()
        return None if len(words_after) > 1 else Likeness.CERTAIN
    terms = [term for pattern in head.patterns for term in pattern.terms]
    has_bid = any(isinstance(term, Call) and term.is_bid for term in terms)
    if separator == "=":
        return Likeness.CERTAIN if has_bid else Likeness.BESIDE_A_ROW
    if len(meaning.split()) > _MOST_WORDS or not has_bid:
        return Likeness.BESIDE_A_ROW if separator else None
    if separator or _RANGE.match(meaning):
        return Likeness.LIKELY
    is_sentence = meaning.endswith((".", "?", ",", ":")) or _SENTENCE.match(meaning)
    is_auction = read_head(meaning.split()[0].rstrip(",;"))
    return None if is_sentence or is_auction else Likeness.WITH_ANOTHER


def loose_row(line: str) -> LooseRow | None:
    """The row that the line looks like, if any.

    >>> loose_row("- **2 hearts**: weak two").text
    '2H = weak two'
    """
    if len(line) > LONGEST_ROW:
        return None
    spaced = plain_spaces(line)
    indent = len(spaced) - len(spaced.lstrip())
    text = line.strip()
    if _DIRECTIVE.match(text):
        return LooseRow(indent, text, (), Likeness.BESIDE_A_ROW)
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    if text.startswith("```"):
        text = _ONE_LINE_BLOCK.sub("", text).lstrip("`")
    text = _EMPHASIS.sub(r"\2", text).removesuffix("\\")
    if head := read_head(calls := plain_calls(text), in_words=True):
        is_heading = head.terminated
        return LooseRow(indent, calls, head.patterns, Likeness.BESIDE_A_ROW) if is_heading else None
    divided = _divided(text)
    if divided is None:
        return None
    calls, head, separator, meaning = divided
    likeness = _likeness(head, separator, meaning)
    if likeness is None and bullet:
        likeness = Likeness.BESIDE_A_ROW  # A list of calls stays whole, however it is worded.
    if likeness is None:
        return None
    return LooseRow(indent, f"{calls} = {meaning}", head.patterns, likeness)
