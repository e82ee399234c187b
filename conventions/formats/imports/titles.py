"""The title that a text gives itself in its first line."""

import re

_LOOKED_AT = 2000  # Characters.
_LONGEST, _MOST_WORDS = 60, 8
_CALL = r"\b[1-7] ?(?:(?:NT?|[CDHSM])\b|[♣♦♥♠]|![cdhs])"
_ROW = re.compile(rf"{_CALL}|[\t|=]", re.IGNORECASE)
_NO_TITLE = re.compile(
    r"\A\W|[.:;,?]\Z|\A(?:after|over|against|when|we|hi|hello|dear)\b"
    r"|\b(?:open(?:ings?|er)|respon\w+|rebids?|overcalls?|introduction|contents|general)\b",
    re.IGNORECASE,
)
_OF_A_SYSTEM = re.compile(r"\b(?:system|notes|agreements|card|precision|acol|sayc)\b|2/1", re.I)


def title_in(text: str) -> str:
    """The first line if it is plainly a title, and not a row, a sentence or a table's heading.

    >>> title_in("Ann and Bob\\n\\nOpening bids\\n1C: Strong"), title_in("Stayman\\n2D: No major")
    ('Ann and Bob', '')
    """
    lines = [line.strip("#*=_- \t") for line in text[:_LOOKED_AT].splitlines()]
    first, following, *_ = [*filter(None, lines), "", ""]
    if len(first) > _LONGEST or len(first.split()) > _MOST_WORDS or not first.isprintable():
        return ""
    if _ROW.search(first) or _NO_TITLE.search(first):
        return ""
    heads_a_table = _ROW.match(following.lstrip("•( ")) or re.search(r"[\t|]", following)
    return "" if heads_a_table and not _OF_A_SYSTEM.search(first) else first
