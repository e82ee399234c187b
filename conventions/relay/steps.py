"""Questions, and the one function that lays their answers on steps."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self, TypeVar

from conventions.call import BIDS, Call, Suit
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.wording import capitalised, listed, ordinal


@dataclass(frozen=True, eq=False, slots=True)
class Answer:
    text: str
    fact: HandSet
    then: "Question | None"  # None only for the negative, after which nothing is asked.
    topics: tuple[Topic, ...] = ()
    rule: str = ""  # A sentence, where counting steps does not explain the bid.
    sums_up: bool = False  # Its text makes the earlier answers in the same bid needless.
    mirror: tuple[Suit, Suit] | None = None  # The suits to swap to get its mirror image.


class Step(NamedTuple):
    """One bid's worth of a question. Several answers on one step make it ambiguous."""

    name: str
    answers: tuple[Answer, ...]


class Question(ABC):
    ask: str  # "which suit is short?"
    subject: str  # "shortness"
    topics: tuple[Topic, ...]
    zooms = True  # An open-ended ladder has no last answer to zoom from.

    @property
    @abstractmethod
    def steps(self) -> Sequence[Step]: ...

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
AnswerPath = tuple[
    tuple[Question, int, Answer], ...
]  # Each question met, the step taken, the answer.


def lay(
    question: Question, first: int, witness: W, last: int = BIDS[-1].rank, path: AnswerPath = ()
) -> list[tuple[Call, W, AnswerPath]]:
    """Every answer that the witness can give, on the bids ranked `first` to `last`.

    The last answer is not bid on its own: it zooms into the next question, from the same step.
    """
    laid = []
    steps = question.steps
    zoom = len(steps) - 1 if question.zooms else None
    for index, step in enumerate(steps[: max(last - first + 1, 0)]):
        for answer in step.answers:
            narrowed = witness.narrow(answer.fact)
            if narrowed is None:
                continue
            rank, taken = first + index, (*path, (question, index, answer))
            if index == zoom and answer.then:
                laid += lay(answer.then.zoomed_at(rank), rank, narrowed, last, taken)
            else:
                laid.append((BIDS[rank], narrowed, taken))
    return laid


def meaning_of(path: AnswerPath) -> str:
    texts: list[str] = []
    for _, _, answer in path:
        texts = [answer.text] if answer.sums_up else [*texts, answer.text]
    return capitalised(", ".join(texts))


def _in_brief(names: Sequence[str]) -> str:
    """
    >>> _in_brief(["5–5", "high shortness", "equal shortness"])
    '5–5, high and equal shortness'
    """
    brief = list(names)
    for index, following in enumerate(names[1:]):
        for noun in (" shortness", " controls"):
            if following.endswith(noun):
                brief[index] = brief[index].removesuffix(noun)
    return listed(brief)


def _come_first(path: AnswerPath, first: str = "the first step") -> str:
    earlier = [step.name for question, index, _ in path for step in question.steps[:index]]
    if len(earlier) > 5 and len(path) > 1:
        return ": each honour that is passed over takes one step"
    if len(earlier) > 1:
        return f": {_in_brief(earlier)} come first"
    if earlier:
        return f": {first} shows {earlier[0]}"
    names = [step.name for step in path[0][0].steps]
    order = _in_brief(names) if len(names) <= 4 else f"{', '.join(names[:3])} and so on"
    return f": the order is {order}" if len(names) > 1 else ""


def reason_for(path: AnswerPath, call: Call) -> str:
    """Why these answers land on this bid. After a zoom, a player counts from where it starts."""
    step = f"{capitalised(ordinal(sum(index for _, index, _ in path) + 1))} step"
    subject = path[-1][0].subject
    start = max(
        (n + 1 for n, (asked, _, _) in enumerate(path) if asked.subject != subject), default=0
    )
    if start:
        question, index, _ = path[start - 1]
        first = BIDS[call.rank - sum(index for _, index, _ in path[start:])]
        zoom = f"The last answer ({question.steps[index].name}) zooms into {subject} from {first}"
        sentences = [f"{step}.", f"{zoom}{_come_first(path[start:], 'that bid')}."]
    else:
        sentences = [f"{step}{_come_first(path)}."]
    sentences += dict.fromkeys(answer.rule for _, _, answer in path if answer.rule)
    return " ".join(sentences)


def topics_of(path: AnswerPath) -> tuple[Topic, ...]:
    """The rules at work, from the last answer back."""
    topics = [topic for q, _, answer in reversed(path) for topic in (*answer.topics, *q.topics)]
    if path[0][0].subject != path[-1][0].subject:
        topics.append(Topic.ZOOM)
    return tuple(dict.fromkeys(topics))
