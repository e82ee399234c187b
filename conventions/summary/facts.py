"""What is true of every hand that makes a call, found from the cells that such hands lie in."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache, partial, reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from conventions.call import MAJORS, MINORS, SUITS, Call, Suit
from conventions.condition import Condition, read_condition
from conventions.condition.compound import All, Either
from conventions.condition.numbers import Number
from conventions.condition.terms import Between, Holds
from conventions.hand import MAX_HCP
from conventions.sets.cells import LENGTHS, Grid, Span, Spans, every_cell, packed, span_of, unpacked
from conventions.wording import span

_MOST = 48  # Of any number that is measured.
_UNLIMITED = 26  # A top end from here up comes from the size of the pack, unless a row states it.
_SHAPE_ALONE = 5  # So many points, or HCP, are no promise of strength, unless a row states them.
_WIDEST_HCP, _WIDEST_POINTS = 12, 7  # A wider range is not worth its top end, unless it is stated.
_NEARLY_BALANCED = "balanced or shape 5422 or shape 6322"


class Place(IntEnum):
    """Where a fact stands in the line."""

    LENGTH = 0
    STRENGTH = 1
    SHAPE = 2


class Fact(NamedTuple):
    text: str
    place: Place
    figures: tuple[int, ...] = ()  # Those that it states.
    suit: Suit | None = None


@cache
def _values(number: Number) -> Grid:
    ((exact, _),) = number.extremes()
    return exact


@cache
def _at_most(number: Number, count: int) -> int:
    return packed(_values(number) <= count)


_spans = lru_cache(maxsize=1 << 6)(Spans)


def _range_in(number: Number, cells: int, spans: Spans) -> Span:
    if number.name == "cards" and isinstance(number.suit, Suit):
        return spans.lengths[number.suit]
    if number == HCP:
        return spans.hcp
    if number == POINTS:
        low, high = spans.points
        return max(low, 0), max(high, 0)
    return span_of(cells, partial(_at_most, number), range(_MOST))


def range_of(number: Number, cells: int) -> Span:
    """The least and the most in these cells, of which there must be some."""
    return _range_in(number, cells, _spans(cells))


@cache
def length_of(suit: Suit) -> Number:
    return Number("cards", suit)


HCP, POINTS = Number("hcp"), Number("points")
_STRENGTHS = (HCP, *(Number("support", suit) for suit in SUITS), POINTS)


@cache
def _with_either(suits: tuple[Suit, ...], length: int) -> int:
    return packed(np.asarray((LENGTHS[:, suits] >= length).any(axis=1)))


@cache
def _cells_of(condition: str) -> int:
    return read_condition(condition).bounds().may


def is_balanced(cells: int) -> bool:
    return cells & _cells_of("balanced") == cells


def _required(condition: Condition) -> list[Condition]:
    """The simple terms that a hand must meet."""
    if isinstance(condition, All):
        return [term for part in condition.parts for term in _required(part)]
    return [] if isinstance(condition, Either) else [condition]


class _Stated(NamedTuple):
    """What a call's conditions say in so many words."""

    ranges: dict[Number, list[Between]]  # The terms for each number, in any of them.
    always: set[Number]  # The numbers that have a range in all of them.
    holds: list[Holds]  # The stoppers and honours that they all require.


@lru_cache(maxsize=1 << 11)
def _stated_in(conditions: tuple[Condition, ...]) -> _Stated:
    ranges: dict[Number, list[Between]] = {}
    numbers = []
    for condition in conditions:
        terms = [t for t in condition.terms() if isinstance(t, Between) and len(t.numbers) == 1]
        numbers.append({term.numbers[0] for term in terms})
        for term in terms:
            ranges.setdefault(term.numbers[0], []).append(term)
    first, *others = map(_required, conditions)
    holds = [t for t in first if isinstance(t, Holds) and all(t in each for each in others)]
    return _Stated(ranges, set.intersection(*numbers), holds)


class _Range(NamedTuple):
    """An end that says nothing is None."""

    number: Number
    low: int | None
    high: int | None

    @property
    def fact(self) -> Fact:
        unit = {"hcp": "HCP", "support": "support points"}.get(self.number.name, "points")
        figures = tuple(end for end in (self.low, self.high) if end is not None)
        text = f"up to {self.high}" if self.low is None else span(self.low, self.high)
        return Fact(f"{text} {unit}" if self.high != 0 else f"no {unit}", Place.STRENGTH, figures)

    @property
    def cells(self) -> int:
        upto = every_cell() if self.high is None else _at_most(self.number, self.high)
        return upto & ~_at_most(self.number, self.low - 1) if self.low else upto


def _hcp_runs(cells: int) -> list[_Range]:
    """Each unbroken range of HCP that these cells have."""
    held = np.flatnonzero(unpacked(cells).any(axis=(0, 2)))
    runs = np.split(held, np.flatnonzero(np.diff(held) > 1) + 1)
    return [_Range(HCP, int(r[0]), None if r[-1] == MAX_HCP else int(r[-1])) for r in runs]


class Shown:
    """The hands that make one call, and what is worth saying of them.

    They lie in `cells`, of which there must be some, and meet one of the conditions. `before` has
    the cells of the hands that the player could hold until this call.
    """

    def __init__(
        self, call: Call, cells: int, before: int, conditions: Sequence[Condition]
    ) -> None:
        self.call, self.cells, self.before = call, cells, before
        self._spans, self._spans_before = Spans(cells), _spans(before)
        self._terms, self._always_stated, self._holds = _stated_in(tuple(conditions))

    def _now(self, number: Number) -> Span:
        return _range_in(number, self.cells, self._spans)

    def _was(self, number: Number) -> Span:
        return _range_in(number, self.before, self._spans_before)

    def _stated(self, number: Number) -> list[Between]:
        return self._terms.get(number, [])

    def _is_always_stated(self, number: Number) -> bool:
        return number in self._always_stated

    def _strength(self, number: Number) -> _Range:
        low, high = self._now(number)
        stated = self._stated(number)
        has_floor = low > _SHAPE_ALONE or (low and any(each.low == low for each in stated))
        # Freak shapes stretch a range of points, and leave its top end saying little.
        widest = _WIDEST_HCP if number == HCP else _WIDEST_POINTS
        has_ceiling = any(each.high == high for each in stated) or (
            high < _UNLIMITED and high - (low if has_floor else _SHAPE_ALONE) <= widest
        )
        return _Range(number, low if has_floor else None, high if has_ceiling else None)

    def _strengths(self) -> list[_Range]:
        """A range in one measure or, failing that, a floor in one and a ceiling in another."""
        stated = [number for number in _STRENGTHS if number in self._terms]
        if not stated and self._adds_little(HCP):
            return []
        found = [self._strength(number) for number in dict.fromkeys([*stated, HCP])]
        own = [each for each in found if self._is_always_stated(each.number)]
        for each in own or [each for each in found if each.number == HCP]:
            if each.low is not None and each.high is not None:
                return [each]
        found.sort(key=lambda each: (each not in own, each.number not in stated))
        floor = next((each for each in found if each.low is not None), None)
        ceiling = next((each for each in found if self._is_new_ceiling(each)), None)
        if floor is ceiling:
            return [floor] if floor else []
        ends = [floor and floor._replace(high=None), ceiling and ceiling._replace(low=None)]
        return [end for end in ends if end]

    def _is_new_ceiling(self, strength: _Range) -> bool:
        _, was = self._was(strength.number)
        return strength.high is not None and strength.high < was

    def _adds_little(self, number: Number) -> bool:
        (low, high), (was_low, was_high) = self._now(number), self._was(number)
        return low - was_low < 2 and min(was_high, _UNLIMITED) - high < 2

    def _length(self, suit: Suit) -> Fact | None:
        number = length_of(suit)
        stated, is_named = self._stated(number), suit == self.call.suit
        low, high = self._now(number)
        if not stated and low <= 2:
            return None
        is_new = low > self._was(number)[0]
        # A length that earlier calls have shown is worth repeating only in the suit that is bid.
        has_floor = low >= (3 if stated or is_named else 4) and (is_new or (stated and is_named))
        has_floor = has_floor or (low == 2 and stated and is_named)
        has_ceiling = self._is_always_stated(number) and any(each.high == high for each in stated)
        if has_floor and has_ceiling and low == high:
            return Fact(f"exactly {low} {suit.symbol}", Place.LENGTH, (low,), suit)
        if has_floor:
            text = span(low, high if has_ceiling and high == low + 1 else None)
            return Fact(f"{text} {suit.symbol}", Place.LENGTH, (low,), suit)
        if not has_ceiling or high > 3 or low > 1:
            return None
        text = f"at most {high} {suit.symbol}" if high else f"a {suit.symbol} void"
        return Fact(text, Place.SHAPE, (high,), suit)

    def _either(self, suits: tuple[Suit, ...], name: str, long: Sequence[Fact]) -> Iterator[Fact]:
        """The length of the longer major or minor, where the call does not say which that is."""
        is_known = any(fact.suit in suits and fact.figures[0] >= 4 for fact in long)
        if not is_known and all(length_of(suit) in self._terms for suit in suits):
            held = [n for n in range(4, 8) if self.cells & _with_either(suits, n) == self.cells]
            if held:
                yield Fact(f"{held[-1]}+ in a {name}", Place.LENGTH, (held[-1],))

    def _evenness(self, *, has_suit: bool) -> Iterator[Fact]:
        cells, flat, nearly = self.cells, _cells_of("balanced"), _cells_of(_NEARLY_BALANCED)
        if cells & flat == cells and self.before & flat != self.before:
            yield Fact("balanced", Place.SHAPE)
        elif cells & nearly == cells and self.before & nearly != self.before and not has_suit:
            yield Fact("balanced or nearly", Place.SHAPE)
        elif not cells & flat and self.before & flat and not has_suit:
            yield Fact("unbalanced", Place.SHAPE)

    def facts(self) -> list[Fact]:
        """The most telling first."""
        lengths = [fact for fact in map(self._length, SUITS) if fact]
        long = [fact for fact in lengths if fact.place is Place.LENGTH]
        short = [fact for fact in lengths if fact.place is Place.SHAPE]
        long += [*self._either(MAJORS, "major", long), *self._either(MINORS, "minor", long)]
        long.sort(key=lambda fact: -fact.figures[0])
        if [fact.figures for fact in short if fact.suit in MAJORS] == [(3,), (3,)]:
            short = [Fact("no four-card major", Place.SHAPE), *short[2:]]
        return [
            *long[:1],
            *(strength.fact for strength in self._strengths()),
            *long[1:],
            *self._evenness(has_suit=bool(long)),
            *short,
            *(Fact(term.describe(), Place.SHAPE) for term in self._holds),
        ]

    def _any_shape(self) -> str:
        """Says that every shape of the stated strength makes the call. Empty if that is not so.

        Balanced hands may be an exception, where one or two ranges of HCP say which of them do.
        """
        in_range = reduce(and_, (each.cells for each in self._strengths()), self.before)
        left_out, flat = in_range & ~self.cells, _cells_of("balanced")
        if not left_out:
            return "any shape"
        if left_out & ~flat or not self.cells & flat:
            return ""
        runs = _hcp_runs(self.cells & flat)
        if len(runs) > 2 or any(left_out & run.cells for run in runs):
            return ""
        ranges = " or ".join(span(run.low or 0, run.high) for run in runs)
        return f"any shape ({ranges} HCP if balanced)"

    def length_warning(self) -> list[Fact]:
        """What an opponent should be told of an opening in a suit that it need not hold."""
        suit, cells = self.call.suit, self.cells
        if suit is None or self._now(length_of(suit))[0] >= 3 or is_balanced(cells):
            return []
        return [Fact(self._any_shape() or f"may be short in {suit.symbol}", Place.SHAPE)]
