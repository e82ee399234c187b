"""What practice knows about relays: a rule for each topic, and the steps that stand for it.

A topic's fingerprint is made from its sample steps, so to change which steps are sampled, or their
order, tells every player that the agreement has changed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.drills.rules import Rule, digest
from conventions.drills.targets import Branch, Target, branch_of, is_freak
from conventions.hand import Hand
from conventions.relay import MountedRelay, relays_in
from conventions.relay.phase import Phase
from conventions.relay.state import RelayState
from conventions.relay.topics import Topic
from conventions.system import Option, Position, System
from conventions.system.agreement import Kind, Reading
from conventions.system.enquiry import Stage

# The stages after shape are much alike, so a few of their auctions stand for them all.
_ONE_SHAPE_IN = 12
_ROUNDS_AFTER_SHAPE = 3
_ANSWERS_FOLLOWED = 2  # In each of those rounds.
_STOPS_SAMPLED = 7
_MOST_STARTS = 3  # Of the places where one question starts a relay.


class _Sample(NamedTuple):
    """One meaning of one call in a relay."""

    before: Auction
    reading: Reading


class _Point(NamedTuple):
    """An auction in a relay, with how the relay stands after it."""

    auction: Auction
    state: RelayState

    def then(self, call: Call) -> "_Point":
        state = self.state.after(Turn(call))
        assert isinstance(state, RelayState)
        return _Point(self.auction.then(call), state)

    def samples(self) -> list[_Sample]:
        """Every meaning of the next call."""
        return [_Sample(self.auction, reading) for reading in self.state.readings()]

    def answers(self) -> list[Call]:
        """The answers to the question just asked, lowest first. A stop asks no question."""
        if self.state.phase is not Phase.ANSWER:
            return []
        return sorted({reading.call for reading in self.state.readings()})

    def stops_to_answer(self) -> list[Call]:
        """The lowest of each kind of stop that the teller has to answer."""
        kinds: dict[str, Call] = {}
        for reading, _, obeying, _ in self.state.plain_calls:
            if obeying:
                kinds.setdefault(obeying.meaning, reading.call)
        return [*kinds.values()]


def _sample_stops(answered: _Point) -> list[_Sample]:
    stops = [sample for sample in answered.samples() if sample.reading.kind is Kind.STOP]
    return stops[:_STOPS_SAMPLED]


def _after_shape(answered: _Point) -> list[_Point]:
    """The auction after the next relay, and after the stops that need a reply."""
    relay = answered.state.relay
    return [answered.then(call) for call in [*filter(None, [relay]), *answered.stops_to_answer()]]


def _sample_relay(start: _Point) -> list[_Sample]:
    """Every step as far as exact shape. For one shape in so many, also some stops and later steps.

    It goes depth first, and down the highest call first.
    """
    samples: list[_Sample] = []
    exact_shapes, is_small = 0, len(start.state.setup.tree.reach.last_rows) < _ONE_SHAPE_IN
    waiting = [start]
    if start.state.phase is Phase.ASK:
        samples, waiting = _sample_stops(start), _after_shape(start)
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
            if exact_shapes % _ONE_SHAPE_IN == 0 or (is_small and exact_shapes == 1):
                samples += _sample_stops(answered)
                waiting += _after_shape(answered)
    return samples


def _sample_after_shape(asked: _Point, rounds: int) -> list[_Sample]:
    """The teller's steps in so many rounds, going on only from the lowest answers."""
    samples = asked.samples()
    if rounds > 1:
        for answer in reversed(asked.answers()[:_ANSWERS_FOLLOWED]):
            answered = asked.then(answer)
            if relay := answered.state.relay:
                samples += _sample_after_shape(answered.then(relay), rounds - 1)
    return samples


@lru_cache(maxsize=16)  # They are kept through edits that leave the relay alone.
def _samples_by_topic(mounted: MountedRelay) -> dict[str, list[_Sample]]:
    by_topic: dict[str, list[_Sample]] = {}
    for sample in _sample_relay(_Point(mounted.auction, mounted.relay.opening)):
        for topic in sample.reading.topics:
            by_topic.setdefault(topic, []).append(sample)
    return by_topic


@lru_cache(maxsize=256)
def _rule(mounted: MountedRelay, topic: str) -> Rule:
    samples = _samples_by_topic(mounted).get(topic, [])
    steps = [(before.slug, reading.call, reading.lasting_meaning) for before, reading in samples]
    name = topic.replace("-", " ").capitalize().replace("3nt", "3NT").replace("1nt", "1NT")
    return Rule(str(topic), name, digest(steps))


@lru_cache(maxsize=256)
def _targets(mounted: MountedRelay, topic: str) -> Sequence[Target]:
    """The calls that need a topic, some of them more than once.

    Half are its own steps. In the rest, a player must see that the answer does not stop there.
    """
    own: list[Target] = []
    passing: dict[tuple[Auction, Branch], Target] = {}
    for before, reading in _samples_by_topic(mounted).get(topic, ()):
        if reading.topics[0] != topic:
            passing.setdefault((before, branch_of(reading)), Target(before, reading.call))
        elif not is_freak(reading):
            own.append(Target(before, reading.call))
    if 0 < len(own) < len(passing):
        own *= len(passing) // len(own)
    return (*own, *passing.values())


def _topics_missed(step: Reading, slip: Option | None) -> list[str]:
    """The topics to blame for making the call `slip` in place of this step."""
    slips_topics = slip.topics if slip else ()
    shared = [topic for topic in step.topics if topic in slips_topics and topic != Topic.MIRROR]
    # Topics run from the last question back, so the first shared one is where the calls part.
    missed = list((shared or step.topics)[:1])
    if slip and Topic.ZOOM in shared and branch_of(step) == branch_of(slip.readings[0]):
        missed.append(Topic.ZOOM)
    if Topic.LIES in step.topics:
        missed.append(Topic.LIES)
    return missed


class RareHand(NamedTuple):
    """The hands that need a topic which has no steps of its own, and where they start to bid."""

    start: Auction
    test: Callable[[Hand], bool]


class RelayRules(NamedTuple):
    """The rules of a system's relays. Their keys are topics, which relays may share."""

    relays: tuple[MountedRelay, ...]

    def _having(self, key: str) -> list[MountedRelay]:
        is_common = key in tuple(Topic)
        return [each for each in self.relays if is_common or key in each.relay.definition.tags]

    def has(self, key: str) -> bool:
        return bool(self._having(key))

    def rule(self, topic: str) -> Rule:
        """It stands or changes with the first relay that has the topic."""
        first, *_ = self._having(topic) or self.relays
        return _rule(first, topic)

    def targets(self, topic: str) -> Sequence[Target]:
        return [target for each in self._having(topic) for target in _targets(each, topic)]

    def rare_hand_for(self, key: str) -> RareHand | None:
        """For the drill of lies."""
        lying = [each for each in self.relays if key == Topic.LIES and each.relay.setup.lying]
        if not lying:
            return None
        lies = lying[0].relay.setup.tree.lies
        return RareHand(lying[0].auction, lambda hand: lies.shown_by(hand) != hand.shape)

    def behind(
        self, position: Position, call: Call, slip: Call | None, reading: Reading | None
    ) -> list[Rule] | None:
        """The rules that a call needs, or that `slip` missed. None if it is not a relay's."""
        option = position.option(call)
        if option is None:  # A liar's call may be one that the tree does not offer.
            step = reading
        else:
            step = reading or option.readings[0]
            states = [each for each in position.agreements if isinstance(each, RelayState)]
            if step.kind is Kind.RELAY or not any(state.readings_of(call) for state in states):
                return None
        if step is None:
            return None
        topics: Iterable[str] = step.topics
        if slip is not None:
            own = option.readings[0].shows if option else None
            topics = _topics_missed(replace(step, shows=step.shows or own), position.option(slip))
        return [self.rule(topic) for topic in topics if self.has(topic)]


@lru_cache(maxsize=16)
def _sampled(relays: tuple[MountedRelay, ...]) -> RelayRules:
    seen: Counter[tuple[object, str]] = Counter()
    kept = []
    for each in relays:
        question = each.relay.definition, each.relay.start.question
        seen[question] += 1
        if seen[question] <= _MOST_STARTS:
            kept.append(each)
    return RelayRules(tuple(kept))


def relay_rules(system: System) -> RelayRules | None:
    """The rules of the relays that a system plays, if it plays any."""
    relays = relays_in(system)
    return _sampled(tuple(relays)) if relays else None
