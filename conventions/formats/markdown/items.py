"""The items of an outline: rows, and the text among them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from conventions.formats.markdown.calls import Row

DEEPEST = 60  # Items that are nested further stay at this depth, as text.


@dataclass(slots=True, eq=False)
class Item:
    number: int
    text: str  # Markdown.
    row: Row | None = None
    bullet: str = ""
    objection: str = ""  # Why it is listed, if it is like a row but is not read as one.
    after_blank: bool = False
    refused: Row | None = None  # What it would be but for that objection.
    children: list["Item"] = field(default_factory=list)


def walk(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from walk(item.children)


def has_rows(items: Iterable[Item]) -> bool:
    return any(item.row for item in walk(items))
