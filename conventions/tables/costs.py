"""What each part of building a trie adds to the count of work, in the units of `effort`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from conventions.condition import Definitions
from conventions.errors import Illegal
from conventions.relay.definition.syntax import Place
from conventions.system import Node
from conventions.system.agreement import Convention
from conventions.tables.braces import read_braces
from conventions.tables.effort import MOST_AT_POSITION, Workload, text_effort
from conventions.tables.expansion import Move
from conventions.tables.limits import MAX_SEQUENCES, TOO_LARGE
from conventions.tables.meanings import split_meaning
from conventions.tables.syntax import Define, WrittenRow

_CROWDED = (
    "the rows for one turn of this auction are too many or too long for the explorer's page. "
    "Move long explanations into the note's text"
)
_TERM_EFFORT = 2
_MOUNT_EFFORT = 200
_STEP_EFFORT = 6
_GENERAL_EFFORT = 2


class Costs:
    """Charges a workload for each piece of work. Any method may raise TooLarge."""

    def __init__(self, workload: Workload, names: Definitions) -> None:
        self._workload, self._names = workload, names
        self._size = cache(names.size)  # Many rows have the same condition.
        self._meanings: dict[str, tuple[int, float]] = {}
        self._on_page: defaultdict[int, float] = defaultdict(float)  # By the id of a node.

    def parsing(self, row: WrittenRow, define: Define) -> None:
        self._spend(row, len(define.condition) / 2)

    def checking(self, row: WrittenRow, define: Define) -> None:
        self._spend(row, self._size(define.condition))

    def asking_convention(self, row: WrittenRow, calls: int) -> None:
        """Charges for asking whether a convention, mounted so many calls back, has this call."""
        self._spend(row, 1 + calls)

    def building_relay(self, place: Place, steps: int) -> None:
        self._workload.spend(place.note, place.line, _STEP_EFFORT * steps)

    def starting(self, row: WrittenRow, convention: Convention) -> None:
        self._spend(row, convention.effort)

    def reading(self, row: WrittenRow, moves: Sequence[Move], depth: int) -> float:
        """Charges for a row that is `depth` calls deep. Returns what each call costs its page.

        Raises Unreadable if the row's condition is not closed, or does not end the row.
        """
        for_terms, on_page = self.of_meaning(row.meaning)
        row.times_read += 1
        self._spend(row, for_terms + len(moves) * depth / 20)
        return on_page

    def of_meaning(self, meaning: str) -> tuple[int, float]:
        """What its condition costs to build, and what it all costs to show."""
        if meaning not in self._meanings:
            condition = read_braces(split_meaning(meaning)[2], self._names.named).condition
            for_terms = _TERM_EFFORT * (0 if condition is None else self._size(condition))
            self._meanings[meaning] = for_terms, 1 + for_terms + 20 * text_effort(meaning)
        return self._meanings[meaning]

    def spreading(self, row: WrittenRow) -> None:
        """Charges for one sequence of a general row or a link, which is counted as it is built.

        Raises Illegal past the limit on sequences.
        """
        workload, (_, note, line) = self._workload, row.source
        workload.sequences += 1
        workload.spend(note, line, _GENERAL_EFFORT)
        if workload.sequences > MAX_SEQUENCES:
            raise Illegal(TOO_LARGE)

    def showing(self, row: WrittenRow, node: Node, effort: float) -> None:
        """Charges the page of one position for a row that it shows."""
        on_page = self._on_page[id(node)] = self._on_page[id(node)] + effort
        if on_page > self._workload.fullest_page:
            self._workload.fullest_page = on_page
        if on_page > MOST_AT_POSITION:
            self._workload.pass_limit(row.source.note, row.source.line, _CROWDED)

    def showing_convention(self, row: WrittenRow, node: Node) -> None:
        self.showing(row, node, _MOUNT_EFFORT)

    def _spend(self, row: WrittenRow, effort: float) -> None:
        self._workload.spend(row.source.note, row.source.line, effort)
