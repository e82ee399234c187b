"""All that a system has to practise: the topics of its relay, and the calls of its bid tables."""

from collections.abc import Iterator, Sequence

from conventions.call import Call
from conventions.drills.relay_rules import RareHand, relay_rules
from conventions.drills.rules import Rule, call_rule, call_rule_named
from conventions.drills.targets import Target
from conventions.system import System
from conventions.system.agreement import Kind, Reading
from conventions.tables import WrittenSystem


def is_topic(system: System, key: str) -> bool:
    """Whether a rule's key or a note's slug names something that covers many calls."""
    relay = relay_rules(system)
    return relay is not None and relay.has(key)


def rule_named(system: System, key: str) -> Rule | None:
    """The rule as it now stands, or None if the system no longer has it."""
    relay = relay_rules(system)
    if relay and relay.has(key):
        return relay.rule(key)
    return call_rule_named(system, key)


def rules_behind(
    system: System, target: Target, slip: Call | None = None, reading: Reading | None = None
) -> list[Rule]:
    """The rules that this call needs or, given the wrong call, those that were missed.

    `reading` is the hand's own.
    """
    if relay := relay_rules(system):
        topics = relay.behind(system.position(target.before), target.call, slip, reading)
        if topics is not None:
            return topics
    rule = call_rule(system, target)
    return [rule] if rule else []


def rare_hand_for(system: System, key: str) -> RareHand | None:
    """The hands that need this topic, where no call can be aimed at instead."""
    relay = relay_rules(system)
    return relay.rare_hand_for(key) if relay else None


def rule_targets(system: System, rule: Rule) -> Sequence[Target]:
    """The calls that need a rule."""
    return [rule.target] if rule.target else _topic_targets(system, rule.key)


def note_targets(system: WrittenSystem, note: str) -> Sequence[Target]:
    """The calls that a note explains or defines."""
    return [*_topic_targets(system, note), *_row_targets(system, note)]


def _topic_targets(system: System, key: str) -> Sequence[Target]:
    relay = relay_rules(system)
    return relay.targets(key) if relay and relay.has(key) else ()


def _row_targets(system: WrittenSystem, note: str) -> Iterator[Target]:
    tables = [table for fenced in system.tables.values() for table in fenced]
    for table in tables:
        for row in table.walk():
            topics = row.readings[0].topics if row.readings else ()
            # A row that is only tagged @relay is not what a note of that name is about.
            in_note = any(topic == note and not isinstance(topic, Kind) for topic in topics)
            if in_note and row.auction and (target := Target.ending(row.auction)):
                yield target
