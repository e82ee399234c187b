"""Paragraphs, lists, plain tables, auctions and diagrams as Markdown."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from conventions.formats.bml.inline import at_line_start, inline
from conventions.tables.patterns import read_head

BULLET = re.compile(r"( *)(?:[-+*•]|(\d{1,3})[.)]) +(?=\S)")
_HAND = re.compile(r" *([NESW]):?" + r" +([AKQJT\dx]+|-)" * 4 + "$")
_SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}
_DEEPEST_LIST = 8  # The Markdown parser drops what is nested much further.

Slugs = Mapping[str, str]


class _Item(NamedTuple):
    bullet: re.Match[str]
    texts: list[str]


class _OpenItem(NamedTuple):
    column: int  # Of its bullet, in BML.
    text_column: int  # In Markdown.


def is_diagram(lines: Sequence[str]) -> bool:
    hands = sum(bool(_HAND.match(line)) for line in lines)
    return hands > 0 and len(lines) - hands <= 2


def is_auction(lines: Sequence[str]) -> bool:
    """Whether they are rounds of four calls, which BML only displays."""
    if len(lines[0].split()) != 4 or any(len(line.split()) > 4 for line in lines):
        return False
    return all(word in ("-", "?", "AP") or read_head(word) for word in " ".join(lines).split())


def _table(rows: Sequence[Sequence[str]], slugs: Slugs) -> str:
    """A Markdown table, whose head is the first row."""
    width = max(map(len, rows))
    cells = [[inline(cell.strip(), slugs) for cell in row] for row in rows]
    cells[0] += [""] * (width - len(cells[0]))
    cells.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _paragraph(lines: Sequence[str], slugs: Slugs) -> str:
    return at_line_start(inline(" ".join(line.strip() for line in lines), slugs))


def _diagram(lines: Sequence[str], slugs: Slugs) -> str:
    hands = [[_SEATS[hand[1]], *hand.groups()[1:]] for hand in map(_HAND.match, lines) if hand]
    words = [_paragraph([line], slugs) for line in lines if not _HAND.match(line)]
    return "\n\n".join([*words, _table([["Hand", *"♠♥♦♣"], *hands], slugs)])


def _list(lines: Sequence[str], slugs: Slugs) -> str:
    items: list[_Item] = []
    for line in lines:
        if bullet := BULLET.match(line):
            items.append(_Item(bullet, [line[bullet.end() :]]))
        else:
            items[-1].texts.append(line)
    written = []
    outer: list[_OpenItem] = []
    for bullet, texts in items:
        while outer and (outer[-1].column >= len(bullet[1]) or len(outer) >= _DEEPEST_LIST):
            outer.pop()
        indent = outer[-1].text_column if outer else 0
        marker = f"{bullet[2]}. " if bullet[2] else "- "
        start = " " * indent + marker
        outer.append(_OpenItem(len(bullet[1]), len(start)))
        term, defines, meaning = texts[0].partition(" :: ")
        if defines:
            term = inline(term.strip().strip("*"), slugs)
            written.append(f"{start}**{term}**: {_paragraph([meaning, *texts[1:]], slugs)}")
        else:
            written.append(start + _paragraph(texts, slugs))
    return "\n".join(written)


def prose(lines: Sequence[str], slugs: Slugs) -> str:
    if is_diagram(lines):
        return _diagram(lines, slugs)
    if is_auction(lines):
        return _table([[""], *(line.split() for line in lines)], slugs)
    barred = all("|" in line for line in lines) and not BULLET.match(lines[0])
    if barred and (len(lines) > 1 or lines[0].lstrip().startswith("|")):
        rows = [line.strip() for line in lines if line.strip(" |:+-")] or lines
        return _table([row.removeprefix("|").removesuffix("|").split("|") for row in rows], slugs)
    start = next((at for at, line in enumerate(lines) if BULLET.match(line)), len(lines))
    parts = [_paragraph(lines[:start], slugs), _list(lines[start:], slugs)]
    return "\n\n".join(filter(None, parts))
