"""Controls: the second stage. An ace is two, a king one, a singleton king none."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from conventions.lazy import cached_property
from conventions.relay.honours import ScanOrder, scan
from conventions.relay.settings import SUPER_CONTROLS, Settings
from conventions.relay.steps import Answer, Question, Step, Subject
from conventions.relay.stops import THREE_NOTRUMP
from conventions.relay.topics import Topic
from conventions.sets.exact import MAX_CONTROLS, with_controls
from conventions.system.enquiry import Stage
from conventions.wording import counted, span


class Span(NamedTuple):
    """The fewest and the most controls that one step shows."""

    low: int
    high: int


_ORDINARY = (Span(0, 2), Span(3, 3), Span(4, 4))


def _text(low: int, high: int) -> str:
    return counted(span(low, high), "control")


class _Controls(Question):
    """How many controls, out of those still possible? The last count zooms into honours."""

    ask = "how many controls?"
    subject = Subject.CONTROLS
    stage = Stage.CONTROLS
    topics: tuple[Topic, ...] = (Topic.CONTROLS,)

    def __init__(self, order: ScanOrder, counts: Sequence[Span]) -> None:
        self.order, self.counts = order, counts

    def _after(self, low: int, high: int) -> Question:
        return scan(self.order, low) if low == high else _one_or_two(self.order)

    @cached_property
    def steps(self) -> Sequence[Step]:
        steps = []
        for low, high in self.counts:
            answer = Answer(_text(low, high), with_controls(low, high), self._after(low, high))
            steps.append(Step(answer.text, (answer,)))
        return steps

    def knowing(self, controls: int) -> Question:
        return scan(self.order, controls)


@cache
def _one_or_two(order: ScanOrder) -> Question:
    # A hand with no control bids the negative, so "0–2" leaves two counts.
    question = _Controls(order, (Span(1, 1), Span(2, 2)))
    question.ask, question.topics = "one control or two?", (Topic.ONE_OR_TWO_CONTROLS,)
    return question


class ControlLadder(_Controls):
    """The first question after exact shape. Until it is answered the hand is unlimited."""

    zooms = False

    def __init__(self, order: ScanOrder, settings: Settings) -> None:
        super().__init__(order, [*_ORDINARY, *(Span(n, n) for n in range(5, MAX_CONTROLS + 1))])
        self.settings = settings
        self._zoomed: dict[int, Question] = {}

    def zoomed_at(self, rank: int) -> Question:
        if rank not in self._zoomed:
            self._zoomed[rank] = _ControlZoom(self, rank)
        return self._zoomed[rank]


class _ControlZoom(_Controls):
    """Controls shown with the last shape answer. Only a super-positive goes past 3NT."""

    zooms = False

    def __init__(self, ladder: ControlLadder, first: int) -> None:
        super().__init__(ladder.order, _ORDINARY)
        self.ladder, self.first = ladder, first

    @cached_property
    def steps(self) -> Sequence[Step]:
        room = max(THREE_NOTRUMP.rank - self.first + 1, 1)
        # The counts that would pass 3NT all share the last bid that there is room for.
        alone, sharing = self.counts[: room - 1], self.counts[room - 1 :]
        steps = [self._ordinary_step([count]) for count in alone]
        if sharing:
            steps.append(self._ordinary_step(sharing))
        steps += [Step("an unused 3NT", ())] * (room - len(steps))
        return steps + _super_positive_steps(self, self.ladder.settings, Topic.ZOOM_PAST_3NT)

    def _ordinary_step(self, counts: Sequence[Span]) -> Step:
        """The step for the hands with any of these counts that are no super-positives."""
        low, high = counts[0].low, counts[-1].high
        name = text = _text(low, high)
        topics: tuple[Topic, ...] = ()
        if high == SUPER_CONTROLS:
            text += ", no super-positive"
            topics = (Topic.ZOOM_PAST_3NT,)
        then, rule = self._after(low, high), ""
        if len(counts) > 1:
            then = _Controls(self.order, counts)
            rule = "Only a super-positive may zoom past 3NT, so these counts share a bid."
        fact = with_controls(low, high) & self.ladder.settings.ordinary
        return Step(name, (Answer(text, fact, then, topics, rule),))


class Run(Question):
    """A super-positive's answer to a sign-off. The relay then resumes at the open question."""

    ask = "how many controls?"
    subject = Subject.CONTROLS
    stage = Stage.CONTROLS
    topics = (Topic.RUN,)
    zooms = False

    def __init__(self, still_open: Question, settings: Settings) -> None:
        self.still_open, self.settings = still_open, settings

    @cached_property
    def steps(self) -> Sequence[Step]:
        rule = "A super-positive does not accept the sign-off, and shows its controls."
        return _super_positive_steps(self.still_open, self.settings, Topic.RUN, rule)

    def knowing(self, controls: int) -> Question:
        return self.still_open.knowing(controls)


def _super_positive_steps(
    question: Question, settings: Settings, topic: Topic, rule: str = ""
) -> list[Step]:
    steps = []
    for controls in range(SUPER_CONTROLS, MAX_CONTROLS + 1):
        text = _text(controls, controls)
        if controls == SUPER_CONTROLS:
            text += f" with {settings.super_hcp}+ HCP"
        fact = with_controls(controls, controls) & settings.super_positive
        topics = (topic, Topic.SUPER_POSITIVE)
        answer = Answer(
            f"{text} (super-positive)",
            fact,
            question.knowing(controls),
            topics,
            rule,
            is_super_positive=True,
        )
        steps.append(Step(text, (answer,)))
    return steps
