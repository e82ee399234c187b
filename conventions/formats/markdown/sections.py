"""Takes a document's blocks in order, and places each outline by the headings and text over it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from conventions.call import BIDS, Call
from conventions.formats.imports.result import Trouble
from conventions.formats.markdown.calls import (
    A_SENTENCE,
    Calls,
    Row,
    has_row_within,
    mentions,
    only_calls,
    read_row,
)
from conventions.formats.markdown.cues import (
    Cue,
    describes_hand,
    read_cue,
    sentences,
    suits_an_opening,
)
from conventions.formats.markdown.document import Block, Heading, Outline, Prose, Return
from conventions.formats.markdown.frames import ANSWERS, Frame, suits_role
from conventions.formats.markdown.headings import under
from conventions.formats.markdown.inline import plain
from conventions.formats.markdown.items import Item, has_rows
from conventions.formats.markdown.lines import Kind
from conventions.formats.markdown.placing import Description, Part, Placed, Placer
from conventions.formats.markdown.routes import START, Route, follow_all
from conventions.formats.markdown.titles import title_cues

Piece = Heading | Prose | Part | Description

_LEADS_IN = re.compile(
    r"(?i)(?:example[^:]{0,9}: )?(?:after|over|against|vs|if|when|in competition|by a passed)\b"
    r"|.*\b(?:as follows|the following|these)\b"
)
_LABEL = re.compile(r"(?i)(?:meaning|description|shows)\b:? ?")
_MORE = re.compile(r"(?i)other|higher|level|with")
_RUN_TOGETHER = re.compile(r" [*•] [1-7](?:NT|[♣♦♥♠])")


def _lead_in(prose: Prose) -> Cue | None:
    """What the text just above a table says about its auction, if it leads into it."""
    if prose.auction:
        return read_cue(prose.auction)
    if prose.lines[0].kind is not Kind.TEXT:
        return None
    last = sentences(plain(prose.lines[0].text))[-1]
    row = read_row(last)
    is_sentence = last.endswith((".", "!", ")")) or describes_hand(last)
    if is_sentence and not (_LEADS_IN.match(last) or (row and not row.meaning)):
        return None
    cue = read_cue(last)
    if last.endswith(".") and cue.is_conditional and not cue.is_told:
        return replace(cue, condition="the sentence above it may or may not be about its rows")
    return cue


def _stated(blocks: Sequence[Block]) -> str:
    """The meaning that these blocks, just below a heading, start by stating."""
    for block in blocks:
        if isinstance(block, Heading) and _LABEL.fullmatch(plain(block.text)):
            continue
        if isinstance(block, Outline) and not (block.items[0].row or block.items[0].children):
            text, is_whole = plain(block.items[0].text), len(block.items) == 1
        elif isinstance(block, Prose) and block.lines[0].kind is Kind.TEXT:
            text, is_whole = plain(block.lines[0].text), True
        else:
            break
        if label := _LABEL.match(text):
            return text[label.end() :] if ":" in label[0] else ""
        return text if is_whole and re.match(r"[(\d]", text) and describes_hand(text) else ""
    return ""


def _answered(prose: Prose | None, outline: Outline, frame: Frame) -> list[Route]:
    """The auctions that a table may follow, if the text above names a call below all of its own."""
    first = next((item.row for item in outline.items if item.row), None)
    if prose is None or first is None or len(first.calls) > 1 or not frame.has_calls:
        return []
    own = follow_all(first.calls, frame.routes)
    for calls, _, _ in mentions(plain(prose.lines[0].text)[:1000]):
        routes = follow_all(calls, frame.routes) if len(calls) == 1 and calls[0].ours else []
        if own and follow_all(first.calls, routes) and first.calls[0].terms[0] in BIDS:
            return routes
    return []


def _runs(items: Sequence[Item]) -> Iterator[tuple[Sequence[Item], Item | None]]:
    """The items, parted after each row that the next ones may answer, though not indented."""
    start, above = 0, None
    seen: set[Calls] = set()
    for at, (item, following) in enumerate(pairwise(items), 1):
        if not (item.row and following.row) or len(following.row.calls) > 1:
            continue
        starts_again = (
            following.after_blank and not item.after_blank and following.row.calls in seen
        )
        is_sequence = len(item.row.calls) > 1 and not item.bullet
        seen.add(item.row.calls)
        if starts_again or (not item.children and (is_sequence or item.row.meaning.endswith(":"))):
            yield items[start:at], above
            start, above, seen = at, item, set()
    yield items[start:], above


class _Table(NamedTuple):
    heading: Frame
    frame: Frame
    outline: Outline


def _owner(frame: Frame) -> Frame:
    """The nearest heading that says more than "Responses" or "Notes" does."""
    return next((each for each in frame.lineage() if not each.cue.is_neutral), frame)


def _further(outline: Outline, frame: Frame, earlier: _Table, is_led_in: bool) -> Frame:
    """The frame of a table that comes after another, with no new auction between them."""
    before = earlier.frame
    first = next((item.row for item in outline.items if item.row), None)
    if first is None or len(first.calls) > 1:
        return frame
    is_new = frame is not earlier.heading and frame.has_calls
    if is_new and frame.parent and frame.routes != frame.parent.routes:
        return frame  # Its heading has been found to answer the table above.
    bid = first.calls[0].terms[0]
    if frame is earlier.heading:
        is_higher = isinstance(bid, Call) and all(bid > call for call in before.calls)
        if is_higher and outline.header == earlier.outline.header and not is_led_in:
            return before
    else:
        is_lowest = isinstance(bid, Call) and all(bid <= call for call in before.calls)
        may_answer = ANSWERS.search(frame.cue.wording) and not _MORE.search(frame.cue.text)
        if is_lowest or not (may_answer and frame.has_calls):
            return frame
    last = next((item.row for item in reversed(earlier.outline.items) if item.row), first)
    why = "its rows may answer the table above, or belong to it"
    return frame.below(Cue()).unclear(why, follow_all(last.calls, before.routes), before.routes)


class Sections:
    """Reads one file."""

    def __init__(self, name: str, placer: Placer) -> None:
        self.placer, self.seen = placer, placer.seen
        placer.file, placer.seen.recent = name, []
        path = PurePosixPath(name)
        named = read_cue(" ".join(re.split(r"[_ ]", " ".join([*path.parts[-2:-1], path.stem]))))
        # A file's name is too slight to place rows by, but enough to hold them back.
        top = Frame(is_contested=named.is_contested)
        top.unclear(top.why, under(self.seen, Frame(), read_cue(path.stem)).routes)
        self.over = [top]
        self.tables: dict[Frame, _Table] = {}  # The latest for each heading that says anything.

    def read(self, blocks: Sequence[Block]) -> Iterator[Piece]:
        above: Prose | None = None
        titles = title_cues(blocks)
        for at, block in enumerate(blocks):
            following = blocks[at + 1 : at + 3]
            if isinstance(block, Return):
                del self.over[block.depth + 1 :]
            elif isinstance(block, Heading):
                del self.over[block.depth :]
                cue = titles.get(block) or read_cue(plain(block.text))
                self.over.append(under(self.seen, self.over[-1], cue, block.is_marked))
                yield block
                yield from self._description(block, following)
            elif isinstance(block, Prose):
                self._report(block)
                yield block
            else:
                yield from self._outline(block, above)
            is_kept = above and above.auction and isinstance(block, Prose) and not _lead_in(block)
            if not (is_kept and above and "?" in above.lines[-1].text):
                above = block if isinstance(block, Prose) else None

    def _description(self, heading: Heading, following: Sequence[Block]) -> Iterator[Description]:
        """The meaning in a heading such as "2♣: Stayman", or in the line below "1NT opening"."""
        frame, row = self.over[-1], read_row(plain(heading.text))
        if not (frame.has_calls and frame.cue.sequences) or frame.cue.is_told or frame.cue.is_after:
            return
        calls = frame.cue.sequences[0]
        is_worded = row and not row.objection and (row.is_set_off or describes_hand(row.meaning))
        meaning = _stated(following) or (row.meaning if row and is_worded else "")
        remark = re.search(r"\(([^()]+)\)$", frame.cue.text)
        if not meaning and remark and frame.cue.is_opening and not frame.cue.is_conditional:
            meaning = remark[1] if suits_an_opening(remark[1]) or describes_hand(remark[1]) else ""
        if describes_hand(meaning) or not read_cue(meaning).is_neutral:
            yield Description(
                Item(heading.number, meaning, Row(calls, meaning)), frame, frame.routes
            )

    def _report(self, prose: Prose) -> None:
        """Lists the text that a player might take for a row."""
        for line in () if prose.auction else prose.lines:
            item, text = Item(line.number, line.text), plain(line.text)
            if line.kind is Kind.CELLS:
                if not line.is_header and (
                    any(only_calls(plain(cell)) for cell in line.cells)
                    or (line.row and line.row.meaning)
                ):
                    self.placer.report(
                        item, "its table is not one of calls and then their meanings"
                    )
            elif line.kind is not Kind.TEXT:
                continue
            elif len(_RUN_TOGETHER.findall(text)) > 1:
                self.placer.report(item, "its rows have run together; give each a line")
            elif (row := line.row) and row.meaning and any(mentions(text[:40])):
                self.placer.report(item, row.objection or A_SENTENCE, Trouble.DOUBT)
            elif has_row_within(text):
                self.placer.report(item, "its calls do not start the line")

    def _frame(self, outline: Outline, above: Prose | None) -> Frame:
        frame = self.over[-1]
        cue = _lead_in(above) if above else None
        if not (cue and cue.sequences) and (routes := _answered(above, outline, frame)):
            why = "its rows may answer a call that the text above names"
            return frame.below(cue or Cue()).unclear(why, routes, frame.routes)
        earlier = self.tables.get(_owner(frame))
        is_next_turn = cue and cue.role and not suits_role(frame.routes, cue.role)
        if cue and (earlier is None or not cue.is_neutral or is_next_turn):
            return under(self.seen, frame, cue, is_marked=False)
        if outline.header and (cue := read_cue(outline.header[0])).text:
            is_opening = re.fullmatch(r"(?i)opening(?:s| bids?)?", cue.text)
            if is_opening or (cue.sequences and cue.is_after):
                return under(self.seen, frame, read_cue("Openings") if is_opening else cue)
        return _further(outline, frame, earlier, cue is not None) if earlier else frame

    def _outline(self, outline: Outline, above: Prose | None) -> Iterator[Piece]:
        frame = self.over[-1]
        if has_rows(outline.items):
            frame = self._frame(outline, above)
            if any(item.row and len(item.row.calls) == 1 for item in outline.items):
                self.tables[_owner(self.over[-1])] = _Table(self.over[-1], frame, outline)
        parts: list[Part] = []
        for items, row_above in _runs(outline.items):
            inner = frame
            if row_above and row_above.row:
                calls = row_above.row.calls
                after = follow_all(calls, frame.routes) or follow_all(calls, [START])
                why = f"its rows may follow line {row_above.number}, or stand beside it"
                inner = frame.below(Cue(plain(row_above.text))).unclear(why, after, frame.routes)
            parts += self.placer.outline(items, inner, outline.header)
        if outline.lines and not any(isinstance(part, Placed) for part in parts):
            yield Prose(outline.lines)
        else:
            header = " | ".join(filter(None, outline.header))
            for part in parts:
                if isinstance(part, Placed):
                    part, header = part._replace(header=header), ""
                yield part
