"""What a row writes in place of a call: `2C!`, `(1M)`, `2HS`, `1step`, `1N-(2H)-`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from conventions.call import SUIT_BY_LETTER, Call, Suit
from conventions.notation.spellings import IN_TABLES, any_of
from conventions.tables.relative import WORDS, Relative

Bindings = Mapping[str, Suit]  # Binding M binds oM too, and m binds om.


class Variable(NamedTuple):
    """A bid whose suit is a variable: `2M`."""

    level: int
    name: str  # M, m, oM, om, X, Y or Z

    def __str__(self) -> str:
        return f"{self.level}{self.name}"


@dataclass(frozen=True)  # As a tuple it would equal the Call of the same rank.
class StepBid:
    """The bid so many steps above the last one: `2steps`."""

    above: int

    def __str__(self) -> str:
        return f"{self.above} step{'s' if self.above > 1 else ''}"


Term = Call | Variable | StepBid | Relative


class Pattern(NamedTuple):
    """One turn of a sequence. It stands for each of its terms."""

    terms: tuple[Term, ...]
    ours: bool = True
    alert: bool = False

    @property
    def is_general(self) -> bool:
        for term in self.terms:  # noqa: SIM110 (a compile asks 30,000 times)
            if isinstance(term, Relative):
                return True
        return False

    def __str__(self) -> str:
        terms = "/".join(map(str, self.terms))
        return terms if self.ours else f"({terms})"


class Head(NamedTuple):
    """The calls that begin a row. In `1N-2C;` they are terminated."""

    patterns: tuple[Pattern, ...]
    terminated: bool


_NON_BIDS = IN_TABLES.non_bids
_ONE_STRAIN = ("c", "d", "h", "s", *IN_TABLES.notrump)
_COLOURS = {"red": "dh", "black": "cs"}
_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤–—‑−×", "CDHSCDHS----X", "\ufe0e\ufe0f")
_SAME_LENGTH = {code: letter or " " for code, letter in _LETTERS.items()}
_SUIT_MARK = re.compile(r"!(?=[cdhs])", re.IGNORECASE)
_SEPARATOR = re.compile(r"(?<!\s)\s*[-;][-;\s]*")
_STEPS = re.compile(r"([1-9][0-9]?)steps?")
# Notrump comes last, so "2nd" is a word.
_STRAINS = re.compile(rf"(?P<suits>[cdhs]{{0,4}})(?P<notrump>{any_of(IN_TABLES.notrump)})?")
_SYNONYMS = {
    "jump shift": "jump new suit",
    "new": "new suit",
    "overcall": "suit",
    "any overcall": "suit",
    "any suit": "suit",
    "any bid": "bid",
    "any call": "any",
    "anything": "any",
    "any invitation": "invitation",
    "single raise": "raise",
    "simple raise": "raise",
    "cheapest notrump": "notrump",
    "nt": "notrump",
    "cheapest nt": "notrump",
    "jump nt": "jump notrump",
}
_IN_WORDS = re.compile(
    rf"(?P<word>{'|'.join([*WORDS, *_SYNONYMS])})?"
    r"(?:(?:^| )(?:from (?P<low>\w+)|(?P<start>\d\w+)(?= to )))?"
    r"(?:(?:^| )(?:up to|to|through) (?P<high>\w+))?"
)
_ONE_WORD = re.compile(r"(?i)(cue)[- ]?bid|(no)[- ]?(trump)s?|(jump)-(?=[a-z])")


def _terms(text: str) -> list[Term]:
    """What one word such as `2HS` stands for. It is empty if the word is no call."""
    lower = text.lower()
    if lower in _NON_BIDS:
        return [_NON_BIDS[lower]]
    if steps := _STEPS.fullmatch(lower):
        return [StepBid(int(steps[1]))]
    if len(text) < 2 or text[0] not in "1234567":
        return []
    level, strains = int(text[0]), _COLOURS.get(lower[1:], lower[1:])
    if strains in ("m", "om"):
        return [Variable(level, strains[:-1] + text[-1])]
    if strains in ("x", "y", "z"):
        return [Variable(level, strains.upper())]
    found = _STRAINS.fullmatch(strains)
    if found is None:
        return []
    bids: list[Term] = [Call.bid(level, SUIT_BY_LETTER[suit]) for suit in found["suits"].upper()]
    if found["notrump"]:
        bids.append(Call.bid(level, None))
    return bids


def _terms_in_words(text: str) -> list[Term]:
    """As `_terms`, but it may be words too: `jump raise`, `suit up to 2S`, `2C to 2S`."""
    found = _IN_WORDS.fullmatch(" ".join(text.lower().split()))
    if found is None or not any(found.groups()):
        return _terms(text.strip())
    word = _SYNONYMS.get(found["word"], found["word"] or "bid")
    ends = [
        _terms(end) if end else [None] for end in (found["low"] or found["start"], found["high"])
    ]
    match ends:
        case [[Call(is_bid=True) | None as low], [Call(is_bid=True) | None as high]]:
            return [Relative(word, low, high)]
    return []


def _pattern(text: str, terms_of: Callable[[str], list[Term]]) -> Pattern | None:
    bare = text.rstrip("!*")
    ours = not (bare.startswith("(") and bare.endswith(")"))
    inner = text if ours else bare[1:-1].replace(")/(", "/")
    terms: list[Term] = []
    level = ""
    for part in re.split("[/,]", inner):
        word = part.rstrip("!*")
        if level and word.lower() in _ONE_STRAIN:
            word = level + word  # In `3C/D` the D is diamonds, not a double.
        found = terms_of(word)
        if not found:
            return None
        terms += found
        level = word[0] if word[0].isdigit() else ""
    return Pattern(tuple(dict.fromkeys(terms)), ours, alert="!" in text or "*" in text)


def plain_calls(text: str) -> str:
    """The text with letters for its suits, and plain dashes."""
    return _SUIT_MARK.sub("", text.translate(_LETTERS))


def unterminated(calls: str) -> str:
    """The calls without their closing dash, in any spelling that `read_head` takes for one."""
    return calls[: len(calls.translate(_SAME_LENGTH).rstrip("-; "))]


@lru_cache(maxsize=4096)
def read_head(text: str, *, in_words: bool = False) -> Head | None:
    """Reads the calls that begin a row. It is None unless the whole text is calls.

    They may be `in_words`, such as `raise`.

    >>> [str(pattern) for pattern in read_head("1nt--(2!h)--3CD;").patterns]
    ['1NT', '(2♥)', '3♣/3♦']
    """
    text = plain_calls(text)
    if in_words:
        text = _ONE_WORD.sub(lambda m: "".join(filter(None, m.groups())) + " " * bool(m[4]), text)
    parts = _SEPARATOR.split(text)
    terminated = len(parts) > 1 and not parts[-1]
    patterns = []
    for part in parts[:-1] if terminated else parts:
        pattern = _pattern(part, _terms_in_words if in_words else _terms)
        if pattern is None:
            return None
        patterns.append(pattern)
    return Head(tuple(patterns), terminated)
