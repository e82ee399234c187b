"""What an import lists for its user to check."""

from enum import StrEnum, auto
from typing import NamedTuple

from conventions.tables.syntax import WrittenRow


class Trouble(StrEnum):
    NOT_UNDERSTOOD = auto()  # Kept as text.
    CLASH = auto()  # Another row gives the call its meaning.
    DOUBT = auto()  # It could be read two ways, and one was chosen.


class ListedLine(NamedTuple):
    at: int  # The line's index, with every #INCLUDE carried out.
    text: str
    cause: str
    trouble: Trouble = Trouble.NOT_UNDERSTOOD


def doubt(row: WrittenRow, cause: str) -> ListedLine:
    return ListedLine(row.source.line, row.text, cause, Trouble.DOUBT)
