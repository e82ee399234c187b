"""Shares one player's hands out among the calls of a position."""

from typing import NamedTuple

from conventions.agreement import Agreement, Shows
from conventions.audit.candidates import Candidates, cached_bounds
from conventions.call import Call
from conventions.judgement import Judgement
from conventions.ranges import first_match
from conventions.relay import RelayState
from conventions.relay.endings import Phase
from conventions.shown import tried_for
from conventions.system import Position


class Share(NamedTuple):
    """The cells of the hands that get as far as one condition, and meet it."""

    agreement: Agreement
    call: Call
    shows: Shows
    may: int
    must: int
    too_late: bool  # It comes after `#USE judgement`, which takes every hand that is left.


class Choices:
    def __init__(self, position: Position, hands: Candidates) -> None:
        self.position, self.hands = position, hands
        relay = position.find(RelayState)
        self.relay = relay if relay and relay.phase is not Phase.OFF else None
        self.shares: list[Share] = []
        may_be_left, must_be_left, too_late = hands.may, hands.must, False
        for agreement in position.agreements:
            too_late = too_late or isinstance(agreement, Judgement)
            for reading in () if agreement is self.relay else agreement.readings():
                if (shows := reading.shows) is None:
                    continue
                may, must = (0, 0) if too_late else cached_bounds(shows)
                cells = may & may_be_left, must & must_be_left
                self.shares.append(Share(agreement, reading.call, shows, *cells, too_late))
                may_be_left ^= may_be_left & must
                must_be_left ^= must_be_left & may
        self._left = may_be_left, must_be_left

    def reaching(self, index: int) -> Candidates:
        *earlier, share = self.shares[: index + 1]
        tried = (*((each.shows, False) for each in earlier), (share.shows, True))
        return Candidates(share.may, share.must, (*self.hands.calls, tried))

    def making(self, call: Call) -> Candidates:
        """A call with no condition narrows nothing."""
        hands = self.hands
        if self.relay and any(reading.shows for reading in self.relay.readings_of(call)):
            tried = tried_for(self.position, call)
            return Candidates(hands.may & first_match(tried), 0, (*hands.calls, tried))
        may, must, last = 0, 0, 0
        for count, share in enumerate(self.shares, 1):
            if share.call == call:
                may, must, last = may | share.may, must | share.must, count
        tried = tuple((share.shows, share.call == call) for share in self.shares[:last])
        return Candidates(may, must, (*hands.calls, tried)) if tried else hands

    def left_over(self, within: Shows) -> Candidates:
        """Those of the hands with no call that meet a further condition."""
        tried = tuple((share.shows, False) for share in self.shares if not share.too_late)
        may, must = cached_bounds(within)
        calls = (*self.hands.calls, (*tried, (within, True)))
        return Candidates(self._left[0] & may, self._left[1] & must, calls)

    @property
    def may_leave_a_hand(self) -> bool:
        """A relay has a call for every hand, and a position without conditions only explains."""
        return bool(self.shares and self._left[0] and not self.relay)
