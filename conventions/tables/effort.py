"""Counts the work that notes take, so that one which would stall the site is found early.

The count is the same on every machine. One unit is roughly ten microseconds.
"""

from collections import defaultdict
from collections.abc import Mapping

MOST_TO_SHOW = 130_000  # One text, parsed and laid out.
MOST_IN_NOTE = 80_000  # One note's tables, compiled.
MOST_IN_SYSTEM = 1_500_000
MOST_AT_POSITION = 8_000  # The rows for one turn of an auction, which share a page.

CHARACTERS_IN_UNIT = 200


class TooLarge(Exception):
    """The work has passed a limit. It is no BridgeError, since it stops more than one row."""


def text_effort(text: str) -> float:
    return len(text) / CHARACTERS_IN_UNIT


class Meter:
    """Adds up the work of showing one text."""

    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, units: float) -> None:
        """Adds to the total. Raises TooLarge once that passes the limit."""
        self.spent += units
        if self.spent > MOST_TO_SHOW:
            raise TooLarge(
                "This is too much for one page, once its tables, links and steps are written "
                "out. Shorten it, or split it into several notes."
            )


class Workload:
    """Adds up the work of compiling one system.

    Past a limit it raises TooLarge if `limited`. Otherwise it only takes note, because stored
    notes give their bids whatever their size.
    """

    def __init__(self, limited: bool = False) -> None:
        self.limited = limited
        self.is_over = False
        self.total = 0.0
        self.sequences = 0
        self.fullest_page = 0.0  # No position's rows cost more to show.
        self._in_note: defaultdict[str, float] = defaultdict(float)
        self._for_reading: dict[str, float] = {}

    @property
    def memory(self) -> int:
        """An estimate of the compiled system's size, in bytes."""
        return round(800 * self.sequences + 80 * self.total)

    def spend(self, note: str, line: int, units: float) -> None:
        self.total += units
        self._in_note[note] += units
        if self._in_note[note] > MOST_IN_NOTE:
            self.pass_limit(
                note,
                line,
                "these tables are too large for one note, once their variables, pastes and "
                "conditions are written out. Split them into several notes",
            )
        elif self.total > MOST_IN_SYSTEM:
            self.pass_limit(note, line, "the tables of all the notes are too large for one system")

    def start_building(self) -> None:
        """Marks all the work so far as that of reading the tables."""
        self._for_reading = dict(self._in_note)

    def build_as(self, other: "Workload", by_note: Mapping[str, int], on_page: float) -> bool:
        """Adds what another spent on building, and so much more, unless that may pass a limit."""
        in_note = self._in_note.copy()
        for note, units in other._in_note.items():
            in_note[note] += units - other._for_reading.get(note, 0) + by_note.get(note, 0)
        total, page = sum(in_note.values()), other.fullest_page + on_page
        largest = max(in_note.values(), default=0)
        if largest > MOST_IN_NOTE or total > MOST_IN_SYSTEM or page > MOST_AT_POSITION:
            return False
        self._in_note, self.total, self.fullest_page = in_note, total, page
        self.sequences = other.sequences
        return True

    def pass_limit(self, note: str, line: int, cause: str) -> None:
        self.is_over = True
        if self.limited:
            raise TooLarge(f"Note “{note}”, line {line}: {cause}.")
