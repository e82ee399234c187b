"""What the notes make of each of a pair's calls, once a board is over.

The checks are those of any played board. A table adds who made each call, and by which notes.
"""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

from conventions.auction import Seat
from conventions.call import CALL, Call
from conventions.deals.checking import Checked, Verdict, check_call, check_each
from conventions.deals.review import Review
from conventions.hand import Hand
from conventions.suggestions.relayer import is_relayers_choice
from conventions.system import Position
from conventions.system.agreement import Choice
from conventions.together.turns import Dealt


class Mark(StrEnum):
    # A person's call.
    DEPARTS = "departs"
    CHANGED = "changed"  # Today's notes object to it, but they ruled otherwise when it was made.
    FOLLOWS = "follows"  # The notes object, but the player's departure had misled them.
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


class Ruling(NamedTuple):
    """What the notes make of a call. It is stored as the call is made, since they may change."""

    chosen: Call | None
    objection: Verdict | None

    def __str__(self) -> str:
        """Such as "2C left". Either word may be empty."""
        return f"{self.chosen.slug if self.chosen else ''} {self.objection or ''}"


def read_ruling(text: str) -> Ruling:
    chosen, _, objection = text.partition(" ")
    return Ruling(CALL.get(chosen), Verdict(objection) if objection else None)


def ruling_on(position: Position, hand: Hand, call: Call) -> Ruling:
    departure = check_call(position, hand, call)
    return Ruling(position.choose(hand).call, departure.verdict if departure else None)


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


def _persons_mark(checked: Checked, choice: Choice, then: Ruling, has_departed: bool) -> Mark:
    if departure := checked.departure:
        is_unagreed = departure.verdict is Verdict.NO_AGREEMENT
        if then.objection is None or (then.objection is Verdict.NO_AGREEMENT) != is_unagreed:
            return Mark.CHANGED
        if is_unagreed:
            return Mark.NO_AGREEMENT
        return Mark.FOLLOWS if has_departed else Mark.DEPARTS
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
    if dealt.is_scripted(made):
        return Mark.GIVEN
    return Mark.SUGGESTED if is_open else Mark.OUTDATED


def marks_of(
    review: Review, dealt: Dealt, people: Container[Seat], rulings: Mapping[int, Ruling]
) -> list[Marked]:
    """Each of our calls. `rulings` has one for each that a person made, by its index."""
    marks: list[Marked] = []
    for checked in check_each(review.system, review.auction, review.hands):
        before = checked.position.auction
        turn, seat = len(before.calls), review.compass(before.player)
        hand = dealt.hands[seat]
        choice = checked.position.choose(hand)
        then = rulings.get(turn) or ruling_on(checked.position, hand, checked.call)
        if turn < len(dealt.start.calls):
            mark = Mark.GIVEN
        elif seat in people:
            has_departed = any(m.seat == seat and m.mark is Mark.DEPARTS for m in marks)
            mark = _persons_mark(checked, choice, then, has_departed)
        else:
            mark = _robots_mark(checked, choice, dealt)
        marks.append(Marked(seat, hand, checked, choice, then.chosen, mark))
    return marks
