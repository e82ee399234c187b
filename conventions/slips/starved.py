"""Rows whose hands are taken by the rows that are tried before them.

A row that stands for several auctions is well if all its calls are fed in any one of them, and a
call is well if it is fed in any. Each row is first checked in one auction, and only those that
starve there are followed to the others.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from conventions.auction import Auction
from conventions.call import Call
from conventions.slips.losses import NEARLY_ALL, Loss, Losses
from conventions.slips.note import TypedNote, auction_before, is_pasted
from conventions.slips.priority import auctions_of, priority_fix
from conventions.slips.slip import Fix, Slip
from conventions.system import Position, Row, Source
from conventions.tables.lines import Origin
from conventions.tables.syntax import WrittenRow

SECONDS = 0.5  # Of this thread's own work, so that a busy machine checks no less.


class _Starved(NamedTuple):
    row: WrittenRow
    call: Call
    loss: Loss
    losses: Losses


class _OutOfTime(Exception):
    pass


class _Search:
    def __init__(self, note: TypedNote, seconds: float) -> None:
        self.note, self.system = note, note.system
        self.deadline = time.thread_time() + seconds
        self.seen: set[Auction] = set()
        self.fed: set[Origin] = set()
        self.fed_calls: set[tuple[Origin, Call]] = set()
        self.starved: dict[Origin, dict[Call, _Starved]] = {}

    def keep_time(self) -> None:
        if time.thread_time() > self.deadline:
            raise _OutOfTime

    def check(self, auction: Auction, *, only_to_clear: bool = False) -> None:
        """Sorts the rows of one position into the fed and the starved."""
        if auction in self.seen:
            return
        self.seen.add(auction)
        self.keep_time()
        losses = Losses(self.system.position(auction))
        shares: dict[Origin, list[tuple[WrittenRow, int]]] = defaultdict(list)
        for index, share in enumerate(losses.shares):
            entry = share.agreement
            row = self.note.written.get(entry.source) if isinstance(entry, Row) else None
            if row is None or row.origin in self.fed or not losses.fitting(index).may:
                continue
            if not only_to_clear or row.origin in self.starved:
                shares[row.origin].append((row, index))
        for origin, own in shares.items():
            self._check_row(origin, own, losses)

    def _check_row(self, origin: Origin, own: list[tuple[WrittenRow, int]], losses: Losses) -> None:
        """`own` has the index of the share for each call that the row stands for here."""
        starved, is_fed = self.starved.pop(origin, {}), True
        for row, index in own:
            self.keep_time()
            call, loss = losses.shares[index].call, losses.loss(index)
            if loss is None or _is_chosen_so(losses, call, loss):
                self.fed_calls.add((origin, call))
                starved.pop(call, None)
                if row.patterns[-1].is_general:  # Words may well take in a call that is not needed.
                    self.fed.add(origin)
                    return
                continue
            is_fed = False
            is_new = (origin, call) not in self.fed_calls and call not in starved
            is_elsewhere = any(each.losses is not losses for each in starved.values())
            is_ours = self.own_line(row, loss) and self._can_judge(row, losses.position)
            if is_new and is_ours and not is_elsewhere:
                starved[call] = _Starved(row, call, loss, losses)
        if is_fed:
            self.fed.add(origin)
        elif starved:
            self.starved[origin] = starved

    def _can_judge(self, row: WrittenRow, position: Position) -> bool:
        """A preview may lack the other auctions of another note's row, so it must have none."""
        if row.source.note == self.note.slug:
            return True
        assert position.node is not None
        is_at_home = auction_before(row).sequence == position.auction.sequence
        return is_at_home and not is_pasted(row) and auctions_of(row, position.node) == 1

    def own_line(self, row: WrittenRow, loss: Loss) -> int | None:
        """The line of this note that is starved, or else the one that starves another note's."""
        taker = loss.taker and loss.taker.agreement
        sources = [row.source, *([taker.source] if isinstance(taker, Row) else [])]
        return next((source.line for source in sources if source.note == self.note.slug), None)

    def clear_elsewhere(self) -> None:
        """Looks at the other auctions, seats and vulnerabilities of the rows that are starved."""
        for visit in self.system.walk():
            if not self.starved:
                return
            self.keep_time()
            rows = (self.note.written.get(entry.source) for entry in visit.node.rows)
            if any(row and row.origin in self.starved for row in rows):
                for situations in visit.alike().values():
                    self.check(visit.auction.at_table(*situations[0]), only_to_clear=True)

    def slips(self) -> Iterator[Slip]:
        """One for each position, since one change of order mends all its rows."""
        by_position: dict[Losses, list[_Starved]] = defaultdict(list)
        for calls in self.starved.values():
            for found in calls.values():
                by_position[found.losses].append(found)
        for losses, starved in by_position.items():
            fix = self._fix(losses, starved) if time.thread_time() < self.deadline else None
            for each in starved:
                line = self.own_line(each.row, each.loss)
                assert line is not None
                cause = self._cause(each)
                if each is starved[0]:
                    yield Slip(line, f"{cause} {_advice(each.loss, bool(fix))}", fix)
                else:
                    yield Slip(line, cause)

    def _fix(self, losses: Losses, starved: list[_Starved]) -> Fix | None:
        """It also moves rows that lose fewer hands to the same takers: they bid wrongly too."""
        sources = {each.row.source for each in starved}
        rows = (each for each in losses.position.agreements if isinstance(each, Row))
        involved = {row.reading.call for row in rows if row.source in sources}
        for taker in {each.loss.taker for each in starved}:
            if taker is None or not isinstance(taker.agreement, Row):
                return None
            losers = (s for s in losses.also_losing_to(taker) if isinstance(s.agreement, Row))
            involved |= {taker.call, *(share.call for share in losers)}
        return priority_fix(self.note, losses, involved, self.note.written, starved[0].row)

    def _cause(self, found: _Starved) -> str:
        row, call, (taker, part, has_other_takers), _ = found
        name = str(call)
        if row.source.note != self.note.slug or is_pasted(row):
            name += f" on {self.note.place(Source(0, *row.origin))}"
        if taker is None:
            return f"no hand calls {name} by this row, as it comes after #USE judgement."
        by = f"the {taker.call} of a #USE line"
        if isinstance(taker.agreement, Row):
            by = f"{taker.call} on {self.note.place(taker.agreement.source)}"
        if has_other_takers:
            by = f"earlier rows, above all {by}"
        if part is None:
            return f"the row for {name} is never used: all its hands go to {by}."
        share = "nearly all" if part >= 0.95 else f"about {round(part * 20) * 5}%"
        return f"the row for {name} loses {share} of its hands to {by}."


def _is_chosen_so(losses: Losses, call: Call, loss: Loss) -> bool:
    """Whether the writer has put the taker first by name, and left the row some hands."""
    node, auction = losses.position.node, losses.position.auction
    if loss.part is None or loss.taker is None or node is None:
        return False
    named = {each for p in node.priorities if p.scope.covers(auction) for each in p.calls}
    return loss.taker.call in named and (call in named or loss.part < NEARLY_ALL)


def _advice(loss: Loss, has_fix: bool) -> str:
    if loss.taker is None:
        return "Put that line last."
    rule = "A hand makes the first call that it fits"
    if has_fix:
        return f"{rule}, so have the narrower calls tried first."
    return f"{rule}, so put the narrower row first, or tell the two apart in their braces."


def starved_rows(note: TypedNote, seconds: float = SECONDS) -> list[Slip]:
    """The note's rows that lose all or most of their hands, and those that it starves elsewhere.

    Past the time allowed, it reports only that the check is unfinished.
    """
    search, line = _Search(note, seconds), 1
    try:
        for row in note.rows():
            if row.auction and row.readings and row.patterns[-1].ours and "{" in row.meaning:
                line = row.source.line
                search.check(auction_before(row))
        search.clear_elsewhere()
    except _OutOfTime:
        cause = (
            "there are too many auctions here to check whether earlier rows starve later ones. "
            "The system’s audit lists those that no hand reaches."
        )
        return [Slip(line, cause)]
    return list(search.slips())
