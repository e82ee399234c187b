"""Makes a call at a table, or takes it back.

A page posts the stamp of the auction that it showed, and nothing is done to any other auction.
"""

from django.db import transaction

from conventions.bidding import Bidding
from conventions.call import Call
from conventions.together.marks import ruling_on
from conventions.together.turns import robots_call, taken_back
from explorer.models import TableBoard
from explorer.together import practising
from explorer.together.sitting import Sitting


def _as_shown(sitting: Sitting, number: int, stamp: str) -> TableBoard | None:
    """The board, if its auction is still the one that the page showed."""
    board = sitting.table.boards.filter(number=number).first()
    return board if board and board.stamp == stamp else None


def _move(sitting: Sitting, board: TableBoard, bidding: Bidding) -> bool:
    """Stores the auction, unless another request has changed the board since it was read."""
    unchanged = TableBoard.objects.filter(pk=board.pk, stamp=board.stamp)
    board.move_to(bidding)
    fields = {name: getattr(board, name) for name in ("calls", "to_call", "stamp", "chosen_then")}
    answers = practising.answers_on(sitting, board)
    with transaction.atomic():
        has_moved = sitting.table.touch() and bool(unchanged.update(**fields))
        if has_moved:
            practising.count(sitting, answers)
    return has_moved


def make_call(sitting: Sitting, number: int, stamp: str, call: Call) -> bool:
    """Adds the player's call and the robots' replies, if it is still that turn. Raises Illegal."""
    board = _as_shown(sitting, number, stamp)
    if board is None or board.to_call != sitting.seat:
        return False
    before = board.bidding
    after = robots_call(sitting.systems, board.dealt, before.then(call), sitting.places)
    position = sitting.location.system.position(before.seen_by(sitting.seat))
    ruling = ruling_on(position, board.hands[sitting.seat], call)
    board.chosen_then[str(len(before.calls))] = str(ruling)
    return _move(sitting, board, after)


def take_back(sitting: Sitting, number: int, stamp: str) -> bool:
    """Withdraws the player's last call, if partner has yet to answer it."""
    board = _as_shown(sitting, number, stamp)
    before = taken_back(board.bidding, sitting.seat, board.given) if board else None
    if board is None or before is None:
        return False
    board.chosen_then.pop(str(len(before.calls)), None)
    return _move(sitting, board, before)
