"""The braces that a meaning's words justify."""

import re

from conventions.words.spoken import Spoken

_POINTS = re.compile(r"([12]?\d)(?:-+|–)([12]\d)(?: ?hcp)?")
_LENGTH = re.compile(r"([2-7])\+ ?(?:!([shdc])|([♠♥♦♣]))")
_WORDS = {"balanced": "balanced", "bal": "balanced"}
_TAGS = {"gf": "game forcing", "game forcing": "game forcing", "forcing": "forcing"}


def braces_for(spoken: Spoken) -> str:
    """The text between a row's braces, or "" if nothing is safe to say."""
    facts, tags = [], []
    for clause in re.split("[,;]", spoken.words.lower()):
        clause = clause.strip()
        if points := _POINTS.fullmatch(clause):
            facts.append(f"hcp {min(int(points[1]), int(points[2]))}-{points[2]}")
        elif length := _LENGTH.fullmatch(clause):
            suit = length[2] or "shdc"["♠♥♦♣".index(length[3])]
            facts.append(f"{suit.upper()} {length[1]}+")
        elif clause in _WORDS:
            facts.append(_WORDS[clause])
        elif clause in _TAGS:
            tags = [_TAGS[clause]]
        else:
            return ""
    return ("~ " if facts else "") + ", ".join(facts + tags)
