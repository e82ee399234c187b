"""The teller's calls at one turn. One walk serves a real hand and a set of hands alike."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, NamedTuple

from conventions.call import Call
from conventions.relay.interference import Swaps
from conventions.relay.phase import Obeying, Phase
from conventions.relay.reasons import meaning_of, reason_for, scanned_in, topics_of
from conventions.relay.steps import EVERY_BID, AnswerPath, Question, W, lay
from conventions.relay.strength import Counting, Run
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.sets.shows import Shows
from conventions.system.agreement import Reading


class Cue(NamedTuple):
    """What the teller has to answer. Its calls are those of the standard track."""

    over: Call  # The steps count from this bid.
    obeying: Obeying | None = None  # Set if that bid is a stop.
    swaps: Swaps = ()


class Reply(NamedTuple, Generic[W]):
    """A call by the teller, with what is then known and still to be asked."""

    call: Call
    witness: W
    question: Question | None
    path: AnswerPath  # Empty if it obeys a stop.
    obeying: Obeying | None = None

    @property
    def then(self) -> Phase:
        if self.obeying:
            return self.obeying.then
        return Phase.ASK if self.question else Phase.OFF

    @property
    def meaning(self) -> str:
        return self.obeying.meaning if self.obeying else meaning_of(self.path)

    def reading(self, meaning: str, shows: Shows | None) -> Reading:
        if self.obeying:
            why, topics = self.obeying.why, self.obeying.topics
            return Reading(self.call, meaning, why, self.call.is_bid, topics, shows)
        return Reading(
            self.call,
            meaning,
            reason_for(self.path, self.call),
            alert=True,
            topics=topics_of(self.path),
            shows=shows,
            ends_enquiry=self.question is None,
            next_stage=self.question.stage if self.question else None,
            scanned=scanned_in(self.path),
        )

    def readings(self, meaning: str, shows: Shows | None, swaps: Swaps) -> list[Reading]:
        """Its readings as they are called at the table, the one that a hand chooses first."""
        reading = self.reading(meaning, shows)
        swapped = [
            replace(
                reading,
                call=swap.call,
                meaning=meaning if swap.is_chosen else f"{meaning}, and wants to defend",
                why=f"{swap.why} {reading.why}",
                topics=(Topic.INTERFERENCE, *reading.topics),
                is_chosen=swap.is_chosen,
                scanned=reading.scanned if swap.is_chosen else None,
            )
            for swap in swaps
            if swap.bid == self.call
        ]
        return swapped or [reading]


class Trail(NamedTuple, Generic[W]):
    """One reading of the auction so far: the hands behind it, and their next question."""

    hands: W
    question: Question


class Way(NamedTuple, Generic[W]):
    """A reply, with the trail that it continues."""

    trail: Trail[W]
    reply: Reply[W]


def replies(
    counting: Counting,
    cue: Cue,
    question: Question,
    witness: W,
    wanted: range = EVERY_BID,
    *,
    lowest_only: bool = False,
) -> list[Reply[W]]:
    """What the witness can call at this turn. Answers on bids that are not wanted are left out."""
    found = []
    first = cue.over.rank + 1
    if obeying := cue.obeying:
        # Over a slam try a hand with extras uses judgement, so it may pass too.
        fact = counting.extras.others if obeying.runs and counting.extras else HandSet()
        if obedient := witness.narrow(fact):
            found.append(Reply(obeying.call, obedient, question, (), obeying))
        if not obeying.runs or (found and lowest_only):
            return found
        question, first = Run(question, counting), max(first, obeying.call.rank + 1)
    for call, narrowed, path in lay(question, first, witness, wanted, lowest_only=lowest_only):
        found.append(Reply(call, narrowed, path[-1].answer.then, path))
    return found


def replies_along(
    counting: Counting, cue: Cue, trails: Iterable[Trail[W]], wanted: range = EVERY_BID
) -> list[Way[W]]:
    """What the hands on each of these trails can call."""
    return [
        Way(trail, reply)
        for trail in trails
        for reply in replies(counting, cue, trail.question, trail.hands, wanted)
    ]


def replies_with(
    call: Call, counting: Counting, cue: Cue, trails: Iterable[Trail[W]]
) -> list[Way[W]]:
    """The ways in which the hands on these trails make one call."""
    ways = replies_along(counting, cue, trails, range(call.rank, call.rank + 1))
    return [way for way in ways if way.reply.call == call]
