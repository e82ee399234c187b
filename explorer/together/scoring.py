"""A finished board's contract against the alternatives. It is stored, so both players agree."""

from django.db import transaction

from conventions.auction import EAST, WEST, Seat
from conventions.deals.placing import Placing, place
from conventions.deals.trial import Trial, read_trial
from conventions.together.turns import calls_imposed
from explorer.models import TableBoard
from explorer.together.sitting import Sitting


def names_at(sitting: Sitting, board: TableBoard) -> dict[Seat, str]:
    """What this player calls the West and East of the board's placing."""
    review = sitting.review_of(board)
    return {seat: sitting.name_at(review.compass(seat)) for seat in (WEST, EAST)}


def keep(board: TableBoard, trial: Trial) -> Placing:
    """Stores the trial, unless another request has got as far. Gives the one that stands.

    The table is not touched: a score is no news to an open page, and no sign of life.
    """
    own = TableBoard.objects.filter(pk=board.pk)
    with transaction.atomic():
        stored = read_trial(own.select_for_update().values_list("score", flat=True).first())
        if stored is None or stored.solved < trial.solved:
            stored = trial
            own.update(score=trial.plain())
    board.score = stored.plain()
    return Placing(stored)


def placing_of(sitting: Sitting, board: TableBoard) -> Placing:
    """As far as it has been worked out, which is at least the estimate. The board is over."""
    if not board.is_over:
        raise ValueError(f"{board} is still being bid")
    if trial := read_trial(board.score):
        return Placing(trial)
    review = sitting.review_of(board)
    imposed = calls_imposed(board.dealt, board.bidding, sitting.side, sitting.places)
    found = place(review.system, review.auction, review.hands, sitting.their_system, imposed)
    return keep(board, found.trial)


def solve_more(sitting: Sitting, seconds: float) -> bool:
    """Works on the finished board of which least is known. Returns whether its figures changed.

    Raises the solver's Busy and NotInstalled.
    """
    placings = [(board, placing_of(sitting, board)) for board in sitting.boards if board.is_over]
    unsolved = [(board, placing) for board, placing in placings if not placing.trial.is_complete]
    if not unsolved:
        return True  # By another page.
    board, before = min(unsolved, key=lambda each: (each[1].is_solved, each[1].deals))
    after = keep(board, before.trial.solve_more(seconds))
    return (after.is_solved, after.deals) != (before.is_solved, before.deals)
