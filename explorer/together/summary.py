"""The finished boards of a set, a row each, with their totals."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count

from conventions.auction import Contract
from conventions.deals.solver import is_installed
from conventions.lazy import cached_property
from conventions.together.marks import Mark
from explorer.models import TableComment
from explorer.together.finished import Finished, Outcome, finished_boards
from explorer.together.sitting import Sitting

# For a board with no departure. The first that applies is said.
_OTHERWISE = {
    Mark.CHANGED: "Notes changed",
    Mark.NO_AGREEMENT: "Notes ran out",
    Mark.UNCHECKED: "Not all checked",
    Mark.PROMISED: "Promises kept",
}


class Departures(NamedTuple):
    who: str
    calls: int


class SummaryRow(NamedTuple):
    number: int
    url: str
    contract: Contract | None  # In the board's own seats. None is passed out.
    outcome: Outcome
    departed: list[str]  # Who.
    caveat: str
    comments: int


@dataclass(frozen=True)
class SetSummary:
    sitting: Sitting

    def _row(self, finished: Finished, comments: int) -> SummaryRow:
        sitting, number, tally = self.sitting, finished.board.number, finished.tally
        return SummaryRow(
            number,
            sitting.url("board", number),
            finished.review.contract,
            finished.outcome,
            [sitting.name_at(seat) for seat in tally.departures],
            next((words for mark, words in _OTHERWISE.items() if mark in tally.marks), ""),
            comments,
        )

    @cached_property
    def rows(self) -> list[SummaryRow]:
        comments = TableComment.objects.filter(board__table=self.sitting.table).order_by()
        counts = dict(comments.values_list("board").annotate(Count("pk")))
        return [self._row(b, counts.get(b.board.pk, 0)) for b in finished_boards(self.sitting)]

    @property
    def imps_lost(self) -> float:
        """The sum of the figures as they are printed."""
        return sum(round(row.outcome.imps_lost, 1) for row in self.rows)

    @property
    def good(self) -> int:
        return sum(row.outcome.is_good for row in self.rows)

    @property
    def estimated(self) -> int:
        return sum(not row.outcome.is_solved for row in self.rows)

    @property
    def goes_on(self) -> bool:
        """Whether the solver has more to do."""
        return is_installed() and not all(row.outcome.is_final for row in self.rows)

    @property
    def departures(self) -> list[Departures]:
        """Each player's, over the set."""
        sitting = self.sitting
        made = Counter(s for each in finished_boards(sitting) for s in each.tally.departures)
        return [Departures(sitting.name_at(seat), made[seat]) for seat in sitting.places]
