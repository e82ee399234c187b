"""The auction under a heading that names calls, which may start it or go on from above."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from conventions.call import BIDS, PASS
from conventions.errors import Illegal
from conventions.formats.markdown.calls import Calls, level_of, written
from conventions.formats.markdown.cues import (
    Cue,
    names_convention,
    suits_an_opening,
)
from conventions.formats.markdown.frames import (
    Frame,
    Likely,
    Unclear,
    is_defence,
    is_top,
    overlapping,
    spelt,
    stands_for,
    suits_role,
)
from conventions.formats.markdown.inheriting import go_on
from conventions.formats.markdown.names import standard_call
from conventions.formats.markdown.openings import (
    is_named_opening,
    is_responded_to,
    is_their_opening,
    may_be_answered,
)
from conventions.formats.markdown.routes import (
    START,
    Route,
    follow_all,
    from_start,
    in_parallel,
)
from conventions.formats.markdown.seen import Seen
from conventions.system import ANYWHERE, Scope
from conventions.tables.patterns import Pattern


class _Reading(NamedTuple):
    routes: Sequence[Route]
    scope: Scope = ANYWHERE


def _opening(calls: Calls, meaning: str, is_row: bool = False) -> _Reading:
    with suppress(Illegal):
        return _Reading(*from_start(calls, meaning, is_row))
    return _Reading(())


def _goes_on_from(parent: Frame, cue: Cue) -> bool:
    """Whether a cue's one call is sure to depend on a table whose auction is not yet known."""
    calls = cue.sequences[0]
    is_in_table = calls[0].ours and not cue.is_against and parent.calls & set(calls[0].terms)
    repeats = any(each[-1:] == calls for each in parent.cue.sequences)
    return bool(repeats or cue.is_later_call or cue.role or is_in_table)


def _is_within_auction(parent: Frame, pattern: Pattern) -> bool:
    """Whether the headings over a call are about some auction, so that it is no likely opening."""
    if parent.routes and level_of(pattern.terms[0]) == 1:
        return False
    return any(
        (each.is_marked and each.cue.sequences) or re.search("interfer|interven", each.cue.wording)
        for each in parent.lineage()
    ) or any(each.is_marked and each.has_calls for each in parent.lineage())


def _we_may_have_opened(parent: Frame, cue: Cue) -> bool:
    """Whether the call of "Over 2♥" could be an overcall, by the headings above it."""
    is_low = level_of(cue.sequences[0][0].terms[0]) == 1
    is_preempt = re.search(r"\b(?:they|their|opponents) pre ?empts?$", parent.cue.wording)
    if parent.is_contested and not (is_low or is_preempt or suits_an_opening(cue.text)):
        return True
    return any(
        re.search(
            r"negative|lebensohl|interfer|interven|\b(?:our|we|partner) open", each.cue.wording
        )
        for each in parent.lineage()
    )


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


def name_auction(seen: Seen, frame: Frame, parent: Frame, is_row: bool) -> None:
    cue = frame.cue
    readings = []
    first, *others = cue.sequences
    if parent.so_far and len(first) == 1 and not (others or cue.is_opening):
        is_over = cue.is_against or cue.is_over or not first[0].ours
        if is_over and not (is_row and first[0].ours):
            go_on(seen, frame, parent, (first[0]._replace(ours=False),))
            return
    for calls in cue.sequences:
        is_ours = all(pattern.ours for pattern in calls)
        is_theirs = cue.is_against or (cue.is_over and is_defence(parent) and not cue.is_contested)
        if is_theirs and is_ours and not re.search(r"\b(?:our|we)\b.*§", cue.wording):
            if len(calls) > 1:
                raise Unclear("it does not say which calls are the opponents'")
            calls = (calls[0]._replace(ours=False),)
        if len(calls) > 1:
            readings.append(_sequence(seen, calls, frame, parent, is_row))
        elif len(cue.sequences) > 1:
            readings.append(_opening(calls, cue.text))
        else:
            readings.append(_single(seen, calls, frame, parent))
    if not all(reading.routes for reading in readings):
        if frame.question is None:
            raise Unclear(f"{written(cue.sequences[0])} is not a legal auction")
        return
    routes = [route for reading in readings for route in reading.routes]
    if len({reading.scope for reading in readings}) > 1:
        raise Unclear("its auctions are for different seats", routes)
    frame.routes = in_parallel(routes) if len(readings) > 1 else routes
    _leave_others(frame)
    frame.scope &= readings[0].scope


def _sequence(seen: Seen, calls: Calls, frame: Frame, parent: Frame, is_row: bool) -> _Reading:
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
        if routes := overlapping(calls, above.routes, text):
            frame.is_answered = above.is_answered
            return _Reading(routes)
        if routes := follow_all(calls, above.routes, text):
            first = follow_all(calls[:1], above.routes)
            is_reply = above.is_marked and not is_low and seen.names.are_defined(first)
            if is_reply or above.is_answered or not whole.routes:
                return _Reading(routes)
            if is_low and not above.is_marked:
                return whole
            raise Unclear(
                f"{written(calls)} may follow {spelt(above.routes)}", routes, whole.routes
            )
    may_be_later = frame.cue.is_told and calls[0].ours and (is_defence(parent) or not is_low)
    if whole.routes and (may_be_later or not _may_open(seen, calls[:1], parent, True)):
        raise Unclear(f"{calls[0]} may not be the opening", whole.routes)
    return whole


def _may_open(seen: Seen, calls: Calls, parent: Frame, is_sequence: bool = False) -> bool:
    """Whether a call with no auction over it can be taken for an opening."""
    level = level_of(calls[0].terms[0])
    if calls[0].terms == (PASS,) or level == 1 or not calls[0].ours or parent.routes == [START]:
        return True
    if is_sequence and level == 2 and "N" in str(calls[0]):
        return True
    if any(names_convention(each.cue.text) for each in parent.lineage()):
        return False
    return level == 2 or seen.names.are_defined(follow_all(calls, [START]))


def _of_convention(seen: Seen, calls: Calls, cue: Cue, parent: Frame) -> list[Route]:
    """The auctions of "Jacoby 2NT" away from its opening, or of "After 2♦" under "Stayman"."""
    if cue.is_contested or cue.is_opening:
        return []
    if is_top(parent) and (routes := overlapping(calls, seen.names.anywhere(cue), cue.text)):
        return routes
    named = parent.likely.named
    if not named or parent.routes or parent.calls:
        return []
    answers = [named[0].sequence[-1].call.above(steps) for steps in (1, 2, 3)]
    if parent.is_marked and calls[0].ours and calls[0].terms[0] in answers:
        return follow_all(calls, named, cue.text)
    return overlapping(calls, named, cue.text)


def _either_side(seen: Seen, cue: Cue, parent: Frame) -> Likely:
    """The openings, ours and theirs, that a heading such as "Over 1NT" may well mean."""
    (pattern,) = cue.sequences[0]
    if cue.is_contested or _is_within_auction(parent, pattern):
        return Likely()
    is_later = parent.is_contested or any(
        each.calls & set(pattern.terms) and each.routes != [START] for each in seen.recent[-2:]
    )
    is_later |= level_of(pattern.terms[0]) > 1 and names_convention(parent.cue.text)
    ours = follow_all((pattern,), [START], cue.text)
    is_named = is_named_opening(seen, cue, parent, ours)
    is_overcall = parent.has_calls or _we_may_have_opened(parent, cue)
    return Likely(
        ours=() if is_later and not is_named else ours,
        is_named=is_named,
        opening=ours if may_be_answered(seen, cue, ours) and not parent.is_contested else (),
        theirs=() if is_overcall else follow_all((pattern._replace(ours=False),), [START]),
    )


def _single(seen: Seen, calls: Calls, frame: Frame, parent: Frame) -> _Reading:
    """One call may be an opening, or go on from a heading or a table above."""
    cue, (pattern,) = frame.cue, calls
    opening = follow_all(calls, [START], cue.text)
    nested = follow_all(calls, parent.routes, cue.text)
    same = overlapping(calls, parent.routes, cue.text)
    if same and not (cue.is_opening and len(same[0].sequence) > 1):
        frame.is_answered = parent.is_answered
        return _Reading(same)
    if routes := _of_convention(seen, calls, cue, parent):
        frame.doubt = "a heading names that convention"
        return _Reading(routes)
    is_reply = parent.has_calls and seen.names.are_defined(nested)
    if is_reply and cue.wording == "advancing §":
        return _Reading(nested)
    if pattern.ours and (cue.is_contested or (cue.is_over and not is_reply)):
        theirs = (pattern._replace(ours=False),)
        readings = (
            follow_all(theirs, parent.routes),
            nested or opening,
            follow_all(theirs, [START]),
        )
        frame.likely = _either_side(seen, cue, parent)
        raise Unclear(f"it does not say who bid {pattern}, or when", *readings)
    if cue.is_opening and not cue.is_later_call:
        if cue.topic_leads and cue.is_after and not is_responded_to(cue, opening):
            raise Unclear(f"“{cue.text}” may be about a later call", opening)
        return _Reading(opening)
    if _is_whole(seen, cue, parent):
        return _Reading(opening)
    if parent.question and not parent.routes and _goes_on_from(parent, cue):
        frame.question = parent.question
        frame.why = f"it follows the table at line {parent.question.line}"
        return _Reading(())
    rivals = seen.rivals(cue, nested)
    if nested and parent.is_marked:
        routes = nested if _is_nested(seen, frame, parent, nested, bool(rivals)) else []
        frame.is_answered = parent.is_answered
    elif _is_within_auction(parent, pattern):
        routes = []
        rivals += [follow_all(calls, each.routes) for each in parent.lineage() if each.routes]
    elif not pattern.ours:
        may_overcall = nested and parent.has_calls and not cue.wording.startswith("defen")
        routes = [] if may_overcall else opening
    elif is_reply and seen.recent[-1:] == [parent] and cue.role and suits_role(nested, cue.role):
        routes = nested
    elif (
        is_reply
        and parent.cue.is_opening
        and cue.wording == "after §"
        and not seen.is_deeper(parent)
    ):
        routes = nested  # One who writes "2♣ opening" means a response by "After 2♦".
    else:
        routes = _opening_or_rival(seen, frame, parent, opening, [nested] * is_reply + rivals)
    if not routes and (doubt := _sign_of_opening(seen, cue, parent, opening, rivals)):
        routes, frame.doubt = opening, doubt
    if not routes:
        is_apart = not (parent.is_contested or _is_within_auction(parent, pattern))
        if is_apart and suits_role(opening, cue.role) and may_be_answered(seen, cue, opening):
            frame.likely = Likely(opening=opening)
        why = f"it does not say what comes before {pattern}"
        raise Unclear(why, nested, *rivals[:2], opening)
    return _Reading(routes)


def _sign_of_opening(
    seen: Seen, cue: Cue, parent: Frame, opening: list[Route], rivals: Sequence[list[Route]]
) -> str:
    """What shows that a call is the opening, though its place among the headings does not."""
    (pattern,) = cue.sequences[0]
    if not pattern.ours:
        return "the heading above says that they open" if is_their_opening(parent) else ""
    if _is_within_auction(parent, pattern):
        return ""
    if is_named_opening(seen, cue, parent, opening):
        return "its headings speak of that opening"
    if not rivals and is_responded_to(cue, opening):
        return "its heading speaks of responses to that call"
    return ""


def _is_whole(seen: Seen, cue: Cue, parent: Frame) -> bool:
    """Whether it is such as `1NT - ?`, from an author who writes auctions from the start."""
    (pattern,) = cue.sequences[0]
    if not (cue.text.endswith("?") and cue.wording == "§"):
        return False
    if pattern.ours and pattern.terms == (BIDS[0],) and not parent.has_calls:
        return True  # Nothing comes before 1♣.
    if any(each.is_marked and each.cue.sequences for each in parent.lineage()):
        return False
    if any(len(each.cue.sequences[0]) > 1 for each in seen.recent if each.cue.sequences):
        return _may_open(seen, (pattern,), parent)
    latest = seen.recent[-1] if seen.recent else parent
    is_reply = latest.routes != [START] and latest.calls & set(pattern.terms)
    return level_of(pattern.terms[0]) == 1 and not is_reply


def _is_nested(
    seen: Seen, frame: Frame, parent: Frame, nested: Sequence[Route], has_rivals: bool
) -> bool:
    """Whether a call surely comes straight after the auction of the heading over it."""
    cue, is_defined = frame.cue, seen.names.are_defined(nested)
    if parent.has_calls and is_named_opening(
        seen, cue, parent, follow_all(cue.sequences[0], [START])
    ):
        return False
    if cue.topic_leads and nested[0].sequence[-1].ours and not is_defined:
        return spelt(standard_call(cue, parent.routes)) == spelt(nested)
    if not parent.has_calls and (cue.is_later_call or names_convention(cue.text)):
        return False
    if frame.is_marked and (is_defined or not parent.calls or not parent.has_calls):
        return True
    is_in_latest = has_rivals and seen.recent[-1].calls & set(cue.sequences[0][0].terms)
    return not (is_in_latest and seen.is_deeper(parent))


def _opening_or_rival(
    seen: Seen, frame: Frame, parent: Frame, opening: list[Route], rivals: Sequence[list[Route]]
) -> list[Route]:
    """Settles between an opening and the same call in a table above, if the words can."""
    cue, is_defined = frame.cue, seen.names.are_defined(opening)
    is_later = cue.is_later_call or not suits_role(opening, cue.role) or names_convention(cue.text)
    if parent.is_marked and cue.wording == "after §" and not parent.cue.sequences:
        is_later |= not suits_role(opening, parent.cue.role)  # "After 1NT", below "Rebids".
    asks = any(
        names_convention(seen.names.meanings.get(route.sequence, "")[:200])
        for each in rivals
        for route in each
    )

    if is_later or (asks and cue.wording == "after §" and not is_defined and not frame.is_marked):
        return rivals[0] if len(rivals) == 1 else []
    may_open = suits_an_opening(cue.text) or _may_open(seen, cue.sequences[0], parent)
    if cue.topic_leads or not may_open:
        return []
    is_like_others = any(
        above.cue.wording == cue.wording and above.routes and len(above.routes[0].sequence) == 1
        for each in seen.recent
        for above in each.lineage()
    )
    is_own_title = frame.is_marked and (is_defined or not cue.is_after)
    return opening if not rivals or is_own_title or (is_like_others and not asks) else []
