"""Boards from a PBN or LIN file. Any calls that it records are dropped."""

from collections.abc import Sequence
from enum import StrEnum

from numpy.random import Generator

from conventions.auction import EAST, NORTH, SEATS, SOUTH, WEST
from conventions.bidding import Bidding
from conventions.board import Board
from conventions.deals.dealing import name_spots
from conventions.errors import Unreadable
from conventions.formats.boards import Played
from conventions.system.inference import Inference
from conventions.together.dealing import BoardSet, turned, usual_start
from conventions.together.turns import Dealt
from conventions.wording import counted, listed

MOST_NAMED = 3  # Of the boards that were left out for one cause.


class Side(StrEnum):
    """Whose cards the pair holds."""

    NORTH_SOUTH = "NS"
    EAST_WEST = "EW"
    STRONGER = "stronger"  # The board is turned, where need be, so that those are North-South's.


def _dealt(board: Board, place: int, side: Side, rng: Generator) -> Dealt:
    dealer = usual_start(board.number or place).dealer if board.dealer is None else board.dealer
    hands = name_spots(board.hands, dict.fromkeys(SEATS, Inference()), rng)
    dealt = Dealt(Bidding(dealer, board.vulnerable), hands, number_in_file=board.number)
    is_weaker = hands[NORTH].hcp + hands[SOUTH].hcp < hands[EAST].hcp + hands[WEST].hcp
    return turned(dealt, 1) if side is Side.STRONGER and is_weaker else dealt


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{more:,} more"] if more > 0 else names)


def _faults(played: Played, incomplete: Sequence[Board]) -> list[str]:
    """A sentence for each cause that made a record unusable."""
    faults = [str(corrupt) for corrupt in played.corrupt[:MOST_NAMED]]
    if more := len(played.corrupt[MOST_NAMED:]):
        faults.append(f"{counted(more, 'more record')} could not be read.")
    if incomplete:
        names = [f"board {b.number}" if b.number else "an unnumbered board" for b in incomplete]
        faults.append(f"Two or more hands are missing from {_some(list(dict.fromkeys(names)))}.")
    return faults


def _numbered(boards: Sequence[Board]) -> tuple[dict[int, Board], str]:
    """By the file's numbers if they rise, or else by place. With them comes the word for one."""
    numbers = [board.number or 0 for board in boards]
    if numbers[0] and numbers == sorted(set(numbers)):
        return dict(zip(numbers, boards, strict=True)), "board"
    return dict(enumerate(boards, 1)), "deal"


def _span(numbers: Sequence[int], noun: str) -> str:
    return f"{noun}s {numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else f"{noun} {numbers[0]}"


def boards_in_file(
    played: Played, name: str, side: Side, first: int | None, most: int, rng: Generator
) -> BoardSet:
    """Up to so many, from the `first` on, with no deal twice. Raises Unreadable."""
    by_deal: dict[tuple[object, ...], Board] = {}
    for board in played.boards:
        if len(board.hands) == len(SEATS):
            by_deal.setdefault(tuple(board.hands[seat] for seat in SEATS), board)
    complete = {board.number for board in by_deal.values()} - {None}
    incomplete = [
        b for b in played.boards if len(b.hands) < len(SEATS) and b.number not in complete
    ]
    faults = _faults(played, incomplete)
    if not by_deal:
        raise Unreadable(" ".join(["No board has all four hands, or three of them.", *faults]))
    boards, noun = _numbered(list(by_deal.values()))
    onward = [number for number in boards if number >= (first or 0)]
    if not onward:
        raise Unreadable(f"There is no {noun} {first}: the file has {_span(list(boards), noun)}.")
    taken, left = onward[:most], onward[most:]
    remarks = [" ".join(["Not every record could be used.", *faults])] if faults else []
    numbers = dict.fromkeys(b.number for b in played.boards if len(b.hands) == len(SEATS))
    if repeats := [f"board {number}" for number in numbers if number and number not in complete]:
        remarks.append(f"A deal is bid only once, which leaves out {_some(repeats)}.")
    if left:
        remarks.append(
            f"A set has at most {most} boards, which leaves out {_span(left, noun)}. "
            f"To go on, start another table at {left[0]}."
        )
    title = f"{_span(taken, noun).capitalize()} of {name}"
    if side is Side.STRONGER:
        title += ", turned to give us the stronger side"
    dealt = [_dealt(boards[number], number, side, rng) for number in taken]
    return BoardSet(title, dealt, tuple(remarks))
