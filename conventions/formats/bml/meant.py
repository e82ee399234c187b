"""Expands BML's rows into the calls that their author meant.

In notes a new variable skips every suit that has been bid, but authors count only natural bids.
Each row that notes would read otherwise is marked, for `literal` to write out. A call in words is
expanded in its author's sense, and `literal` finds whether notes have a word for the same calls.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import PASS, SUITS, Call
from conventions.errors import BridgeError, Illegal
from conventions.formats.bml.linking import Linker
from conventions.formats.bml.links import pointer_in
from conventions.formats.bml.reused import Fresh, Same
from conventions.formats.bml.routes import (
    Ambiguity,
    Calls,
    Known,
    Meant,
    Reached,
    Route,
    generality_after,
    give_way,
)
from conventions.formats.bml.senses import Speaker
from conventions.formats.bml.suits import bids_shown
from conventions.formats.bml.words import Worded, word_of
from conventions.tables.effort import text_effort
from conventions.tables.expansion import (
    NO_SUCH_SEAT,
    SUIT_GROUPS,
    Expansion,
    Move,
    candidates,
    term_moves,
)
from conventions.tables.outline import row_parts
from conventions.tables.patterns import Bindings, Pattern, Term, Variable
from conventions.tables.skips import Lookup, skips
from conventions.tables.syntax import Table, WrittenRow
from conventions.wording import listed
from conventions.words.naturalness import Nature, Said

_MOST_IN_ROW = 3_000
_LONGEST_FOR_MANY = 1_000  # Of the meaning of a row such as `others`.
_TOO_MANY = (
    "its words stand for too many auctions; write the calls out, or give a range such as 2N+"
)
_TAKEN = "each call that it stands for has a row of its own"
_ONE_DEFENCE = "that call has another row or table, and notes hold one defence to each call"
_NO_CALL = "stands for no legal call here, since a new variable skips the suits already bid"
_RAISE = re.compile(r"(?:\w+ ){0,2}(?:raise|rebid|preference)\b", re.IGNORECASE)


class _Offered(NamedTuple):
    move: Move
    width: int = 1  # How many suits its term offers.
    is_added: bool = False  # Whether notes would skip it.


def _chosen(pattern: Pattern, call: Call, chosen: Bindings) -> Bindings:
    """The choices so far, and the major or minor that this call of `1HS` or `2CD` chooses."""
    if len(pattern.terms) < 2 or call.suit is None:
        return chosen
    suits = {term.suit if isinstance(term, Call) else None for term in pattern.terms}
    for name, group in SUIT_GROUPS.items():
        if suits == set(group):
            return {**chosen, name: call.suit}
    return chosen


class MeantTables:
    """The calls of one table. If it `needs_meanings`, read it again once more is `known`."""

    def __init__(self, table: Table, known: Known) -> None:
        self.table, self.start = table, Reached(Route())
        self.mistakes: dict[WrittenRow, str] = {}
        self.doubts: list[Ambiguity] = []
        self.needs_meanings = False
        self.linker = Linker(known.answered, self.doubts)
        self._known = known
        self._said_in_words: dict[Calls, Said] = {}
        self._readings: dict[WrittenRow, dict[tuple[Worded, str], set[Call]]] = defaultdict(dict)
        self._expand(table.rows, [self.start])
        self.calls = list(self.start.walk())

    def _said_if_clear(self, route: Route, sequence: Calls) -> Said | None:
        self.needs_meanings = True
        if len(sequence) in route.vague:
            return None
        return self._known.said.get(sequence) or self._said_in_words.get(sequence, Said())

    def _said(self, route: Route) -> Lookup:
        return lambda sequence: self._said_if_clear(route, sequence) or Said()

    def _expand(self, rows: Sequence[WrittenRow], parents: Sequence[Reached]) -> None:
        found: dict[WrittenRow, list[Meant]] = {}
        for row in rows:
            if row.mistake:
                continue
            if self._known.is_first_reading and (row.is_general or pointer_in(row.meaning)):
                self.needs_meanings = True
                if row.is_general:
                    continue
            try:
                if row.is_general or parents[0].route.generality:
                    self._spend(row, len(parents))
                if not self.linker.takes(row, parents):
                    found[row] = self._calls(row, parents)
            except BridgeError as error:
                self.mistakes[row] = str(error)
        self._doubt_the_rest(rows)
        beside: dict[Reached, list[Meant]] = defaultdict(list)
        for calls in found.values():
            for call in calls:
                beside[call.parent].append(call)
        for calls in beside.values():
            if len(calls) > 1:
                give_way(calls)
        for row, calls in found.items():
            for call in calls:
                if call.route.is_added and call.gives_way_to:
                    continue
                call.parent.below.setdefault(row, []).append(call)
                if call.route.is_added or (call.is_left_out and row.children):
                    call.parent.rewrite(row)
            standing = [call for call in calls if not call.is_left_out]
            if not standing:
                word = word_of(row)
                self.mistakes[row] = _ONE_DEFENCE if word and word.only else _TAKEN
                continue
            if row.meaning and standing[0].route.generality:
                self._said_in_words |= {call.sequence: call.said for call in standing}
            self._doubt_words(row, standing)
            self.linker.link_after(row, standing)
            if row.children:
                self._expand(row.children, standing)

    def _doubt_the_rest(self, rows: Sequence[WrittenRow]) -> None:
        """Lists an `others` that stands beside a row whose calls are not known."""
        unread = (row for row in rows if row.mistake or (row in self.mistakes and row.is_general))
        if any(not row.text.startswith(("(", "#")) for row in unread):
            for row in rows:
                word = word_of(row) if row.patterns and row.patterns[-1].ours else None
                if word and word.is_wide:
                    cause = "it may take calls that are meant for a row beside it that is only text"
                    self.doubts.append(Ambiguity(row, cause))

    def _spend(self, row: WrittenRow, auctions: int) -> None:
        """Counts auctions that words lead to, since only building them shows how many they are."""
        if self._known.room < 0:
            raise Illegal(_TOO_MANY)
        self._known.room -= auctions * (1 + 3 * text_effort(row.meaning))

    def _doubt_words(self, row: WrittenRow, calls: Sequence[Meant]) -> None:
        made = {turn.call for call in calls for turn in call.route.turns}
        for (word, reading), offered in islice(self._readings.pop(row, {}).items(), 2):
            bids = [str(bid) for bid in sorted(offered & made)]
            named = f" as {listed(bids, 'or')}," if len(bids) <= 5 else ""
            if bids:
                typed = word.typed.replace("{", "{{").replace("}", "}}")
                reading = (
                    reading.removeprefix("as") if named else reading.replace("taking", "by taking")
                )
                self.doubts.append(Ambiguity(row, f"“{typed}” is read{named} {reading.strip()}"))

    def _calls(self, row: WrittenRow, parents: Sequence[Reached]) -> list[Meant]:
        """The calls that a row stands for.

        Raises BridgeError, as `follow` does, for a definite call that is legal nowhere.
        """
        routes = [(parent, parent.route._replace(turns=(), is_added=False)) for parent in parents]
        calls: list[Meant] = []
        for pattern in row.patterns:
            calls = []
            for term in pattern.terms:
                calls += self._term_calls(row, pattern, term, routes)
            if pattern.is_general:  # `raise/rebid` may come to one call.
                calls = list({(call.parent, call.route.turns): call for call in calls}.values())
            routes = [(call.parent, call.route) for call in calls]
        if not calls and row.is_general:
            raise Illegal("it stands for no legal call here; write the calls out, as in 3H or 4CD")
        if not calls:
            raise Illegal(f"{row_parts(row.text).word} {_NO_CALL}")
        if not all(call.scope.seats for call in calls):
            raise Illegal(NO_SUCH_SEAT)
        return [call for call in calls if not self._is_taken(call)]

    def _is_taken(self, call: Meant) -> bool:
        """Whether it is reached by words, and some table writes it out."""
        if not call.route.generality:
            return False
        known, word = self._known, word_of(call.row)
        is_for_the_rest = word and word.word in ("other", "other bid", "higher", "described")
        if is_for_the_rest and not call.route.turns[-1].ours and call.sequence in known.continued:
            return True
        return bool(call.row.meaning) and known.has_meaning(call.sequence, call.scope)

    def _term_calls(
        self, row: WrittenRow, pattern: Pattern, term: Term, routes: Sequence[tuple[Reached, Route]]
    ) -> list[Meant]:
        """The calls that one term of the row stands for, at the end of each of these routes."""
        calls: list[Meant] = []
        objections: list[BridgeError] = []
        for parent, route in routes:
            generality = generality_after(route.generality, pattern)
            is_wide, before = isinstance(term, Worded) and term.is_wide, len(calls)
            try:
                for move, width, is_added in self._moves(row, parent, route, term, pattern.ours):
                    after = Route(
                        move.after,
                        (*route.turns, move.turn),
                        _chosen(pattern, move.turn.call, route.chosen),
                        width * len(pattern.terms),
                        move.binds,
                        is_added or route.is_added,
                        generality,
                        (*route.vague, len(move.after.sequence)) if is_wide else route.vague,
                    )
                    is_guess = after.is_added or parent.is_guess
                    scope = move.narrow(row.scope)
                    calls.append(Meant(after, is_guess, row=row, parent=parent, scope=scope))
            except BridgeError as error:
                objections.append(error)
                if not isinstance(error, Illegal):  # Notes would refuse the row everywhere.
                    parent.rewrite(row)
            if generality:
                self._spend(row, max(len(calls) - before, 1))
                if len(calls) > _MOST_IN_ROW:
                    raise Illegal(_TOO_MANY)
        # Among general rows, notes pass over an alternative that is never legal.
        is_exact = not pattern.is_general and not any(route.generality for _, route in routes)
        if objections and not calls and (is_exact or len(pattern.terms) == 1):
            raise objections[0]
        if objections and isinstance(term, Worded) and not any(r.vague for _, r in routes):
            cause = f"it is left out of some auctions, where {objections[0]}"
            self.doubts.append(Ambiguity(row, cause.replace("{", "{{").replace("}", "}}")))
        return calls

    def _moves(
        self, row: WrittenRow, parent: Reached, route: Route, term: Term, ours: bool
    ) -> list[_Offered]:
        """The moves that the author meant by a term, at the end of one route."""
        expansion = route.expansion
        if isinstance(term, Worded):
            return self._moves_in_words(row, route, term, ours)
        if isinstance(term, Fresh | Same):
            parent.rewrite(row)
        if isinstance(term, Fresh):
            unbound = {name: suit for name, suit in expansion.bindings.items() if name != term.name}
            expansion = expansion._replace(bindings=unbound)
        if not isinstance(term, Variable) or term.name in expansion.bindings:
            return [_Offered(move) for move in term_moves(term, ours, [expansion])]
        implied = self._implied(row, route, term, ours)
        if implied:
            parent.rewrite(row)
            moves = term_moves(term, ours, [expansion._replace(bindings=implied)])
            return [_Offered(move) for move in moves]
        self._doubt_ranking(row, expansion, term, ours)
        width = len(SUIT_GROUPS.get(term.name, SUITS))
        offered = [_Offered(move, width) for move in term_moves(term, ours, [expansion])]
        for bindings in self._added(
            row, route._replace(expansion=expansion), term, ours, not offered
        ):
            with suppress(Illegal):
                (move,) = term_moves(term, ours, [expansion._replace(bindings=bindings)])
                offered.append(_Offered(move, width, is_added=True))
        return offered

    def _moves_in_words(
        self, row: WrittenRow, route: Route, term: Worded, ours: bool
    ) -> list[_Offered]:
        at = route.expansion
        if term.word == "link":
            raise Illegal("it names no table here to link to; write rows for the calls")
        if ours and not at.sequence and not term.lowest:
            raise Illegal(f"“{term.typed}” needs an auction; put one above it, as in 1H-(1S)-")
        if term.is_wide and len(row.meaning) > _LONGEST_FOR_MANY:
            raise Illegal("its meaning is too long for so many calls; move some to a paragraph")
        if at.they_called and not ours:
            at = at.then(Turn(PASS), at.bindings)
        auction = at.auction
        terms: Sequence[Term] = term.only
        reading = "whatever it means: notes hold one defence to each call"
        if not term.only:
            legal = auction.legal_calls() if ours else auction.their_legal_calls()
            seat = auction.player if ours else auction.player.after(3)
            shown = bids_shown(auction, partial(self._said_if_clear, route))
            terms, reading = Speaker(seat, legal, shown, bool(route.vague)).sense(term, row.meaning)
        moves = [move for each in terms for move in term_moves(each, ours, [at])]
        if reading:
            offered = self._readings[row].setdefault((term, reading), set())
            offered.update(move.turn.call for move in moves)
        return [_Offered(move, len(moves)) for move in moves]

    def _doubt_ranking(
        self, row: WrittenRow, expansion: Expansion, term: Variable, ours: bool
    ) -> None:
        """Lists the lower suits that `1X-2Y` leaves out, since players may mean any new suit."""
        if term.name != "Y" or "X" not in expansion.bindings:
            return
        taken = {turn.call.suit for turn in expansion.sequence}
        for suit in SUITS:
            bid = Call.bid(term.level, suit)
            is_lower = bid < Call.bid(term.level, expansion.bindings["X"])
            if is_lower and suit not in taken and expansion.auction.allows(bid):
                cause = f"{term} is read as leaving out {{bids}}, since Y is a higher suit than X"
                self.doubts.append(Ambiguity(row, cause, (*expansion.sequence, Turn(bid, ours))))

    def _implied(
        self, row: WrittenRow, route: Route, term: Variable, ours: bool
    ) -> Bindings | None:
        """The bindings that earlier bids imply for a variable, if they imply any.

        After `2CD`, or as a raise, `3m` is the minor that was bid, and `3om` the other.
        """
        name, expansion = term.name.removeprefix("o"), route.expansion
        if name not in SUIT_GROUPS:
            return None
        suit = route.chosen.get(name)
        if suit is None and (name != term.name or _RAISE.match(row.meaning)):
            highest = skips(Variable(7, name), ours, expansion, self._said(route))
            shown = [s for s in highest if s.by_same_side and s.nature is not Nature.ARTIFICIAL]
            suit = shown[0].bid.suit if len(shown) == 1 else None
        if suit is None:
            return None
        if name == term.name and not isinstance(term, Same):
            kind = "major" if name == "M" else "minor"
            cause = f"{term} is read as the {kind} already bid; BML's tools take the other one"
            self.doubts.append(Ambiguity(row, cause))
        return dict(candidates(name, expansion.bindings))[suit]

    def _added(
        self, row: WrittenRow, route: Route, term: Variable, ours: bool, is_empty: bool
    ) -> Iterator[Bindings]:
        """The bindings for those skipped bids that are meant too."""
        expansion = route.expansion
        for skip in skips(term, ours, expansion, self._said(route)):
            sequence = (*expansion.sequence, Turn(skip.bid, ours))
            is_group = term.name in SUIT_GROUPS
            if skip.nature is Nature.ARTIFICIAL:
                yield skip.bindings
            elif is_group and skip.by_same_side and (is_empty or skip.nature is Nature.UNCLEAR):
                cause = f"{term} is read as including {{bids}}, though {{suits}} been bid"
                self.doubts.append(Ambiguity(row, cause, sequence))
                yield skip.bindings
            elif is_group or skip.nature is Nature.UNCLEAR:
                cause = f"{term} is read as leaving out {{bids}}, since {{suits}} been bid"
                self.doubts.append(Ambiguity(row, cause, sequence))
