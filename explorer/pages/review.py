"""A reviewed board, laid out for its page."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from conventions.auction import EAST, SEATS, WEST, Auction, Seat
from conventions.board import EAST_WEST, EVERYBODY, NOBODY, NORTH_SOUTH
from conventions.call import PASS, Call
from conventions.deals.checking import Doubt
from conventions.deals.review import Review
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.notation import with_symbols
from explorer.location import Location
from explorer.pages.links import add_url

VULNERABLE = {NOBODY: "Nobody", NORTH_SOUTH: "N–S", EAST_WEST: "E–W", EVERYBODY: "Both"}


class SeatAtTable(NamedTuple):
    seat: Seat
    name: str
    hand: Hand | None
    ours: bool
    vulnerable: bool


class Made(NamedTuple):
    seat: Seat
    call: Call
    meaning: str  # Empty for their calls, and for a pass that the notes do not mention.
    alert: str | None  # What was said at the table.
    departs: bool
    doubt: Doubt | None  # Why it could not be checked.


@dataclass(frozen=True)
class Sheet:
    location: Location
    review: Review

    @property
    def conditions(self) -> str:
        board = self.review.board
        dealer = "" if board.dealer is None else f"{board.dealer} deals · "
        return f"{dealer}{VULNERABLE[board.vulnerable]} vulnerable"

    @property
    def players(self) -> list[SeatAtTable]:
        board, side = self.review.board, self.review.side or ()
        return [
            SeatAtTable(
                s, board.players.get(s, ""), board.hands.get(s), s in side, s in board.vulnerable
            )
            for s in SEATS
        ]

    @cached_property
    def made(self) -> list[Made]:
        review, meanings, made = self.review, self.review.meanings(), []
        departs = len(review.departure.before.calls) if review.departure else None
        doubts = {len(u.before.calls): u.cause for u in review.replayed.unchecked}
        for index, call in enumerate(review.board.calls):
            unagreed = index in meanings and meanings[index] is None and call != PASS
            meaning = "No agreement" if unagreed else meanings.get(index) or ""
            alert = review.board.alerts.get(index)
            seat = review.compass(review.auction.seat_of(index))
            said = alert and with_symbols(alert)
            made.append(Made(seat, call, meaning, said, index == departs, doubts.get(index)))
        return made

    def explained(self) -> list[Made]:
        """The calls to say something of. Of passes unchecked for one cause, the first will do."""
        explained, told = [], set[Doubt | None]([None])
        for made in self.made:
            if made.meaning or made.alert or made.doubt not in told:
                explained.append(made)
                told.add(made.doubt)
        return explained

    def rounds(self) -> list[list[Made | None]]:
        """In columns from West."""
        cells: list[Made | None] = [None] * (self.review.board.dealer or 0)
        cells += self.made
        cells += [None] * (-len(cells) % 4)
        return [cells[start : start + 4] for start in range(0, len(cells), 4)]

    def _url(self, auction: Auction) -> str:
        return replace(self.location, auction=auction, hands=self.review.hands).here

    @property
    def url(self) -> str:
        return self._url(self.review.auction)

    @property
    def finding_url(self) -> str:
        """The auction just before the call that the finding names."""
        replayed = self.review.replayed
        if replayed.departure:
            return self._url(replayed.departure.before)
        return self._url(replayed.unchecked[0].before) if replayed.unchecked else ""

    @property
    def example_url(self) -> str:
        """The admin's form, filled in. An example needs both hands and an auction."""
        review = self.review
        if len(review.hands) < 2 or not review.board.calls:
            return ""
        return add_url(
            self.location,
            "",
            "example",
            title=review.title,
            west=str(review.hands[WEST]),
            east=str(review.hands[EAST]),
            auction=review.auction.slug,
            vul=review.auction.vul.value,
        )
