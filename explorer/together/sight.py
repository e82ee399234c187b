"""What one player can see of a board that is being bid: their own hand, and the calls."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from conventions.auction import SEATS, Auction, Seat, Vulnerability
from conventions.bidding import Bidding
from conventions.call import PASS, Call
from conventions.deals.opponents import Opponents
from conventions.deals.their_calls import senses_of, taken_to_show
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.summary import summary_of, summary_of_made
from conventions.system import Explained, Position
from conventions.system.seats import Sense, have_called
from conventions.together.turns import taken_back
from explorer.models import TableBoard
from explorer.pages.auction import Key, cards_in_box
from explorer.together.sitting import Sitting

_VULNERABLE = {
    Vulnerability.NONE: "Nobody vulnerable",
    Vulnerability.WE: "We are vulnerable",
    Vulnerability.THEY: "They are vulnerable",
    Vulnerability.BOTH: "Both vulnerable",
}


class Column(NamedTuple):
    name: str
    seat: Seat
    vulnerable: bool


class Square(NamedTuple):
    """A place in the grid: a call, the player to call, or nothing."""

    call: Call | None = None
    is_next: bool = False


class Meaning(NamedTuple):
    who: str
    call: Call
    text: str


def _said_of(made: Explained, assumed: Sense | None) -> str:
    written, more = summary_of_made(made), taken_to_show(assumed, made.option) if assumed else ""
    return f"{written.rstrip('.')}. {more}" if written and more else written or more


@dataclass(frozen=True)
class Sight:
    """It is given no other hand, so nothing that it says can depend on one."""

    sitting: Sitting
    number: int
    hand: Hand
    bidding: Bidding
    given: int
    stamp: str

    @staticmethod
    def of(sitting: Sitting, board: TableBoard) -> "Sight":
        hand = board.hands[sitting.seat]
        return Sight(sitting, board.number, hand, board.bidding, board.given, board.stamp)

    @property
    def is_my_turn(self) -> bool:
        return not self.bidding.finished and self.bidding.player == self.sitting.seat

    @property
    def vulnerability(self) -> str:
        return _VULNERABLE[self.bidding.seen_by(self.sitting.seat).vul]

    @cached_property
    def _turns(self) -> list[tuple[Seat, Call]]:
        return [(self.bidding.dealer.after(n), call) for n, call in enumerate(self.bidding.calls)]

    @cached_property
    def columns(self) -> list[Column]:
        """From the dealer. Silent opponents are left out, unless a call was made for them."""
        sitting, bidding = self.sitting, self.bidding
        they_count = sitting.opponents or any(
            call != PASS for seat, call in self._turns if seat not in sitting.side
        )
        return [
            Column(sitting.name_at(seat), seat, seat in bidding.vulnerable)
            for seat in map(bidding.dealer.after, SEATS)
            if they_count or seat in sitting.side
        ]

    @property
    def rounds(self) -> list[tuple[Square, ...]]:
        seats = {column.seat for column in self.columns}
        squares = [Square(call) for seat, call in self._turns if seat in seats]
        if not self.bidding.finished:
            squares.append(Square(is_next=True))
        return list(zip_longest(*[iter(squares)] * len(seats), fillvalue=Square()))

    @property
    def unseen_dealer(self) -> Seat | None:
        """A silent opponent who dealt and passed. The seat of an opening may matter."""
        return None if self.columns[0].seat == self.bidding.dealer else self.bidding.dealer

    @cached_property
    def _position(self) -> Position:
        return self.sitting.location.system.position(self.bidding.seen_by(self.sitting.seat))

    @property
    def keys(self) -> list[Key]:
        """The bidding box, which does not tell the agreed calls from the others."""
        legal, url = self._position.auction.legal_calls(), self.sitting.url("board", self.number)
        return [
            Key(call, url if call in legal else "", agreed=False) for call in cards_in_box(legal)
        ]

    @property
    def calls_left(self) -> int | None:
        """How many would stand if the player took back their last. None if they may not."""
        before = taken_back(self.bidding, self.sitting.seat, self.given)
        return None if before is None else len(before.calls)

    @property
    def to_take_back(self) -> Call | None:
        return None if self.calls_left is None else self.bidding.calls[self.calls_left]

    @property
    def start(self) -> Auction:
        """The calls that were given."""
        return self._position.auction.until(self.given)

    @property
    def latest(self) -> str:
        """The last round of calls, for a screen reader."""
        return " ".join(f"{self.sitting.name_at(seat)}: {call}." for seat, call in self._turns[-4:])

    @property
    def _assumed(self) -> dict[int, Sense]:
        """What their calls are taken to show, unless that goes by a system that is out of sight."""
        them = self.sitting.location.their_system
        is_known = them or not self.sitting.table.opponents_id
        return senses_of(self._position, them) if is_known else {}

    def _meanings(self, *, ours: bool) -> list[Meaning]:
        location, position = self.sitting.location, self._position
        explained = position.explained
        if location.their_system:
            explained = Opponents(location.their_system, {}, location.system).explain(position)
        assumed = self._assumed if not ours and have_called(position.auction) else {}
        return [
            Meaning(
                self.sitting.name_at(self._turns[index][0]),
                turn.call,
                _said_of(made, assumed.get(index)),
            )
            for (index, turn), made in zip(position.auction.written(), explained, strict=True)
            if turn.ours == ours and (turn.call != PASS or (ours and made.option))
        ]

    @property
    def their_meanings(self) -> list[Meaning]:
        """Always on offer, as a player may ask at any table."""
        return self._meanings(ours=False)

    @property
    def our_meanings(self) -> list[Meaning]:
        return self._meanings(ours=True) if self.sitting.table.may_look else []

    @property
    def choices(self) -> list[Meaning]:
        """What each of the player's calls would mean, where the set allows a look."""
        if not (self.sitting.table.may_look and self.is_my_turn):
            return []
        position = self._position
        return [Meaning("", o.call, summary_of(position, o).text) for o in position.options]
