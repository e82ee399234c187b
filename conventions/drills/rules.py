"""The rules that practice keeps track of: the relay's topics, and each call of a bid table."""

from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from conventions.auction import Auction, Vulnerability
from conventions.call import CALL, Call
from conventions.condition import ANY_HAND, Condition
from conventions.drills.targets import Target, relay_steps
from conventions.errors import BridgeError
from conventions.notation import read_auction
from conventions.relay import Relay, relay_in
from conventions.relay.topics import Topic
from conventions.sets.picture import Picture
from conventions.system import Option, System
from conventions.system.agreement import Reading


class Rule(NamedTuple):
    key: str  # Stays the same through edits: "reverser", or "none 1N 2C" for 1NT-2♣.
    name: str
    fingerprint: str  # Changes when the agreement does.
    target: Target | None = None  # None for a relay topic, which has many.


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]


def agreement_text(option: Option) -> str:
    """A call's meanings with their conditions, since a meaning alone may be just "Natural"."""
    conditions: dict[str, list[str]] = {}
    for reading in option.readings:
        words = [reading.shows.describe()] if isinstance(reading.shows, Condition) else []
        if reading.shows is ANY_HAND:
            words = ["when no other call fits"]
        conditions.setdefault(reading.meaning, []).extend(words)
    if not any(conditions.values()):
        return option.meaning
    return "; or ".join(
        f"{text}: {'; or '.join(words)}" if words else text for text, words in conditions.items()
    )


@lru_cache(maxsize=256)
def _topic_rule(relay: Relay, topic: str) -> Rule:
    steps = [(at.slug, step.call, step.meaning) for at, step in relay_steps(relay).get(topic, ())]
    return Rule(topic, topic.replace("-", " ").capitalize().replace("3nt", "3NT"), digest(steps))


def _call_rule(system: System, target: Target) -> Rule | None:
    before, call = target
    option = system.position(before).option(call) if before.allows(call) else None
    if option is None:
        return None
    key = f"{before.vul} {before.slug} {call.slug}"
    return Rule(key, str(target.after), digest(agreement_text(option)), target)


def _plainest(system: System, target: Target) -> Rule | None:
    """One rule serves every seat and vulnerability in which the call means the same."""
    rule, (before, call) = _call_rule(system, target), target
    calls = before.calls[before.leading_passes :]
    we_open = before.seat_of(before.leading_passes).is_ours
    for seat in range(1, before.opening_seat + 1) if rule else ():
        for vul in Vulnerability:
            plain = Auction(calls, we_open).at_table(seat, vul)
            other = _call_rule(system, Target(plain, call))
            if rule and other and other.fingerprint == rule.fingerprint:
                return other
    return rule


def _slipped_on(step: Reading, slip: Option | None) -> list[str]:
    """Topics run from the last question back, so the first shared one is where the calls part."""
    theirs = slip.topics if slip else ()
    shared = [topic for topic in step.topics if topic in theirs and topic != Topic.MIRROR]
    zoom = [Topic.ZOOM] * (Topic.ZOOM in shared and Topic.CONTROLS in shared)
    return [*(shared or step.topics)[:1], *zoom, *[Topic.LIES] * (Topic.LIES in step.topics)]


def rules_behind(
    system: System, target: Target, slip: Call | None = None, reading: Reading | None = None
) -> list[Rule]:
    """The rules that this call needs or, given the wrong call, those that were missed.

    `reading` is the hand's own.
    """
    relay, position = relay_in(system), system.position(target.before)
    option = position.option(target.call)
    # A liar's call may be one that the tree does not offer.
    step = reading or (option.readings[0] if option else None)
    is_relays = option is None or isinstance(option.readings[0].shows, Picture)
    if relay and step and (is_relays or Topic.STOPPING in step.topics):
        topics = step.topics if slip is None else _slipped_on(step, position.option(slip))
        return [_topic_rule(relay, topic) for topic in topics]
    return [rule] if (rule := _plainest(system, target)) else []


def rule_named(system: System, key: str) -> Rule | None:
    """The rule as it now stands, or None if the system no longer has it."""
    if key in tuple(Topic):
        return _topic_rule(relay, key) if (relay := relay_in(system)) else None
    try:
        vul, before, call = key.split(" ")
        return _call_rule(system, Target(read_auction(before, Vulnerability(vul)), CALL[call]))
    except (BridgeError, ValueError, KeyError):
        return None
