"""A board that is over, with the pair's calls marked against the notes."""

from dataclasses import dataclass
from typing import NamedTuple

from conventions.auction import Contract, Seat
from conventions.deals.review import Review
from conventions.drills.rules import digest
from conventions.lazy import cached_property
from conventions.together.marks import Mark, Marked, marks_of, read_ruling
from explorer.models import TableBoard
from explorer.notebooks.caches import per_revision
from explorer.together.scoring import placing_of
from explorer.together.sitting import Sitting


class Tally(NamedTuple):
    """What the marks of a board come to. It is the same for both players."""

    departures: tuple[Seat, ...]  # Who made each.
    marks: frozenset[Mark]


class Outcome(NamedTuple):
    """What the scoring of a board comes to."""

    best: Contract | None  # In the board's own seats. None is passed out.
    imps_lost: float
    is_good: bool
    is_solved: bool
    is_final: bool


@dataclass(frozen=True)
class Finished:
    sitting: Sitting
    board: TableBoard

    def __post_init__(self) -> None:
        if not self.board.is_over:
            raise ValueError("A board's other hands are secret until it is over.")

    @cached_property
    def review(self) -> Review:
        return self.sitting.review_of(self.board)

    @cached_property
    def marks(self) -> list[Marked]:
        rulings = {int(turn): read_ruling(text) for turn, text in self.board.chosen_then.items()}
        return marks_of(self.review, self.board.dealt, self.sitting.places, rulings)

    def _count(self) -> Tally:
        departures = tuple(made.seat for made in self.marks if made.mark is Mark.DEPARTS)
        return Tally(departures, frozenset(made.mark for made in self.marks))

    @cached_property
    def tally(self) -> Tally:
        """Remembered, as an open summary asks for every board's after each call."""
        name = f"tally {self.board.stamp}"
        return per_revision(self.sitting.location.notebook, name, self._count)

    def _score(self) -> Outcome:
        placing = placing_of(self.sitting, self.board)
        best = placing.best.contract
        best = best and best._replace(declarer=self.review.compass(best.declarer))
        return Outcome(
            best, placing.imps_lost, placing.is_good, placing.is_solved, placing.trial.is_complete
        )

    @cached_property
    def outcome(self) -> Outcome:
        """Remembered likewise, until more of the board's deals have been solved."""
        name = f"outcome {self.board.stamp} {digest(self.board.score)}"
        return per_revision(self.sitting.location.notebook, name, self._score)

    @property
    def contract(self) -> str:
        """Such as "4♠ by West"."""
        return str(self.board.bidding.contract or "Passed out")


def finished_boards(sitting: Sitting) -> list[Finished]:
    return [Finished(sitting, board) for board in sitting.boards if board.is_over]
