"""What a change to the notes does: the hands that call differently, position by position."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.auction import Auction
from conventions.call import PASS, Call
from conventions.computed.judgement import Judgement
from conventions.deals.estimates import dealt_at
from conventions.editing.order import hands_fitting
from conventions.editing.written import Turns, sense
from conventions.hand import Hand
from conventions.sets.batch import Batch
from conventions.system import SITUATIONS, Node, Position, Row, Situation, System
from conventions.system.position import NO_CALL
from conventions.system.trie import Place

EXAMPLES = 2
_MOST_SEARCHED = 6  # Changed conditions, at one position, in which to look for rare hands.


class Switch(NamedTuple):
    """Hands that made one call, and now make another. None is no agreed call."""

    was: Call | None
    now: Call | None
    share: float | None  # An estimate. None if too few hands can be dealt there to make one.
    examples: list[Hand]


@dataclass(frozen=True)
class Effect:
    """One change at one position."""

    auction: Auction  # In the seat and vulnerability for which hands were dealt.
    situations: tuple[Situation, ...]  # All those in which the same meanings have changed.
    calls: list[Call]  # Those that were added or removed, or that say something else.
    switches: list[Switch]  # The commonest first.
    varies: bool = False  # Whether other calls differ among its situations, as the shares then may.

    @property
    def share(self) -> float | None:
        """An estimate of how many of the hands that can be there call differently."""
        shares = [switch.share for switch in self.switches if switch.share is not None]
        return sum(shares) if len(shares) == len(self.switches) else None

    def _only(self, was: Call | None, now: Call | None) -> bool:
        return [switch[:2] for switch in self.switches] == [(was, now)]

    @property
    def starts_passing(self) -> bool:
        """Whether all that happens is that hands with no call pass, as after a call to play."""
        return self._only(None, PASS)

    @property
    def stops_passing(self) -> bool:
        """Whether all that happens is that hands which passed are left with no call."""
        return self._only(PASS, None)

    @property
    def only_fills_gaps(self) -> bool:
        """Whether every hand that had a call keeps it."""
        return all(switch.was is None for switch in self.switches)


class Effects(NamedTuple):
    found: list[Effect]
    is_complete: bool  # Otherwise a limit was reached, with positions still to compare.


def _entries(node: Node) -> list[object]:
    """What is written at a node, in order. Equal entries say the same, but not only they do."""
    entries: list[tuple[Place, object]] = []
    for row in node.rows:
        said = row.reading
        facts = said.meaning, said.alert, said.shows, said.promise, said.force, said.kind
        entries.append((row.place, (said.call, row.ours, row.scope, facts)))
    for mount in node.mounts:
        entries.append((mount.place, (type(mount.convention), mount.convention.label, mount.scope)))
    if len(entries) > 1:
        entries.sort(key=lambda entry: entry[0])
    return [entry for _, entry in entries] + [(p.calls, p.scope) for p in node.priorities]


class Pair(NamedTuple):
    """One position in two systems."""

    sequence: Turns
    old: Node
    new: Node
    is_rewritten: bool  # Whether its own rows or conventions differ.
    follows_change: bool = False  # Whether those of an earlier position do.
    follows_new_tag: bool = False  # Whether an earlier call asks something else of partner.


def _forces(node: Node) -> list[object]:
    return [(row.scope, row.reading.force) for row in node.made_by] if node.is_tagged else []


def paired_nodes(before: System, after: System) -> Iterator[Pair]:
    """Each position that either system has, the shortest first."""
    nothing = Node()
    waiting = deque([Pair((), before.root, after.root, _differ(before.root, after.root))])
    while waiting:
        yield (pair := waiting.popleft())
        for turn in {**pair.new.children, **pair.old.children}:
            old, new = (node.children.get(turn, nothing) for node in (pair.old, pair.new))
            follows_change = pair.follows_change or pair.is_rewritten
            is_retagged = pair.follows_new_tag or _forces(old) != _forces(new)
            sequence = (*pair.sequence, turn)
            waiting.append(Pair(sequence, old, new, _differ(old, new), follows_change, is_retagged))


def _differ(old: Node, new: Node) -> bool:
    return _entries(old) != _entries(new)


def rewritten(before: System, after: System) -> list[Turns]:
    """The positions whose own rows or conventions differ, the shortest first."""
    return [pair.sequence for pair in paired_nodes(before, after) if pair.is_rewritten]


def _suspects(before: System, after: System) -> Iterator[Turns]:
    """The positions that may bid differently, with the rewritten ones first.

    Others can too: a force, a fit or a relay depends on earlier calls, or on text elsewhere.
    """
    later = []
    asks_differ = [m.scope for m in before.root.asks] != [m.scope for m in after.root.asks]
    for pair in paired_nodes(before, after):
        depends = pair.follows_new_tag or (pair.follows_change and pair.new.has_context)
        if pair.is_rewritten:
            yield pair.sequence
        elif depends or asks_differ or any(m.convention.enquires for m in pair.new.mounts):
            later.append(pair.sequence)
    yield from later


def _said(position: Position) -> tuple[tuple[object, ...], ...]:
    """All that a position says, in order. Each item starts with its call, if it has one."""
    said: list[tuple[object, ...]] = []
    for agreement in position.agreements:
        said += [(None,)] if isinstance(agreement, Judgement) else map(sense, agreement.readings())
    return tuple(said)


def variants(before: System, after: System, sequence: Turns) -> list[tuple[Situation, ...]]:
    """Groups the seats and vulnerabilities in which a position is alike, in both systems."""
    nodes = [node for system in (before, after) for node in system.root.path(sequence)]
    scopes = {row.scope for node in nodes for row in node.rows}
    scopes |= {mount.scope for node in nodes for mount in (*node.mounts, *node.asks)}
    scopes |= {priority.scope for node in nodes for priority in node.priorities}
    auction = Auction.of(sequence)
    by_scopes: dict[object, list[Situation]] = {}
    for each in SITUATIONS:
        by_scopes.setdefault(frozenset(filter(each.within, scopes)), []).append(each)
    groups: dict[object, list[Situation]] = {}
    for group in by_scopes.values():
        seated = auction.at_table(*group[0])
        key = _said(before.position(seated)), _said(after.position(seated))
        groups.setdefault(key, []).extend(group)
    return [tuple(group) for group in groups.values()]


def _calls_of(position: Position, batch: Batch) -> NDArray[np.int_]:
    """As `choose_all`, where the rows after `#USE judgement` get no hands."""
    kinds = [isinstance(agreement, Judgement) for agreement in position.agreements]
    tried = position.agreements[: kinds.index(True)] if any(kinds) else position.agreements
    return Position(position.system, position.auction, tried).choose_all(batch)


def _switches(
    old: Position, new: Position, batch: Batch, weights: NDArray[np.float64] | None
) -> Iterator[Switch]:
    was, now = _calls_of(old, batch), _calls_of(new, batch)
    for pair in sorted(set(zip(was[was != now].tolist(), now[was != now].tolist(), strict=True))):
        members = np.flatnonzero((was == pair[0]) & (now == pair[1]))
        share = None if weights is None else float(weights[members].sum())
        first, second = (None if rank == NO_CALL else Call(rank) for rank in pair)
        yield Switch(first, second, share, [batch.hand(int(n)) for n in members[:EXAMPLES]])


def effect_at(before: System, after: System, auction: Auction) -> Effect:
    """How the next call has changed, for the hands that can be there after the change."""
    situation = Situation(auction.opening_seat, auction.vul)
    old, new = before.position(auction), after.position(auction)
    differing = set(_said(old)) ^ set(_said(new))
    batch, weights = dealt_at(new, {})
    found = {switch[:2]: switch for switch in _switches(old, new, batch, weights)}
    # A change may touch too few hands for any to come up by chance.
    rows = [row for row in (*new.agreements, *old.agreements) if isinstance(row, Row)]
    conditions = [
        r.reading.shows for r in rows if r.reading.shows and sense(r.reading) in differing
    ]
    for shows in conditions[:_MOST_SEARCHED]:
        rare = hands_fitting(new.inference(auction.player), shows)
        for switch in _switches(old, new, rare, None if weights is None else np.zeros(len(rare))):
            found.setdefault(switch[:2], switch)
    calls = sorted({said[0] for said in differing if isinstance(said[0], Call)})
    switches = sorted(found.values(), key=lambda switch: -(switch.share or 0))
    return Effect(auction, (situation,), calls, switches)


def _effects_after(before: System, after: System, sequence: Turns) -> Iterator[Effect]:
    bare = Auction.of(sequence)
    by_change: dict[frozenset[object], list[tuple[Situation, ...]]] = {}
    for group in variants(before, after, sequence):
        old, new = (_said(system.position(bare.at_table(*group[0]))) for system in (before, after))
        if old != new:
            by_change.setdefault(frozenset(old) ^ frozenset(new), []).append(group)
    for groups in by_change.values():
        effects = (effect_at(before, after, bare.at_table(*group[0])) for group in groups)
        if effect := next((each for each in effects if each.calls or each.switches), None):
            situations = tuple(each for group in groups for each in group)
            yield replace(effect, situations=situations, varies=len(groups) > 1)


def effects_of(
    before: System,
    after: System,
    most: int,
    seconds: float,
    clock: Callable[[], float] = time.monotonic,
) -> Effects:
    """The effects at up to so many positions, as far as they can be found in about that time."""
    found: list[Effect] = []
    deadline = clock() + seconds
    for sequence in _suspects(before, after):
        if clock() > deadline:
            return Effects(found, is_complete=False)
        for effect in _effects_after(before, after, sequence):
            if len(found) == most:
                return Effects(found, is_complete=False)
            found.append(effect)
    return Effects(found, is_complete=True)
