"""Writes out a system's positions in advance, for every seat and vulnerability.

The most useful come first, for as long as there is room: see `_rank`.
"""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from enum import StrEnum
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from conventions.auction import Auction, Turn, Vulnerability
from conventions.call import PASS
from conventions.formats.entries import Extent, lasting_conventions
from conventions.summary import shown_before, summary_of
from conventions.system import SITUATIONS, Case, Node, Option, Position, Situation, System, Visit
from explorer.pages.tree import beyond, lines_of

MOST_CALLS = 200_000  # Counted once for each group of seats and vulnerabilities that differs.
MOST_CHARACTERS = 2_000_000  # Of different meanings.
FIRST_ROUND = 3  # Calls from the opening, such as 1♦ (1♠) X.


class Meaning(NamedTuple):
    summary: str
    rule: tuple[tuple[str, str], ...]  # Each line's words and condition.
    kind: str


class Page(NamedTuple):
    """Every agreed call at one position."""

    calls: tuple[tuple[str, Meaning], ...] = ()  # By slug, in brackets for the opponents'.
    remarks: tuple[str, ...] = ()
    ignores_doubles: bool = False


class Beyond(StrEnum):
    """What may be agreed after a place's calls that lead to no other place."""

    NOTHING = ""
    CONVENTION = "convention"
    RELAY = "relay"
    CUT = "cut"  # There was no room for the place itself.


@dataclass(slots=True)
class Place:
    """One sequence of calls from the opening on. A situation with no page is left out."""

    depth: int  # The number of those calls.
    pages: dict[Page, list[Situation]] = field(default_factory=dict)
    onward: dict[str, "Place"] = field(default_factory=dict)
    beyond: Beyond = Beyond.NOTHING

    def cut(self) -> None:
        self.pages, self.onward, self.beyond = {}, {}, Beyond.CUT


class Start(NamedTuple):
    """An auction of passes."""

    auction: Auction
    pages: list[Page]  # For each vulnerability.


_SOUTH_PASSED = Auction().then_theirs(PASS)
_BY_OUR_SEAT = (Auction(), _SOUTH_PASSED, Auction().then(PASS), _SOUTH_PASSED.then(PASS))
_ONLY_THEY_CAN_OPEN = Auction().then(PASS).then(PASS)


class Positions:
    def __init__(self, system: System) -> None:
        self.system = system
        self._extent = Extent(system)
        self._calls = self._characters = 0
        self._meanings: dict[Meaning, Meaning] = {}
        # Links and general tables give thousands of positions the same rows.
        self._ours: dict[Hashable, tuple[tuple[str, Meaning], ...]] = {}
        self._written: list[Place] = []  # The most useful first.
        self.starts = [self._start(each) for each in (*_BY_OUR_SEAT, _ONLY_THEY_CAN_OPEN)]
        self.openings: dict[str, Place] = {}
        self._write_all()

    def _start(self, auction: Auction) -> Start:
        tables = (Auction(auction.calls, auction.we_dealt, vul) for vul in Vulnerability)
        return Start(auction, [self._page(self.system.position(each)) for each in tables])

    def _write_all(self) -> None:
        order = count()
        waiting: list[tuple[tuple[int, int], int, Visit, Collection[Situation], Place]] = []

        def follow(parent: Visit, turn: Turn, within: Collection[Situation]) -> Place:
            node = parent.node.children.get(turn)
            visit = Visit(node or Node(), (*parent.sequence, turn), parent)
            place = Place(len(visit.sequence))
            heappush(waiting, (_rank(visit), next(order), visit, within, place))
            return place

        root = Visit(self.system.root, (), None)
        for turn in root.onward:
            self.openings[turn.slug] = follow(root, turn, SITUATIONS)
        while waiting:
            *_, visit, within, place = heappop(waiting)
            for turn, later in self._write(visit, within, place).items():
                place.onward[turn.slug] = follow(visit, turn, later)

    def _write(
        self, visit: Visit, within: Collection[Situation], place: Place
    ) -> dict[Turn, list[Situation]]:
        """Fills in a place for these situations, and returns the calls to follow from it."""
        node = visit.node
        lasting = lasting_conventions(visit)
        has_asks = bool(self.system.root.asks)
        if not (node.rows or node.children or node.mounts or visit.tagged or has_asks or lasting):
            place.pages[Page()] = list(within)
            return {}
        if self._calls > MOST_CALLS or self._characters > MOST_CHARACTERS:
            place.cut()
            return {}
        self._written.append(place)
        enquires = any(convention.enquires for convention in lasting)
        if lasting:
            place.beyond = Beyond.RELAY if enquires else Beyond.CONVENTION
        if not within:
            return {turn: [] for turn in node.children}
        may_offer = has_asks and (visit.is_written or not enquires)

        def page_key(case: Case) -> Hashable:
            shown = shown_before(case.past) if node.rows else None
            return shown, case.suits if may_offer else None, case.enquiries

        onward: dict[Turn, list[Situation]] = {turn: [] for turn in node.children}
        for case, situations in self.system.alike(visit, page_key, within):
            position = case.position
            place.pages.setdefault(self._page(position), []).extend(situations)
            computed = map(Turn, self._extent.onward(visit, position)) if lasting else ()
            for turn in dict.fromkeys([*node.children, *computed]):
                onward.setdefault(turn, []).extend(situations)
            for option in position.options:
                if option.is_on_offer:  # Its answers are left out, and the file says so.
                    onward.setdefault(Turn(option.call), [])
        return onward

    def cut_back(self, share: float) -> bool:
        """Cuts this share of the places, the least useful. False if there were none left."""
        kept = int(len(self._written) * (1 - share))
        lost, self._written = self._written[kept:], self._written[:kept]
        for place in lost:
            place.cut()
        return bool(lost)

    @property
    def cuts(self) -> list[int]:
        """For each branch that had no room, its number of calls from the opening."""
        onward = (later for place in self._written for later in place.onward.values())
        places = (*self.openings.values(), *onward)
        return sorted(place.depth for place in places if place.beyond is Beyond.CUT)

    def _page(self, position: Position) -> Page:
        rules = position.rules
        key = rules, shown_before(position.past) if rules.of_rows else None
        if key not in self._ours:
            self._ours[key] = tuple(
                (option.call.slug, self._meaning(position, option)) for option in position.options
            )
        ours = self._ours[key]
        calls = ours + tuple(
            (Turn(option.call, ours=False).slug, self._meaning(position, option))
            for option in self.system.their_options(position.auction)
        )
        self._calls += len(calls) + 1
        excerpts = (agreement.excerpt() for agreement in position.agreements)
        ignores_doubles = bool(ours) and all(e and e.ignores_doubles for e in excerpts)
        return Page(calls, tuple(position.remarks), ignores_doubles)

    def _meaning(self, position: Position, option: Option) -> Meaning:
        meaning = meaning_of(position, option)
        if meaning not in self._meanings:
            self._meanings[meaning] = meaning
            self._characters += len(meaning.summary) + sum(len(a + b) for a, b in meaning.rule)
        return self._meanings[meaning]


def _rank(visit: Visit) -> tuple[int, int]:
    """Sorts the places that a player is likeliest to look up first.

    Those are our own auctions and the first round of competition, and then conventions. The rest
    of competition comes last, where each call of theirs counts as two.
    """
    length, theirs = len(visit.sequence), sum(not turn.ours for turn in visit.sequence)
    is_in_tables = bool(visit.node.rows or visit.node.children or visit.node.mounts)
    if is_in_tables and (not theirs or length <= FIRST_ROUND):
        return 0, length
    is_undisturbed_relay = any(
        mount.convention.enquires and all(turn.ours for turn in visit.sequence[start:])
        for mount, start in visit.mounted
    )
    return (1, length) if is_undisturbed_relay or not theirs else (2, length + theirs)


def meaning_of(position: Position, option: Option) -> Meaning:
    summary = summary_of(position, option).text
    rule = tuple(
        (line.text, line.condition) for line in beyond(summary, lines_of(position, option))
    )
    return Meaning(summary, rule, option.kind or "")
