"""Bids responder's hand through the relay, round by round from 1♣."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from conventions.call import CALL, CALLS, Call
from conventions.hand import Hand
from conventions.relay.phase import Phase
from conventions.relay.replies import Reply, Trail, replies, replies_with
from conventions.relay.responder import Liar, Responder, UnnamedCard, lie_told, lying_shapes
from conventions.relay.settings import Settings
from conventions.relay.shape import opening_question
from conventions.relay.steps import Question, W
from conventions.relay.stops import relay_over
from conventions.relay.topics import Topic
from conventions.system.agreement import Choice

ONE_CLUB = CALL["1C"]
NO_ROOM = "No room: this hand’s answer would pass 7NT."
UNNAMED = "The scan stops here: the next answer depends on which card an x is."
USES_JUDGEMENT = "A super-positive uses its judgement over a slam try."


class Round(NamedTuple):
    """One of responder's turns."""

    phase: Phase
    over: Call  # Opener's bid.
    made: Call | None = None  # None for the turn that has just come.


def bid_rounds(
    settings: Settings, witness: W, rounds: Iterable[Round] = ()
) -> Iterator[tuple[Call, Reply[W] | None]]:
    """Each of opener's bids, with the witness's lowest reply, or None if that has no room.

    Opener bids as in `rounds`, and after those keeps relaying. Raises UnnamedCard.
    """
    question: Question | None = opening_question(settings)
    ask: Call | None = ONE_CLUB
    given = iter(rounds)
    while question:
        round_ = next(given, None)
        phase, over = (round_.phase, round_.over) if round_ else (Phase.ANSWER, ask)
        if over is None:
            return
        found = replies(settings, phase, over, question, witness, lowest_only=True)
        if not found:
            yield over, None
            return
        reply = found[0]
        yield over, reply
        question, ask = reply.question, relay_over(reply.call)


def choose_reply(settings: Settings, hand: Hand, rounds: Sequence[Round]) -> Choice:
    """The hand's call in the last of these rounds, if it would have made the earlier ones."""
    responder = Responder(hand)
    bidding = bid_rounds(settings, responder, rounds)
    try:
        for round_, (over, reply) in zip(rounds, bidding, strict=False):
            if reply is None:
                return Choice(None, remark=NO_ROOM)
            if round_.made is not None and reply.call != round_.made:
                remark = f"This hand would have bid {reply.call}, not {round_.made}, over {over}."
                return Choice(None, remark=remark)
    except UnnamedCard:
        return Choice(None, remark=UNNAMED, also=CALLS, needs_spots=True)
    assert reply is not None
    if rounds[-1].phase is Phase.OVER_SLAM_TRY and responder.narrow(settings.super_positive):
        return Choice(None, remark=USES_JUDGEMENT, also=CALLS)
    lie = lie_told(hand) if reply.question else ""
    reading = reply.reading(reply.meaning(settings), shows=None)
    if lie:
        reading = replace(reading, topics=(*reading.topics, Topic.LIES))
    return Choice(reply.call, reading, lie)


def some_liar_bids(settings: Settings, rounds: Sequence[Round]) -> bool:
    """Whether any hand whose shape has no sequence makes all of these replies."""
    for shape in lying_shapes():
        trails = [Trail(Liar.of(shape), opening_question(settings))]
        for phase, over, made in rounds:
            assert made is not None
            ways = replies_with(made, settings, phase, over, trails)
            trails = [Trail(reply.witness, reply.question) for _, reply in ways if reply.question]
        if trails:
            return True
    return False
