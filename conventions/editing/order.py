"""Which hands a position's calls share, and where one must be tried to get its own."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import or_

import numpy as np

from conventions.call import Call
from conventions.computed.judgement import Judgement
from conventions.condition import ANY_HAND
from conventions.editing.written import sense
from conventions.lazy import cached_property
from conventions.sets.batch import Batch, Flags
from conventions.sets.first_match import first_met
from conventions.sets.shows import Shows
from conventions.system import Inference, Position, Row, Source
from conventions.system.agreement import Agreement, StandingAsk
from conventions.system.forces import SIGNED_OFF
from conventions.wording import listed

DEALT = 3000
_FAIR_SHARE = 0.05  # Of the hands that fit a new call.


@dataclass(frozen=True, eq=False)
class Taker:
    """A row or a convention that takes hands at a position."""

    key: object  # The same in any system in which it says the same.
    name: str
    conditions: tuple[Shows, ...]
    call: Call | None = None  # None for a convention.
    source: Source | None = None

    @cached_property
    def cells(self) -> int:
        return reduce(or_, (shows.bounds().may for shows in self.conditions))

    @property
    def takes_any(self) -> bool:
        return ANY_HAND in self.conditions

    def test(self, batch: Batch) -> Flags:
        return first_met(self.conditions, batch) < len(self.conditions)

    def competes_with(self, other: "Taker") -> bool:
        """Whether it can matter which of the two is tried first."""
        return self.call != other.call and bool(self.cells & other.cells)


def _is_always_last(position: Position, agreement: Agreement) -> bool:
    if agreement is SIGNED_OFF or agreement.yields_to_rows:
        return True
    asks = (mount.convention for mount in position.system.root.asks)
    bids = {ask.bid for ask in asks if isinstance(ask, StandingAsk)}
    is_last = agreement is position.agreements[-1]
    return is_last and bool(bids) and {reading.call for reading in agreement.readings()} == bids


def takers_at(position: Position) -> list[Taker]:
    """In the order in which a hand tries them, less those that no row can come after."""
    found = []
    node = position.node
    for each in position.agreements:
        if isinstance(each, Row):
            call, words, shows = each.reading.call, each.reading.meaning, each.reading.shows
            name = f"{call} ({words})" if words else str(call)
            found += (
                [Taker(sense(each.reading), name, (shows,), call, each.source)] if shows else []
            )
        elif isinstance(each, Judgement):
            source = next(m.source for m in node.mounts if m.convention is each) if node else None
            found.append(Taker(Judgement, "your own judgement", (ANY_HAND,), source=source))
        elif not _is_always_last(position, each):
            readings = [reading for reading in each.readings() if reading.shows]
            calls = sorted({reading.call for reading in readings})
            if readings:
                name = f"the convention’s {listed(list(map(str, calls[:3])), 'or')}"
                conditions = tuple(reading.shows for reading in readings if reading.shows)
                found.append(Taker((type(each), *calls), name, conditions))
    # A row that repeats an earlier one takes nothing.
    firsts: dict[object, Taker] = {}
    for taker in found:
        firsts.setdefault(taker.key, taker)
    return list(firsts.values())


def hands_fitting(held: Inference, shows: Shows) -> Batch:
    """Some of a player's possible hands that meet a condition, with rare ones among them."""
    fitting = held.meeting(shows)
    batches = [fitting.trawl(DEALT), fitting.trawl(DEALT, evenly=True)]
    return Batch(list(np.hstack([batch.cards for batch in batches])))


def gets_any(hands: Batch, earlier: Sequence[Taker]) -> bool:
    """Whether any of these hands gets past all of those."""
    conditions = [shows for taker in earlier for shows in taker.conditions]
    return bool((first_met(conditions, hands) == len(conditions)).any())


def natural_place(held: Inference, shows: Shows, others: Sequence[Taker]) -> int:
    """How many of the others to try before a new condition: all that leave it a fair share."""
    place = next((n for n, other in enumerate(others) if other.takes_any), len(others))
    hands = held.meeting(shows).trawl(DEALT)
    left = np.ones(len(hands), dtype=bool)
    for n, other in enumerate(others[:place]):
        left = left & np.logical_not(other.test(hands))
        if np.count_nonzero(left) < _FAIR_SHARE * len(hands):
            # Ahead of a call whose every hand it fits, it would starve that call instead.
            theirs = hands_fitting(held, other.conditions[0])
            if not (left.any() and np.all(shows.test(theirs))):
                return n
    return place


def keeps_order(found: Sequence[Taker], wanted: Sequence[Taker]) -> bool:
    """Whether trying them in the order found gives every hand the call that it should get."""
    rank = {taker.key: n for n, taker in enumerate(found)}
    pairs = combinations([taker for taker in wanted if taker.key in rank], 2)
    return not any(rank[a.key] > rank[b.key] and a.competes_with(b) for a, b in pairs)


def _priorities(
    wanted: Sequence[Taker], call: Call, named: Collection[Call]
) -> Iterator[list[Call | None]]:
    """Lists of calls that might give the order wanted, the shortest first. None is the others."""
    at = next(n for n, taker in enumerate(wanted) if taker.call == call)
    earlier, later = wanted[:at], wanted[at + 1 :]
    rivals = [[t for t in side if t.competes_with(wanted[at])] for side in (earlier, later)]
    for more in sorted([[], *rivals, earlier, later, wanted], key=len):
        chosen = {call, *named, *(taker.call for taker in more)}
        calls = [taker.call if taker.call in chosen else None for taker in wanted]
        idle = [each for each in named if each not in calls]  # They may count in other seats.
        yield [*dict.fromkeys([*calls, *idle])]
        yield [*reversed(dict.fromkeys(reversed([*calls, *idle])))]


def priority_line(
    found: Sequence[Taker], wanted: Sequence[Taker], call: Call, named: Collection[Call]
) -> str | None:
    """A #PRIORITY line that moves a call to where it is wanted, and still has those `named`."""
    for calls in _priorities(wanted, call, named):
        ranks = {each: n for n, each in enumerate(calls)}
        last = ranks.get(None, len(calls))
        if keeps_order(sorted(found, key=lambda taker: ranks.get(taker.call, last)), wanted):
            words = ("others" if each is None else each.slug for each in calls)
            return f"#PRIORITY {' '.join(words)}".removesuffix(" others")
    return None
