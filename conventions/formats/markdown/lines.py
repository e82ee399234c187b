"""A file's lines, with their bullets, cells, fences and wrapping settled.

A Markdown parser would not do here: pasted text breaks its rules for indents, lists and tables.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from conventions.formats.bml.inline import literal
from conventions.formats.markdown.calls import A_SENTENCE, Row, only_calls, read_row
from conventions.formats.markdown.inline import is_one_link, plain, without_tags
from conventions.notation.symbols import plain_symbols


class Kind(Enum):
    TEXT = auto()
    CELLS = auto()
    HEADING = auto()
    ASIDE = auto()  # The title of an admonition, which holds what is indented below it.
    CODE = auto()
    COMMENT = auto()
    RULE = auto()


@dataclass(slots=True, eq=False)
class Line:
    number: int
    kind: Kind
    text: str  # Markdown, less its bullet.
    indent: int = 0
    bullet: str = ""
    level: int = 0  # Of a heading.
    cells: list[str] = field(default_factory=list)
    is_header: bool = False  # Whether the rule of a table is below it.
    after_blank: bool = False
    is_quoted: bool = False
    anchors: tuple[str, ...] = ()

    @property
    def row(self) -> Row | None:
        row = read_row(plain(self.text, keeps_addresses=True))
        return None if row is None or is_one_link(self.text) else row


_SPACES = {
    **dict.fromkeys([0xA0, 0x202F, 0x3000, 0x0B, 0x0C, 0x85, 0x2028, 0x2029], " "),
    **dict.fromkeys(range(0x2000, 0x200B), " "),
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
    **dict(zip(range(0xF0A8, 0xF0AB), "♦♥♠", strict=True)),  # Word's Symbol font.
}
_BULLET = re.compile(
    r"(?:(?:[-+*–—o]|\d{1,3}(?:\.\d{1,2}){1,6}\.?|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)])[ \t]"
    r"|[•◦▪▫·§●○■□‣⁃➢►Øü\uf0b7\uf0a7\uf0d8])[ \t]*(?:\[[ x]\] )?"
)
_HEADING = re.compile(r"(#{1,6})(?:[ \t]+|(?=[1-7]|[A-Z][a-z]))(.*)")
_ASIDE = re.compile(r'(?:(?:\?\?\?\+?|!!!) +([\w -]*)|=== +(?="))(?:"(.*)")?')
_HTML_HEADING = re.compile(r"(?i)<(?:h([1-6])|(?:details[^<>]{0,50}> ?<)?summary)[ >]")
_FENCE = re.compile(r"(`{3,}|~{3,})[^`]*")
_TABLE_RULE = re.compile(r"(?=.*-)(?=.*[|+])[-|:+= \t]+")
_RULE = re.compile(r"[-*_=][-*_= ]{2,}")
_ANCHOR = re.compile(r"""<a (?:id|name)=["']?([^"'<> ]+)|\{:? ?#([\w-]+) ?\}""")
_REFERENCE = re.compile(r"^ {0,3}\[([^\[\]\n^]{1,100})\]: +(\S+)$", re.MULTILINE)
_HTML_ROW = re.compile(r"(?is)<tr\b(?:(?!<tr\b).){0,5000}?</tr>")
_UNFINISHED = re.compile(
    r"(?:,|e\.g\.|i\.e\.|\b(?:is|are|and|or|with|after|over|than|to|of|the|a|as|via|by|in))$"
)
_INNER_BULLET = re.compile(r" (?:\\?\*|•) ")
_WIDEST = 30
_WRAPPED = 50  # No shorter line is taken to have run out of room.


def front_matter(text: str) -> tuple[dict[str, str], int]:
    """The fields at the top of a file, and how many lines they take."""
    found = re.match(
        r"(---|\+\+\+) *\n(?=\w+ ?[:=])((?:.*\n){1,100}?)(?:\1|\.\.\.) *(?:\n|$)", text
    )
    if found is None:
        return {}, 0
    fields = re.findall(r"(?m)^(\w+) ?[:=](.*)", found[2])
    about = {key.lower(): value.strip().strip("\"'") for key, value in fields}
    return about, found[2].count("\n") + 2


def _on_one_line(row: re.Match[str]) -> str:
    """An HTML table's row on its first line. Text that is in none of its cells keeps its own."""
    joined: list[str] = []
    left, is_in_cell = [], False
    for line in row[0].split("\n"):
        is_stray = not is_in_cell and "<" not in line
        joined.append("" if is_stray else line.strip() if joined else line)
        left.append(line if is_stray else "")
        if tags := re.findall(r"(?i)<(/?)t[dh]\b", line):
            is_in_cell = not tags[-1]
    return "\n".join([" ".join(filter(None, joined)), *left[1:]])


def _tidied(text: str) -> str:
    text = plain_symbols(re.sub(r"&(?:nbsp|emsp|ensp);", " ", text).translate(_SPACES))
    # In Scandinavia and the Netherlands, clubs and diamonds start with k and r.
    if all(re.search(rf"\d!{suit}\b", text) for suit in "kr") and not re.search(r"\d![cd]", text):
        text = re.sub(r"!([kr])\b", lambda suit: "♣" if suit[1] == "k" else "♦", text)
    text = _HTML_ROW.sub(_on_one_line, text)
    targets = {label.lower(): target for label, target in _REFERENCE.findall(text)}

    def inlined(link: re.Match[str]) -> str:
        target = targets.get((link[2] or link[1]).lower(), "")
        return f"[{link[1]}]({target})" if 0 < len(target) < 300 else link[0]

    return re.sub(r"\[([^\[\]\n]+)\]\[([^\[\]\n]*)\]", inlined, text) if targets else text


def _is_sheet_row(line: str, mark: str, is_named: bool) -> bool:
    """Whether a cell holds just a call. Prose would have a space after its comma."""
    if is_named:
        return mark in line and any(only_calls(plain(c.strip('" '))) for c in line.split(mark)[:9])
    first, _, rest = line.lstrip(mark + '" ').partition(mark)
    return bool(only_calls(plain(first.rstrip('"')))) and rest[:1] not in ("", " ")


def _delimiter(name: str, lines: Sequence[str]) -> str:
    """What parts the cells, if the file is a spreadsheet's."""
    filled = [line for line in lines[:500] if line.strip()]
    is_named = name.lower().endswith((".csv", ".tsv"))

    def rows_with(mark: str) -> int:
        return sum(_is_sheet_row(line, mark, is_named) for line in filled)

    best = max("\t;,|" if is_named else ";,", key=rows_with)
    return best if is_named or 2 * rows_with(best) > len(filled) else ""


def _spreadsheet(lines: Sequence[str], delimiter: str) -> Iterator[Line]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    done, after_blank = 0, True
    while done < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            cells = [" ".join(lines[done : reader.line_num])]
        if reader.line_num > done + 20:  # A quotation mark was left open.
            for at in range(done, reader.line_num):
                yield _of_cells(at + 1, [literal(cell) for cell in lines[at].split(delimiter)])
        elif any(cell.strip() for cell in cells) and not lines[done].startswith("sep="):
            line = _of_cells(
                done + 1, [literal(" ".join(without_tags(cell).split())) for cell in cells]
            )
            line.after_blank = after_blank
            yield line
        done, after_blank = reader.line_num, not "".join(cells).strip()


def _narrowed(cells: Sequence[str]) -> list[str]:
    """The cells, with any past the widest table run together."""
    kept, rest = [cell.strip() for cell in cells[:_WIDEST]], " ".join(cells[_WIDEST:]).strip()
    return [*kept, rest] if rest else kept


def _of_cells(number: int, cells: list[str]) -> Line:
    """A line of a spreadsheet. One with a single cell is text, indented by its column."""
    cells = _narrowed(cells)
    filled = [cell for cell in cells if cell]
    if len(filled) == 1:
        bullet = _BULLET.match(filled[0])
        text = filled[0][bullet.end() :] if bullet else filled[0]
        return Line(number, Kind.TEXT, text, 4 * cells.index(filled[0]), "-" * bool(bullet))
    return Line(number, Kind.CELLS, " | ".join(filled), cells=cells)


def _text_line(number: int, raw: str, has_bars: bool = False) -> Line:
    text = raw.lstrip(" \t")
    margin = raw[: len(raw) - len(text)]
    indent = len(margin.expandtabs(4))
    if has_bars or (text.startswith("|") and text.count("|") > 1):
        inner = text.strip().removeprefix("|").removesuffix("|")
        cells = _narrowed(re.split(r"(?<!\\)\|", inner))
        return Line(number, Kind.CELLS, " | ".join(filter(None, cells)), indent, "|", cells=cells)
    if bullet := _BULLET.match(text):
        first, tab, rest = text[bullet.end() :].strip().partition("\t")
        joined = f"{first}: {rest}" if tab and only_calls(plain(first)) else first + tab + rest
        return Line(number, Kind.TEXT, joined, indent, bullet[0].split()[0])
    if "\t" in text.strip():
        cells = [cell.strip() for cell in (margin.replace("    ", "\t") + text).split("\t")]
        return _of_cells(
            number, [cell[1:-1] if re.fullmatch('".*"', cell) else cell for cell in cells]
        )
    return Line(number, Kind.TEXT, text.strip(), indent)


def _fenced(start: int, lines: Sequence[str]) -> Iterator[Line]:
    """The lines of a fence as an outline if it holds rows, and otherwise as code."""
    inner = []
    for at, raw in enumerate(lines):
        if raw.strip():
            raw = re.sub(r"^[ │├└─|`]*[├└│─]", lambda tree: " " * len(tree[0]), raw)
            line = _text_line(start + at, raw)
            line.text, line.cells = literal(line.text), [literal(cell) for cell in line.cells]
            line.after_blank = not (at and lines[at - 1].strip())
            inner.append(line)
    if any(line.row and not only_calls(plain(line.text)) for line in inner):
        yield from inner
    elif inner:
        margin = min(len(line) - len(line.lstrip()) for line in lines if line.strip())
        yield Line(start, Kind.CODE, "\n".join(line[margin:] for line in lines), margin)


def _titled(number: int, text: str, indent: int) -> Line | None:
    if heading := _HEADING.fullmatch(text):
        words = without_tags(heading[2]).rstrip("#").strip()
        return Line(number, Kind.HEADING, words, indent, level=len(heading[1]))
    if aside := _ASIDE.fullmatch(text):
        return Line(number, Kind.ASIDE, without_tags(aside[2] or aside[1] or "").strip(), indent)
    if tag := _HTML_HEADING.match(text):
        return Line(number, Kind.HEADING, without_tags(text), indent, level=int(tag[1] or 6))
    return None


def _scanned(lines: Sequence[str], at: int) -> Iterator[Line]:
    """Each line that is not blank, and each fence and comment."""
    after_blank, has_bars = True, False
    anchors: list[str] = []
    while at < len(lines):
        raw, start = lines[at], at
        at += 1
        text = raw.strip()
        below = lines[at].strip() if at < len(lines) else ""
        if fence := _FENCE.fullmatch(text):
            while at < len(lines) and not lines[at].lstrip().startswith(fence[1]):
                at += 1
            yield from _fenced(start + 2, lines[start + 1 : at])
            at, after_blank = at + 1, True
            continue
        if (text.startswith("<!--") and "-->" not in text[:-3]) or _REFERENCE.match(raw):
            while text[0] == "<" and at < len(lines) and "-->" not in lines[at - 1]:
                at += 1
            yield Line(start + 1, Kind.COMMENT, "\n".join(lines[start:at]), len(raw) - len(text))
            continue
        anchors += [one or other for one, other in _ANCHOR.findall(raw)]
        raw = re.sub(r"\{:? ?#[\w-]+ ?\}", "", raw)
        raw, quotes = re.subn(r"^( *)(?:> ?)+", r"\1", raw)
        line = _titled(
            start + 1, raw.strip(), len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
        )
        if line is None:
            raw = without_tags(re.sub(r"(?i)</t[dh]>\s*(?=<t[dh])", "\t", raw))
            if not raw.strip(" \t\\"):
                after_blank, has_bars = True, False
                continue
            if _TABLE_RULE.fullmatch(raw):
                continue
            is_header = "|" in raw and bool(_TABLE_RULE.fullmatch(below.lstrip("> ")))
            has_bars = "|" in raw and (has_bars or is_header)
            line = _text_line(start + 1, raw, has_bars)
            line.is_header = is_header
            if _RULE.fullmatch(text):
                line = Line(start + 1, Kind.RULE, "", line.indent)
            elif re.fullmatch(r"={2,}|-{3,}", below) and _may_be_underlined(line, after_blank):
                line.kind, line.level, at = Kind.HEADING, 1 + (below[0] == "-"), at + 1
            elif raw.endswith("  ") and line.kind is Kind.TEXT:
                line.text += "\\"
        line.after_blank, line.is_quoted, line.anchors = after_blank, bool(quotes), tuple(anchors)
        after_blank, anchors = False, []
        yield line


def _may_be_underlined(line: Line, after_blank: bool) -> bool:
    return line.kind is Kind.TEXT and not line.bullet and (after_blank or line.row is None)


def _runs_on(first: Line, last: str, line: Line) -> bool:
    """Whether the line is more of the one that starts with `first` and so far ends with `last`."""
    if line.kind is not Kind.TEXT or line.bullet or line.after_blank or first.kind is not Kind.TEXT:
        return False
    row, is_broken = line.row, last.endswith(("\\", ":", "?"))
    is_full = len(last) + first.indent >= _WRAPPED and not is_broken
    is_hanging = bool(first.bullet) and line.indent > first.indent and not is_broken
    if last.count("[") > last.count("]") and "](" in line.text:
        return True
    if row is None:
        if first.bullet or first.row:
            is_deeper = line.indent > first.indent and not line.text.endswith(":")
            is_lower = line.text[:1].islower() and not is_broken
            return is_hanging or is_lower or (is_deeper and is_full)
        return is_full and not (last.endswith(".") and len(line.text) < _WRAPPED)
    if is_full and _UNFINISHED.search(last[-9:]):
        return bool(first.bullet) or not (first.row and row.is_set_off)
    if (
        (is_full or (is_hanging and row.objection == A_SENTENCE))
        and row.objection
        and not last.endswith(".")
    ):
        return True
    if row.is_set_off or row.is_open or (first.row and not first.bullet):
        return False
    return is_full and (is_hanging if first.bullet else not last.endswith("."))


def _is_more_of_cell(first: Line, line: Line) -> bool:
    if first.kind is not Kind.CELLS or first.bullet or len(first.text) > 2000 or line.after_blank:
        return False
    is_below = (
        line.kind is Kind.TEXT and not line.bullet and line.indent >= 4 * (len(first.cells) - 1)
    )
    return is_below and line.row is None and not line.text.endswith(":")


def _unwrapped(lines: Iterator[Line]) -> Iterator[Line]:
    first, texts = None, [""]
    for line in (*lines, None):
        if first and line and _is_more_of_cell(first, line):
            first.cells[-1] += f" {line.text}"
            first.text += f" {line.text}"
            continue
        if first and line and _runs_on(first, texts[-1], line):
            texts.append(line.text)
            continue
        if first:
            if first.kind is Kind.TEXT:
                first.text = " ".join(texts).removesuffix("\\").removesuffix("\\").strip()
            yield first
        first, texts = line, [line.text if line else ""]


def _parted(line: Line) -> list[Line]:
    """The lead-in and the items of a list that has run together into a paragraph."""
    if line.kind is not Kind.TEXT or line.bullet:
        return [line]
    lead_in, *texts = _INNER_BULLET.split(line.text)
    items = [Line(line.number, Kind.TEXT, text, line.indent, "-") for text in texts]
    is_list = len(items) > 1 and all(item.row and item.row.meaning for item in items)
    if not (is_list and lead_in.endswith((":", "?"))):
        return [line]
    return [replace(line, text=lead_in), *items]


def read_lines(name: str, text: str) -> list[Line]:
    _, skipped = front_matter(text)
    lines = _tidied(text).split("\n")
    if delimiter := _delimiter(name, lines):
        return list(_spreadsheet(lines, delimiter))
    front = [Line(1, Kind.COMMENT, "\n".join(lines[1 : skipped - 1]))] if skipped else []
    whole = _unwrapped(_scanned(lines, skipped))
    return [*front, *(part for line in whole for part in _parted(line))]
