"""Shape: the first stage. The questions are built from the pattern orders, not listed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from conventions.call import CLUBS, DIAMONDS, HEARTS, SPADES, SUITS, Suit
from conventions.hand import Shape
from conventions.relay.controls import ControlLadder
from conventions.relay.honours import scan_order
from conventions.relay.settings import Order, Settings
from conventions.relay.steps import Answer, Question, Step, Subject
from conventions.relay.topics import Topic
from conventions.sets.exact import HandSet
from conventions.system.enquiry import Stage


class ShapeQuestion(Question):
    stage = Stage.SHAPE

    def __init__(self, ask: str, subject: Subject, topic: Topic, steps: Iterable[Step]) -> None:
        self.ask, self.subject, self.topics, self._steps = (ask, subject, (topic,), tuple(steps))
        self._knowing: dict[int, Question] = {}

    @property
    def steps(self) -> Sequence[Step]:
        return self._steps

    @property
    def shapes(self) -> frozenset[Shape]:
        answers = [answer for step in self._steps for answer in step.answers if answer.then]
        return frozenset().union(*(answer.fact.shapes for answer in answers))

    def knowing(self, controls: int) -> Question:
        if controls not in self._knowing:
            self._knowing[controls] = _AfterRun(self, controls)
        return self._knowing[controls]


class _AfterRun(ShapeQuestion):
    """The same answers, but exact shape now leads straight to honours."""

    def __init__(self, question: ShapeQuestion, controls: int) -> None:
        super().__init__(question.ask, question.subject, question.topics[0], question.steps)
        self.controls = controls

    @property
    def steps(self) -> Sequence[Step]:
        return [
            Step(name, (replace(answer, then=answer.then and answer.then.knowing(self.controls)),))
            for name, (answer,) in self._steps
        ]


def _step(name: str, text: str, then: ShapeQuestion, *topics: Topic, rule: str = "") -> Step:
    return Step(name, (Answer(text, HandSet(then.shapes), then, topics, rule),))


def _but(step: Step, **changes: Any) -> Step:
    """The same step, with some fields of its one answer changed."""
    return Step(step.name, (replace(step.answers[0], **changes),))


def _mirror(side: Callable[[Suit, Suit], Step], high: Suit, low: Suit, even: Step) -> list[Step]:
    """Three steps: one side, the even case, and the other side.

    The first says "reflect what follows"; the third zooms into the very same bids.
    """
    reflected, direct = side(high, low), side(low, high)
    topics = (*reflected.answers[0].topics, Topic.MIRROR)
    return [
        _but(reflected, mirror=(high, low), topics=topics),
        even,
        _but(direct, mirror=(high, low)),
    ]


def _others(*suits: Suit) -> tuple[Suit, ...]:
    return tuple(suit for suit in SUITS if suit not in suits)


def _short(suit: Suit) -> str:
    return f"short in {suit.plural}"


class _QuestionBuilder:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def exact(self, pattern: str, suits: Sequence[Suit] = SUITS) -> Step:
        """The shape that gives the pattern's digits to these suits in turn."""
        shape = Shape(*(int(pattern[suits.index(suit)]) for suit in SUITS))
        ladder = ControlLadder(scan_order(shape), self.settings)
        answer = Answer(str(shape), HandSet(frozenset({shape})), ladder, sums_up=True)
        return Step(str(shape) if suits is SUITS else pattern, (answer,))

    def patterns(self, order: Order, suits: Sequence[Suit], topic: Topic) -> ShapeQuestion:
        steps = [self.exact(pattern, suits) for pattern in order]
        return ShapeQuestion("which exact shape?", Subject.PATTERN, topic, steps)

    def one_suiter(self, long: Suit) -> ShapeQuestion:
        settings, topic = self.settings, Topic.ONE_SUITERS
        high, middle, low = sides = _others(long)

        def short_in(suit: Suit) -> ShapeQuestion:
            return self.patterns(settings.one_suiter, (long, *_others(long, suit), suit), topic)

        tied = self.patterns(settings.one_suiter_high_equal, (long, *sides), topic)
        high_steps = [
            _step(
                "equal shortness", f"two doubletons, one in {high.plural}", tied, Topic.SHORTNESS
            ),
            *short_in(high).steps,
        ]
        after_high = ShapeQuestion("which exact shape?", Subject.PATTERN, topic, high_steps)
        equal = self.patterns(settings.one_suiter_equal, (long, *sides), topic)
        steps = [
            _step("high shortness", _short(high), after_high),
            _step("middle shortness", _short(middle), short_in(middle)),
            _step("equal shortness", f"equally short in {middle.plural} and {low.plural}", equal),
            _step("low shortness", _short(low), short_in(low)),
        ]
        return ShapeQuestion("which suit is short?", Subject.SHORTNESS, Topic.SHORTNESS, steps)

    def alone(self, long: Suit) -> Step:
        return _step(
            "a one-suiter", f"{long.plural} only", self.one_suiter(long), Topic.ONE_SUITERS
        )

    def shortness(self, first: Suit, second: Suit, unequal: Order, equal: Order) -> ShapeQuestion:
        """A two-suiter's short suits. `first` takes the first digit of each pattern."""
        high, low = _others(first, second)

        def short_in(suit: Suit, other: Suit) -> Step:
            patterns = self.patterns(unequal, (first, second, other, suit), Topic.TWO_SUITERS)
            return _step(f"{'high' if suit == high else 'low'} shortness", _short(suit), patterns)

        tied = self.patterns(equal, (first, second, high, low), Topic.TWO_SUITERS)
        even = _step("equal shortness", f"equally short in {high.plural} and {low.plural}", tied)
        steps = _mirror(short_in, high, low, even)
        return ShapeQuestion("which suit is short?", Subject.SHORTNESS, Topic.SHORTNESS, steps)

    def legs(self, high: Suit, low: Suit) -> list[Step]:
        """Which of two suits is the longer: the reverser, both long, or the higher."""
        settings = self.settings

        def four_in(four: Suit, long: Suit) -> Step:
            then = self.shortness(long, four, settings.two_suiter, settings.two_suiter_equal)
            text = f"5+ {long.plural} and 4 {four.plural}"
            if four == high:
                return _step("the reverser", f"{text} (reverser)", then, Topic.REVERSER)
            return _step("a longer higher suit", text, then)

        both = self.shortness(high, low, settings.long_legged, settings.long_legged_equal)
        even = _step("5–5", f"5+ {high.plural} and 5+ {low.plural}", both, Topic.LONG_LEGGED)
        return [_but(step, sums_up=True) for step in _mirror(four_in, high, low, even)]

    def two_suiter(self, steps: Iterable[Step], topic: Topic = Topic.REVERSER) -> ShapeQuestion:
        return ShapeQuestion("which suit is longer?", Subject.SUIT_LENGTHS, topic, steps)

    def three_suiter(self, high: Suit, low: Suit) -> Step:
        def short_in(suit: Suit) -> Step:
            suits = (*_others(suit), suit)
            patterns = self.patterns(self.settings.three_suiter, suits, Topic.THREE_SUITERS)
            return _step(f"{'high' if suit == high else 'low'} shortness", _short(suit), patterns)

        steps = [short_in(high), short_in(low)]
        then = ShapeQuestion("which suit is short?", Subject.SHORTNESS, Topic.THREE_SUITERS, steps)
        text = f"three-suiter, short in a {'major' if high == SPADES else 'minor'}"
        return _step("a three-suiter", text, then, Topic.THREE_SUITERS)

    def second_suit(self, steps: Iterable[Step]) -> ShapeQuestion:
        return ShapeQuestion("is there another suit?", Subject.SUITS, Topic.LONG_SUITS, steps)

    def clubs_or_alone(self, major: Suit) -> list[Step]:
        reverser, *rest = self.legs(major, CLUBS)
        rule = "With a major and clubs only the reverser zooms: higher bids show one-suiters."
        then = self.two_suiter(rest, Topic.LONG_LEGGED)
        return [
            _step("clubs", f"5+ {major.plural} and 4+ clubs", then, Topic.MAJOR_AND_CLUBS),
            _but(reverser, topics=(Topic.MAJOR_AND_CLUBS, *reverser.answers[0].topics), rule=rule),
            self.alone(major),
        ]

    def spades(self) -> ShapeQuestion:
        majors = _step("two suits", "both majors", self.two_suiter(self.legs(SPADES, HEARTS)))
        hearts = self.second_suit([self.three_suiter(DIAMONDS, CLUBS), majors])
        hearts.ask = "two suits or three?"
        return self.second_suit(
            [
                _step("hearts", "both majors, perhaps a three-suiter", hearts),
                _step(
                    "diamonds", "spades and diamonds", self.two_suiter(self.legs(SPADES, DIAMONDS))
                ),
                *self.clubs_or_alone(SPADES),
            ]
        )

    def flat(self) -> ShapeQuestion:
        def shapes(*steps: Step | str) -> ShapeQuestion:
            made = [self.exact(step) if isinstance(step, str) else step for step in steps]
            return ShapeQuestion("which exact shape?", Subject.FLAT_SHAPE, Topic.FLAT_HANDS, made)

        both = _step("both majors", "flat, 4–4 in the majors", shapes("4423", "4432"))
        question = shapes(
            _step(
                "the red two-suiter",
                "hearts and diamonds, 5–4 or longer",
                self.two_suiter(self.legs(HEARTS, DIAMONDS)),
                Topic.HEARTS_AND_DIAMONDS,
            ),
            _step(
                "four hearts", "4432 with four hearts", shapes(both, "2434", "2443", "3424", "3442")
            ),
            _step(
                "four spades",
                "4432 with four spades and a minor",
                shapes("4234", "4243", "4324", "4342"),
            ),
            _step("4333 with a major", "4333 with a four-card major", shapes("3433", "4333")),
            *("2344", "3244", "3334", "3343"),
        )
        question.ask = "flat, or the red suits?"
        return question

    def opening_question(self) -> ShapeQuestion:
        settings = self.settings
        diamonds = self.second_suit([self.three_suiter(SPADES, HEARTS), self.alone(DIAMONDS)])
        diamonds.ask = "one suit or three?"
        minors = self.two_suiter(self.legs(DIAMONDS, CLUBS))
        positives = [
            _step("spades", "4+ spades, not flat", self.spades()),
            _step("flat hands", "flat, or hearts and diamonds", self.flat(), Topic.FLAT_HANDS),
            _step(
                "hearts",
                "hearts, alone or with clubs",
                self.second_suit(self.clubs_or_alone(HEARTS)),
            ),
            _step("diamonds", "diamonds only, or a three-suiter short in a major", diamonds),
            _step("clubs", "clubs only, 5+ cards", self.one_suiter(CLUBS), Topic.ONE_SUITERS),
            _step("both minors", "both minors", minors, Topic.BOTH_MINORS),
        ]
        weak = f"negative: 0–{settings.positive_hcp - 1} HCP, or no control"
        steps = [
            Step("the negative", (Answer(weak, settings.negative, None, (Topic.POSITIVE,)),)),
            *(
                _but(step, fact=step.answers[0].fact & settings.positive, is_positive=True)
                for step in positives
            ),
        ]
        return ShapeQuestion("which suits?", Subject.SUITS, Topic.LONG_SUITS, steps)


@lru_cache(maxsize=16)
def opening_question(settings: Settings) -> ShapeQuestion:
    """The question that 1♣ asks. Every other question hangs from its answers."""
    return _QuestionBuilder(settings).opening_question()
