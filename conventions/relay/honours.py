"""The scan: each suit of each round is a question, whose "yes" zooms on to the next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from conventions.call import SUITS, Suit
from conventions.hand import ACE, KING, QUEEN, Shape, card_name, ranks_of
from conventions.lazy import cached_property
from conventions.relay.definition.syntax import Definition, Round, SuitOrder
from conventions.relay.steps import FINISHED, Answer, Question, Step, Taken
from conventions.sets.exact import ANY_SHAPE, HandSet, certain_cards, in_suit, of_suit
from conventions.system.enquiry import Stage
from conventions.wording import listed, span

ScanOrder = tuple[tuple[Suit, int], ...]  # Each suit with its length, as far as that matters.

MOST_SHAPES_SCANNED = 24  # With more still possible, the relayer could not read the answers.
_NUMBERS = ("none", "one", "two", "all three")
HONOUR_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "ten"}


def how_many(numbers: Sequence[int], cards: int) -> str:
    """So many of a round's cards, in words.

    >>> how_many([0, 2], 2), how_many([1, 2], 3)
    ('none or both', 'one or two')
    """
    return listed(["both" if n == cards == 2 else _NUMBERS[n] for n in numbers], "or")


def longest_first(shape: Shape, *, lower_first: bool = False) -> list[Suit]:
    """The suits by length, and by rank where they are equal.

    >>> [suit.letter for suit in longest_first(Shape(4, 5, 2, 2))]
    ['H', 'S', 'D', 'C']
    """
    return sorted(SUITS[::-1] if lower_first else SUITS, key=lambda suit: -shape[suit])


class Scan:
    """One definition's scan."""

    def __init__(self, definition: Definition, believable: frozenset[Shape]) -> None:
        """`believable`: the shapes that the teller's calls before the relay allow."""
        self.believable = believable
        self.scale, self.written = definition.scale, definition.scan
        self.rounds: list[Round] = []
        if self.written:
            self.rounds += self.written.rounds
            while self.written.goes_on and self.rounds[-1].cards > 1:
                self.rounds.append(replace(self.rounds[-1], cards=self.rounds[-1].cards >> 1))
        tags = self.written.tags if self.written else ()
        self.topics = [definition.topics((*each.tags, *tags)) for each in self.rounds]

    def order(self, shape: Shape) -> ScanOrder:
        assert self.written is not None
        lower_first = self.written.lower_first
        suits = list(SUITS[::-1] if lower_first else SUITS)
        if self.written.order is SuitOrder.LONGEST:
            suits = longest_first(shape, lower_first=lower_first)
        elif self.written.order is SuitOrder.SHORTEST:
            suits.sort(key=lambda suit: shape[suit])
        needed = [each.shortest for each in self.rounds]
        # Longer suits are all alike to the scan, so their shapes share its questions.
        enough = max(2, *needed)
        return tuple((s, min(shape[s], enough)) for s in suits if shape[s] >= min(needed))

    @lru_cache(maxsize=1 << 11)  # noqa: B019
    def start(self, shapes: frozenset[Shape], count: int) -> Question:
        """The first question to hands of these shapes, whose count is at most `count`."""
        shapes = shapes & self.believable or shapes
        if not self.rounds or len(shapes) > MOST_SHAPES_SCANNED:
            return FINISHED
        alike: dict[ScanOrder, set[Shape]] = {}
        for shape in sorted(shapes):
            alike.setdefault(self.order(shape), set()).add(shape)
        if len(alike) > 1:
            return _ByOrder(self, alike, count)
        (order,) = alike
        return _question_from(_Point(self, order, left=count))


class _Point(NamedTuple):
    """How far one hand's scan has come."""

    scan: Scan
    order: ScanOrder
    left: int  # Of the count, how much may still be unplaced.
    round: int = 0
    place: int = 0  # Among the suits of this round.
    passed: frozenset[Suit] = frozenset()  # In this round,
    passed_before: frozenset[Suit] = frozenset()  # and in the one before it.

    @property
    def suits(self) -> ScanOrder:
        """Those of this round."""
        round_ = self.scan.rounds[self.round]
        suits = [
            (suit, length)
            for suit, length in self.order
            if length >= round_.shortest and (suit in self.passed_before or not round_.only_passed)
        ]
        return tuple(suits[:-1] if round_.skips_last else suits)

    @property
    def watches_count(self) -> bool:
        return any(each.ends_early for each in self.scan.rounds[self.round :])

    def after(self, value: int, *, passed: bool) -> "_Point":
        """The point after this suit, which holds so much of the count."""
        suit, _ = self.suits[self.place]
        is_noted = passed and any(each.only_passed for each in self.scan.rounds)
        return self._replace(
            left=self.left - value,
            place=self.place + 1,
            passed=self.passed | {suit} if is_noted else self.passed,
        )


def _question_from(point: _Point) -> Question:
    """The next question that is really asked."""
    rounds = point.scan.rounds
    while point.round < len(rounds):
        is_all_placed = rounds[point.round].ends_early and point.left <= 0
        if point.place < len(point.suits) and not is_all_placed:
            return _question_at(point if point.watches_count else point._replace(left=0))
        point = point._replace(
            round=point.round + 1, place=0, passed=frozenset(), passed_before=point.passed
        )
    return FINISHED


@lru_cache(maxsize=1 << 13)
def _question_at(point: _Point) -> Question:
    return _Honours(point)


class _Scanning(Question):
    subject = "honours"
    stage = Stage.HONOURS


class _ByOrder(_Scanning):
    """The scan of a shape that is not exact. Each hand goes by its real lengths."""

    ask = "which honours?"
    is_silent = True

    def __init__(self, scan: Scan, groups: Mapping[ScanOrder, set[Shape]], count: int) -> None:
        self.scan, self.groups, self.count = scan, groups, count
        self.topics = scan.topics[0]

    @cached_property
    def steps(self) -> Sequence[Step]:
        # A hand of none of these shapes has lied before the relay, and goes with the first.
        _, *others = map(frozenset, self.groups.values())
        facts = [HandSet(shapes) for shapes in (ANY_SHAPE.difference(*others), *others)]
        answers = (
            Answer("", fact, _question_from(_Point(self.scan, order, left=self.count)))
            for fact, order in zip(facts, self.groups, strict=True)
        )
        return (Step("", tuple(answers), zooms=True),)

    @cached_property
    def answers(self) -> tuple[Taken, ...]:
        # Even a scan with no question must be gone into, as this one says nothing.
        return tuple(Taken(self, 0, answer, zooms=True) for answer in self.steps[0].answers)


class _Honours(_Scanning):
    """One suit in one round. The first step stops there, and the second goes past."""

    def __init__(self, point: _Point) -> None:
        self.point, self.round = point, point.scan.rounds[point.round]
        self.suit, self.length = point.suits[point.place]
        self.topics = point.scan.topics[point.round]
        self.names = [card_name(self.suit, rank) for rank in ranks_of(self.round.cards)]
        self.ask = f"which honours, starting with the {listed(self.names)}?"
        self.first_worded = f"honours, from the {listed(self.names)}?"

    def _value(self, cards: int) -> int:
        """How much of the count these cards place, if that matters and they are new."""
        point = self.point
        for earlier in point.scan.rounds[: point.round]:
            cards &= ~earlier.cards
        return point.scan.scale.in_suit(cards, self.length) if point.watches_count else 0

    def _text(self, holdings: Sequence[int]) -> str:
        """Words for some of the ways to hold the round's cards."""
        cards, all_of_them = holdings[0], card_name(self.suit, ranks_of(self.round.cards))
        if len(holdings) > 1:
            numbers = sorted({each.bit_count() for each in holdings})
            return f"{how_many(numbers, len(self.names))} of {all_of_them}"
        if not cards:
            return f"no {listed(self.names, 'or')}"
        if cards.bit_count() == len(self.names) == 2:
            return f"both {listed(self.names)}"
        return card_name(self.suit, ranks_of(cards))

    def _case(self, holdings: Sequence[int]) -> str:
        """The same with no "or" in it. Several holdings always have a run of numbers."""
        ranks = ranks_of(self.round.cards)
        if len(holdings) > 1:
            numbers = [each.bit_count() for each in holdings]
            return f"{span(min(numbers), max(numbers))} of {card_name(self.suit, ranks)}"
        if holdings[0]:
            return card_name(self.suit, ranks_of(holdings[0]))
        return f"no {self.suit.symbol}{'/'.join(ranks)}" if len(ranks) > 1 else self._text(holdings)

    def _groups(self, numbers: Sequence[int]) -> Iterator[list[int]]:
        """The holdings with so many of the cards, in the groups that one answer names."""
        cards = self.round.cards
        choices = range(7 * QUEEN, -1, -QUEEN) if len(self.names) > 1 else (cards, 0)
        holdings = [each for each in choices if not each & ~cards and each.bit_count() in numbers]
        holdings.sort(key=int.bit_count)
        if len(self.names) == 3 and numbers[-1] - numbers[0] < len(numbers):
            yield holdings  # Naming each of them would give a bid hundreds of readings.
        elif len(self.names) == 3:
            yield from ([each for each in holdings if each.bit_count() == n] for n in numbers)
        else:
            yield from ([each] for each in holdings)

    def _step_text(self, numbers: Sequence[int]) -> str:
        """Words for a step, which holds with so many of the round's cards."""
        cards = self.round.cards
        if len(self.names) == 1:
            return self._text([cards if numbers[0] else 0])
        if cards == ACE | KING and list(numbers) in ([0, 2], [1]):
            if 1 in numbers:
                return listed(self.names, "or")
            return f"both or neither of {card_name(self.suit, ranks_of(cards))}"
        return f"{how_many(numbers, len(self.names))} of {card_name(self.suit, ranks_of(cards))}"

    def _fact(self, holdings: Sequence[int]) -> HandSet:
        if len(holdings) == 1:
            lacking = self.round.cards ^ holdings[0]
            return HandSet(held=in_suit(self.suit, holdings[0]), denied=in_suit(self.suit, lacking))
        barred = sum(1 << placing for placing in range(8) if placing * QUEEN not in holdings)
        return HandSet(barred=in_suit(self.suit, barred))

    def _answers(self, numbers: Sequence[int], *, passed: bool, rule: str) -> Iterator[Answer]:
        for group in self._groups(numbers):
            by_value: dict[int, list[int]] = {}
            for cards in group:
                by_value.setdefault(self._value(cards), []).append(cards)
            for value, holdings in by_value.items():
                then = _question_from(self.point.after(value, passed=passed))
                yield Answer(
                    self._text(group),
                    self._fact(holdings),
                    then,
                    rule=rule,
                    step_text=self._step_text(numbers),
                    case=self._case(group),
                )

    def _step(self, numbers: Sequence[int], *, passed: bool) -> Step:
        rule, having = "", how_many(numbers, len(self.names))
        if len(self.names) > 1 and not passed:
            honours = "-".join(HONOUR_NAMES[rank] for rank in ranks_of(self.round.cards))
            rule = f"The {honours} scan stops at a suit with {having}."
        answers = tuple(self._answers(numbers, passed=passed, rule=rule))
        texts = list(dict.fromkeys(answer.text for answer in answers))
        if len(texts) > 1 and len(numbers) > 1:
            return Step(f"{having} in {self.suit.plural}", answers, passed)
        return Step(listed(texts, "or"), answers, passed)

    @cached_property
    def steps(self) -> Sequence[Step]:
        passes = self.round.passes
        stops = [number for number in range(len(self.names) + 1) if number not in passes]
        return self._step(stops, passed=False), self._step(sorted(passes), passed=True)


def _covers_ace_and_king(suit: Suit, pack: int) -> bool:
    return of_suit(suit, pack) & (ACE | KING) == ACE | KING


def supposing(some: Sequence[HandSet], readings: Sequence[HandSet]) -> str:
    """The aces and kings that set some readings of the earlier scan apart from the rest."""
    held, denied = certain_cards(some)
    always_held, always_denied = certain_cards(readings)
    parts = []
    for suit in SUITS:
        cards = of_suit(suit, held & ~always_held) & (ACE | KING)
        if cards:
            parts.append(suit.symbol + ranks_of(cards))
        elif _covers_ace_and_king(suit, denied) and not _covers_ace_and_king(suit, always_denied):
            parts.append(f"no {suit.symbol}A or {suit.symbol}K")
    return f" (with {', '.join(parts)})" if parts else ""
