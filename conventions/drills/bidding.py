"""Bid the hand: the player holds one hand, and the system bids partner's."""

from dataclasses import replace

from conventions.auction import Auction, Seat
from conventions.call import PASS, Call
from conventions.deals.bidding import next_call
from conventions.deals.suggested import followed
from conventions.drills.exercise import LAST_ASK, Exercise, ExerciseKind, Marking, Unanswerable
from conventions.drills.syllabus import rules_behind
from conventions.drills.targets import Target, next_ask
from conventions.lazy import cached_property
from conventions.notation import read_call
from conventions.summary import summary_of
from conventions.system import Position
from conventions.system.agreement import Choice
from conventions.system.reasons import mismatch, reason_for_choice


def is_decision(position: Position) -> bool:
    """Whether the player has more to do than pass, or ask the next question."""
    return next_ask(position) is None and any(
        option.call != PASS for option in position.agreed_options
    )


class BidTheHand(Exercise):
    kind = ExerciseKind.BID
    asks_for_call = True

    @property
    def shows_hand(self) -> bool:
        return True

    @property
    def shown_at_end(self) -> Auction:
        return self._after(self._position, self.solution).auction

    def suggested_for_them(self, auction: Auction) -> list[Call]:
        """The live opponents' bids and doubles that their notes did not choose."""
        if self.opponents is None:
            return []
        return [
            made.turn.call
            for made in self.opponents.explain(self.system.position(auction))
            if made.turn.call != PASS and followed(made, self.opponents.hands, self.system)
        ]

    def _after(self, position: Position, call: Call) -> Position:
        """The position after one of our calls, and the opponents' reply."""
        if self.opponents is None:
            return position.after(call)
        auction = position.auction
        return self.system.position(self.opponents.reply(auction.then(call), len(auction.calls)))

    @cached_property
    def _position(self) -> Position:
        return self.system.position(self.auction)

    @cached_property
    def _choice(self) -> Choice:
        return self._position.choose(self.hand) if self.hand else Choice(None)

    @property
    def solution(self) -> Call:
        if self._choice.call is None:
            raise Unanswerable("the notes give no call for this hand here")
        return self._choice.call

    def mark(self, answer: str) -> Marking:
        call = read_call(answer)
        self.auction.then(call)  # An illegal call is a slip of the finger, not a wrong answer.
        right = call == self.solution or call in self._choice.also
        hand, reading = self.hands[self.auction.player], self._choice.reading
        assert reading is not None
        why = reason_for_choice(reading, hand) if reading.shows else reading.why
        reasons = [why, self._choice.remark]
        option = self._position.option(self.solution)
        summary = summary_of(self._position, option).text if option else ""
        slip = None
        if not right:
            slip = call
            against = mismatch(self._position, hand, call)
            reasons = [against, *(reason for reason in reasons if reason not in against)]
        return Marking(
            right,
            answer=f"{self.solution}: {summary or reading.meaning}",
            reasons=[reason for reason in reasons if reason],
            topics=reading.topics,
            rules=rules_behind(self.system, Target(self.auction, self.solution), slip, reading),
        )

    def following(self) -> "BidTheHand | None":
        after = self._after(self._position, self.solution)
        if self._has_asked_enough(after):
            return None
        return self.next_decision(after, self.auction.player)

    def _has_asked_enough(self, position: Position) -> bool:
        """Whether partner's next question would go further than the player chose."""
        enquiry = position.enquiry
        if enquiry is None or enquiry.ask is None:
            return False
        return enquiry.stage.is_after(self.depth) or enquiry.ask > LAST_ASK

    def next_decision(self, position: Position, seat: Seat) -> "BidTheHand | None":
        """The seat's next turn from this position, if it is one that its hand decides."""
        if position.auction.player != seat and not position.auction.finished:
            partners_call = next_call(position, self.hands)
            if partners_call is None:
                return None
            position = self._after(position, partners_call)
        if not is_decision(position) or position.choose(self.hands[seat]).call is None:
            return None
        return replace(self, auction=position.auction)
