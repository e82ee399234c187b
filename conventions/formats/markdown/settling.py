"""Settles the auction of each table: by its heading, by its own rows, or by asking the pair."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from conventions.call import BIDS, PASS
from conventions.errors import Unreadable
from conventions.formats.imports.choices import Place
from conventions.formats.imports.result import Question, Trouble
from conventions.formats.markdown import signs
from conventions.formats.markdown.calls import Row, level_of, only_calls
from conventions.formats.markdown.cues import (
    Cue,
    names_convention,
    role_in,
    suits_an_opening,
    topic_of,
)
from conventions.formats.markdown.frames import ANSWERS, Frame, spelt, stands_for, suits_role
from conventions.formats.markdown.items import Item, is_sequence, literal_calls, rows_of
from conventions.formats.markdown.names import Names, stems
from conventions.formats.markdown.questions import ask, sharing
from conventions.formats.markdown.rivals import Rivals
from conventions.formats.markdown.routes import START, Route, follow_all, without_last
from conventions.formats.markdown.seen import Seen

MAX_QUESTIONS = 1_000


class Table(NamedTuple):
    place: Place  # Of its first row.
    own: Sequence[Item]  # Its rows of one call.
    items: Sequence[Item]
    header: Sequence[str] = ()


def _repeats(row: Row, routes: Sequence[Route]) -> bool:
    """Whether the row is for the very call that ends these auctions."""
    (pattern,) = row.calls
    same = [route for route in routes if route.sequence and stands_for(pattern, route.sequence[-1])]
    return len(same) >= len(pattern.terms) and pattern.terms != (PASS,)


def _is_by_player(header: Sequence[str]) -> bool:
    """Whether opener has the first column, and responder the second."""
    return bool(re.match(r"(?i)open(?:er|ing)\|respon", "|".join(header)))


def _is_described(rows: Sequence[Row], frame: Frame) -> bool:
    """Whether the first row under "1NT" describes the 1NT itself."""
    if not _repeats(rows[0], frame.routes):
        return False
    if follow_all(rows[0].calls, frame.routes):  # Under "1♥/1♠", a 1♠ may be a response.
        return not frame.cue.is_after and all(_repeats(row, frame.routes) for row in rows)
    return not frame.cue.is_after or all(len(route.sequence) == 1 for route in frame.routes)


def put_below_first(items: Sequence[Item], frame: Frame, header: Sequence[str]) -> Sequence[Item]:
    """Puts the other rows below a first that repeats the heading's call. Returns what it moves."""
    own = [item for item in items if item.row]
    rows = rows_of(own)
    if len(rows) < 2 or any(map(is_sequence, own)) or not _is_described(rows, frame):
        return ()
    above, later = own[0], rows[1:]
    if any(signs.is_like_an_opening(r) or not follow_all(r.calls, frame.routes) for r in later):
        return ()
    if _is_by_player(header) and len(above.children) == 1:
        above = above.children[0]  # The columns are read in turn, while there is no choice.
    elif not signs.are_like_later_calls(later):
        return ()
    if rows_of(above.children):
        return ()
    moved = items[items.index(own[1]) :]
    above.children += moved
    return moved


def _starts_a_sequence(row: Row, items: Sequence[Item]) -> bool:
    """Whether it is the 1NT of `1NT` and `1NT-2♣`, which only an opening can be."""
    return any(
        len(other.calls) > 1 and other.calls[0].terms == row.calls[0].terms
        for other in rows_of(items)
    )


def _as_rows_suit(table: Table, frame: Frame) -> Frame:
    """The frame, unless the rows themselves tell against its auction."""
    rows = rows_of(table.own)
    illegal = [not follow_all(row.calls, frame.routes) for row in rows]
    if _is_described(rows, frame):
        before = frame.below(Cue(frame.cue.text))
        before.routes = without_last(frame.routes)
        if all(_repeats(row, frame.routes) for row in rows):
            frame.calls.update(literal_calls(table.own[0].children))
            return before
        why = f"its first row repeats the last call of {spelt(frame.routes)}"
        return before.unclear(why, before.routes, frame.routes)
    are_many = 3 * sum(illegal) > max(len(rows), 3) or all(illegal)  # One may be a slip.
    if are_many or (illegal[0] and rows[0].calls[0].terms[0] in BIDS):
        return frame.unclear(f"not all its calls can follow {spelt(frame.routes)}")
    first, second, *_ = [*table.header, "", ""]
    if not (role_in(second) or suits_role(frame.routes, role_in(first))):
        why = f"after {spelt(frame.routes)} it is the other player's turn"
        return frame.unclear(why, frame.routes)
    return frame


def _likely(rows: Sequence[Row], frame: Frame, names: Names) -> tuple[Sequence[Route], str]:
    """The auction that the heading suggests and the rows bear out, with any doubt about it."""
    ours, theirs, is_named, opening, named, above = frame.likely
    cue = next((each.cue for each in frame.lineage() if not each.cue.is_neutral), frame.cue)
    if signs.have_a_double(rows):
        return theirs if signs.double_an_opening(rows) else (), "its rows include a double"
    if ours and signs.are_like_responses(rows):
        return ours, "its rows are like responses"
    if is_named and signs.are_like_later_calls(rows) and not signs.are_like_a_defence(rows):
        return ours, "its headings speak of that opening"
    if opening and signs.answer_an_opening(rows, opening):
        return opening, "its rows are the usual responses to that opening"
    if named and signs.are_like_answers(rows, named) and suits_role(named, frame.cue.role):
        return named, "its heading names that call"
    if not (above and suits_role(above, frame.cue.role)):
        return (), ""
    if named and len(rows) == 1 and _repeats(rows[0], named):
        return above, ""  # "Stayman" is over the row for 2♣ itself.
    words = stems(topic_of(cue))
    is_new = not any(names.are_defined(follow_all(row.calls, above)) for row in rows)
    if is_new and not (words and names.having(words, above[0])):
        is_first_turn = all(len(route.sequence) == 1 for route in above)
        if is_first_turn and signs.are_of_a_kind(rows, cue):
            return above, "its heading only says what kind of calls they are"
    return (), ""


def _take_likely(rows: Sequence[Row], frame: Frame, names: Names) -> None:
    routes, doubt = _likely(rows, frame, names)
    if routes and not frame.condition and all(follow_all(row.calls, routes) for row in rows):
        for each in sharing(frame):
            each.routes = routes
        frame.doubt = doubt


def _sole(table: Table, frame: Frame) -> list[Route]:
    """The calls of a table that has one row, or only suit openings that are all of a kind."""
    rows = rows_of(table.own)
    spelling = " ".join(str(row.calls[0]) for row in rows[:4]).replace("/", " ")
    is_group = frame.routes == [START] and re.fullmatch(r"1♣ 1♦|1♥ 1♠|(?:2♦ )?2♥ 2♠", spelling)
    are_alike = len(rows) == 1 or "weak two" in frame.cue.text.lower()
    if is_group and (are_alike or spelling[0] == "1"):
        return follow_all(only_calls(spelling.replace(" ", "/")), [START])
    is_alone = len(rows) == 1 and not rows_of(table.own[0].children)
    return follow_all(rows[0].calls, frame.routes) if is_alone else []


class Settler:
    """Takes the tables of an import in order."""

    def __init__(
        self,
        answers: Mapping[Place, str],
        seen: Seen,
        rivals: Rivals,
        report: Callable[[Item, str, Trouble], None],
    ) -> None:
        self.answers, self.seen, self.rivals, self.report = answers, seen, rivals, report
        self.questions: list[Question] = []

    def settled(self, table: Table, frame: Frame) -> Frame:
        """The frame that the table's rows follow, once any question is asked or answered."""
        heading = frame
        if not (frame.routes or frame.question):
            _take_likely(rows_of(table.own), frame, self.seen.names)
        if frame.routes and not frame.is_answered:
            frame = _as_rows_suit(table, frame)
        elif not (frame.routes or frame.is_contested or frame.condition):
            frame = self._as_openings(table, frame)
        frame.calls.update(literal_calls(table.own))
        self.seen.has_had_table(
            heading if heading.has_calls and frame.routes else frame, _sole(table, frame)
        )
        if frame.routes and frame.styles and not frame.is_answered:
            self._among_rivals(table, frame)
        elif frame.routes and frame.doubt:
            self._doubt(table, [*sharing(frame)])
        elif not (frame.routes or frame.question):
            self.ask(table, [*sharing(frame)])
        return frame

    def _as_openings(self, table: Table, frame: Frame) -> Frame:
        """The frame of a table with no auction, which starts the bidding if it plainly does."""
        rows, cues = rows_of(table.own), [each.cue for each in frame.lineage()]
        first = rows[0].calls[0]
        is_low = first.ours and level_of(first.terms[0]) == 1
        is_lowest = literal_calls(table.own)[:1] == [BIDS[0]]  # Nothing comes before 1♣.
        is_sure = is_lowest or (is_low and _starts_a_sequence(rows[0], table.items))
        is_free = not any(cue.sequences or cue.role for cue in cues)
        is_free &= not ANSWERS.search(frame.cue.wording)
        if is_free and _is_by_player(table.header) and table.own[0].children:
            is_sure |= is_low or suits_an_opening(frame.cue.text)
        is_sure |= is_free and signs.are_named_openings(rows, frame.cue.text)
        is_likely = is_free and not (self.seen.recent or names_convention(frame.cue.text))
        if not (is_sure or (is_likely and signs.are_like_openings(rows))):
            return frame
        frame = frame.below(Cue(frame.cue.text))
        frame.routes = [START] if all(frame.scope) else []
        frame.doubt = "" if is_sure else "no heading gives its auction"
        return frame

    def _doubt(self, table: Table, frames: Sequence[Frame]) -> None:
        """Lists a table whose auction was chosen, and lets the pair give another."""
        frame = frames[0]
        taken, why, frame.doubt = spelt(frame.routes), frame.doubt, ""
        frame.offers = [taken, *frame.offers]
        if not self.ask(table, frames, taken):
            where = f"after {taken}" if frame.has_calls else "as the openings"
            self.report(table.own[0], f"its table is read {where}: {why}", Trouble.DOUBT)

    def _among_rivals(self, table: Table, frame: Frame) -> None:
        """Lets the first of the tables for several styles stand, and asks about the others."""
        routes = frame.routes
        frames = [*takewhile(lambda each: each.styles and each.routes == routes, frame.lineage())]
        lost = self.rivals.lost(frame)
        if not lost:
            if self.rivals.is_first(frame):
                frame.doubt = "it is the first of the tables for different ranges or styles"
            if frame.doubt:
                self._doubt(table, frames)
            return
        why = f"{spelt(lost)} has an earlier table for another range or style"
        for each in frames:
            each.unclear(why, routes)
        kept = [route for route in routes if route not in lost]
        if not self.ask(table, frames, lost=lost) and kept:
            self.report(table.own[0], f"read only after {spelt(kept)}: {why}", Trouble.DOUBT)
            for each in frames:
                each.routes, each.question = kept, None

    def ask(
        self, table: Table, frames: Sequence[Frame], taken: str = "", lost: Sequence[Route] = ()
    ) -> bool:
        """Asks for the auction that the frames share. Returns whether the pair has given it."""
        if len(self.questions) >= MAX_QUESTIONS:
            raise Unreadable(f"More than {MAX_QUESTIONS:,} tables have no clear auction.")
        typed = self.answers.get(table.place)
        question = ask(table.place, table.own, frames, typed, self.rivals.held(lost))
        self.questions.append(question._replace(taken="" if question.is_answered else taken))
        return question.is_answered
