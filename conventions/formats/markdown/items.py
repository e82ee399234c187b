"""The items of an outline: rows, and the text among them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from conventions.call import Call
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


def rows_of(items: Iterable[Item]) -> list[Row]:
    return [item.row for item in items if item.row]


def is_sequence(item: Item) -> bool:
    return item.row is not None and len(item.row.calls) > 1


def literal_calls(items: Iterable[Item]) -> list[Call]:
    """Our calls that have rows of their own among these."""
    firsts = [row.calls[0] for row in rows_of(items) if len(row.calls) == 1]
    return [term for each in firsts if each.ours for term in each.terms if isinstance(term, Call)]


def has_rows(items: Iterable[Item]) -> bool:
    return any(item.row for item in walk(items))
