"""A partnership's agreements, compiled: what each call means, and what a hand bids."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.hand import Hand
from conventions.lazy import cached_property
from conventions.system.agreement import Agreement, Reading
from conventions.system.option import Option
from conventions.system.position import Explained, Position
from conventions.system.trie import Mount, Node, Source
from conventions.system.walk import Visit, walk


class EnquiryStart(NamedTuple):
    auction: Auction  # As far as the first question, opened by the dealer.
    mount: Mount


@dataclass(eq=False)
class System:
    root: Node = field(default_factory=Node)

    def walk(self) -> Iterator[Visit]:
        """Visits every written position, each before those that follow it."""
        return walk(self.root)

    @cached_property
    def has_conditions(self) -> bool:
        """Whether it can bid a hand anywhere."""
        nodes = (visit.node for visit in self.walk())
        return any(node.mounts or any(row.reading.shows for row in node.rows) for node in nodes)

    @cached_property
    def enquiry_start(self) -> EnquiryStart | None:
        """Where one player starts to ask about partner's hand, if the system has such a place."""
        for visit in self.walk():
            for mount in visit.node.mounts:
                if mount.convention.enquires:
                    return EnquiryStart(visit.auction, mount)
        return None

    def node(self, auction: Auction) -> Node | None:
        """The auction's place in the trie, if it has one."""
        path = list(self.root.path(auction.sequence))
        return path[-1] if len(path) > len(auction.sequence) else None

    def position(self, auction: Auction) -> Position:
        found: list[tuple[Source, Agreement]] = []
        here = None
        for depth, node in enumerate(self.root.path(auction.sequence)):
            for mount in node.mounts:
                if mount.scope.covers(auction) and (said := mount.convention.at(auction, depth)):
                    found.append((mount.source, said))
            if depth == len(auction.sequence):
                here = node
                found += [(r.source, r) for r in node.rows if r.ours and r.scope.covers(auction)]
        found.sort(key=lambda entry: entry[0])
        return Position(self, auction, tuple(agreement for _, agreement in found), here)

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
