"""All that a system has to practise: the topics of its relay, and the calls of its bid tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from numpy.random import Generator

from conventions.auction import Turn
from conventions.call import Call
from conventions.drills.relay_rules import RareHand, relay_rules
from conventions.drills.rules import Rule, call_rule, call_rule_named
from conventions.drills.targets import Target, some_of
from conventions.system import System
from conventions.system.agreement import Kind, Reading
from conventions.system.trie import Node, Row, Source

Turns = tuple[Turn, ...]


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


def note_calls(system: System, note: str, rng: Generator, most: int) -> list[list[Target]]:
    """The calls that a note explains or defines. A row has up to so many of its own, at random."""
    explained = ([target] for target in _topic_targets(system, note))
    return [*explained, *_row_targets(system, note, rng, most)]


def note_targets(system: System, note: str, rng: Generator) -> Sequence[Target]:
    """As `note_calls`, with each row in just one of the auctions that it covers."""
    return [target for (target,) in note_calls(system, note, rng, 1)]


def _topic_targets(system: System, key: str) -> Sequence[Target]:
    relay = relay_rules(system)
    return relay.targets(key) if relay and relay.has(key) else ()


def _written_rows(root: Node) -> Iterator[tuple[Turns, Row]]:
    """Our rows with the calls that lead to each, but for those that a link has copied."""
    waiting: list[tuple[Node, Turns]] = [(root, ())]
    while waiting:
        node, before = waiting.pop()
        yield from ((before, row) for row in node.rows if row.ours and not row.is_copy)
        waiting += [
            (child, (*before, turn))
            for turn, child in node.children.items()
            if child.rows or child.children
        ]


def _row_targets(system: System, note: str, rng: Generator, most: int) -> Iterator[list[Target]]:
    places: dict[Source, list[tuple[Turns, Row]]] = defaultdict(list)
    for before, row in _written_rows(system.root):
        topics = row.reading.topics
        # A row that is only tagged @relay is not what a note of that name is about.
        if note in topics and any(t == note and not isinstance(t, Kind) for t in topics):
            places[row.source].append((before, row))
    for _, found in sorted(places.items()):
        yield [
            Target(row.scope.auction_of(before), row.reading.call)
            for before, row in some_of(found, most, rng)
        ]
