"""The count: the questions about strength, and what a hand with extras does differently."""

from collections.abc import Sequence
from typing import NamedTuple

from conventions.call import Call
from conventions.hand import Shape
from conventions.lazy import cached_property
from conventions.relay.honours import Scan
from conventions.relay.steps import Answer, Question, Step
from conventions.sets.exact import HandSet
from conventions.sets.scale import Scale
from conventions.system.enquiry import Stage
from conventions.wording import listed, span


class Rung(NamedTuple):
    """One step of a ladder."""

    text: str
    strengths: int
    low: int  # The fewest and the most of the count.
    high: int
    is_plain: bool  # It goes by the count alone.
    then: "Ladder | None" = None  # None: the scan is next.
    is_off: bool = False
    topics: tuple[str, ...] = ()
    rule: str = ""
    name: str = ""  # What a player calls the step, if that is not its text.


class Ladder(NamedTuple):
    """A question about strength. It is the same for every shape."""

    ask: str
    topics: tuple[str, ...]
    rungs: tuple[Rung, ...]
    zooms: bool  # Whether its last rung does.


class Extras(NamedTuple):
    """The hands that are too good to stop, and the steps in which they show their count."""

    name: str
    ladder: Ladder
    hands: HandSet
    others: HandSet


class Counting(NamedTuple):
    """All that one relay does after the shape."""

    scale: Scale
    scan: Scan
    extras: Extras | None
    zoom_limit: Call | None
    zoom_topics: tuple[str, ...]
    run_topics: tuple[str, ...]


class _Strength(Question):
    stage = Stage.CONTROLS

    def __init__(self, counting: Counting, shapes: frozenset[Shape], ladder: Ladder) -> None:
        self.counting, self.shapes, self.ladder = counting, shapes, ladder
        self.ask, self.topics, self.subject = ladder.ask, ladder.topics, counting.scale.plural

    def _after(self, rung: Rung) -> Question | None:
        if rung.is_off:
            return None
        if rung.then:
            return _Strength(self.counting, self.shapes, rung.then)
        return self.knowing(rung.high)

    def _answer(self, rung: Rung) -> Answer:
        fact = HandSet(strengths=rung.strengths, scale=self.counting.scale)
        then = self._after(rung)
        return Answer(rung.text, fact, then, rung.topics, rung.rule, tells_strength=True)

    @cached_property
    def steps(self) -> Sequence[Step]:
        steps = [
            Step(rung.name or rung.text, (self._answer(rung),) if rung.strengths else ())
            for rung in self.ladder.rungs
        ]
        steps[-1] = steps[-1]._replace(zooms=self.ladder.zooms)
        return steps

    def knowing(self, count: int) -> Question:
        return self.counting.scan.start(self.shapes, count)


class FirstCount(_Strength):
    """The question that follows the shape."""

    is_first_count = True

    def __init__(self, counting: Counting, shapes: frozenset[Shape], ladder: Ladder) -> None:
        super().__init__(counting, shapes, ladder)
        self._zoomed: dict[int, Question] = {}

    def zoomed_at(self, rank: int) -> Question | None:
        limit = self.counting.zoom_limit
        if limit is None:
            return self
        if rank >= limit.rank and self.counting.extras is None:
            return None
        if rank not in self._zoomed:
            self._zoomed[rank] = _LimitedZoom(self, limit, rank)
        return self._zoomed[rank]


class _LimitedZoom(_Strength):
    """The count, shown with the last answer about shape. Only extras go past the limit."""

    def __init__(self, asked: FirstCount, limit: Call, first: int) -> None:
        super().__init__(asked.counting, asked.shapes, asked.ladder)
        self.limit, self.room = limit, max(limit.rank - first + 1, 1)

    @property
    def _ordinary(self) -> Sequence[Rung]:
        """The rungs, less those whose counts are always extras."""
        extras = self.counting.extras
        if extras is None:
            return self.ladder.rungs
        always = sum(rung.strengths for rung in extras.ladder.rungs if rung.is_plain)
        rungs = list(self.ladder.rungs)
        while rungs and not rungs[-1].strengths & ~always:
            rungs.pop()
        return rungs

    @cached_property
    def steps(self) -> Sequence[Step]:
        # The counts that would pass the limit all share the last bid that there is room for.
        alone, sharing = self._ordinary[: self.room - 1], self._ordinary[self.room - 1 :]
        steps = [self._ordinary_step(rung) for rung in alone]
        if sharing:
            steps.append(self._ordinary_step(self._shared(sharing)))
        steps += [Step("")] * (self.room - len(steps) - 1)
        steps += [Step(f"an unused {self.limit}")] * (self.room - len(steps))
        return steps + _steps_of_extras(self, self.counting, self.counting.zoom_topics)

    def _shared(self, rungs: Sequence[Rung]) -> Rung:
        """One rung for several, which the next relay tells apart."""
        if len(rungs) == 1:
            return rungs[0]
        scale, extras = self.counting.scale, self.counting.extras
        low, high = min(rung.low for rung in rungs), max(rung.high for rung in rungs)
        strengths = sum(rung.strengths for rung in rungs)
        text = listed([rung.text for rung in rungs[:2]] + ["more"] * (len(rungs) > 2), "or")
        if strengths == scale.counting(low, high):
            text = scale.in_words(span(low, high if high < scale.most else None))
        zooms = self.ladder.zooms or rungs[-1] is not self.ladder.rungs[-1]
        who = f"Only a {extras.name} may zoom" if extras else "No hand zooms"
        rule = f"{who} past {self.limit}, so these counts share a bid."
        then = self.ladder._replace(rungs=tuple(rungs), zooms=zooms)
        return Rung(text, strengths, low, high, is_plain=False, then=then, rule=rule)

    def _ordinary_step(self, rung: Rung) -> Step:
        name, extras = rung.name or rung.text, self.counting.extras
        if extras and rung.high >= extras.ladder.rungs[0].low:
            rung = rung._replace(
                text=f"{rung.text}, no {extras.name}",
                strengths=rung.strengths & extras.others.strengths,
                topics=(*rung.topics, *self.counting.zoom_topics),
            )
        return Step(name, (self._answer(rung),) if rung.strengths else ())


class Run(Question):
    """What a hand with extras bids over a sign-off. The relay then resumes at the open question."""

    stage = Stage.CONTROLS

    def __init__(self, still_open: Question, counting: Counting) -> None:
        self.still_open, self.counting = still_open, counting
        self.subject, self.topics = counting.scale.plural, counting.run_topics
        self.ask = f"how many {self.subject}?"

    @cached_property
    def steps(self) -> Sequence[Step]:
        assert self.counting.extras is not None
        name = self.counting.extras.name
        rule = f"A {name} does not accept the sign-off, and shows its {self.subject}."
        return _steps_of_extras(self.still_open, self.counting, self.topics, rule)

    def knowing(self, count: int) -> Question:
        return self.still_open.knowing(count)


def _steps_of_extras(
    question: Question, counting: Counting, topics: tuple[str, ...], rule: str = ""
) -> list[Step]:
    if counting.extras is None:
        return []
    name, ladder, *_ = counting.extras
    steps = []
    for rung in ladder.rungs:
        answer = Answer(
            f"{rung.text} ({name})",
            HandSet(strengths=rung.strengths, scale=counting.scale),
            question.knowing(rung.high),
            (*topics, *rung.topics, *ladder.topics),
            rule or rung.rule,
            tells_strength=True,
            has_extras=True,
        )
        steps.append(Step(rung.text, (answer,) if rung.strengths else ()))
    return steps
