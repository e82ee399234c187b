"""Where a relay auction stands, worked out call by call from the auction alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from conventions.auction import Auction, Turn
from conventions.call import CALLS, DOUBLE, PASS, Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.odds import NEGLIGIBLE
from conventions.relay import asking, stops
from conventions.relay.bidding import ONE_CLUB, USES_JUDGEMENT, Round, choose_reply, some_liar_bids
from conventions.relay.differences import Answered, against_sets
from conventions.relay.phase import RESPONDER_PHASES, Phase, PlainCall
from conventions.relay.readings import readings_for
from conventions.relay.replies import Trail, replies_along, replies_with
from conventions.relay.settings import Settings
from conventions.relay.shape import opening_question
from conventions.relay.steps import Question
from conventions.relay.topics import Topic
from conventions.relay.written_out import RelayExcerpt
from conventions.sets.exact import HandSet
from conventions.sets.picture import Picture
from conventions.system.agreement import Agreement, Choice, Kind, Reading
from conventions.system.enquiry import Enquiry, Stage

_NOT_PART = "{} is not part of the relay, so the relay is over."
_ONLY_A_LIE = (
    "Only a hand that has lied about its shape bids {}. Opener may ask again, and responder "
    "answers with the real cards, but the tree lists only truthful answers."
)


@dataclass(frozen=True, eq=False)
class RelayState(Agreement):
    counts_hands = True

    settings: Settings
    phase: Phase
    last_bid: Call
    trails: tuple[Trail[HandSet], ...]  # One for each reading of the auction so far.
    # What responder has shown; it outlives the relay. Empty before a positive answer.
    shown: tuple[HandSet, ...] = ()
    history: tuple[Round, ...] = ()
    last_readings: tuple[Reading, ...] = ()
    notice: str = ""  # Tells the reader why the relay is over, or lists no more answers.
    interrupted: bool = False  # An opponent's call has ended it.
    left_to_judgement: bool = False  # It has ended, and any call is within the system.

    @staticmethod
    @lru_cache(maxsize=16)
    def opening(settings: Settings) -> "RelayState":
        """The state after 1♣."""
        question = opening_question(settings)
        positives = HandSet(question.shapes) & settings.positive
        trails = (Trail(settings.negative, question), Trail(positives, question))
        return RelayState(settings, Phase.ANSWER, ONE_CLUB, trails)

    @lru_cache(maxsize=1 << 10)  # noqa: B019 (keeping recent states alive is the purpose)
    def after(self, turn: Turn) -> "RelayState":
        """The state after one more call, ours or theirs."""
        if self.phase is Phase.OFF or (not turn.ours and turn.call == DOUBLE):
            return self
        if not turn.ours:
            return replace(self._off(f"Their {turn.call} ends the relay."), interrupted=True)
        if self.phase in RESPONDER_PHASES:
            return self._after_reply(turn.call)
        return self._after_plain_call(turn.call)

    def _last_bid_after(self, call: Call) -> Call:
        return call if call.is_bid else self.last_bid

    def _after_plain_call(self, call: Call) -> "RelayState":
        bid = self._last_bid_after(call)
        for reading, then in self._plain_calls:
            if reading.call == call:
                return replace(self, phase=then, last_bid=bid, last_readings=(reading,))
        return self._off(_NOT_PART.format(call))

    def _after_reply(self, call: Call) -> "RelayState":
        history = (*self.history, Round(self.phase, self.last_bid, call))
        ways = replies_with(call, self.settings, self.phase, self.last_bid, self.trails)
        if not ways:
            return self._after_unlisted_reply(call, history)
        trails = tuple(Trail(reply.witness, reply.question) for _, reply in ways if reply.question)
        return RelayState(
            self.settings,
            phase=ways[0].reply.then,
            last_bid=self._last_bid_after(call),
            trails=trails,
            shown=tuple(trail.hands for trail in trails),
            history=history,
            last_readings=tuple(readings_for(ways, self.settings, self.trails)),
        )

    def _after_unlisted_reply(self, call: Call, history: tuple[Round, ...]) -> "RelayState":
        if self._uses_judgement:
            return self._after_slam_move(call)
        if self.phase is not Phase.ANSWER or not call.is_bid:
            return self._off(_NOT_PART.format(call))
        if not some_liar_bids(self.settings, history):
            return self._off(f"No hand bids {call} here, so the relay is over.")
        # A lie can land on a step that no truthful hand uses, and opener may still ask.
        return replace(
            self,
            phase=Phase.ASK,
            last_bid=call,
            trails=(),
            history=history,
            last_readings=(),
            notice=self.notice or _ONLY_A_LIE.format(call),
        )

    def _after_slam_move(self, call: Call) -> "RelayState":
        reading = Reading(
            call,
            "A super-positive, moving over the slam try",
            USES_JUDGEMENT,
            topics=(Topic.SLAM_TRY, Topic.STOPPING),
            shows=Answered(self._super_positives),
        )
        return replace(
            self,
            phase=Phase.OFF,
            shown=self._super_positives,
            last_readings=(reading,),
            notice="The relay is over: the rest is judgement.",
            left_to_judgement=True,
        )

    def _off(self, cause: str) -> "RelayState":
        kept = " What responder has shown still stands." if self.shown else ""
        return replace(self, phase=Phase.OFF, last_readings=(), notice=cause + kept)

    @property
    def _uses_judgement(self) -> bool:
        """Whether responder faces a slam try, and may be a super-positive."""
        return self.phase is Phase.OVER_SLAM_TRY and bool(self._super_positives)

    @cached_property
    def _super_positives(self) -> tuple[HandSet, ...]:
        narrowed = (trail.hands.narrow(self.settings.super_positive) for trail in self.trails)
        return tuple(filter(None, narrowed))

    @property
    def questions(self) -> list[Question]:
        """The next question on each trail."""
        return [trail.question for trail in self.trails]

    @cached_property
    def _plain_calls(self) -> tuple[PlainCall, ...]:
        return asking.plain_calls(self.phase, self.last_bid, self.questions)

    @property
    def relay(self) -> Call | None:
        """The bid that asks again, at the relayer's turn."""
        return stops.relay_over(self.last_bid) if self.phase is Phase.ASK else None

    @cached_property
    def stage(self) -> Stage:
        """What the next question is about."""
        if not asking.is_shape_known(self.questions):
            return Stage.SHAPE
        return self.questions[0].stage if self.trails else Stage.HONOURS

    def enquiry(self, auction: Auction) -> Enquiry:
        assert auction.opener is not None
        return Enquiry(
            asker=auction.opener,
            ask=self.relay,
            stage=self.stage,
            known=self.shown,
            answering=tuple(trail.hands for trail in self.trails),
            awaits_answer=self.phase is Phase.ANSWER,
            is_asking=self.phase in (Phase.ASK, Phase.ANSWER),
            is_over=self.phase is Phase.OFF,
            has_counted=self.stage is not Stage.SHAPE and not asking.is_unlimited(self.questions),
        )

    def excerpt(self) -> RelayExcerpt:
        return RelayExcerpt(self)

    def differences(self, call: Call, hand: Hand) -> list[str]:
        pictures = [reading.picture for reading in self.readings_of(call)]
        sets = [hands for picture in pictures if picture for hands in picture.sets]
        return against_sets(sets, hand) if sets else []

    @cached_property
    def _readings(self) -> Sequence[Reading]:
        if self.phase in RESPONDER_PHASES:
            ways = replies_along(self.settings, self.phase, self.last_bid, self.trails)
            return readings_for(ways, self.settings, self.trails)
        return [plain.reading for plain in self._plain_calls]

    def readings(self) -> Sequence[Reading]:
        return self._readings

    def readings_of(self, call: Call) -> Sequence[Reading]:
        return () if self.phase is Phase.OFF else self.after(Turn(call)).last_readings

    def claims(self, call: Call) -> bool:
        return bool(self.readings_of(call)) and (call == PASS or not self._uses_judgement)

    def goes_on(self, reading: Reading) -> bool:
        return reading.call != PASS and not reading.ends_enquiry

    @property
    def topics(self) -> tuple[str, ...]:
        if self.interrupted:
            return (Topic.INTERFERENCE,)
        if self.phase in (Phase.ANSWER, Phase.ASK):
            return asking.topics_asked(self.questions)
        return ()

    @property
    def remark(self) -> str:
        if self.notice:
            return self.notice
        if self._uses_judgement:
            return USES_JUDGEMENT
        is_over_3nt = self.phase is Phase.ASK and self.last_bid == stops.THREE_NOTRUMP
        if is_over_3nt and not self.claims(PASS):
            return "This 3NT is unlimited, so it is forcing."
        return ""

    @lru_cache(maxsize=1 << 4)  # noqa: B019
    def _size(self, partner: Hand | None) -> float:
        return sum(trail.hands.size(partner) for trail in self.trails)

    def chance(self, reading: Reading, partner: Hand | None) -> float | None:
        picture = reading.picture
        if picture is None or self._uses_judgement:
            if reading is stops.FINAL_PASS.reading and self._responder_to_call:
                return 1.0
            return None
        size = self._size(partner)
        return Picture(picture.sets, partner).size / size if size else None

    @property
    def _responder_to_call(self) -> bool:
        return bool(self.last_readings) and self.last_readings[0].kind is Kind.STOP

    def no_room(self, partner: Hand | None) -> float:
        if self.phase is not Phase.ANSWER:
            return 0.0
        left = 1 - sum(self.chance(reading, partner) or 0 for reading in self._readings)
        return left if left > NEGLIGIBLE and self._size(partner) else 0.0

    def choose(self, hand: Hand) -> Choice | None:
        if self.phase in RESPONDER_PHASES:
            rounds = (*self.history, Round(self.phase, self.last_bid))
            return choose_reply(self.settings, hand, rounds)
        if self.left_to_judgement:
            return Choice(None, also=CALLS)
        if not self._plain_calls:
            return None
        first = self._plain_calls[0].reading
        agreed = [plain.reading.call for plain in self._plain_calls]
        if first.kind is Kind.STOP:
            return Choice(None, remark="Opener places the contract.", also=agreed)
        return Choice(first.call, first, also=agreed)
