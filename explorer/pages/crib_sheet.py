"""The tree opened all the way, to read or print as a crib sheet. What repeats is drawn once."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count, islice

from conventions.auction import Auction, Turn
from conventions.call import DOUBLE
from conventions.computed.judgement import Judgement
from conventions.system import ANYWHERE
from explorer.location import Location
from explorer.pages.sheet_lines import Lines, turn_of, wording
from explorer.pages.tree import Twig

MOST_RELAY_CALLS = 2400  # A whole relay to exact shape takes about 550.
MOST_TABLE_CALLS = 1200  # About eight pages.
FEWEST_SAVED = 3  # Fewer lines than this are quicker read again than looked up.

_THEIR_DOUBLE = Turn(DOUBLE, ours=False)


def _passes(auction: Auction) -> list[Turn]:
    return [turn for index, turn in auction.written() if index < auction.leading_passes]


@dataclass(slots=True)
class Part:
    """What the sheet says after one auction."""

    auction: Auction
    rows: list["Row"] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    model: "Part | None" = None  # It is the same as that, but for `rows` and `lacks`.
    lacks: list[Turn] = field(default_factory=list)
    is_model: bool = False
    is_apart: bool = False  # It has a sheet of its own.
    is_cut: bool = False

    @property
    def anchor(self) -> str:
        return f"after-{self.auction.slug}-{self.auction.vul}".replace("(", "_").replace(")", "")

    @property
    def has_passed(self) -> bool:
        """Whether one of us has passed before the opening, and had not in the model."""
        if self.model is None:
            return False
        here, there = (any(each.ours for each in _passes(p.auction)) for p in (self, self.model))
        return here and not there

    @property
    def spaced(self) -> str:
        """The auction, in a form that can break across lines."""
        return str(self.auction).replace("-", " ")


@dataclass(slots=True)
class Row:
    twig: Twig
    after: Part | None = None
    is_ask: bool = False  # On paper, a column can start far from the calls that lead to it.


def _plainer(auction: Auction) -> list[Auction]:
    """The auction without its first passes, and then without the opponents' doubles as well."""
    sequence = auction.sequence
    found = [Auction.of(sequence, auction.vul)]
    if _THEIR_DOUBLE in sequence and all(turn.call.is_bid or not turn.ours for turn in sequence):
        rest = [turn for turn in sequence if turn != _THEIR_DOUBLE]
        if all(turn.ours for turn in rest):
            found.append(Auction.of(rest, auction.vul))
    return found


def _wait(auction: Auction) -> int:
    """The rounds for which what follows an auction gives way to our own constructive bidding."""
    if auction.opener is None:  # A first pass starts a whole system again.
        return 1
    return sum(not turn.ours for turn in auction.sequence)


class Drawn:
    """The parts that are on a page already, which may have several sheets."""

    def __init__(self) -> None:
        self._by_auction: dict[Auction, Part] = {}
        self._by_wording: dict[object, list[Part]] = {}

    def add(self, part: Part, twigs: Collection[Twig]) -> None:
        if part.model and not part.rows and not part.lacks:
            self._by_auction[part.auction] = part.model
        else:
            self._by_auction[part.auction] = part
            self._by_wording.setdefault(tuple(map(wording, twigs)), []).append(part)

    def like(self, auction: Auction, twigs: Collection[Twig]) -> list[Part]:
        """The few that are worth comparing with this auction."""
        plain = [self._by_auction[each] for each in _plainer(auction) if each in self._by_auction]
        worded = self._by_wording.get(tuple(map(wording, twigs)), [])
        # A passed hand's part points to the usual one, and never the other way.
        usual = (part for part in worded if part.auction.leading_passes <= auction.leading_passes)
        return [*plain, *islice(usual, 2)]


class CribSheet:
    """The tree below a location: an enquiry to exact shape, and bid tables while there is room.

    It is opened a round at a time, and in each round the first calls take turns.
    """

    def __init__(
        self,
        location: Location,
        *,
        apart: Collection[Auction] = (),
        drawn: Drawn | None = None,
        with_theirs: bool = True,
    ) -> None:
        self.location = location
        self.top = Part(location.auction)
        self.cuts = 0
        self.goes_by_vul = False
        self._apart, self._drawn, self._with_theirs = apart, drawn or Drawn(), with_theirs
        self._lines = Lines(location)
        self._room = {True: MOST_RELAY_CALLS, False: MOST_TABLE_CALLS}  # By whether it is a relay.
        self._open_all()

    def _open_all(self) -> None:
        order, turns = count(), Counter[tuple[int, int, int]]()
        waiting = [(0, 0, 0, next(order), 0, self.top)]
        while waiting:
            depth, *_, first_call, part = heappop(waiting)
            self._open(part)
            for place, row in enumerate(part.rows):
                if row.after:
                    wait = _wait(row.after.auction)
                    deeper = depth + 1 + wait
                    under = place if part is self.top else first_call
                    turns[deeper, wait, under] += 1
                    rank = deeper, wait, turns[deeper, wait, under], next(order)
                    heappush(waiting, (*rank, under, row.after))

    def _open(self, part: Part) -> None:
        auction = part.auction
        if part is not self.top and auction in self._apart:
            part.is_apart = True
            return
        position = self.location.system.position(auction)
        enquiry, node = position.enquiry, position.node
        is_relay = self._lines.is_in_relay(auction)
        if self._room[is_relay] <= 0 or self._lines.is_too_deep(auction):
            part.is_cut = True
            self.cuts += 1
            return
        if node:
            scopes = [row.scope for row in node.rows] + [mount.scope for mount in node.mounts]
            self.goes_by_vul |= any(scope.vuls != ANYWHERE.vuls for scope in scopes)
        twigs = [twig for twig in self._lines.at(auction).values() if not twig.option.is_on_offer]
        fresh = self._point_to_model(part, twigs)
        if part is self.top and not self._with_theirs:
            fresh = [twig for twig in fresh if not twig.theirs]
        for twig in fresh:
            after = Part(auction.after(turn_of(twig))) if twig.tree_url else None
            part.rows.append(Row(twig, after, bool(after and enquiry and twig.heads_answers)))
        # What follows a first pass points to the openings, so it comes after them.
        part.rows.sort(key=lambda row: row.after is not None and row.after.auction.opener is None)
        branch = self._lines.branch(auction)
        said = self._lines.branch(part.model.auction).remarks if part.model else []
        said = [*said, Judgement().remark, str(position.obligation)]  # The calls above say these.
        part.remarks = [each for each in branch.remarks if fresh and each not in said]
        if part is self.top and branch.dead_end:
            part.remarks.append(branch.dead_end)
        self._room[is_relay] -= max(len(fresh), 1)
        self._drawn.add(part, twigs)

    def _point_to_model(self, part: Part, twigs: list[Twig]) -> list[Twig]:
        """Finds the part that saves the most lines, if any does. Returns those left to draw."""
        auction, fresh = part.auction, twigs
        for model in self._drawn.like(auction, twigs):
            same = {turn_of(t): t for t in twigs if self._lines.repeats(auction, t, model.auction)}
            saves = len(same) >= FEWEST_SAVED or any(twig.tree_url for twig in same.values())
            if saves and len(twigs) - len(same) < len(fresh):
                fresh = [twig for twig in twigs if turn_of(twig) not in same]
                part.model, part.lacks = model, self._lines.lacks(auction, model.auction)
        if part.model:
            part.model.is_model = True
        return fresh
