"""Splits a line into a record's fields, with its aliases replaced and its auction in full."""

import re
from typing import NamedTuple

from conventions.formats.bboalert.aliases import CALL, CONTEXT, EXPLANATION, WHOLE_LINE, Aliases
from conventions.formats.bboalert.codes import calls_in, respelt
from conventions.formats.bboalert.options import Situations
from conventions.formats.bboalert.patterns import is_unanchored

LONGEST_FIELD = 1000  # Of a context or a call. `+` and lists repeat it at no cost to the file.

_ITEM = re.compile(r"( *)[-*] +(?:([^\s,]+) *, *(?=\S))?([^\s,]+)[ ,]*(.*)")
_COMMENT = re.compile(r"\s*+(?:#++|;++|//++(?!\s*,))(.*)")
# What may be meant for calls, though it may be misspelt.
_LIKE_CALLS = re.compile(
    r"(?:[1-7](?:NT|[CDHSNMXY♣♦♥♠])|Db|Rd|[-–—\d_*.+?^$/|(){}]|\[[^\[\]]*\]|\\\w|%\w+%)++",
    re.IGNORECASE,
)
_LIKE_A_CALL = re.compile(r"[1-7*_.\]][A-Za-z♣♦♥♠*_.\[(]|Db|Rd|^//$|\\d|%")
_CODE = "(?:[1-7][CDHSN]|--|Db|Rd|__)"
_PLAINLY_A_RECORD = re.compile(rf"(\+|{_CODE}*+(?<![CDHSN])|{_CODE}{{2,}}+),{_CODE},")
_WITHOUT_COMMAS = re.compile(rf"\s*+(\+|{_CODE}{{2,}}+)[\s;，]++{_CODE}[\s;，]")
_THREE_PARTS = (
    "a record has three parts, with commas between: the auction, the call and its meaning"
)


class Fields(NamedTuple):
    context: str
    call: str
    texts: tuple[str, ...]  # The explanation, and whatever follows further commas.


class Fault(NamedTuple):
    """Why a line that is meant for a record is none."""

    cause: str


class _Parent(NamedTuple):
    """A record or an item, which the items of a list may continue."""

    column: int
    auction: str | None  # None if it is not known.


def _compact(text: str) -> str:
    return "".join(text.replace("!", "").split())


def _is_like_calls(text: str) -> bool:
    if _LIKE_CALLS.fullmatch(text) and _LIKE_A_CALL.search(text):
        return True
    return is_unanchored(text) or bool(calls_in(respelt(text)))


def _grouped(text: str) -> str:
    """The pattern, such that another may be joined to it."""
    is_enclosed = re.fullmatch(r"[^()|]*\([^()]*\)[^()|]*", text)
    return f"({text})" if "|" in text and not is_enclosed else text


class FieldReader:
    """Reads the lines of one file, in order."""

    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases
        self._context: str | None = None  # What `+` stands for, as it was typed.
        self._parents: dict[Situations, list[_Parent]] = {}  # For each case of the aliases.

    def read(self, line: str) -> dict[Fields | Fault, Situations]:
        """What the line is in each situation. It is empty for a line of words."""
        found: dict[Fields | Fault, Situations] = {}
        context = self._context
        for case in self._aliases.cases:
            self._context = context
            text = self._aliases.applied(line, WHOLE_LINE, case)
            item = _ITEM.match(text)
            if reading := self._item(item, case) if item else self._record(text, case):
                found[reading] = found[reading] | case if reading in found else case
        if not found and not line.lstrip().startswith("//"):
            self._parents = {}  # A list below these words may be about anything.
        return found

    def _aliased(self, text: str, field: str, case: Situations) -> str:
        return _compact(self._aliases.applied(text, field, case))

    def _broken(self, context: str, cause: str) -> Fault:
        """If the line has another auction than the record above, a `+` below could mean either."""
        if context != "+" and _compact(self._context or "") not in (context, context[:-2]):
            self._context = None
        self._parents = {}
        return Fault(cause)

    def _record(self, text: str, case: Situations) -> Fields | Fault | None:
        if comment := _COMMENT.match(text):
            record = _PLAINLY_A_RECORD.match(_compact(comment[1]))
            return self._broken(record[1], "it is a comment") if record else None
        if record := _WITHOUT_COMMAS.match(text):
            return self._broken(record[1], _THREE_PARTS)
        typed, *rest = text.split(",")
        if not rest:
            return None
        repeats = _compact(typed) == "+"
        context = self._aliased((self._context or "") if repeats else typed, CONTEXT, case)
        call = self._aliased(rest[0], CALL, case)
        has_context, has_call = repeats or _is_like_calls(context), _is_like_calls(call)
        if len(rest) < 2 or not (has_call or len(rest[0].split()) == 1):
            is_meant = has_context or (has_call and not context)
            return self._broken(_compact(typed), _THREE_PARTS) if is_meant else None
        if not has_context and not has_call and " " in f"{typed},{rest[0]}".strip():
            return None
        if not repeats:
            self._context = typed
        if self._context is None:
            return self._broken("+", "“+” repeats the auction above, and that is not clear")
        if max(len(self._context), len(context), len(call)) > LONGEST_FIELD:
            self._context = None
            return self._broken("+", f"its auction is longer than {LONGEST_FIELD:,} characters")
        is_open = is_unanchored(context) or is_unanchored(call)
        self._parents[case] = [_Parent(-2, None if is_open else _grouped(context) + _grouped(call))]
        texts = [self._aliases.applied(each, EXPLANATION, case) for each in rest[1:]]
        return Fields(context, call, tuple(texts))

    def _item(self, item: re.Match[str], case: Situations) -> Fields | Fault | None:
        """An item of a list: `- 2C Stayman`, or `- Db,2C to play`."""
        column, theirs, call, text = len(item[1]), item[2], item[3], item[4]
        if theirs and not _is_like_calls(self._aliased(call, CALL, case)):
            theirs, call, text = None, theirs, item.string[item.start(3) :]
        theirs, call = self._aliased(theirs or "--", CONTEXT, case), self._aliased(call, CALL, case)
        if not _is_like_calls(call):
            return None
        parents = self._parents.setdefault(case, [])
        while parents and parents[-1].column >= column - 1:  # One space more is only a slip.
            parents.pop()
        auction = parents[-1].auction if parents else None
        if auction is None or len(auction + theirs + call) > LONGEST_FIELD:
            parents.append(_Parent(column, None))
            return Fault("a list continues the record just above it, and none has a clear auction")
        context = auction + _grouped(theirs)
        parents.append(_Parent(column, context + _grouped(call)))
        texts = self._aliases.applied(text, EXPLANATION, case).split(",")
        return Fields(context, call, tuple(texts))
