"""The relayer's turn: how far the questions have come, and the call that asks the next."""

from collections.abc import Sequence
from dataclasses import replace

from conventions.call import DOUBLE, PASS, Call, Suit
from conventions.relay.definition.syntax import Definition
from conventions.relay.honours import longest_first
from conventions.relay.interference import Standing, swaps_for_asker
from conventions.relay.phase import Phase, PlainCall
from conventions.relay.steps import Question
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.system.agreement import Kind, Reading
from conventions.system.enquiry import Stage
from conventions.wording import listed


def is_shape_known(questions: Sequence[Question]) -> bool:
    """Whether all that is asked about shape is known, given the questions that may come next."""
    return all(question.stage is not Stage.SHAPE for question in questions)


def has_counted(questions: Sequence[Question]) -> bool:
    """Whether the shape is known, and a first count."""
    return is_shape_known(questions) and not any(each.is_first_count for each in questions)


def topics_asked(questions: Sequence[Question]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(topic for question in questions for topic in question.topics))


def certain_order(definition: Definition, sets: Sequence[HandSet]) -> tuple[Suit, ...]:
    """The teller's suits, longest first, for as far as all the possible shapes agree."""
    lower_first = definition.scan is not None and definition.scan.lower_first
    shapes = {shape for hands in sets for shape in hands.shapes if hands.count_of(shape)}
    orders = [longest_first(shape, lower_first=lower_first) for shape in shapes]
    suits = []
    for first, *others in zip(*orders, strict=True):
        if any(other != first for other in others):
            break
        suits.append(first)
    return tuple(suits)


def asking(relay: Call, last_bid: Call, questions: Sequence[Question]) -> PlainCall:
    asks = {(question.ask, question.first_worded) for question in questions}
    ask, first_worded = asks.pop() if len(asks) == 1 else ("which honours?", "")
    why = "The cheapest bid asks again."
    if skipped := [str(Call(rank)) for rank in range(last_bid.rank + 1, relay.rank)]:
        instead = "would be to play" if skipped == ["3NT"] else "never asks"
        why = f"{listed(skipped, 'or')} {instead}, so the relay is {relay}."
    topics = (*topics_asked(questions), Topic.RELAY)
    reading = Reading(
        relay,
        f"Relay: {ask}",
        why,
        alert=True,
        topics=topics,
        kind=Kind.RELAY,
        first_worded=first_worded and f"Relay: {first_worded}",
    )
    return PlainCall(reading, Phase.ANSWER)


def above(standing: Standing | None, stops: tuple[PlainCall, ...]) -> tuple[PlainCall, ...]:
    """The stops that their bid leaves. A pass would not play our contract."""
    return tuple(stop for stop in stops if stop.reading.call > standing.bid) if standing else stops


def over_their_bid(
    standing: Standing, relay: PlainCall, stops: tuple[PlainCall, ...]
) -> tuple[PlainCall, ...]:
    """The same calls where their bid stands, less those that it has taken away."""
    calls = [*above(standing, stops)]
    for call, _, why, _ in swaps_for_asker(standing, relay.reading.call):
        topics = (Topic.INTERFERENCE, *relay.reading.topics)
        if call == PASS and standing.bid == relay.reading.call:
            calls.insert(0, _penalty(standing.bid))
        relay = relay._replace(reading=replace(relay.reading, call=call, why=why, topics=topics))
    return (relay, *calls)


def defending() -> PlainCall:
    """The relayer's pass of a double that wants to defend."""
    why = "Partner’s double offered to defend."
    reading = Reading(PASS, "Defends", why, topics=(Topic.INTERFERENCE,), kind=Kind.STOP)
    return PlainCall(reading, Phase.PLACED)


def _penalty(bid: Call) -> PlainCall:
    why = f"Their {bid} took the relay. Pass asks, which leaves double free."
    reading = Reading(DOUBLE, "For penalty", why, topics=(Topic.INTERFERENCE,), kind=Kind.STOP)
    return PlainCall(reading, Phase.PLACED)
