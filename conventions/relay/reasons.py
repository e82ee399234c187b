"""Puts a path of answers into words: what the bid means, why it is that bid, and by which rules."""

from collections.abc import Sequence

from conventions.call import BIDS, Call
from conventions.relay.steps import Answer, AnswerPath
from conventions.relay.topics import Topic
from conventions.system.agreement import Scanned
from conventions.system.enquiry import Stage
from conventions.wording import capitalised, listed, ordinal

_MOST_PASSED_OVER = 5  # More steps than these, after the shape, are not named one by one.
_MOST_IN_ORDER = 4


def meaning_of(path: AnswerPath) -> str:
    answers: list[Answer] = []
    promise = ""
    for _, _, answer, _ in path:
        if answer.sums_up:
            answers = [earlier for earlier in answers if earlier.tells_strength]
        answers.append(answer)
        promise = answer.promise or promise
    meaning = capitalised(", ".join([answer.text for answer in answers if answer.text]))
    return f"{meaning}; {promise}" if promise and not answers[-1].has_extras else meaning


def scanned_in(path: AnswerPath) -> Scanned | None:
    """The parts of a bid that ends in the scan."""
    *before, last = (taken.answer for taken in path)
    if not last.step_text:
        return None
    zoomed = tuple(taken for taken in path if not taken.answer.step_text)
    shown = meaning_of(zoomed) if zoomed else ""
    passed = tuple(answer.step_text for answer in before if answer.step_text)
    return Scanned(shown, passed, last.step_text, last.text, last.case)


def _in_brief(names: Sequence[str]) -> str:
    """Lists the names of steps, without repeating a noun that neighbours share.

    >>> _in_brief(["5–5", "high shortness", "equal shortness"])
    '5–5, high and equal shortness'
    """
    brief = list(names)
    for index, following in enumerate(names[1:]):
        for noun in (" shortness", " controls", " AKQ points"):
            if following.endswith(noun):
                brief[index] = brief[index].removesuffix(noun)
    return listed(brief)


def _come_first(path: AnswerPath, first: str = "the first step") -> str:
    """A clause that names the steps passed over or, if there are none, those that follow."""
    earlier = [step.name for taken in path for step in taken.question.steps[: taken.step]]
    earlier = [name for name in earlier if name]
    if len(earlier) > _MOST_PASSED_OVER and path[0].question.stage is Stage.HONOURS:
        return ": each honour that is passed over takes one step"
    if len(earlier) > _MOST_PASSED_OVER and path[-1].question.stage is Stage.CONTROLS:
        return f": the steps from {earlier[0]} to {earlier[-1]} come first"
    if len(earlier) > 1:
        return f": {_in_brief(earlier)} come first"
    if earlier:
        return f": {first} shows {earlier[0]}"
    names = [step.name for step in path[0].question.steps if step.name]
    if len(names) > _MOST_IN_ORDER:
        return f": the order is {', '.join(names[:3])} and so on"
    if len(names) > 1:
        return f": the order is {_in_brief(names)}"
    return ""


def _steps_passed(path: AnswerPath) -> int:
    return sum(taken.step for taken in path)


def _start_of_last_subject(path: AnswerPath) -> int:
    """Where the path zooms into the subject that it ends on. 0 if it has only one subject."""
    start = len(path) - 1
    while start and path[start - 1].question.subject == path[-1].question.subject:
        start -= 1
    return start


def reason_for(path: AnswerPath, call: Call) -> str:
    """Why these answers land on this bid. After a zoom, a player counts from where it starts."""
    step = f"{capitalised(ordinal(_steps_passed(path) + 1))} step"
    start = _start_of_last_subject(path)
    if start:
        zooming, zoomed = path[start - 1], path[start:]
        name = zooming.question.steps[zooming.step].name
        subject = path[-1].question.subject
        first = BIDS[call.rank - _steps_passed(zoomed)]
        is_last = zooming.step == len(zooming.question.steps) - 1
        which = f"The {'last ' if is_last else ''}answer{f' ({name})' if name else ''}"
        zoom = f"{which} zooms into {subject} from {first}"
        sentences = [f"{step}.", f"{zoom}{_come_first(zoomed, 'that bid')}."]
    else:
        sentences = [f"{step}{_come_first(path)}."]
    sentences += dict.fromkeys(taken.answer.rule for taken in path if taken.answer.rule)
    return " ".join(sentences)


def topics_of(path: AnswerPath) -> tuple[str, ...]:
    """The rules at work, from the last answer back."""
    topics: list[str] = []
    for taken in reversed(path):
        topics += taken.answer.topics + taken.question.topics
    if path[0].question.subject != path[-1].question.subject:
        topics.append(Topic.ZOOM)
    return tuple(dict.fromkeys(topics))
