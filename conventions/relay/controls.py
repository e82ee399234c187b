"""Controls: the second stage. An ace is two, a king one, a singleton king none."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from conventions.lazy import cached_property
from conventions.relay.honours import ScanOrder, scan
from conventions.relay.settings import Settings
from conventions.relay.steps import Answer, Question, Step, Subject
from conventions.relay.stops import THREE_NOTRUMP
from conventions.relay.topics import Topic
from conventions.sets.exact import MAX_CONTROLS, with_controls
from conventions.system.enquiry import Stage
from conventions.wording import counted, span

Span = tuple[int, int]  # The fewest and the most controls.
_ORDINARY: tuple[Span, ...] = ((0, 2), (3, 3), (4, 4))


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
        return [
            Step(
                _text(*count), (Answer(_text(*count), with_controls(*count), self._after(*count)),)
            )
            for count in self.counts
        ]

    def knowing(self, controls: int) -> Question:
        return scan(self.order, controls)


@cache
def _one_or_two(order: ScanOrder) -> Question:
    # A hand with no control bids the negative, so "0–2" leaves two counts.
    question = _Controls(order, ((1, 1), (2, 2)))
    question.ask, question.topics = "one control or two?", (Topic.ONE_OR_TWO_CONTROLS,)
    return question


class ControlLadder(_Controls):
    """The first question after exact shape. Until it is answered the hand is unlimited."""

    zooms = False

    def __init__(self, order: ScanOrder, settings: Settings) -> None:
        super().__init__(order, [*_ORDINARY, *((n, n) for n in range(5, MAX_CONTROLS + 1))])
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
        settings = self.ladder.settings
        room = max(THREE_NOTRUMP.rank - self.first + 1, 1)
        steps = []
        for _, placed in groupby(enumerate(self.counts), lambda item: min(item[0], room - 1)):
            counts = [count for _, count in placed]
            low, high = counts[0][0], counts[-1][1]
            shared = len(counts) > 1
            answer = Answer(
                _text(low, high) + ", no super-positive" * (high == 4),
                with_controls(low, high) & settings.ordinary,
                _Controls(self.order, counts) if shared else self._after(low, high),
                (Topic.ZOOM_PAST_3NT,) * (high == 4),
                "Only a super-positive may zoom past 3NT, so these counts share a bid." * shared,
            )
            steps.append(Step(_text(low, high), (answer,)))
        steps += [Step("an unused 3NT", ())] * (room - len(steps))
        return steps + _super_positive_steps(self, settings, Topic.ZOOM_PAST_3NT)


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
    for controls in range(4, MAX_CONTROLS + 1):
        text = _text(controls, controls)
        if controls == 4:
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
