"""The hands that each row of one position loses to the rows that are tried before it.

Losing many hands is often the point: 3NT is written after the raise so that it denies a fit. So
short of losing them all, a row is starved only if it names a kind of hand, and a bid that asks
much less about shape takes most of them first. Openings have no fit to deny, so there it is enough
that a much wider bid takes many.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from conventions.audit.choices import Choices, Share
from conventions.lazy import cached_property
from conventions.sets.cells import Bounds, packed, ranges_of, unpacked
from conventions.sets.first_match import first_met
from conventions.sets.sampling import NO_CARDS, number_in
from conventions.system import Inference, Position

# Parts of a row's hands. More must go where the order shows that the writer has thought about it.
_SOME, _MANY, _MOST, NEARLY_ALL = 0.1, 0.35, 0.5, 0.85
_WIDE = 0.3  # Of all shapes. A five-card suit is less, and a four-card suit is more.
_MUCH_MORE = 2
NATURAL = 3  # The fewest cards that a natural bid promises.
_DEALT, _ENOUGH = 600, 60


class Loss(NamedTuple):
    taker: Share | None  # The one that takes most. None for `#USE judgement`.
    part: float | None = None  # An estimate. None if it is certain that all the hands are lost.
    has_other_takers: bool = False


@lru_cache(maxsize=1 << 9)
def _number(cells: int) -> float:
    return number_in(cells, NO_CARDS) if cells else 0


@lru_cache(maxsize=1 << 8)
def _of_any_strength(cells: int) -> int:
    return packed(np.asarray(unpacked(cells).any(axis=(0, 1))))


class Losses:
    """One position, with the hands that the player can hold. A share is named by its index."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._fitting: dict[int, Bounds] = {}

    @cached_property
    def hands(self) -> Inference:
        return self.position.system.shown.by_player(self.position.auction)

    @cached_property
    def shares(self) -> list[Share]:
        return Choices(self.position, self.hands).shares

    def fitting(self, index: int) -> Bounds:
        """The cells of the hands that meet a share's condition, whichever call they make."""
        if index not in self._fitting:
            cells = self.hands.cells
            self._fitting[index] = self.shares[index].shows.bounds() & Bounds(cells, cells)
        return self._fitting[index]

    def width(self, index: int) -> float:
        """Roughly how many hands meet a share's condition. It is the same for either major."""
        return sum(map(_number, self.fitting(index))) / 2

    def length(self, index: int) -> int:
        """The fewest cards that a share's condition allows in the suit that it bids."""
        suit, cells = self.shares[index].call.suit, self.fitting(index).may
        return ranges_of(cells).lengths[suit][0] if suit is not None and cells else 0

    def _shapes(self, index: int) -> float:
        """The part of the player's hands whose shape a share allows."""
        cells = self.hands.cells
        return _number(_of_any_strength(self.fitting(index).may) & cells) / _number(cells)

    def _overlapping(self, index: int) -> list[int]:
        own = self.fitting(index).may
        return [at for at in range(index) if self.shares[at].may & own]

    def loss(self, index: int) -> Loss | None:
        """What a share loses to other calls, if it is starved."""
        share, own = self.shares[index], self.fitting(index).may
        if not own:
            return None
        if share.too_late:
            return Loss(None)
        earlier = self._overlapping(index)
        if not earlier:
            return None
        if not share.may and all(self.shares[at].call != share.call for at in earlier):
            taker = max(earlier, key=lambda at: _number(self.shares[at].may & own))
            return Loss(self.shares[taker], has_other_takers=len(earlier) > 1)
        too_many = self._too_many(earlier[0], index)
        if self._at_risk(index, earlier) < too_many:
            return None
        wider = [at for at in earlier if self._is_wider(at, index)]
        if self._at_risk(index, wider) < too_many:
            return None
        taken = self._dealt(index, earlier)
        part = sum(taken.get(at, 0) for at in wider)
        if part < too_many:
            return None
        taker = max(wider, key=lambda at: taken.get(at, 0))
        return Loss(self.shares[taker], part, has_other_takers=taken[taker] < part)

    def also_losing_to(self, taker: Share) -> Iterator[Share]:
        """The narrower shares that lose some hands to this one, though they may not be starved."""
        at = self.shares.index(taker)
        for index in range(at + 1, len(self.shares)):
            if self.width(at) > self.width(index) > 0 and self._at_risk(index, [at]) > _SOME:
                yield self.shares[index]

    def _too_many(self, first: int, index: int) -> float:
        """The part that a share may not lose, given the first that could take any."""
        bids = [share.call for share in self.shares[first : index + 1] if share.call.is_bid]
        is_from_the_lowest_up = bids == sorted(bids)
        if self.position.auction.sequence:
            return _MOST if is_from_the_lowest_up else NEARLY_ALL
        return _MANY if is_from_the_lowest_up else _MOST

    def _is_wider(self, at: int, index: int) -> bool:
        """Whether an earlier share is a general case, of which this one is a special case."""
        wide, narrow = self.shares[at].call, self.shares[index].call
        if not wide.is_bid or wide == narrow:
            return False
        if sequence := self.position.auction.sequence:
            is_ours = any(turn.ours and turn.call.suit == wide.suit for turn in sequence)
            if is_ours and wide.suit not in (None, narrow.suit):
                return False  # A fit comes before a new suit.
            may, must = self.fitting(at)
            if may != must:
                return False  # It asks for something that cells do not show, such as a stopper.
            if self._shapes(at) < _MUCH_MORE * self._shapes(index):
                return False
        return self._shapes(at) >= _WIDE and self.width(at) >= _MUCH_MORE * self.width(index)

    def _at_risk(self, index: int, takers: list[int]) -> float:
        """The part of a share's cells in which these others may take hands."""
        own, cells = self.fitting(index).may, 0
        for at in takers:
            cells |= self.shares[at].may & own
        return _number(cells) / _number(own)

    def _dealt(self, index: int, earlier: list[int]) -> dict[int, float]:
        """The part of its hands that each earlier share takes, when hands that fit are dealt."""
        batch = self.hands.meeting(self.shares[index].shows).trawl(_DEALT)
        if len(batch) < _ENOUGH:
            return {}
        met = Counter(first_met([self.shares[at].shows for at in earlier], batch).tolist())
        return {at: met[place] / len(batch) for place, at in enumerate(earlier)}
