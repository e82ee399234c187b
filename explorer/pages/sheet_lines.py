"""The lines that a crib sheet has for each position, and whether two positions have the same."""

from collections.abc import Iterator
from itertools import groupby

from conventions.auction import Auction, Turn
from conventions.call import Call
from conventions.system import Position
from conventions.system.enquiry import Stage
from conventions.system.inference import cells_making
from conventions.wording import listed
from explorer.location import Location
from explorer.pages.tree import Branch, Twig, branch_at

# After so many calls, nothing more of that kind is found to be the same.
MOST_RELAY_COMPARED = 8000
MOST_TABLES_COMPARED = 4000
DEEPEST = 24  # Calls below the top. A column has no room to indent more.
_FEW = 3


def _final_shapes(twig: Twig) -> str:
    """The shape that an answer shows, or the few, if nothing more is asked about shape."""
    reading = twig.option.readings[0]
    if reading.picture is None or reading.next_stage in (None, Stage.SHAPE):
        return ""
    shapes = [str(shape) for shape, _ in reading.picture.shapes]
    return (
        listed(sorted(shapes, reverse=True), "or")
        if len(shapes) <= _FEW
        else f"{len(shapes)} shapes"
    )


def _without_zooms(twigs: list[Twig]) -> Iterator[Twig]:
    """Makes one line of the bids that show one shape with more and more strength."""
    for shape, group in groupby(twigs, _final_shapes):
        same = list(group)
        if not shape or len(same) == 1 or not all("zoom" in twig.option.topics for twig in same):
            yield from same
            continue
        lowest = same[0]
        lowest.summary, lowest.lines = f"{shape}, and up: zoom", []
        lowest.chance = sum(twig.chance or 0 for twig in same)
        yield lowest


def _is_past_shape(position: Position) -> bool:
    enquiry = position.enquiry
    if enquiry is None or enquiry.is_over:
        return False
    return bool(enquiry.known) and enquiry.stage is not Stage.SHAPE


def _means_no_more(call: Call, position: Position, model: Position) -> bool:
    """Whether every meaning of the call, and every hand that makes it, is one of the model's."""
    option, other = position.option(call), model.option(call)
    if option is None or other is None:
        return option is other
    if not {r.meaning for r in option.readings} <= {r.meaning for r in other.readings}:
        return False
    if not any(reading.condition for reading in (*option.readings, *other.readings)):
        return True
    return cells_making(position.tried_for(call)) == cells_making(model.tried_for(call))


def turn_of(twig: Twig) -> Turn:
    return Turn(twig.option.call, ours=not twig.theirs)


def wording(twig: Twig) -> tuple[object, ...]:
    """All that a line says, but for its odds."""
    return turn_of(twig), twig.summary, frozenset((r.text, r.condition) for r in twig.lines)


class Lines:
    """Works out each position once. A twig has a `tree_url` only if a sheet goes on after it."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self._branches: dict[Auction, Branch] = {}
        self._same: dict[tuple[Auction, Auction], bool] = {}
        self._passed: dict[tuple[Auction, Auction], bool] = {}
        self._in_relay: dict[Auction, bool] = {}
        self._to_compare = {True: MOST_RELAY_COMPARED, False: MOST_TABLES_COMPARED}

    def branch(self, auction: Auction) -> Branch:
        if auction not in self._branches:
            self._branches[auction] = self._branch(self.location.system.position(auction))
        return self._branches[auction]

    def _branch(self, position: Position) -> Branch:
        branch = branch_at(self.location, position, open_relay=False, for_sheet=True)
        is_past_shape = _is_past_shape(position)
        if not is_past_shape:
            branch.twigs, branch.stops = list(_without_zooms(branch.twigs)), []
        for twig in branch.twigs:
            if _final_shapes(twig) or (is_past_shape and not twig.heads_answers):
                twig.tree_url = ""
        for twig in branch.stops:
            twig.tree_url = ""
        return branch

    def at(self, auction: Auction) -> dict[Turn, Twig]:
        branch = self.branch(auction)
        return {turn_of(twig): twig for twig in (*branch.twigs, *branch.stops, *branch.theirs)}

    def is_in_relay(self, auction: Auction) -> bool:
        if auction not in self._in_relay:
            enquiry = self.location.system.position(auction).enquiry
            self._in_relay[auction] = enquiry is not None and enquiry.is_asking
        return self._in_relay[auction]

    def is_too_deep(self, auction: Auction) -> bool:
        return len(auction.sequence) - len(self.location.auction.sequence) > DEEPEST

    def repeats(self, auction: Auction, twig: Twig, model: Auction) -> bool:
        """Whether the line, and all that follows it, is also there after the other auction."""
        turn = turn_of(twig)
        other = self.at(model).get(turn)
        if other is None or bool(twig.tree_url) != bool(other.tree_url):
            return False
        if wording(other) != wording(twig) and not (
            turn.ours and self._only_a_pass_differs(auction.after(turn), model.after(turn))
        ):
            return False
        return not twig.tree_url or self._are_same(auction.after(turn), model.after(turn))

    def lacks(self, auction: Auction, model: Auction) -> list[Turn]:
        """The calls that could be made here, but that only the other auction has a line for."""
        legal = {Turn(call) for call in auction.legal_calls()}
        legal |= {Turn(call, ours=False) for call in auction.their_legal_calls()}
        absent = legal - self.at(auction).keys()
        twigs = [twig for turn, twig in self.at(model).items() if turn in absent]
        if twigs and self._only_a_pass_differs(auction, model):
            # These are answers that a passed hand is never dealt.
            twigs = [twig for twig in twigs if twig.option.readings[0].picture is None]
        return [turn_of(twig) for twig in twigs]

    def _are_same(self, auction: Auction, model: Auction) -> bool:
        if (auction, model) not in self._same:
            is_relay = self.is_in_relay(auction)
            if self._to_compare[is_relay] < 0 or self.is_too_deep(auction):
                return False
            twigs = self.at(auction).values()
            self._to_compare[is_relay] -= len(twigs)
            self._same[auction, model] = not self.lacks(auction, model) and all(
                self.repeats(auction, twig, model) for twig in twigs
            )
        return self._same[auction, model]

    def _only_a_pass_differs(self, auction: Auction, model: Auction) -> bool:
        """Whether the same calls were made by the same agreements, but by a hand that has passed.

        All that is said of the model is then true here too, though a summary here may say more.
        """
        if auction.sequence != model.sequence or model.leading_passes or not auction.sequence:
            return False
        if (auction, model) not in self._passed:
            *earlier, last = auction.sequence
            before, model_before = auction.through(len(earlier)), model.through(len(earlier))
            here, there = map(self.location.system.position, (before, model_before))
            self._passed[auction, model] = (
                not earlier or self._only_a_pass_differs(before, model_before)
            ) and (not last.ours or _means_no_more(last.call, here, there))
        return self._passed[auction, model]
