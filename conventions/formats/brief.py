"""Shorter and shorter ways to say what a call means, each true and complete in itself."""

import re
from collections.abc import Iterator, Sequence

from conventions.call import SUIT_BY_NAME
from conventions.condition import ANY_HAND, Condition
from conventions.condition.compound import All, Either
from conventions.condition.terms import Between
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
        loosened = (_true_of_both(fact, facts) for fact in shared)
        shared = [fact for fact in loosened if fact is not None]
    return shared


def _true_of_both(fact: Condition, others: Sequence[Condition]) -> Condition | None:
    """As much of the fact as is also true of a hand that has the other facts."""
    if isinstance(fact, Between):
        return _covering(fact, others)
    return fact if fact in others else None


def _facts(condition: Condition) -> list[Condition]:
    """The simple terms that are true of every hand that meets the condition."""
    if condition is ANY_HAND:
        return []
    if isinstance(condition, All):
        return [fact for part in condition.parts for fact in _facts(part)]
    if isinstance(condition, Either):
        return _shared(condition.parts)
    return [condition]


def _abbreviated(text: str) -> str:
    """The text with symbols for the names of suits."""
    text = _SUIT_WORD.sub(lambda word: SUIT_BY_NAME[word[0].lower()].symbol, text)
    return re.sub(r"(?<=[♠♥♦♣]) and (?=\d)", ", ", text)


def _beginnings(text: str, gap: re.Pattern[str]) -> Iterator[str]:
    """The text cut off at each gap, the longest first.

    A dropped alternative leaves its "or", lest the rest be taken for certain.
    """
    for found in reversed(list(gap.finditer(text))[:_MOST_PARTS]):
        kept, dropped = text[: found.start()].rstrip(",;:."), text[found.start() :]
        if kept.count("(") == kept.count(")") and not kept.endswith(" or"):
            yield f"{kept} or {MORE}" if _ALTERNATIVE_LEFT.search(dropped) else kept + MORE


def _clauses(meaning: str) -> list[str]:
    """The meaning in parts that can be dropped from its end. Alternatives stay together."""
    return [meaning] if _ALTERNATIVE.search(meaning) else _CLAUSE.split(meaning)


def _common_start(meanings: Sequence[Sequence[str]]) -> str:
    """The clauses that all of these meanings start with."""
    text = ""
    for clause, *others in zip(*meanings, strict=False):
        if any(other != clause for other in others):
            break
        text += clause
    return text


def _cut_down(meanings: Sequence[str]) -> Iterator[str]:
    """What the meanings all start with, or else how each starts; and then less and less of it."""
    clauses = [_clauses(meaning) for meaning in meanings]
    text = _common_start(clauses)
    if not text:
        text = " or ".join(dict.fromkeys(first for first, *_ in clauses))
    yield text + MORE
    if not _ALTERNATIVE.search(text):  # Part of an alternative tells more than none of it.
        yield from _beginnings(text, _CLAUSE)
    yield from _beginnings(text, _WORD)


def _known(conditions: Sequence[Condition], strength: Between | None) -> list[Condition]:
    """The facts that hold for every hand, with `strength` in place of any other range of HCP."""
    facts = _shared(conditions) if conditions else []
    if strength is None:
        return facts
    return [strength, *(f for f in facts if not (isinstance(f, Between) and f.numbers == HCP))]


def shorter(
    meanings: Sequence[str], conditions: Sequence[Condition], strength: Between | None
) -> Iterator[str]:
    """Short forms of a call's meanings and conditions, the most telling first.

    A hand that makes the call meets one of the conditions, if there are any.
    """
    facts = list(dict.fromkeys(fact.describe() for fact in _known(conditions, strength)))
    bare = [_ASIDE.sub("", _abbreviated(meaning)) for meaning in meanings]
    whole = " or ".join(meanings)
    wordings = list(dict.fromkeys([whole, _abbreviated(whole), " or ".join(bare)]))
    if not conditions:
        yield _abbreviated(whole)
    for count in range(min(len(facts), _MOST_PARTS), 0, -1):
        stated = ", ".join(facts[:count])
        for words in wordings:
            apart = " " if not words or words.endswith((".", "?", "!")) else ", "
            yield words + apart + stated + MORE
    if whole:
        yield from (words + MORE for words in wordings)
        yield from wordings
        yield from _cut_down(bare)
