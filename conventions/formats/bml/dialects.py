"""Arranges BML's lines into tables, settling what its dialects allow and our own tables do not."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from conventions.call import PASS, SPADES, Call
from conventions.formats.bml.blocks import has_loose_calls
from conventions.formats.bml.faults import ListedLine, doubt
from conventions.formats.bml.links import pointer_in
from conventions.formats.bml.reused import reread_letters
from conventions.formats.bml.words import (
    Worded,
    heading_in_words,
    is_described,
    with_floor,
    worded_parts,
)
from conventions.formats.imports.result import Trouble
from conventions.system import Scope
from conventions.tables.lines import Line
from conventions.tables.outline import Outline, Parts, heads_rows, row_parts
from conventions.tables.patterns import Head, Pattern, Variable
from conventions.tables.syntax import Table, WrittenRow

_LIKE_A_ROW = re.compile(r"\(?\d(?:[A-Za-z]|![cdhs]\b)|\.\.|[#>]|[^=]{0,40} =(?: |$)|\S+$")
# A suit mark is lower case, and only a plural or a holding joins it: `!hs`, `!dKQ`, but `!cue`.
_ALERT = re.compile(r"!(?![cdhs](?:s|[AKQJTx\d]*)(?![^\W\d_]))\s*")
_CAPITAL_SUIT = re.compile(r"![CDHS](?:s|[AKQJx]+)?(?![\w/-])")
_GOES_ON = re.compile(r"(?:is|are|and|or|but|if|possible|allowed|ok)\b")
_UNFINISHED = re.compile(r"(?:,|\b(?:and|or|with|after|over|than|to|not|have))$")
_END_OF_BRACKET = re.compile(r"\) *(?:= *)?")
_READ_AS_TEXT = "read as more of the meaning above, though it starts like a call"


def text_lines(row: WrittenRow) -> list[str]:
    """The row as it was typed, with the lines that continued it."""
    first, *more = row.meaning.split("\n")
    is_repeated = row.text.endswith(first) or any(map(is_described, row.patterns))
    return [row.text, *(more if is_repeated else [first, *more])]


def _is_wrapped_meaning(row: WrittenRow) -> bool:
    return not (row.patterns or row.children or _LIKE_A_ROW.match(row.text))


def _is_words(text: str) -> bool:
    is_row = _LIKE_A_ROW.match(text) or row_parts(text).head
    return text == "." or (bool(text) and not is_row)


def _set_floors(rows: Iterable[WrittenRow]) -> None:
    """Starts each `higher` above the bids of the rows that stand over it."""
    highest: dict[bool, Call] = {}  # By side.
    for row in rows:
        if len(row.patterns) == 1:
            (pattern,) = row.patterns
            if pattern.ours in highest:
                row.patterns = (with_floor(pattern, highest[pattern.ours].above()),)
            for term in pattern.terms:
                bid = Call.bid(term.level, SPADES) if isinstance(term, Variable) else term
                if isinstance(bid, Call) and bid.is_bid:
                    highest[pattern.ours] = max(bid, highest.get(pattern.ours, bid))


class BmlOutline(Outline):
    """Reads one block of BML. `doubts` gathers the lines that could be read two ways."""

    reads_links = False

    def __init__(self, order: Iterator[int], scope: Scope) -> None:
        super().__init__("", order, scope)
        self.doubts: list[ListedLine] = []

    def read(self, lines: Iterable[Line]) -> list[Table]:
        for table in super().read(lines):
            self._mend(table.rows)
            self._adopt(table)
            self.doubts += reread_letters(table)
        return self.tables

    def worded_parts(self, line: Line, plain: Parts) -> Parts | None:
        if plain.head:
            return None if plain.equals else heading_in_words(line.text)
        if parts := worded_parts(line.text, heads_rows(line, self.below)):
            return parts
        pointer = pointer_in(line.text)
        if pointer and pointer.is_alone:  # "System on", in the place of a row.
            return Parts(line.text, Head((Pattern((Worded("link"),)),), False), False, 0)
        return None

    def hint(self, text: str, word: str) -> str:
        if "=" not in text and worded_parts(f"{word} =", heads_rows=False):
            return " by itself. If the line is a row, put = between its call and its meaning"
        return ". Write a call such as 2H or 3CD, or a word such as cue, raise, new or others"

    def _doubt(self, line: Line, cause: str) -> None:
        self.doubts.append(ListedLine(line.number, line.text, cause, Trouble.DOUBT))

    def continues_meaning(self, line: Line, parts: Parts) -> bool:
        """As in notes, but a line that starts with a call is judged by its looks too."""
        assert self.last is not None
        row, above, its = self.last
        indent = line.column - above.column
        if parts.head is None or indent <= 0 or not row.meaning:
            return super().continues_meaning(line, parts)
        last, words = parts.head.patterns[-1], line.text[parts.meaning_at :]
        if last.alert or _ALERT.match(words) or heads_rows(line, self.below):
            return False
        is_aligned, is_usual = indent == its.meaning_at, indent in self.indents
        lacks_equals = its.equals and not parts.equals
        is_sentence = self._is_in_sentence(line, parts)
        if is_aligned and (lacks_equals or (is_sentence and not (is_usual and parts.equals))):
            # `5M` and `4m` are lengths as often as calls.
            is_length = lacks_equals and not isinstance(last.terms[0], Call)
            if not (is_length or (its.equals and is_sentence)):
                self._doubt(line, _READ_AS_TEXT)
            return True
        if lacks_equals and _GOES_ON.match(words):
            self._doubt(line, _READ_AS_TEXT)
            return True
        if is_aligned and not is_usual:
            self._doubt(line, "read as a call, though it stands in the column of the meaning above")
        return False

    def _is_in_sentence(self, line: Line, parts: Parts) -> bool:
        """Whether it reads on from the line above, or into a line below that is no row."""
        assert self.last is not None
        row, above, _ = self.last
        text_above = self.more.get(row, [above.text])[-1]
        if self.below.column == line.column and _is_words(self.below.text):
            return True
        goes_on = _GOES_ON.match(line.text, parts.meaning_at) or _UNFINISHED.search(text_above[-9:])
        return bool(goes_on) and not parts.equals

    def add(self, row: WrittenRow, line: Line, is_prefix: bool = False) -> None:
        has_wider_steps = any(indent > 1 for indent in self.indents)
        super().add(row, line, is_prefix)
        if row.patterns and has_wider_steps and len(self.open) > 1:
            parent = self.open[-2]
            if line.column - parent.column == 1 and not parent.takes_level_rows:
                above = row_parts(parent.row.text).word
                self._doubt(line, f"read as the call after {above}, though only one space deeper")

    def _mend(self, rows: list[WrittenRow], is_top: bool = True) -> None:
        """Accepts what BML allows and notes do not, and refuses what only notes allow."""
        _set_floors(rows)
        for row in rows:
            if row.patterns and is_described(row.patterns[-1]):
                row.meaning = _END_OF_BRACKET.sub(": ", row.meaning, count=1).removesuffix(": ")
            if row.is_prefix and row.lacks_blank_line:
                row.mistake = ""
            elif row.use or row.define or row.is_text:
                row.mistake = f"“{row.text.split()[0]}” is not BML"
            elif not all(row.scope):
                row.mistake = row.mistake or "the #SEAT or #VUL above it is not understood"
            if row.children and row.meaning and row_parts(row.text).equals:
                wrapped = list(takewhile(_is_wrapped_meaning, row.children))
                row.meaning = "\n".join([row.meaning, *(t for w in wrapped for t in text_lines(w))])
                del row.children[: len(wrapped)]
            if not row.mistake and has_loose_calls(row.text):
                row.mistake = "join calls with “-” for a sequence, or with “/” for alternatives"
            if not row.mistake:
                self._take_alert(row)
            if is_top and not row.mistake:
                self._doubt_seat(row)
            self._mend(row.children, is_top=False)

    def _doubt_seat(self, row: WrittenRow) -> None:
        """Lists `P-1S` as a doubt, since players write it for any opening after a pass."""
        following = [row.patterns[1:], *(child.patterns for child in row.children)]
        after = next(filter(None, following), ())
        starts_with_pass = row.patterns[0].ours and row.patterns[0].terms == (PASS,)
        if starts_with_pass and after and after[0].ours:
            cause = "read as an opening in third seat only; #SEAT 34 would cover fourth seat too"
            self.doubts.append(doubt(row, cause))

    def _take_alert(self, row: WrittenRow) -> None:
        if mark := _ALERT.match(row.meaning):
            if suit := _CAPITAL_SUIT.match(row.meaning):
                cause = f"“{suit[0]}” is read as an alert, since a suit mark is lower case"
                self.doubts.append(doubt(row, cause))
            row.patterns = (*row.patterns[:-1], row.patterns[-1]._replace(alert=True))
            row.meaning = row.meaning[mark.end() :]

    def _adopt(self, table: Table) -> None:
        """Gives a bare `1N-2C` the rows in its own column, as a prefix that lacks its dash."""
        first, *rest = table.rows
        is_sequence = len(first.patterns) > 1 or (not first.patterns and "-" in first.text)
        is_bare = not (first.meaning or first.children or first.text.startswith("#"))
        if is_sequence and is_bare and all(len(row.patterns) < 2 for row in rest):
            first.children, table.rows = rest, [first]
        sequence = None
        for row in table.rows:
            if len(row.patterns) > 1 or (row.is_prefix and row.children):
                sequence = row_parts(row.text).word
            elif sequence and row.patterns and not row.mistake:
                cause = f"read as an opening, since it is not indented below {sequence}"
                self.doubts.append(doubt(row, cause))
