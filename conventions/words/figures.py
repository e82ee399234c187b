"""Reads a figure, such as `(10)12-17`, `9/10+` or `at most 3`, before its unit is known."""

from typing import NamedTuple

from conventions.words.facts import NO_LIMIT
from conventions.words.tokens import Cursor
from conventions.words.vocabulary import Sense

LONGEST_SUIT = 8  # That a meaning is likely to name. Any higher figure is not a length.
_FURTHEST = 8  # That a number in brackets may be from the one that it stretches.
LIMITS = (
    *(Sense.EXACTLY, Sense.AT_LEAST, Sense.AT_MOST),
    *(Sense.OVER, Sense.UNDER, Sense.MINIMUM, Sense.MAXIMUM),
)


class Figure(NamedTuple):
    numbers: tuple[int, ...]  # As written, but for those in brackets.
    low: int  # The least and the most of all, brackets included.
    high: int
    is_range: bool = False  # Whether a dash joins two of them.
    limit: Sense | None = None  # What "+", "up to" and the like make of it.
    is_rough: bool = False

    @property
    def is_bare(self) -> bool:
        return self.low == self.high and self.limit is None

    @property
    def descends(self) -> bool:
        return len(self.numbers) > 1 and self.numbers[0] >= self.numbers[1]

    def span(self) -> tuple[int, int]:
        """The least and the most that it allows. A number by itself is at least so many."""
        match self.limit:
            case Sense.AT_LEAST | Sense.MINIMUM | Sense.OVER:  # Many write > for ≥.
                return self.low, NO_LIMIT
            case Sense.AT_MOST | Sense.MAXIMUM:
                return 0, self.high
            case Sense.UNDER:
                return 0, max(self.high - 1, 0)
        is_closed = self.is_range or self.limit is Sense.EXACTLY or self.low == 0
        return self.low, self.high if is_closed else NO_LIMIT


_ANY_NUMBER = Figure((0,), 0, 0, limit=Sense.AT_LEAST)


def _in_brackets(cursor: Cursor, after: int | None = None) -> list[int]:
    """Passes "(11)", "(bad 18)" or "(10-11)", but not the shape in "10-15 (31)(45)"."""
    start = cursor.at
    if cursor.take("("):
        cursor.take_a(Sense.QUALITY)
        cursor.take("-")
        numbers: list[int] = []
        while len(numbers) < 2 and (number := cursor.take_a(Sense.NUMBER)):
            numbers.append(int(number.text))
            _ = cursor.take("-") or cursor.take("/")
        is_near = after is None or all(abs(number - after) <= _FURTHEST for number in numbers)
        if numbers and is_near and cursor.take(")"):
            return numbers
    cursor.at = start
    return []


def _plus(cursor: Cursor) -> bool:
    """Passes a + that means "or more". With a space on each side it may mean "and"."""
    if cursor.peek().text == "+" and (cursor.peek().is_glued or cursor.peek(1).is_glued):
        return cursor.take("+")
    return cursor.take("(", "+", ")") or cursor.take("plus")


def _joint(cursor: Cursor, last: int, has_dash: bool) -> str | None:
    """Passes what joins another number to the figure."""
    joint = cursor.peek()
    if joint.text not in ("-", "to", "/", "or"):
        return None
    has_article = cursor.peek(1).text == "a" and cursor.peek(2).sense is Sense.QUALITY
    ahead = 1 + has_article  # As in "14 to a bad 17".
    ahead += cursor.peek(ahead).text == "(" or cursor.peek(ahead).sense is Sense.QUALITY
    if cursor.peek(ahead).sense is not Sense.NUMBER or (has_dash and joint.text in ("-", "to")):
        return None
    if last > LONGEST_SUIT >= int(cursor.peek(ahead).text):  # Points, and then a length.
        return None
    cursor.next()
    cursor.take("a")
    cursor.take_a(Sense.QUALITY)
    return joint.text


def _is_second_length(cursor: Cursor) -> bool:
    """As in "5+4+ minors"."""
    number = cursor.peek()
    is_open = cursor.peek(1).text == "+" and cursor.peek(2).sense is not Sense.SUIT
    return number.text in ("4", "5") and number.is_glued and is_open


def limit_after(cursor: Cursor, figure: Figure) -> Figure:
    """Passes "or more", "or less" or "exactly", which may follow the number or its unit."""
    is_last = cursor.peek(1).text in ("", ",", ";")
    if cursor.take_a(Sense.OR_MORE) or (is_last and cursor.take("at_least")):
        return figure._replace(limit=Sense.AT_LEAST) if figure.span()[0] else _ANY_NUMBER
    if figure.is_bare and cursor.peek(1).sense is not Sense.NUMBER and cursor.take_a(Sense.EXACTLY):
        return figure._replace(limit=Sense.EXACTLY)
    if cursor.take_a(Sense.OR_LESS):
        is_open = figure.limit in (Sense.AT_LEAST, Sense.MINIMUM, Sense.OVER)
        return _ANY_NUMBER if is_open else figure._replace(limit=Sense.AT_MOST)
    return figure


def _numbers(cursor: Cursor) -> Figure | None:
    numbers: list[int] = []
    others: list[int] = []
    is_range = has_dash = is_open = False
    while True:
        others += (before := _in_brackets(cursor))
        number = cursor.take_a(Sense.NUMBER)
        # In "5♥ (4) 10-12", the brackets go with the hearts.
        if not number or (before and not number.is_glued and min(before) < LONGEST_SUIT):
            return None
        numbers.append(int(number.text))
        others += _in_brackets(cursor, after=numbers[-1])
        has_plus = _plus(cursor)
        cursor.take("(", "-", ")")
        joint = _joint(cursor, numbers[-1], has_dash)
        if has_plus and numbers[-1] < LONGEST_SUIT and _is_second_length(cursor):
            joint = "/"
        has_dash = joint in ("-", "to")
        is_range |= has_dash
        is_open |= has_plus and not has_dash  # In "10+-15" it is a good ten.
        if joint is None:
            break
    every = numbers + others
    limit = Sense.AT_LEAST if is_open else None
    return Figure(tuple(numbers), min(every), max(every), is_range, limit)


def _sign_after(cursor: Cursor) -> Sense | None:
    """Passes the = of "4=♠" or the - of "3-♥", but not the hyphen of "5-card"."""
    sign, following = cursor.peek(), cursor.peek(1)
    if sign.is_glued and cursor.take("="):
        return Sense.EXACTLY if following.is_glued or following.sense is Sense.OWN_SUIT else None
    if sign.is_glued and following.sense is not Sense.NUMBER and cursor.take("-"):
        is_hyphen = following.is_glued and following.sense in (Sense.CARDS, Sense.OTHER_UNIT)
        return None if is_hyphen else Sense.AT_MOST
    return None


def read_figure(cursor: Cursor) -> Figure | None:
    """Passes the figure that comes next, if one does."""
    start = cursor.at
    word = cursor.take_a(*LIMITS)
    is_rough = cursor.take_a(Sense.ABOUT) is not None
    if (figure := _numbers(cursor)) is None:
        cursor.at = start
        return None
    is_rough |= cursor.take("ish") or cursor.take("-", "ish") or cursor.take("or_so")
    limit = figure.limit or _sign_after(cursor)
    if word and limit and word.sense not in (limit, Sense.MINIMUM, Sense.MAXIMUM):
        return _ANY_NUMBER  # Such as "less than 4+".
    limit = limit or (word.sense if word else None)
    return limit_after(cursor, figure._replace(limit=limit, is_rough=is_rough))
