"""What the commands for boards share: reading a file of them, and a board as JSON."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, OutputWrapper

from conventions.auction import Contract
from conventions.board import EAST_WEST, EVERYBODY, LETTER, NOBODY, NORTH_SOUTH, Board
from conventions.deals.checking import Departure, Unchecked
from conventions.deals.review import Review
from conventions.errors import BridgeError
from conventions.formats.boards import MAX_BYTES, Played, check_size, read_boards
from conventions.formats.encoding import decoded

SEATS_NAME = {NOBODY: "none", NORTH_SOUTH: "NS", EAST_WEST: "EW", EVERYBODY: "both"}


def _call_json(reviewed: Review, made: Departure | Unchecked) -> dict[str, Any]:
    return {
        "index": len(made.before.calls),
        "seat": LETTER[reviewed.compass(made.before.player)],
        "call": made.call.slug,
    }


def _departure_json(reviewed: Review) -> dict[str, Any] | None:
    departure = reviewed.departure
    if departure is None:
        return None
    call = departure.choice.call
    return {**_call_json(reviewed, departure), "system_call": call.slug if call else None}


def _contract_json(contract: Contract | None) -> dict[str, Any] | None:
    if contract is None:
        return None
    return {
        "bid": contract.bid.slug,
        "doubled": contract.doubled.slug if contract.doubled else None,
        "declarer": LETTER[contract.declarer],
    }


def as_json(reviewed: Review) -> dict[str, Any]:
    board = reviewed.board
    return {
        "board": board.number,
        "dealer": None if board.dealer is None else LETTER[board.dealer],
        "vulnerable": SEATS_NAME[board.vulnerable],
        "hands": {
            letter: str(board.hands[seat]) if seat in board.hands else None
            for seat, letter in LETTER.items()
        },
        "calls": [call.slug for call in board.calls],
        "alerts": [{"index": index, "text": text} for index, text in board.alerts.items()],
        "contract": _contract_json(reviewed.contract),
        "players": {letter: board.players.get(seat) for seat, letter in LETTER.items()},
        "seats": SEATS_NAME[reviewed.side] if reviewed.side else None,
        "verdict": reviewed.verdict.value,
        "finding": reviewed.finding,
        "departure": _departure_json(reviewed),
        "unchecked": [
            {**_call_json(reviewed, made), "cause": made.cause.value}
            for made in reviewed.replayed.unchecked
        ],
    }


def _read(path: Path) -> Played:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # A pipe has no size to check beforehand.
        check_size(len(data))
        return read_boards(decoded(data, path.name))
    except OSError as error:
        raise CommandError(f"“{path}” cannot be read: {error.strerror}.") from None
    except BridgeError as error:
        raise CommandError(error) from None


def boards_in(path: Path, stderr: OutputWrapper) -> list[Board]:
    """The boards that can be read. It reports the others, and fails if there are none."""
    boards, corrupt = _read(path)
    for record in corrupt:
        stderr.write(str(record))
    if not boards:
        raise CommandError("No board could be read.")
    return boards
