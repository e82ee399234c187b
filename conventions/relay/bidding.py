"""Bids the teller's hand through a relay, round by round from its start."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from conventions.call import CALLS, Call
from conventions.hand import Hand, commonest_first
from conventions.relay.interference import at_table
from conventions.relay.replies import Cue, Reply, Trail, replies, replies_with
from conventions.relay.setup import Setup
from conventions.relay.steps import FINISHED, Question, W
from conventions.relay.teller import Liar, Teller, UnnamedCard
from conventions.relay.topics import Topic
from conventions.system.agreement import Choice

NO_ROOM = "No room: this hand’s answer would pass 7NT."
UNNAMED = "The scan stops here: the next answer depends on which card an x is."
NO_ANSWER = "The relay has no answer for a hand of this strength."


class Round(NamedTuple):
    """One of the teller's turns."""

    cue: Cue
    heard: Call  # The call that it follows, as that was made.
    made: Call | None = None  # On the standard track. None for the turn that has just come.


def bid_rounds(
    setup: Setup, witness: W, cues: Iterable[Cue] = ()
) -> Iterator[tuple[Call, Reply[W] | None]]:
    """The bid that each round counts from, with the witness's lowest reply, if it has one.

    The relayer calls as in `cues`, and after those keeps asking. Raises UnnamedCard.
    """
    tree, ask = setup.tree, setup.ask
    question: Question | None = tree.first
    given = iter(cues)
    while question:
        cue = next(given, None)
        if cue is None:
            if ask is None or question is FINISHED:
                return
            cue = Cue(ask)
        found = replies(tree.counting, cue, question, witness, lowest_only=True)
        if not found:
            yield cue.over, None
            return
        reply = found[0]
        yield cue.over, reply
        question, ask = reply.question, tree.definition.relay_over(reply.call)


def has_answers(setup: Setup, hand: Hand) -> bool:
    """Whether the relay takes a hand of this strength, truthful or not."""
    lies = setup.tree.lies
    strength = lies.scale.strength_of_hand(hand)
    return lies.answered.holds(hand.shape, strength) or lies.hands.holds(hand.shape, strength)


def _other_call(round_: Round, call: Call) -> Choice:
    assert round_.made is not None
    right, made = (at_table(each, round_.cue.swaps) for each in (call, round_.made))
    verb = "bid" if right.is_bid else "called"
    return Choice(
        None, remark=f"This hand would have {verb} {right}, not {made}, over {round_.heard}."
    )


def choose_reply(setup: Setup, hand: Hand, rounds: Sequence[Round]) -> Choice | None:
    """The hand's call in the last of these rounds, if it would have made the earlier ones.

    None leaves the first call to the bid tables.
    """
    rival = next((rival for rival in setup.before.rivals if rival.shows.allows(hand)), None)
    if rival or not has_answers(setup, hand):
        if len(rounds) == 1:
            return None
        return _other_call(rounds[0], rival.call) if rival else Choice(None, remark=NO_ANSWER)
    tree = setup.tree
    teller = Teller(hand, tree.lies)
    bidding = bid_rounds(setup, teller, (round_.cue for round_ in rounds))
    try:
        for round_, (_, reply) in zip(rounds, bidding, strict=False):
            if reply is None:
                return Choice(None, remark=NO_ROOM)
            if round_.made is not None and reply.call != round_.made:
                return _other_call(round_, reply.call)
    except UnnamedCard:
        return Choice(None, remark=UNNAMED, also=CALLS, needs_spots=True)
    assert reply is not None
    cue, extras = rounds[-1].cue, tree.counting.extras
    if cue.obeying and cue.obeying.judgement and (not extras or teller.narrow(extras.hands)):
        return Choice(None, remark=cue.obeying.judgement, also=CALLS)
    lie = tree.lies.told_by(hand) if reply.question else ""
    reading, *allowed = reply.readings(reply.meaning, None, cue.swaps)
    if lie:
        reading = replace(reading, topics=(*reading.topics, Topic.LIES))
    return Choice(reading.call, reading, lie, also=[other.call for other in allowed])


def some_liar_bids(setup: Setup, rounds: Sequence[Round]) -> bool:
    """Whether any hand whose shape has no sequence makes all of these replies."""
    tree = setup.tree
    for shape in commonest_first(setup.lying.shapes):
        trails = [Trail(Liar.of(shape, tree.lies), tree.first)]
        for cue, _, made in rounds:
            assert made is not None
            ways = replies_with(made, tree.counting, cue, trails)
            trails = [Trail(reply.witness, reply.question) for _, reply in ways if reply.question]
        if trails:
            return True
    return False
