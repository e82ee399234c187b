"""Where a relay auction stands, worked out call by call from the auction alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from conventions.auction import Auction, Turn
from conventions.call import BIDS, CALL, CALLS, DOUBLE, PASS, Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.odds import NEGLIGIBLE
from conventions.relay import stops
from conventions.relay.controls import ControlLadder
from conventions.relay.differences import Answered, against_sets
from conventions.relay.honours import supposing
from conventions.relay.replies import RESPONDER_PHASES, Reply, replies
from conventions.relay.responder import Liar, Responder, UnnamedCard, lie_told, lying_shapes
from conventions.relay.settings import Settings
from conventions.relay.shape import ShapeQuestion, opening_question
from conventions.relay.steps import Question
from conventions.relay.stops import Ending, Phase
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.sets.picture import Picture
from conventions.system.agreement import Agreement, Choice, Kind, Reading
from conventions.system.enquiry import Enquiry, Stage

ONE_CLUB = CALL["1C"]
NO_ROOM = "No room: this hand’s answer would pass 7NT."
UNNAMED = "The scan stops here: the next answer depends on which card an x is."
_JUDGEMENT = "A super-positive uses its judgement over a slam try."
_ALL_JUDGEMENT = "The relay is over: the rest is judgement."
_NOT_PART = "{} is not part of the relay, so the relay is over."
_ONLY_A_LIE = (
    "Only a hand that has lied about its shape bids {}. Opener may ask again, and responder "
    "answers with the real cards, but the tree lists only truthful answers."
)
_PLACED = Ending(
    Reading(PASS, "To play", "The contract has been placed.", topics=(Topic.SIGN_OFF,)),
    Phase.PLACED,
)

# Each of responder's turns so far: the phase, opener's bid, and the reply.
History = tuple[tuple[Phase, Call, Call], ...]


@dataclass(frozen=True, eq=False)
class RelayState(Agreement):
    counts_hands = True

    settings: Settings
    phase: Phase
    last_bid: Call
    # One for each reading of the auction so far: the hands behind it and their next question.
    trails: tuple[tuple[HandSet, Question], ...]
    # What responder has shown; it outlives the relay. Empty before a positive answer.
    shown: tuple[HandSet, ...] = ()
    history: History = ()
    last_readings: tuple[Reading, ...] = ()
    ended_by: str = ""

    @staticmethod
    @lru_cache(maxsize=16)
    def opening(settings: Settings) -> "RelayState":
        question = opening_question(settings)
        positives = HandSet(question.shapes) & settings.positive
        trails = ((settings.negative, question), (positives, question))
        return RelayState(settings, Phase.ANSWER, ONE_CLUB, trails)

    @lru_cache(maxsize=1 << 10)  # noqa: B019 (keeping recent states alive is the purpose)
    def after(self, turn: Turn) -> "RelayState":
        call = turn.call
        if self.phase is Phase.OFF or (not turn.ours and call == DOUBLE):
            return self
        if not turn.ours:
            return self._off(f"Their {call} ends the relay.")
        bid = call if call.is_bid else self.last_bid
        if self.phase not in RESPONDER_PHASES:
            for reading, then in self._endings:
                if reading.call == call:
                    return replace(self, phase=then, last_bid=bid, last_readings=(reading,))
            return self._off(_NOT_PART.format(call))

        history = (*self.history, (self.phase, self.last_bid, call))
        made = [(hands, reply) for hands, reply in self._replies(call) if reply.call == call]
        if not made and self._uses_judgement:
            return self._moved_on(call)
        if not made:
            if self.phase is not Phase.ANSWER or not call.is_bid:
                return self._off(_NOT_PART.format(call))
            if not any(self._can_reply(Liar.of(shape), history) for shape in lying_shapes()):
                return self._off(f"No hand bids {call} here, so the relay is over.")
            # A lie can land on a step that no truthful hand uses, and opener may still ask.
            ended_by = self.ended_by or _ONLY_A_LIE.format(call)
            return RelayState(self.settings, Phase.ASK, bid, (), self.shown, history, (), ended_by)
        trails = tuple((reply.witness, reply.question) for _, reply in made if reply.question)
        shown = tuple(hands for hands, _ in trails)
        readings = tuple(self._readings_from(made))
        return RelayState(self.settings, made[0][1].then, bid, trails, shown, history, readings)

    def _can_reply(self, liar: Liar, history: History) -> bool:
        """Whether some hand of the liar's shape makes all of these replies."""
        trails: list[tuple[Liar, Question]] = [(liar, opening_question(self.settings))]
        for phase, over, made in history:
            trails = [
                (reply.witness, reply.question)
                for hands, question in trails
                for reply in replies(self.settings, phase, over, question, hands, made)
                if reply.call == made and reply.question
            ]
        return bool(trails)

    @property
    def _uses_judgement(self) -> bool:
        return self.phase is Phase.OVER_SLAM_TRY and bool(self._super_positives)

    @cached_property
    def _super_positives(self) -> tuple[HandSet, ...]:
        narrowed = (hands.narrow(self.settings.super_positive) for hands, _ in self.trails)
        return tuple(filter(None, narrowed))

    def _moved_on(self, call: Call) -> "RelayState":
        shown, topics = self._super_positives, (Topic.SLAM_TRY, Topic.STOPPING)
        meaning = "A super-positive, moving over the slam try"
        reading = Reading(call, meaning, _JUDGEMENT, False, topics, Answered(shown))
        return replace(
            self, phase=Phase.OFF, shown=shown, last_readings=(reading,), ended_by=_ALL_JUDGEMENT
        )

    def _off(self, cause: str) -> "RelayState":
        kept = " What responder has shown still stands." if self.shown else ""
        return replace(self, phase=Phase.OFF, last_readings=(), ended_by=cause + kept)

    def _replies(self, last: Call = BIDS[-1]) -> list[tuple[HandSet, Reply[HandSet]]]:
        """Each reply, with the trail that it continues."""
        return [
            (hands, reply)
            for hands, question in self.trails
            for reply in replies(self.settings, self.phase, self.last_bid, question, hands, last)
        ]

    def _readings_from(self, made: Sequence[tuple[HandSet, Reply[HandSet]]]) -> list[Reading]:
        """Paths that differ only in earlier bids give this bid the same reading."""
        alike: dict[tuple[Call, str], list[tuple[HandSet, Reply[HandSet]]]] = {}
        for hands, reply in made:
            alike.setdefault((reply.call, reply.meaning(self.settings)), []).append((hands, reply))
        readings = []
        for (_, meaning), same in alike.items():
            if len(same) < len(self.trails):
                meaning += supposing([hands for hands, _ in same], self.shown)
            shows = Answered(tuple(reply.witness for _, reply in same))
            readings.append(same[0][1].reading(meaning, shows))
        return readings

    @cached_property
    def _endings(self) -> tuple[Ending, ...]:
        """The calls of a phase in which no hand is described."""
        if self.phase is Phase.PLACED:
            return (_PLACED,)
        if self.phase is Phase.PLACE:
            return stops.PLACINGS
        if self.phase is not Phase.ASK:
            return ()
        questions = [question for _, question in self.trails]
        ways = stops.stops_over(
            self.last_bid,
            unlimited=any(isinstance(question, ControlLadder) for question in questions),
            shape_known=not any(isinstance(question, ShapeQuestion) for question in questions),
        )
        relay = stops.relay_over(self.last_bid)
        if relay is None:
            return ways
        asks = {question.ask for question in questions}
        meaning = f"Relay: {asks.pop() if len(asks) == 1 else 'which honours?'}"
        why = "The cheapest bid asks again."
        if relay != self.last_bid.above():
            why = "3NT would be to play, so the relay is 4♣."
        reading = Reading(relay, meaning, why, True, (*self.topics, Topic.RELAY), kind=Kind.RELAY)
        return (Ending(reading, Phase.ANSWER), *ways)

    @property
    def relay(self) -> Call | None:
        """The bid that asks again, at the relayer's turn."""
        return stops.relay_over(self.last_bid) if self.phase is Phase.ASK else None

    @cached_property
    def stage(self) -> Stage:
        """What the next question is about."""
        questions = [question for _, question in self.trails]
        if any(isinstance(question, ShapeQuestion) for question in questions):
            return Stage.SHAPE
        return Stage(questions[0].subject) if questions else Stage.HONOURS

    def enquiry(self, auction: Auction) -> Enquiry:
        assert auction.opener is not None
        return Enquiry(
            asker=auction.opener,
            ask=self.relay,
            stage=self.stage,
            known=self.shown,
            answering=tuple(hands for hands, _ in self.trails),
            awaits_answer=self.phase is Phase.ANSWER,
            is_asking=self.phase in (Phase.ASK, Phase.ANSWER),
            is_over=self.phase is Phase.OFF,
            has_counted=not any(
                isinstance(question, ShapeQuestion | ControlLadder) for _, question in self.trails
            ),
        )

    def differences(self, call: Call, hand: Hand) -> list[str]:
        pictures = [reading.picture for reading in self.readings_of(call)]
        sets = [hands for picture in pictures if picture for hands in picture.sets]
        return against_sets(sets, hand) if sets else []

    @cached_property
    def _readings(self) -> Sequence[Reading]:
        if self.phase in RESPONDER_PHASES:
            return self._readings_from(self._replies())
        return [ending.reading for ending in self._endings]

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
        if self.phase is Phase.OFF:
            return (Topic.INTERFERENCE,) if self.ended_by.startswith("Their") else ()
        if self.phase not in (Phase.ANSWER, Phase.ASK):
            return ()
        return tuple(dict.fromkeys(t for _, question in self.trails for t in question.topics))

    @property
    def remark(self) -> str:
        if self.ended_by:
            return self.ended_by
        if self._uses_judgement:
            return _JUDGEMENT
        if self.phase is Phase.ASK and self.last_bid == stops.THREE_NOTRUMP:
            return "" if self.claims(PASS) else "This 3NT is unlimited, so it is forcing."
        return ""

    @lru_cache(maxsize=1 << 4)  # noqa: B019
    def _size(self, partner: Hand | None) -> float:
        return sum(hands.size(partner) for hands, _ in self.trails)

    def chance(self, reading: Reading, partner: Hand | None) -> float | None:
        if not isinstance(reading.shows, Picture) or self._uses_judgement:
            return 1.0 if reading is _PLACED.reading and self._responder_to_call else None
        size = self._size(partner)
        return Picture(reading.shows.sets, partner).size / size if size else None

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
            return self._choose_reply(hand)
        if not self._endings:
            judging = self.ended_by == _ALL_JUDGEMENT
            return Choice(None, also=CALLS) if judging else None
        first = self._endings[0].reading
        agreed = [ending.reading.call for ending in self._endings]
        if first.kind is Kind.STOP:
            return Choice(None, remark="Opener places the contract.", also=agreed)
        return Choice(first.call, first, also=agreed)

    def _choose_reply(self, hand: Hand) -> Choice:
        settings, responder = self.settings, Responder(hand)
        question: Question | None = opening_question(settings)
        try:
            for phase, over, made in (*self.history, (self.phase, self.last_bid, None)):
                assert question is not None
                reply = next(replies(settings, phase, over, question, responder), None)
                if reply is None:
                    return Choice(None, remark=NO_ROOM)
                if made is not None and reply.call != made:
                    remark = f"This hand would have bid {reply.call}, not {made}, over {over}."
                    return Choice(None, remark=remark)
                question = reply.question
        except UnnamedCard:
            return Choice(None, remark=UNNAMED, also=CALLS, needs_spots=True)
        assert reply is not None
        if self.phase is Phase.OVER_SLAM_TRY and responder.narrow(settings.super_positive):
            return Choice(None, remark=_JUDGEMENT, also=CALLS)
        lie = lie_told(hand) if reply.question else ""
        reading = reply.reading(reply.meaning(settings), None)
        if lie:
            reading = replace(reading, topics=(*reading.topics, Topic.LIES))
        return Choice(reply.call, reading, lie)
