"""Sorts a file's lines into records, headings, prose and what is only kept."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from conventions.call import CALLS
from conventions.formats.bboalert.aliases import CALL, CONTEXT, EXPLANATION, WHOLE_LINE, Aliases
from conventions.formats.bboalert.codes import calls_in, respelt
from conventions.formats.bboalert.explanations import (
    SCRIPT,
    Explanation,
    is_ignored,
    read_explanation,
)
from conventions.formats.bboalert.lines import Line, check_lines
from conventions.formats.bboalert.options import EVERYWHERE, Option, Situations, read_options
from conventions.formats.bboalert.patterns import is_unanchored
from conventions.formats.imports.result import Trouble, Unread

LONGEST_FIELD = 1000  # Of a context or a call. `+` and lists repeat it at no cost to the file.

_HEADING = re.compile(r" *(#{1,6})(?!#)(.*)")
_BULLET = re.compile(r"( *)[-*] +(?:([^\s,]+) *, *(?=\S))?([^\s,]+)[ ,]*(.*)")
# What may be meant for calls, though it may be misspelt, or be made a comment.
_LIKE_CALLS = re.compile(
    r"(?:[1-7](?:NT|[CDHSNMXY♣♦♥♠])|Db|Rd|[-–—\d_*.+?^$/|#;(){}]|\[[^\[\]]*\]|\\\w|%\w+%)++",
    re.IGNORECASE,
)
_LIKE_A_CALL = re.compile(r"[1-7*_.\]][A-Za-z♣♦♥♠*_.\[(]|Db|Rd|^--$|^//$|\\d|%")
_NEVER_DONE = {
    "script": "scripts are never run",
    "javascript": "scripts are never fetched or run",
    "import": "nothing is fetched from the web; download that file, and import it with this one",
}


@dataclass(eq=False, slots=True)
class Record:
    line: Line
    order: int
    context: str
    call: str
    explanation: Explanation
    where: Situations


@dataclass(eq=False)
class Passage:
    """Some prose, and the records up to the next."""

    heading: tuple[int, str] | None = None  # Its depth and words.
    prose: list[str] = field(default_factory=list)
    option: Option | None = None
    records: list[Record] = field(default_factory=list)
    as_text: list[Line] = field(default_factory=list)  # Lines like records that define nothing.
    for_editors: list[str] = field(default_factory=list)  # Aliases, shortcuts and scripts.

    @property
    def has_rows(self) -> bool:
        return bool(self.records or self.as_text)


class Contents(NamedTuple):
    title: str
    passages: list[Passage]
    options: list[Option]
    unread: list[Unread]


class _Parent(NamedTuple):
    """A record or an item, which the items of a list may continue."""

    column: int
    auction: str | None  # None if it is not known.


def _compact(text: str) -> str:
    return "".join(text.replace("!", "").split())


@lru_cache(maxsize=1 << 6)
def _is_like_calls(text: str) -> bool:
    if calls_in(respelt(text)):
        return True
    return bool(_LIKE_CALLS.fullmatch(text) and _LIKE_A_CALL.search(text))


def _grouped(text: str) -> str:
    return (
        f"({text})" if "|" in text and not re.fullmatch(r"[^()|]*\([^()]*\)[^()|]*", text) else text
    )


def _explained(call: str, texts: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each call field with its explanation and comment. `(2D|2H)` may have one for each call."""
    texts = list(texts)
    while len(texts) > 1 and not texts[-1].strip():
        texts.pop()
    inner = call[1:-1] if call.startswith("(") and call.endswith(")") else call
    calls = inner.split("|")
    if len(texts) == 1 or re.search("[()/]", inner) or len(calls) > len(CALLS):
        calls = [call]
    for at, each in enumerate(calls):
        comment = ",".join(texts[len(calls) :]) if at == len(calls) - 1 else ""
        yield each, texts[min(at, len(texts) - 1)], comment


class _Reader:
    def __init__(self, options: Mapping[str, Option]) -> None:
        self.options = options
        self.aliases = Aliases()
        self.explanation = cache(read_explanation)  # Large files say the same things often.
        self.title = ""
        self.passages = [Passage()]
        self.unread: list[Unread] = []
        self.count = 0
        self.option: Option | None = None
        self.context: str | None = None  # What `+` stands for.
        self.parents: dict[Situations, list[_Parent]] = {}  # For each case of the aliases.

    def read(self, lines: Sequence[Line]) -> None:
        self.option, self.context, self.parents = None, None, {}
        above = ""
        for line in lines:
            if line.keyword:
                self._keyword(line)
            elif not line.text:
                if self.passages[-1].prose:
                    self.passages[-1].prose.append("")
            elif not self._record(line):
                self._words(line.text, above)
            above = "" if line.keyword else line.text

    def _keyword(self, line: Line) -> None:
        if line.keyword == "bboalert":
            title = line.text.partition(",")[2].strip(", ")
            if self.title and title:
                self._words(title)
            self.title = self.title or title
        elif line.keyword == "option":
            self.option = self.options.get(line.argument)
            if line.argument and not self.option:
                self._words(line.argument.replace("@s", ""))
        else:
            self.passages[-1].for_editors.append(line.text)
            if line.keyword in _NEVER_DONE:
                self.unread.append(line.listed(_NEVER_DONE[line.keyword]))
            elif line.keyword == "alias":
                self._alias(line)

    def _alias(self, line: Line) -> None:
        _, *fields = line.text.split(",")
        if len(fields) < 2 or not fields[0]:
            self.unread.append(line.listed("an alias is written Alias,text,replacement"))
        elif not self.option or self.option.is_on:
            where = self.option.where if self.option else EVERYWHERE
            self.aliases.add(fields[0], fields[1], "".join(fields[2:3]), where)

    def _words(self, text: str, above: str = "") -> None:
        if not text.lstrip().startswith("//"):
            self.parents = {}
        if heading := _HEADING.match(text):
            text = heading[2].strip(" #")
            # Several such lines together are one comment, and only its first is a heading.
            earlier = _HEADING.match(above)
            goes_on = earlier and earlier[1] == heading[1] and re.search(r"\w", earlier[2])
            if re.search(r"\w", text) and not goes_on:
                self.passages.append(Passage((len(heading[1]), text)))
                return
        if self.passages[-1].has_rows:
            self.passages.append(Passage())
        self.passages[-1].prose.append(text)

    def _passage(self) -> Passage:
        """The one for a record that comes now."""
        option = self.option
        if option and option.is_on and option.only_says_where:
            option = None
        if self.passages[-1].has_rows and self.passages[-1].option is not option:
            self.passages.append(Passage())
        self.passages[-1].option = option
        return self.passages[-1]

    def _refuse(self, line: Line, cause: str) -> None:
        self.unread.append(line.listed(cause))
        self._passage().as_text.append(line)

    def _record(self, line: Line) -> bool:
        """Reads a line that is meant for a record. Returns whether it is one."""
        cases: dict[tuple[str, ...] | str, Situations] = {}
        context = self.context
        for case in self.aliases.cases:
            self.context = context
            text = self.aliases.applied(line.text, WHOLE_LINE, case)
            bullet = _BULLET.match(text)
            if found := self._item(bullet, case) if bullet else self._fields(text, case):
                cases[found] = cases.get(found, frozenset()) | case
        if cases and self.option:
            self.option.records += 1
        if cases and self.option and not self.option.is_on:
            self._passage().as_text.append(line)
            return True
        for found, where in cases.items():
            if where := where & self.option.where if self.option else where:
                if isinstance(found, str):
                    self._refuse(line, found)
                else:
                    self._add(line, found, where)
        return bool(cases)

    def _aliased(self, text: str, field: str, case: Situations) -> str:
        return _compact(self.aliases.applied(text, field, case))

    def _fields(self, text: str, case: Situations) -> tuple[str, ...] | str | None:
        """An ordinary record's fields, or why it is faulty, or None if it is not meant for one."""
        typed, *rest = text.split(",")
        repeats = _compact(typed) == "+"
        context = self._aliased((self.context or "") if repeats else typed, CONTEXT, case)
        call = self._aliased(rest[0], CALL, case) if rest else ""
        has_context = repeats or _is_like_calls(context) or is_unanchored(context)
        if len(rest) < 2:
            if not (rest and (has_context or (not context and _is_like_calls(call)))):
                return None
            self.parents[case] = []
            before = _compact(self.context or "")
            if not repeats and before not in (context, context[:-2]):
                self.context = None  # A `+` below may be meant for either.
            return "a record has three parts: the auction so far, the call and its meaning"
        is_prose = " " in f"{typed},{rest[0]}".strip() or not call
        if is_prose and not has_context and not _is_like_calls(call):
            return None
        if not repeats:
            self.context = typed[: 2 * LONGEST_FIELD]
        self.parents[case] = []
        if self.context is None:
            return "“+” repeats the auction of the record above, and there is no sound one"
        if max(len(self.context), len(context), len(call)) > LONGEST_FIELD:
            self.context = None
            return f"its auction is longer than {LONGEST_FIELD:,} characters"
        if not is_unanchored(context) and not is_unanchored(call):
            self.parents[case] = [_Parent(-2, _grouped(context) + _grouped(call))]
        return context, call, *(self.aliases.applied(each, EXPLANATION, case) for each in rest[1:])

    def _item(self, bullet: re.Match[str], case: Situations) -> tuple[str, ...] | str | None:
        """As `_fields`, for an item of a list: `- 2C Stayman`, or `- Db,2C to play`."""
        column, theirs, call, text = len(bullet[1]), bullet[2], bullet[3], bullet[4]
        if theirs and not _is_like_calls(self._aliased(call, CALL, case)):
            theirs, call, text = None, theirs, bullet.string[bullet.start(3) :]
        theirs, call = self._aliased(theirs or "--", CONTEXT, case), self._aliased(call, CALL, case)
        if not _is_like_calls(call):
            return None
        parents = self.parents.setdefault(case, [])
        while parents and parents[-1].column >= column - 1:  # One space more is only a slip.
            parents.pop()
        auction = parents[-1].auction if parents else None
        if auction is None or len(auction + theirs + call) > LONGEST_FIELD:
            parents.append(_Parent(column, None))
            return (
                "a list continues the record just above it, and there is none with a clear auction"
            )
        context = auction + _grouped(theirs)
        parents.append(_Parent(column, context + _grouped(call)))
        return context, call, *self.aliases.applied(text, EXPLANATION, case).split(",")

    def _add(self, line: Line, fields: Sequence[str], where: Situations) -> None:
        context, call, *texts = fields
        if SCRIPT.search(f"{context},{call}"):
            self._refuse(line, "a script gives its calls, and scripts are never run")
            return
        if (spelt := (respelt(context), respelt(call))) != (context, call):
            context, call = spelt
            cause = f"read as “{context},{call}”, though BBOalert knows only that spelling"
            self.unread.append(line.listed(cause, Trouble.DOUBT))
        for each, text, comment in _explained(call, texts):
            if is_ignored(text):
                self._refuse(line, "“@I” tells BBOalert to ignore it")
                continue
            if script := SCRIPT.search(text):
                cause = f"scripts are never run, so “{script[0]}” stands as it is in the meaning"
                self.unread.append(line.listed(cause, Trouble.DOUBT))
            self.count += 1
            check_lines(self.count)
            explanation = self.explanation(text, comment)
            self._passage().records.append(
                Record(line, self.count, context, each, explanation, where)
            )


def read_contents(files: Sequence[Sequence[Line]], picked: Mapping[str, bool]) -> Contents:
    """The files are read as one, in order. Raises Unreadable past the limits on aliases."""
    names = (line.argument for lines in files for line in lines if line.keyword == "option")
    options = read_options(filter(None, names), picked)
    reader = _Reader(options)
    for lines in files:
        reader.read(lines)
    return Contents(reader.title, reader.passages, list(options.values()), reader.unread)
