"""Questions, and the one function that lays their answers on steps."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol, Self, TypeVar

from conventions.call import BIDS, Call, Suit
from conventions.lazy import cached_property
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.system.enquiry import Stage


@dataclass(frozen=True, eq=False, slots=True)
class Answer:
    text: str
    fact: HandSet
    then: "Question | None"  # None only for the negative, after which nothing is asked.
    topics: tuple[Topic, ...] = ()
    rule: str = ""  # A sentence, where counting steps does not explain the bid.
    sums_up: bool = False  # Its text makes the earlier answers in the same bid needless.
    mirror: tuple[Suit, Suit] | None = None  # The suits to swap to get its mirror image.
    is_positive: bool = False  # A first response, which promises the strength of a positive.
    is_super_positive: bool = False


class Step(NamedTuple):
    """One bid's worth of a question. Several answers on one step make it ambiguous."""

    name: str
    answers: tuple[Answer, ...]


class Subject(Enum):
    """What a question is about. A bid that goes on to another subject is called a zoom."""

    SUITS = "the suits"
    SUIT_LENGTHS = "the suit lengths"
    SHORTNESS = "shortness"
    PATTERN = "the pattern"
    FLAT_SHAPE = "the shape"
    CONTROLS = "controls"
    HONOURS = "honours"


class Taken(NamedTuple):
    """One answer to one question."""

    question: "Question"
    step: int  # Counted from 0.
    answer: Answer
    zooms: bool  # It is not bid on its own, but goes on into the next question.


class Question(ABC):
    ask: str  # "which suit is short?"
    subject: Subject
    stage: Stage
    topics: tuple[Topic, ...]
    zooms = True  # An open-ended ladder has no last answer to zoom from.

    @property
    @abstractmethod
    def steps(self) -> Sequence[Step]: ...

    @cached_property
    def answers(self) -> tuple[Taken, ...]:
        """The answers of all its steps, in order."""
        steps = self.steps
        return tuple(
            Taken(self, index, answer, zooms=self.zooms and index == len(steps) - 1)
            for index, step in enumerate(steps)
            for answer in step.answers
        )

    @abstractmethod
    def knowing(self, controls: int) -> "Question":
        """This question once a run has shown the controls, which are not asked twice."""

    def zoomed_at(self, rank: int) -> "Question":
        """This question when a zoom reaches it at this bid."""
        return self


class Witness(Protocol):
    """Whoever gives the answers: one real hand, or a set of hands."""

    def narrow(self, fact: HandSet) -> Self | None: ...


W = TypeVar("W", bound=Witness)
AnswerPath = tuple[Taken, ...]  # The answers in one bid: more than one if it zooms.


def lay(
    question: Question,
    first: int,
    witness: W,
    last: int = BIDS[-1].rank,
    path: AnswerPath = (),
    *,
    lowest_only: bool = False,
) -> list[tuple[Call, W, AnswerPath]]:
    """Every answer that the witness can give, upwards on the bids ranked `first` to `last`.

    The last answer is not bid on its own: it zooms into the next question, from the same step.
    `lowest_only` stops at the first answer, which is all that one real hand has.
    """
    laid = []
    for taken in question.answers:
        rank, answer = first + taken.step, taken.answer
        if rank > last:
            break
        narrowed = witness.narrow(answer.fact)
        if narrowed is None:
            continue
        if taken.zooms and answer.then:
            laid += lay(
                answer.then.zoomed_at(rank),
                rank,
                narrowed,
                last,
                (*path, taken),
                lowest_only=lowest_only,
            )
        else:
            laid.append((BIDS[rank], narrowed, (*path, taken)))
        if lowest_only and laid:
            break
    return laid
