"""What practice knows about the relay: a rule for each topic, and the steps that stand for it.

A topic's fingerprint is made from its sample steps, so to change which steps are sampled, or their
order, tells every player that the agreement has changed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import CALL, Call
from conventions.drills.rules import Rule, digest
from conventions.drills.targets import Branch, Target, branch_of, is_freak
from conventions.hand import Hand
from conventions.relay import Relay, RelayState, relay_in, shown_shape
from conventions.relay.phase import Phase
from conventions.relay.topics import Topic
from conventions.system import Option, Position, System
from conventions.system.agreement import Reading
from conventions.system.enquiry import Stage

_TOPICS = frozenset(Topic)

# The stages after shape are much alike, so a few of their auctions stand for them all.
_ONE_SHAPE_IN = 12
_ROUNDS_AFTER_SHAPE = 3
_ANSWERS_FOLLOWED = 2  # In each of those rounds.
_STOPS_SAMPLED = 7
_STOPS_FOLLOWED = (CALL["3N"], CALL["4D"], CALL["4H"])  # The ones that responder has to answer.


class _Sample(NamedTuple):
    """One meaning of one call in the relay."""

    before: Auction
    reading: Reading


class _Point(NamedTuple):
    """An auction in the relay, with how the relay stands after it."""

    auction: Auction
    state: RelayState

    def then(self, call: Call) -> "_Point":
        return _Point(self.auction.then(call), self.state.after(Turn(call)))

    def samples(self) -> list[_Sample]:
        """Every meaning of the next call."""
        return [_Sample(self.auction, reading) for reading in self.state.readings()]

    def answers(self) -> list[Call]:
        """The answers to the question just asked, lowest first. A stop asks no question."""
        if self.state.phase is not Phase.ANSWER:
            return []
        return sorted({reading.call for reading in self.state.readings()})


def _sample_relay(start: _Point) -> list[_Sample]:
    """Every step as far as exact shape. For one shape in so many, also some stops and later steps.

    It goes depth first, and down the highest call first.
    """
    samples: list[_Sample] = []
    exact_shapes = 0
    waiting = [start]
    while waiting:
        asked = waiting.pop()
        if asked.state.stage is not Stage.SHAPE:
            samples += _sample_after_shape(asked, _ROUNDS_AFTER_SHAPE)
            continue
        samples += asked.samples()
        for answer in asked.answers():
            answered = asked.then(answer)
            relay = answered.state.relay
            if relay is None:
                continue
            if answered.state.stage is Stage.SHAPE:
                waiting.append(answered.then(relay))
                continue
            exact_shapes += 1
            if exact_shapes % _ONE_SHAPE_IN == 0:
                _, *stops = answered.samples()  # The first is the relay itself.
                samples += stops[:_STOPS_SAMPLED]
                waiting.append(answered.then(relay))
                if answer <= CALL["3N"]:  # Above it, the same bids are simply to play.
                    waiting += [answered.then(stop) for stop in _STOPS_FOLLOWED if stop > answer]
    return samples


def _sample_after_shape(asked: _Point, rounds: int) -> list[_Sample]:
    """Responder's steps in so many rounds, going on only from the lowest answers."""
    samples = asked.samples()
    if rounds > 1:
        for answer in reversed(asked.answers()[:_ANSWERS_FOLLOWED]):
            answered = asked.then(answer)
            if relay := answered.state.relay:
                samples += _sample_after_shape(answered.then(relay), rounds - 1)
    return samples


def _topics_missed(step: Reading, slip: Option | None) -> list[str]:
    """The topics to blame for making the call `slip` in place of this step."""
    slips_topics = slip.topics if slip else ()
    shared = [topic for topic in step.topics if topic in slips_topics and topic != Topic.MIRROR]
    # Topics run from the last question back, so the first shared one is where the calls part.
    missed = list((shared or step.topics)[:1])
    if Topic.ZOOM in shared and Topic.CONTROLS in shared:
        missed.append(Topic.ZOOM)
    if Topic.LIES in step.topics:
        missed.append(Topic.LIES)
    return missed


def _has_to_lie(hand: Hand) -> bool:
    return shown_shape(hand.shape) != hand.shape


class RelayRules(NamedTuple):
    """The rules of one relay. Their keys are its topics."""

    relay: Relay
    start: Auction

    def has(self, key: str) -> bool:
        return key in _TOPICS

    @lru_cache(maxsize=8)  # noqa: B019 (they are kept through edits that leave the relay alone)
    def _samples_by_topic(self) -> dict[str, list[_Sample]]:
        state = self.relay.at(self.start, len(self.start.sequence))
        assert state is not None
        by_topic: dict[str, list[_Sample]] = {topic: [] for topic in Topic}
        for sample in _sample_relay(_Point(self.start, state)):
            for topic in sample.reading.topics:
                by_topic[topic].append(sample)
        return by_topic

    @lru_cache(maxsize=256)  # noqa: B019
    def rule(self, topic: str) -> Rule:
        samples = self._samples_by_topic().get(topic, [])
        steps = [(before.slug, reading.call, reading.meaning) for before, reading in samples]
        name = topic.replace("-", " ").capitalize().replace("3nt", "3NT")
        return Rule(str(topic), name, digest(steps))

    @lru_cache(maxsize=256)  # noqa: B019
    def targets(self, topic: str) -> Sequence[Target]:
        """The calls that need a topic, some of them more than once.

        Half are its own steps. In the rest, a player must see that the answer does not stop there.
        """
        own: list[Target] = []
        passing: dict[tuple[Auction, Branch], Target] = {}
        for before, reading in self._samples_by_topic()[topic]:
            if reading.topics[0] != topic:
                passing.setdefault((before, branch_of(reading)), Target(before, reading.call))
            elif not is_freak(reading):
                own.append(Target(before, reading.call))
        if 0 < len(own) < len(passing):
            own *= len(passing) // len(own)
        return (*own, *passing.values())

    def rare_hand_for(self, key: str) -> Callable[[Hand], bool] | None:
        """The test of a hand for the drill of lies, which have no steps of their own."""
        return _has_to_lie if key == Topic.LIES else None

    def behind(
        self, position: Position, call: Call, slip: Call | None, reading: Reading | None
    ) -> list[Rule] | None:
        """The rules that a call needs, or that `slip` missed. None if it is not the relay's."""
        option = position.option(call)
        if option is None:  # A liar's call may be one that the tree does not offer.
            step = reading
        else:
            step = reading or option.readings[0]
            if option.readings[0].picture is None and Topic.STOPPING not in step.topics:
                return None
        if step is None:
            return None
        topics: Iterable[str] = step.topics
        if slip is not None:
            topics = _topics_missed(step, position.option(slip))
        return [self.rule(topic) for topic in topics]


def relay_rules(system: System) -> RelayRules | None:
    """The rules of the relay that a system plays, if it plays one."""
    relay, start = relay_in(system), system.enquiry_start
    return RelayRules(relay, start.auction) if relay and start else None
