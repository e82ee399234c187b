"""What a heading, a lead-in or a row settles for the rows under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Turn
from conventions.call import Call
from conventions.formats.imports.choices import Place
from conventions.formats.markdown.calls import Calls, level_of
from conventions.formats.markdown.cues import Cue, Role
from conventions.formats.markdown.routes import START, Route, follow_all
from conventions.system import ANYWHERE, Scope
from conventions.tables.patterns import Pattern

Turns = tuple[Turn, ...]

_DEFENCE = re.compile(r"defen|overcall|(?:they|opponents|opps) (?:have )?open|their open")
INTERFERENCE = re.compile(r"interfer|interven|competiti|contested")
ANSWERS = re.compile(r"respon|repl|answer|rebid|partner|then|continu|after|develop")


class Likely(NamedTuple):
    """The auctions that an unclear heading may mean, for its rows to choose among."""

    ours: Sequence[Route] = ()  # "Over 1NT", if we opened it.
    theirs: Sequence[Route] = ()
    is_named: bool = False  # Whether a heading speaks of that opening of ours, as "The twos" does.
    opening: Sequence[Route] = ()  # "After 2♣", if its rows are what that opening is answered with.
    named: Sequence[Route] = ()  # "Stayman", if one call has that name.
    above: Sequence[Route] = ()  # "Raises", if its rows are some of those of the auction above.


@dataclass(eq=False)
class Frame:
    """The auction that rows follow, or why it is not clear."""

    cue: Cue = field(default_factory=Cue)
    parent: "Frame | None" = None
    routes: Sequence[Route] = ()  # There are none if the auction is not clear.
    why: str = "no heading gives its auction"
    offers: Sequence[str] = ()
    likely: Likely = field(default_factory=Likely)
    doubt: str = ""  # Why the pair should check the auction that it has.
    so_far: Sequence[Route] = ()  # Our calls, under a heading such as "Interference over 1NT".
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


def is_contested(routes: Sequence[Route]) -> bool:
    return all(any(not turn.ours for turn in route.sequence) for route in routes)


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


def overlapping(calls: Calls, routes: Sequence[Route], meaning: str) -> list[Route]:
    """The auctions, if the calls start by repeating the last of theirs."""
    turns = [
        route for route in routes if route.sequence and stands_for(calls[0], route.sequence[-1])
    ]
    return follow_all(calls[1:], turns, meaning)


def is_top(frame: Frame) -> bool:
    """Whether neither it nor a heading over it speaks of any call."""
    return not (frame.is_contested or any(each.cue.sequences for each in frame.lineage()))


def is_defence(frame: Frame) -> bool:
    return any(_DEFENCE.search(each.cue.wording) for each in frame.lineage())


class Unclear(Exception):
    """Why a heading gives no auction, with some that it may mean."""

    def __init__(self, why: str, *offers: Sequence[Route]) -> None:
        self.why, self.offers = why, offers
