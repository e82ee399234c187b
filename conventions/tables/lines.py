"""The lines of `bids` blocks, with comments dropped and #COPY, #CUT and #PASTE carried out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.notation.text import plain_spaces
from conventions.tables.effort import text_effort
from conventions.tables.fences import Fence, NoteFence
from conventions.tables.limits import MAX_PASTE_DEPTH, MAX_PASTE_GROWTH, TOO_LARGE, too_large


class Origin(NamedTuple):
    """Where a line's text was typed. All the pastes of one line have the same origin."""

    note: str
    line: int


class Line(NamedTuple):
    """A line of a `bids` block, without its indentation."""

    number: int  # In the note. A pasted line has the number of its #PASTE.
    column: int
    text: str
    origin: Origin
    mistake: str = ""
    is_too_large: bool = False  # Whether the mistake is the size of this #PASTE.


@dataclass(eq=False)
class _Clip:
    """Stored rows. Pastes stay folded, so that a clip's size is known before it is spread out."""

    line: Line
    name: str
    kind: str  # COPY or CUT
    items: list["Line | _Paste"] = field(default_factory=list)
    margin: int = 0
    size: int = 0
    depth: int = 1
    effort: float = 0

    def close(self) -> None:
        """Measures the clip, once it has all its lines."""
        lines = [_typed(item) for item in self.items]
        pasted = [item.clip for item in self.items if isinstance(item, _Paste)]
        self.margin = min(line.column for line in (self.line, *lines) if line.text)
        # A long line counts as several, since each paste may copy its text.
        self.size = sum(1 + len(line.text) // 200 for line in lines)
        self.size += sum(clip.size for clip in pasted)
        self.depth += max((clip.depth for clip in pasted), default=0)
        self.effort = sum(map(_effort, self.items))


@dataclass(eq=False)
class _Paste:
    line: Line
    clip: _Clip
    replacements: list[tuple[str, str]]

    def lines(self) -> Iterator[Line]:
        """The clip's lines, moved to this #PASTE and with its replacements made."""
        shift = self.line.column - self.clip.margin
        for line in _spread(self.clip.items):
            text, mistake = line.text, line.mistake
            for old, new in self.replacements:
                if old not in text:
                    continue
                growth = len(text) - len(line.text) + text.count(old) * (len(new) - len(old))
                if growth > MAX_PASTE_GROWTH:
                    mistake = f"#PASTE adds more than {MAX_PASTE_GROWTH} characters to a row"
                elif not mistake:
                    text = text.replace(old, new)
            yield Line(self.line.number, line.column + shift, text, line.origin, mistake)


def _spread(items: Sequence[Line | _Paste]) -> Iterator[Line]:
    for item in items:
        if isinstance(item, Line):
            yield item
        else:
            yield from item.lines()


def _typed(item: Line | _Paste) -> Line:
    return item if isinstance(item, Line) else item.line


def _effort(item: Line | _Paste) -> float:
    """The work of spreading it out, and of reading the lines that result."""
    if isinstance(item, Line):
        return 1 + text_effort(item.text)
    return item.clip.effort + item.clip.size * (0.2 + len(item.replacements) / 10)


def _typed_lines(note: str, fence: Fence) -> Iterator[Line]:
    for number, typed in enumerate(plain_spaces(fence.content).split("\n"), fence.line):
        typed = typed.rstrip()
        text = typed.lstrip()
        if not text.startswith("//"):
            yield Line(number, len(typed) - len(text), text, Origin(note, number))


def _paste(line: Line, words: list[str], clips: dict[str, _Clip]) -> Line | _Paste:
    if not words:
        return line._replace(mistake="#PASTE needs a name")
    name, *written = words
    if name not in clips:
        return line._replace(mistake=f"no #COPY or #CUT before this is named “{name}”")
    if clips[name].depth > MAX_PASTE_DEPTH:
        return line._replace(mistake=f"pastes are nested more than {MAX_PASTE_DEPTH} deep")
    replacements = []
    for replacement in written:
        old, equals, new = replacement.partition("=")
        if not old or not equals:
            return line._replace(mistake=f"“{replacement}” should be written old=new")
        replacements.append((old, new))
    return _Paste(line, clips[name], replacements)


def _folded(note: str, fence: Fence, clips: dict[str, _Clip]) -> list[Line | _Paste]:
    """The block's lines and pastes. What it copies or cuts is added to `clips`."""
    block: list[Line | _Paste] = []
    opened: list[_Clip] = []
    for line in _typed_lines(note, fence):
        item: Line | _Paste = line
        if line.text.startswith("#"):
            directive, *words = line.text.split()
            directive = directive.upper()
            match directive:
                case "#PASTE":
                    item = _paste(line, words, clips)
                case "#COPY" | "#CUT" if len(words) != 1:
                    item = line._replace(mistake=f"{directive} needs one name, without spaces")
                case "#COPY" | "#CUT" if len(opened) >= MAX_PASTE_DEPTH:
                    item = line._replace(mistake=f"more than {MAX_PASTE_DEPTH} copies are open")
                case "#COPY" | "#CUT":
                    opened.append(_Clip(line, words[0], directive[1:]))
                    continue
                case "#ENDCOPY" | "#ENDCUT" if opened and directive == f"#END{opened[-1].kind}":
                    clip = opened.pop()
                    clip.close()
                    clips[clip.name] = clip
                    continue
                case "#ENDCOPY" | "#ENDCUT":
                    opening = directive.replace("END", "")
                    item = line._replace(mistake=f"{directive} has no {opening} before it")
        for clip in reversed(opened):
            clip.items.append(item)
            if clip.kind == "CUT":
                break
        else:
            block.append(item)
    for clip in opened:
        block.append(clip.line._replace(mistake=f"#{clip.kind} has no #END{clip.kind} after it"))
    return block


class FoldedBlock(NamedTuple):
    """A block whose pastes are not yet spread out."""

    items: list[Line | _Paste]

    @property
    def effort(self) -> float:
        return sum(map(_effort, self.items))

    def lines(self) -> list[Line]:
        return list(_spread(self.items))

    def typed_numbers(self) -> set[int]:
        """The numbers of the lines that are left once comments and #CUT rows are dropped."""
        return {_typed(item).number for item in self.items}


def fold(blocks: Sequence[NoteFence]) -> list[FoldedBlock]:
    """Reads the blocks' lines, and finds the clip for each #PASTE.

    A clip's name lasts through all later blocks. A paste that is too large becomes a mistake.
    """
    clips: dict[str, _Clip] = {}
    folded = [_folded(note, fence, clips) for note, fence in blocks]
    pastes = [item for items in folded for item in items if isinstance(item, _Paste)]
    refused = set(too_large({paste: paste.clip.size for paste in pastes}))
    for items in folded:
        for at, item in enumerate(items):
            if isinstance(item, _Paste) and item in refused:
                items[at] = item.line._replace(mistake=TOO_LARGE, is_too_large=True)
    return [FoldedBlock(items) for items in folded]


def read_lines(blocks: Sequence[Fence]) -> Iterator[list[Line]]:
    """The lines of each block, for a caller that does not ask which note they come from."""
    return (block.lines() for block in fold([("", fence) for fence in blocks]))
