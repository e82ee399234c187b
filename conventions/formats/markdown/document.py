"""Arranges a file's lines into headings, paragraphs and outlines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from conventions.formats.markdown.calls import (
    only_calls,
)
from conventions.formats.markdown.cells import as_grid, is_header
from conventions.formats.markdown.cues import describes_hand, read_cue
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import DEEPEST, Item, has_rows
from conventions.formats.markdown.lines import Kind, Line
from conventions.formats.markdown.nesting import Nesting
from conventions.formats.markdown.rows import LIKE_A_ROW, VERB, item_of, settled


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

_PLAYERS = re.compile(
    r"(?i)(?:(?:opener|responder|west|north|east|south|[wnes]|[lr]ho|you|partner)(?: |$))+"
)
_TITLE = 80


def _is_row(line: Line | None) -> bool:
    if line is None or line.kind not in (Kind.TEXT, Kind.CELLS):
        return False
    if line.kind is Kind.CELLS:
        return not is_header(line)
    return item_of(line).row is not None


def _starts_outline(line: Line, below: Line | None, is_open: bool) -> bool:
    """Whether a line of text with no bullet is a row, and not a heading or a sentence."""
    row = item_of(line).row
    if row is None:
        return False
    follows_row = is_open and not line.after_blank
    if not row.meaning:
        has_meaning_below = bool(below and below.indent > line.indent and not _is_row(below))
        is_among_rows = (follows_row and len(row.calls) == 1) or (is_open and line.indent > 0)
        return is_among_rows or has_meaning_below
    if row.is_set_off or follows_row:
        return True
    is_over_list = bool(below and below.bullet)
    if is_over_list and re.fullmatch(r"(\*\*|__)[^*_]+\1", line.text):
        return False
    if not line.text.endswith(".") and len(line.text) <= _TITLE:
        return True
    return (_is_row(below) and not is_over_list) or (is_open and not row.meaning[0].islower())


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
    nesting = Nesting()
    for line in lines[bool(header) :]:
        nesting.add_cells(line, header)
    items = settled(nesting.items)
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
    nesting, at = Nesting(), 0
    header: list[str] = []
    held: list[Line] = []  # The lines of the outline, while they all have cells.

    def finished() -> Iterator[Prose | Outline]:
        nonlocal nesting, header, held
        items = settled(nesting.items)
        is_cells = bool(held) and all(line.kind is Kind.CELLS for line in held)
        if is_cells and not has_rows(items):
            yield Prose(held)
        elif items:
            yield Outline(items, header, held if is_cells else ())
        nesting, header, held = Nesting(), [], []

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
            or _is_near_miss(line, is_open)
        ):
            nesting.add(item_of(line), line.indent)
        else:
            yield from finished()
            yield Prose([line], as_grid(_in_code(line)) if line.kind is Kind.CODE else "")
            continue
        held.append(line)
    yield from finished()


def _in_code(code: Line) -> list[Line]:
    return [Line(code.number, Kind.TEXT, text) for text in code.text.split("\n") if text.strip()]


def _is_near_miss(line: Line, is_open: bool) -> bool:
    """Whether it stands among rows, and is written much as they are."""
    item = item_of(line)
    if item.refused and item.refused.as_sequence and item.refused.as_sequence.meaning:
        return True
    is_like = item.objection or LIKE_A_ROW.match(plain(line.text))
    return is_open and not line.after_blank and bool(is_like)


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
    if read_cue(text).is_told and not text.endswith("."):
        return True
    is_sentence = text.endswith((".", ",", ";")) or VERB.search(text) or text[0].islower()
    return not is_sentence or (text.endswith(":") and len(text.split()) < 5)


def _rank(text: str, has_table: bool) -> int:
    """How deep a heading that is only a short line seems to be."""
    cue = read_cue(text)
    if cue.goes_on or (re.match(r"(?i)(?:responses|replies) to", text) and not cue.sequences):
        return 3
    if cue.is_opening or (cue.is_contested and not cue.sequences):
        return 1
    if cue.sequences:
        return 2
    stands_out = text.isupper() or re.fullmatch(r"([-=*~#_])\1.*\1", text)
    if stands_out and cue.has_topic:
        return 1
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


def _close(over: list[_Over], level: int) -> None:
    """Ends the headings that one of this level is not under. An admonition ends by its indent."""
    while over and level and over[-1].line.level >= level:
        over.pop()


def _blocks(lines: Sequence[Line]) -> Iterator[Block]:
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
            # The admonition only folds that heading's part of the text, so it takes its place.
            aside = over.pop()
            _close(over, line.level)
            aside.heading.is_aside, aside.heading.depth = False, len(over) + 1
            aside.heading.anchors += line.anchors
            over.append(aside)
        else:
            _close(over, line.level)
            del over[DEEPEST:]
            is_aside = line.kind is Kind.ASIDE
            heading = Heading(
                line.number, line.text, len(over) + 1, True, is_aside, [*line.anchors]
            )
            over.append(_Over(line, heading))
            yield heading
    yield from _section(waiting, len(over))


def read_document(lines: Sequence[Line]) -> list[Block]:
    return list(_blocks(lines))


def _repeats(line: Line, aside: _Over) -> bool:
    return line.kind is Kind.HEADING and plain(line.text) == plain(aside.line.text)
