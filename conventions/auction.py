"""The laws of the auction, seen from our side of the table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cache
from typing import NamedTuple

from conventions.call import BIDS, DOUBLE, PASS, REDOUBLE, Call, Strain
from conventions.errors import Illegal
from conventions.lazy import cached_property


class Seat(IntEnum):
    """Clockwise. We sit West and East."""

    WEST = 0
    NORTH = 1
    EAST = 2
    SOUTH = 3

    def after(self, turns: int = 1) -> "Seat":
        return SEATS[(self + turns) % 4]

    @property
    def partner(self) -> "Seat":
        return self.after(2)

    @property
    def is_ours(self) -> bool:
        return self % 2 == 0

    def __str__(self) -> str:
        return self.name.title()


SEATS = WEST, NORTH, EAST, SOUTH = tuple(Seat)


class Vulnerability(StrEnum):
    NONE = "none"
    WE = "we"
    THEY = "they"
    BOTH = "both"

    @staticmethod
    def of(*, we: bool, they: bool) -> "Vulnerability":
        if we:
            return Vulnerability.BOTH if they else Vulnerability.WE
        return Vulnerability.THEY if they else Vulnerability.NONE

    @property
    def we(self) -> bool:
        return self in (Vulnerability.WE, Vulnerability.BOTH)

    @property
    def they(self) -> bool:
        return self in (Vulnerability.THEY, Vulnerability.BOTH)

    def includes(self, seat: Seat) -> bool:
        """Whether the player in this seat is vulnerable."""
        return self.we if seat.is_ours else self.they


class Turn(NamedTuple):
    """A call as system notes write it: ours, or theirs in brackets."""

    call: Call
    ours: bool = True

    @property
    def slug(self) -> str:
        return self.call.slug if self.ours else f"({self.call.slug})"

    def __str__(self) -> str:
        return str(self.call) if self.ours else f"({self.call})"


class Contract(NamedTuple):
    bid: Call
    declarer: Seat
    doubled: Call | None = None  # DOUBLE or REDOUBLE

    def __str__(self) -> str:
        doubled = {None: "", DOUBLE: " doubled", REDOUBLE: " redoubled"}[self.doubled]
        return f"{self.bid}{doubled} by {self.declarer}"


_turn = cache(Turn)  # A page writes out hundreds.


def is_over(calls: Sequence[Call]) -> bool:
    return len(calls) >= 4 and calls[-1] == calls[-2] == calls[-3] == PASS


def objection_to(calls: Sequence[Call], call: Call) -> str:
    """Why the laws forbid this call next, or "" if they allow it."""
    if is_over(calls):
        return f"{call} comes after the end of the auction"
    if call == PASS:
        return ""
    if not call.is_bid:
        return _objection_to_doubling(calls, call)
    for earlier in reversed(calls):
        if earlier.is_bid:
            if call == earlier:
                return f"{call} has already been bid"
            if call < earlier:
                return f"{call} is lower than {earlier}"
            break
    return ""


def _objection_to_doubling(calls: Sequence[Call], call: Call) -> str:
    """As `objection_to`, for a double or a redouble."""
    for turns_ago, earlier in enumerate(reversed(calls), 1):
        if earlier == PASS:
            continue
        by_opponent = turns_ago % 2 == 1
        if call == REDOUBLE:
            if not by_opponent or earlier != DOUBLE:
                return "a redouble needs an opponent's double"
        elif not earlier.is_bid:
            return "the last bid is already doubled"
        elif not by_opponent:
            return f"a side cannot double its own {earlier}"
        return ""
    if call == REDOUBLE:
        return "there is no bid to redouble"
    return "there is no bid to double"


def _legal_calls(calls: Sequence[Call]) -> list[Call]:
    if is_over(calls):
        return []
    cheapest = max(max(calls, default=PASS).rank + 1, 0)
    others = [call for call in (PASS, DOUBLE, REDOUBLE) if not objection_to(calls, call)]
    return [*others, *BIDS[cheapest:]]


@dataclass(frozen=True)
class Auction:
    """A legal auction in which it is our turn, or which is over.

    `calls` holds all four seats. Our first caller is West, so West or South deals. Where the
    opponents are to call, their pass is supplied; `then_theirs` replaces it.

    >>> from conventions.call import CALL
    >>> auction = Auction().then(CALL["1C"]).then(PASS)
    >>> auction.finished, auction.then_theirs(CALL["1H"]).slug
    (True, '1C-P-(1H)')
    """

    calls: tuple[Call, ...] = ()
    we_dealt: bool = True
    vul: Vulnerability = Vulnerability.NONE
    # The calls before this index were checked by the auction that this one extends.
    _checked: int = field(default=0, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        for index in range(self._checked, len(self.calls)):
            if objection := objection_to(self.calls[:index], self.calls[index]):
                raise Illegal(objection)
        object.__setattr__(self, "_checked", 0)
        is_our_turn = (len(self.calls) % 2 == 0) == self.we_dealt
        if not is_our_turn and not is_over(self.calls):
            object.__setattr__(self, "calls", (*self.calls, PASS))

    @staticmethod
    def of(turns: Iterable[Turn], vul: Vulnerability = Vulnerability.NONE) -> "Auction":
        """Build from written calls. Between two calls by one side, the other side passed."""
        auction, they_called = Auction(vul=vul), False
        for turn in turns:
            if they_called and not turn.ours:
                auction = auction.then(PASS)
            auction = auction.after(turn)
            they_called = not turn.ours
        return auction

    def then(self, call: Call) -> "Auction":
        """Add our next call. Raises Illegal."""
        return Auction((*self.calls, call), self.we_dealt, self.vul, _checked=len(self.calls))

    def then_theirs(self, call: Call) -> "Auction":
        """Put their call in place of the supplied pass, or let them deal. Raises Illegal."""
        if not self.calls:
            return Auction((call,), False, self.vul)
        if not self.they_may_call:
            if self.finished:
                raise Illegal(f"({call}) comes after the end of the auction")
            raise Illegal(f"it is our turn, so they cannot call {call}")
        kept = self.calls[:-1]
        return Auction((*kept, call), self.we_dealt, self.vul, _checked=len(kept))

    def after(self, turn: Turn) -> "Auction":
        """Add a call by either side. Raises Illegal."""
        return self.then(turn.call) if turn.ours else self.then_theirs(turn.call)

    def at_table(self, seat: int, vul: Vulnerability) -> "Auction":
        """An auction that the dealer opened, moved to another seat and vulnerability."""
        if seat == 1 and vul == self.vul:
            return self
        return Auction((PASS,) * (seat - 1) + self.calls, self.we_dealt == (seat % 2 == 1), vul)

    def until(self, length: int) -> "Auction":
        """The auction as it stood after so many calls by all four seats."""
        return Auction(self.calls[:length], self.we_dealt or not length, self.vul, _checked=length)

    def through(self, depth: int) -> "Auction":
        """The auction as it stood after so many calls of its `sequence`."""
        later = [index for index, _ in self.written() if index >= self.leading_passes][depth:]
        return self.until(later[0]) if later else self

    def swapped(self) -> "Auction":
        """The same table, seen from the other side."""
        calls = self.calls
        if self.they_may_call and not self.finished:
            calls = calls[:-1]  # Their pass was only supplied.
        vul = Vulnerability.of(we=self.vul.they, they=self.vul.we)
        return Auction(calls, not self.we_dealt or not calls, vul)

    def seat_of(self, index: int) -> Seat:
        return self.dealer.after(index)

    @property
    def dealer(self) -> Seat:
        return WEST if self.we_dealt else SOUTH

    @property
    def player(self) -> Seat:
        """Who is to call."""
        return self.seat_of(len(self.calls))

    @property
    def finished(self) -> bool:
        return is_over(self.calls)

    @property
    def they_may_call(self) -> bool:
        """Whether the last call is a pass of theirs that another call could replace."""
        return not self.calls or (self.calls[-1] == PASS and self.player.is_ours)

    def legal_calls(self) -> list[Call]:
        return _legal_calls(self.calls)

    def allows(self, call: Call) -> bool:
        return not objection_to(self.calls, call)

    def their_legal_calls(self) -> list[Call]:
        return _legal_calls(self.calls[:-1]) if self.they_may_call else []

    @property
    def last_bid(self) -> Call | None:
        return next((call for call in reversed(self.calls) if call.is_bid), None)

    @cached_property
    def leading_passes(self) -> int:
        return next((i for i, call in enumerate(self.calls) if call != PASS), len(self.calls))

    @property
    def opening_seat(self) -> int:
        """1 to 4: the seat that opened or, before the opening, the seat to call."""
        return self.leading_passes + 1

    @property
    def opener(self) -> Seat | None:
        if self.leading_passes == len(self.calls):
            return None
        return self.seat_of(self.leading_passes)

    def role(self, seat: Seat) -> str:
        """What a sentence calls a player: "opener", "responder" or, failing those, the seat.

        >>> from conventions.call import CALL
        >>> auction = Auction().then(PASS).then(CALL["1C"])
        >>> [auction.role(seat) for seat in SEATS]
        ['responder', 'North', 'opener', 'South']
        """
        if self.opener is None or not self.opener.is_ours or not seat.is_ours:
            return str(seat)
        return "opener" if seat == self.opener else "responder"

    def written(self) -> Iterator[tuple[int, Turn]]:
        """The calls that notes write, each with its index in `calls`."""
        for index, call in enumerate(self.calls):
            ours = (index % 2 == 0) == self.we_dealt
            if ours or call != PASS or index == 0:
                yield index, _turn(call, ours)

    @cached_property
    def sequence(self) -> tuple[Turn, ...]:
        """The written calls from the opening on: what tables and conventions match."""
        return tuple(turn for index, turn in self.written() if index >= self.leading_passes)

    def declarer_in(self, strain: Strain, ours: bool = True) -> Seat | None:
        """The player of that side who named the strain first, if either has."""
        for index, call in enumerate(self.calls):
            if call.is_bid and call.suit == strain and self.seat_of(index).is_ours == ours:
                return self.seat_of(index)
        return None

    @property
    def contract(self) -> Contract | None:
        """What would be played if everyone passed now; None before the first bid."""
        bid = self.last_bid
        if bid is None:
            return None
        index = self.calls.index(bid)
        declarer = self.declarer_in(bid.suit, self.seat_of(index).is_ours)
        assert declarer is not None
        doubles = [call for call in self.calls[index + 1 :] if call != PASS]
        return Contract(bid, declarer, doubles[-1] if doubles else None)

    @cached_property
    def slug(self) -> str:
        """The one spelling of URLs, JSON and commands: `1N-(2H)-2N`."""
        return "-".join(turn.slug for _, turn in self.written())

    def slug_with(self, call: Call) -> str:
        """The slug of `self.then(call)`, without building that auction."""
        return f"{self.slug}-{call.slug}" if self.calls else call.slug

    def __str__(self) -> str:
        return "-".join(str(turn) for _, turn in self.written())
