"""Cuts BML into blocks, and tells what kind each is."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from conventions.formats.bml.inline import without_links
from conventions.formats.bml.prose import BULLET, is_auction, is_diagram
from conventions.formats.bml.words import heading_in_words
from conventions.tables.outline import Parts, row_parts
from conventions.tables.patterns import read_head

HEADING = re.compile(r"(\*+)(?: +(\S.*)|([^* ][^*]*))$")
METADATA = re.compile(r" *#\+ *(\w+) *:(.*)")
_DIRECTIVE = re.compile(r" *#(SEAT|VUL|HIDE|BIDTABLE|COPY|CUT|PASTE|ENDCOPY|ENDCUT)\b", re.I)
_STARTS_WITH_BID = re.compile(r"[1-7][^\d\s=.-]|\(")
# After a bid, these go on as a sentence does: "1NT is forcing".
_SENTENCE = re.compile(
    r"(?:is|are|was|has|will|would|can|could|should|and|or|openings?|responses|rebids|bids)\b"
)
_LOOSE_CALLS = re.compile(r"((?:[^\s=]{1,12} +){2,9})= ")
_ODD_SEQUENCE = re.compile(r"(?:\([^\s()]+\)|[1-7](?:!?[CDHSMXcdhsmx]+|NT?))-\S*(?:$| +=)")
_SPACED_BID = re.compile(r"\(?[1-7] (?:NT?|[CDHS♣♦♥♠]|![cdhs])\)? += ")


class BlockKind(Enum):
    HEADING = auto()
    METADATA = auto()
    COMMENT = auto()
    FAULT = auto()
    BIDS = auto()
    PROSE = auto()


class Block(NamedTuple):
    kind: BlockKind
    start: int
    end: int


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("//")


def _column(text: str) -> int:
    return len(text) - len(text.lstrip())


def _parts(text: str) -> Parts:
    return row_parts(without_links(text).strip())


def has_loose_calls(text: str) -> bool:
    """Whether only spaces join the calls before its `=`: `1N 2C = ask`, `2H or 2S = weak`."""
    found = _LOOSE_CALLS.match(text)
    if not found or row_parts(text).equals:
        return False
    words = [word.strip("/,&") for word in found[1].split()]
    return all(word in ("", "or", "and") or read_head(word) for word in words)


def _is_plain_row(text: str) -> bool:
    """Whether nobody would take it for prose."""
    text = without_links(text).strip()
    parts = row_parts(text)
    if (
        not (parts.head and parts.equals)
        and _STARTS_WITH_BID.match(text)
        and heading_in_words(text)
    ):
        return True
    if parts.head is None:
        return bool(_DIRECTIVE.match(text) or _ODD_SEQUENCE.match(text) or _SPACED_BID.match(text))
    return parts.equals or parts.meaning_at == len(text) or has_loose_calls(text)


def is_defining_row(text: str) -> bool:
    """Whether it is a call, `=` and a meaning, alone or as an item of a list."""
    if "=" not in text:
        return False
    bullet = BULLET.match(text)
    parts = _parts(text[bullet.end() :] if bullet else text)
    return parts.head is not None and parts.equals and len(parts.word.strip()) > 1


def _may_be_row(text: str) -> bool:
    text = without_links(text).strip()
    parts = row_parts(text)
    return parts.equals or (parts.head is not None and not _SENTENCE.match(text, parts.meaning_at))


def _table_starts(texts: Sequence[str]) -> int | None:
    """The line at which a block's bid table starts, which may be right under a paragraph."""
    first, rest = texts[0], texts[1:]
    if BULLET.match(first) or is_diagram(texts) or is_auction(texts):
        return None
    if _is_plain_row(first):
        return 0
    parts, margin = _parts(first), _column(first)
    if parts.head or _STARTS_WITH_BID.match(first.lstrip()):
        if any(map(_is_plain_row, rest)):
            return 0
        rows = [_may_be_row(text) or _column(text) > margin for text in texts]
        if _STARTS_WITH_BID.match(first.lstrip()) and 2 * sum(rows) > len(rows):
            return 0
        if rows[0] and any(map(_may_be_row, rest)) and 2 * sum(rows) >= len(rows):
            return 0
    start = next((at for at, text in enumerate(texts) if _is_plain_row(text)), None)
    if start is None:
        return None
    if parts.equals or first.endswith(("-", ";")):
        return 0
    if _column(texts[start]) > margin:  # The words above may stand for a call.
        return max(at for at in range(start) if _column(texts[at]) <= margin)
    below = [_may_be_row(t) or _is_plain_row(t) or _column(t) > margin for t in texts[start + 1 :]]
    introduced = texts[start - 1].endswith(":") or _DIRECTIVE.match(texts[start])
    return start if introduced or 2 * sum(below) > len(below) else None


def _paragraph(texts: Sequence[str], start: int, end: int) -> Iterator[Block]:
    """The blocks in a run of lines that has no blank one."""
    shown = [at for at in range(start, end) if not is_comment(texts[at])]
    if not shown:
        yield Block(BlockKind.COMMENT, start, end)
        return
    # #SEAT and #VUL may stand right above prose too.
    settings = 0
    while settings < len(shown) and texts[shown[settings]].lstrip()[:4].upper() in ("#SEA", "#VUL"):
        settings += 1
    rest = shown[settings:]
    table = _table_starts([texts[at] for at in rest]) if rest else 0
    if table == 0:
        yield Block(BlockKind.BIDS, start, end)
        return
    if settings:
        yield Block(BlockKind.BIDS, start, rest[0])
        start = rest[0]
    yield Block(BlockKind.PROSE, start, end if table is None else rest[table])
    if table is not None:
        yield Block(BlockKind.BIDS, rest[table], end)


def _cut(texts: Sequence[str], faulty: set[int]) -> Iterator[Block]:
    start = 0
    for at, text in enumerate([*texts, ""]):
        if at in faulty:
            kind = BlockKind.FAULT
        elif not text:
            kind = None
        elif text[0] == "*" and HEADING.match(text):
            kind = BlockKind.HEADING
        elif "#+" in text and METADATA.match(text):
            kind = BlockKind.METADATA
        else:
            continue
        if start < at:
            yield from _paragraph(texts, start, at)
        if kind:
            yield Block(kind, at, at + 1)
        start = at + 1


def _goes_on(texts: Sequence[str], above: Block, block: Block) -> bool:
    """Whether a blank line only spaces out one table. Cut off, its rows would be openings."""
    top, lines = texts[above.start], texts[block.start : block.end]
    if _column(lines[0]) > _column(top):
        return True
    if above.end - above.start == 1 and top.endswith(("-", ";")):
        return True
    clips = re.findall(r"^ *#(END)?(?:COPY|CUT)\b", "\n".join(lines), re.I | re.M)
    return bool(clips and clips[0])


def read_blocks(texts: Sequence[str], faulty: set[int]) -> list[Block]:
    """The blocks of these lines. `faulty` has the index of each #INCLUDE that failed."""
    blocks: list[Block] = []
    for block in _cut(texts, faulty):
        last = len(blocks) - 1
        if blocks and blocks[last].kind is BlockKind.COMMENT:
            last -= 1
        above = blocks[last] if last >= 0 else None
        if above and above.kind is block.kind is BlockKind.BIDS and _goes_on(texts, above, block):
            blocks[last:] = [above._replace(end=block.end)]
        else:
            blocks.append(block)
    return blocks
