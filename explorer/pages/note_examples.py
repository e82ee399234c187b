"""The examples of each note: those with a call that it defines, or explains by topic."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.errors import BridgeError
from conventions.system import System
from explorer.location import Location
from explorer.notebooks.caches import per_revision
from explorer.notebooks.compiled import Compiled

EXAMPLES_KEPT = 30
# Different calls, in all the examples. A relay's are slow, so past this only tables are asked.
MOST_CALLS_EXPLAINED = 500
_BYTES_A_NOTE = 2000


class Illustrated(NamedTuple):
    places: tuple[int, ...] = ()  # Among the system's examples, the most telling first.
    auction: Auction | None = None  # The first of them, up to the call that the note is most about.


class _Topics:
    """The notes behind each call of an auction. Examples share their first calls, and that work."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._known: dict[Auction, tuple[str, ...]] = {}
        self._left = MOST_CALLS_EXPLAINED

    def _of_call(self, before: Auction, turn: Turn) -> tuple[str, ...]:
        if turn.ours and self._left:
            self._left -= 1
            option = self.system.position(before).option(turn.call)
            return option.topics if option else ()
        node = self.system.node(before)
        rows = [row for row in node.rows if row.ours == turn.ours] if node else []
        readings = (
            r.reading for r in rows if r.reading.call == turn.call and r.scope.covers(before)
        )
        return tuple(dict.fromkeys(topic for reading in readings for topic in reading.topics))

    def along(self, auction: Auction) -> Iterator[tuple[Auction, tuple[str, ...]]]:
        for index, turn in auction.written():
            after = auction.until(index + 1)
            if after not in self._known:
                self._known[after] = self._of_call(auction.until(index), turn)
            yield after, self._known[after]


def _by_note(compiled: Compiled) -> dict[str, Illustrated]:
    """Examples that link to the note lead, and then those with more of their calls from it."""
    topics = _Topics(compiled.system)
    ranked: defaultdict[str, list[tuple[float, int, Auction]]] = defaultdict(list)
    for place, example in enumerate(compiled.examples):
        try:
            calls = list(topics.along(example.bidding))
        except BridgeError:
            continue
        weights: defaultdict[str, dict[Auction, float]] = defaultdict(dict)
        for auction, slugs in calls:
            for rank, slug in enumerate(slugs, start=1):
                weights[slug][auction] = 1 / rank / len(calls)
        for slug in weights.keys() & compiled.notes.keys():
            weight = sum(weights[slug].values()) + (f"/{slug}/)" in example.commentary)
            ranked[slug].append((-weight, place, max(weights[slug], key=weights[slug].__getitem__)))
    found = {}
    for slug, examples in ranked.items():
        best = sorted(examples)[:EXAMPLES_KEPT]
        found[slug] = Illustrated(tuple(place for _, place, _ in best), best[0][2])
    return found


def illustrated(location: Location, slug: str) -> Illustrated:
    by_note = per_revision(
        location.notebook,
        "examples by note",
        lambda: _by_note(location.compiled),
        size=lambda found: _BYTES_A_NOTE * len(found),
    )
    return by_note.get(slug, Illustrated())
