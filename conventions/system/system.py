"""A partnership's agreements, compiled: what each call means, and what a hand bids."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Auction, Vulnerability
from conventions.call import PASS, Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.system.agreement import Agreement, Convention, Force, Reading, StandingAsk
from conventions.system.cases import Alike, Case, alike, cases_at
from conventions.system.context import Shown, settled
from conventions.system.forces import SIGNED_OFF, obligation_at
from conventions.system.option import Option
from conventions.system.past import Past
from conventions.system.position import Explained, Position
from conventions.system.scope import Situation
from conventions.system.trie import Mount, Node, Row
from conventions.system.walk import Mounted, Visit, asks_started, mounts_in, walk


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

    def alike(
        self,
        visit: Visit,
        also: Callable[[Case], Hashable] | None = None,
        within: Container[Situation] | None = None,
    ) -> list[Alike]:
        """Groups the situations that have the same agreements at a place of a walk.

        `also` gives whatever else must be the same, such as what the player has shown. `within`
        leaves out all but some groups of the visit before.
        """
        cases = cases_at(self, visit)
        if within is not None:
            cases = [case for case in cases if case.situations[0] in within]
        return alike(cases, also)

    @cached_property
    def shown(self) -> Shown:
        return Shown(self)

    @cached_property
    def has_conditions(self) -> bool:
        """Whether it can bid a hand anywhere."""
        nodes = (visit.node for visit in self.walk())
        return any(node.mounts or any(row.reading.shows for row in node.rows) for node in nodes)

    @cached_property
    def has_promises(self) -> bool:
        """Whether any of our calls has one."""
        rows = (row for visit in self.walk() for row in visit.node.rows)
        return any(row.ours and row.reading.promise for row in rows)

    @cached_property
    def enquiry_starts(self) -> list[EnquiryStart]:
        """Each place where one player starts to ask about partner's hand, the earliest first."""
        starts = []
        for sequence, mount in mounts_in(self.root):
            if mount.convention.enquires:
                auction = mount.scope.auction_of(sequence)
                convention = self.convention(mount, auction, len(sequence))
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

    def _rows(self, node: Node, auction: Auction, past: Past | None = None) -> list[Row]:
        seat, vul = auction.opening_seat, auction.vul
        rows = [r for r in node.rows if r.ours and seat in r.scope.seats and vul in r.scope.vuls]
        return settled(rows, past or self.shown.past(auction)) if node.has_context else rows

    def _agreements(
        self, path: list[Node], node: Node | None, auction: Auction, past: Past | None
    ) -> list[Agreement]:
        """The rows and conventions for the next call, in the order in which a hand tries them."""
        found: list[tuple[Row | Mount, Agreement]] = []
        if node:
            found += [(row, row) for row in self._rows(node, auction, past)]
        mounted = [Mounted(m, depth) for depth, each in enumerate(path) for m in each.mounts]
        if self.root.asks:
            mounted += asks_started(self.root.asks, auction.sequence)
        if mounted:
            found += [(mount, said) for (mount, _), said in self.computed(mounted, auction)]
        if node and node.priorities:
            found.sort(key=lambda e: (e[1].yields_to_rows, node.place_of(e[0], auction)))
        elif len(found) > 1:
            found.sort(key=lambda e: (e[1].yields_to_rows, e[0].place))
        return [agreement for _, agreement in found]

    def position(self, auction: Auction, past: Past | None = None) -> Position:
        """A caller that has the auction's past already saves the work of finding it."""
        path = list(self.root.path(auction.sequence))
        node = path[-1] if len(path) > len(auction.sequence) else None
        agreements = self._agreements(path, node, auction, past)
        obligation = obligation_at(path, auction)
        if obligation and obligation.bars_pass:
            agreements = [a for a in agreements if not (type(a) is Row and a.reading.call == PASS)]
        is_to_play = obligation and obligation.force is Force.TO_PLAY
        if is_to_play and not any(agreement.readings_of(PASS) for agreement in agreements):
            agreements.append(SIGNED_OFF)
        position = Position(self, auction, tuple(agreements), node, obligation, past)
        for mount in self.root.asks:
            assert isinstance(mount.convention, StandingAsk)
            if mount.scope.covers(auction) and (offer := mount.convention.offer(position)):
                position = Position(
                    self, auction, (*position.agreements, offer), node, obligation, past
                )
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
        theirs = sorted(turn.call for turn in node.children if not turn.ours)
        legal = auction.their_legal_calls() if theirs else []
        options = []
        for call in (call for call in theirs if call in legal):
            # Their opening may change the seat.
            after = auction if auction.sequence else auction.then_theirs(call)
            rows = [r for r in node.rows if not r.ours and r.reading.call == call]
            readings = [row.reading for row in rows if row.scope.covers(after)]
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
