"""The tree opened all the way, to read or print as a crib sheet."""

from collections.abc import Iterator
from itertools import groupby

from conventions.system import Position
from conventions.system.enquiry import Stage
from conventions.wording import listed
from explorer.location import Location
from explorer.pages.tree import Branch, Twig, branch_at

MAX_OPEN_CALLS = 3000  # The whole relay to exact shape takes about 550.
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


class CribSheet:
    """The tree below a location: an enquiry to exact shape, and bid tables to their ends."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self.calls_left = MAX_OPEN_CALLS
        self.branch = self._open(location.position)

    @property
    def cut_short(self) -> bool:
        return self.calls_left <= 0

    def _open(self, position: Position) -> Branch:
        enquiry = position.enquiry
        if enquiry and enquiry.known and enquiry.stage is not Stage.SHAPE:
            return branch_at(self.location, position)
        branch = branch_at(self.location, position, open_relay=False, fold_rare=False)
        branch.odds_url = ""
        branch.stops = []
        branch.twigs = list(_without_zooms(branch.twigs))
        self.calls_left -= len(branch.twigs) + len(branch.theirs)
        for twig in (*branch.twigs, *branch.theirs):
            if twig.tree_url and not _final_shapes(twig) and not self.cut_short:
                self._open_twig(twig, position)
        return branch

    def _open_twig(self, twig: Twig, position: Position) -> None:
        auction, call = position.auction, twig.option.call
        after = auction.then_theirs(call) if twig.theirs else auction.then(call)
        twig.branch = self._open(position.system.position(after))
        if twig.heads_answers and position.enquiry:
            # On paper, a column can start far from the calls that lead to it.
            twig.summary = f"asks, after {str(auction).replace('-', ' ')}"
