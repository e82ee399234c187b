"""One player asking about partner's hand, step by step. It need not be opener who asks."""

from enum import StrEnum
from typing import NamedTuple

from conventions.auction import Seat
from conventions.call import Call
from conventions.sets.exact import HandSet


class Stage(StrEnum):
    """What a question is about, in the order in which they are asked."""

    SHAPE = "shape"
    CONTROLS = "controls"  # Or AKQ points.
    HONOURS = "honours"

    def is_after(self, other: "Stage") -> bool:
        stages = list(Stage)
        return stages.index(self) > stages.index(other)


class Enquiry(NamedTuple):
    """How the asking stands at one position. It lasts after the asking has ended."""

    asker: Seat
    ask: Call | None  # The call that asks again, if it is the asker's turn and there is one.
    stage: Stage  # Of the next question.
    known: tuple[HandSet, ...]  # What the teller has shown, counted exactly. It may be nothing yet.
    answering: tuple[HandSet, ...]  # The truthful hands that can answer the next question.
    awaits_answer: bool  # The asker has just asked.
    is_asking: bool  # The next call is an answer, or the asker's choice of going on or stopping.
    has_counted: bool  # Exact shape is known, and a first count.
    is_over: bool  # The rest is not agreed. Until then, stopping has its own agreed calls.
    is_rough: bool = False  # `known` includes hands that the teller's other calls rule out.
    is_contested: bool = False  # The opponents have done more than pass since it began.

    @property
    def teller(self) -> Seat:
        return self.asker.partner
