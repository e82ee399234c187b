"""Reads a figure of points, and what it promises."""

from conventions.call import Call
from conventions.hand import MAX_HCP
from conventions.words.facts import NO_LIMIT, Facts, within
from conventions.words.figures import LONGEST_SUIT, Figure, limit_after
from conventions.words.term import Term
from conventions.words.tokens import Cursor
from conventions.words.vocabulary import Sense

UNITS = (Sense.HCP, Sense.POINTS, Sense.SUPPORT_POINTS)
# How far an author's count may run above the site's `points`, and below the hand's HCP.
_ALLOWANCES = {Sense.POINTS: (2, 0), Sense.SUPPORT_POINTS: (4, 1)}


_WORTH_SAYING = 3


def is_surely_points(figure: Figure, call: Call | None) -> bool:
    """Whether a figure with no unit is not a length, or two: 5-8 is points, and 4-6 may not be."""
    if figure.descends or figure.is_bare or figure.high > MAX_HCP:
        return False
    if figure.high > LONGEST_SUIT:
        return True
    if figure.is_range:
        is_wide = figure.high - figure.low > 1
        is_low = figure.low == 0 and figure.high > 3
        return is_wide and (figure.high == LONGEST_SUIT or figure.is_rough or is_low)
    return figure.low == LONGEST_SUIT and call is not None and call.level < 3


def _points_facts(figure: Figure, unit: Sense) -> Facts:
    """A rough figure gets a point either way, unless its own brackets say how rough it is."""
    if figure.high > MAX_HCP + 3 or (figure.is_range and figure.descends):
        return ()
    low, high = figure.span()
    if figure.is_rough and {figure.low, figure.high} <= set(figure.numbers):
        low, high = low - 1, high + 1
    above, below = _ALLOWANCES.get(unit, (0, 0))
    high = high + below if high + below < MAX_HCP else NO_LIMIT
    if low > MAX_HCP:
        return ()
    if unit is Sense.HCP:
        return within("hcp", low, high)
    least = low - above if low - above >= _WORTH_SAYING else 0
    return within("points", least) + within("hcp", 0, high)


def points_term(figure: Figure, unit: Sense) -> Term:
    return Term(Sense.RANGE, unit.name, _points_facts(figure, unit), figure)


def read_points(figure: Figure, unit: Sense, cursor: Cursor) -> Term:
    """Passes what may follow the unit, such as "or more"."""
    figure = limit_after(cursor, figure)
    if cursor.peek().is_glued and cursor.take("+"):
        figure = figure._replace(limit=Sense.AT_LEAST)
    if figure.limit is None and cursor.take_a(Sense.MAXIMUM):
        figure = figure._replace(limit=Sense.AT_MOST)
    # "5+ HCP in hearts" is not the hand's.
    is_of_a_part = cursor.peek().text in ("in", "of") or cursor.peek().sense is Sense.OTHER_UNIT
    is_of_a_part &= Sense.CIRCUMSTANCE not in (cursor.peek(1).sense, cursor.peek(2).sense)
    term = points_term(figure, unit)
    return term._replace(facts=()) if is_of_a_part else term
