"""Puts a player's phrases, such as `no 4 card major`, into the grammar's own terms.

The grammar reads none of these phrases, so a term that it does read is left as it is.
"""

import re

from conventions.errors import Unreadable

_LEAST_POINTS = 8  # A smaller figure may well be a suit's length.

_FLAGS = re.IGNORECASE | re.ASCII
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "⩾": ">=", "⩽": "<="})
_SUIT_WORD = r"(?:spade|heart|diamond|club)"
_RANGE = r"\d{1,2}(?: ?(?:--?|–) ?\d{1,2}|\+)?"
_COUNTED = r"(?!not? )[a-z♠♥♦♣][a-z♠♥♦♣'’+ ]{0,40}?"
_CARDS = r"(?:an? |any )?(\d)\+?[ -]?cards? "
_ONE = r"(ace|king|queen|ten|loser|control|point)"
_PHRASES = [
    (re.compile(phrase, _FLAGS), term)
    for phrase, term in {
        rf"{_CARDS}major": r"(S \1+ or H \1+)",
        rf"{_CARDS}minor": r"(D \1+ or C \1+)",
        r"any (\d)\+?[ -]?cards? suit": r"length \1+",
        r"no (\d)\+?[ -]?cards? suit": r"length < \1",
        r"no (ace|king|queen|ten)s?": r"\1s 0",
        rf"({_RANGE}) ?{_ONE}": r"\1 \2s",
        rf"(?:a )?stopper in ({_SUIT_WORD})s?": r"stopper \1s",
        r"(?:a )?stopper in (.+)": r"stopper \1",
        rf"(?:a )?({_SUIT_WORD}) stopper": r"stopper \1s",
        r"(?:a )?([SHDC♠♥♦♣]) stopper": r"stopper \1",
        r"fit in (.+)": r"fit \1",
    }.items()
]
_DENIAL = re.compile(r"(not|no(?= (?:fit\b|.*\bstopper\b|\d\+?[ -]?cards? m))) (.+)", _FLAGS)
_NEITHER = re.compile(r"\bno [^,]{0,12}(card|stopper).{0,20} or (?!not? ).{0,12}\1", _FLAGS)
_STRENGTH = re.compile(r"(hcp|points|akq|support .+|(combined|at best)( \w+)?)", _FLAGS)


def _term(typed: str) -> str:
    denial = _DENIAL.fullmatch(typed)
    term = denial[2] if denial else typed
    for phrase, replacement in _PHRASES:
        if found := phrase.fullmatch(term):
            term = found.expand(replacement)
            break
    if found := re.fullmatch(rf"{_CARDS}suit", term, _FLAGS):
        raise Unreadable(
            f"“{term}” could be two things: type “suit {found[1]}+” for the suit bid, "
            f"or “any {found[1]} card suit”"
        )
    term = re.sub(rf"\b{_SUIT_WORD}s\b", lambda suit: suit[0].lower(), term, flags=_FLAGS)
    return f"not {term}" if denial else term


def _is_pattern(figures: str) -> bool:
    """Whether they may be the lengths of two suits, as 5-5 and 6-4 are."""
    ends = [int(figure) for figure in re.findall(r"\d+", figures)]
    return len(ends) == 2 and ends[1] <= ends[0] < _LEAST_POINTS


def _is_points(figures: str) -> bool:
    """Whether a player would take them for points: 12-14, 8+ or 0-5, but not 5+ or 4."""
    ends = [int(figure) for figure in re.findall(r"\d+", figures)]
    is_weak = ends[0] == 0 and ends[-1] >= 5
    return not figures.isdigit() and (max(ends) >= _LEAST_POINTS or is_weak)


def _counted(terms: list[str], at: int) -> str:
    """What the bare figures among some alternatives count. Raises Unreadable unless it is plain."""
    figures = terms[at]
    before, after = (
        next((term for term in side if not re.fullmatch(_RANGE, term)), "")
        for side in (reversed(terms[:at]), terms[at:])
    )
    if not (before or after) and _is_points(figures):
        return "hcp"
    neighbours = (
        re.fullmatch(rf"({_COUNTED}) ?{_RANGE}", before, _FLAGS),
        re.fullmatch(rf"{_RANGE} ?({_COUNTED})", after, _FLAGS),
    )
    counts = [found[1] for found in neighbours if found]
    is_plain = len(counts) == 1 and not _is_pattern(figures)
    if is_plain and (_STRENGTH.fullmatch(counts[0]) or not _is_points(figures)):
        return counts[0]
    if _is_pattern(figures):
        raise Unreadable(f"say which suits “{figures}” is about, as in {{S 5+, H 4+}}")
    raise Unreadable(f"say what “{figures}” counts, as in {{hcp {figures}}} or {{S 4+}}")


def _alternatives(typed: str) -> str:
    """Terms with `or` between them."""
    if _NEITHER.search(typed):
        raise Unreadable(
            f"“{typed}” could be two things: for neither, put a comma and “no” in place of “or”; "
            "otherwise put the part with “no” last"
        )
    shaped = re.fullmatch(rf"({_RANGE})(?: ?hcp)? ((?:un)?bal(?:anced)?)", typed, _FLAGS)
    if shaped and _is_points(shaped[1]):
        return f"hcp {shaped[1]}, {shaped[2]}"
    parts = [part.strip() for part in re.split(r"\bor\b", typed, flags=_FLAGS)]
    terms = [_term(part) for part in parts]
    # In `4 or 5 card major`, the 4 has nothing to count that is exact.
    beside = ["?" if "card" in p.lower().split() else t for p, t in zip(parts, terms, strict=True)]
    return " or ".join(
        f"{_counted(beside, at)} {term}" if re.fullmatch(_RANGE, term) else term
        for at, term in enumerate(terms)
    )


def in_terms(typed: str) -> str:
    """Raises Unreadable for a phrase that could mean two things.

    >>> in_terms("12-14, no stopper in Hearts, aces 0 or 4")
    'hcp 12-14, not stopper hearts, aces 0 or aces 4'
    """
    text = " ".join(typed.translate(_SIGNS).split())
    pieces = re.split(r"( ?(?:[,()]|\band\b) ?)", text, flags=_FLAGS)
    pieces[::2] = map(_alternatives, pieces[::2])
    return "".join(pieces)
