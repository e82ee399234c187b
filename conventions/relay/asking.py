"""The calls that describe no hand: the relayer's, and the passes once the contract is placed."""

from collections.abc import Sequence

from conventions.call import Call
from conventions.relay import stops
from conventions.relay.controls import ControlLadder
from conventions.relay.phase import Phase, PlainCall
from conventions.relay.steps import Question
from conventions.relay.topics import Topic
from conventions.system.agreement import Kind, Reading
from conventions.system.enquiry import Stage


def is_shape_known(questions: Sequence[Question]) -> bool:
    """Whether the shape is exact, given the questions that may come next."""
    return all(question.stage is not Stage.SHAPE for question in questions)


def is_unlimited(questions: Sequence[Question]) -> bool:
    """Whether the shape has come with no count of controls, given the questions that may follow."""
    return any(isinstance(question, ControlLadder) for question in questions)


def topics_asked(questions: Sequence[Question]) -> tuple[Topic, ...]:
    return tuple(dict.fromkeys(topic for question in questions for topic in question.topics))


def plain_calls(
    phase: Phase, last_bid: Call, questions: Sequence[Question]
) -> tuple[PlainCall, ...]:
    """The agreed calls of a phase in which no hand is described. The relay comes first."""
    if phase is Phase.PLACED:
        return (stops.FINAL_PASS,)
    if phase is Phase.PLACE:
        return stops.PLACINGS
    if phase is not Phase.ASK:
        return ()
    ways_out = stops.stops_over(
        last_bid, unlimited=is_unlimited(questions), shape_known=is_shape_known(questions)
    )
    relay = stops.relay_over(last_bid)
    if relay is None:
        return ways_out
    return (_asking(relay, last_bid, questions), *ways_out)


def _asking(relay: Call, last_bid: Call, questions: Sequence[Question]) -> PlainCall:
    asks = {question.ask for question in questions}
    ask = asks.pop() if len(asks) == 1 else "which honours?"
    why = "The cheapest bid asks again."
    if relay != last_bid.above():
        why = "3NT would be to play, so the relay is 4♣."
    topics = (*topics_asked(questions), Topic.RELAY)
    reading = Reading(relay, f"Relay: {ask}", why, alert=True, topics=topics, kind=Kind.RELAY)
    return PlainCall(reading, Phase.ANSWER)
