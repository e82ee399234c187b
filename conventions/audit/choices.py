"""Shares one player's hands out among the calls of a position."""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from conventions.audit.candidates import Candidates, cached_bounds
from conventions.call import Call
from conventions.computed.judgement import Judgement
from conventions.condition.terms import All
from conventions.sets.cells import as_dealt, every_cell
from conventions.sets.first_match import first_met
from conventions.sets.shows import Shows
from conventions.system import Position
from conventions.system.agreement import Agreement
from conventions.system.inference import Trial, cells_making


class Share(NamedTuple):
    """The cells of the hands that get as far as one condition, and meet it."""

    agreement: Agreement
    call: Call
    shows: Shows
    may: int
    must: int
    too_late: bool  # It comes after `#USE judgement`, which takes every hand that is left.


class _Taken:
    """Cells cannot tell whether a hand has a stopper. But two rows may both ask for that one."""

    def __init__(self) -> None:
        # By the terms that cells do not settle: where each hand that meets them has been taken.
        self._cells: dict[frozenset[Shows], int] = {}

    def before(self, shows: Shows) -> int:
        """The cells in which earlier rows take all this row's hands. Rows must come in order."""
        cells, unsettled = every_cell(), set()
        for part in shows.parts if isinstance(shows, All) else (shows,):
            may, must = cached_bounds(part)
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
    def __init__(self, position: Position, hands: Candidates) -> None:
        self.position, self.hands = position, hands
        is_asked = position.enquiry is not None and not position.enquiry.is_over
        self.relay = next((a for a in position.agreements if a.counts_hands and is_asked), None)
        self.shares: list[Share] = []
        may_be_left, must_be_left, too_late = hands.may, hands.must, False
        taken = _Taken()
        for agreement in position.agreements:
            too_late = too_late or isinstance(agreement, Judgement)
            for reading in () if agreement is self.relay else agreement.readings():
                if (shows := reading.shows) is None:
                    continue
                may, must = (0, 0) if too_late else cached_bounds(shows)
                reaching = may & may_be_left
                if reaching and may != must:
                    reaching &= ~taken.before(shows)
                cells = reaching, must & must_be_left
                self.shares.append(Share(agreement, reading.call, shows, *cells, too_late))
                may_be_left ^= may_be_left & must
                must_be_left ^= must_be_left & may
        self._left = may_be_left, must_be_left

    def reached(self, indices: Collection[int], size: int, evenly: bool) -> set[int]:
        """Those of these shares that take a hand, when so many are dealt from their cells.

        One batch goes down all the rows, so that no row costs a trip past those before it.
        """
        cells = as_dealt(reduce(or_, (self.shares[index].may for index in indices)))
        batch = Candidates(cells, 0, self.hands.calls).deal(size, evenly)
        rivals = [index for index in range(max(indices) + 1) if self.shares[index].may & cells]
        met = np.unique(first_met([self.shares[index].shows for index in rivals], batch))
        return {rivals[place] for place in met if place < len(rivals)}.intersection(indices)

    def making(self, call: Call) -> Candidates:
        """A call with no condition narrows nothing."""
        hands = self.hands
        if self.relay and any(reading.shows for reading in self.relay.readings_of(call)):
            tried = self.position.tried_for(call)
            return Candidates(hands.may & cells_making(tried), 0, (*hands.calls, tried))
        may, must, last = 0, 0, 0
        for count, share in enumerate(self.shares, 1):
            if share.call == call:
                may, must, last = may | share.may, must | share.must, count
        tried = tuple(Trial(share.shows, share.call == call) for share in self.shares[:last])
        return Candidates(may, must, (*hands.calls, tried)) if tried else hands

    def left_over(self, within: Shows) -> Candidates:
        """Those of the hands with no call that meet a further condition."""
        tried = tuple(Trial(share.shows, False) for share in self.shares if not share.too_late)
        may, must = cached_bounds(within)
        calls = (*self.hands.calls, (*tried, Trial(within, True)))
        return Candidates(self._left[0] & may, self._left[1] & must, calls)

    @property
    def may_leave_a_hand(self) -> bool:
        """A relay has a call for every hand, and a position without conditions only explains."""
        return bool(self.shares and self._left[0] and not self.relay)
