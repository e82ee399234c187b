"""Questions, and the one function that lays their answers on steps."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self, TypeVar

from conventions.call import BIDS, Call
from conventions.lazy import cached_property
from conventions.relay.definition.syntax import Row
from conventions.sets.exact import HandSet
from conventions.system.enquiry import Stage


@dataclass(frozen=True, eq=False, slots=True)
class Answer:
    text: str
    fact: HandSet
    then: "Question | None"  # None if it turns the relay off, as a negative does.
    topics: tuple[str, ...] = ()
    rule: str = ""  # A sentence, where counting steps does not explain the bid.
    sums_up: bool = False  # Its text makes what the same bid has said of shape needless.
    tells_strength: bool = False
    promise: str = ""  # Words that end the meaning of its bid.
    has_extras: bool = False
    step_text: str = ""  # In the scan: its step in words, whichever cards make it.
    case: str = ""  # In the scan: its text with no "or" in it.


class Step(NamedTuple):
    """One bid's worth of a question. Several answers on one step make it ambiguous."""

    name: str
    answers: tuple[Answer, ...] = ()
    zooms: bool = False  # It is not bid on its own, but goes on into the next question.
    row: Row | None = None  # Where it is written, if it is about shape.


class Taken(NamedTuple):
    """One answer to one question."""

    question: "Question"
    step: int  # Counted from 0.
    answer: Answer
    zooms: bool


class Question(ABC):
    ask: str  # "which suit is short?"
    first_worded: str = ""  # The ask as players' histories know it, if that has been reworded.
    subject: str  # What a zoom into it is said to go into. Questions of one subject run together.
    stage: Stage
    topics: tuple[str, ...] = ()
    is_first_count: bool = False  # Until it is answered, the hand is unlimited.
    is_silent: bool = False  # It only picks the real question, so no meaning or reason names it.

    @property
    @abstractmethod
    def steps(self) -> Sequence[Step]: ...

    @cached_property
    def answers(self) -> tuple[Taken, ...]:
        """The answers of all its steps, in order."""
        return tuple(
            Taken(self, index, answer, step.zooms and answer.then not in (None, FINISHED))
            for index, step in enumerate(self.steps)
            for answer in step.answers
        )

    def knowing(self, count: int) -> "Question":
        """This question once a run has shown the count, which is not asked twice."""
        return self

    def zoomed_at(self, rank: int) -> "Question | None":
        """This question when a zoom reaches it at this bid, or None if there is no room for one."""
        return self


class _Finished(Question):
    """What follows the last question. It is asked only where another reading has more to tell."""

    ask, subject, stage = "anything more?", "honours", Stage.HONOURS

    @cached_property
    def steps(self) -> Sequence[Step]:
        text = "nothing more to show"
        return (Step(text, (Answer(text, HandSet(), self),)),)


FINISHED = _Finished()


class Witness(Protocol):
    """Whoever gives the answers: one real hand, or a set of hands."""

    def narrow(self, fact: HandSet) -> Self | None: ...


W = TypeVar("W", bound=Witness)
AnswerPath = tuple[Taken, ...]  # The answers in one bid: more than one if it zooms.
EVERY_BID = range(len(BIDS))  # By rank.


def lay(
    question: Question,
    first: int,
    witness: W,
    wanted: range = EVERY_BID,
    path: AnswerPath = (),
    *,
    lowest_only: bool = False,
) -> list[tuple[Call, W, AnswerPath]]:
    """Every answer that the witness can give, from the bid ranked `first`, on the wanted bids.

    An answer that zooms goes on into the next question, from the same step. `lowest_only` stops
    at the first answer, which is all that one real hand has.
    """
    laid = []
    for taken in question.answers:
        rank, answer = first + taken.step, taken.answer
        if rank >= wanted.stop:
            break
        if rank < wanted.start and not taken.zooms:
            continue
        narrowed = witness.narrow(answer.fact)
        if narrowed is None:
            continue
        onward = path if question.is_silent else (*path, taken)
        then = answer.then.zoomed_at(rank) if taken.zooms and answer.then else None
        if then:
            laid += lay(then, rank, narrowed, wanted, onward, lowest_only=lowest_only)
        elif rank >= wanted.start:
            laid.append((BIDS[rank], narrowed, onward))
        if lowest_only and laid:
            break
    return laid
