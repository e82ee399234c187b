"""Notes without what their pages leave out, for those who may read them but not edit them.

Comments, #CUT rows and unused link definitions go, and each #PASTE is written out. The bids stay.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from markdown_it.token import Token

from conventions.tables.fences import Fence, fences
from conventions.tables.lines import Line, read_lines
from conventions.tables.markdown import markdown
from conventions.tables.outline import read_tables

_BLOCKS_ONLY = markdown().disable(["inline", "text_join"])
_WITH_LABELS = markdown()
_WITH_LABELS.options["store_labels"] = True

_FAULTY = "#PASTE"  # Faulty anywhere, so the rows below it stay out of the system.
_CLIPBOARD = re.compile(r"#(PASTE|(END)?(COPY|CUT))(\s|$)", re.IGNORECASE)


class _Rewrite(NamedTuple):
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


def _rows(lines: list[Line]) -> list[str]:
    texts = list(map(_plain, lines))
    numbered = [line._replace(number=at) for at, line in enumerate(lines)]
    for table in read_tables(numbered, "", count()):
        # The explorer shows a hidden table's calls, but nothing shows its lines of text.
        for row in table.walk():
            if table.hidden and row.is_text:
                texts[row.source.line] = ">"
    rows = [(" " * line.column + text).rstrip() for line, text in zip(lines, texts, strict=True)]
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _block(token: Token, typed: list[str], lines: list[Line]) -> _Rewrite:
    assert token.map is not None
    start, end = token.map
    lead = typed[start].partition(token.markup)[0]  # Of the lists and quotes around it.
    margin = re.sub(r">(?!\s)", "> ", re.sub(r"[^>\s]", " ", lead))
    rows = _rows(lines)
    longest = max((len(run) for row in rows for run in re.findall("`+", row)), default=0)
    mark = "`" * max(3, longest + 1)
    inside = [(margin + row).rstrip() for row in [*rows, mark]]
    return _Rewrite(start, end, [f"{lead}{mark}bids", *inside])


def _unused_definitions(body: str, typed: list[str], env: dict[str, Any]) -> Iterator[_Rewrite]:
    """Such as `[//]: # (a remark)`, which is Markdown's usual comment."""
    if not env.get("references"):
        return
    inline = (child for token in _WITH_LABELS.parse(body) for child in token.children or ())
    used = {token.meta.get("label") for token in inline}
    unused = [found for label, found in env["references"].items() if label not in used]
    for definition in [*unused, *env.get("duplicate_refs", ())]:
        start, end = definition["map"]
        lead = typed[start].partition("[")[0]
        # A list's item needs something on its first line, or what follows falls out of it.
        yield _Rewrite(start, end, [f"{lead}[//]: #" if lead.strip() else ""])


def _printed(body: str, blocks: Iterator[list[Line]]) -> str:
    """`blocks` gives the lines of each of its `bids` blocks."""
    env: dict[str, Any] = {}
    typed = body.split("\n")
    rewrites = [
        _block(token, typed, next(blocks))
        for token in _BLOCKS_ONLY.parse(body, env)
        if token.type == "fence" and Fence.of(token).kind == "bids"
    ]
    lines, done = [], 0
    for rewrite in sorted([*rewrites, *_unused_definitions(body, typed, env)]):
        lines += typed[done : rewrite.start] + rewrite.lines
        done = rewrite.end
    return "\n".join(lines + typed[done:])


def _bids_blocks(body: str) -> list[Fence]:
    return [fence for fence in fences(body) if fence.kind == "bids"]


def printed_notes(bodies: Sequence[str]) -> list[str]:
    r"""The notes of one system, in order.

    >>> printed_notes(["```bids\n// Why?\n#CUT x\n1X = Natural\n#ENDCUT\n#PASTE x X=H\n```"])
    ['```bids\n1H = Natural\n```']
    """
    blocks = read_lines([fence for body in bodies for fence in _bids_blocks(body)])
    return [_printed(body, blocks) for body in bodies]


def printed_commentary(text: str) -> str:
    """An example's blocks are no part of the system, so each is read by itself."""
    return _printed(text, (next(read_lines([fence])) for fence in _bids_blocks(text)))
