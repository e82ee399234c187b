"""A reviewed set of boards, laid out for its page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from conventions.auction import EAST, SEATS, WEST, Auction, Seat
from conventions.board import EAST_WEST, EVERYBODY, NOBODY, NORTH_SOUTH, Board
from conventions.call import PASS, Call
from conventions.deals.checking import Doubt, Verdict
from conventions.deals.review import Review, players_in, review
from conventions.formats.boards import has_boards, read_boards
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.notation import with_symbols
from explorer.forms import ReviewForm
from explorer.location import Location
from explorer.pages.links import add_url

PER_PAGE = 40
MOST_LISTED = 200  # Of players' names, and of corrupt boards.
VULNERABLE = {NOBODY: "Nobody", NORTH_SOUTH: "N–S", EAST_WEST: "E–W", EVERYBODY: "Both"}


class SeatAtTable(NamedTuple):
    seat: Seat
    name: str
    hand: Hand | None
    ours: bool
    vulnerable: bool


class SheetCall(NamedTuple):
    """One call of a board's auction, with what there is to say of it."""

    seat: Seat
    call: Call
    meaning: str  # Empty for their calls, and for a pass that the notes do not mention.
    alert: str | None  # What was said at the table.
    departs: bool
    doubt: Doubt | None  # Why it could not be checked.


@dataclass(frozen=True)
class Sheet:
    """One reviewed board."""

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
                seat,
                name=board.players.get(seat, ""),
                hand=board.hands.get(seat),
                ours=seat in side,
                vulnerable=seat in board.vulnerable,
            )
            for seat in SEATS
        ]

    @cached_property
    def calls(self) -> list[SheetCall]:
        review = self.review
        meanings = review.meanings()
        departs = len(review.departure.before.calls) if review.departure else None
        doubts = {len(made.before.calls): made.cause for made in review.replayed.unchecked}
        calls = []
        for index, call in enumerate(review.board.calls):
            meaning = meanings.get(index, "")
            if meaning is None:
                meaning = "" if call == PASS else "No agreement"
            alert = review.board.alerts.get(index)
            calls.append(
                SheetCall(
                    review.compass(review.auction.seat_of(index)),
                    call,
                    meaning,
                    alert=alert and with_symbols(alert),
                    departs=index == departs,
                    doubt=doubts.get(index),
                )
            )
        return calls

    def explained(self) -> list[SheetCall]:
        """The calls to say something of. Of passes unchecked for one cause, the first will do."""
        explained = []
        told: set[Doubt] = set()
        for made in self.calls:
            if made.meaning or made.alert or (made.doubt and made.doubt not in told):
                explained.append(made)
            if made.doubt:
                told.add(made.doubt)
        return explained

    def rounds(self) -> list[list[SheetCall | None]]:
        """The calls in rows of four, with West's first."""
        cells: list[SheetCall | None] = [None] * (self.review.board.dealer or 0)
        cells += self.calls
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
        return self.example_form(self.review.title)

    def example_form(self, title: str, back: str = "") -> str:
        """The admin's form, filled in. An example needs both hands and an auction."""
        review = self.review
        if len(review.hands) < 2 or not review.board.calls:
            return ""
        return add_url(
            self.location,
            back,
            "example",
            title=title,
            west=str(review.hands[WEST]),
            east=str(review.hands[EAST]),
            auction=review.auction.slug,
            vul=review.auction.vul.value,
        )


class ReviewResults(NamedTuple):
    sheets: list[Sheet]  # Those on this page.
    paged: "Page[Review]"
    total: int
    counts: list[tuple[Verdict, int]]
    lacks_promises: bool  # Whether any call went unchecked for having only words.
    seats: str
    player: str
    names: list[str]  # The players who can be chosen.
    nobody: bool  # The chosen player played none of the boards.
    show: str  # The one verdict whose boards are shown, or "" for all.
    empty: list[str]  # Which of the texts held no board, when there were two.
    corrupt: Sequence[object]
    corrupt_count: int
    more_corrupt: bool  # Not all of them are listed.
    carried: str


def _players(boards: Sequence[Board], typed: str) -> tuple[str, list[str]]:
    """The typed name as the file spells it, and the names to offer."""
    names = players_in(boards)[:MOST_LISTED]
    for name in names:
        if name.casefold() == typed.casefold():
            return name, names
    return typed, [typed, *names] if typed else names


def review_results(location: Location, form: ReviewForm) -> ReviewResults:
    """Reviews the boards that were sent, and lays out one page of them. Raises BridgeError."""
    texts = form.texts
    boards, corrupt = read_boards(*texts.values())
    form.check_side()
    reviews = review(location.system, boards, form.seats, form.player)
    counts = Counter(reviewed.verdict for reviewed in reviews)
    chosen = [reviewed for reviewed in reviews if reviewed.verdict == form.verdict]
    paged = Paginator(chosen or reviews, PER_PAGE).get_page(form.page)
    player, names = _players(boards, form.player)
    return ReviewResults(
        sheets=[Sheet(location, reviewed) for reviewed in paged],
        paged=paged,
        total=len(boards),
        counts=[(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]],
        lacks_promises=any(
            call.cause is Doubt.NO_CONDITION for each in reviews for call in each.replayed.unchecked
        ),
        seats=form.seats,
        player=player,
        names=names,
        nobody=bool(boards) and counts[Verdict.ABSENT] == len(boards),
        show=form.verdict if chosen else "",
        empty=[name for name, text in texts.items() if len(texts) > 1 and not has_boards(text)],
        corrupt=corrupt[:MOST_LISTED],
        corrupt_count=len(corrupt),
        more_corrupt=len(corrupt) > MOST_LISTED,
        carried=form.carried(),
    )
