"""What a row writes in place of a call: `2C!`, `(1M)`, `2HS`, `1step`, `1N-(2H)-`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from conventions.call import DOUBLE, PASS, REDOUBLE, SUIT_BY_LETTER, Call, Suit

Bindings = Mapping[str, Suit]  # Binding M binds oM too, and m binds om.


class Variable(NamedTuple):
    level: int
    name: str  # M, m, oM, om, X, Y or Z

    def __str__(self) -> str:
        return f"{self.level}{self.name}"


class Steps(NamedTuple):
    above: int

    def __str__(self) -> str:
        return f"{self.above} step{'s' if self.above > 1 else ''}"


Term = Call | Variable | Steps


class Pattern(NamedTuple):
    """One turn of a sequence. It stands for each of its terms."""

    terms: tuple[Term, ...]
    ours: bool = True
    alert: bool = False

    def __str__(self) -> str:
        terms = "/".join(map(str, self.terms))
        return terms if self.ours else f"({terms})"


class Head(NamedTuple):
    """The calls that begin a row. In `1N-2C;` they are terminated."""

    patterns: tuple[Pattern, ...]
    terminated: bool


_WORDS = {
    **dict.fromkeys(("p", "pass"), PASS),
    **dict.fromkeys(("x", "d", "dbl", "double"), DOUBLE),
    **dict.fromkeys(("xx", "r", "rdbl", "redbl", "redouble"), REDOUBLE),
}
_COLOURS = {"red": "dh", "black": "cs"}
_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤–—‑−×", "CDHSCDHS----X", "\ufe0e\ufe0f")
_SAME_LENGTH = {code: letter or " " for code, letter in _LETTERS.items()}
_SUIT_MARK = re.compile(r"!(?=[cdhs])", re.IGNORECASE)
_SEPARATOR = re.compile(r"(?<!\s)\s*[-;][-;\s]*")
_STEPS = re.compile(r"([1-9][0-9]?)steps?")
_STRAINS = re.compile(r"[cdhs]{0,4}(?:nt?)?")  # Notrump comes last, so "2nd" is a word.


def _terms(text: str) -> list[Term]:
    lower = text.lower()
    if lower in _WORDS:
        return [_WORDS[lower]]
    if steps := _STEPS.fullmatch(lower):
        return [Steps(int(steps[1]))]
    if len(text) < 2 or text[0] not in "1234567":
        return []
    level, strains = int(text[0]), _COLOURS.get(lower[1:], lower[1:])
    if strains in ("m", "om"):
        return [Variable(level, strains[:-1] + text[-1])]
    if strains in ("x", "y", "z"):
        return [Variable(level, strains.upper())]
    if not _STRAINS.fullmatch(strains):
        return []
    return [Call.bid(level, SUIT_BY_LETTER.get(s)) for s in strains.upper().removesuffix("T")]


def _pattern(text: str) -> Pattern | None:
    bare = text.rstrip("!*")
    ours = not (bare.startswith("(") and bare.endswith(")"))
    inner = text if ours else bare[1:-1].replace(")/(", "/")
    terms: list[Term] = []
    level = ""
    for part in re.split("[/,]", inner):
        word = part.rstrip("!*")
        if level and word.upper() in ("C", "D", "H", "S", "N", "NT"):
            word = level + word  # In `3C/D` the D is diamonds, not a double.
        if not (found := _terms(word)):
            return None
        terms += found
        level = word[0] if word[0].isdigit() else ""
    # Terms are tuples, and one step equals 1♦, so they are told apart by their spelling.
    distinct = {str(term): term for term in terms}
    return Pattern(tuple(distinct.values()), ours, alert="!" in text or "*" in text)


def unterminated(calls: str) -> str:
    """Without its closing dash, in any spelling that `read_head` takes for one."""
    return calls[: len(calls.translate(_SAME_LENGTH).rstrip("-; "))]


@lru_cache(maxsize=4096)
def read_head(text: str) -> Head | None:
    """None unless the whole text is calls.

    >>> [str(pattern) for pattern in read_head("1nt--(2!h)--3CD;").patterns]
    ['1NT', '(2♥)', '3♣/3♦']
    """
    parts = _SEPARATOR.split(_SUIT_MARK.sub("", text.translate(_LETTERS)))
    terminated = len(parts) > 1 and not parts[-1]
    patterns = []
    for part in parts[:-1] if terminated else parts:
        if (pattern := _pattern(part)) is None:
            return None
        patterns.append(pattern)
    return Head(tuple(patterns), terminated)
