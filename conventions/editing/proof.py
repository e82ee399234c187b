"""Checks that a changed system says what was asked, and finds what else the editor should know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.editing.effects import Pair, paired_nodes, variants
from conventions.editing.meaning import Meaning
from conventions.editing.order import Taker, gets_any, hands_fitting, keeps_order, takers_at
from conventions.editing.written import Turns, chains, rows_for, sense, wording_of
from conventions.lazy import cached_property
from conventions.system import SITUATIONS, Node, Position, Row, Scope, Situation
from conventions.tables import WrittenSystem
from conventions.tables.syntax import WrittenRow
from conventions.wording import counted, listed, ordinal

_AUCTIONS_NAMED = 4


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _AUCTIONS_NAMED
    return listed([*names[:_AUCTIONS_NAMED], f"{more:,} more"] if more > 1 else names)


def situation_words(auction: Auction) -> str:
    vulnerable = {
        "none": "neither side",
        "we": "only us",
        "they": "only them",
        "both": "both sides",
    }
    seat = ordinal(auction.opening_seat)
    return f"with the opening in {seat} seat and {vulnerable[auction.vul]} vulnerable"


def _senses(node: Node | None, situation: Situation) -> Counter[object]:
    rows = (row for row in node.rows if situation.within(row.scope)) if node else ()
    return Counter((row.ours, sense(row.reading)) for row in rows)


def _calls_in(node: Node) -> set[object]:
    calls = ((row.reading.call, row.ours) for row in node.rows)
    return {*calls, *(type(mount.convention) for mount in node.mounts)}


def starved(position: Position) -> list[Taker]:
    """The rows whose hands, as far as dealing can tell, all make some earlier call."""
    held, takers = position.inference(position.auction.player), takers_at(position)
    found = []
    for n, taker in enumerate(takers):
        rivals = [other for other in takers[:n] if other.competes_with(taker)]
        if taker.call is not None and rivals:
            hands = hands_fitting(held, taker.conditions[0])
            if len(hands) and not gets_any(hands, rivals):
                found.append(taker)
    return found


@dataclass(frozen=True)
class Outcome:
    """Two systems, of which the second should give one call at one position a meaning."""

    before: WrittenSystem
    after: WrittenSystem
    auction: Auction
    call: Call
    meaning: Meaning
    written_out: frozenset[Call]  # The calls whose general rows were copied to the position.

    @cached_property
    def position(self) -> Position:
        return self.after.position(self.auction)

    @cached_property
    def row(self) -> Row | None:
        """The row that reads back as the meaning, if the position has one."""
        for row in rows_for(self.position, self.call):
            if wording_of(self.after, self.position, row).meaning().says_the_same(self.meaning):
                return row
        return None

    def touches_one_row(self, old: Row | None, new: Row, scope: Scope) -> bool:
        """Whether, in every seat and vulnerability, the position has no other change of rows.

        The rows are the trie's own.
        """
        for situation in SITUATIONS:
            expected = _senses(self.before.node(self.auction), situation)
            if situation.within(scope):
                expected.subtract([(True, sense(old.reading))] if old else [])
                expected.update([(True, sense(new.reading))])
            if +expected != _senses(self.position.node, situation):
                return False
        return True

    @cached_property
    def auctions(self) -> list[Auction]:
        """The auction in each seat and vulnerability that differs, with its own first."""
        own, bare = (self.auction.opening_seat, self.auction.vul), Auction.of(self.auction.sequence)
        groups = variants(self.before, self.after, self.auction.sequence)
        return [self.auction, *(bare.at_table(*each[0]) for each in groups if own not in each)]

    def keeps_other_calls_in_order(self) -> bool:
        for auction in self.auctions:
            wanted = [t for t in takers_at(self.before.position(auction)) if t.call != self.call]
            if not keeps_order(takers_at(self.after.position(auction)), wanted):
                return False
        return True

    @cached_property
    def _onward(self) -> set[Turns]:
        return {(*self.auction.sequence, Turn(call)) for call in (self.call, *self.written_out)}

    @cached_property
    def _rewritten(self) -> list[Pair]:
        return [pair for pair in paired_nodes(self.before, self.after) if pair.is_rewritten]

    def _follows(self, pair: Pair) -> bool:
        return pair.sequence[: len(self.auction.sequence) + 1] in self._onward

    @property
    def elsewhere(self) -> list[Turns]:
        """The other positions whose rows have changed, less those that follow the call."""
        others = (pair for pair in self._rewritten if not self._follows(pair))
        return [pair.sequence for pair in others if pair.sequence != self.auction.sequence]

    @property
    def lost(self) -> list[Turns]:
        """The positions after the call that have lost an agreed call."""
        following = filter(self._follows, self._rewritten)
        return [pair.sequence for pair in following if _calls_in(pair.old) - _calls_in(pair.new)]

    @cached_property
    def switched_off(self) -> list[Call]:
        """The calls here that had a meaning from a convention or a tag, and have lost it."""
        old, new = (
            {r.call for a in position.agreements if not isinstance(a, Row) for r in a.readings()}
            for position in (self.before.position(self.auction), self.position)
        )
        return sorted(old - new)

    def _other_calls(self) -> list[Call]:
        old, new = (system.node(self.auction) for system in (self.before, self.after))
        senses = [
            {sense(row.reading) for row in node.rows} if node else set() for node in (old, new)
        ]
        changed = (said[0] for said in senses[0] ^ senses[1])
        return sorted({call for call in changed if isinstance(call, Call)} - {self.call})

    def _starving(self) -> Iterator[str]:
        told: set[object] = set()
        for auction in self.auctions:
            now = starved(self.after.position(auction))
            told.update(t.key for t in (starved(self.before.position(auction)) if now else ()))
            for taker in now:
                if taker.key not in told:
                    told.add(taker.key)
                    where = "" if auction is self.auction else f" {situation_words(auction)}"
                    yield (
                        f"{taker.name} may never be chosen{where}: every hand dealt for it fits a "
                        "call that is tried earlier."
                    )

    def cautions(self) -> Iterator[str]:
        """What the change does that its editor may not expect."""
        if others := self._other_calls():
            yield (
                f"{self.call} is written together with {listed(list(map(str, others)))}, so this "
                "changes them all."
            )
        if self.switched_off:
            yield (
                f"The site works out what {some_of(list(map(str, self.switched_off)))} would mean "
                "here only while you have written nothing yourself. That stops with this change."
            )
        if self.elsewhere:
            places = [f"after {Auction.of(at)}" if at else "as an opening" for at in self.elsewhere]
            yield (
                f"Other auctions use the same agreements, so this also changes "
                f"{counted(str(len(places)), 'other position')}: {some_of(places)}."
            )
        if self.lost:
            places = [str(Auction.of(at)) for at in self.lost]
            yield (
                f"Agreed calls after {some_of(places)} came with what is replaced here, "
                "and will be lost there. You can add them again."
            )
        yield from self._starving()


def is_typed_once(system: WrittenSystem, row: Row) -> bool:
    """Whether no #PASTE repeats the row."""
    tables = (table for in_block in system.tables.values() for table in in_block)
    return sum(each.origin == row.source[1:] for table in tables for each in table.walk()) == 1


def only_row_changed(
    before: WrittenSystem, after: WrittenSystem, row: WrittenRow, note: str
) -> bool:
    """Whether the note's other rows are all read as they were."""

    def others(system: WrittenSystem) -> list[tuple[object, ...]]:
        chosen = (c for c in chains(system, note) if not c[-1].priority)
        return [(len(c), c[-1].text, c[-1].meaning, c[-1].scope) for c in chosen]

    changed = [was for was, now in zip(others(before), others(after), strict=False) if was != now]
    is_same_size = len(others(before)) == len(others(after))
    copies = sum(chain[-1].origin == row.origin for chain in chains(before, note))
    return is_same_size and len(changed) <= copies
