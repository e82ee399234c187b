"""A compiled system as a finite list of calls and their meanings: what both exports write."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.computed.judgement import Judgement
from conventions.summary import Summary, shown_before, summary_of
from conventions.summary.scan import scan_summary
from conventions.system import (
    Case,
    Mount,
    Option,
    Position,
    Row,
    Situation,
    Source,
    System,
    Visit,
)
from conventions.system.agreement import Convention, Kind
from conventions.system.excerpt import Excerpt
from conventions.system.words import meaning_with_conditions
from conventions.tables.directives import read_seats, read_vulnerabilities
from conventions.wording import alternatives

MOST_WHOLE = 30  # A slam ask that is mounted more often than this stops at its first answers.


class When(NamedTuple):
    """Seats and vulnerability, as BML's #SEAT and #VUL write them."""

    seats: str = "0"
    vul: str = "00"


class Entry(NamedTuple):
    """One call of one auction, and what it means."""

    sequence: tuple[Turn, ...]  # From the opening to the call that it describes.
    text: str
    when: When  # The entries for one sequence never overlap.
    source: Source
    summary: Summary | None = None  # Only alerts need it.
    ignores_doubles: bool = False  # It means the same if the opponents double on the way.


def written_out(system: System, *, for_alerts: bool = False) -> Iterator[Entry]:
    """Every table row, and as much of each convention as it wants written.

    `for_alerts` adds the calls that a convention gives only to alerts, and each call's
    summary.
    """
    writer = _EntryWriter(system, for_alerts)
    for visit in system.walk():
        if visit.node.rows or lasting_conventions(visit):
            yield from writer.entries_at(visit)


def lasting_conventions(visit: Visit) -> list[Convention]:
    """Those that may define calls here. Judgement defines none."""
    return [m.convention for m, _ in visit.mounted if not isinstance(m.convention, Judgement)]


class _Computed(NamedTuple):
    """The convention that gives a call its meaning."""

    mount: Mount
    start: int  # The number of calls before it.
    starts_here: bool
    excerpt: Excerpt | None

    def is_opened_by(self, option: Option) -> bool:
        """Whether the call is the convention's first question."""
        return self.starts_here and option.kind is Kind.RELAY


class Extent:
    """How far a system's conventions are written out."""

    def __init__(self, system: System) -> None:
        self._times_mounted = Counter(
            type(mount.convention)
            for visit in system.walk()
            for mount, start in visit.mounted
            if start == len(visit.sequence)
        )

    def goes_on(self, visit: Visit, computed: _Computed, option: Option) -> bool:
        """Whether the convention has more to be written after one of its calls."""
        if computed.excerpt:
            return _is_uncontested(visit, computed.start) and computed.excerpt.goes_on(option)
        is_written_whole = self._times_mounted[type(computed.mount.convention)] <= MOST_WHOLE
        return is_written_whole or computed.is_opened_by(option)

    def onward(self, visit: Visit, position: Position) -> Iterator[Call]:
        """The calls here after which a document has more of a convention."""
        computed_calls = _computed_calls(visit, position)
        for option in position.options:
            if computed := computed_calls.get(option.call):
                excerpt = computed.excerpt
                is_written = excerpt is None or excerpt.includes(option, for_alerts=False)
                if is_written and self.goes_on(visit, computed, option):
                    yield option.call


class _EntryWriter:
    """Writes the entries of each visit, and leads the walk on wherever a convention has more."""

    def __init__(self, system: System, for_alerts: bool) -> None:
        self.system = system
        self.for_alerts = for_alerts
        self.extent = Extent(system)

    def entries_at(self, visit: Visit) -> Iterator[Entry]:
        found: dict[Entry, list[Situation]] = {}
        # A summary allows for the player's earlier calls, a first pass among them.
        has_summaries = self.for_alerts and visit.node.rows
        for case, situations in self.system.alike(visit, _shown if has_summaries else None):
            auction = case.auction
            entries = list(self._ours(visit, case.position))
            if not auction.sequence:  # For their opening, the seat is theirs.
                auction = Auction(we_dealt=False).at_table(*situations[0])
            entries += self._theirs(visit, auction)
            for entry in entries:
                found.setdefault(entry, []).extend(situations)
        for entry, where in found.items():
            for when in _whens(frozenset(where)):
                yield entry._replace(when=when)

    def _theirs(self, visit: Visit, auction: Auction) -> Iterator[Entry]:
        sources = {row.reading: row.source for row in visit.node.rows if not row.ours}
        if not sources:
            return
        # None of our rows takes hands from theirs.
        without_our_rows = Position(self.system, auction, agreements=())
        for option in self.system.their_options(auction):
            if text := meaning_with_conditions(without_our_rows, option):
                sequence = (*auction.sequence, Turn(option.call, ours=False))
                yield Entry(sequence, text, When(), sources[option.readings[0]])

    def _ours(self, visit: Visit, position: Position) -> Iterator[Entry]:
        is_alone = len(position.agreements) == len(visit.mounted) == 1
        if is_alone and _is_uncontested(visit, visit.mounted[0].start):
            excerpt = position.agreements[0].excerpt()
            if excerpt and excerpt.answers():
                return _answer_entries(visit, excerpt)
        return self._option_entries(visit, position)

    def _option_entries(self, visit: Visit, position: Position) -> Iterator[Entry]:
        row_sources = {a.reading: a.source for a in position.agreements if isinstance(a, Row)}
        computed_calls = _computed_calls(visit, position)
        for option in position.options:
            sources = [row_sources[r] for r in option.readings if r in row_sources]
            with_conditions, ignores_doubles = True, False
            if computed := computed_calls.get(option.call):
                if not sources:
                    excerpt = computed.excerpt
                    if excerpt and not excerpt.includes(option, for_alerts=self.for_alerts):
                        continue
                    # A computed answer's meaning already says what its condition would.
                    with_conditions = computed.is_opened_by(option)
                    ignores_doubles = excerpt is not None and excerpt.ignores_doubles
                sources.append(computed.mount.source)
                if self.extent.goes_on(visit, computed, option):
                    visit.follow(Turn(option.call))
            if not sources:  # Such as the pass of a sign-off, which goes without saying.
                continue
            text, summary = option.meaning, None
            if self.for_alerts:
                summary = summary_of(position, option)
            elif with_conditions:
                text = meaning_with_conditions(position, option)
            sequence = (*position.auction.sequence, Turn(option.call))
            yield Entry(sequence, text, When(), min(sources), summary, ignores_doubles)


def _shown(case: Case) -> Hashable:
    return shown_before(case.past)


def _is_uncontested(visit: Visit, start: int) -> bool:
    """Whether the opponents have only passed since so many calls."""
    return all(turn.ours for turn in visit.sequence[start:])


def _computed_calls(visit: Visit, position: Position) -> dict[Call, _Computed]:
    """For each call that a convention defines here, the first that does."""
    calls: dict[Call, _Computed] = {}
    for (mount, start), agreement in position.system.computed(visit.mounted, position.auction):
        computed = _Computed(mount, start, start == len(visit.sequence), agreement.excerpt())
        for reading in agreement.readings():
            calls.setdefault(reading.call, computed)
    return calls


def _answer_entries(visit: Visit, excerpt: Excerpt) -> Iterator[Entry]:
    """The entries of a position at which this excerpt's answers are all that there is."""
    source = visit.mounted[0].mount.source
    for call, meanings, goes_on, scanned in excerpt.answers():
        turn = Turn(call)
        if goes_on:
            visit.follow(turn)
        sequence, text = (*visit.sequence, turn), alternatives(meanings)
        summary = scan_summary(scanned) if scanned else Summary(meanings)
        yield Entry(sequence, text, When(), source, summary, excerpt.ignores_doubles)


_COVERED_BY = {
    When(seats, vul): frozenset(product(read_seats(seats), read_vulnerabilities(vul)))
    for seats in ("0", "12", "34", "1", "2", "3", "4")
    for vul in ("00", "N0", "Y0", "0N", "0Y", "NN", "NY", "YN", "YY")
}


@lru_cache(maxsize=1 << 10)
def _whens(situations: frozenset[Situation]) -> list[When]:
    """A few settings of #SEAT and #VUL that cover just these situations, each once."""
    found = []
    for when in sorted(_COVERED_BY, key=lambda when: len(_COVERED_BY[when]), reverse=True):
        if _COVERED_BY[when] <= situations:
            found.append(when)
            situations -= _COVERED_BY[when]
    return found
