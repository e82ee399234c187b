"""An auction in which each written question of a relay is asked, to show its steps by."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from conventions.call import BIDS, Call
from conventions.relay.definition.syntax import WrittenQuestion
from conventions.relay.setup import Setup
from conventions.relay.steps import Question, Step
from conventions.relay.tree import ShapeQuestion


class Asked(NamedTuple):
    """One place where a question comes up."""

    question: ShapeQuestion
    calls: tuple[Call, ...]  # Ours, from the mount to the relay that is being answered.
    first: int  # The rank of its first step.
    is_zoomed: bool = False  # No relay asks it: an earlier answer runs on into it.


def is_given(step: Step, setup: Setup) -> bool:
    """Whether a shape that the teller may have gives this answer."""
    return any(answer.fact.shapes & setup.answering.shapes for answer in step.answers)


@lru_cache(maxsize=32)
def places_asked(setup: Setup) -> dict[WrittenQuestion, list[Asked]]:
    """Every place for each question about shape, the shortest auction first."""
    found: dict[WrittenQuestion, list[Asked]] = {}
    waiting: deque[Asked] = deque()

    def ask(question: Question | None, calls: tuple[Call, ...], relay: Call | None) -> None:
        if isinstance(question, ShapeQuestion) and relay:
            waiting.append(Asked(question, calls, relay.rank + 1))

    relay = setup.ask
    ask(setup.tree.first, (relay,) if relay and setup.placing.asker_is_next else (), relay)
    while waiting:
        asked = waiting.popleft()
        found.setdefault(asked.question.written, []).append(asked)
        for index, step in enumerate(asked.question.steps):
            rank, then = asked.first + index, step.answers[0].then if step.answers else None
            if rank >= len(BIDS):
                break
            if not is_given(step, setup):
                continue
            if step.zooms and isinstance(then, ShapeQuestion):
                waiting.appendleft(Asked(then, asked.calls, rank, is_zoomed=True))
            elif relay := setup.tree.definition.relay_over(BIDS[rank]):
                ask(then, (*asked.calls, BIDS[rank], relay), relay)
    return found
