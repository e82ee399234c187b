"""A finished board, laid out for one player's page."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.utils.formats import date_format

from conventions.auction import SEATS
from conventions.call import PASS, Call
from conventions.deals.checking import Verdict
from conventions.lazy import cached_property
from conventions.summary import summary_of
from conventions.system.agreement import Reading
from conventions.system.reasons import reason_for_choice, reasons_against
from conventions.together.marks import Mark, Marked
from conventions.wording import capitalised, counted
from explorer.location import Location
from explorer.models import Note
from explorer.models.members import new_token
from explorer.pages.links import edit_url
from explorer.pages.offers import Offers
from explorer.pages.review import SeatAtTable, Sheet
from explorer.pages.step import Link
from explorer.together.finished import Finished
from explorer.together.practising import counted_miss
from explorer.together.sight import Sight

_LABELS = {
    Mark.DEPARTS: "Left the notes",
    Mark.CHANGED: "Notes changed",
    Mark.OUTDATED: "Notes changed",
    Mark.FOLLOWS: "After the departure",
    Mark.UNCHECKED: "Not checked",
    Mark.PROMISED: "Keeps its promise",
    Mark.FREE: "Free choice",
    Mark.GIVEN: "Given",
    Mark.SUGGESTED: "Suggested",
}
# A pass with no meaning is listed only where there is something to say against it.
_ALWAYS_LISTED = (Mark.DEPARTS, Mark.CHANGED, Mark.OUTDATED, Mark.UNCHECKED, Mark.SUGGESTED)


class Headline(NamedTuple):
    text: str
    verdict: Verdict  # For its colour, as in a review.


class Instead(NamedTuple):
    """The call that the notes choose, where another was made."""

    call: Call
    meaning: str


class CallLine(NamedTuple):
    who: str
    call: Call
    meaning: str
    url: str  # The explorer, just after it.
    mark: Mark | None = None  # None for an opponent's.
    instead: Instead | None = None
    remarks: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    edit_url: str = ""
    is_in_practice: bool = False

    @property
    def label(self) -> str:
        return _LABELS.get(self.mark, "") if self.mark else ""

    @property
    def notes_changed(self) -> bool:
        return self.mark in (Mark.CHANGED, Mark.OUTDATED)


class CommentLine(NamedTuple):
    pk: int
    who: str
    at: datetime
    text: str
    is_own: bool


def _does(call: Call) -> str:
    return "pass" if call == PASS else f"call {call}"


def _meaning(made: Marked, call: Call) -> str:
    option = made.checked.position.option(call)
    return summary_of(made.checked.position, option).text if option else ""


def _own_reading(made: Marked, call: Call) -> Reading | None:
    """The meaning for which the notes give this hand the call, if they do."""
    return made.choice.reading if call == made.choice.call else None


def _instead(made: Marked) -> Instead | None:
    call, reading = made.choice.call, made.choice.reading
    is_in_question = made.mark in (Mark.DEPARTS, Mark.CHANGED, Mark.OUTDATED, Mark.UNCHECKED)
    if call is None or call == made.call or not is_in_question:
        return None
    return Instead(call, _meaning(made, call) or (reading.meaning if reading else ""))


def _reasons(made: Marked) -> list[str]:
    checked, reading = made.checked, made.choice.reading
    if made.mark is Mark.DEPARTS and checked.departure:
        if reading is None:
            reasons = [checked.departure.why]
        else:
            reasons = reasons_against(checked.position, made.hand, made.call, reading)
        remark = made.choice.remark
        return reasons if any(remark in reason for reason in reasons) else [*reasons, remark]
    if made.mark is Mark.UNCHECKED:
        why = reason_for_choice(reading, made.hand) if reading and reading.shows else ""
        return [why, f"{capitalised(str(checked.doubt))}."]
    if made.mark is Mark.FOLLOWS:
        chosen = made.choice.call
        ruling = f"they {_does(chosen)}" if chosen else "they have no call for it"
        return [f"Not marked, as the notes now take this for another hand: {ruling}."]
    if made.mark is Mark.CHANGED and checked.departure:
        return [f"By today’s notes: {why}" if (why := checked.departure.why) else ""]
    return []


def _remarks(made: Marked) -> tuple[str, ...]:
    remarks = _reasons(made)
    if made.notes_changed:
        remarks.append(f"At the time, the notes chose {made.chosen_then or 'no call'}.")
    return tuple(filter(None, remarks))


@dataclass(frozen=True)
class Result:
    finished: Finished

    @cached_property
    def _in_explorer(self) -> Location:
        """The whole deal, turned so that the pair sits West and East."""
        review = self.finished.review
        hands = {seat: review.board.hands[review.compass(seat)] for seat in SEATS}
        return replace(self.finished.sitting.location, auction=review.auction).with_hands(hands)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self._in_explorer, self.finished.review)

    @property
    def example_url(self) -> str:
        sitting, number = self.finished.sitting, self.finished.board.number
        title = f"Board {number}, {date_format(sitting.table.created, 'j F Y')}"
        return self.sheet.example_form(title, back=sitting.url("board", number))

    @property
    def players(self) -> list[SeatAtTable]:
        name_at = self.finished.sitting.name_at
        return [p._replace(name=name_at(p.seat) if p.ours else "") for p in self.sheet.players]

    @property
    def declarer(self) -> str:
        """Who that is to the player. Empty if the board was passed out."""
        sitting, contract = self.finished.sitting, self.finished.review.contract
        if contract is None:
            return ""
        is_ours = contract.declarer in sitting.side
        return sitting.name_at(contract.declarer) if is_ours else "The opponents"

    def _with(self, *marks: Mark) -> list[Marked]:
        return [made for made in self.finished.marks if made.mark in marks]

    def _departed(self, first: Marked, *, is_both: bool) -> str:
        sitting = self.finished.sitting
        did = "passed" if first.call == PASS else f"called {first.call}"
        text = f"{sitting.name_at(first.seat)} {did}"
        if first.choice.call:
            text += f" where the notes {_does(first.choice.call)}."
        elif first.checked.departure and first.checked.departure.drops_force:
            text += " a force."
        else:
            text += ", which does not fit the hand."
        return f"{text} {sitting.name_at(first.seat.partner)} left them too." if is_both else text

    @property
    def headline(self) -> Headline:
        if departures := self._with(Mark.DEPARTS):
            text = self._departed(departures[0], is_both=len(departures) > 1)
            return Headline(text, Verdict.LEFT)
        if changed := self._with(Mark.CHANGED):
            text = f"The notes have changed since {changed[0].call} was called."
            return Headline(text, Verdict.UNCHECKED)
        if unagreed := self._with(Mark.NO_AGREEMENT):
            text = f"The notes have no agreement for {unagreed[0].call}."
            return Headline(text, Verdict.NO_AGREEMENT)
        if unchecked := self._with(Mark.UNCHECKED):
            calls = capitalised(counted(len(unchecked), "call"))
            return Headline(f"No departure found. {calls} could not be checked.", Verdict.UNCHECKED)
        if self._with(Mark.PROMISED):
            text = "No departure found. Some calls were checked only against their promises."
            return Headline(text, Verdict.WITHIN)
        # A game may be passed with no agreement, but that shows nothing about the notes.
        if any(m.checked.position.option(m.call) for m in self._with(Mark.WITHIN, Mark.FREE)):
            return Headline("You kept to the notes.", Verdict.WITHIN)
        return Headline(f"{Verdict.NO_AUCTION.label}.", Verdict.NO_AUCTION)

    def _note_behind(self, made: Marked, call: Call) -> Note | None:
        option, notes = made.checked.position.option(call), self._in_explorer.compiled.notes
        agreed = _own_reading(made, call) or option
        return next(filter(None, map(notes.get, agreed.topics)), None) if agreed else None

    def _edit_url(self, made: Marked, call: Call) -> str:
        """For an editor: the form for the call's row, or else for the note that explains it."""
        sitting = self.finished.sitting
        if not sitting.location.may_edit:
            return ""
        back, position = sitting.url("board", self.finished.board.number), made.checked.position
        if url := Offers(sitting.location, back).form_for(position, call, _own_reading(made, call)):
            return url
        note = self._note_behind(made, call)
        return edit_url(note, back) if note else ""

    def _links(self, made: Marked) -> tuple[Link, ...]:
        """To the agreement that a call left."""
        links, instead = [], _instead(made)
        note = self._note_behind(made, made.choice.call or made.call)
        if note and made.mark is Mark.DEPARTS:
            links.append(Link(f"Read “{note.title}”", self._in_explorer.note_url(note.slug)))
        if instead and (url := self._edit_url(made, instead.call)):
            links.append(Link(f"Edit {instead.call}", url))
        return tuple(links)

    def _url_after(self, turn: int) -> str:
        return self._in_explorer.url(self._in_explorer.auction.until(turn + 1).slug)

    def _our_lines(self) -> dict[int, CallLine]:
        lines, missed = {}, counted_miss(self.finished)
        for made in self.finished.marks:
            meaning, is_missed = _meaning(made, made.call), made.turn == missed
            if meaning or made.call != PASS or made.mark in _ALWAYS_LISTED or is_missed:
                lines[made.turn] = CallLine(
                    self.finished.sitting.name_at(made.seat),
                    made.call,
                    meaning,
                    self._url_after(made.turn),
                    made.mark,
                    _instead(made),
                    _remarks(made),
                    self._links(made),
                    self._edit_url(made, made.call),
                    is_missed,
                )
        return lines

    @cached_property
    def _their_lines(self) -> dict[int, CallLine]:
        sitting, board = self.finished.sitting, self.finished.board
        written = self.finished.review.auction.written()
        turns = [index for index, turn in written if not turn.ours and turn.call != PASS]
        return {
            turn: CallLine(said.who, said.call, said.text, self._url_after(turn))
            for turn, said in zip(turns, Sight.of(sitting, board).their_meanings, strict=True)
        }

    @property
    def is_contested(self) -> bool:
        return bool(self._their_lines)

    @cached_property
    def calls(self) -> list[CallLine]:
        lines = self._our_lines() | self._their_lines
        return [lines[turn] for turn in sorted(lines)]

    @cached_property
    def comments(self) -> list[CommentLine]:
        sitting = self.finished.sitting
        lines = []
        for comment in self.finished.board.comments.all():
            is_own = comment.author_id == sitting.place.pk
            who = "You" if is_own else sitting.partners_name
            lines.append(CommentLine(comment.pk, who, comment.at, comment.text, is_own))
        return lines

    @cached_property
    def form_key(self) -> str:
        return new_token()
