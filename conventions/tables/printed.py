"""Notes without what their pages leave out, for those who may read them but not edit them.

Comments, #CUT rows, unused link definitions and surplus table cells go, and each #PASTE is written
out. The bids stay.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from conventions.relay.definition.reading import without_comment
from conventions.tables.fences import Fence, bids_blocks, relay_blocks
from conventions.tables.lines import Line, fold, read_lines
from conventions.tables.markdown import BLOCKS_ONLY, markdown
from conventions.tables.outline import heads_rows, read_tables
from conventions.tables.syntax import Table, WrittenRow

_WITH_LABELS = markdown()
_WITH_LABELS.options["store_labels"] = True

_FAULTY = "#PASTE"  # Faulty anywhere, so the rows below it stay out of the system.
_CLIPBOARD = re.compile(r"#(PASTE|(END)?(COPY|CUT))(\s|$)", re.IGNORECASE)
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_LABEL = re.compile(r"\[([^\[\]]+)\](?!:)")
_DEFINITION = re.compile(r"[>\s]*\[([^\[\]]+)\]:")


class _Rewrite(NamedTuple):
    """Lines that take the place of the typed ones from `start` up to `end`."""

    start: int
    end: int
    lines: list[str]


def _plain(line: Line) -> str:
    """The text that reads as this line does, which a #PASTE's replacements may have reshaped."""
    if line.mistake and line.text:
        return _FAULTY
    if _CLIPBOARD.match(line.text):
        return "#" + line.text
    if line.text.startswith(("//", " ")):
        return "\\" + line.text
    return line.text


def _stand_ins(rows: list[WrittenRow]) -> Iterator[tuple[int, str]]:
    """What to print, by line, for a hidden table's text and unreadable rows, and those below.

    The explorer shows the table's calls, but nothing shows these.
    """
    for row in rows:
        if not (row.is_text or row.mistake):
            yield from _stand_ins(row.children)
            continue
        if not row.text.startswith("#"):  # Even a faulty #SEAT bears on the rows after it.
            yield row.source.line, ">" if row.is_text else _FAULTY
        yield from ((below.source.line, ">") for below in Table(row.children).walk())


def _rows(lines: list[Line]) -> list[str]:
    """The lines of one block, as they are printed."""
    numbered = [line._replace(number=at) for at, line in enumerate(lines)]
    tables = read_tables(numbered, "", count())
    starts = {row.source.line for table in tables for row in table.walk()}
    stand_ins = dict(_stand_ins([row for table in tables if table.hidden for row in table.rows]))
    rows, is_withheld = [], False
    for line in numbered:
        continues_meaning = line.number not in starts and line.text[:1] not in ("", "#")
        if continues_meaning and is_withheld:
            continue
        is_withheld = line.number in stand_ins
        text = stand_ins.get(line.number, _plain(line))
        if is_withheld and line.number and heads_rows(lines[line.number - 1], line):
            text += " ="  # Or the line above could be read as more of an earlier meaning.
        rows.append((" " * line.column + text).rstrip())
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _block(token: Token, typed: list[str], lines: list[Line]) -> _Rewrite:
    assert token.map is not None
    start, end = token.map
    before = typed[start].partition(token.markup)[0]  # Of the lists and quotes around it.
    margin = re.sub(r">(?!\s)", "> ", re.sub(r"[^>\s]", " ", before))
    rows = _rows(lines)
    longest = max((len(run) for row in rows for run in re.findall("`+", row)), default=0)
    mark = "`" * max(3, longest + 1)
    inside = [(margin + row).rstrip() for row in [*rows, mark]]
    return _Rewrite(start, end, [f"{before}{mark}bids", *inside])


def _unused_definitions(body: str, typed: list[str], env: dict[str, Any]) -> Iterator[_Rewrite]:
    """Blanks unused link definitions, such as Markdown's usual comment `[//]: # (a remark)`."""
    if not env.get("references"):
        return
    inline = (child for token in _WITH_LABELS.parse(body) for child in token.children or ())
    used = {token.meta.get("label") for token in inline}
    unused = [found for label, found in env["references"].items() if label not in used]
    for definition in [*unused, *env.get("duplicate_refs", ())]:
        start, end = definition["map"]
        before = typed[start].partition("[")[0]
        # A list's item needs something on its first line, or what follows falls out of it.
        yield _Rewrite(start, end, [f"{before}[//]: #" if before.strip() else ""])


def _surplus_cells(tokens: list[Token], typed: list[str]) -> Iterator[_Rewrite]:
    """Cuts each row of a Markdown table to the cells that show: as many as it has headings."""
    columns = 0
    for token in tokens:
        if token.type == "table_open":
            columns = 0
        elif token.type == "th_open":
            columns += 1
        elif token.type == "tr_open" and token.map and columns:
            start, end = token.map
            row = typed[start]
            edges = [edge.end() for edge in _CELL_EDGE.finditer(row)]
            if re.match(r"[>\s]*\|", row):
                del edges[0]
            if len(edges) >= columns:
                yield _Rewrite(start, end, [row[: edges[columns - 1]]])


def _without_relay_comments(body: str) -> str:
    lines = body.split("\n")
    for fence in relay_blocks(body):
        for at, content in enumerate(fence.content.split("\n"), fence.line - 1):
            if comment := content.removeprefix(without_comment(content)).strip():
                lines[at] = lines[at].rstrip().removesuffix(comment).rstrip()
    return "\n".join(lines)


def _printed(body: str, blocks: Iterator[list[Line]]) -> str:
    """One text as it is printed. `blocks` gives the lines of each of its `bids` blocks."""
    env: dict[str, Any] = {}
    body = _without_relay_comments(body)
    typed = body.split("\n")
    tokens = BLOCKS_ONLY.parse(body, env)
    rewrites = [
        _block(token, typed, next(blocks))
        for token in tokens
        if token.type == "fence" and Fence.of(token).kind == "bids"
    ]
    rewrites += [*_unused_definitions(body, typed, env), *_surplus_cells(tokens, typed)]
    lines, done = [], 0
    for rewrite in sorted(rewrites):
        lines += typed[done : rewrite.start] + rewrite.lines
        done = rewrite.end
    return "\n".join(lines + typed[done:])


def printed_notes(bodies: Sequence[str]) -> list[str]:
    r"""The notes of one system, given in order, as they are printed.

    >>> printed_notes(["```bids\n// Why?\n#CUT x\n1X = Natural\n#ENDCUT\n#PASTE x X=H\n```"])
    ['```bids\n1H = Natural\n```']
    """
    blocks = read_lines([fence for body in bodies for fence in bids_blocks(body)])
    return [_printed(body, blocks) for body in bodies]


def printed_commentary(text: str) -> str:
    """An example's commentary as it is printed. Each block is read apart from the system."""
    return _printed(text, (next(read_lines([fence])) for fence in bids_blocks(text)))


def without_remarks(text: str) -> str:
    """The text as typed, less the lines of comments, #CUT rows and unused link definitions.

    It is for showing a text that is too large to parse whole, and may not give the same bids.
    """
    text = _without_relay_comments(text)
    lines = dict(enumerate(text.split("\n"), 1))
    for fence in bids_blocks(text):
        [block] = fold([("", fence)])
        kept = block.typed_numbers()
        for number, _ in enumerate(fence.content.removesuffix("\n").split("\n"), fence.line):
            if number not in kept:
                lines.pop(number, None)
    used = set(map(normalizeReference, set(_LABEL.findall(text))))
    shown = []
    for line in lines.values():
        defined = _DEFINITION.match(line)
        if not defined or normalizeReference(defined[1]) in used:
            shown.append(line)
    return "\n".join(shown)
