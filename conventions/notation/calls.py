"""Finds the calls in a line of text, and passes over alerts and notes."""

import re
from enum import Enum, auto
from typing import NamedTuple

from conventions.call import DOUBLE, PASS, REDOUBLE, Call
from conventions.errors import Unreadable
from conventions.notation.spellings import TYPED, any_of
from conventions.notation.symbols import SUIT_BY_MARK, SUIT_WORD
from conventions.notation.text import ANY_CASE, quoted, read_with


class Sign(Enum):
    """What can stand in a call's place."""

    DASH = auto()  # a separator, a pass or an empty cell, by format
    ALL_PASS = auto()
    TO_CALL = auto()


class Mark(NamedTuple):
    """A call or a sign, and where it stands in its line."""

    what: Call | Sign
    start: int
    end: int
    bracketed: bool = False


_NOTRUMP = f"(?!sall){any_of(TYPED.notrump)}"  # "4Sall pass" is in spades.
_BID = rf"""(?P<level>[1-7])(?:
    [ ]*(?P<word>{SUIT_WORD}) | [ ]*(?P<symbol>[♠♥♦♣]|![shdc])
  | (?:[ ]+(?=(?:{_NOTRUMP}|[shdc])\b))?(?:(?:{_NOTRUMP})|(?P<letter>[shdc])))"""
# "xxx" is a double and then a redouble.
_CALL = rf"""{_BID}
  | (?P<passed>{any_of(TYPED.passes)})
  | (?P<redouble>(?!xxx(?!x)){any_of(TYPED.redoubles)})
  | (?P<double>{any_of(TYPED.doubles)})"""
_ALERT = r"[!*]+|\^?[¹²³⁴-⁹⁰†‡]+"
_FLAGS = ANY_CASE | re.VERBOSE
_TOKEN = re.compile(
    rf"""\s | (?P<all_pass>all[ ]*pass|passed[ ]out|ap) | (?P<call>{_CALL})
  | (?P<bracket>\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])
  | (?P<alert>{_ALERT}|=\d+=|\$\d+|alert(?:ed)?) | (?P<to_call>\?+)
  | (?P<dash>(?<!\S)-+(?!\S)) | \{{[^{{}}]*\}} | [-,;:.>→|]""",
    _FLAGS,
)
_WHOLE_CALL = re.compile(rf"(?:{_CALL})[ ]*(?:{_ALERT})?", _FLAGS)
_LIKE_A_CALL = re.compile(
    rf"\d+[ ]?(?:[♠♥♦♣]|![shdc]|(?:{SUIT_WORD}|[a-z]{{1,2}})\b)|(?:xx?|dbl)\b", _FLAGS
)
_MISSPELT_BID = re.compile(r"\d+(?:[♠♥♦♣]|[a-z]{1,2})(?:/.*|\+)?", _FLAGS)

_PATTERN = "{} is a pattern that stands for several calls; choose one of them"
_CAUSES = [
    (re.compile(pattern, ANY_CASE), cause)
    for pattern, cause in [
        (r".*\w[♠♥♦♣]?[/+]|/|[1-7](o?m|[xyz*]|any|maj(or)?|min(or)?)(?![a-z])", _PATTERN),
        (r"([089]|\d\d+)([♠♥♦♣]|!?[shdcn]t?$)", "{} is not a bid: the levels run from 1 to 7"),
        (r"[1-7][!*]?$", "{} has no suit; if the symbols were lost in pasting, type C, D, H or S"),
        (r"[1-7][tkp]$", "{} is not a bid: suits are read in English, as C, D, H and S"),
        (
            r"(red|white|green|(un)?favou?rable|(non?)?vul(nerable)?)\b",
            "{} is a vulnerability, which depends on our seat; set it apart from the calls",
        ),
        (r"[^)]*\([^)]*$|[^(]*\)", "{} has a bracket without its pair"),
    ]
]


def _not_a_call(word: str) -> Unreadable:
    cause = next((cause for form, cause in _CAUSES if form.match(word[:40])), "{} is not a call")
    return Unreadable(cause.format(quoted(word, 20)))


def _word_at(line: str, index: int) -> str:
    words = re.finditer(r"[^-\s,;:]+", line)
    return next((word[0] for word in words if word.end() > index), line[index])


def _call_of(match: re.Match[str]) -> Call:
    if match["passed"]:
        return PASS
    if match["double"]:
        return DOUBLE
    if match["redouble"]:
        return REDOUBLE
    suit = match["word"] or match["symbol"] or match["letter"]
    strain = SUIT_BY_MARK[suit.lstrip("!")[0].upper()] if suit else None
    return Call.bid(int(match["level"]), strain)


def _in_brackets(inside: str, before: str, marks: list[Mark]) -> Call | Sign | None:
    """What the brackets hold: an opponent's call, or None for a note on the call before."""
    if set(inside) == {"?"}:
        return Sign.TO_CALL
    follows_call = bool(marks) and not before.rstrip().endswith(("-", ",", ";"))
    bids = [mark.what for mark in marks if isinstance(mark.what, Call) and mark.what != PASS]
    if follows_call and inside.upper() == "R" and bids and bids[-1].is_bid:
        return None  # There is nothing to redouble, so it marks a relay.
    whole = _WHOLE_CALL.fullmatch(inside)
    if whole and not (whole["word"] and follows_call):  # "(5 spades)" may well be a note.
        return _call_of(whole)
    alerted = before.endswith(("!", "*"))
    if not follows_call or (_MISSPELT_BID.fullmatch(inside) and not alerted):
        raise _not_a_call(inside)
    if _LIKE_A_CALL.match(inside) and before[-1].isspace():
        raise Unreadable(
            f"{quoted(inside, 20)} could be an opponent's call or a note; write the call alone, "
            "or join the note to its call, as in 2D!(note)"
        )
    return None


def marks_in(line: str) -> list[Mark]:
    """The calls and signs of a line.

    Raises Unreadable for anything that is not a call, a sign, a note or a separator.
    """
    if re.search(r"[1-7]sap\W*$", line, ANY_CASE):
        raise Unreadable("“SAP” could be spades and all pass, or notrump and a pass; add a space")
    marks: list[Mark] = []
    index = 0
    while index < len(line):
        match = _TOKEN.match(line, index)
        if match is None or (match["alert"] and not marks):
            raise _not_a_call(_word_at(line, index))
        what: Call | Sign | None = None
        if match["call"]:
            what = _call_of(match)
        elif match["bracket"]:
            what = _in_brackets(match[0][1:-1].strip(), line[:index], marks)
        elif match["all_pass"]:
            what = Sign.ALL_PASS
        elif match["dash"]:
            what = Sign.DASH
        elif match["to_call"] and not line[index - 1 : index].strip("-,;: \t"):
            what = Sign.TO_CALL  # Joined to a call, it only doubts that call.
        if what is not None:
            marks.append(Mark(what, index, match.end(), bool(match["bracket"])))
        index = match.end()
    return marks


def _read_call(text: str) -> Call:
    if text.strip() == "--":
        return PASS
    marks = marks_in(text.replace("\n", " "))
    if len(marks) > 1:
        raise Unreadable("it is more than one call")
    if not marks or not isinstance(marks[0].what, Call):
        raise Unreadable("it is not a call")
    return marks[0].what


def read_call(text: str) -> Call:
    """One call in any spelling.

    >>> [read_call(text).slug for text in ("2 NT", "1!s", "Dbl")]
    ['2N', '1S', 'X']
    """
    return read_with(_read_call, text)
