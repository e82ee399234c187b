"""Puts each item below the one that it answers, by its indent, its bullet or its column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from conventions.formats.markdown.cells import items_in
from conventions.formats.markdown.items import DEEPEST, Item
from conventions.formats.markdown.lines import Line


def _style(bullet: str, above: str) -> str:
    """What bullets of one level have in common. Pasted lists may have no other sign of depth."""
    if bullet in ("-", "*", "+"):
        return "-"
    if re.fullmatch(r"\(?[ivx]+[.)]", bullet) and not (bullet[:-1] == "i" and above[:-1] == "h"):
        return "i"
    return re.sub(r"[a-z](?=[.)])", "a", re.sub(r"\d+", "1", bullet)).rstrip(".")


class _Open(NamedTuple):
    indent: int
    style: str
    item: Item


class Nesting:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self.open: list[_Open] = []

    def add(self, item: Item, indent: int, may_repeat: bool = False) -> None:
        style = _style(item.bullet, self.open[-1].item.bullet if self.open else "")
        # One space more is a slip of the hand, or a longer number.
        while self.open and self.open[-1].indent > indent + 1:
            self.open.pop()
        level = [at for at, each in enumerate(self.open) if each.indent >= indent - 1]
        beside = [at for at in level if self.open[at].style == style or not style]
        if beside:
            same = self.open[beside[0]].item
            if may_repeat and same.row and item.row and same.row.calls == item.row.calls:
                del self.open[beside[0] + 1 :]
                return
            if self.open[beside[0]].indent != indent and item.row:
                item.row = item.row._replace(
                    objection="it is one space out of line with the rows beside it"
                )
            del self.open[beside[0] :]
        if len(self.open) >= DEEPEST:
            item.row, item.objection = None, "it is nested too deeply"
            self.open.pop()
        (self.open[-1].item.children if self.open else self.items).append(item)
        self.open.append(_Open(indent, style, item))

    def add_cells(self, line: Line, header: Sequence[str]) -> None:
        found = list(items_in(line, header))
        for each in found:
            self.add(each.item, 4 * each.column, may_repeat=each is not found[-1])
