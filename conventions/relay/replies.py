"""Responder's calls in each phase. One walk serves a real hand and a set of hands alike."""

from collections.abc import Iterable
from typing import Generic, NamedTuple

from conventions.call import BIDS, PASS, Call
from conventions.relay.controls import Run
from conventions.relay.phase import Phase
from conventions.relay.reasons import meaning_of, reason_for, topics_of
from conventions.relay.settings import Settings
from conventions.relay.steps import AnswerPath, Question, W, lay
from conventions.relay.stops import COMPLETION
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


class Reply(NamedTuple, Generic[W]):
    """A call by responder, with what is then known and still to be asked."""

    call: Call
    witness: W
    question: Question | None
    path: AnswerPath  # Empty if it obeys a stop.
    obeying: _Obeying | None = None

    @property
    def then(self) -> Phase:
        if self.obeying:
            return self.obeying.then
        return Phase.ASK if self.question else Phase.OFF

    def meaning(self, settings: Settings) -> str:
        if self.obeying:
            return self.obeying.meaning
        first, last = self.path[0].answer, self.path[-1].answer
        if first.is_positive and not last.is_super_positive:
            return f"{meaning_of(self.path)}; {settings.positive_hcp}+ HCP"
        return meaning_of(self.path)

    def reading(self, meaning: str, shows: Shows | None) -> Reading:
        if self.obeying:
            return Reading(
                self.call,
                meaning,
                self.obeying.why,
                alert=self.call.is_bid,
                topics=(self.obeying.topic, Topic.STOPPING),
                shows=shows,
            )
        return Reading(
            self.call,
            meaning,
            reason_for(self.path, self.call),
            alert=True,
            topics=topics_of(self.path),
            shows=shows,
            ends_enquiry=self.question is None,
        )


class Trail(NamedTuple, Generic[W]):
    """One reading of the auction so far: the hands behind it, and their next question."""

    hands: W
    question: Question


class Way(NamedTuple, Generic[W]):
    """A reply, with the trail that it continues."""

    trail: Trail[W]
    reply: Reply[W]


def replies(
    settings: Settings,
    phase: Phase,
    over: Call,
    question: Question,
    witness: W,
    last: Call = BIDS[-1],
    *,
    lowest_only: bool = False,
) -> list[Reply[W]]:
    """What the witness can call over opener's last bid, up to `last`."""
    found = []
    first = over.rank + 1
    if phase is not Phase.ANSWER:
        obeying = _OBEYING[phase]
        # Over a slam try a super-positive uses judgement, so it may pass too.
        fact = HandSet() if phase is Phase.OVER_SLAM_TRY else settings.ordinary
        if obedient := witness.narrow(fact):
            found.append(Reply(obeying.call, obedient, question, (), obeying))
        if phase is Phase.OVER_SLAM_TRY or (found and lowest_only):
            return found
        question, first = Run(question, settings), max(first, obeying.call.rank + 1)
    for call, narrowed, path in lay(question, first, witness, last.rank, lowest_only=lowest_only):
        found.append(Reply(call, narrowed, path[-1].answer.then, path))
    return found


def replies_along(
    settings: Settings, phase: Phase, over: Call, trails: Iterable[Trail[W]], last: Call = BIDS[-1]
) -> list[Way[W]]:
    """What the hands on each of these trails can call over opener's last bid, up to `last`."""
    return [
        Way(trail, reply)
        for trail in trails
        for reply in replies(settings, phase, over, trail.question, trail.hands, last)
    ]


def replies_with(
    call: Call, settings: Settings, phase: Phase, over: Call, trails: Iterable[Trail[W]]
) -> list[Way[W]]:
    """The ways in which the hands on these trails make one call."""
    ways = replies_along(settings, phase, over, trails, last=call)
    return [way for way in ways if way.reply.call == call]
