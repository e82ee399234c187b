"""Builds a relay's questions about shape, by sending every hand down its rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from conventions.condition.definitions import Names
from conventions.hand import Shape
from conventions.lazy import cached_property
from conventions.relay.checks import Reach, on_line
from conventions.relay.conditions import Conditions
from conventions.relay.definition.syntax import OFF, SCAN, Asks, Definition, Row, WrittenQuestion
from conventions.relay.definition.terms import Terms, names_both_suits
from conventions.relay.honours import Scan
from conventions.relay.ladders import LadderBuilder
from conventions.relay.lies import Lies
from conventions.relay.steps import Answer, Question, Step
from conventions.relay.strength import Counting, FirstCount
from conventions.sets.exact import ANY_SHAPE
from conventions.sets.regions import Region
from conventions.system.enquiry import Stage
from conventions.wording import listed, uncapitalised

_MOST_SHAPES_NAMED = 3


class Start(NamedTuple):
    """All that decides a relay's questions."""

    definition: Definition
    names: Names
    question: str
    terms: Terms
    orders: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Patterns that a #USE line rearranges.
    shapes: frozenset[Shape] = ANY_SHAPE  # Those that the teller's earlier calls allow,
    floor: int = 0  # and the least count.
    is_own: bool = True  # Whether the system's notes hold the definition.


@dataclass(frozen=True, eq=False)
class Tree:
    """A relay's first question, from which all the others hang."""

    definition: Definition
    first: Question
    counting: Counting
    answered: Region  # The hands that have an answer to every question that they are asked.
    lies: Lies
    reach: Reach


class ShapeQuestion(Question):
    stage = Stage.SHAPE

    def __init__(
        self, written: WrittenQuestion, ask: str, topics: tuple[str, ...], steps: Iterable[Step]
    ) -> None:
        self.written, self.ask, self.topics, self._steps = written, ask, topics, tuple(steps)
        # A last row with no words of its own is a pattern, or only leads on to patterns.
        self.subject = f"“{ask}”" if written.rows[-1].words else "the pattern"
        self._knowing: dict[int, Question] = {}

    @property
    def steps(self) -> Sequence[Step]:
        return self._steps

    def knowing(self, count: int) -> Question:
        if count not in self._knowing:
            self._knowing[count] = _AfterRun(self, count)
        return self._knowing[count]


class _AfterRun(ShapeQuestion):
    """The same answers, but the shape now leads straight to the scan."""

    def __init__(self, question: ShapeQuestion, count: int) -> None:
        super().__init__(question.written, question.ask, question.topics, question.steps)
        self.count = count

    def _onward(self, answer: Answer) -> Answer:
        return replace(answer, then=answer.then and answer.then.knowing(self.count))

    @cached_property
    def steps(self) -> Sequence[Step]:
        return [
            step._replace(answers=tuple(map(self._onward, step.answers))) for step in self._steps
        ]


def _width(question: Question) -> int:
    """How many bids the answers to a question take, with those that they zoom into."""
    *_, last = question.steps
    onward = [answer.then for answer in last.answers if answer.then and last.zooms]
    return len(question.steps) - 1 + max(map(_width, onward), default=1)


class _Next(NamedTuple):
    question: Question | None
    answered: Region  # Those of the hands that it and the later questions have answers for.


class _TreeBuilder:
    """Its methods raise Misdefined."""

    def __init__(self, start: Start) -> None:
        self.start, self.definition = start, start.definition
        self.scale, self.reach = self.definition.scale, Reach()
        self.conditions = Conditions(self.definition, start.names)
        self.ladders = LadderBuilder(self.conditions, self.reach, start.floor)
        self.turned_off = Region(self.scale)
        definition = self.definition
        self.counting = Counting(
            self.scale,
            Scan(definition, start.shapes),
            self.ladders.extras(start.terms),
            definition.zoom_limit,
            definition.topics(definition.zoom_tags),
            definition.topics(definition.run_tags),
        )

    def build(self) -> Tree:
        first, answered = self._next(
            self.start.question, self.start.terms, Region.of_shapes(self.scale)
        )
        assert first is not None
        lies = Lies(answered, answered - self.turned_off, self.start.shapes)
        return Tree(self.definition, first, self.counting, answered, lies, self.reach)

    def _next(self, name: str, terms: Terms, hands: Region, *, has_room: bool = True) -> _Next:
        """The question with this name, for the hands that are asked it.

        Unless it `has_room`, other answers take the bids above its own.
        """
        if name == OFF:
            self.turned_off |= hands
            return _Next(None, hands)
        if name in ("", SCAN):
            _, most = self.scale.count_range(hands.strengths)
            return _Next(self.counting.scan.start(hands.shapes, most), hands)
        written = self.definition.questions[name]
        if written.about is Asks.SHAPE:
            return self._shape_question(written, terms, hands, has_room=has_room)
        # With the strengths that its shapes cannot have, so that all shapes get the same ladder.
        arriving = 0
        for strengths, _ in hands.parts:
            arriving |= strengths
        ladder = self.ladders.ladder(name, terms, arriving)
        return _Next(FirstCount(self.counting, hands.shapes, ladder), hands)

    def _rows(self, written: WrittenQuestion) -> Sequence[Row]:
        order = dict(self.start.orders).get(written.name)
        if order is None:
            return written.rows
        rows = sorted(written.rows, key=lambda row: order.index(row.patterns[0]))
        # Whether a step zooms goes with its place, not with its pattern.
        return [
            replace(row, zooms=usual.zooms) for row, usual in zip(rows, written.rows, strict=True)
        ]

    def _shape_question(
        self, written: WrittenQuestion, terms: Terms, hands: Region, *, has_room: bool
    ) -> _Next:
        steps: list[Step] = []
        answered, rows = Region(self.scale), self._rows(written)
        for row in rows:
            self.reach.spend(written)
            is_last = row is rows[-1]
            with on_line(row):
                taken = self._taken(row, written, terms, hands)
                hands -= taken
                row_zooms = is_last if row.zooms is None else row.zooms
                step, complete = self._step(
                    row, terms, taken, zooms=row_zooms, has_room=has_room and is_last
                )
            answered |= complete
            steps.append(step._replace(row=row))
            if step.zooms and step.answers and not is_last:
                assert step.answers[0].then is not None
                steps += [Step("")] * (_width(step.answers[0].then) - 1)
        with on_line(written):
            ask = uncapitalised(terms.words(written.words))
        topics = self.definition.topics(written.tags)
        return _Next(ShapeQuestion(written, ask, topics, steps), answered)

    def _taken(self, row: Row, written: WrittenQuestion, terms: Terms, hands: Region) -> Region:
        """Those of the hands that fit the row."""
        if row.is_unused:
            return Region(self.scale)
        if row.condition is not None:
            hands &= self.conditions.region(row.condition, terms)
        if not row.patterns:
            self.reach.tried(row, "", is_reached=bool(hands))
            return hands
        named: list[Shape] = []
        for pattern in row.patterns:
            shapes = terms.shapes(pattern, written.order)
            is_reached = bool(hands & Region.of_shapes(self.scale, shapes))
            self.reach.tried(row, pattern, is_reached=is_reached)
            if not is_reached and len(shapes) == 1:
                self.reach.missed.setdefault((row, pattern), set()).update(shapes)
            named += shapes
        return hands & Region.of_shapes(self.scale, named)

    def _tells_strength(self, row: Row, terms: Terms) -> bool:
        if row.condition is None:
            return False
        parts = self.conditions.region(row.condition, terms).parts
        return any(strengths != self.scale.every_strength for strengths, _ in parts)

    def _text(self, row: Row, terms: Terms, taken: Region) -> str:
        held = taken.shapes & self.start.shapes or taken.shapes
        if not row.patterns:
            words, exact = self.conditions.words(row, terms), str(min(held))
            return (
                f"{words} ({exact})" if words and len(held) == 1 and exact not in words else words
            )
        shapes = [str(shape) for shape in sorted(held, reverse=True)]
        text = listed(shapes if len(shapes) <= _MOST_SHAPES_NAMED else row.patterns, "or")
        if self._tells_strength(row, terms):
            text += f" with {self.conditions.words(row, terms)}"
        return text

    def _step(
        self, row: Row, terms: Terms, taken: Region, *, zooms: bool, has_room: bool
    ) -> tuple[Step, Region]:
        """The row's step, and the hands that make it and have all the answers after it."""
        if row.is_unused:
            return Step("an unused step"), taken
        name = uncapitalised(terms.words(row.name)) or listed(row.patterns, "or")
        name = name or self.conditions.words(row, terms)
        if not taken:
            return Step(name), Region(self.scale)
        target = row.arrow.target if row.arrow else self.definition.first_count
        onward = terms.changed(row.arrow.changes) if row.arrow else terms
        written = self.definition.questions.get(target)
        is_shape_next = written is not None and written.about is Asks.SHAPE
        # A zoom that has to leave room for later steps stops when the shape is known.
        zooms = zooms and (has_room or is_shape_next)
        then, answered = self._next(target, onward, taken, has_room=has_room or not zooms)
        if not is_shape_next and target != OFF:
            self.reach.last_rows.append((row, taken))
        text = self._text(row, terms, taken)
        answers = tuple(
            Answer(
                text or ("" if zooms else "any other hand"),
                hands,
                then,
                row.tags,
                terms.words(row.why),
                sums_up=bool(row.patterns) or names_both_suits(row.words),
                tells_strength=self._tells_strength(row, terms),
                promise=terms.words(row.promise),
            )
            for hands in answered.sets
        )
        return Step(name, answers, zooms), answered


@lru_cache(maxsize=64)
def build_tree(start: Start) -> Tree:
    """Raises Misdefined."""
    return _TreeBuilder(start).build()
