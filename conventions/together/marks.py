"""What the notes make of each of a pair's calls, once a board is over.

The checks are those of any played board. A table adds who made each call, and by which notes.
"""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from conventions.auction import Seat
from conventions.call import Call
from conventions.deals.checking import Checked, Verdict, check_each
from conventions.deals.review import Review
from conventions.hand import Hand
from conventions.suggestions.relayer import is_relayers_choice
from conventions.system.agreement import Choice
from conventions.together.turns import Dealt


class Mark(StrEnum):
    # A person's call.
    DEPARTS = "departs"
    CHANGED = "changed"  # Today's notes object to it, but they chose otherwise when it was made.
    NO_AGREEMENT = "no-agreement"
    UNCHECKED = "unchecked"
    PROMISED = "promised"  # It keeps its promise, and nothing else could be checked.
    FREE = "free"  # One of the calls among which the notes let the asker choose.
    WITHIN = "within"
    # Nobody's own.
    GIVEN = "given"
    AGREED = "agreed"  # The system's call, by the notes.
    SUGGESTED = "suggested"  # The system's call, where the notes choose none.
    OUTDATED = "outdated"  # The system's call, by notes that have since changed.


class Marked(NamedTuple):
    seat: Seat  # The board's own.
    hand: Hand
    checked: Checked
    choice: Choice  # By today's notes.
    chosen_then: Call | None
    mark: Mark

    @property
    def call(self) -> Call:
        return self.checked.call

    @property
    def turn(self) -> int:
        """Its index in the board's calls."""
        return len(self.checked.position.auction.calls)

    @property
    def notes_changed(self) -> bool:
        return self.chosen_then != self.choice.call


def _persons_mark(checked: Checked, choice: Choice, chosen_then: Call | None) -> Mark:
    if departure := checked.departure:
        if chosen_then != choice.call:
            return Mark.CHANGED
        return Mark.NO_AGREEMENT if departure.verdict is Verdict.NO_AGREEMENT else Mark.DEPARTS
    if checked.doubt:
        return Mark.UNCHECKED
    if checked.is_only_promised:
        return Mark.PROMISED
    has_choice = is_relayers_choice(checked.position, choice)
    return Mark.FREE if has_choice else Mark.WITHIN


def _robots_mark(checked: Checked, choice: Choice, dealt: Dealt) -> Mark:
    made = (*checked.position.auction.calls, checked.call)
    is_open = choice.call is None or is_relayers_choice(checked.position, choice)
    if checked.call == choice.call and not is_open:
        return Mark.AGREED
    if dealt.script[: len(made)] == made:
        return Mark.GIVEN
    return Mark.SUGGESTED if is_open else Mark.OUTDATED


def marks_of(
    review: Review, dealt: Dealt, people: Container[Seat], chosen: Mapping[int, Call | None]
) -> list[Marked]:
    """Each of our calls. `chosen` is what the notes chose when a person called, by its index."""
    marks = []
    for checked in check_each(review.system, review.auction, review.hands):
        before = checked.position.auction
        turn, seat = len(before.calls), review.compass(before.player)
        hand = dealt.hands[seat]
        choice = checked.position.choose(hand)
        then = chosen.get(turn, choice.call)
        if turn < len(dealt.start.calls):
            mark = Mark.GIVEN
        elif seat in people:
            mark = _persons_mark(checked, choice, then)
        else:
            mark = _robots_mark(checked, choice, dealt)
        marks.append(Marked(seat, hand, checked, choice, then, mark))
    return marks
