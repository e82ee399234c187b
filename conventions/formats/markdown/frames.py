"""Works out the auction that the rows under a heading follow, or why it is not clear."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import DOUBLE, PASS, Call
from conventions.errors import Illegal
from conventions.formats.imports.choices import Place
from conventions.formats.markdown.calls import Calls, level_of, written
from conventions.formats.markdown.cues import Cue, Role, names_convention, suits_an_opening
from conventions.formats.markdown.routes import START, Route, follow_all, from_start, in_parallel
from conventions.system import ANYWHERE, Scope
from conventions.tables.patterns import Pattern

Turns = tuple[Turn, ...]

ANSWERS = re.compile(r"respon|repl|answer|rebid|partner|then|continu|after|develop")
_LATER_IN_DEFENCE = re.compile(
    r"balanc(?:ing|e\b)|reopen|protect|sandwich|advanc|respon\w+ to .*(?:overcall|double)"
)


@dataclass(eq=False)
class Frame:
    """What a heading, a lead-in or a row settles for the rows under it."""

    cue: Cue = field(default_factory=Cue)
    parent: "Frame | None" = None
    routes: Sequence[Route] = ()  # There are none if the auction is not clear.
    why: str = "no heading gives its auction"
    offers: Sequence[str] = ()
    scope: Scope = ANYWHERE
    styles: dict[str, str] = field(default_factory=dict)
    is_contested: bool = False  # Whether a heading says that the opponents have called.
    condition: str = ""
    is_marked: bool = True  # Whether what follows is surely under it.
    is_answered: bool = False
    question: Place | None = None  # That it waits for.
    calls: set[Call] = field(default_factory=set)  # Of its own tables, placed or not.

    @property
    def has_calls(self) -> bool:
        """Whether its auction is clear, and is under way."""
        return bool(self.routes and self.routes[0].sequence)

    def lineage(self) -> Iterator["Frame"]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.parent

    def below(self, cue: Cue, is_marked: bool = True) -> "Frame":
        """A frame under this one, with no auction yet."""
        return Frame(
            cue,
            self,
            scope=self.scope & cue.scope,
            styles=self.styles | cue.styles,
            is_contested=self.is_contested or cue.is_contested,
            condition=cue.condition or self.condition,
            is_marked=is_marked,
        )

    def unclear(self, why: str, *offers: Sequence[Route]) -> "Frame":
        self.routes, self.why = (), why
        self.offers = list(dict.fromkeys(spelt(routes) for routes in offers if routes))
        return self


class _Reading(NamedTuple):
    routes: Sequence[Route]
    scope: Scope = ANYWHERE


class _Unclear(Exception):
    def __init__(self, why: str, *offers: Sequence[Route]) -> None:
        self.why, self.offers = why, offers


def spelt(routes: Sequence[Route]) -> str:
    """The auctions as the pair would give them."""
    return " or ".join(map(str, routes)) or "openings"


def suits_role(routes: Sequence[Route], role: Role | None) -> bool:
    """Whether that player is the next of our side to call."""
    for route in routes:
        ours = sum(turn.ours for turn in route.sequence)
        if role is None or not (route.sequence and route.sequence[0].ours):
            continue
        is_opener = ours % 2 == 0
        is_wrong = {
            Role.OPENER: not is_opener,
            Role.RESPONDER: is_opener,
            Role.RESPONDER_AGAIN: is_opener or ours < 3,
            Role.EITHER_AGAIN: ours < 2,
        }
        if is_wrong[role]:
            return False
    return True


def _is_contested(routes: Sequence[Route]) -> bool:
    return all(any(not turn.ours for turn in route.sequence) for route in routes)


def _opening(calls: Calls, meaning: str, is_row: bool = False) -> _Reading:
    with suppress(Illegal):
        return _Reading(*from_start(calls, meaning, is_row))
    return _Reading(())


def stands_for(pattern: Pattern, turn: Turn | None) -> bool:
    """Whether the pattern may be that call."""
    if turn is None or pattern.ours != turn.ours:
        return False
    if turn.call in pattern.terms:
        return True
    variables = [term for term in pattern.terms if not isinstance(term, Call)]
    if not (variables and turn.call.is_bid and level_of(variables[0]) == turn.call.level):
        return False
    return turn.call in {route.last.call for route in follow_all((pattern,), [START]) if route.last}


def _overlapping(calls: Calls, routes: Sequence[Route], meaning: str) -> list[Route]:
    """The auctions, if the calls start by repeating the last of theirs."""
    turns = [
        route for route in routes if route.sequence and stands_for(calls[0], route.sequence[-1])
    ]
    return follow_all(calls[1:], turns, meaning)


class Frames:
    """Reads cues in the order of the text, with what the rows so far have defined."""

    def __init__(self) -> None:
        self.meanings: dict[Turns, str] = {}
        self.recent: list[Frame] = []  # Those of the latest tables, from the first.

    def has_had_table(self, frame: Frame) -> None:
        self.recent = [*(each for each in self.recent[-5:] if each is not frame), frame]

    def _are_defined(self, routes: Sequence[Route]) -> bool:
        return any(route.sequence in self.meanings for route in routes)

    def under(self, parent: Frame, cue: Cue, is_marked: bool = True, is_row: bool = False) -> Frame:
        """The frame that a cue opens."""
        frame = parent.below(cue, is_marked)
        try:
            if cue.sequences:
                self._name_auction(frame, parent, is_row)
            else:
                self._inherit(frame, parent)
            self._check(frame, parent)
        except _Unclear as unclear:
            frame.unclear(unclear.why, *unclear.offers)
        return frame

    def _inherit(self, frame: Frame, parent: Frame) -> None:
        cue = frame.cue
        if cue.is_opening and not (
            cue.is_after or cue.is_contested or re.search("respon", cue.wording)
        ):
            if not re.search(r"(?i)ings|bids|ngar|gen\b|res\b", cue.text):
                raise _Unclear(f"“{cue.text}” does not name its opening", parent.routes, [START])
            frame.routes, frame.is_contested = [START], False
        elif cue.has_topic or (cue.is_contested and not cue.is_against) or cue.is_opening:
            named = self._named_by(cue, parent)
            raise _Unclear(f"“{cue.text}” does not give an auction", *named, parent.routes)
        elif parent.routes == [START] and ANSWERS.search(cue.wording):
            raise _Unclear(f"“{cue.text}” does not say after which opening")
        else:
            frame.routes, frame.why, frame.offers = parent.routes, parent.why, parent.offers
            frame.question, frame.is_answered = parent.question, parent.is_answered

    def _named_by(self, cue: Cue, parent: Frame) -> Iterator[Sequence[Route]]:
        """The auctions that a heading such as "Stayman" or "After a double" may be about."""
        words = set(re.findall(r"\w{5,}", cue.wording)) - {"after", "responses", "opener"}
        for frame in [parent, *self.recent[::-1]][:3]:
            if "doubl" in cue.wording:
                yield follow_all((Pattern((DOUBLE,), ours=False),), frame.routes)
            for call in sorted(frame.calls):
                routes = follow_all((Pattern((call,)),), frame.routes)
                meaning = self.meanings.get(routes[0].sequence, "") if routes else ""
                if words & set(re.findall(r"\w+", meaning[:200].lower())):
                    yield routes

    def _check(self, frame: Frame, parent: Frame) -> None:
        """Raises _Unclear if the words say more than the auction does."""
        cue, routes = frame.cue, frame.routes
        if not routes:
            return
        if cue.objection or frame.condition:
            raise _Unclear(cue.objection or frame.condition, routes)
        if not all(frame.scope):
            raise _Unclear("its headings name different seats or vulnerabilities", routes)
        if cue.is_opening and cue.sequences and not cue.is_contested:
            frame.is_contested = False
        if frame.is_contested and not _is_contested(routes):
            raise _Unclear("the opponents have called, and no heading says what", routes)
        they_open = any(route.sequence and not route.sequence[0].ours for route in routes)
        if they_open and any(each.cue.scope.seats != ANYWHERE.seats for each in frame.lineage()):
            raise _Unclear("#SEAT is the opener's seat, and here the opponents open", routes)
        if _LATER_IN_DEFENCE.search(cue.wording) and all(len(r.sequence) == 1 for r in routes):
            raise _Unclear("it does not give all the calls before the rows", routes)
        if not suits_role(routes, cue.role):
            raise _Unclear(f"after {spelt(routes)} it is the other player's turn", routes)

    def _name_auction(self, frame: Frame, parent: Frame, is_row: bool) -> None:
        cue = frame.cue
        readings = []
        for calls in cue.sequences:
            is_ours = all(pattern.ours for pattern in calls)
            is_theirs = cue.is_against or (cue.is_over and parent.is_contested)
            if is_theirs and is_ours and not re.search(r"\b(?:our|we)\b", cue.wording):
                if len(calls) > 1:
                    raise _Unclear("it does not say which calls are the opponents'")
                calls = (calls[0]._replace(ours=False),)
            if len(calls) > 1:
                readings.append(self._sequence(calls, frame, parent, is_row))
            elif len(cue.sequences) > 1:
                readings.append(_opening(calls, cue.text))
            else:
                readings.append(self._single(calls, frame, parent))
        if not all(reading.routes for reading in readings):
            if frame.question is None:
                raise _Unclear(f"{written(cue.sequences[0])} is not a legal auction")
            return
        routes = [route for reading in readings for route in reading.routes]
        if len({reading.scope for reading in readings}) > 1:
            raise _Unclear("its auctions are for different seats", routes)
        frame.routes = in_parallel(routes) if len(readings) > 1 else routes
        frame.scope &= readings[0].scope

    def _sequence(self, calls: Calls, frame: Frame, parent: Frame, is_row: bool) -> _Reading:
        """Several calls start from the opening, unless they go on from the auction above."""
        text = frame.cue.text
        whole = _opening(calls, text, is_row)
        known = [each for each in parent.lineage() if each.routes and each.routes[0].sequence]
        if any(
            stands_for(calls[0], route.sequence[0]) for each in known[:1] for route in each.routes
        ):
            return whole
        for above in known:
            if routes := _overlapping(calls, above.routes, text):
                frame.is_answered = above.is_answered
                return _Reading(routes)
            if routes := follow_all(calls, above.routes, text):
                first = follow_all(calls[:1], above.routes)
                is_low = level_of(calls[0].terms[0]) == 1
                if not whole.routes or (
                    above.is_marked and not is_low and self._are_defined(first)
                ):
                    return _Reading(routes)
                if is_low and not above.is_marked:
                    return whole
                raise _Unclear(
                    f"{written(calls)} may follow {spelt(above.routes)}", routes, whole.routes
                )
        if whole.routes and not self._may_open(calls[:1], parent, is_sequence=True):
            raise _Unclear(f"{calls[0]} may not be the opening", whole.routes)
        return whole

    def _may_open(self, calls: Calls, parent: Frame, is_sequence: bool = False) -> bool:
        """Whether a call with no auction over it can be taken for an opening."""
        level = level_of(calls[0].terms[0])
        if calls[0].terms == (PASS,) or level == 1 or not calls[0].ours:
            return True
        if is_sequence and level == 2 and "N" in str(calls[0]):
            return True
        if any(names_convention(each.cue.text) for each in parent.lineage()):
            return False
        return level == 2 or self._are_defined(follow_all(calls, [START]))

    def _single(self, calls: Calls, frame: Frame, parent: Frame) -> _Reading:
        """One call may be an opening, or go on from a heading or a table above."""
        cue, (pattern,) = frame.cue, calls
        opening = follow_all(calls, [START], cue.text)
        same = _overlapping(calls, parent.routes, cue.text)
        if same and not (cue.is_opening and len(same[0].sequence) > 1):
            frame.is_answered = parent.is_answered
            return _Reading(same)
        if cue.is_opening and not cue.is_later_call:
            if cue.is_over and pattern.ours:
                raise _Unclear(*self._whose(calls, opening))
            if cue.topic_leads and cue.is_after:
                raise _Unclear(f"“{cue.text}” may be about a later call", opening)
            return _Reading(opening)
        if parent.question and not parent.routes:
            repeats = [calls] == [each[-1:] for each in parent.cue.sequences[:1]]
            if repeats or cue.is_later_call or cue.role or parent.calls & set(pattern.terms):
                frame.question = parent.question
                frame.why = f"it follows the table at line {parent.question.line}"
                return _Reading(())
        nested = follow_all(calls, parent.routes, cue.text)
        rivals = [
            routes
            for each in self.recent[::-1]
            if each.calls & set(pattern.terms) and pattern.ours and each.routes != [START]
            if (routes := follow_all(calls, each.routes, cue.text)) or not each.routes
            if not routes or spelt(routes) != spelt(nested)
            if suits_role(routes, cue.role)
        ]
        latest = self.recent[-1] if self.recent else Frame()
        is_in_latest = bool(rivals) and bool(latest.calls & set(pattern.terms))
        unsure = _Unclear(
            f"it does not say what comes before {pattern}", nested, *rivals[:2], opening
        )
        if (
            cue.is_over
            and pattern.ours
            and not self._are_defined(nested if parent.routes != [START] else [])
        ):
            raise _Unclear(*self._whose(calls, nested or opening))
        if nested and parent.is_marked:
            is_beside = (
                any(each.parent is parent for each in latest.lineage()) and latest is not parent
            )
            is_sure = frame.is_marked and (self._are_defined(nested) or not parent.calls)
            is_sure = is_sure or (frame.is_marked and parent.routes == [START])
            if is_in_latest and is_beside and latest.routes != parent.routes and not is_sure:
                raise unsure
            if cue.topic_leads and not (self._are_defined(nested) or not pattern.ours):
                raise unsure
            if parent.routes == [START] and (cue.is_later_call or names_convention(cue.text)):
                raise unsure
            frame.is_answered = parent.is_answered
            return _Reading(nested)
        is_within = any(each.is_marked and each.has_calls for each in parent.lineage())
        if is_within and not (parent.routes and level_of(pattern.terms[0]) == 1):
            above = next(each for each in parent.lineage() if each.routes)
            raise _Unclear(unsure.why, follow_all(calls, above.routes), *unsure.offers)
        if not pattern.ours:
            if nested and parent.routes != [START] and not cue.wording.startswith("defen"):
                raise unsure
            return _Reading(opening)
        if self._are_defined(nested) and parent.has_calls:
            # One who writes "2♣ opening" for an opening means a response by "After 2♦".
            if (
                parent.cue.is_opening
                and cue.wording == "after §"
                and latest.routes == parent.routes
            ):
                return _Reading(nested)
            rivals.insert(0, nested)
        return self._opening_or_rival(frame, parent, opening, rivals, unsure)

    def _whose(
        self, calls: Calls, ours: Sequence[Route]
    ) -> tuple[str, Sequence[Route], Sequence[Route]]:
        theirs = follow_all((calls[0]._replace(ours=False),), [START])
        return f"it does not say whose call {calls[0]} is", ours, theirs

    def _opening_or_rival(
        self,
        frame: Frame,
        parent: Frame,
        opening: Sequence[Route],
        rivals: list[list[Route]],
        unsure: _Unclear,
    ) -> _Reading:
        """Settles between an opening and the same call in a table above, where no heading does."""
        cue, is_defined = frame.cue, self._are_defined(opening)
        is_later = (
            cue.is_later_call or not suits_role(opening, cue.role) or names_convention(cue.text)
        )
        asks = any(
            names_convention(self.meanings.get(route.sequence, "")[:200])
            for each in rivals
            for route in each
        )
        is_only = len(rivals) == 1 and bool(rivals[0])
        if is_later or (
            asks and cue.wording == "after §" and not is_defined and not frame.is_marked
        ):
            if is_only:
                return _Reading(rivals[0])
            raise unsure
        may_open = suits_an_opening(cue.text) or self._may_open(cue.sequences[0], parent)
        if cue.topic_leads or not may_open:
            raise unsure
        is_like_others = any(
            above.cue.wording == cue.wording and above.routes and len(above.routes[0].sequence) == 1
            for each in self.recent
            for above in each.lineage()
        )
        is_own_title = frame.is_marked and (is_defined or not cue.is_after)
        if not rivals or is_own_title or (is_like_others and not asks):
            return _Reading(opening)
        raise unsure
