"""What else in a file shows that the one call of a heading is an opening."""

import re
from collections.abc import Iterable, Sequence

from conventions.formats.markdown.cues import Cue, names_convention
from conventions.formats.markdown.frames import Frame, suits_role
from conventions.formats.markdown.names import stems
from conventions.formats.markdown.routes import START, Route
from conventions.formats.markdown.seen import Seen
from conventions.formats.markdown.signs import sorts_responses

# The calls that a heading over several openings stands for.
_GROUPS = {
    r"(?:weak |strong |acol |benji )?(?:twos|two bids|two level openings)": r"2(?:[♣♦♥♠]|NT)",
    r"pre ?empts|pre ?emptive openings": r"2[♦♥♠]|[34][♣♦♥♠]",
}
_NAME = re.compile(r"(?i)\b(?:multi|flannery|muiderberg|ekren|lucas|roman|wilkosz|tartan)")
_ASK = re.compile(r"(?i)stayman|ogust|feature|jacoby|transfer")
_WEAK = re.compile(r"(?i)weak|pre-?empt|wjs|\b[0-6] ?[-–] ?(?:[5-9]|1[01])\b")
_THEY_OPEN = re.compile(r"\b(?:they|opponents|opps) (?:have )?open|\btheir opening")


def _is_in_group(cue: Cue, opening: Sequence[Route]) -> bool:
    """Whether the cue starts with words such as "The twos", which cover these openings."""
    return any(
        re.match(rf"(?:the |our )?{words}(?:$| (?:responses to|after|over) §$)", cue.wording)
        and all(re.fullmatch(calls, str(route)) for route in opening)
        for words, calls in _GROUPS.items()
    )


def _has_its_name(seen: Seen, cue: Cue, opening: Sequence[Route]) -> bool:
    """Whether the cue is just a name, such as "Flannery", that the openings' rows give them."""
    name = re.sub(r"\b(?:the|our|convention|responses|to|after|over)\b", "", cue.wording)
    if not _NAME.search(name):
        return False
    named = {route.sequence for route in seen.names.having(stems(name), START)}
    return all(route.sequence in named for route in opening)


def _meanings(seen: Seen, routes: Iterable[Route]) -> list[str]:
    return [seen.names.meanings.get(route.sequence, "")[:200] for route in routes]


def _later(seen: Seen, cue: Cue) -> list[str]:
    """What the cue's call means later than the opening, in recent tables. "" is not known."""
    tables = (list(filter(None, _meanings(seen, routes))) for routes in seen.rivals(cue, ()))
    return [meaning for meanings in tables for meaning in meanings or [""]]


def may_be_answered(seen: Seen, cue: Cue, opening: Sequence[Route]) -> bool:
    """Whether the file defines the openings, and no later call could have the same responses."""
    if cue.has_topic or cue.is_contested or cue.is_later_call:
        return False
    meanings, later = _meanings(seen, opening), _later(seen, cue)
    if all(map(_WEAK.search, meanings)):
        return all(meaning and not _WEAK.search(meaning) for meaning in later)
    return all(meanings) and all(map(_ASK.search, later))


def is_named_opening(seen: Seen, cue: Cue, parent: Frame, opening: Sequence[Route]) -> bool:
    """Whether the heading, or the one over it, speaks of openings that the file has defined.

    The 2♦ of "Flannery (responses to 2♦)" is one, and so is the 2♥ of "The twos: over 2♥".
    """
    if not (opening and all(route.sequence in seen.names.meanings for route in opening)):
        return False
    if parent.is_contested or cue.is_contested or cue.is_later_call:
        return False
    if any(map(_NAME.search, _later(seen, cue))):
        return False  # A response goes by such a name too.
    calls = {route.sequence[0].call for route in opening}
    is_reply_here = any(
        each.calls & calls and each.routes != [START] and parent in each.lineage()
        for each in seen.recent
    )
    leans_on_parent = not (cue.has_topic or parent.cue.sequences or is_reply_here)
    return suits_role(opening, cue.role) and any(
        _is_in_group(each, opening) or _has_its_name(seen, each, opening)
        for each in ([cue, parent.cue] if leans_on_parent else [cue])
        if not names_convention(each.text)
    )


def is_responded_to(cue: Cue, opening: Sequence[Route]) -> bool:
    """Whether it is such as "Transfer responses to 1♣", whose topic is about its rows."""
    found = re.fullmatch(r"(.+) responses to (?:an? |our |the )?§(?: opening)?", cue.wording)
    is_low = all(route.sequence[0].call.level == 1 for route in opening if route.sequence)
    return bool(found and is_low and not cue.role and sorts_responses(found[1]))


def is_their_opening(parent: Frame) -> bool:
    """Whether the heading says that the opponents open, and leaves it to those below with what."""
    return (
        parent.is_marked
        and not parent.cue.sequences
        and bool(_THEY_OPEN.search(parent.cue.wording))
    )
