"""Bid the hand: the player holds one hand, and the system bids partner's.

Where no condition chooses a call, a hand is asked if it suits a call's promise. Only an answer that
the notes rule out is then wrong.
"""

from dataclasses import replace

from conventions.auction import Auction, Seat
from conventions.call import PASS, Call
from conventions.condition.plain import in_a_line
from conventions.deals.bidding import next_call
from conventions.deals.checking import has_untested_meaning
from conventions.deals.dealing import untested
from conventions.deals.suggested import suggestion_for
from conventions.drills.exercise import LAST_ASK, Exercise, ExerciseKind, Marking, Unanswerable
from conventions.drills.syllabus import rules_behind
from conventions.drills.targets import Target, next_ask
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.notation import read_call
from conventions.suggestions.promised import best_kept, is_too_short
from conventions.summary import summary_of
from conventions.system import Position
from conventions.system.agreement import Choice, Reading
from conventions.system.reasons import mismatch, reason_for_choice, reasons_against
from conventions.wording import counted, listed
from conventions.words.naturalness import Nature, Said, nature_of


def is_decision(position: Position) -> bool:
    """Whether the player has more to do than pass, or ask the next question."""
    return next_ask(position) is None and any(
        option.call != PASS for option in position.agreed_options
    )


def _call_for(position: Position, hand: Hand) -> Call | None:
    """By the conditions, or else by the promises."""
    if call := position.choose(hand).call:
        return call
    reading = best_kept(position, hand)
    return reading.call if reading else None


class BidTheHand(Exercise):
    kind = ExerciseKind.BID
    asks_for_call = True

    @property
    def shows_hand(self) -> bool:
        return True

    @property
    def shown_at_end(self) -> Auction:
        return self._reached.auction

    @property
    def ending(self) -> str:
        reached, seat = self._reached, self.auction.player
        if reached.auction.finished:
            return ""
        if self._has_asked_enough(reached):
            return "The drill follows the relay no further."
        if reached.auction.player != seat:
            if seat.partner not in self.hands:
                return "The drill ends here, as its link has no hand for partner."
            return "Your notes end here: they choose no call for partner’s hand."
        if next_ask(reached):
            return "The drill ends here: whether to ask or stop is your own judgement."
        if reached.choose(self.hands[seat]).call == PASS:
            return "The drill ends here: your notes leave you only a pass."
        return "Your notes end here: they choose no call for your hand."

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
        call = _call_for(self._position, self.hand) if self.hand else None
        if call is None:
            raise Unanswerable("the notes give no call for this hand here")
        return call

    @property
    def caveat(self) -> str:
        if self._choice.call or self.opponents:
            return ""
        own = [m for m in untested(self._position, {}) if m.seat == self.auction.player]
        if not own:
            return ""
        calls = listed([str(made.turn.call) for made in own], "or")
        return f"The notes give your {calls} no promise, so your hand may not suit it."

    def _line(self, call: Call) -> str:
        option = self._position.option(call)
        assert option is not None
        return f"{call}: {summary_of(self._position, option).text}"

    def _doubt(self, reading: Reading, hand: Hand) -> str:
        """Why the call may be wrong although the hand keeps its promise, if it may."""
        call = reading.call
        if not is_too_short(self._position, hand, reading):
            return ""
        if call.suit is None:
            held = "a singleton" if min(hand.shape) else "a void"
        elif (
            nature_of(self.auction.then(call).sequence, Said(reading.meaning)) is Nature.ARTIFICIAL
        ):
            return ""
        else:
            held = counted(hand.shape[call.suit], call.suit.plural.removesuffix("s"))
        return f"But it has {held}, and {call} looks natural."

    def _mark_by_promises(self, call: Call) -> Marking:
        position, hand = self._position, self.hands[self.auction.player]
        option = position.option(call)
        kept = [
            (self._doubt(reading, hand), in_a_line(promise))
            for reading in position.promised
            if reading.call == call and (promise := reading.promise) and promise.allows(hand)
        ]
        doubt, promised = min(kept, default=("", ""))
        keeps = f"This hand keeps what {call} promises: {promised}."
        is_right = bool(kept) and not doubt
        is_ruled_out = (call == PASS and position.is_forced) or (
            option is not None
            and call not in self._choice.also
            and not has_untested_meaning(option)
        )
        shown = call if is_right else self.solution
        if is_ruled_out:
            reasons = [mismatch(position, hand, call)]
        elif doubt:
            reasons = [f"{keeps} {doubt}"]
        elif option is None:
            reasons = [f"The notes do not mention {call} here."]
        else:
            reasons = [f"{self._line(call)}. There is no promise to check that against."]
        agreed = position.option(shown)
        assert agreed is not None
        remarks = [keeps, "Nothing else was checked."] if is_right else []
        if shown != self.solution:
            remarks.append(f"It suits {self.solution} as well, and the drill goes on from that.")
        return Marking(
            is_right,
            answer=self._line(shown),
            reasons=[] if is_right else reasons,
            topics=agreed.topics,
            rules=rules_behind(self.system, Target(self.auction, shown)),
            is_counted=is_right or is_ruled_out,
            lead="The hand better suits" if doubt else "The hand keeps the promise of",
            remark=" ".join(remarks),
        )

    def mark(self, answer: str) -> Marking:
        call = read_call(answer)
        self.auction.then(call)  # An illegal call is a slip of the finger, not a wrong answer.
        if self._choice.call != self.solution:
            return self._mark_by_promises(call)
        right = call == self.solution or call in self._choice.also
        hand, reading = self.hands[self.auction.player], self._choice.reading
        assert reading is not None
        option = self._position.option(self.solution)
        summary = summary_of(self._position, option).text if option else ""
        slip = None if right else call
        if slip is not None:
            reasons = reasons_against(self._position, hand, slip, reading)
        else:
            reasons = [reason_for_choice(reading, hand) if reading.shows else reading.why]
        if not any(self._choice.remark in reason for reason in reasons):
            reasons.append(self._choice.remark)
        return Marking(
            right,
            answer=f"{self.solution}: {summary or reading.meaning}",
            reasons=[reason for reason in reasons if reason],
            topics=reading.topics,
            rules=rules_behind(self.system, Target(self.auction, self.solution), slip, reading),
        )

    @cached_property
    def _reached(self) -> Position:
        """Where the right call leads: to the player's next question, or the end of the drill."""
        after = self._after(self._position, self.solution)
        if self.opponents is None and self._has_asked_enough(after):
            return after
        return self._bid_on(after, self.auction.player)

    def following(self) -> "BidTheHand | None":
        return self._question_at(self._reached, self.auction.player)

    def _has_asked_enough(self, position: Position) -> bool:
        """Whether partner's next question would go further than the player chose."""
        enquiry = position.enquiry
        if enquiry is None or enquiry.ask is None:
            return False
        return enquiry.stage.is_after(self.depth) or enquiry.ask > LAST_ASK

    def next_decision(self, position: Position, seat: Seat) -> "BidTheHand | None":
        """The seat's next question from this position, if the drill gets as far as one."""
        return self._question_at(self._bid_on(position, seat), seat)

    def _question_at(self, position: Position, seat: Seat) -> "BidTheHand | None":
        return replace(self, auction=position.auction) if self._asks(position, seat) else None

    def _asks(self, position: Position, seat: Seat) -> bool:
        """Whether it is the seat's turn, and one that the notes decide by its hand."""
        auction = position.auction
        if auction.finished or auction.player != seat or not is_decision(position):
            return False
        return _call_for(position, self.hands[seat]) is not None

    def _bid_on(self, position: Position, seat: Seat) -> Position:
        """Makes the calls before the seat's next question.

        With silent opponents that is only partner's, by the notes. With live ones it is every call
        that is not asked, the seat's own too, so it stops short of the end only for a question.
        """
        if self.opponents is None:
            if position.auction.player == seat or position.auction.finished:
                return position
            call, partners = next_call(position, self.hands), self.hands.get(seat.partner)
            if call is None and partners:
                call = _call_for(position, partners)
            return position if call is None else position.after(call)
        is_too_deep = False
        while not position.auction.finished and (is_too_deep or not self._asks(position, seat)):
            hand = self.hands[position.auction.player]
            made = suggestion_for(position, hand, self.opponents.system) or position.choose(hand)
            assert made.call is not None
            is_too_deep = made.call == next_ask(position) and self._has_asked_enough(position)
            position = self._after(position, made.call)
        return position
