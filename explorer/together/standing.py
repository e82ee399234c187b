"""How a set stands: whose turn it is on each board, and where a player should go next."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from conventions.lazy import cached_property
from explorer.together.sitting import Sitting


class State(StrEnum):
    YOURS = "yours"
    PARTNERS = "partners"
    OVER = "over"

    @property
    def label(self) -> str:
        labels = {
            State.YOURS: "your turn",
            State.PARTNERS: "partner’s turn",
            State.OVER: "finished",
        }
        return labels[self]


class Chip(NamedTuple):
    number: int
    url: str
    state: State


@dataclass(frozen=True)
class SetStanding:
    sitting: Sitting
    shown: int = 0  # The number of the board on the page, if there is one.

    @cached_property
    def chips(self) -> list[Chip]:
        sitting = self.sitting
        states = {None: State.OVER, int(sitting.seat): State.YOURS}
        return [
            Chip(b.number, sitting.url("board", b.number), states.get(b.to_call, State.PARTNERS))
            for b in sitting.boards
        ]

    @property
    def onward(self) -> Chip | None:
        """The next board at which it is the player's turn, going round past the last."""
        others = [*self.chips[self.shown :], *self.chips[: max(self.shown - 1, 0)]]
        return next((chip for chip in others if chip.state is State.YOURS), None)

    @property
    def is_my_turn_here(self) -> bool:
        return self.shown > 0 and self.chips[self.shown - 1].state is State.YOURS

    @property
    def finished(self) -> int:
        return sum(chip.state is State.OVER for chip in self.chips)

    @property
    def is_over(self) -> bool:
        return self.finished == len(self.chips)
