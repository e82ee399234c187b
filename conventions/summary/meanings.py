"""Which of a call's several meanings its summary says, and which facts the words make needless."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from conventions.call import SUITS
from conventions.summary.facts import HCP, Fact, Place, is_balanced, length_of, range_of

# Words that claim something of the hand, and so may be untrue of a call's other meanings.
_PARTICULAR = re.compile(
    r"\d|\b(?:(?:two|three|four|five|six|seven)[- ](?:card|trump)s?|majors?|minors?|flat|long|short"
    r"|(?:un|semi-?)?balanced|singleton|void|stopper|support|raise|fit|forcing|invit\w+|minimum"
    r"|maximum|strong|weak|asking|splinter|solid|no|not|without)\b",
    re.IGNORECASE,
)


class Meant(NamedTuple):
    """One of a call's meanings, with the cells of its hands."""

    words: str
    cells: int


def _is_alike(lead: int, other: int) -> bool:
    """Whether the other hands are of the same kind, a little outside the lead's limits at most."""
    (low, high), (other_low, other_high) = range_of(HCP, lead), range_of(HCP, other)
    if (
        other_low > high + 1
        or other_high < low - 1
        or (is_balanced(lead) and not is_balanced(other))
    ):
        return False
    least = ([range_of(length_of(suit), cells)[0] for cells in (lead, other)] for suit in SUITS)
    return all(own < 4 or others >= own - 1 for own, others in least)


def _is_true_of(words: str, cells: int) -> bool:
    """Whether the words claim nothing of these hands but suits that they have."""
    named = (suit for suit in SUITS if re.search(f"{suit.symbol}|{suit.plural[:-1]}", words, re.I))
    return not _PARTICULAR.search(words) and all(
        range_of(length_of(suit), cells)[0] >= 4 for suit in named
    )


def _extends(words: str, other: str) -> bool:
    return words.startswith((f"{other} ", f"{other},", f"{other}:"))


def said(meanings: Sequence[Meant]) -> list[str]:
    """The commonest meaning, which comes first, and those that it cannot stand for."""
    # "Weak two" stands for "Weak two on five cards", however common that is.
    merged: dict[str, int] = {}
    for words, cells in meanings:
        shortest = min(
            (m.words for m in meanings if _extends(words, m.words)), key=len, default=words
        )
        merged[shortest] = merged.get(shortest, 0) | cells
    (lead, own), *others = merged.items()
    apart = [w for w, cells in others if not (_is_true_of(lead, cells) and _is_alike(own, cells))]
    return [lead, *apart]


@lru_cache(maxsize=1 << 11)
def is_in_words(fact: Fact, words: str) -> bool:
    """Whether the words have already said it."""
    words = words.lower()
    if not fact.figures:
        return re.search(rf"(?<![\w-]){re.escape(fact.text.lower())}", words) is not None
    if fact.place is Place.STRENGTH:
        figures = fact.text.removeprefix("up to ").split()[0]
        return (
            re.search(
                rf"(?<![\d–-]){re.escape(figures)}(?![\d–-]| ?[♠♥♦♣])", words.replace("-", "–")
            )
            is not None
        )
    if fact.suit is None:
        return False
    figures = re.escape(fact.text.removesuffix(fact.suit.symbol).strip())
    return re.search(rf"{figures} ?(?:{fact.suit.symbol}|{fact.suit.plural})", words) is not None
