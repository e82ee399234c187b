"""The tree of next calls, laid out for a page."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

from conventions.auction import Auction
from conventions.call import PASS, Call
from conventions.condition import ANY_HAND
from conventions.deals.estimates import is_sampled
from conventions.deals.opponents import Opponents
from conventions.hand import Hand
from conventions.summary import summary_of
from conventions.system import Option, Position
from conventions.system.agreement import Kind, Reading
from conventions.system.reasons import NO_AGREEMENT, reason_for_choice, remark_on_choice
from conventions.system.words import readings_by_meaning, rule_words
from conventions.wording import continuing
from explorer.location import Location

WIDEST_ROWS = 10  # Of one call and text, only so many are tried for covering the others.
RARE = 0.001
FEWEST_FOLDED = 3


class CallLink(NamedTuple):
    call: Call
    url: str


@dataclass(frozen=True, slots=True)
class MeaningLine:
    """One reading of a call. It has odds of its own only where the call has several."""

    text: str
    chance: float | None = None
    condition: str = ""


@dataclass(slots=True)
class Twig:
    """One call in the tree."""

    option: Option
    url: str
    summary: str
    lines: list[MeaningLine]  # Its exact rule. Empty if that would only repeat the summary.
    chance: float | None = None
    why: str = ""
    kind_url: str = ""  # The note on relays, puppets or marionettes, if the call is one.
    odds_id: str = ""  # Where an estimate will arrive, in place of any `chance`.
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
    rare: list[Twig] = field(default_factory=list)  # The answers after those, folded away.
    stops: list[Twig] = field(default_factory=list)
    theirs: list[Twig] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    ruled_out: list[CallLink] = field(default_factory=list)  # By partner's cards.
    partner_role: str = ""
    no_room: float = 0.0
    odds_url: str = ""
    dead_end: str = ""  # Said in place of the calls, where there are none.


def odds_id(url: str) -> str:
    """The id of a call's odds. It hashes the whole link, so a late one misses other pages."""
    return f"odds-{crc32(url.encode())}"


def _without_subsumed(readings: list[Reading]) -> list[Reading]:
    """Drops each reading that another covers. A row may repeat one only to take its turn later."""
    conditions = [reading.condition for reading in readings if reading.condition]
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
    """A line for each meaning of the call, with all of the conditions under which it has it."""
    lines: list[MeaningLine] = []
    for meaning, readings in readings_by_meaning(option).items():
        words = [rule_words(position, reading) for reading in _without_subsumed(readings)]
        conditions = ";\nor ".join(each for each in dict.fromkeys(words) if each)
        lines.append(MeaningLine(continuing(meaning) if lines else meaning, condition=conditions))
    return lines


def beyond(summary: str, lines: list[MeaningLine]) -> list[MeaningLine]:
    """The lines of a call's rule, unless they say nothing that its summary does not."""
    said = [line.text for line in lines if not line.condition]
    return [] if len(lines) == 1 and said and summary == said[0] else lines


def _exact_odds(position: Position, option: Option, partner: Hand | None) -> dict[Reading, float]:
    """The chance of each reading. It is empty unless all of them have one."""
    odds = {}
    for reading in option.readings:
        chance = position.chance(reading, partner=partner)
        if chance is None:
            return {}
        odds[reading] = chance
    return odds


def _lines_by_odds(odds: dict[Reading, float]) -> list[MeaningLine]:
    """A line for each reading, likeliest first, less those that partner's cards rule out."""
    readings = sorted(odds, key=lambda reading: -odds[reading])
    readings = [reading for reading in readings if odds[reading]] or readings
    lines: list[MeaningLine] = []
    for reading in readings:
        text = continuing(reading.meaning) if lines else reading.meaning
        lines.append(MeaningLine(text, odds[reading] if len(readings) > 1 else None))
    return lines


def _twig(location: Location, position: Position, option: Option, partner: Hand | None) -> Twig:
    slug = position.auction.slug_with(option.call)
    odds = _exact_odds(position, option, partner)
    lines = _lines_by_odds(odds) if len(odds) > 1 else lines_of(position, option)
    summary = summary_of(position, option).text
    rule = beyond(summary, lines)
    twig = Twig(option, location.onward_url(slug), summary, rule, why=position.why(option))
    if odds:
        twig.chance = min(sum(odds.values()), 1)
    elif partner and all(position.counted_chance(r, partner) == 0 for r in option.readings):
        twig.chance = 0
    if twig.chance != 0 and is_sampled(position, option, partner):
        twig.odds_id = odds_id(location.url(slug))
    if option.kind not in (None, Kind.STOP):
        twig.kind_url = location.note_url(option.kind)
    if position.goes_on(option):
        twig.tree_url = location.url(slug, "tree")
        twig.branch_url = location.onward_url(slug, "branch")
    return twig


def _stop_twigs(location: Location, position: Position, stops: list[Option]) -> list[Twig]:
    """The ways to stop. A dozen contracts that are simply to play share one line."""
    alike: dict[tuple[str, str], list[Option]] = {}
    for option in stops:
        alike.setdefault((option.meaning, option.why), []).append(option)
    twigs = []
    for first, *rest in alike.values():
        twig = _twig(location, position, first, partner=None)
        if rest:
            twig.alike = [
                CallLink(o.call, location.onward_url(position.auction.slug_with(o.call)))
                for o in rest
            ]
            twig.tree_url = ""
        twigs.append(twig)
    return twigs


def their_calls(position: Position, opponents: Opponents | None) -> tuple[Position, list[Option]]:
    """What they may call instead of passing, and the position that gives those their meanings."""
    auction = position.auction
    if opponents is None or not auction.they_may_call:
        return position, position.system.their_options(auction)
    theirs = opponents.position(auction)
    return theirs, [o for o in theirs.agreed_options if o.call != PASS or not auction.calls]


def _their_twigs(
    location: Location, position: Position, opponents: Opponents | None
) -> Iterator[Twig]:
    auction = position.auction
    read_at, options = their_calls(position, opponents)
    for option in options:
        after = auction.then_theirs(option.call)
        summary = summary_of(read_at, option).text
        rule = beyond(summary, lines_of(read_at, option))
        twig = Twig(option, location.url(after.slug), summary, rule, theirs=True)
        node = location.system.node(after)
        if node and (node.children or node.mounts):
            twig.tree_url = location.url(after.slug, "tree")
            twig.branch_url = location.url(after.slug, "branch")
        yield twig


def _mark_choice(branch: Branch, position: Position, hand: Hand) -> None:
    """Marks the call that this hand makes, or remarks on why there is none."""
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


def _rule_out(branch: Branch, auction: Auction) -> None:
    """Sets aside the calls that partner's cards leave no chance."""
    branch.ruled_out = [CallLink(t.option.call, t.url) for t in branch.twigs if t.chance == 0]
    branch.twigs = [twig for twig in branch.twigs if twig.chance != 0]
    branch.partner_role = auction.role(auction.player.partner)


def _fold_rare(branch: Branch) -> None:
    """Sets aside a relay's last answers, if there are several that hardly any hand gives."""
    twigs = branch.twigs
    rare = takewhile(lambda twig: twig.chance is not None and twig.chance < RARE, twigs[:0:-1])
    start = len(twigs) - len(list(rare))
    if len(twigs) - start >= FEWEST_FOLDED and not any(twig.chosen for twig in twigs[start:]):
        branch.twigs, branch.rare = twigs[:start], twigs[start:]


def branch_at(
    location: Location, position: Position, *, open_relay: bool = True, for_sheet: bool = False
) -> Branch:
    """The next calls. A relay starts open, so that one click plays a whole round.

    A crib sheet has every answer, and only those calls of theirs that our own notes have.
    """
    auction = position.auction
    hand, partner = location.hands.get(auction.player), location.hands.get(auction.player.partner)
    stops = [option for option in position.options if option.kind is Kind.STOP]
    others = [option for option in position.options if option.kind is not Kind.STOP]
    branch = Branch(
        twigs=[_twig(location, position, option, partner) for option in others],
        stops=_stop_twigs(location, position, stops),
        theirs=list(_their_twigs(location, position, None if for_sheet else location.opponents)),
        remarks=position.remarks,
    )
    if partner:
        _rule_out(branch, auction)
    if not position.options and not auction.finished:
        branch.dead_end = NO_AGREEMENT
    if any(twig.odds_id for twig in branch.twigs):
        branch.odds_url = location.url(auction.slug, "odds")
    if hand and not auction.finished:
        _mark_choice(branch, position, hand)
    if position.enquiry:
        branch.no_room = position.no_room(partner)
        if not for_sheet:
            _fold_rare(branch)
    for twig in branch.twigs:
        if twig.tree_url and twig.option.kind is Kind.RELAY:
            twig.heads_answers = position.enquiry is not None or len(branch.twigs) == 1
        if open_relay and twig.heads_answers:
            twig.branch = branch_at(location, position.after(twig.option.call), open_relay=False)
            twig.branch.remarks = [r for r in twig.branch.remarks if r not in branch.remarks]
    return branch
