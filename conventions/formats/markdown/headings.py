"""Works out the auction that the rows under a heading follow, or why it is not clear."""

import re
from collections.abc import Sequence

from conventions.formats.markdown.calls import Calls, level_of, only_calls
from conventions.formats.markdown.cues import (
    Cue,
    Role,
    has_own_topic,
    read_cue,
)
from conventions.formats.markdown.frames import (
    INTERFERENCE,
    Frame,
    Unclear,
    is_contested,
    is_defence,
    overlapping,
    spelt,
    suits_role,
)
from conventions.formats.markdown.inheriting import go_on, inherit
from conventions.formats.markdown.naming import name_auction
from conventions.formats.markdown.routes import (
    START,
    Route,
    follow_all,
)
from conventions.formats.markdown.seen import Seen
from conventions.system import ANYWHERE

_BARE_CALL = re.compile(r"(?i)(?:(?:take-?out|penalty) )?(?:doubled?|dbl|x)|(\S+) overcall")
_LAST_CALL = re.compile(
    r"(?i)(?:\b(?P<who>opener|responder|we|i|you|partner) (?:re)?bids? [1-7]\S{1,2}"
    r"|(?<![-–])\b[1-7]\S{1,2} rebid)\W*$"
)
_LATER_IN_DEFENCE = re.compile(
    r"balanc(?:ing|e\b)|reopen|protect|sandwich|advanc|respon\w+ to .*(?:overcall|double)"
)


def _our_calls(frame: Frame, parent: Frame) -> Sequence[Route]:
    """The auction that the opponents come into, if that is what an unclear heading is about."""
    cue = frame.cue
    if cue.objection or has_own_topic(cue.wording) or _LATER_IN_DEFENCE.search(cue.wording):
        return ()
    if not cue.sequences:
        return () if cue.is_opening else parent.so_far or parent.routes
    calls, *others = cue.sequences
    if others or cue.is_against or not INTERFERENCE.search(cue.wording) or is_defence(parent):
        return ()
    if parent.has_calls:
        return overlapping(calls, parent.routes, "")
    is_opening = level_of(calls[0].terms[0]) == 1 or cue.is_opening
    return follow_all(calls, [START]) if is_opening else ()


def _their_call(cue: Cue, parent: Frame) -> Calls:
    """The call of "Double" or "2♥ overcall", under a heading about interference."""
    found = _BARE_CALL.fullmatch(cue.text.rstrip(":"))
    if found and (parent.so_far or (parent.has_calls and cue.wording == "doubled")):
        return only_calls(f"({found[1] or 'X'})")
    return ()


def _suits_last_caller(routes: Sequence[Route], cue: Cue) -> bool:
    """Whether the auctions can end as words such as "opener rebids 1NT" say."""
    found = _LAST_CALL.search(cue.text[-60:]) if cue.sequences else None
    if found is None:
        return True
    if "rebid" in found[0].lower() and any(
        route.sequence[0].ours and sum(turn.ours for turn in route.sequence) < 3 for route in routes
    ):
        return False
    next_player = {"opener": Role.RESPONDER, "responder": Role.OPENER}
    return suits_role(routes, next_player.get((found["who"] or "").lower()))


def _check(frame: Frame) -> None:
    """Raises Unclear if the words say more than the auction does."""
    cue, routes = frame.cue, frame.routes
    if not routes:
        return
    if cue.objection or frame.condition:
        raise Unclear(cue.objection or frame.condition, routes)
    if not all(frame.scope):
        raise Unclear("its headings name different seats or vulnerabilities", routes)
    if cue.is_opening and cue.sequences and not cue.is_contested:
        frame.is_contested = False
    if frame.is_contested and not is_contested(routes):
        raise Unclear("the opponents have called, and no heading says what", routes)
    they_open = any(route.sequence and not route.sequence[0].ours for route in routes)
    if they_open and any(each.cue.scope.seats != ANYWHERE.seats for each in frame.lineage()):
        raise Unclear("it is not clear whose seat is meant", routes)
    if _LATER_IN_DEFENCE.search(cue.wording) and all(len(r.sequence) == 1 for r in routes):
        raise Unclear("it does not give all the calls before the rows", routes)
    if not _suits_last_caller(routes, cue):
        raise Unclear("it leaves out a call before the one that it names")
    if not suits_role(routes, cue.role):
        raise Unclear(f"after {spelt(routes)} it is the other player's turn", routes)


def under(
    seen: Seen, parent: Frame, cue: Cue, is_marked: bool = True, is_row: bool = False
) -> Frame:
    """The frame that a cue opens."""
    if parent.is_contested and "(" in cue.text and cue == read_cue(cue.text):
        cue = read_cue(cue.text, is_contested=True)
    frame = parent.below(cue, is_marked)
    try:
        if cue.goes_on:
            go_on(seen, frame, parent, cue.sequences[0])
        elif theirs := _their_call(cue, parent):
            go_on(seen, frame, parent, theirs)
        elif cue.sequences:
            name_auction(seen, frame, parent, is_row)
        else:
            inherit(seen, frame, parent)
        _check(frame)
    except Unclear as unclear:
        frame.unclear(unclear.why, *unclear.offers)
        frame.so_far = _our_calls(frame, parent)
    return frame
