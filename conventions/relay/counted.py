"""Conditions and earlier calls as regions: exactly, or as far as shape and strength can tell."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from conventions.call import Suit
from conventions.condition import Condition
from conventions.condition.compound import All, Either, Not
from conventions.errors import Unreadable
from conventions.hand import MAX_HCP, Shape
from conventions.sets.batch import Batch, Flags, Numbers
from conventions.sets.cells import LENGTHS, every_cell, of_shapes, unpacked
from conventions.sets.exact import HandSet
from conventions.sets.measures import Count
from conventions.sets.picture import Picture
from conventions.sets.regions import Region
from conventions.sets.scale import AKQ_POINTS, CONTROLS, Scale
from conventions.sets.shows import Shows
from conventions.system.inference import Tried


class _Uncountable(Exception):
    """A term goes by more than shape and strength."""


class _EveryKind(Batch):
    """Stands for every hand, with a row for each shape and a column for each strength."""

    def __init__(self, scale: Scale, more: Numbers = 0) -> None:
        """`more` is added to the count."""
        count, hcp = scale.count_and_hcp(np.arange(scale.size)[None, :])
        self._whole_hand = {"hcp": hcp, scale.term: count + more}

    def count(self, count: Count, suit: Suit | None = None) -> Numbers:
        if count == "length" and suit is not None:
            return LENGTHS[:, suit, None]
        if suit is None and isinstance(count, str) and count in self._whole_hand:
            return self._whole_hand[count]
        raise _Uncountable

    def has_shape(self, shapes: frozenset[Shape]) -> Flags:
        return of_shapes(shapes)[:, None]


@lru_cache(maxsize=1 << 10)
def exactly(condition: Condition, scale: Scale) -> Region:
    """The hands that meet a row of a relay, which counts on its own scale. Raises Unreadable."""
    try:
        return Region.of_flags(scale, condition.test(_EveryKind(scale)))
    except _Uncountable:
        raise Unreadable(
            f"a relay's conditions go by shape, hcp and its own count ({scale.term}), so that "
            f"its odds are exact. “{condition.describe()}” needs more"
        ) from None


class Between(NamedTuple):
    """A set of hands, as far as regions can tell."""

    may: Region  # No hand of the set lies outside this,
    must: Region  # and every hand in this is in the set.

    def __and__(self, other: "Between") -> "Between":
        return Between(self.may & other.may, self.must & other.must)

    def __or__(self, other: "Between") -> "Between":
        return Between(self.may | other.may, self.must | other.must)

    def __sub__(self, other: "Between") -> "Between":
        return Between(self.may - other.must, self.must - other.may)

    @staticmethod
    def all_hands(scale: Scale) -> "Between":
        return Between(Region.of_shapes(scale), Region.of_shapes(scale))

    @staticmethod
    def no_hands(scale: Scale) -> "Between":
        return Between(Region(scale), Region(scale))


def _by_hcp(cells: int, scale: Scale) -> Region:
    """The hands with the shape and HCP of one of these cells."""
    _, hcp = scale.count_and_hcp(np.arange(scale.size))
    return Region.of_flags(scale, np.asarray(unpacked(cells).any(axis=0))[hcp.clip(max=MAX_HCP)].T)


def _between_for_set(hands: HandSet, scale: Scale) -> Between:
    own = Region.of(hands.scale, [(hands.strengths & hands.scale.every_strength, hands.shapes)])
    if hands.scale is scale:
        return Between(own, Region(scale) if hands.names_cards else own)

    def with_same_hcp(region: Region) -> Region:
        strengths = (n for n in range(region.scale.size) if region.strengths >> n & 1)
        points = {region.scale.count_and_hcp(strength)[1] for strength in strengths}
        return Region.of(scale, [(scale.strengths(lambda _, hcp: hcp in points), hands.shapes)])

    may, others = with_same_hcp(own), Region.of_shapes(hands.scale, hands.shapes) - own
    return Between(may, Region(scale) if hands.names_cards else may - with_same_hcp(others))


def table_scale(scale: Scale) -> Scale:
    """The same count, with singletons valued as the conditions of a bid table value them."""
    return CONTROLS if scale.term == CONTROLS.term else AKQ_POINTS


def _singleton_gaps(scale: Scale) -> list[Numbers]:
    """Each amount, by shape, by which a bid table may count a hand higher than the relay does."""
    gaps = [0, *np.subtract(table_scale(scale).singleton, scale.singleton).tolist()]
    if not any(gaps):
        return [0]
    singletons = (LENGTHS == 1).sum(axis=1)[:, None]
    amounts = range(3 * min(gaps), 3 * max(gaps) + 1)
    return [np.clip(each, singletons * min(gaps), singletons * max(gaps)) for each in amounts]


def lowest_count(calls: Iterable[Tried], scale: Scale) -> int:
    """The least count that the calls promise. It is the same for every shape."""
    scale = table_scale(scale)
    allowed = reduce(or_, (strengths for strengths, _ in making(calls, scale).may.parts), 0)
    possible = allowed & Region.of_shapes(scale).strengths
    return scale.count_range(possible)[0] if possible else 0


@lru_cache(maxsize=1 << 10)
def _between(shows: Shows, scale: Scale) -> Between:
    if isinstance(shows, Picture):
        return reduce(or_, (_between_for_set(hands, scale) for hands in shows.sets))
    if isinstance(shows, Not):
        return Between.all_hands(scale) - _between(shows.part, scale)
    if isinstance(shows, All | Either):
        parts = (_between(part, scale) for part in shows.parts)
        return reduce(and_ if isinstance(shows, All) else or_, parts)
    try:
        flags = [shows.test(_EveryKind(scale, more)) for more in _singleton_gaps(scale)]
    except _Uncountable:
        may, must = shows.bounds()
        doubtful = _by_hcp(every_cell() & ~must, scale)
        return Between(_by_hcp(may, scale), Region.of_shapes(scale) - doubtful)
    return Between(*(Region.of_flags(scale, reduce(join, flags)) for join in (or_, and_)))


def meeting_any(conditions: Iterable[Shows], scale: Scale) -> Between:
    return reduce(or_, (_between(shows, scale) for shows in conditions), Between.no_hands(scale))


def making(calls: Iterable[Tried], scale: Scale) -> Between:
    """The hands that make all of one player's calls."""
    hands = Between.all_hands(scale)
    for tried in calls:
        # The first row that fits wins, so going up from the last, each overrules those below it.
        makers = Between.no_hands(scale)
        for shows, makes_call in reversed(tried):
            fitting = _between(shows, scale)
            makers = makers | fitting if makes_call else makers - fitting
        hands &= makers
    return hands
