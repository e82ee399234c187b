"""What an import lists for its user to check."""

from typing import NamedTuple

from conventions.formats.imports.result import Trouble
from conventions.tables.syntax import WrittenRow


class ListedLine(NamedTuple):
    at: int  # The line's index, with every #INCLUDE carried out.
    text: str
    cause: str
    trouble: Trouble = Trouble.NOT_UNDERSTOOD


def doubt(row: WrittenRow, cause: str) -> ListedLine:
    return ListedLine(row.source.line, row.text, cause, Trouble.DOUBT)
