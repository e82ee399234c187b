"""Shares one player's hands out among the calls of a position."""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from conventions.call import Call
from conventions.computed.judgement import Judgement
from conventions.condition.compound import All
from conventions.sets.cells import NO_HANDS, Bounds, as_dealt, every_cell
from conventions.sets.first_match import Sieve, first_met
from conventions.sets.shows import Shows, bounds_of
from conventions.system import Position, Row
from conventions.system.agreement import Agreement
from conventions.system.inference import Inference, Trawl, Trial, cells_making


class Share(NamedTuple):
    """The cells of the hands that get as far as one condition, and meet it."""

    agreement: Agreement
    call: Call
    shows: Shows
    may: int
    must: int
    too_late: bool  # It comes after `#USE judgement`, which takes every hand that is left.


class _Taken:
    """Finds the hands that earlier rows take, where cells alone cannot tell.

    Cells do not say whether a hand has a stopper, but two rows may both ask for that one.
    """

    def __init__(self) -> None:
        # By the terms that cells do not settle: where each hand that meets them has been taken.
        self._cells: dict[frozenset[Shows], int] = {}

    def before(self, shows: Shows) -> int:
        """The cells in which earlier rows take all this row's hands. Rows must come in order."""
        cells, unsettled = every_cell(), set()
        parts = shows.parts if isinstance(shows, All) else (shows,)
        for part in parts:
            may, must = bounds_of(part)
            if may == must:
                cells &= must
            else:
                unsettled.add(part)
        terms = frozenset(unsettled)
        looser = [terms, *(frozenset({term}) for term in terms)]
        taken = reduce(or_, (self._cells.get(each, 0) for each in looser))
        self._cells[terms] = self._cells.get(terms, 0) | cells
        return taken


class Choices:
    """One player's hands at one position, and the share of them that each condition takes."""

    def __init__(self, position: Position, hands: Inference) -> None:
        self.position, self.hands = position, hands
        self._answers = _enquiry_answers(position)
        self.shares: list[Share] = []
        sieve, taken, too_late = Sieve(hands.bounds), _Taken(), False
        for agreement in position.agreements:
            too_late = too_late or isinstance(agreement, Judgement)
            if agreement is self._answers:
                continue
            for reading in agreement.readings():
                shows = reading.shows
                if shows is None:
                    continue
                bounds = NO_HANDS if too_late else bounds_of(shows)
                may, must = sieve.take(bounds)
                if may and bounds.may != bounds.must:
                    may &= ~taken.before(shows)
                self.shares.append(Share(agreement, reading.call, shows, may, must, too_late))
        self._left = sieve.left
        self._answered = self._answers.takes_only if self._answers else None

    def reached(self, indices: Collection[int], trawl: Trawl) -> set[int]:
        """Those of these shares that take a hand, when hands are dealt from their cells.

        One batch goes down all the rows, so that no row costs a trip past those before it.
        """
        cells = as_dealt(reduce(or_, (self.shares[index].may for index in indices)))
        hands = Inference(self.hands.calls, sifted=Bounds(may=cells, must=0))
        batch = hands.trawl(trawl.size, evenly=trawl.evenly)
        rivals = [index for index in range(max(indices) + 1) if self.shares[index].may & cells]
        met = np.unique(first_met([self.shares[index].shows for index in rivals], batch))
        return {rivals[place] for place in met if place < len(rivals)}.intersection(indices)

    def making(self, call: Call) -> Inference:
        """The hands that make the call. One with no condition narrows nothing."""
        hands = self.hands
        if self._answers and any(reading.shows for reading in self._answers.readings_of(call)):
            tried = self.position.tried_for(call)
            return hands.then(tried, Bounds(may=hands.cells & cells_making(tried), must=0))
        may, must, last = 0, 0, 0
        for count, share in enumerate(self.shares, 1):
            if share.call == call:
                may, must, last = may | share.may, must | share.must, count
        promises = self._promises(call)
        for promise in promises:
            kept = hands.bounds & bounds_of(promise)
            may, must = may | kept.may, must | kept.must
        tried = (
            *(Trial(promise, makes_call=True) for promise in promises),
            *(Trial(share.shows, share.call == call) for share in self.shares[:last]),
        )
        return hands.then(tried, Bounds(may, must)) if tried else hands

    def _promises(self, call: Call | None = None) -> list[Shows]:
        """Those of one call, or of all."""
        readings = (each.reading for each in self.position.agreements if isinstance(each, Row))
        return [r.promise for r in readings if r.promise and call in (None, r.call)]

    def left_over(self, within: Shows) -> Inference:
        """Those of the hands with no call that meet a further condition."""
        rivals = [Trial(s.shows, makes_call=False) for s in self.shares if not s.too_late]
        rivals += [Trial(promise, makes_call=False) for promise in self._promises()]
        if self._answered:
            rivals.append(Trial(self._answered, makes_call=False))
        tried = (*rivals, Trial(within, makes_call=True))
        return self.hands.then(tried, self._left & bounds_of(within))

    @property
    def may_leave_a_hand(self) -> bool:
        """Whether a hand may have no call here.

        Most enquiries have an answer for every hand. A position without conditions only explains.
        """
        return bool(self._left.may and (self._answered if self._answers else self.shares))


def _enquiry_answers(position: Position) -> Agreement | None:
    """The agreement of an enquiry that is under way. It needs no shares, as it counts its hands."""
    for agreement in position.agreements:
        if agreement.counts_hands and position.enquiry and not position.enquiry.is_over:
            return agreement
    return None
