"""Which of a player's calls at a table count as answers in their practice, and for which rules."""

from collections.abc import Sequence
from typing import NamedTuple

from conventions.auction import Seat
from conventions.drills.bidding import is_decision
from conventions.drills.rules import Rule
from conventions.drills.syllabus import rules_behind
from conventions.drills.targets import Target
from conventions.together.marks import Mark, Marked


class Lesson(NamedTuple):
    turn: int  # The call's index.
    rules: list[Rule]
    right: bool


def _lesson(made: Marked) -> Lesson:
    position, choice = made.checked.position, made.choice
    # Where the notes choose no call, the rule that was missed is that of the call made.
    target = Target(position.auction, choice.call or made.call)
    slip = None if target.call == made.call else made.call
    rules = rules_behind(position.system, target, slip, choice.reading)
    return Lesson(made.turn, rules, made.mark is Mark.WITHIN)


def first_miss(marks: Sequence[Marked], seat: Seat) -> Lesson | None:
    """The player's departure, unless the rule that it missed is no longer the same."""
    for made in marks:
        if made.seat == seat and made.mark in (Mark.DEPARTS, Mark.CHANGED):
            return _lesson(made) if made.mark is Mark.DEPARTS and not made.notes_changed else None
    return None


def right_answers(marks: Sequence[Marked], seat: Seat) -> list[Lesson]:
    """The player's calls that the notes chose, then as now, where a drill would have asked."""
    return [
        _lesson(made)
        for made in marks
        if made.seat == seat
        and made.mark is Mark.WITHIN
        and made.call == made.choice.call == made.chosen_then
        and is_decision(made.checked.position)
    ]
