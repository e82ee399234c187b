"""What a check of a note reports, and the edit that it offers."""

from collections.abc import Sequence
from typing import NamedTuple


class Fix(NamedTuple):
    """An edit of whole lines. It holds the old ones, so that it is never made to other text."""

    label: str
    line: int  # The first that it replaces, counted from 1.
    old: str
    new: str

    @staticmethod
    def of(label: str, lines: Sequence[str], first: int, last: int, new: Sequence[str]) -> "Fix":
        """Puts `new` in place of the note's lines from `first` to `last`."""
        return Fix(label, first, "\n".join(lines[first - 1 : last]), "\n".join(new))


class Slip(NamedTuple):
    """Something that may be saved, but is perhaps not what was meant."""

    line: int
    cause: str
    fix: Fix | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}"
