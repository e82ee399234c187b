"""How BBOalert spells a call: always in two characters."""

import re

from conventions.call import CALLS, DOUBLE, PASS, REDOUBLE, Call

CODES = {call: call.slug for call in CALLS} | {PASS: "--", DOUBLE: "Db", REDOUBLE: "Rd"}
_BY_CODE = {code: call for call, code in CODES.items()}
_SPELT_RIGHT = re.compile("(?:[1-7][CDHSN]|--|Db|Rd)*+")
_AS_TYPED = re.compile(r"[1-7](?:NT|[CDHSN])|PASS|P|--|RDBL|RD|XX|DBL|DB|X")
_LETTERS = str.maketrans({"♣": "C", "♦": "D", "♥": "H", "♠": "S", "—": "--", "–": "--"})
_SPELLINGS = {"PASS": "--", "P": "--", "DB": "Db", "X": "Db", "RD": "Rd", "XX": "Rd"}

Calls = tuple[Call, ...]


def calls_in(text: str) -> Calls | None:
    """The calls, if the text is nothing but their codes."""
    try:
        return tuple([_BY_CODE[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        return None


def respelt(text: str) -> str:
    """Calls as players spell them, in BBOalert's codes. Any other text stays as it is.

    >>> respelt("1ntX2♥—"), respelt("1x--")
    ('1NDb2H--', '1x--')
    """
    if "(" in text or _SPELT_RIGHT.fullmatch(text):
        return text
    capitals = text.upper().translate(_LETTERS)
    words = _AS_TYPED.findall(capitals)
    if "".join(words) != capitals:
        return text
    return "".join(_SPELLINGS.get(word) or _SPELLINGS.get(word[:2]) or word[:2] for word in words)
