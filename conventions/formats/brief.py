"""Shorter and shorter ways to say what a call means, each true and complete in itself."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from conventions.call import SUIT_BY_NAME
from conventions.condition import ANY_HAND, Condition
from conventions.condition.terms import All, Between, Either
from conventions.formats.strength import HCP

MORE = "..."  # Marks that something is left out.
_MOST_PARTS = 12  # More facts, clauses or words than this never fit.
_SUIT_WORD = re.compile(r"\b(?:spades|hearts|diamonds|clubs)\b", re.IGNORECASE | re.ASCII)
_ASIDE = re.compile(r"\s\([^()]*\)")
_ALTERNATIVE = re.compile(r"[,;] or ")
_ALTERNATIVE_LEFT = re.compile(r"[,;] or |\A[^,;:]*\sor\s")  # Also one in the clause that is cut.
_CLAUSE = re.compile(r"(?<=\S)(?=[,;:.]\s|\n)")
_WORD = re.compile(r"(?<=\S)(?=\s)")


def _covering(term: Between, facts: Sequence[Condition]) -> Between | None:
    """The range that takes in the term and what these facts say of the same number."""
    for fact in facts:
        if isinstance(fact, Between) and fact.numbers == term.numbers:
            high = None if term.high is None or fact.high is None else max(term.high, fact.high)
            low = min(term.low, fact.low)
            return Between(term.numbers, low, high) if low or high is not None else None
    return None


def _shared(conditions: Sequence[Condition]) -> list[Condition]:
    """What is true of a hand, whichever of these it meets."""
    shared, *others = map(_facts, conditions)
    for facts in others:
        kept = [_covering(f, facts) if isinstance(f, Between) else f for f in shared]
        shared = [f for f in kept if f is not None and (isinstance(f, Between) or f in facts)]
    return shared


def _facts(condition: Condition) -> list[Condition]:
    if condition is ANY_HAND:
        return []
    if isinstance(condition, All):
        return [fact for part in condition.parts for fact in _facts(part)]
    if isinstance(condition, Either):
        return _shared(condition.parts)
    return [condition]


def _abbreviated(text: str) -> str:
    text = _SUIT_WORD.sub(lambda word: SUIT_BY_NAME[word[0].lower()].symbol, text)
    return re.sub(r"(?<=[♠♥♦♣]) and (?=\d)", ", ", text)


def _beginnings(text: str, gap: re.Pattern[str]) -> Iterator[str]:
    """Longest first. A dropped alternative leaves its "or", lest the rest be taken for certain."""
    for found in reversed(list(gap.finditer(text))[:_MOST_PARTS]):
        kept, dropped = text[: found.start()].rstrip(",;:."), text[found.start() :]
        if kept.count("(") == kept.count(")") and not kept.endswith(" or"):
            yield f"{kept} or {MORE}" if _ALTERNATIVE_LEFT.search(dropped) else kept + MORE


def _cut_down(meanings: Sequence[str]) -> Iterator[str]:
    """What the meanings all start with, or else how each starts; and then less and less of it."""
    clauses = [[m] if _ALTERNATIVE.search(m) else _CLAUSE.split(m) for m in meanings]
    alike = takewhile(lambda each: len(set(each)) == 1, zip(*clauses, strict=False))
    text = "".join(each[0] for each in alike) or " or ".join(dict.fromkeys(c[0] for c in clauses))
    yield text + MORE
    if not _ALTERNATIVE.search(text):  # Part of an alternative tells more than none of it.
        yield from _beginnings(text, _CLAUSE)
    yield from _beginnings(text, _WORD)


def _known(conditions: Sequence[Condition], strength: Between | None) -> list[Condition]:
    facts = _shared(conditions) if conditions else []
    if strength is None:
        return facts
    return [strength, *(f for f in facts if not (isinstance(f, Between) and f.numbers == HCP))]


def shorter(
    meanings: Sequence[str], conditions: Sequence[Condition], strength: Between | None
) -> Iterator[str]:
    """The most telling first. A hand that makes the call meets one of the conditions, if any."""
    facts = list(dict.fromkeys(fact.describe() for fact in _known(conditions, strength)))
    bare = [_ASIDE.sub("", _abbreviated(meaning)) for meaning in meanings]
    whole = " or ".join(meanings)
    wordings = list(dict.fromkeys([whole, _abbreviated(whole), " or ".join(bare)]))
    if not conditions:
        yield _abbreviated(whole)
    for count in range(min(len(facts), _MOST_PARTS), 0, -1):
        held = ", ".join(facts[:count])
        for words in wordings:
            apart = " " if not words or words.endswith((".", "?", "!")) else ", "
            yield words + apart + held + MORE
    if whole:
        yield from (words + MORE for words in wordings)
        yield from wordings
        yield from _cut_down(bare)
