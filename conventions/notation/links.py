"""Where a BBO handviewer link or forum diagram ends, and what its parameters are."""

import re
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from conventions.errors import Unreadable
from conventions.notation.runs import BRACKETED, is_run
from conventions.notation.text import ANY_CASE

HANDVIEWER = r"\[hv=|handviewer\.html\?"
START = rf"{HANDVIEWER} | [?&;](?=lin=)"
_NAMES = {"lin", "a", "b", "d", "v", "n", "e", "s", "w", "nn", "en", "sn", "wn"}
_START = re.compile(START, ANY_CASE | re.VERBOSE)
_NEXT_LINK = re.compile(
    rf"https?:// | {HANDVIEWER} | \?lin= | \n(?=.+[&;]lin=)", ANY_CASE | re.VERBOSE
)
_IS_LIN = re.compile(r"(?:^|[&;])lin=", ANY_CASE)
# No sentence has these, so a link runs at least as far as the last of them.
_PARAMETER = re.compile(r"(?:^|&(?:amp;)?)\w++=", ANY_CASE)
_PARAMETER_OR_BAR = re.compile(rf"{_PARAMETER.pattern}|\||%7C", ANY_CASE)
_WORD = re.compile(rf"""(?:{BRACKETED} | [^\s"“”<>\[\])])*+""", re.VERBOSE)
_PUNCTUATION = ".,;:?'’\"”>"
_MOST_WRAPS = 20  # Of a link's last value.
_HAND = re.compile(r"[SHDC. ]*+(?:(?:10|[2-9TJQKAX])[SHDC. ]*+){13}", ANY_CASE)
# Old links escape Latin-1 bytes, which are not UTF-8.
_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


class HandviewerLink(NamedTuple):
    """A link or diagram that was found in a text."""

    query: str
    end: int  # Where the text goes on after it.

    @property
    def fields(self) -> dict[str, str]:
        return _fields(self.query)


def _spaced(query: str, name: str, value: str) -> str:
    """The value with each + that means a space replaced. Some programs leave "16+" as it is."""
    if "%20" in query or " " in query:
        return value
    if name in ("a", "lin") and not re.search("%2B|%7C", query, ANY_CASE):
        return re.sub(r"(?<!\d)\+(?![|),;]|\Z)", " ", value)
    return value.replace("+", " ")


def _character(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))


def _fields(query: str) -> dict[str, str]:
    written = {}
    for parameter in re.split(r"&(?:amp;)?(?=\w+=|\Z)", query):
        name, _, value = parameter.partition("=")
        written[name.lower()] = value
    fields = {}
    for name in written.keys() & _NAMES:
        value = _spaced(query, name, written[name])
        value = re.sub(r"%u(?!D[89A-F])([0-9A-F]{4})", _character, value, flags=ANY_CASE)
        value = unquote(value, errors="surrogateescape").translate(_LATIN_1)
        fields[name] = value.replace("\0", "").strip()
    return fields


def _is_whole(parameter: str) -> bool:
    """Whether it is a hand or an auction, with no other words."""
    fields = _fields(parameter)
    if "a" in fields:
        return is_run(fields["a"])
    return any(_HAND.fullmatch(fields.get(seat, "")) for seat in "nesw")


def _length(lines: list[str], syntax: re.Pattern[str]) -> int:
    """How much of these lines, joined, is the link rather than the words after it."""
    text, parameter, value = "".join(lines), 0, 0
    for found in syntax.finditer(text):
        parameter, value = found.span()
    ends = [end for end in accumulate(map(len, lines)) if end >= value][:_MOST_WRAPS]
    for end in reversed(ends):
        if _is_whole(text[parameter:end].rstrip(_PUNCTUATION)):
            return end
    word = _WORD.match(text, value, ends[0])
    return word.end() if word else value


def link_at(text: str, start: int) -> HandviewerLink:
    """The link whose parameters begin there. A mail program may have wrapped it."""
    following = _NEXT_LINK.search(text, start)
    part = text[start : following.start() if following else len(text)]
    if text[start - 1] == "=" and "]" in part:
        markup = part.partition("]")[0]
        return HandviewerLink("".join(map(str.strip, markup.split("\n"))), start + len(markup) + 1)
    first, *later = part.split("\n")
    syntax = _PARAMETER_OR_BAR if _IS_LIN.search(first) else _PARAMETER
    lines = [first.strip()]
    for line in map(str.strip, later):
        if not line or (" " in line and not syntax.search(line, 1)):
            break
        lines.append(line)
    length = _length(lines, syntax)
    used = sum(end < length for end in accumulate(map(len, lines)))
    end = start + len("\n".join([first, *later[:used]]))
    return HandviewerLink("".join(lines)[:length].rstrip(_PUNCTUATION), end)


def handviewer_fields(text: str) -> dict[str, str] | None:
    """The parameters of the one link or diagram in the text; None for other text."""
    found = _START.search(text)
    if found is None:
        return None
    link = link_at(text, found.end())
    if _START.search(text, link.end):
        raise Unreadable("it holds several diagrams; paste just one")
    if "lin" in link.fields:
        raise Unreadable("it is the record of a whole board")
    return link.fields
