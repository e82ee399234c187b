"""Where a relay auction stands, and what that means for the next call."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from conventions.auction import Auction, Turn
from conventions.call import CALLS, PASS, Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.odds import NEGLIGIBLE
from conventions.relay import asking, interference, moves, stops
from conventions.relay.bidding import Round, choose_reply
from conventions.relay.differences import Answered, against_sets
from conventions.relay.interference import Standing
from conventions.relay.key_cards import AfterKeyCardAsk
from conventions.relay.phase import TELLER_PHASES, Obeying, Phase, PlainCall
from conventions.relay.readings import readings_for
from conventions.relay.replies import Cue, Trail, Way, replies_along
from conventions.relay.setup import Setup
from conventions.relay.steps import FINISHED, Question
from conventions.relay.topics import Topic
from conventions.relay.written_out import RelayExcerpt
from conventions.sets.exact import HandSet
from conventions.sets.picture import Picture
from conventions.system.agreement import Agreement, Choice, Kind, Reading
from conventions.system.enquiry import Enquiry, Stage
from conventions.wording import capitalised


@dataclass(frozen=True, eq=False)
class RelayState(Agreement):
    counts_hands = True

    setup: Setup
    phase: Phase
    last_bid: Call  # On the standard track.
    trails: tuple[Trail[HandSet], ...]  # One for each reading of the auction so far.
    # What the teller has shown; it outlives the relay. It is empty until there is something.
    shown: tuple[HandSet, ...] = ()
    turns: tuple[Turn, ...] = ()  # Since the start.
    history: tuple[Round, ...] = ()
    # Gives the readings of our last call. Most states are only passed through, so it waits.
    read_last: Callable[[], Iterable[Reading]] = tuple
    obeying: Obeying | None = None  # What the stop that was just made asks for.
    standing: Standing | None = None
    is_shape_new: bool = False  # The last answer completed the shape.
    notice: str = ""  # Tells the reader why the relay is over, or lists no more answers.
    interrupted: bool = False  # An opponent's call has ended it.
    left_to_judgement: bool = False  # It has ended, and any call is within the system.

    @staticmethod
    def opening(setup: Setup) -> "RelayState":
        """The state where the relay is mounted."""
        placing = setup.placing
        return RelayState(
            setup,
            Phase.ASK if placing.asker_is_next else Phase.ANSWER,
            placing.last_bid,
            trails=tuple(Trail(hands, setup.tree.first) for hands in setup.answering.sets),
            shown=setup.before.hands.may.sets if setup.before.has_bid else (),
            is_shape_new=placing.asker_is_next,
        )

    @lru_cache(maxsize=1 << 10)  # noqa: B019 (keeping recent states alive is the purpose)
    def after(self, turn: Turn) -> "RelayState | AfterKeyCardAsk":
        """The state after one more call, ours or theirs."""
        return moves.after(self, turn)

    @cached_property
    def last_readings(self) -> tuple[Reading, ...]:
        return tuple(self.read_last())

    @cached_property
    def cue(self) -> Cue:
        if self.phase is Phase.OBEY:
            return Cue(self.last_bid, self.obeying)
        return Cue(self.last_bid, swaps=interference.swaps_for_teller(self.standing, self.last_bid))

    @property
    def round(self) -> Round:
        ours = [turn.call for turn in self.turns if turn.ours]
        return Round(self.cue, ours[-1] if ours else self.setup.placing.last_call)

    @property
    def uses_judgement(self) -> bool:
        """Whether the teller faces a slam try, and may have a hand that can accept it."""
        is_slam_try = self.phase is Phase.OBEY and self.obeying and self.obeying.judgement
        return bool(is_slam_try and self.free_hands)

    @cached_property
    def free_hands(self) -> tuple[HandSet, ...]:
        """The hands that need not pass a slam try."""
        extras = self.setup.tree.counting.extras
        narrowed = (t.hands.narrow(extras.hands) if extras else t.hands for t in self.trails)
        return tuple(filter(None, narrowed))

    @property
    def questions(self) -> list[Question]:
        """The next question on each trail."""
        return [trail.question for trail in self.trails]

    @cached_property
    def relay_bid(self) -> Call | None:
        """The bid that asks again on the standard track, at the relayer's turn."""
        is_finished = self.trails and all(question is FINISHED for question in self.questions)
        if self.phase is not Phase.ASK or is_finished:
            return None
        return self.setup.tree.definition.relay_over(self.last_bid)

    @property
    def relay(self) -> Call | None:
        """The call that asks again, at the relayer's turn."""
        if self.relay_bid is None:
            return None
        swaps = interference.swaps_for_asker(self.standing, self.relay_bid)
        return interference.at_table(self.relay_bid, swaps)

    @cached_property
    def _prospect(self) -> stops.Prospect:
        definition, is_shape_known = self.setup.tree.definition, self.stage is not Stage.SHAPE
        has_suits = is_shape_known and definition.asks_for_key_cards
        return stops.Prospect(
            self.last_bid,
            self.relay_bid,
            is_shape_known,
            asking.has_counted(self.questions),
            is_shape_new=has_suits and self.is_shape_new,
            suits=asking.certain_order(definition, self.shown) if has_suits else (),
        )

    @cached_property
    def plain_calls(self) -> tuple[PlainCall, ...]:
        """The agreed calls of a phase in which no hand is described. The relay comes first."""
        roles = self.setup.placing.roles
        if self.phase is Phase.PLACED:
            return (stops.final_pass(self.last_readings[0].topics),)
        if self.phase is Phase.PLACE:
            return stops.placings(self.last_bid, roles, self.last_readings[0].topics)
        if self.phase is not Phase.ASK:
            return ()
        ways_out = stops.stops_at(self.setup.tree.definition, roles, self._prospect)
        if self.relay_bid is None:
            return asking.above(self.standing, ways_out)
        relay = asking.asking(self.relay_bid, self.last_bid, self.questions)
        if self.standing is None:
            return (relay, *ways_out)
        calls = asking.over_their_bid(self.standing, relay, ways_out)
        is_offered = not self.standing.is_direct and not all(
            r.is_chosen for r in self.last_readings
        )
        return (*calls, asking.defending()) if is_offered else calls

    @cached_property
    def stage(self) -> Stage:
        """What the next question is about."""
        if not asking.is_shape_known(self.questions):
            return Stage.SHAPE
        return self.questions[0].stage if self.trails else Stage.HONOURS

    @cached_property
    def is_rough(self) -> bool:
        doubtful = self.setup.doubtful.sets
        if not self.history:
            return bool(doubtful)
        return any(hands.narrow(some) for hands in self.shown for some in doubtful)

    @property
    def yields_to_rows(self) -> bool:
        return self.phase is Phase.ASK and self.setup.placing.yields_to_rows

    @cached_property
    def takes_only(self) -> Answered | None:
        setup = self.setup
        if self.history or self.phase is not Phase.ANSWER or not setup.elsewhere:
            return None
        return Answered((setup.answering | setup.lying).sets, lies=setup.tree.lies)

    def enquiry(self, auction: Auction) -> Enquiry:
        assert auction.opener is not None
        return Enquiry(
            asker=auction.opener.after(self.setup.placing.teller_after_opener).partner,
            ask=self.relay,
            stage=self.stage,
            known=self.shown,
            answering=tuple(trail.hands for trail in self.trails),
            awaits_answer=self.phase is Phase.ANSWER,
            is_asking=self.phase in (Phase.ASK, Phase.ANSWER),
            is_over=self.phase is Phase.OFF,
            has_counted=asking.has_counted(self.questions),
            is_rough=self.is_rough,
            is_contested=self.interrupted or not all(turn.ours for turn in self.turns),
        )

    def excerpt(self) -> RelayExcerpt:
        return RelayExcerpt(self)

    def differences(self, call: Call, hand: Hand) -> list[str]:
        pictures = [reading.picture for reading in self.readings_of(call)]
        sets = [hands for picture in pictures if picture for hands in picture.sets]
        return against_sets(sets, hand, self.setup.tree.lies) if sets else []

    def ways(self) -> list[Way[HandSet]]:
        """Every reply of every trail, at the teller's turn."""
        return replies_along(self.setup.tree.counting, self.cue, self.trails)

    @cached_property
    def _readings(self) -> Sequence[Reading]:
        if self.phase in TELLER_PHASES:
            return readings_for(self.ways(), self.trails, self.setup.tree.lies, self.cue.swaps)
        return [plain.reading for plain in self.plain_calls]

    def readings(self) -> Sequence[Reading]:
        return self._readings

    def readings_of(self, call: Call) -> Sequence[Reading]:
        return () if self.phase is Phase.OFF else self.after(Turn(call)).last_readings

    def is_run_from(self, call: Call) -> bool:
        """Whether the teller may refuse this stop of the relayer's."""
        return any(plain.obeying for plain in self.plain_calls if plain.reading.call == call)

    def claims(self, call: Call) -> bool:
        return bool(self.readings_of(call)) and (call == PASS or not self.uses_judgement)

    def goes_on(self, reading: Reading) -> bool:
        is_round = self.phase is Phase.ANSWER or reading.kind is Kind.RELAY
        return (is_round or reading.call != PASS) and not reading.ends_enquiry

    @property
    def topics(self) -> tuple[str, ...]:
        if self.interrupted:
            return (Topic.INTERFERENCE,)
        if self.phase in (Phase.ANSWER, Phase.ASK):
            contested = (Topic.INTERFERENCE,) if self.standing else ()
            return (*contested, *asking.topics_asked(self.questions))
        return ()

    @property
    def remark(self) -> str:
        if self.notice:
            return self.notice
        if self.obeying and self.uses_judgement:
            return self.obeying.judgement
        if self.phase is Phase.ANSWER and self.is_rough and not self.history:
            asker, teller = self.setup.placing.roles
            return f"The odds here are estimated from both {teller}’s and {asker}’s calls."
        if self.phase is not Phase.ASK or self.standing:
            return ""
        if stops.is_forcing(self.setup.tree.definition, self._prospect):
            return f"This {self.last_bid} is unlimited, so it is forcing."
        return "" if self.relay_bid else "The relay has no more questions."

    @lru_cache(maxsize=1 << 4)  # noqa: B019
    def _size(self, partner: Hand | None) -> float:
        """How many hands are to call, less the liars."""
        answering = sum(trail.hands.size(partner) for trail in self.trails)
        return answering + self._size_elsewhere(partner)

    def _size_elsewhere(self, partner: Hand | None) -> float:
        return 0 if self.history else sum(h.size(partner) for h in self.setup.elsewhere.sets)

    def chance(self, reading: Reading, partner: Hand | None) -> float | None:
        picture = reading.picture
        if picture is None or self.uses_judgement or not reading.is_chosen:
            is_teller_passing = self.phase is Phase.PLACED and self._relayer_has_stopped
            return 1.0 if is_teller_passing else None
        size = self._size(partner)
        return Picture(picture.sets, partner).size / size if size else None

    @property
    def _relayer_has_stopped(self) -> bool:
        return self.last_readings[0].kind is Kind.STOP

    def no_room(self, partner: Hand | None) -> float:
        size = self._size(partner) if self.phase is Phase.ANSWER else 0
        if not size:
            return 0.0
        answered = sum(self.chance(reading, partner) or 0 for reading in self._readings)
        left = 1 - answered - self._size_elsewhere(partner) / size
        return left if left > NEGLIGIBLE else 0.0

    def choose(self, hand: Hand) -> Choice | None:
        if self.phase in TELLER_PHASES:
            return choose_reply(self.setup, hand, (*self.history, self.round))
        if self.left_to_judgement:
            return Choice(None, also=CALLS)
        if not self.plain_calls:
            return None
        first = self.plain_calls[0].reading
        agreed = [plain.reading.call for plain in self.plain_calls]
        if first.kind is Kind.STOP:
            asker = capitalised(self.setup.placing.roles.asker)
            return Choice(None, remark=f"{asker} places the contract.", also=agreed)
        return Choice(first.call, first, also=agreed)
