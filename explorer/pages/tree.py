"""The tree of next calls, laid out for a page."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple
from zlib import crc32

from conventions.auction import Auction
from conventions.call import Call
from conventions.condition import ANY_HAND, Condition
from conventions.hand import Hand
from conventions.system import Option, Position
from conventions.system.agreement import Kind, Reading
from conventions.system.reasons import NO_AGREEMENT, reason_for_choice, remark_on_choice
from conventions.wording import continuing
from explorer.location import Location

WIDEST_ROWS = 10  # Of one call and text, only so many are tried for covering the others.


class CallLink(NamedTuple):
    call: Call
    url: str


class MeaningLine(NamedTuple):
    """One reading of a call. It has odds of its own only where the call has several."""

    text: str
    chance: float | None = None
    condition: str = ""


@dataclass(slots=True)
class Twig:
    """One call in the tree."""

    option: Option
    url: str
    lines: list[MeaningLine]
    chance: float | None = None
    why: str = ""
    kind_url: str = ""  # The note on relays, puppets or marionettes, if the call is one.
    odds_id: str = ""  # Where an estimate will arrive.
    chosen: str = ""  # Why the hand in the link makes this call.
    theirs: bool = False
    heads_answers: bool = False  # A relay that is all there is to say, drawn over its answers.
    tree_url: str = ""  # Empty where nothing follows.
    branch_url: str = ""
    branch: "Branch | None" = None  # Set where it starts open.
    alike: list[CallLink] = field(default_factory=list)  # Other calls with the same meaning.


@dataclass(slots=True)
class Branch:
    """Every agreed call at one position."""

    twigs: list[Twig]
    stops: list[Twig] = field(default_factory=list)
    theirs: list[Twig] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    ruled_out: list[CallLink] = field(default_factory=list)  # By the relayer's cards.
    no_room: float = 0.0
    odds_url: str = ""
    dead_end: str = ""  # Said in place of the calls, where there are none.


def odds_id(url: str) -> str:
    """Tied to the whole link, so that a late estimate cannot land on another page."""
    return f"odds-{crc32(url.encode())}"


def _condition(position: Position, reading: Reading) -> str:
    if not isinstance(reading.shows, Condition):
        return ""
    if reading.shows is ANY_HAND:
        return "any other hand" if position.precedence.get(reading) else ""
    return reading.shows.describe()


def _without_subsumed(readings: list[Reading]) -> list[Reading]:
    """A row may repeat a narrower one only to take its turn later in the order."""
    conditions = [r.shows for r in readings if isinstance(r.shows, Condition)]
    if len(readings) == 1 or len(conditions) < len(readings) or ANY_HAND in conditions:
        return readings
    limits = [condition.bounds() for condition in conditions]
    widest = nlargest(WIDEST_ROWS, limits, lambda cells: cells.must.bit_count())
    return [
        reading
        for reading, own in zip(readings, limits, strict=True)
        if not any(wide.may != own.may and own.may & wide.must == own.may for wide in widest)
    ]


def lines_of(position: Position, option: Option) -> list[MeaningLine]:
    """Rows that give one call the same text under different conditions share a line."""
    alike: dict[str, list[Reading]] = {}
    for reading in option.readings:
        alike.setdefault(reading.meaning, []).append(reading)
    lines: list[MeaningLine] = []
    for text, readings in alike.items():
        conditions = dict.fromkeys(_condition(position, r) for r in _without_subsumed(readings))
        lines.append(
            MeaningLine(
                continuing(text) if lines else text, None, ";\nor ".join(filter(None, conditions))
            )
        )
    return lines


def _twig(location: Location, position: Position, option: Option, partner: Hand | None) -> Twig:
    slug = position.auction.slug_with(option.call)
    twig = Twig(option, location.url(slug), lines_of(position, option), why=position.why(option))
    chances = [position.chance(reading, partner=partner) for reading in option.readings]
    if None not in chances:
        twig.chance = min(sum(chance or 0 for chance in chances), 1)
        if len(chances) > 1:
            odds = sorted(zip(chances, option.readings, strict=True), key=lambda o: -(o[0] or 0))
            # The relayer's cards rule some readings out.
            odds = [(chance, reading) for chance, reading in odds if chance] or odds
            twig.lines = [
                MeaningLine(
                    continuing(reading.meaning) if index else reading.meaning,
                    chance if odds[1:] else None,
                )
                for index, (chance, reading) in enumerate(odds)
            ]
    elif position.can_estimate(option, partner):
        twig.odds_id = odds_id(twig.url)
    if option.kind not in (None, Kind.STOP):
        twig.kind_url = location.note_url(option.kind)
    if position.goes_on(option):
        twig.tree_url, twig.branch_url = location.url(slug, "tree"), location.url(slug, "branch")
    return twig


def _gathered(location: Location, position: Position, stops: list[Option]) -> list[Twig]:
    """A dozen contracts that are simply to play share one line."""
    alike: dict[tuple[str, str], list[Option]] = {}
    for option in stops:
        alike.setdefault((option.meaning, option.why), []).append(option)
    twigs = []
    for first, *rest in alike.values():
        twigs.append(twig := _twig(location, position, first, None))
        if rest:
            twig.alike = [
                CallLink(o.call, location.url(position.auction.slug_with(o.call))) for o in rest
            ]
            twig.tree_url = ""
    return twigs


def _their_twigs(location: Location, auction: Auction) -> Iterator[Twig]:
    for option in location.system.their_options(auction):
        after = auction.then_theirs(option.call)
        twig = Twig(option, location.url(after.slug), [MeaningLine(option.meaning)], theirs=True)
        node = location.system.node(after)
        if node and (node.children or node.mounts):
            twig.tree_url = location.url(after.slug, "tree")
            twig.branch_url = location.url(after.slug, "branch")
        yield twig


def _mark_choice(branch: Branch, position: Position, hand: Hand) -> None:
    choice, seat = position.choose(hand), position.auction.player
    twig = next((twig for twig in branch.twigs if twig.option.call == choice.call), None)
    remark = remark_on_choice(position, choice)
    if remark and remark not in (*branch.remarks, branch.dead_end):
        branch.remarks.append(remark)
    if choice.call is None:
        return
    if twig is None:
        branch.remarks.append(f"{seat} calls {choice.call}, which no truthful hand does.")
    elif choice.reading and (choice.reading.shows or twig.option.readings[0].shows):
        twig.chosen = f"{seat}’s call. {reason_for_choice(choice.reading, hand)}"


def branch_at(location: Location, position: Position, open_relay: bool = True) -> Branch:
    """The next calls. A relay starts open, so that one click plays a whole round."""
    auction = position.auction
    partner = location.hands.get(auction.player.partner)
    stops = [option for option in position.options if option.kind is Kind.STOP]
    calls = [option for option in position.options if option.kind is not Kind.STOP]
    branch = Branch(
        [_twig(location, position, option, partner) for option in calls],
        _gathered(location, position, stops),
        list(_their_twigs(location, auction)),
        position.remarks,
    )
    if partner:
        impossible = [twig for twig in branch.twigs if twig.chance == 0]
        branch.twigs = [twig for twig in branch.twigs if twig.chance != 0]
        branch.ruled_out = [CallLink(twig.option.call, twig.url) for twig in impossible]
    if not position.options and not auction.finished:
        branch.dead_end = NO_AGREEMENT
    if any(twig.odds_id for twig in branch.twigs):
        branch.odds_url = location.url(auction.slug, "odds")
    if (hand := location.hands.get(auction.player)) and not auction.finished:
        _mark_choice(branch, position, hand)
    if enquiry := position.enquiry:
        branch.no_room = position.no_room(partner)
    for twig in branch.twigs:
        relays = twig.option.kind is Kind.RELAY and bool(twig.tree_url)
        twig.heads_answers = relays and (enquiry is not None or len(branch.twigs) == 1)
        if open_relay and twig.heads_answers:
            answers = location.system.position(auction.then(twig.option.call))
            twig.branch = branch_at(location, answers, open_relay=False)
            twig.branch.remarks = [r for r in twig.branch.remarks if r not in branch.remarks]
    return branch
