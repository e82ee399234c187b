"""Works out the auction that the rows under a heading follow, or why it is not clear."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from conventions.call import BIDS, DOUBLE, PASS
from conventions.errors import Illegal
from conventions.formats.markdown.calls import Calls, level_of, only_calls, written
from conventions.formats.markdown.cues import (
    Cue,
    has_own_topic,
    names_convention,
    read_cue,
    suits_an_opening,
)
from conventions.formats.markdown.frames import (
    ANSWERS,
    Frame,
    Likely,
    Turns,
    is_contested,
    spelt,
    stands_for,
    suits_role,
)
from conventions.formats.markdown.phrases import in_figures
from conventions.formats.markdown.routes import (
    MOST_ROUTES,
    START,
    Route,
    follow_all,
    from_start,
    in_parallel,
)
from conventions.system import ANYWHERE, Scope
from conventions.tables.patterns import Pattern

_PLURAL = re.compile(r"(?i)ings|bids|ngar|gen\b|res\b")
_DEFENCE = re.compile(r"defen|overcall|(?:they|opponents|opps) (?:have )?open|their open")
_INTERFERENCE = re.compile(r"interfer|interven|competiti|contested")
_GROUP_OPENINGS = re.compile(r"(?i)(?:the )?(major|minor)(?:[- ]suit)? openings")
_ASKS = re.compile(
    r"(?i)\b(?:puppet|stayman|gerber|blackwood|ogust|drury|checkback|nmf|new minor|jacoby(?! tr))\b"
)
_LATER_IN_DEFENCE = re.compile(
    r"balanc(?:ing|e\b)|reopen|protect|sandwich|advanc|respon\w+ to .*(?:overcall|double)"
)


class _Reading(NamedTuple):
    routes: Sequence[Route]
    scope: Scope = ANYWHERE


class _Unclear(Exception):
    def __init__(self, why: str, *offers: Sequence[Route]) -> None:
        self.why, self.offers = why, offers


def _opening(calls: Calls, meaning: str, is_row: bool = False) -> _Reading:
    with suppress(Illegal):
        return _Reading(*from_start(calls, meaning, is_row))
    return _Reading(())


def _overlapping(calls: Calls, routes: Sequence[Route], meaning: str) -> list[Route]:
    """The auctions, if the calls start by repeating the last of theirs."""
    turns = [
        route for route in routes if route.sequence and stands_for(calls[0], route.sequence[-1])
    ]
    return follow_all(calls[1:], turns, meaning)


def _goes_on_from(parent: Frame, cue: Cue) -> bool:
    """Whether a cue's one call is sure to depend on a table whose auction is not yet known."""
    calls = cue.sequences[0]
    repeats = any(each[-1:] == calls for each in parent.cue.sequences)
    return bool(repeats or cue.is_later_call or cue.role or parent.calls & set(calls[0].terms))


def _is_within_auction(parent: Frame, pattern: Pattern) -> bool:
    """Whether the headings over a call are about some auction, so that it is no likely opening."""
    if parent.routes and level_of(pattern.terms[0]) == 1:
        return False
    return any(
        (each.is_marked and each.cue.sequences) or re.search("interfer|interven", each.cue.wording)
        for each in parent.lineage()
    ) or any(each.is_marked and each.has_calls for each in parent.lineage())


def _ask_named(text: str) -> str:
    return " ".join(_ASKS.findall(text.lower())).replace("puppet stayman", "puppet")


def _is_defence(frame: Frame) -> bool:
    return any(_DEFENCE.search(each.cue.wording) for each in frame.lineage())


def _our_calls(frame: Frame, parent: Frame) -> Sequence[Route]:
    """The auction that the opponents come into, if that is what an unclear heading is about."""
    cue = frame.cue
    if cue.objection or has_own_topic(cue.wording) or _LATER_IN_DEFENCE.search(cue.wording):
        return ()
    if not cue.sequences:
        return () if cue.is_opening else parent.so_far or parent.routes
    calls, *others = cue.sequences
    if others or cue.is_against or not _INTERFERENCE.search(cue.wording) or _is_defence(parent):
        return ()
    if parent.has_calls:
        return _overlapping(calls, parent.routes, "")
    is_opening = level_of(calls[0].terms[0]) == 1 or cue.is_opening
    return follow_all(calls, [START]) if is_opening else ()


def _is_left(frame: Frame, above: Frame) -> bool:
    """Whether a heading on some new topic stands between the two."""
    between = takewhile(lambda each: each is not above, frame.lineage())
    return any(each.cue.has_topic and not each.cue.sequences for each in between)


def _leave_others(frame: Frame) -> None:
    """Frees the frame from the seats and styles of a short line about another opening."""
    openings = {route.sequence[:1] for route in frame.routes}
    below: list[Cue] = []
    for each in frame.lineage():
        is_other = each.has_calls and not openings & {route.sequence[:1] for route in each.routes}
        if is_other and each.parent and each.cue.sequences and not each.is_marked:
            frame.scope, frame.styles = each.parent.scope, each.parent.styles
            for cue in reversed(below):
                frame.scope, frame.styles = frame.scope & cue.scope, frame.styles | cue.styles
        else:
            below.append(each.cue)


class Frames:
    """Reads cues in the order of the text, with what the rows so far have defined."""

    def __init__(self) -> None:
        self.meanings: dict[Turns, str] = {}
        self.recent: list[Frame] = []  # Those of the latest tables, from the first.
        self.asks: dict[str, list[Route]] = {}  # The calls that ask, by their convention's name.

    def define(self, key: Turns, route: Route, meaning: str) -> None:
        if key not in self.meanings:
            self.meanings[key] = meaning
            if name := _ask_named(meaning[:25]):
                self.asks.setdefault(name, []).append(route)

    def has_had_table(self, frame: Frame) -> None:
        self.recent = [*(each for each in self.recent[-5:] if each is not frame), frame]

    def _are_defined(self, routes: Sequence[Route]) -> bool:
        return any(route.sequence in self.meanings for route in routes)

    def under(self, parent: Frame, cue: Cue, is_marked: bool = True, is_row: bool = False) -> Frame:
        """The frame that a cue opens."""
        if parent.is_contested and "(" in cue.text and cue == read_cue(cue.text):
            cue = read_cue(cue.text, is_contested=True)
        frame = parent.below(cue, is_marked)
        try:
            if cue.goes_on:
                self._go_on(frame, parent, cue.sequences[0])
            elif cue.sequences:
                self._name_auction(frame, parent, is_row)
            else:
                self._inherit(frame, parent)
            self._check(frame)
        except _Unclear as unclear:
            frame.unclear(unclear.why, *unclear.offers)
            frame.so_far = _our_calls(frame, parent)
        return frame

    def _go_on(self, frame: Frame, parent: Frame, calls: Calls) -> None:
        """Words such as "If they double" go on from the auction over them."""
        before = parent.so_far or parent.routes
        if not (before and before[0].sequence):
            if parent.question:
                frame.question = parent.question
                frame.why = f"it follows the table at line {parent.question.line}"
                return
            offers = [follow_all(calls, each.routes) for each in self.recent[-1:]]
            raise _Unclear(f"it does not say what comes before {calls[0]}", *offers)
        is_their_opening = all(len(r.sequence) == 1 and not r.sequence[0].ours for r in before)
        if is_their_opening and re.search(r"(?i)\bafter an? ", frame.cue.text):
            calls = (calls[0]._replace(ours=True), *calls[1:])
        routes = follow_all(calls, before)
        if not routes or any(not calls[0].ours and not route.sequence[-1].ours for route in before):
            raise _Unclear(f"it does not say what comes before {calls[0]}", routes)
        is_sure = parent.so_far or (frame.is_marked and parent.is_marked)
        if not is_sure:
            latest = self.recent[-1] if self.recent else parent
            is_deeper = self._is_deeper(parent) and not latest.cue.goes_on
            if is_deeper or (not parent.is_marked and len(before[0].sequence) > 1):
                first = [Pattern((turn.call,), turn.ours) for turn in before[0].sequence[:1]]
                others = follow_all(calls, latest.routes), follow_all((*first, *calls), [START])
                raise _Unclear(f"{calls[0]} may come at several points", routes, *others)
            if not parent.is_marked:
                frame.doubt = "its heading goes on from the one above"
        frame.routes, frame.is_answered = routes, parent.is_answered

    def _asking(self, cue: Cue, parent: Frame) -> list[Route]:
        """The one call that has the name of a heading such as "Replies to Stayman"."""
        if cue.is_conditional or has_own_topic(_ASKS.sub("", cue.wording)):
            return []
        named = self.asks.get(_ask_named(cue.wording), [])
        if parent.has_calls:
            before = {route.sequence for route in parent.routes}
            named = [route for route in named[-MOST_ROUTES:] if route.sequence[:-1] in before]
        elif parent.is_contested or any(each.cue.sequences for each in parent.lineage()):
            return []
        is_one_row = len(named) <= 4 and len({self.meanings.get(r.sequence) for r in named}) == 1
        is_one_call = is_one_row and len({route.last for route in named}) == 1
        return named if is_one_call and suits_role(named, cue.role) else []

    def _inherit(self, frame: Frame, parent: Frame) -> None:
        cue = frame.cue
        if cue.is_opening and not (cue.is_contested or ANSWERS.search(cue.wording)):
            if not _PLURAL.search(cue.text):
                raise _Unclear(f"“{cue.text}” does not name its opening", parent.routes, [START])
            frame.routes, frame.is_contested = [START], False
        elif cue.has_topic or (cue.is_contested and not cue.is_against) or cue.is_opening:
            frame.likely = Likely(asking=self._asking(cue, parent))
            if parent.has_calls and frame.likely.asking and cue.role and cue.is_after:
                frame.routes, frame.is_answered = frame.likely.asking, parent.is_answered
                return
            named = self._named_by(cue, parent)
            raise _Unclear(f"“{cue.text}” does not give an auction", *named, parent.routes)
        elif parent.routes == [START] and ANSWERS.search(cue.wording):
            group = _GROUP_OPENINGS.fullmatch(in_figures(parent.cue.text))
            if group is None or parent.calls - set(BIDS[:4]):
                raise _Unclear(f"“{cue.text}” does not say after which opening")
            frame.routes = follow_all(
                only_calls("1M" if "a" in group[1].lower() else "1m"), [START]
            )
        else:
            frame.routes, frame.why, frame.offers = parent.routes, parent.why, parent.offers
            frame.question, frame.is_answered = parent.question, parent.is_answered
            frame.likely, frame.doubt, frame.so_far = parent.likely, parent.doubt, parent.so_far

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

    def _check(self, frame: Frame) -> None:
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
        if frame.is_contested and not is_contested(routes):
            raise _Unclear("the opponents have called, and no heading says what", routes)
        they_open = any(route.sequence and not route.sequence[0].ours for route in routes)
        if they_open and any(each.cue.scope.seats != ANYWHERE.seats for each in frame.lineage()):
            raise _Unclear("it is not clear whose seat is meant", routes)
        if _LATER_IN_DEFENCE.search(cue.wording) and all(len(r.sequence) == 1 for r in routes):
            raise _Unclear("it does not give all the calls before the rows", routes)
        if not suits_role(routes, cue.role):
            raise _Unclear(f"after {spelt(routes)} it is the other player's turn", routes)

    def _name_auction(self, frame: Frame, parent: Frame, is_row: bool) -> None:
        cue = frame.cue
        readings = []
        is_defence = _is_defence(parent)
        first, *others = cue.sequences
        if parent.so_far and len(first) == 1 and not (others or cue.is_opening):
            is_over = cue.is_against or cue.is_over or not first[0].ours
            if is_over and not (is_row and first[0].ours):
                self._go_on(frame, parent, (first[0]._replace(ours=False),))
                return
        for calls in cue.sequences:
            is_ours = all(pattern.ours for pattern in calls)
            is_theirs = cue.is_against or (cue.is_over and is_defence and not cue.is_contested)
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
        _leave_others(frame)
        frame.scope &= readings[0].scope

    def _sequence(self, calls: Calls, frame: Frame, parent: Frame, is_row: bool) -> _Reading:
        """Several calls start from the opening, unless they go on from the auction above."""
        text = frame.cue.text
        whole = _opening(calls, text, is_row)
        known = [each for each in parent.lineage() if each.has_calls]
        is_low = level_of(calls[0].terms[0]) == 1
        if frame.cue.is_whole or any(
            stands_for(calls[0], route.sequence[0]) for each in known[:1] for route in each.routes
        ):
            return whole
        for above in known:
            if is_low and whole.routes and not above.is_marked and _is_left(parent, above):
                continue
            if routes := _overlapping(calls, above.routes, text):
                frame.is_answered = above.is_answered
                return _Reading(routes)
            if routes := follow_all(calls, above.routes, text):
                first = follow_all(calls[:1], above.routes)
                is_reply = above.is_marked and not is_low and self._are_defined(first)
                if is_reply or above.is_answered or not whole.routes:
                    return _Reading(routes)
                if is_low and not above.is_marked:
                    return whole
                raise _Unclear(
                    f"{written(calls)} may follow {spelt(above.routes)}", routes, whole.routes
                )
        may_be_later = frame.cue.is_told and calls[0].ours and (_is_defence(parent) or not is_low)
        if whole.routes and (may_be_later or not self._may_open(calls[:1], parent, True)):
            raise _Unclear(f"{calls[0]} may not be the opening", whole.routes)
        return whole

    def _may_open(self, calls: Calls, parent: Frame, is_sequence: bool = False) -> bool:
        """Whether a call with no auction over it can be taken for an opening."""
        level = level_of(calls[0].terms[0])
        if calls[0].terms == (PASS,) or level == 1 or not calls[0].ours or parent.routes == [START]:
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
        nested = follow_all(calls, parent.routes, cue.text)
        same = _overlapping(calls, parent.routes, cue.text)
        if same and not (cue.is_opening and len(same[0].sequence) > 1):
            frame.is_answered = parent.is_answered
            return _Reading(same)
        is_reply = parent.has_calls and self._are_defined(nested)
        if pattern.ours and (cue.is_contested or (cue.is_over and not is_reply)):
            theirs = (pattern._replace(ours=False),)
            readings = (
                follow_all(theirs, parent.routes),
                nested or opening,
                follow_all(theirs, [START]),
            )
            if not (cue.is_contested or _is_within_auction(parent, pattern)):
                is_rivalled = any(
                    each.calls & set(pattern.terms) and each.routes != [START]
                    for each in self.recent[-2:]
                )
                ours = () if is_rivalled or parent.is_contested else opening
                is_free = not (parent.has_calls or _INTERFERENCE.search(parent.cue.wording))
                frame.likely = Likely(ours, readings[2] if is_free else ())
            raise _Unclear(f"it does not say who bid {pattern}, or when", *readings)
        if cue.is_opening and not cue.is_later_call:
            if cue.topic_leads and cue.is_after:
                raise _Unclear(f"“{cue.text}” may be about a later call", opening)
            return _Reading(opening)
        if self._is_whole(cue, parent):
            return _Reading(opening)
        if parent.question and not parent.routes and _goes_on_from(parent, cue):
            frame.question = parent.question
            frame.why = f"it follows the table at line {parent.question.line}"
            return _Reading(())
        rivals = self._rivals(cue, nested)
        if nested and parent.is_marked:
            routes = nested if self._is_nested(frame, parent, nested, bool(rivals)) else []
            frame.is_answered = parent.is_answered
        elif _is_within_auction(parent, pattern):
            routes = []
            rivals += [follow_all(calls, each.routes) for each in parent.lineage() if each.routes]
        elif not pattern.ours:
            may_overcall = nested and parent.has_calls and not cue.wording.startswith("defen")
            routes = [] if may_overcall else opening
        elif (
            is_reply and self.recent[-1:] == [parent] and cue.role and suits_role(nested, cue.role)
        ):
            routes = nested
        elif (
            is_reply
            and parent.cue.is_opening
            and cue.wording == "after §"
            and not self._is_deeper(parent)
        ):
            routes = nested  # One who writes "2♣ opening" means a response by "After 2♦".
        else:
            routes = self._opening_or_rival(frame, parent, opening, [nested] * is_reply + rivals)
        if not routes:
            why = f"it does not say what comes before {pattern}"
            raise _Unclear(why, nested, *rivals[:2], opening)
        return _Reading(routes)

    def _is_whole(self, cue: Cue, parent: Frame) -> bool:
        """Whether it is such as `1NT - ?`, from an author who writes auctions from the start."""
        (pattern,) = cue.sequences[0]
        if not (cue.text.endswith("?") and cue.wording == "§"):
            return False
        if any(each.is_marked and each.cue.sequences for each in parent.lineage()):
            return False
        if any(len(each.cue.sequences[0]) > 1 for each in self.recent if each.cue.sequences):
            return self._may_open((pattern,), parent)
        latest = self.recent[-1] if self.recent else parent
        is_reply = latest.routes != [START] and latest.calls & set(pattern.terms)
        return level_of(pattern.terms[0]) == 1 and not is_reply

    def _rivals(self, cue: Cue, nested: Sequence[Route]) -> list[list[Route]]:
        """The other auctions in which recent tables have the call. An unclear one is empty."""
        calls, rivals = cue.sequences[0], []
        for each in reversed(self.recent):
            if calls[0].ours and each.calls & set(calls[0].terms) and each.routes != [START]:
                routes = follow_all(calls, each.routes, cue.text)
                is_other = routes and spelt(routes) != spelt(nested)
                if not each.routes or (is_other and suits_role(routes, cue.role)):
                    rivals.append(routes)
        return rivals

    def _is_deeper(self, parent: Frame) -> bool:
        """Whether the latest table was for a later turn than this heading's."""
        latest = self.recent[-1] if self.recent else parent
        return parent in latest.lineage() and latest.routes != parent.routes

    def _is_nested(
        self, frame: Frame, parent: Frame, nested: Sequence[Route], has_rivals: bool
    ) -> bool:
        """Whether a call surely comes straight after the auction of the heading over it."""
        cue, is_defined = frame.cue, self._are_defined(nested)
        if cue.topic_leads and nested[0].sequence[-1].ours and not is_defined:
            return False
        if not parent.has_calls and (cue.is_later_call or names_convention(cue.text)):
            return False
        if frame.is_marked and (is_defined or not parent.calls or not parent.has_calls):
            return True
        is_in_latest = has_rivals and self.recent[-1].calls & set(cue.sequences[0][0].terms)
        return not (is_in_latest and self._is_deeper(parent))

    def _opening_or_rival(
        self, frame: Frame, parent: Frame, opening: list[Route], rivals: Sequence[list[Route]]
    ) -> list[Route]:
        """Settles between an opening and the same call in a table above, if the words can."""
        cue, is_defined = frame.cue, self._are_defined(opening)
        is_later = (
            cue.is_later_call or not suits_role(opening, cue.role) or names_convention(cue.text)
        )
        asks = any(
            names_convention(self.meanings.get(route.sequence, "")[:200])
            for each in rivals
            for route in each
        )

        if is_later or (
            asks and cue.wording == "after §" and not is_defined and not frame.is_marked
        ):
            return rivals[0] if len(rivals) == 1 else []
        may_open = suits_an_opening(cue.text) or self._may_open(cue.sequences[0], parent)
        if cue.topic_leads or not may_open:
            return []
        is_like_others = any(
            above.cue.wording == cue.wording and above.routes and len(above.routes[0].sequence) == 1
            for each in self.recent
            for above in each.lineage()
        )
        is_own_title = frame.is_marked and (is_defined or not cue.is_after)
        return opening if not rivals or is_own_title or (is_like_others and not asks) else []
