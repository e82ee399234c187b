"""The auction under a heading that takes it from above: "Responses", "If they double"."""

import re
from collections.abc import Iterator, Sequence

from conventions.call import DOUBLE
from conventions.formats.markdown.calls import Calls, only_calls
from conventions.formats.markdown.cues import (
    Cue,
)
from conventions.formats.markdown.frames import (
    ANSWERS,
    Frame,
    Likely,
    Unclear,
    is_contested,
    is_top,
    suits_role,
)
from conventions.formats.markdown.phrases import in_figures
from conventions.formats.markdown.routes import (
    START,
    Route,
    follow_all,
)
from conventions.formats.markdown.seen import Seen
from conventions.tables.patterns import Pattern

_PLURAL = re.compile(r"(?i)what (?:we|to) open$|ings|bids|ngar|gen\b|res\b")
_GROUP = re.compile(r"(?i)(?:the )?(major|minor)(?:s|[- ]suits|(?:[- ]suit)? openings)")
_FOLLOWS = re.compile(r"after|over|\bto\b|continu|follow|develop|accept|later|then|repl|answer")
_NAMES_LAST = re.compile(r".*\b(?:after|(?:respon\w+|replies|answers) to) ")
_STYLE_ALONE = re.compile(
    r"(?:(?:against|vs|versus|their|an?|weak|strong|mini|natural|artificial|no ?trumps?|nt) ?)+"
)
_RESPONSES = re.compile(r"respon|repl|answer|partner")


def go_on(seen: Seen, frame: Frame, parent: Frame, calls: Calls) -> None:
    """Words such as "If they double" go on from the auction over them."""
    before = parent.so_far or parent.routes
    if not (before and before[0].sequence):
        if parent.question:
            frame.question = parent.question
            frame.why = f"it follows the table at line {parent.question.line}"
            return
        offers = [follow_all(calls, each.routes) for each in seen.recent[-1:]]
        raise Unclear(f"it does not say what comes before {calls[0]}", *offers)
    is_their_opening = all(len(r.sequence) == 1 and not r.sequence[0].ours for r in before)
    if is_their_opening and re.search(r"(?i)\bafter an? ", frame.cue.text):
        calls = (calls[0]._replace(ours=True), *calls[1:])
    routes = follow_all(calls, before)
    if not routes or any(not calls[0].ours and not route.sequence[-1].ours for route in before):
        raise Unclear(f"it does not say what comes before {calls[0]}", routes)
    is_sure = parent.so_far or (frame.is_marked and parent.is_marked)
    if not is_sure:
        latest = seen.recent[-1] if seen.recent else parent
        is_deeper = seen.is_deeper(parent) and not latest.cue.goes_on
        if is_deeper or (not parent.is_marked and len(before[0].sequence) > 1):
            first = [Pattern((turn.call,), turn.ours) for turn in before[0].sequence[:1]]
            others = follow_all(calls, latest.routes), follow_all((*first, *calls), [START])
            raise Unclear(f"{calls[0]} may come at several points", routes, *others)
        if not parent.is_marked:
            frame.doubt = "its heading goes on from the one above"
    frame.routes, frame.is_answered = routes, parent.is_answered


def inherit(seen: Seen, frame: Frame, parent: Frame) -> None:
    cue = frame.cue
    if cue.is_opening and not (cue.is_contested or ANSWERS.search(cue.wording)):
        if not _PLURAL.search(cue.text):
            raise Unclear(f"“{cue.text}” does not name its opening", parent.routes, [START])
        frame.routes, frame.is_contested = [START], False
    elif _is_style_of(cue, parent):
        frame.routes, frame.is_answered = parent.routes, parent.is_answered
    elif cue.has_topic or (cue.is_contested and not cue.is_against) or cue.is_opening:
        _by_name(seen, frame, parent)
    elif routes := _answered(seen, cue, parent):
        frame.routes = routes
    elif parent.routes == [START] and ANSWERS.search(cue.wording):
        raise Unclear(f"“{cue.text}” does not say after which opening")
    else:
        frame.routes, frame.why, frame.offers = parent.routes, parent.why, parent.offers
        frame.question, frame.is_answered = parent.question, parent.is_answered
        frame.likely, frame.doubt, frame.so_far = parent.likely, parent.doubt, parent.so_far


def _is_style_of(cue: Cue, parent: Frame) -> bool:
    """Whether it only says which kind of the opening above is meant, as "Against weak" does."""
    if not (cue.styles and parent.has_calls and len(parent.routes[0].sequence) == 1):
        return False
    (opening,) = parent.routes[0].sequence
    is_meant = (
        opening.call.suit is None and not cue.is_contested if opening.ours else cue.is_against
    )
    return is_meant and not cue.is_opening and bool(_STYLE_ALONE.fullmatch(cue.wording))


def _answered(seen: Seen, cue: Cue, parent: Frame) -> Sequence[Route]:
    """What "Responses" or "Opener's rebids" answers, if that is not the heading's auction."""
    is_below = bool(seen.recent) and parent in seen.recent[-1].lineage()
    if parent.has_calls:
        is_later = cue.role and not suits_role(parent.routes, cue.role)
        is_next = is_below and seen.recent[-1].routes == parent.routes
        return seen.sole if is_later and is_next else ()
    if parent.is_contested or parent.question or not _RESPONSES.search(cue.wording):
        return ()
    if is_below and seen.recent[-1].routes == [START]:
        return seen.sole
    if group := _GROUP.fullmatch(in_figures(parent.cue.text)):
        opening = only_calls("1M" if group[1].lower() == "major" else "1m")
        return follow_all(opening, [START]) if is_top(parent) else ()
    return seen.names.openings(parent.cue)


def _by_name(seen: Seen, frame: Frame, parent: Frame) -> None:
    """Settles a heading that has a topic, or leaves its rows to bear out what it suggests."""
    cue = frame.cue
    named: Sequence[Route] = ()
    if parent.has_calls and (is_contested(parent.routes) or not cue.is_contested):
        named = seen.names.next_call(cue, parent.routes)
        is_whole_table = parent.is_marked and not _FOLLOWS.search(cue.wording)
        frame.likely = Likely(named=named, above=parent.routes if is_whole_table else ())
    elif is_top(frame):
        named = seen.names.openings(cue)
        frame.likely = Likely(named=named or seen.names.anywhere(cue))
    if not (named and _NAMES_LAST.match(cue.wording) and suits_role(named, cue.role)):
        offers = frame.likely.named, *_named_by(seen, cue, parent), parent.routes
        raise Unclear(f"“{cue.text}” does not give an auction", *offers)
    frame.routes, frame.is_answered = named, parent.is_answered


def _named_by(seen: Seen, cue: Cue, parent: Frame) -> Iterator[Sequence[Route]]:
    """The auctions that a heading such as "Stayman" or "After a double" may be about."""
    words = set(re.findall(r"\w{5,}", cue.wording)) - {"after", "responses", "opener"}
    for frame in [parent, *seen.recent[::-1]][:3]:
        if "doubl" in cue.wording:
            yield follow_all((Pattern((DOUBLE,), ours=False),), frame.routes)
        for call in sorted(frame.calls):
            routes = follow_all((Pattern((call,)),), frame.routes)
            meaning = seen.names.meanings.get(routes[0].sequence, "") if routes else ""
            if words & set(re.findall(r"\w+", meaning[:200].lower())):
                yield routes
