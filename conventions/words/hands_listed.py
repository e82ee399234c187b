"""Cuts words that list several hands into those hands: "23+ or any game force".

It is a guess, to deal hands and suggest calls by. No promise or mark may depend on it.
"""

import re

from conventions.words.alternatives import has_several_meanings
from conventions.words.clauses import clauses_of
from conventions.words.promise import terms_in
from conventions.words.spoken import Spoken

_READ, _MOST_HANDS, _MOST_CLAUSES = 600, 8, 6
_ITEM = re.compile(r"(?im)(?:^|(?<=\s))(?:\(?[a-h1-9]\)|^[a-h1-9]\.|^[-*•])\s")
_HEADING = re.compile(r"^[^\d:]*:|\beither\b", re.IGNORECASE)
_CHOICE_IN_BRACKETS = re.compile(r"\([^()]*(?:\bor\b| / )[^()]*\)")
_OR = re.compile(
    r"(?i)\s/\s|(?<!\b\d )\bor\b(?! (?:more|better|longer|less|fewer|so|void|singleton|correct)\b)"
)
_CLAUSE_END = re.compile(r"[,;\n]|\.\s|\s\(")
# Points after "and" are of the whole hand, even in "6♥/6♠ and 5-10".
_PAUSE = re.compile(r",?\s*\n\s*| and (?=\d+ ?[-–] ?\d\d|\d\d\+)")
_POINTS = re.compile(r"(?i)\d\d\+|\d ?[-–] ?\d\d|\d\+? ?(?:hcp|points|pts)")


def _at_each_range(words: str) -> list[str]:
    """A second range of points starts another hand."""
    hands = [""]
    for clause in re.split(r"(?<=[,;\n])", words):
        if _POINTS.search(clause) and _POINTS.search(hands[-1]):
            hands.append("")
        hands[-1] += clause
    return hands


def hands_listed(spoken: Spoken) -> list[str]:
    """The words for each hand. There is one, unless they list several.

    >>> hands_listed(Spoken("12-14 balanced, 15+ with clubs, or 18+", None, True, False))
    ['12-14 balanced', '15+ with clubs', '18+']
    """
    words = spoken.words[:_READ]
    _, *hands = _ITEM.split(words)
    if len(hands) < 2:
        terms = terms_in(spoken._replace(words=words))
        if "\n" not in words and not has_several_meanings(clauses_of(terms)):
            return [words]
        choices = (_HEADING.sub("", each) for each in _OR.split(_CHOICE_IN_BRACKETS.sub("", words)))
        hands = [hand for choice in choices for hand in _at_each_range(choice)]
    tidied = (_PAUSE.sub(", ", hand.strip(" ,;\n")) for hand in hands)
    return [hand.removesuffix(" or") for hand in tidied if hand][:_MOST_HANDS] or [words]


def beginnings(words: str) -> list[str]:
    """The words, and then fewer and fewer of their first clauses.

    >>> beginnings("18+, except with diamonds")
    ['18+, except with diamonds', '18+']
    """
    ends = [match.start() for match in _CLAUSE_END.finditer(words)][:_MOST_CLAUSES]
    return [words, *(words[:end] for end in reversed(ends))]
