"""Gives one call at one position a meaning, by changing the text of one note.

Each way of writing it is compiled and read back. The first that says what was asked is taken.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from conventions.auction import Auction
from conventions.call import PASS, Call
from conventions.condition import Condition
from conventions.editing.effects import rewritten
from conventions.editing.meaning import Meaning, condition_text, row_text
from conventions.editing.order import (
    DEALT,
    Taker,
    gets_any,
    hands_fitting,
    keeps_order,
    natural_place,
    priority_line,
    takers_at,
)
from conventions.editing.proof import Outcome, is_typed_once, only_row_changed
from conventions.editing.scopes import writable_scope
from conventions.editing.spots import Spot, spots
from conventions.editing.text import Changes, NoteText
from conventions.editing.writing_out import displaced_by, new_row, plain_condition, written_out
from conventions.editing.written import (
    Refused,
    as_stored,
    homes,
    rows_for,
    sense,
    wording_of,
)
from conventions.lazy import cached_property
from conventions.system import ANYWHERE, Position, Row, Scope, Source
from conventions.system.agreement import Reading
from conventions.tables import Mistake, WrittenSystem

Bodies = Mapping[str, str]  # Each note's text by its slug, in order.
Compiler = Callable[[Bodies], tuple[WrittenSystem, list[Mistake]]]


@dataclass(frozen=True)
class Wish:
    """What an editor asks for."""

    auction: Auction
    call: Call
    meaning: Meaning
    replacing: int | None = None  # Which of the call's meanings. None adds one.
    scope: Scope = ANYWHERE  # Of an added meaning.
    place: int | None = None  # How many of its `rivals` to try first. None leaves it to us.


class Overlap(NamedTuple):
    """Another call that some of the same hands fit."""

    name: str
    share: float  # An estimate, of the hands that fit the edited call.
    goes_first: bool
    is_new: bool  # Whether the notes have yet to say which of the two goes first.


@dataclass(frozen=True)
class Edit:
    note: str
    body: str
    system: WrittenSystem
    overlaps: list[Overlap] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)  # To be read before it is saved.
    remarks: list[str] = field(default_factory=list)


def objection_to(position: Position, call: Call) -> str:
    """Why no row can give this call a meaning here, or "" if one can."""
    if not position.auction.allows(call):
        return f"{call} cannot be called here."
    if call == PASS and position.is_forced:
        return f"{position.obligation} Change that call first."
    if any(agreement.claims(call) for agreement in position.agreements):
        return f"A relay works out what {call} means here. Change the relay in its note."
    return ""


def rivals(position: Position, old: Row | None) -> list[Taker]:
    """What else takes hands at a position, in the order tried."""
    return [each for each in takers_at(position) if not old or each.key != sense(old.reading)]


class _Attempt(NamedTuple):
    note: str
    body: str
    outcome: Outcome


class _Editor:
    def __init__(self, bodies: Bodies, wish: Wish, own_note: str, compiler: Compiler) -> None:
        self.bodies, self.wish, self.own_note, self.compiler = bodies, wish, own_note, compiler
        self.system, self.mistakes = compiler(bodies)
        self.position = self.system.position(wish.auction)
        self.rows = rows_for(self.position, wish.call)
        self.old = None if wish.replacing is None else self.rows[wish.replacing]
        self.wording = wording_of(self.system, self.position, self.old) if self.old else None
        self.held = self.position.inference(wish.auction.player)
        self.rivals = rivals(self.position, self.old)
        self.is_in_place = self.old is not None and not self.old.generality
        displaced = displaced_by(self.system, self.position, wish.call)
        self.displaced = [] if self.is_in_place else displaced
        self.failure = f"The notes would not say this of {wish.call}, however it is written there."

    def text_of(self, note: str) -> NoteText:
        return NoteText(self.system, note, self.bodies.get(note, ""))

    @cached_property
    def scope(self) -> Scope:
        if self.old is None:
            return self.wish.scope
        return self.old.scope if self.is_in_place else writable_scope(self.old, self.wish.auction)

    @cached_property
    def condition(self) -> Condition | None:
        """The hands that the meaning is for, as far as that is known before it is compiled."""
        text = plain_condition(self.system, self.wish.meaning, self.wording)
        if not text:
            return None
        reading = Reading(self.wish.call, "", shows=self.system.names.read(text, {}))
        settled = self.system.shown.settled([Row(reading, Source(0, "", 0))], self.wish.auction)
        condition = settled[0].reading.condition if settled else None
        if condition is None or not condition.bounds().may:
            raise Refused("No hand fits all of these figures.")
        return condition

    @cached_property
    def old_place(self) -> int | None:
        keys = [taker.key for taker in takers_at(self.position)]
        key = self.old and sense(self.old.reading)
        return keys.index(key) if key in keys else None

    @cached_property
    def place(self) -> int | None:
        """How many of its rivals are tried first. None if it takes no hands."""
        if self.condition is None or not self.wish.meaning.is_rule:
            return None
        hands, place = hands_fitting(self.held, self.condition), self.wish.place
        if place is None and self.old_place is not None:
            is_starved = len(hands) and not gets_any(hands, self.rivals[: self.old_place])
            if self.keeps_condition or not is_starved:
                return self.old_place
        if place is None:
            return natural_place(self.held, self.condition, self.rivals)
        if len(hands) and not gets_any(hands, self.rivals[:place]):
            raise Refused(
                f"Tried there, {self.wish.call} would get no hands: every hand dealt for it fits a "
                "call before it. Try it earlier."
            )
        return place

    @cached_property
    def keeps_condition(self) -> bool:
        if self.wording is None:
            return False
        said = {name: getattr(self.wish.meaning, name) for name in ("words", "alert", "force")}
        return replace(self.wording.meaning(), **said) == self.wish.meaning

    @property
    def new_lines(self) -> list[str]:
        if self.is_in_place:
            return []
        lines = []
        for row in self.displaced:
            meaning = self.wish.meaning if row is self.old else None
            lines += written_out(self.system, self.position, row, meaning, self.scope)
        if self.old is None:
            lines += new_row(self.system, self.wish.call, self.wish.meaning, None)
        return lines

    def _rewriting(self) -> Changes:
        if not self.is_in_place:
            return {}
        assert self.wording is not None
        meaning, row = self.wish.meaning, self.wording.row
        worded = replace(meaning, words=self.wording.words_for(meaning.words))
        written = row_text(worded, condition_text(meaning, self.wording), self.wording.labels)
        return self.text_of(row.source.note).rewriting(row, meaning.alert, written)

    def _try(self, note: str, changes: Changes) -> _Attempt | None:
        """The changed note, if it gives the call its meaning and leaves the other rows alone."""
        wish, body = self.wish, self.text_of(note).changed(changes)
        system, mistakes = self.compiler({**self.bodies, note: body})
        known = {(mistake.note, mistake.cause) for mistake in self.mistakes}
        if new := [mistake for mistake in mistakes if (mistake.note, mistake.cause) not in known]:
            self.failure = f"This would put a mistake in the notes: {new[0].cause}."
            if wish.meaning.alert and not (self.old and self.old.reading.alert):
                self.failure += " An alerted bid is taken not to show its suit, which may be why."
            return None
        also = frozenset(row.reading.call for row in self.displaced)
        outcome = Outcome(self.system, system, wish.auction, wish.call, wish.meaning, also)
        if outcome.row is None:
            return None
        mine = as_stored(outcome.position, outcome.row)
        if self.is_in_place:
            assert self.wording is not None
            is_alone = only_row_changed(self.system, system, self.wording.row, note)
        else:
            old = self.old and as_stored(self.position, self.old)
            is_alone = outcome.touches_one_row(old, mine, self.scope) and is_typed_once(
                system, mine
            )
        return _Attempt(note, body, outcome) if is_alone else None

    def _wanted(self, outcome: Outcome) -> list[Taker]:
        """The takers in the order in which they should be tried."""
        assert outcome.row is not None
        found = {taker.key: taker for taker in takers_at(outcome.position)}
        wanted = [found.get(each.key) or self._renewed(each, found) for each in self.rivals]
        if self.place is not None and (mine := found.get(sense(outcome.row.reading))):
            wanted.insert(self.place, mine)
        return list({each.key: each for each in wanted if each}.values())

    @staticmethod
    def _renewed(rival: Taker, found: Mapping[object, Taker]) -> Taker | None:
        """What has become of another call of the row that was changed."""
        same_row = (t for t in found.values() if rival.source and t.source == rival.source)
        return next((taker for taker in same_row if taker.call == rival.call), None)

    def _is_in_order(self, outcome: Outcome) -> bool:
        is_right_here = keeps_order(takers_at(outcome.position), self._wanted(outcome))
        return is_right_here and outcome.keeps_other_calls_in_order()

    def _with_priority(self, outcome: Outcome, spot: Spot) -> Changes | None:
        """The changes that also write a #PRIORITY line, or extend the position's own."""
        node, auction, text = self.position.node, self.wish.auction, spot.text
        in_force = [p for p in node.priorities if p.scope.covers(auction)] if node else []
        first = min(in_force, key=lambda each: (len(each.among), each.source), default=None)
        named = [call for call in first.calls if call] if first and not first.among else []
        found, wanted = takers_at(outcome.position), self._wanted(outcome)
        line = priority_line(found, wanted, self.wish.call, named)
        if line is None:
            return None
        for home in homes(self.system, auction.sequence):
            for row in home.rows if first and home.note == text.slug else ():
                if first and row.source == first.source and row.origin == row.source[1:]:
                    own = {row.source.line: [text.indent(row.source.line) + line]}
                    return text.together(own, spot.filling(self.new_lines, self.scope))
        return spot.filling([line, *self.new_lines], self.scope)

    def _attempts(self) -> Iterator[_Attempt | None]:
        ahead_of = None
        if self.place is not None and self.condition is not None:
            cells = self.condition.bounds().may
            ahead_of = next((t.source for t in self.rivals[self.place :] if t.cells & cells), None)
        rewriting, plain = self._rewriting(), None
        if self.old and self.is_in_place:
            yield (plain := self._try(self.old.source.note, rewriting))
        for spot in spots(self.system, self.bodies, self.position, ahead_of, self.own_note):
            if not self.is_in_place:
                yield (plain := self._try(spot.text.slug, spot.filling(self.new_lines, self.scope)))
            if plain and plain.note == spot.text.slug:
                self.failure = (
                    f"{self.wish.call} cannot be tried at that point without changing which hands "
                    "make the other calls. Choose another point, or change the order in the note."
                )
                if changes := self._with_priority(plain.outcome, spot):
                    yield self._try(plain.note, spot.text.together(rewriting, changes))

    def _overlaps(self) -> list[Overlap]:
        if self.place is None or self.condition is None:
            return []
        hands = self.held.meeting(self.condition).trawl(DEALT)
        shares = ((n, t, np.count_nonzero(t.test(hands))) for n, t in enumerate(self.rivals))
        had = self.old.reading.shows if self.old and self.place == self.old_place else None
        settled = had.bounds().may if had else 0
        return [
            Overlap(taker.name, count / len(hands), n < self.place, not taker.cells & settled)
            for n, taker, count in shares
            if count and taker.call != self.wish.call and not taker.takes_any
        ]

    def _cautions(self, outcome: Outcome, overlaps: Sequence[Overlap]) -> Iterator[str]:
        wish, call = self.wish, self.wish.call
        option = self.position.option(call)
        if self.old is None and option and option.meaning and call not in outcome.switched_off:
            yield f"{call} already has a meaning here, “{option.meaning}”. This adds another."
        if self.condition is not None and self.held.meeting(self.condition).is_empty():
            yield "No hand was found that fits these figures and also this player’s earlier calls."
        if wish.place is None and not wish.meaning.takes_any and any(o.is_new for o in overlaps):
            yield f"Some hands fit both {call} and another call. Check which is tried first."

    def _remarks(self) -> Iterator[str]:
        call = self.wish.call
        if any(row.reading.call != call for row in self.displaced):
            yield (
                "The calls here are your answers to any invitation. From now on this auction has "
                "its own copy of them, and the other auctions keep theirs."
            )
        elif self.displaced:
            yield (
                f"{call} comes from an agreement that covers several auctions. From now on it has "
                "its own meaning here, and the other auctions keep theirs."
            )
        if not self.wish.meaning.is_rule:
            yield (
                f"This meaning explains {call}, but no hand is told to choose it. For that, give "
                "figures that are the whole rule."
            )

    def _first_that_holds(self) -> _Attempt | None:
        attempts = filter(None, self._attempts())
        return next((each for each in attempts if self._is_in_order(each.outcome)), None)

    def _easier_places(self) -> list[int]:
        """Where else to try a new meaning. #PRIORITY moves all of a call's meanings together."""
        if self.old or self.place is None or self.wish.place is not None:
            return []
        beside = [n for n, rival in enumerate(self.rivals) if rival.call == self.wish.call]
        return [place for place in dict.fromkeys([*beside[:1], 0]) if place != self.place]

    def _competes_in_words(self) -> bool:
        """Of two meanings without figures only one is shown, unless one is for fewer deals."""
        if self.wish.meaning.has_terms or self.wish.meaning.takes_any:
            return False
        others = (row for row in self.rows if row is not self.old and row.reading.meaning)
        plain = (row.scope for row in others if not row.reading.narrows)
        return any(scope == self.scope or scope & self.scope != self.scope for scope in plain)

    def edit(self) -> Edit:
        if self._competes_in_words():
            raise Refused(f"{self.wish.call} already has a meaning in words. Change that one.")
        attempt = self._first_that_holds()
        for place in self._easier_places():
            if attempt is None:
                self.place = place
                attempt = self._first_that_holds()
        if attempt is None:
            raise Refused(self.failure)
        overlaps = self._overlaps()
        cautions = [*self._cautions(attempt.outcome, overlaps), *attempt.outcome.cautions()]
        system, remarks = attempt.outcome.after, list(self._remarks())
        return Edit(attempt.note, attempt.body, system, overlaps, cautions, remarks)

    def without_paste(self) -> Bodies | None:
        """The notes with the row's #PASTE written out, if it has one."""
        if not (self.wording and self.is_in_place):
            return None
        _, note, line = self.wording.row.source
        if self.wording.row.origin == (note, line):
            return None
        bodies = {**self.bodies, note: self.text_of(note).with_paste_written_out(line)}
        if rewritten(self.system, self.compiler(bodies)[0]):
            raise Refused(f"{self.wish.call} is a copy of another row. Change it in its note.")
        return bodies


def edit_notes(bodies: Bodies, wish: Wish, own_note: str, compiler: Compiler) -> Edit:
    """The change to one note that grants the wish. Raises Refused, or whatever `compiler` does.

    `own_note` names a note about this position or, if there is none, the note to add if need be.
    """
    editor = _Editor(bodies, wish, own_note, compiler)
    if objection := objection_to(editor.position, wish.call):
        raise Refused(objection)
    unpasted = editor.without_paste()
    if unpasted is None:
        return editor.edit()
    edit = _Editor(unpasted, wish, own_note, compiler).edit()
    remark = (
        f"{wish.call} is one of several rows that were copied here from elsewhere. They become "
        "rows of their own, so the original stays as it is, and they no longer follow it."
    )
    return replace(edit, remarks=[*edit.remarks, remark])
