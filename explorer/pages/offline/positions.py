"""Writes out a system's positions in advance, for every seat and vulnerability.

The most useful come first, for as long as there is room: see `_rank`.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from conventions.auction import Auction, Turn, Vulnerability
from conventions.call import PASS, Call
from conventions.formats.entries import Extent, lasting_conventions
from conventions.summary import summary_of
from conventions.system import SITUATIONS, Node, Option, Position, Row, Situation, System, Visit
from conventions.system.inference import cells_making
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

    pages: dict[Page, list[Situation]] = field(default_factory=dict)
    onward: dict[str, "Place"] = field(default_factory=dict)
    beyond: Beyond = Beyond.NOTHING


class Start(NamedTuple):
    """An auction of passes."""

    auction: Auction
    pages: list[Page]  # For each vulnerability.


class _Past(NamedTuple):
    """Numbers that are equal where players have shown the same. A summary allows for that."""

    player: int = 0
    partner: int = 0


_Pasts = dict[Situation, _Past]

_SOUTH_PASSED = Auction().then_theirs(PASS)
_BY_OUR_SEAT = (Auction(), _SOUTH_PASSED, Auction().then(PASS), _SOUTH_PASSED.then(PASS))
_ONLY_THEY_CAN_OPEN = Auction().then(PASS).then(PASS)


class Positions:
    def __init__(self, system: System) -> None:
        self.system = system
        self.cuts = 0
        self.shallowest_cut = 0  # In calls from the opening.
        self._extent = Extent(system)
        self._calls = self._characters = 0
        self._meanings: dict[Meaning, Meaning] = {}
        self._numbers: dict[Hashable, int] = {}
        self._conventions: dict[Hashable, int] = {}
        # Links and general tables give thousands of positions the same rows.
        self._ours: dict[Hashable, tuple[tuple[str, Meaning], ...]] = {}
        self._shown: dict[tuple[int, Call], int] = {}
        self.starts = [self._start(each) for each in (*_BY_OUR_SEAT, _ONLY_THEY_CAN_OPEN)]
        self.openings: dict[str, Place] = {}
        self._write_all()

    def _start(self, auction: Auction) -> Start:
        tables = (Auction(auction.calls, auction.we_dealt, vul) for vul in Vulnerability)
        return Start(auction, [self._page(self.system.position(each)) for each in tables])

    def _write_all(self) -> None:
        order = count()
        waiting: list[tuple[tuple[int, int], int, Visit, _Pasts, Place]] = []

        def follow(parent: Visit, turn: Turn, pasts: _Pasts) -> Place:
            node = parent.node.children.get(turn)
            visit, place = Visit(node or Node(), (*parent.sequence, turn), parent), Place()
            heappush(waiting, (_rank(visit), next(order), visit, pasts, place))
            return place

        root = Visit(self.system.root, (), None)
        for turn in root.onward:
            self.openings[turn.slug] = follow(root, turn, self._after_opening(turn))
        while waiting:
            *_, visit, pasts, place = heappop(waiting)
            for turn, later in self._write(visit, pasts, place).items():
                place.onward[turn.slug] = follow(visit, turn, later)

    def _after_opening(self, turn: Turn) -> _Pasts:
        pasts = {}
        for situation in SITUATIONS:
            auction = Auction().after(turn).at_table(*situation)
            shown = {auction.player: 0, auction.player.partner: 0}
            for index, made in auction.written():
                if made.ours:
                    seat, position = (
                        auction.seat_of(index),
                        self.system.position(auction.until(index)),
                    )
                    shown[seat] = self._number((shown[seat], _shown_by(position, made.call)))
            pasts[situation] = _Past(*shown.values())
        return pasts

    def _write(self, visit: Visit, pasts: _Pasts, place: Place) -> dict[Turn, _Pasts]:
        """Fills in a place, and returns the calls to follow from it."""
        node = visit.node
        lasting = lasting_conventions(visit)
        has_asks = bool(self.system.root.asks)
        if not (node.rows or node.children or node.mounts or visit.tagged or has_asks or lasting):
            place.pages[Page()] = list(pasts)
            return {}
        if self._calls > MOST_CALLS or self._characters > MOST_CHARACTERS:
            place.beyond = Beyond.CUT
            self.cuts += 1
            self.shallowest_cut = min(
                self.shallowest_cut or len(visit.sequence), len(visit.sequence)
            )
            return {}
        if lasting:
            enquires = any(convention.enquires for convention in lasting)
            place.beyond = Beyond.RELAY if enquires else Beyond.CONVENTION
        onward: dict[Turn, _Pasts] = {turn: {} for turn in node.children}
        for situations in self._alike(visit, pasts):
            position = self.system.position(visit.auction.at_table(*situations[0]))
            rules = 0 if lasting else self._number(_rules_at(position))
            known_as = (rules, pasts[situations[0]].player) if rules else None
            place.pages.setdefault(self._page(position, known_as), []).extend(situations)
            computed = map(Turn, self._extent.onward(visit, position))
            for turn in dict.fromkeys([*node.children, *computed]):
                later = onward.setdefault(turn, {})
                shown = self._number_shown(position, turn.call, rules) if turn.ours else 0
                for each in situations:
                    past = pasts[each]
                    if turn.ours:
                        past = _Past(past.partner, self._number((past.player, shown)))
                    later[each] = past
            for option in position.options:
                if option.is_on_offer:  # Its answers are left out, and the file says so.
                    onward.setdefault(Turn(option.call), {})
        return onward

    def _alike(self, visit: Visit, pasts: _Pasts) -> Iterator[list[Situation]]:
        """The groups of situations that have the same page here."""
        for situations in self.system.alike(visit, tuple(pasts)):
            groups: dict[Hashable, list[Situation]] = {}
            for each in situations:
                past: Hashable = pasts[each].player if visit.node.rows else 0
                if self.system.root.asks:  # Whether a suit is agreed depends on both hands.
                    past = pasts[each]
                groups.setdefault((past, *self._enquiries(visit, each)), []).append(each)
            yield from groups.values()

    def _enquiries(self, visit: Visit, situation: Situation) -> Iterator[int]:
        """A number for each enquiry as it is played here: it allows for the teller's calls."""
        for mount, start in visit.mounted:
            if mount.convention.enquires and situation.within(mount.scope):
                key = id(mount), situation
                if key not in self._conventions:
                    auction = visit.auction.at_table(*situation)
                    self._conventions[key] = self._number(
                        self.system.convention(mount, auction, start)
                    )
                yield self._conventions[key]

    def _number(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers) + 1)

    def _number_shown(self, position: Position, call: Call, rules: int) -> int:
        if not rules or (rules, call) not in self._shown:
            self._shown[rules, call] = self._number(_shown_by(position, call))
        return self._shown[rules, call]

    def _page(self, position: Position, known_as: Hashable = None) -> Page:
        """Our calls are worked out once for all positions that are known as the same thing."""
        if known_as is None or known_as not in self._ours:
            self._ours[known_as] = tuple(
                (option.call.slug, self._meaning(position, option)) for option in position.options
            )
        ours = self._ours[known_as]
        calls = ours + tuple(
            (Turn(option.call, ours=False).slug, self._meaning(position, option))
            for option in self.system.their_options(position.auction)
        )
        self._calls += len(calls) + 1
        excerpts = [agreement.excerpt() for agreement in position.agreements]
        ignores_doubles = bool(excerpts) and all(e and e.ignores_doubles for e in excerpts)
        ignores_doubles &= bool(ours)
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


def _rules_at(position: Position) -> Hashable:
    """All that our calls' meanings depend on, but for what the player has shown."""
    rules: list[Hashable] = [option.call for option in position.options]
    for each in position.agreements:
        rules += (
            (isinstance(each, Row), r.call, r.meaning, r.shows, r.promise, r.kind, r.force)
            for r in each.readings()
        )
    return tuple(rules)


def meaning_of(position: Position, option: Option) -> Meaning:
    summary = summary_of(position, option).text
    rule = tuple(
        (line.text, line.condition) for line in beyond(summary, lines_of(position, option))
    )
    return Meaning(summary, rule, option.kind or "")


def _shown_by(position: Position, call: Call) -> Hashable:
    """What a call that tables define says of the hand, as far as later summaries can tell."""
    option = position.option(call) if position.node and position.node.rows else None
    if option is None or not option.narrows:
        return None
    tested = tuple((reading.meaning, reading.stated is None) for reading in option.readings)
    return tested, cells_making(position.tried_for(call))
