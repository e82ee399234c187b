"""Meanings that only point to another auction, such as "system on" or "as after 1NT"."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import PASS, Call
from conventions.errors import BridgeError
from conventions.tables.expansion import Expansion, follow
from conventions.tables.patterns import Pattern, read_head
from conventions.tables.syntax import Link, WrittenRow

Calls = tuple[Turn, ...]

_LONGEST = 200
_POINTS = re.compile(r"\b(?:systems?|sys|as|like|pretend|ignore)\b", re.IGNORECASE)
_FILLER = re.compile(
    r"a|after|again|an|and|appl(?:y|ies)|are|as|continuations|development|if|is|like|meaning|normal"
    r"|nt|notrump|on|open(?:s|ed|ing)?|opponents|our|over|play|pretend|remains?|responses?|same"
    r"|still|structure|sys(?:tems?)?|the|their|they|treat|usual|we|weak|with",
    re.IGNORECASE,
)
_WITHOUT_THEM = re.compile(
    r"(?:(?:same )?as without|ignore) (?:the |their )?(?:(?:re)?double|interference|overcall|xx?)"
)
_SYSTEM_ON = re.compile(
    r"(?i)\bsys(?:tems?)?\b.*\b(?:on|appl\w+)(?: again)?$|\b(?:normal|usual) (?:nt )?systems?$"
)
_SEE = re.compile(r" \(see [^()]*\)")
_SPACED_DASH = re.compile(r" [-–] (?=[\d(])")


class Pointer(NamedTuple):
    """What a meaning says of where to look."""

    patterns: tuple[Pattern, ...]  # Empty for "system on".
    is_alone: bool  # Whether the meaning says nothing else.


class Linked(NamedTuple):
    row: WrittenRow  # The one whose meaning asks for it.
    link: Link
    target: Calls


def _patterns(clause: str) -> tuple[Pattern, ...] | None:
    """The auction that a clause names, if it says no more than to bid as there."""
    if _WITHOUT_THEM.fullmatch(clause.lower()):
        return ()
    words = _SPACED_DASH.sub("-", clause).split()
    rest = [word for word in words if not _FILLER.fullmatch(word)]
    if not _POINTS.search(clause) or len(rest) > 1:
        return None
    if not rest:
        return () if _SYSTEM_ON.search(clause) else None
    head = read_head(rest[0])
    return head.patterns if head and rest[0][0] in "(1234567" else None


@lru_cache(maxsize=1024)
def pointer_in(meaning: str) -> Pointer | None:
    """
    >>> pointer_in("Systems on."), pointer_in("system off")
    (Pointer(patterns=(), is_alone=True), None)
    """
    if len(meaning) > _LONGEST or not _POINTS.search(meaning):
        return None
    parts = re.split(r"[,;.\n]", _SEE.sub("", meaning))
    clauses = [clause for part in parts if (clause := part.strip(' “”"*/'))]
    found = {patterns for clause in clauses if (patterns := _patterns(clause)) is not None}
    return Pointer(found.pop(), len(clauses) == 1) if len(found) == 1 else None


def _last_bid(sequence: Calls) -> Turn | None:
    return next((turn for turn in reversed(sequence) if turn.call.is_bid), None)


def _without_them(here: Calls) -> Calls:
    """The auction that #SYSTEM ON would take, or none if that is not what players mean.

    When they have opened, only a notrump overcall goes on as the opening does.
    """
    ours = tuple(dropwhile(lambda turn: turn.call == PASS, (turn for turn in here if turn.ours)))
    if not ours or len(ours) == len(here) or not all(turn.call.is_bid for turn in ours):
        return ()
    return ours if here[0].ours or ours[0].call.suit is None else ()


def _named(patterns: Sequence[Pattern], here: Expansion) -> list[Calls]:
    """The auctions that these words may name, to stand for this one."""
    try:
        moves = follow(patterns, [Expansion(bindings=here.bindings)])
    except BridgeError:
        return []
    sequences = [move.after.sequence for move in moves]
    last, calls = _last_bid(here.sequence), here.sequence
    if last and not last.ours and [(Turn(last.call),)] == sequences:
        return [(last,)]  # "As over 3C", when that is their bid.
    # Bids keep their meanings only if they start from the same place.
    our_last = _last_bid(tuple(turn for turn in calls if turn.ours))
    return [each for each in sequences if _last_bid(each) in (last, our_last)]


def link_for(
    row: WrittenRow, here: Expansion, answered: Container[Calls], call: Call | None = None
) -> Linked | None:
    """The link that a row asks for after `here`, if that is clear and `answered` has its target.

    Given the row's own `call`, "as after 2D-2N" may also mean "as that call does after 2D-2N".
    """
    pointer = pointer_in(row.meaning)
    if pointer is None:
        return None
    silent = _without_them(here.sequence)
    if pointer.patterns:
        targets = _named(pointer.patterns, here)
        if call is not None and not targets:
            targets = _named((*pointer.patterns, Pattern((call,))), here)
    elif silent:
        targets = [silent]
    else:
        targets = [here.sequence[:-1]] if here.they_called else []
    if len(targets) != 1 or targets[0] not in answered or targets[0] == here.sequence:
        return None
    turns = () if targets[0] == silent else targets[0]
    return Linked(row, Link(tuple(Pattern((call,), ours) for call, ours in turns)), targets[0])
