"""The seats and vulnerabilities of a walk, in groups for which one position serves."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from conventions.auction import Auction, Turn
from conventions.lazy import cached_property
from conventions.system.agreement import Convention, StandingAsk
from conventions.system.context import settled
from conventions.system.past import Made, Past
from conventions.system.position import Position
from conventions.system.scope import SITUATIONS, Scope, Situation
from conventions.system.trie import Row
from conventions.system.walk import Mounted, Situations, Visit

if TYPE_CHECKING:
    from conventions.system.system import System

T = TypeVar("T")
_ORDER = {situation: index for index, situation in enumerate(SITUATIONS)}


class _Place:
    """What the cases of one visit have in common, and the work that they share."""

    def __init__(self, system: "System", visit: Visit) -> None:
        self.system = system
        self.node, self.auction, self.sequence = visit.node, visit.auction, visit.sequence
        self.is_written = visit.is_written
        self.enquiries = [each for each in visit.mounted if each.mount.convention.enquires]
        self.asks = [m for m in visit.mounted if isinstance(m.mount.convention, StandingAsk)]
        self._shared: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._shared:
            self._shared[key] = compute()
        found: T = self._shared[key]
        return found


class Case:
    """Situations in which every call so far was chosen by the same rules.

    A case only splits as the walk goes on. It works out nothing until it is asked.
    """

    def __init__(
        self, place: _Place, situations: Situations, scopes: frozenset[Scope], start: "Case | Past"
    ) -> None:
        self.situations, self.scopes = situations, scopes
        self._place, self._start = place, start

    @cached_property
    def auction(self) -> Auction:
        """In the first of its situations."""
        return self._place.auction.at_table(*self.situations[0])

    @cached_property
    def past(self) -> Past:
        before = self._start
        if isinstance(before, Past):
            return before
        return before.past.after(before._made(self._place.sequence[-1]))

    @cached_property
    def position(self) -> Position:
        return self.position_at(self.auction)

    def position_at(self, auction: Auction) -> Position:
        """The auction is this one, in any of the case's situations."""
        place, system = self._place, self._place.system
        if not place.is_written:  # A relay has no use for its past, which is slow to work out.
            return system.position(auction)
        if place.enquiries:
            return system.position(auction, self.past)
        key = "position", self.rules, self.suits if system.root.asks else None
        model = place.once(key, lambda: system.position(auction, self.past))
        return model if model.auction is auction else model.moved_to(auction, self.past)

    @cached_property
    def rules(self) -> Hashable:
        """Equal for the cases of a visit that have the same rows and conventions."""
        place = self._place
        if not (place.node.has_context or place.asks):
            return self.scopes
        return self.scopes, self._settled_rows(), self._asks

    @property
    def suits(self) -> Hashable:
        """All that a standing ask may take from the past."""
        return self.past.named, self.past.fits

    @property
    def enquiries(self) -> tuple[Convention, ...]:
        """Each as it is played here, where it allows for the teller's calls."""
        return self._played(self._place.enquiries)

    def _played(self, mounted: Iterable[Mounted]) -> tuple[Convention, ...]:
        return tuple(
            self._place.system.convention(mount, self.auction, start)
            for mount, start in mounted
            if self.situations[0].within(mount.scope)
        )

    @cached_property
    def _asks(self) -> tuple[Convention, ...]:
        """The standing asks that have been made, each as it is played here."""
        place, before = self._place, self._start
        if not place.asks or isinstance(before, Past):
            return self._played(place.asks)
        is_step_of_relay = before._place.enquiries and not before._place.is_written
        if is_step_of_relay or len(place.asks) == len(before._place.asks):
            return before._asks
        key = "asks", before.rules, self.scopes, self.suits
        return place.once(key, lambda: self._played(place.asks))

    def _settled_rows(self) -> tuple[Row, ...]:
        node = self._place.node
        if not node.has_context:
            return ()
        rows = (row for row in node.rows if row.ours and row.scope in self.scopes)
        key = "rows", self.scopes, self.past.named, self.past.both_hands
        return self._place.once(key, lambda: tuple(settled(rows, self.past)))

    def _made(self, turn: Turn) -> Made:
        place = self._place
        key = turn, (self.situations if place.enquiries else self.rules)
        return place.once(key, lambda: place.system.shown.made(self.position, turn))


def _at_the_opening(system: "System", visit: Visit) -> list[tuple[Situations, Past]]:
    """Rows for other openings split every seat, so these go by what our calls have shown."""
    root = system.root
    scopes = [row.scope for row in visit.node.made_by]
    scopes += [mount.scope for mount in (*root.mounts, *root.asks)]
    groups: dict[tuple[Past, Hashable], list[Situation]] = {}
    for each in SITUATIONS:
        past = system.shown.past(visit.auction.at_table(*each))
        groups.setdefault((past, tuple(map(each.within, scopes))), []).append(each)
    return [(tuple(situations), past) for (past, _), situations in groups.items()]


def cases_at(system: "System", visit: Visit) -> list[Case]:
    """In the order of their first situations."""
    if visit.cases is None:
        starts: Sequence[tuple[Situations, Case | Past]]
        if visit.parent and len(visit.sequence) > 1:
            starts = [(case.situations, case) for case in cases_at(system, visit.parent)]
        else:
            starts = _at_the_opening(system, visit)
        place = _Place(system, visit)
        visit.cases = [
            Case(place, situations, scopes, start)
            for so_far, start in starts
            for scopes, situations in visit.alike(so_far).items()
        ]
        if len(visit.cases) > len(starts):
            visit.cases.sort(key=lambda case: _ORDER[case.situations[0]])
    return visit.cases


def position_in(system: "System", visit: Visit, situation: Situation) -> Position:
    """The position in one situation, from the past that the walk has carried here."""
    case = next(case for case in cases_at(system, visit) if situation in case.situations)
    if situation == case.situations[0]:
        return case.position
    return case.position_at(visit.auction.at_table(*situation))


class Alike(NamedTuple):
    """Situations that are the same for some purpose."""

    first: Case
    situations: list[Situation]


def alike(cases: Iterable[Case], also: Callable[[Case], Hashable] | None) -> list[Alike]:
    groups: dict[Hashable, Alike] = {}
    for case in cases:
        key = case.rules, also and also(case)
        if key not in groups:
            groups[key] = Alike(case, [])
        groups[key].situations.extend(case.situations)
    return list(groups.values())
