"""Shorter and shorter forms of a meaning's words, none of which claims more than they do."""

import re
from collections.abc import Iterator, Sequence

from conventions.call import SUIT_BY_NAME

_MOST_PARTS = 24  # More clauses or words than this never fit.
_SUIT_WORD = re.compile(r"\b(?:spades|hearts|diamonds|clubs)\b", re.IGNORECASE | re.ASCII)
_ASIDE = re.compile(r"\s\([^()]*\)")
_ALTERNATIVE = re.compile(r"[,;] or ")
_ALTERNATIVE_LEFT = re.compile(r"[,;] or |\A[^,;:]*\sor\s")  # Also one in the clause that is cut.
_CLAUSE = re.compile(r"(?<=\S)(?=[,;:.]\s|\n)")
_WORD = re.compile(r"(?<=\S)(?=\s)")


def abbreviated(text: str) -> str:
    """The text with symbols for the names of suits."""
    text = _SUIT_WORD.sub(lambda word: SUIT_BY_NAME[word[0].lower()].symbol, text)
    return re.sub(r"(?<=[♠♥♦♣]) and (?=\d)", ", ", text)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


def _beginnings(text: str, gap: re.Pattern[str], more: str) -> Iterator[str]:
    """The text cut off at each gap, the longest first.

    A dropped alternative leaves its "or", lest the rest be taken for certain.
    """
    for found in reversed(list(gap.finditer(text))[:_MOST_PARTS]):
        kept, dropped = text[: found.start()].rstrip(",;:."), text[found.start() :]
        if kept.count("(") == kept.count(")") and not kept.endswith(" or"):
            yield f"{kept} or {more}" if _ALTERNATIVE_LEFT.search(dropped) else kept + more


def _clauses(meaning: str) -> list[str]:
    """The meaning in parts that can be dropped from its end. Alternatives stay together."""
    return [meaning] if _ALTERNATIVE.search(meaning) else _CLAUSE.split(meaning)


def common_start(meanings: Sequence[str]) -> str:
    """The clauses that all of these meanings start with."""
    text = ""
    for clause, *others in zip(*map(_clauses, meanings), strict=False):
        if any(other != clause for other in others):
            break
        text += clause
    return text


def cut_down(meanings: Sequence[str], more: str) -> Iterator[str]:
    """What the meanings all start with, or else how each starts; and then less and less of it.

    `more` marks that something is left out.
    """
    text = common_start(meanings)
    if not text:
        text = " or ".join(dict.fromkeys(first for first, *_ in map(_clauses, meanings)))
    yield text + more
    if not _ALTERNATIVE.search(text):  # Part of an alternative tells more than none of it.
        yield from _beginnings(text, _CLAUSE, more)
    yield from _beginnings(text, _WORD, more)
