"""The points that a call shows because earlier rows take the other hands."""

from collections import defaultdict
from functools import lru_cache

from conventions.call import Call
from conventions.condition.numbers import Number
from conventions.condition.terms import Between
from conventions.sets.cells import every_cell, hcp_range
from conventions.sets.first_match import Sieve
from conventions.system.agreement import Reading

HCP = (Number("hcp"),)
# Freak hands stretch a range. A wider one, or a lower floor, is not worth its room in an alert.
_WIDEST, _LOWEST_FLOOR = 12, 10


@lru_cache(maxsize=1 << 8)
def implied_strengths(readings: tuple[Reading, ...]) -> dict[Call, Between]:
    """Each call's range of HCP, given the readings in the order in which a hand tries them.

    A call has an entry only if its range is narrower than its own conditions say.
    """
    stated: dict[Call, int] = defaultdict(int)
    reached: dict[Call, int] = defaultdict(int)
    sieve = Sieve()
    for reading in readings:
        assert reading.shows is not None
        bounds = reading.shows.bounds()
        stated[reading.call] |= bounds.may & every_cell()
        reached[reading.call] |= sieve.take(bounds).may
    strengths = {}
    for call, cells in reached.items():
        if not cells or cells == stated[call]:
            continue
        low, high = hcp_range(cells)
        stated_low, stated_high = hcp_range(stated[call])
        if high - low <= _WIDEST and (low, high) != (stated_low, stated_high):
            strengths[call] = Between(HCP, low, high)
        elif low > stated_low and low >= _LOWEST_FLOOR:
            strengths[call] = Between(HCP, low, None)
    return strengths
