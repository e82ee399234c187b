"""Bid the hand: the player holds one hand, and the system bids partner's."""

from dataclasses import replace

from conventions.auction import Auction, Seat
from conventions.call import PASS, Call
from conventions.deals.bidding import next_call
from conventions.drills.exercise import STAGES, Exercise, Marking, Unanswerable
from conventions.drills.rules import rules_behind
from conventions.drills.targets import Target
from conventions.lazy import cached_property
from conventions.notation import read_call
from conventions.system.agreement import Choice
from conventions.system.reasons import mismatch, reason_for_choice

LAST_RELAY = Call.bid(5, None)  # Beyond this the scan is down to tens and nines.


class BidTheHand(Exercise):
    kind = "bid"

    @cached_property
    def _choice(self) -> Choice:
        hand = self.hands.get(self.auction.player)
        choice = self.system.position(self.auction).choose(hand) if hand else None
        if choice is None or choice.call is None:
            raise Unanswerable("the notes give no call for this hand here")
        return choice

    @property
    def solution(self) -> Call:
        assert self._choice.call is not None
        return self._choice.call

    def mark(self, answer: str) -> Marking:
        call, choice, hand = read_call(answer), self._choice, self.hands[self.auction.player]
        self.auction.then(call)  # An illegal call is a slip of the finger, not a wrong answer.
        right = call == self.solution or call in choice.also
        reading = choice.reading
        assert reading is not None
        reasons = [
            "" if right else mismatch(self.system.position(self.auction), hand, call),
            reason_for_choice(reading, hand) if reading.shows else reading.why,
            choice.remark,
        ]
        target = Target(self.auction, self.solution)
        rules = rules_behind(self.system, target, None if right else call, reading)
        said = f"{self.solution}: {reading.meaning}"
        return Marking(right, said, list(filter(None, reasons)), reading.topics, rules)

    def following(self) -> "BidTheHand | None":
        return self.next_turn(self.auction.then(self.solution), self.auction.player, first=False)

    def next_turn(self, auction: Auction, seat: Seat, first: bool) -> "BidTheHand | None":
        """The seat's next real decision, after any call of partner's."""
        if auction.player != seat and not auction.finished:
            position = self.system.position(auction)
            enquiry = position.enquiry
            if enquiry and enquiry.ask and not first:
                far_enough = STAGES.index(enquiry.stage) > STAGES.index(self.depth)
                if far_enough or enquiry.ask > LAST_RELAY:
                    return None
            if (call := next_call(position, self.hands)) is None:
                return None
            auction = auction.then(call)
        position = self.system.position(auction)
        enquiry = position.enquiry
        no_decision = [o.call for o in position.options] in ([], [PASS]) or (
            enquiry and enquiry.ask
        )
        if no_decision or position.choose(self.hands[seat]).call is None:
            return None
        return replace(self, auction=auction)
