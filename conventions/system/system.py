"""A partnership's agreements, compiled: what each call means, and what a hand bids."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from conventions.auction import Auction, Turn, Vulnerability
from conventions.call import PASS, Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.system.agreement import Agreement, Convention, Force, Reading, StandingAsk
from conventions.system.context import Shown
from conventions.system.forces import SIGNED_OFF, obligation_at
from conventions.system.option import Option
from conventions.system.position import Explained, Position
from conventions.system.scope import SITUATIONS, Situation
from conventions.system.trie import Mount, Node, Row
from conventions.system.walk import Mounted, Situations, Visit, asks_started, walk


class EnquiryStart(NamedTuple):
    auction: Auction  # As far as the mount, in the first seat and vulnerability that it is for.
    mount: Mount
    convention: Convention  # As it is for the teller there.


@dataclass(eq=False)
class System:
    root: Node = field(default_factory=Node)
    # By the id of a mount, which has one auction for each seat and vulnerability.
    _given: dict[tuple[int, int, Vulnerability], Convention] = field(
        default_factory=dict, init=False, repr=False
    )

    def walk(self) -> Iterator[Visit]:
        """Visits every written position, each before those that follow it."""
        return walk(self.root)

    def alike(self, visit: Visit, situations: Situations = SITUATIONS) -> list[Situations]:
        """Groups the situations that have the same agreements at a place of a walk."""
        groups = list(visit.alike(situations).values())
        asks = [each for each in visit.mounted if isinstance(each.mount.convention, StandingAsk)]
        if not (visit.node.has_context or asks):
            return groups
        found: dict[object, list[Situation]] = {}
        for number, group in enumerate(groups):
            for same in self._same_so_far(visit, group):
                auction = visit.auction.at_table(*same[0])
                rows = self._rows(visit.node, auction) if visit.node.has_context else ()
                started = (self.convention(mount, auction, start) for mount, start in asks)
                found.setdefault((number, *rows, *started), []).extend(same)
        return [tuple(sorted(group, key=situations.index)) for group in found.values()]

    def _same_so_far(self, visit: Visit, situations: Situations) -> Iterable[list[Situation]]:
        """Groups the situations in which every call on the way was chosen by the same rows."""
        if not visit.sequence:
            return [[each] for each in situations]
        _, *path = self.root.path(visit.sequence)
        scopes = {row.scope for row in path[0].made_by} if path else set()
        for node in path:
            scopes.update(each.scope for each in node.rows)
            scopes.update(each.scope for each in node.mounts)
            scopes.update(each.scope for each in node.priorities)
        scopes.update(mount.scope for mount in (*self.root.mounts, *self.root.asks))
        groups: dict[object, list[Situation]] = {}
        for each in situations:
            opening = self.shown.remembered(
                (visit.sequence[0], each), partial(self._opening, visit.sequence[0], each)
            )
            groups.setdefault((opening, *map(each.within, scopes)), []).append(each)
        return groups.values()

    def _opening(self, turn: Turn, situation: Situation) -> object:
        return self.shown.by_the_opening(Auction().after(turn).at_table(*situation))

    @cached_property
    def shown(self) -> Shown:
        return Shown(self)

    @cached_property
    def has_conditions(self) -> bool:
        """Whether it can bid a hand anywhere."""
        nodes = (visit.node for visit in self.walk())
        return any(node.mounts or any(row.reading.shows for row in node.rows) for node in nodes)

    @cached_property
    def enquiry_starts(self) -> list[EnquiryStart]:
        """Each place where one player starts to ask about partner's hand, the earliest first."""
        starts = []
        for visit in self.walk():
            for mount in visit.node.mounts:
                if mount.convention.enquires:
                    auction = visit.auction.at_table(min(mount.scope.seats), mount.scope.first_vul)
                    convention = self.convention(mount, auction, len(visit.sequence))
                    starts.append(EnquiryStart(auction, mount, convention))
        return sorted(starts, key=lambda start: (len(start.auction.sequence), start.mount.source))

    def enquiry_after(self, slug: str) -> EnquiryStart | None:
        """The enquiry that starts after this auction or, if none does, the system's first."""
        starts = self.enquiry_starts
        return next((s for s in starts if s.auction.slug == slug), starts[0] if starts else None)

    def convention(self, mount: Mount, auction: Auction, depth: int) -> Convention:
        """A convention that is mounted so many calls into this auction, as it is played there."""
        if isinstance(mount.convention, StandingAsk):
            ask, before = mount.convention, auction.through(depth - 1)
            return self.shown.remembered((ask, before), lambda: ask.started(self.position(before)))
        if not mount.convention.enquires:
            return mount.convention
        key = id(mount), auction.leading_passes, auction.vul
        if key not in self._given:
            start = auction.through(depth)
            node = self.node(start)
            assert node is not None
            rows = sorted(self._rows(node, start), key=lambda row: node.place_of(row, start))
            place = node.place_of(mount, start)
            ahead = tuple(row for row in rows if node.place_of(row, start) < place)
            self._given[key] = mount.convention.given(Position(self, start, ahead, node))
        return self._given[key]

    def node(self, auction: Auction) -> Node | None:
        """The auction's place in the trie, if it has one."""
        path = list(self.root.path(auction.sequence))
        return path[-1] if len(path) > len(auction.sequence) else None

    def computed(
        self, mounted: Iterable[Mounted], auction: Auction
    ) -> Iterator[tuple[Mounted, Agreement]]:
        """What the conventions on the way to an auction say. Only the latest enquiry has a say."""
        in_force = [each for each in mounted if each.mount.scope.covers(auction)]
        enquiries = [each for each in in_force if each.mount.convention.enquires]
        latest = max(enquiries, key=lambda each: each.start, default=None)
        for each in in_force:
            mount, depth = each
            if mount.convention.enquires and each is not latest:
                continue
            if said := self.convention(mount, auction, depth).at(auction, depth):
                yield each, said

    def _rows(self, node: Node, auction: Auction) -> list[Row]:
        rows = [row for row in node.rows if row.ours and row.scope.covers(auction)]
        return self.shown.settled(rows, auction) if node.has_context else rows

    def _agreements(self, path: list[Node], node: Node | None, auction: Auction) -> list[Agreement]:
        """The rows and conventions for the next call, in the order in which a hand tries them."""
        found: list[tuple[Row | Mount, Agreement]] = []
        if node:
            found += [(row, row) for row in self._rows(node, auction)]
        mounted = [Mounted(m, depth) for depth, each in enumerate(path) for m in each.mounts]
        if self.root.asks:
            mounted += asks_started(self.root.asks, auction.sequence)
        if mounted:
            found += [(mount, said) for (mount, _), said in self.computed(mounted, auction)]
        if node and node.priorities:
            found.sort(key=lambda e: (e[1].yields_to_rows, node.place_of(e[0], auction)))
        else:
            found.sort(key=lambda e: (e[1].yields_to_rows, e[0].place))
        return [agreement for _, agreement in found]

    def position(self, auction: Auction) -> Position:
        path = list(self.root.path(auction.sequence))
        node = path[-1] if len(path) > len(auction.sequence) else None
        agreements = self._agreements(path, node, auction)
        obligation = obligation_at(path, auction)
        if obligation and obligation.bars_pass:
            agreements = [a for a in agreements if not (isinstance(a, Row) and a.readings_of(PASS))]
        is_to_play = obligation and obligation.force is Force.TO_PLAY
        if is_to_play and not any(agreement.readings_of(PASS) for agreement in agreements):
            agreements.append(SIGNED_OFF)
        position = Position(self, auction, tuple(agreements), node, obligation)
        for mount in self.root.asks:
            assert isinstance(mount.convention, StandingAsk)
            if mount.scope.covers(auction) and (offer := mount.convention.offer(position)):
                position = replace(position, agreements=(*position.agreements, offer))
        return position

    def options(self, auction: Auction) -> list[Option]:
        return self.position(auction).options

    def bid(self, auction: Auction, hand: Hand) -> Call | None:
        return self.position(auction).choose(hand).call

    def their_options(self, auction: Auction) -> list[Option]:
        """The opponents' calls that the notes describe, or go on from, at this point."""
        node = self.node(auction)
        if node is None:
            return []
        options = []
        for call in auction.their_legal_calls():
            if Turn(call, ours=False) in node.children:
                after = auction.then_theirs(call)
                rows = [r for r in node.rows if not r.ours and r.scope.covers(after)]
                readings = [row.reading for row in rows if row.reading.call == call]
                options.append(Option.of(call, readings or [Reading(call, "")]))
        return options

    def explain(self, auction: Auction) -> list[Explained]:
        """Each written call with what it meant when it was made."""
        explained = []
        for index, turn in auction.written():
            position = self.position(before := auction.until(index))
            if turn.ours:
                option = position.option(turn.call)
            else:
                theirs = self.their_options(before)
                option = next((o for o in theirs if o.call == turn.call and o.meaning), None)
            explained.append(Explained(position, auction.seat_of(index), turn, option))
        return explained
