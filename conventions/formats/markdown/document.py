"""Arranges a file's lines into headings, paragraphs and outlines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from conventions.formats.markdown.calls import (
    A_SENTENCE,
    level_of,
    may_be_length,
    only_calls,
)
from conventions.formats.markdown.cells import as_grid, is_header, items_in
from conventions.formats.markdown.cues import describes_hand, read_cue
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import DEEPEST, Item, has_rows
from conventions.formats.markdown.lines import Kind, Line


@dataclass(eq=False)
class Heading:
    number: int
    text: str
    depth: int  # From 1, among the headings over it.
    is_marked: bool = True  # Otherwise it is only a short line, and its depth is a guess.
    is_aside: bool = False
    anchors: list[str] = field(default_factory=list)


class Return(NamedTuple):
    """The end of an admonition. What follows belongs to the heading of this depth again."""

    depth: int


class Prose(NamedTuple):
    """A paragraph, code, a comment, a rule, or a table with no rows of calls."""

    lines: Sequence[Line]
    auction: str = ""  # That it shows, if it is a grid.

    @property
    def is_hidden(self) -> bool:
        return self.lines[0].kind is Kind.COMMENT


class Outline(NamedTuple):
    items: list[Item]
    header: Sequence[str] = ()
    lines: Sequence[Line] = ()  # If it is a table of cells.


Block = Heading | Return | Prose | Outline

_LIKE_A_ROW = re.compile(
    r"(?i)(?:(?:any |all )?others?(?: suits?| bids?)?|higher|new suits?|any (?:bid|suit|call)|else"
    r"|(?:next|\w+st|\w+nd|third|\w+th) step|steps? \d|(?:jump )?(?:raise|cue(?:[- ]?bid)?)"
    r"|jump shift)\b(?! (?:\w+ ){0,2}(?:is|are|by|of)\b)"
    r"|\d(?:NT|[♣♦♥♠])\+|[089](?:NT|[♣♦♥♠])|[1-7] ?!?\w{1,3} ?[:=⇒]"
)
_PLAYERS = re.compile(
    r"(?i)(?:(?:opener|responder|west|north|east|south|[wnes]|[lr]ho|you|partner)(?: |$))+"
)
_VERB = re.compile(r"\b(?:is|are|be|was|will|can|may|applies|apply)\b")
_TITLE = 80


def _item(line: Line) -> Item:
    row = line.row
    if row and row.objection:
        return Item(line.number, line.text, None, line.bullet, row.objection)
    if row and not (row.is_title or row.is_open):
        return Item(line.number, line.text, row, line.bullet)
    return Item(line.number, line.text, None, line.bullet)


def _style(bullet: str, above: str) -> str:
    """What bullets of one level have in common. Pasted lists may have no other sign of depth."""
    if bullet in ("-", "*", "+"):
        return "-"
    if re.fullmatch(r"\(?[ivx]+[.)]", bullet) and not (bullet[:-1] == "i" and above[:-1] == "h"):
        return "i"
    return re.sub(r"[a-z](?=[.)])", "a", re.sub(r"\d+", "1", bullet)).rstrip(".")


class _Open(NamedTuple):
    indent: int
    style: str
    item: Item


class _Nesting:
    """Puts each item below the one that it is indented under."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.open: list[_Open] = []

    def add(self, item: Item, indent: int, may_repeat: bool = False) -> None:
        style = _style(item.bullet, self.open[-1].item.bullet if self.open else "")
        # One space more is a slip of the hand, or a longer number.
        while self.open and self.open[-1].indent > indent + 1:
            self.open.pop()
        level = [at for at, each in enumerate(self.open) if each.indent >= indent - 1]
        beside = [at for at in level if self.open[at].style == style or not style]
        if beside:
            same = self.open[beside[0]].item
            if may_repeat and same.row and item.row and same.row.calls == item.row.calls:
                del self.open[beside[0] + 1 :]
                return
            if self.open[beside[0]].indent != indent and item.row:
                item.row = item.row._replace(
                    objection="it is one space out of line with the rows beside it"
                )
            del self.open[beside[0] :]
        if len(self.open) >= DEEPEST:
            item.row, item.objection = None, "it is nested too deeply"
            self.open.pop()
        (self.open[-1].item.children if self.open else self.items).append(item)
        self.open.append(_Open(indent, style, item))

    def add_cells(self, line: Line, header: Sequence[str]) -> None:
        found = list(items_in(line, header))
        for each in found:
            self.add(each.item, 4 * each.column, may_repeat=each is not found[-1])


def _leads_rows(item: Item) -> bool:
    """Whether it reads as the title of the rows that follow it at its own depth."""
    if item.children:
        return False
    if item.row:
        return len(item.row.calls) > 1 and not item.row.meaning
    text = plain(item.text)
    if text.endswith((":", "?")):
        return True
    if len(text.split()) > 7 or text.endswith(".") or _VERB.search(text) or _LIKE_A_ROW.match(text):
        return False
    cue = read_cue(text)
    return cue.is_conditional or (bool(cue.sequences) and (cue.is_after or cue.is_opening))


def _is_length(item: Item, parent: Item) -> bool:
    """Whether it describes the hand of the row above, as "5♠, 4♥" does."""
    if not (item.row and parent.row) or item.row.is_set_off or item.children:
        return False
    last, above = item.row.calls[0], parent.row.calls[-1]
    is_far = level_of(last.terms[0]) > level_of(above.terms[0]) + 1
    return is_far and may_be_length(last) and not re.match(r"(?!with)[^\W\d]", item.row.meaning)


def _is_remark(item: Item) -> bool:
    """Whether it is a sentence about a call, such as "2♠ excludes weak hands."."""
    row = item.row
    if row is None or row.is_set_off or item.children or len(row.calls) > 1:
        return False
    return row.meaning[:1].islower() and row.meaning.endswith(".")


def _settled(items: list[Item], parent: Item | None = None) -> list[Item]:
    """The items, with rows put below the text that leads into them, and near misses marked."""
    if parent and all(_is_length(item, parent) for item in items if item.row):
        for item in items:
            if item.row:
                item.row, item.objection = None, "read as a length; for a call, put “:” after it"
    rows = [item for item in items if item.row]
    if len(rows) == 1 and parent is None and _is_remark(rows[0]):
        rows[0].row, rows[0].objection = None, A_SENTENCE
    is_table = any(item.row for item in items) or bool(parent and parent.row)
    settled: list[Item] = []
    leader = None
    for item in items:
        item.children = _settled(item.children, item)
        text = plain(item.text)
        is_among_rows = is_table or re.match(r"(?i)(?:\w+ )?step\b", text)
        if is_among_rows and not (item.row or item.objection) and _LIKE_A_ROW.match(text):
            item.objection = "it does not start with a call"
        if _leads_rows(item):
            leader = item
        elif leader and item.row and len(item.row.calls) == 1:
            leader.children.append(item)
            continue
        elif item.row or has_rows(item.children):
            leader = None
        elif leader and leader.children:
            leader.children.append(item)
            continue
        settled.append(item)
    for item in settled:
        if item.row and not item.row.meaning and item.children:
            _take_meaning(item)
    return settled


def _take_meaning(item: Item) -> None:
    """Gives a bare call the text below it for its meaning."""
    assert item.row is not None
    texts = []
    for child in item.children:
        if child.row or child.children or child.objection:
            break
        texts.append(plain(child.text, keeps_addresses=True))
    item.row = item.row._replace(meaning="\n".join(texts))
    item.text = " ".join([item.text, *(child.text for child in item.children[: len(texts)])])
    del item.children[: len(texts)]


def _is_row(line: Line | None) -> bool:
    if line is None or line.kind not in (Kind.TEXT, Kind.CELLS):
        return False
    if line.kind is Kind.CELLS:
        return not is_header(line)
    return _item(line).row is not None


def _starts_outline(line: Line, below: Line | None, is_open: bool) -> bool:
    """Whether a line of text with no bullet is a row, and not a heading or a sentence."""
    row = _item(line).row
    if row is None:
        return False
    if not row.meaning:
        is_among_rows = is_open and not line.after_blank and len(row.calls) == 1
        has_meaning_below = below and below.indent > line.indent and not _is_row(below)
        return is_among_rows or bool(has_meaning_below) or (line.indent > 0 and is_open)
    if row.is_set_off or (is_open and not line.after_blank):
        return True
    is_bold = re.fullmatch(r"(\*\*|__)[^*_]+\1", line.text)
    if is_bold and below and (below.bullet or below.kind is Kind.CELLS):
        return False
    is_sentence = line.text.endswith(".") or len(line.text) > _TITLE
    return (
        not is_sentence
        or (_is_row(below) and not (below and below.bullet))
        or (is_open and not row.meaning[0].islower())
    )


def _paired(lines: Sequence[Line]) -> list[Line]:
    """The lines, joined in pairs where a pasted table has given each of its cells a line."""

    def is_pair(at: int) -> bool:
        pair = lines[max(at, 0) : at + 2]
        if len(pair) < 2 or any(line.kind is not Kind.TEXT or line.bullet for line in pair):
            return False
        return bool(only_calls(plain(pair[0].text))) and not _is_row(pair[1])

    paired, at = [], 0
    while at < len(lines):
        line = lines[at]
        is_defined = lines[at + 1 : at + 2] and lines[at + 1].text.startswith(": ")
        if is_pair(at) and (is_defined or is_pair(at + 2) or is_pair(at - 2)):
            text = f"{line.text.rstrip(':')}: {lines[at + 1].text.removeprefix(': ')}"
            line, at = Line(line.number, Kind.TEXT, text, line.indent), at + 1
        paired.append(line)
        at += 1
    return paired


def _tables(lines: Sequence[Line]) -> Iterator[Prose | Outline]:
    """A table between bars."""
    header = [plain(cell) for cell in lines[0].cells] if is_header(lines[0]) else []
    if auction := as_grid(lines):
        yield Prose(lines, auction)
        return
    nesting = _Nesting()
    for line in lines[bool(header) :]:
        nesting.add_cells(line, header)
    items = _settled(nesting.items)
    yield Outline(items, header, lines) if has_rows(items) else Prose(lines)


def _grid_end(lines: Sequence[Line], start: int) -> int:
    """Where the lines that show an auction in columns end. It is `start` if there are none."""
    end = start
    for line in lines[start : start + 12]:
        words = plain(line.text).replace("|", " ").split()
        is_calls = all(only_calls(word) or word in "-–??" for word in words)
        is_players = end == start and len(words) in (2, 4) and _PLAYERS.fullmatch(" ".join(words))
        if line.bullet or (end > start and line.after_blank) or not (is_calls or is_players):
            break
        end += 1
    return end if end > start + 1 and as_grid(lines[start:end]) else start


def _body(lines: Sequence[Line]) -> Iterator[Prose | Outline]:
    """What stands between two headings, or a heading and a table between bars."""
    nesting, at = _Nesting(), 0
    header: list[str] = []
    held: list[Line] = []  # The lines of the outline, while they all have cells.

    def finished() -> Iterator[Prose | Outline]:
        nonlocal nesting, header, held
        items = _settled(nesting.items)
        is_cells = bool(held) and all(line.kind is Kind.CELLS for line in held)
        if is_cells and not has_rows(items):
            yield Prose(held)
        elif items:
            yield Outline(items, header, held if is_cells else ())
        nesting, header, held = _Nesting(), [], []

    while at < len(lines):
        line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else None
        is_open = bool(nesting.open)
        if (line.after_blank or not is_open) and (end := _grid_end(lines, at)) > at:
            yield from finished()
            yield Prose(lines[at:end], as_grid(lines[at:end]))
            at = end
            continue
        at += 1
        if line.kind is Kind.CELLS:
            is_named = header == [plain(cell) for cell in line.cells]
            if is_header(line) and (is_named or line.after_blank or not held) and _is_row(below):
                yield from finished()
                header = [plain(cell) for cell in line.cells]
            else:
                nesting.add_cells(line, header)
        elif line.kind is Kind.TEXT and (
            (line.bullet and not _is_numbered_title(line, below))
            or (is_open and line.indent > nesting.open[0].indent + 1)
            or _starts_outline(line, below, is_open)
            or (is_open and not line.after_blank and _is_near_miss(line))
        ):
            nesting.add(_item(line), line.indent)
        else:
            yield from finished()
            yield Prose([line], as_grid(_in_code(line)) if line.kind is Kind.CODE else "")
            continue
        held.append(line)
    yield from finished()


def _in_code(code: Line) -> list[Line]:
    return [Line(code.number, Kind.TEXT, text) for text in code.text.split("\n") if text.strip()]


def _is_near_miss(line: Line) -> bool:
    return bool(_item(line).objection or _LIKE_A_ROW.match(plain(line.text)))


def _is_numbered_title(line: Line, below: Line | None) -> bool:
    """Whether it is such as "2.1 Responses to 1♣", over lines that are not numbered."""
    if not line.bullet[0].isdigit() or line.indent or _is_row(line) or below is None:
        return False
    return _is_title(line) and (not below.bullet[:1].isdigit() or "." in below.bullet[:-1])


def _is_title(line: Line) -> bool:
    text = plain(line.text)
    if line.kind is not Kind.TEXT or len(text) > _TITLE or not re.search(r"\w", text):
        return False
    if describes_hand(text):
        return False
    is_sentence = text.endswith((".", ",", ";")) or _VERB.search(text) or text[0].islower()
    return not is_sentence or (text.endswith(":") and len(text.split()) < 5)


def _rank(text: str, has_table: bool) -> int:
    """How deep a heading that is only a short line seems to be."""
    cue = read_cue(text)
    if cue.is_opening or (cue.is_contested and not cue.sequences):
        return 1
    if cue.sequences:
        return 2
    return 3 if has_table or cue.is_neutral else 1


def _with_titles(blocks: Sequence[Prose | Outline], depth: int) -> Iterator[Block]:
    """The blocks, with each short line made a heading."""
    ranks: list[int] = []
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        line = block.lines[0] if isinstance(block, Prose) and len(block.lines) == 1 else None
        is_last = below is None or (isinstance(below, Prose) and below.is_hidden)
        if line is None or is_last or not _is_title(line):
            yield block
            continue
        rank = _rank(plain(line.text), isinstance(below, Outline))

        ranks = [*(each for each in ranks if each < rank), rank]
        yield Heading(line.number, line.text, depth + len(ranks), is_marked=False)


def _section(lines: Sequence[Line], depth: int) -> Iterator[Block]:
    blocks: list[Prose | Outline] = []
    for has_bars, run in groupby(_paired(lines), key=lambda line: line.bullet == "|"):
        group = list(run)
        if has_bars:
            starts = [at for at, line in enumerate(group) if not at or line.after_blank]
            for start, end in zip(starts, [*starts[1:], None], strict=True):
                blocks += _tables(group[start:end])
        else:
            blocks += _body(group)
    return _with_titles(blocks, depth)


class _Over(NamedTuple):
    line: Line
    heading: Heading


def read_document(lines: Sequence[Line]) -> Iterator[Block]:
    over: list[_Over] = []
    waiting: list[Line] = []
    for line in lines:
        asides = [at for at, each in enumerate(over) if each.line.kind is Kind.ASIDE]
        ended = next((at for at in asides if over[at].line.indent >= line.indent), None)
        is_heading = line.kind in (Kind.HEADING, Kind.ASIDE)
        is_fresh = not waiting
        if is_heading or ended is not None:
            yield from _section(waiting, len(over))
            waiting = []
        if ended is not None:
            del over[ended:]
            yield Return(len(over))
        if not is_heading:
            waiting.append(line)
        elif is_fresh and asides and asides[-1] == len(over) - 1 and _repeats(line, over[-1]):
            over[-1].heading.is_aside = False
            over[-1].heading.anchors += line.anchors
        else:
            while over and line.level and over[-1].line.level >= line.level:
                over.pop()
            del over[DEEPEST:]
            is_aside = line.kind is Kind.ASIDE
            heading = Heading(
                line.number, line.text, len(over) + 1, True, is_aside, [*line.anchors]
            )
            over.append(_Over(line, heading))
            yield heading
    yield from _section(waiting, len(over))


def _repeats(line: Line, aside: _Over) -> bool:
    return line.kind is Kind.HEADING and plain(line.text) == plain(aside.line.text)
