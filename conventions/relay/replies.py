"""Responder's calls in each phase. One walk serves a real hand and a set of hands alike."""

from collections.abc import Iterator
from typing import Generic, NamedTuple

from conventions.call import BIDS, PASS, Call
from conventions.relay.controls import Run
from conventions.relay.settings import Settings
from conventions.relay.steps import AnswerPath, Question, W, lay, meaning_of, reason_for, topics_of
from conventions.relay.stops import COMPLETION, Phase
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.sets.shows import Shows
from conventions.system.agreement import Reading


class _Obeying(NamedTuple):
    """What a hand that does not run does in one phase."""

    call: Call
    then: Phase
    meaning: str
    why: str
    topic: Topic


_OBEYING = {
    Phase.OVER_3NT: _Obeying(
        PASS, Phase.PLACED, "No super-positive", "Only a super-positive runs from 3NT.", Topic.RUN
    ),
    Phase.OVER_SIGNAL: _Obeying(
        COMPLETION,
        Phase.PLACE,
        "As asked: no super-positive",
        "Only a super-positive refuses the stop signal.",
        Topic.STOP_SIGNAL,
    ),
    Phase.OVER_SLAM_TRY: _Obeying(
        PASS,
        Phase.PLACED,
        "Declines the slam try",
        "A hand that is no super-positive passes a slam try.",
        Topic.SLAM_TRY,
    ),
}
RESPONDER_PHASES = (Phase.ANSWER, *_OBEYING)


class Reply(NamedTuple, Generic[W]):
    """A call by responder along one path, with what is then known and still to be asked."""

    call: Call
    witness: W
    question: Question | None
    then: Phase
    said: AnswerPath | _Obeying

    def meaning(self, settings: Settings) -> str:
        if isinstance(self.said, _Obeying):
            return self.said.meaning
        # Only a first response carries the positive's strength in its fact.
        first, last = self.said[0][2], self.said[-1][2]
        if (
            first.fact.strengths == settings.positive.strengths
            and Topic.SUPER_POSITIVE not in last.topics
        ):
            return f"{meaning_of(self.said)}; {settings.positive_hcp}+ HCP"
        return meaning_of(self.said)

    def reading(self, meaning: str, shows: Shows | None) -> Reading:
        if isinstance(self.said, _Obeying):
            stopping = self.said.topic, Topic.STOPPING
            return Reading(self.call, meaning, self.said.why, self.call.is_bid, stopping, shows)
        why, topics = reason_for(self.said, self.call), topics_of(self.said)
        is_last = self.question is None
        return Reading(self.call, meaning, why, True, topics, shows, ends_enquiry=is_last)


def replies(
    settings: Settings,
    phase: Phase,
    over: Call,
    question: Question,
    witness: W,
    last: Call = BIDS[-1],
) -> Iterator[Reply[W]]:
    """What the witness can call over opener's last bid, up to `last`."""
    first = over.rank + 1
    if obeying := _OBEYING.get(phase):
        # Over a slam try a super-positive uses judgement, so it may pass too.
        fact = HandSet() if phase is Phase.OVER_SLAM_TRY else settings.ordinary
        if obedient := witness.narrow(fact):
            yield Reply(obeying.call, obedient, question, obeying.then, obeying)
        if phase is Phase.OVER_SLAM_TRY:
            return
        question, first = Run(question, settings), max(first, obeying.call.rank + 1)
    for call, narrowed, path in lay(question, first, witness, last.rank):
        then = path[-1][2].then
        yield Reply(call, narrowed, then, Phase.ASK if then else Phase.OFF, path)
