"""Writes what is no bid table as Markdown: paragraphs, lists, tables and code."""

import re
from collections.abc import Iterator, Sequence

from conventions.formats.bml.inline import at_line_start
from conventions.formats.bml.writing import as_comments
from conventions.formats.markdown.inline import Address, restyled
from conventions.formats.markdown.items import Item
from conventions.formats.markdown.lines import Kind, Line

_DEEPEST_LIST = 8  # The Markdown parser drops what is nested much further.


def paragraph(text: str, address: Address) -> str:
    return at_line_start(restyled(text, address))


def _list_lines(items: Sequence[Item], address: Address, indent: str, depth: int) -> Iterator[str]:
    for item in items:
        marker = f"{item.bullet} " if re.fullmatch(r"\d+\.", item.bullet) else "- "
        yield indent + marker + paragraph(item.text, address)
        inner = indent + " " * len(marker) * (depth < _DEEPEST_LIST)
        yield from _list_lines(item.children, address, inner, depth + 1)


def as_list(items: Sequence[Item], address: Address) -> str:
    return "\n".join(_list_lines(items, address, "", 1))


def as_table(lines: Sequence[Line], address: Address) -> str:
    rows = [
        [
            re.sub(r"(?<!\\)\|", r"\\|", restyled(cell, address))
            for cell in line.cells or line.text.split()
        ]
        for line in lines
    ]
    width = max(map(len, rows))
    rows[0] += [""] * (width - len(rows[0]))
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_prose(lines: Sequence[Line], address: Address) -> str:
    first = lines[0]
    if len(lines) > 1 or first.kind is Kind.CELLS:
        return as_table(lines, address)
    if first.kind is Kind.COMMENT:
        return as_comments(line.replace("```", "") for line in first.text.split("\n"))
    if first.kind is Kind.CODE:  # It loses its language, which might make it a relay or a table.
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", first.text)))
        return f"{fence}\n{first.text}\n{fence}"
    if first.kind is Kind.RULE:
        return "---"
    return "> " * first.is_quoted + paragraph(f"{first.bullet} {first.text}".strip(), address)
