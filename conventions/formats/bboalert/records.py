"""Sorts a file's lines into records, headings, prose and what is only kept."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from conventions.call import CALLS
from conventions.formats.bboalert.aliases import Aliases
from conventions.formats.bboalert.codes import respelt
from conventions.formats.bboalert.explanations import (
    SCRIPT,
    Explanation,
    is_ignored,
    read_explanation,
)
from conventions.formats.bboalert.fields import Fault, FieldReader, Fields
from conventions.formats.bboalert.lines import Line, check_lines
from conventions.formats.bboalert.options import EVERYWHERE, Option, Situations, read_options
from conventions.formats.imports.result import Trouble, Unread

_HEADING = re.compile(r" *(#{1,6})(?!#)(.*)")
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

    def read(self, lines: Sequence[Line]) -> None:
        fields, above = FieldReader(self.aliases), ""
        self.option = None
        for line in lines:
            if line.keyword:
                self._keyword(line)
            elif not line.text:
                if self.passages[-1].prose:
                    self.passages[-1].prose.append("")
            elif readings := fields.read(line.text):
                self._record(line, readings)
            else:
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

    def _record(self, line: Line, readings: Mapping[Fields | Fault, Situations]) -> None:
        if self.option:
            self.option.records += 1
            if not self.option.is_on:
                self._passage().as_text.append(line)
                return
        for reading, case in readings.items():
            if where := case & self.option.where if self.option else case:
                if isinstance(reading, Fault):
                    self._refuse(line, reading.cause)
                else:
                    self._add(line, reading, where)

    def _add(self, line: Line, fields: Fields, where: Situations) -> None:
        context, call, texts = fields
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
