"""Writes a system as the plainest BML: literal calls, two-space indents and no clipboard."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Protocol

from markdown_it.tree import SyntaxTreeNode

from conventions.auction import Turn
from conventions.call import DOUBLE, REDOUBLE, SUITS
from conventions.errors import BridgeError
from conventions.formats.entries import Entry, When, written_out
from conventions.lazy import cached_by_text
from conventions.tables.compiler import WrittenSystem, tables_of
from conventions.tables.effort import TooLarge
from conventions.tables.fences import Fence, fences
from conventions.tables.markdown import METERED
from conventions.tables.meanings import tidy
from conventions.tables.patterns import read_head
from conventions.tables.printed import without_remarks
from conventions.tables.relays import words_of
from conventions.tables.steps import steps_auction, steps_options
from conventions.tables.syntax import Table

_LETTERS = {DOUBLE: "D", REDOUBLE: "R"}
_SUITS = str.maketrans({suit.symbol: f"!{suit.letter.lower()}" for suit in SUITS})
_WITH_SYMBOL = re.compile(r"(?<!\S)\S*[–♠♥♦♣]\S*")
_STYLES = {"strong": "*", "em": "/"}
# A block's first characters decide its kind, so prose has to start with a plain word.
_PLAIN_START = re.compile(r"[“\"]?(?![NESW][AKQJTx])(?:[^\W\d_]{2}|[AI] [a-z\d*/])")


class ExportedNote(Protocol):
    """What the export needs of a note."""

    slug: str
    title: str
    section: str
    body: str


@cached_by_text
def _spelt(text: str) -> str:
    """The text with `!s` and `15--17`, wherever they will be read back as they were."""

    def word(found: re.Match[str]) -> str:
        spelt = re.sub(r"(?<=\d)–(?=\d)", "--", found[0]).translate(_SUITS)
        if spelt == found[0] or tidy(spelt) == tidy(found[0]):
            return spelt
        return found[0]

    return _WITH_SYMBOL.sub(word, text)


def _line(text: str) -> str:
    return _spelt(" ".join(text.split()))


def _call(turn: Turn) -> str:
    letters = _LETTERS.get(turn.call) or turn.call.slug
    return letters if turn.ours else f"({letters})"


def _row(entry: Entry, depth: int) -> str:
    """The entry as a row of a table, with any further lines of its meaning under the first."""
    row, *more = (line.strip() for line in _spelt(entry.text).splitlines() or [""])
    call = _call(entry.sequence[-1])
    if more:
        # After a bare P, D or R, a second line would stand where a row four spaces in does.
        call = call.ljust(2)
    head = f"{'  ' * depth}{call} = "
    for line in more:
        if line.startswith(("#", "//")):  # On its own line, it would be a directive or a comment.
            row += f" {line}"
        else:
            row += "\n" + " " * len(head) + (line or ".")
    return (head + row).rstrip()


def _trees(entries: Sequence[Entry]) -> Iterator[str]:
    """One table for each auction that these entries go on from."""
    after: dict[tuple[Turn, ...], list[Entry]] = {}
    for entry in entries:
        after.setdefault(entry.sequence[:-1], []).append(entry)
    described = {entry.sequence for entry in entries}

    def rows(sequence: tuple[Turn, ...], depth: int) -> Iterator[str]:
        for entry in after.get(sequence, ()):
            yield _row(entry, depth)
            yield from rows(entry.sequence, depth + 1)

    for prefix in after:
        if prefix in described:
            continue
        lines = list(rows(prefix, 0))
        if prefix:
            lines.insert(0, "-".join(map(_call, prefix)) + "-")
        table = "\n".join(lines)
        if table[0].isalpha():  # BML would take it for prose.
            table = f"#BIDTABLE\n{table}"
        yield table


def _tables(entries: Sequence[Entry]) -> Iterator[str]:
    """The entries' tables, under the #SEAT and #VUL that they need. Both are reset at the end."""
    scoped: dict[When, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: entry.source.order):
        scoped.setdefault(entry.when, []).append(entry)
    now = When()
    for when, same in scoped.items():
        yield from _directives(now, when)
        yield from _trees(same)
        now = when
    yield from _directives(now, When())


def _directives(old: When, new: When) -> Iterator[str]:
    if new.seats != old.seats:
        yield f"#SEAT {new.seats}"
    if new.vul != old.vul:
        yield f"#VUL {new.vul}"


def _words(node: SyntaxTreeNode, *, styled: bool = True) -> str:
    """The text of some Markdown, with BML's marks for bold and italics if it is `styled`."""
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if not node.children:
        return node.content if node.token else ""
    apart = "" if node.type in ("inline", "link", "s", *_STYLES) else " "
    text = apart.join(_words(child, styled=styled) for child in node.children)
    if node.type == "link":
        href = str(node.attrs["href"])
        if "://" in href and href != text:
            return f"{text} ({href})"
    elif node.type == "s":
        return f"~~{text}~~"
    elif styled and node.type in _STYLES:
        mark = _STYLES[node.type]
        return f"{mark}{text}{mark}"
    return text


def _is_prose(line: str) -> bool:
    """Whether BML reads a line that starts like this as prose, and not as a row or a diagram."""
    return bool(_PLAIN_START.match(line)) and not read_head(re.split(r"[\s=:]", line)[0])


def _paragraph(text: str) -> str:
    """The text as one paragraph, in which no line starts with anything but prose."""
    lines = [_line(line) for line in text.splitlines() if line.strip()]
    if not lines:
        return ""
    paragraph, *more = lines
    if not _is_prose(paragraph):
        paragraph = f"Note: {paragraph}"
    for line in more:
        if _is_prose(line):
            paragraph += f"\n{line}"
        else:
            paragraph += f" {line}"
    return paragraph


def _bullets(items: Sequence[str]) -> str:
    return "\n".join(f"- {_line(item).replace(':: ', ': ')}" for item in items if item.strip())


def _steps(fence: Fence, system: WrittenSystem) -> Iterator[str]:
    """A `steps` block as a list, since the calls have their meanings from a table elsewhere."""
    try:
        auction = steps_auction(fence)
    except BridgeError:
        yield _paragraph(fence.content)
        return
    options = steps_options(fence, system.position(auction))
    yield _line(f"After {auction}:" if auction.calls else "The openings:")
    yield _bullets([f"{option.call}: {option.meaning}" for option in options])


def _left_out(tables: Sequence[Table]) -> str:
    """A list of the rows that the system could not use. They are still the partnership's words."""
    faulty = [row for table in tables if not table.hidden for row in table.walk() if row.mistake]
    rows = dict.fromkeys(row for top in faulty for row in Table([top]).walk())
    return _bullets([" ".join([row.text, *row.meaning.split("\n")[1:]]) for row in rows])


def _prose(node: SyntaxTreeNode, depth: int) -> str:
    """One block of Markdown as BML. `depth` is that of its note's heading."""
    match node.type:
        case "heading":
            below = max(int(node.tag[1]) - 1, 1)
            return _heading(depth + below, _words(node, styled=False))
        case "bullet_list":
            return _bullets([_words(item) for item in node.children])
        case "ordered_list":
            return "\n".join(f"{n}. {_line(_words(i))}" for n, i in enumerate(node.children, 1))
        case "table":
            rows = (row.children for part in node.children for row in part.children)
            cells = ([_line(_words(cell)).replace("|", "/") for cell in row] for row in rows)
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
    text = _words(node)
    if text.startswith(tuple(_STYLES.values())):  # BML would not take that for prose.
        text = _words(node, styled=False)
    return _paragraph(text)


def _heading(depth: int, title: str) -> str:
    return f"{'*' * min(depth, 4)} {_line(title)}" if title.strip() else ""


def _note(note: ExportedNote, system: WrittenSystem, entries: Sequence[Entry]) -> Iterator[str]:
    """The blocks of one note. Each entry goes where the `bids` block that defines it stood."""
    depth = 2 if note.section.strip() else 1
    yield _heading(depth, note.title)
    starts = [fence.line for fence in fences(note.body)]
    in_fence: dict[int, list[Entry]] = {}
    for entry in entries:
        start = starts[bisect_right(starts, entry.source.line) - 1]
        in_fence.setdefault(start, []).append(entry)

    def blocks(node: SyntaxTreeNode) -> Iterator[str]:
        fence = Fence.of(node.token) if node.type == "fence" and node.token else None
        if fence and fence.kind == "bids":
            yield from _tables(in_fence.get(fence.line, ()))
            tables, _ = tables_of(system, note.slug, fence)
            yield _left_out(tables)
        elif fence and fence.kind == "relay":
            yield _paragraph("\n".join(words_of(system, note.slug, fence)))
        elif fence and fence.kind == "steps":
            yield from _steps(fence, system)
        elif node.is_root or any(n.type == "fence" for n in node.walk(include_self=False)):
            for child in node.children:
                yield from blocks(child)
        else:
            yield _prose(node, depth)

    try:
        tokens = METERED.parse(note.body)
    except TooLarge:  # Its page, too, shows it as it was typed.
        yield _paragraph(without_remarks(note.body))
        yield from _tables(entries)
        return
    yield from blocks(SyntaxTreeNode(tokens))


def write_bml(
    name: str, description: str, notes: Sequence[ExportedNote], system: WrittenSystem
) -> str:
    """The notes as one BML file. `system` is these notes, compiled."""
    by_note: dict[str, list[Entry]] = {}
    for entry in written_out(system):
        by_note.setdefault(entry.source.note, []).append(entry)
    blocks = [f"#+TITLE: {_line(name)}"]
    if description.strip():
        blocks.append(f"#+DESCRIPTION: {_line(description)}")
    for section, within in groupby(notes, lambda note: note.section):
        blocks.append(_heading(1, section))
        for note in within:
            blocks += _note(note, system, by_note.get(note.slug, ()))
    return "\n\n".join(filter(None, blocks)) + "\n"
