"""Checks played boards against a system.

A file has compass seats, while an Auction seats our first caller West. This module turns the table.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from conventions.auction import EAST, NORTH, WEST, Auction, Contract, Seat, Vulnerability, is_over
from conventions.board import EAST_WEST, NORTH_SOUTH, Board, Seats, tidy_name
from conventions.call import PASS
from conventions.deals.checking import Departure, Replay, Verdict, replay
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.summary import summary_of
from conventions.system import System
from conventions.wording import counted, listed

SIDES = {"NS": NORTH_SOUTH, "EW": EAST_WEST}


def side_of(board: Board, player: str) -> Seats | None:
    """The side that a player sat on. None if it was neither, or both as with robots."""
    wanted = tidy_name(player).casefold()
    seats = {seat for seat, name in board.players.items() if name.casefold() == wanted}
    return next((side for side in SIDES.values() if seats and seats <= side), None)


def players_in(boards: Iterable[Board]) -> list[str]:
    """The names that tell a side, the most frequent first."""
    names = (name for board in boards for name in board.players.values() if side_of(board, name))
    return [name for name, _ in Counter(names).most_common()]


@dataclass(frozen=True)
class Review:
    system: System
    board: Board
    side: Seats | None  # None: the pair did not play this board.

    @property
    def title(self) -> str:
        number = self.board.number
        return "Unnumbered board" if number is None else f"Board {number}"

    @cached_property
    def first_caller(self) -> Seat:
        """Our player who becomes West."""
        dealer = NORTH if self.board.dealer is None else self.board.dealer
        return dealer if self.side is None or dealer in self.side else dealer.after()

    def compass(self, seat: Seat) -> Seat:
        """Where a player of `auction` sat at the table."""
        return self.first_caller.after(seat)

    @cached_property
    def auction(self) -> Auction:
        we, they = (self.compass(seat) in self.board.vulnerable for seat in (WEST, NORTH))
        we_dealt = self.board.dealer in (None, self.first_caller)
        return Auction(self.board.calls, we_dealt, Vulnerability.of(we=we, they=they))

    @cached_property
    def hands(self) -> dict[Seat, Hand]:
        """Our hands, as West and East."""
        held = self.board.hands
        return {s: held[self.compass(s)] for s in (WEST, EAST) if self.compass(s) in held}

    @property
    def contract(self) -> Contract | None:
        """The contract, in the board's own seats. None if it is passed out or not known."""
        reached = self.auction.contract if is_over(self.board.calls) else None
        if reached is None:
            return self.board.contract
        return reached._replace(declarer=self.compass(reached.declarer))

    @cached_property
    def replayed(self) -> Replay:
        if self.side is None:
            return Replay(Verdict.ABSENT)
        return replay(self.system, self.auction, self.hands)

    @property
    def departure(self) -> Departure | None:
        return self.replayed.departure

    @property
    def verdict(self) -> Verdict:
        return self.replayed.verdict

    @property
    def finding(self) -> str:
        """The verdict in words, in the board's own seats."""
        calls = list(map(str, self.replayed.only_promised))
        if not calls:
            return self._told_verdict()
        kept = "keeps its promise" if len(calls) == 1 else "keep their promises"
        return f"{self._told_verdict()} {listed(calls)} {kept}, which is all that was checked."

    def _told_verdict(self) -> str:
        if self.departure:
            return self.departure.told_of(self.compass(self.departure.before.player))
        if self.replayed.unchecked:
            return self._told_unchecked()
        if self.verdict is Verdict.WITHIN and not is_over(self.board.calls):
            return f"{self.verdict.label} so far: the record stops before the auction ends."
        if self.verdict is Verdict.NO_AUCTION and self.board.contract:
            return f"{self.verdict.label}: only the contract is recorded, {self.board.contract}."
        return f"{self.verdict.label}."

    def _told_unchecked(self) -> str:
        unchecked = self.replayed.unchecked
        first, *others = unchecked
        told = first.told_of(self.compass(first.before.player))
        if others:
            told += f" Nor could {counted(str(len(others)), 'later call')}."
        has_bid = any(turn.ours and turn.call != PASS for _, turn in self.auction.written())
        is_confirmed = has_bid and not self.replayed.only_promised
        if is_confirmed and all(made.call == PASS for made in unchecked):
            told += " All your other calls are within the system."
        return told

    def meanings(self) -> dict[int, str | None]:
        """What each of our calls meant, by its index in the board's calls; None if not agreed."""
        meanings: dict[int, str | None] = {}
        for index, turn in self.auction.written():
            if turn.ours and self.side:
                position = self.system.position(self.auction.until(index))
                option = position.option(turn.call)
                meanings[index] = summary_of(position, option).text if option else None
        return meanings


def review(system: System, boards: Iterable[Board], seats: str, player: str = "") -> list[Review]:
    """Reviews each board. The pair sits `NS` or `EW`, or wherever the named player sat."""
    return [
        Review(system, board, side_of(board, player) if player else SIDES[seats])
        for board in boards
    ]
