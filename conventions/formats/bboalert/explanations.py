"""A record's explanation, as a meaning."""

import html
import re
from typing import NamedTuple

from conventions.notation.symbols import symbol_of
from conventions.notation.text import plain_spaces

SCRIPT = re.compile(r"%[A-Za-z_]\w*%")
_CONTROL_TAG = re.compile(r"@[TtDdAI]")
# The others are in an entity, or are a number sign: `5+#`, or `#!Hs` for the number of hearts.
_TO_CHAT = re.compile(r"(?<!&)(?<!\d\+)(?:(?<=\w)#|#(?!![CDHScdhs]s))")
_SEE_CHAT = re.compile(r"(?:(?:please|pls) )?(?:read|see) (?:the )?chat\W*", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,30};")
_SUIT_MARK = re.compile(r"!([CDHScdhs])(?![a-z]{2})")
_NOTRUMP_MARK = re.compile(r"!NT?\b")


class Explanation(NamedTuple):
    meaning: str
    alert: bool
    comment: str  # What follows the next comma. BBOalert does not show it.


def plain_lines(text: str) -> list[str]:
    """The text's lines as BBO shows them.

    >>> plain_lines("5+  !Hs &amp; 4!c<br>to 2!N")
    ['5+ ♥s & 4♣', 'to 2NT']
    """
    lines = []
    for typed in _LINE_BREAK.split(text):
        line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), typed.replace("&comma;", ","))
        line = _NOTRUMP_MARK.sub("NT", _SUIT_MARK.sub(symbol_of, plain_spaces(line)))
        if words := line.split():
            lines.append(" ".join(words))
    return lines


def is_ignored(text: str) -> bool:
    return "@I" in text


def read_explanation(text: str, comment: str = "") -> Explanation:
    """What goes to the chat starts a new line.

    >>> read_explanation("@A@TMulti#Weak in a major")[:2]
    ('Multi\\nWeak in a major', True)
    """
    in_box, *in_chat = _TO_CHAT.split(_CONTROL_TAG.sub("", text), maxsplit=1)
    lines, more = plain_lines(in_box), plain_lines("".join(in_chat))
    said = " ".join(lines)
    if more and (_SEE_CHAT.fullmatch(said) or more[0].startswith(f"{said} ")):
        lines = []
    aside = " ".join(plain_lines(comment)) if comment else ""
    return Explanation("\n".join(lines + more), "@A" in text, aside)
