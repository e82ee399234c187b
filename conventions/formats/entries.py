"""A compiled system as a finite list of calls and their meanings: what both exports write."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.condition import ANY_HAND, Condition
from conventions.condition.terms import Between
from conventions.formats.strength import implied_strengths
from conventions.relay import RelayState
from conventions.relay.phase import RESPONDER_PHASES, Phase
from conventions.relay.replies import replies
from conventions.relay.steps import Question
from conventions.relay.stops import THREE_NOTRUMP
from conventions.relay.topics import Topic
from conventions.system import (
    SITUATIONS,
    Mount,
    Node,
    Option,
    Position,
    Scope,
    Situation,
    Source,
    System,
)
from conventions.system.agreement import Agreement, Kind
from conventions.tables.directives import read_seats, read_vulnerabilities
from conventions.wording import alternatives

MOST_WHOLE = 30  # A slam ask that is mounted more often than this stops at its first answers.

Mounted = tuple[tuple[int, Mount], ...]  # Each with the number of calls before it.


class When(NamedTuple):
    """Seats and vulnerability, as BML's #SEAT and #VUL write them."""

    seats: str = "0"
    vul: str = "00"


class Gist(NamedTuple):
    """What an entry's text is made of, for a format that has no room for all of it."""

    meanings: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()  # Empty unless each of its readings has one.
    strength: Between | None = None  # Its HCP, where earlier rows narrow them.


class Entry(NamedTuple):
    sequence: tuple[Turn, ...]  # From the opening to the call that it describes.
    text: str
    when: When  # The entries for one sequence never overlap.
    source: Source
    gist: Gist = Gist()
    in_relay: bool = False  # It means the same if the opponents double on the way.


_WHENS = {
    When(seats, vul): frozenset(product(read_seats(seats), read_vulnerabilities(vul)))
    for seats in ("0", "12", "34", "1", "2", "3", "4")
    for vul in ("00", "N0", "Y0", "0N", "0Y", "NN", "NY", "YN", "YY")
}


@lru_cache(maxsize=1 << 10)
def _whens(situations: frozenset[Situation]) -> list[When]:
    """A few that cover just these situations, each once."""
    found = []
    for when in sorted(_WHENS, key=lambda when: -len(_WHENS[when])):
        if _WHENS[when] <= situations:
            found.append(when)
            situations -= _WHENS[when]
    return found


@lru_cache(maxsize=1 << 10)
def _alike(scopes: frozenset[Scope]) -> list[list[Situation]]:
    """The situations, grouped so that no scope tells those of a group apart."""
    groups: dict[tuple[bool, ...], list[Situation]] = {}
    for situation in SITUATIONS:
        groups.setdefault(tuple(map(situation.within, scopes)), []).append(situation)
    return list(groups.values())


def _in_words(option: Option, position: Position, with_conditions: bool) -> str:
    """Each meaning of the call, followed by its conditions."""
    conditions: dict[str, list[str]] = {}
    for reading in option.readings:
        words = conditions.setdefault(reading.meaning, [])
        if not with_conditions or not isinstance(reading.shows, Condition):
            continue
        if reading.shows is not ANY_HAND:
            words.append(reading.shows.describe())
        elif position.precedence.get(reading):
            words.append("any other hand")
    texts = []
    for meaning, words in conditions.items():
        held = "; or ".join(dict.fromkeys(words))
        if text := f"{meaning} ({held})" if meaning and held else meaning or held:
            texts.append(text)
    return alternatives(texts)


def _gist(option: Option, strength: Between | None, with_conditions: bool) -> Gist:
    meanings = tuple(dict.fromkeys(r.meaning for r in option.readings if r.meaning))
    conditions = tuple(r.shows for r in option.readings if isinstance(r.shows, Condition))
    if with_conditions and len(conditions) == len(option.readings):
        return Gist(meanings, conditions, strength)
    return Gist(meanings)


def _is_written_out(question: Question | None) -> bool:
    """Questions about shape and controls are. The honour scan is not."""
    return question is not None and Topic.SCAN_ORDER not in question.topics


class _Answers(NamedTuple):
    meanings: dict[Call, list[str]]
    open: set[Call]  # Those that leave a question to be written, or room for opener to stop.


@lru_cache(maxsize=1 << 6)
def _answers(state: RelayState) -> _Answers:
    """Responder's calls, without the reasons and the hands that make `readings` slow."""
    answers = _Answers({}, set())
    for hands, question in state.trails:
        for reply in replies(state.settings, state.phase, state.last_bid, question, hands):
            answers.meanings.setdefault(reply.call, []).append(reply.meaning(state.settings))
            if reply.then is Phase.ASK and (
                _is_written_out(reply.question) or reply.call <= THREE_NOTRUMP
            ):
                answers.open.add(reply.call)
    return answers


def _answer_entries(
    state: RelayState, sequence: tuple[Turn, ...], source: Source
) -> Iterator[tuple[Entry, bool]]:
    answers = _answers(state)
    for call in sorted(answers.meanings):
        meanings = tuple(dict.fromkeys(answers.meanings[call]))
        text, gist = alternatives(meanings), Gist(meanings)
        yield Entry((*sequence, Turn(call)), text, When(), source, gist, True), call in answers.open


def _mounts(node: Node) -> Iterator[Mount]:
    yield from node.mounts
    for child in node.children.values():
        yield from _mounts(child)


class _Computed(NamedTuple):
    mount: Mount
    said: Agreement
    is_first: bool  # Whether this position is where it is mounted.


class _Walk:
    def __init__(self, system: System, for_alerts: bool) -> None:
        self.system, self.for_alerts = system, for_alerts
        self.uses = Counter(type(mount.convention) for mount in _mounts(system.root))

    def entries(self, auction: Auction, node: Node, mounted: Mounted) -> Iterator[Entry]:
        sequence = auction.sequence
        mounted += tuple((len(sequence), mount) for mount in node.mounts)
        scopes = {mount.scope for _, mount in mounted} | {row.scope for row in node.rows}
        onward = dict(node.children)
        found: dict[Entry, list[Situation]] = {}
        for situations in _alike(frozenset(scopes)) if scopes else ():
            here = auction.at_table(*situations[0])
            for entry, goes_on in self._ours(here, node, mounted):
                found.setdefault(entry, []).extend(situations)
                if goes_on:
                    onward.setdefault(entry.sequence[-1], Node())
            # For their opening, the seat is theirs.
            here = here if sequence else Auction(we_dealt=False).at_table(*situations[0])
            for entry in self._theirs(here, node):
                found.setdefault(entry, []).extend(situations)
        for entry, situations in found.items():
            yield from (entry._replace(when=when) for when in _whens(frozenset(situations)))
        for turn, child in onward.items():
            yield from self.entries(auction.after(turn), child, mounted)

    def _theirs(self, auction: Auction, node: Node) -> Iterator[Entry]:
        sources = {row.reading: row.source for row in node.rows if not row.ours}
        for option in self.system.their_options(auction) if sources else ():
            if text := _in_words(option, Position(self.system, auction, ()), True):
                sequence = (*auction.sequence, Turn(option.call, ours=False))
                yield Entry(sequence, text, When(), sources[option.readings[0]])

    def _ours(self, auction: Auction, node: Node, mounted: Mounted) -> Iterator[tuple[Entry, bool]]:
        """Each of our calls, and whether a convention has more to be written after it."""
        position, sequence = self.system.position(auction), auction.sequence
        relay, undoubled = (
            next((a for a in position.agreements if isinstance(a, RelayState)), None),
            all(turn.ours for turn in sequence),
        )
        is_alone = len(position.agreements) == len(mounted) == 1
        if relay and relay.phase in RESPONDER_PHASES and is_alone and undoubled:
            yield from _answer_entries(relay, sequence, mounted[0][1].source)
            return
        sources = {row.reading: row.source for row in node.rows}
        computed: dict[Call, _Computed] = {}
        for depth, mount in mounted:
            if mount.scope.covers(auction) and (said := mount.convention.at(auction, depth)):
                for reading in said.readings():
                    computed.setdefault(
                        reading.call, _Computed(mount, said, depth == len(sequence))
                    )
        strengths = implied_strengths(tuple(position.precedence)) if self.for_alerts else {}
        for option in position.options:
            written = [sources[reading] for reading in option.readings if reading in sources]
            by, goes_on = computed.get(option.call), False
            state = by.said if by and isinstance(by.said, RelayState) else None
            if state:
                if not written and not self._is_wanted(state, option):
                    continue
                # After their double the relay only repeats itself.
                goes_on = undoubled and self._relay_goes_on(state, option)
            elif by:
                is_whole = self.uses[type(by.mount.convention)] <= MOST_WHOLE
                goes_on = is_whole or (by.is_first and option.kind is Kind.RELAY)
            # A computed answer's meaning already says what its condition would.
            with_conditions = not by or bool(written) or (by.is_first and option.kind is Kind.RELAY)
            entry = Entry(
                (*sequence, Turn(option.call)),
                _in_words(option, position, with_conditions),
                When(),
                min([*written, by.mount.source] if by else written),
                _gist(option, strengths.get(option.call), with_conditions),
                in_relay=bool(state) and not written,
            )
            yield entry, goes_on

    def _is_wanted(self, state: RelayState, option: Option) -> bool:
        if option.kind is Kind.STOP:
            return self.for_alerts and (option.alert or option.call == THREE_NOTRUMP)
        return option.kind is not Kind.RELAY or any(_is_written_out(q) for _, q in state.trails)

    def _relay_goes_on(self, state: RelayState, option: Option) -> bool:
        if state.phase is Phase.ASK:
            return Topic.SIGN_OFF not in option.topics
        return state.phase in RESPONDER_PHASES and option.call in _answers(state).open


def written_out(system: System, for_alerts: bool = False) -> Iterator[Entry]:
    """Every table row, and the conventions: the relay as far as exact shape and controls.

    `for_alerts` adds the relayer's 3NT, stop signal and slam tries, with responder's replies and
    the relays that follow a run, and works out each call's `strength`.
    """
    return _Walk(system, for_alerts).entries(Auction(), system.root, ())
