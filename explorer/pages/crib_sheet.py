"""The tree opened all the way, to read or print as a crib sheet."""

from collections.abc import Iterator
from itertools import groupby

from conventions.hand import Shape
from conventions.system import Position
from explorer.location import Location
from explorer.pages.tree import Branch, MeaningLine, Twig, branch_at

MAX_OPEN_CALLS = 3000  # The whole relay to exact shape takes about 550.


def _exact_shape(twig: Twig) -> Shape | None:
    picture = twig.option.readings[0].picture
    return picture.shape if picture else None


def _without_zooms(twigs: list[Twig]) -> Iterator[Twig]:
    """Makes one line of the bids that show one shape with more and more controls."""
    for shape, group in groupby(twigs, _exact_shape):
        same = list(group)
        if shape is None or len(same) == 1:
            yield from same
            continue
        lowest = same[0]
        lowest.lines = [MeaningLine(f"{shape}, and up: zoom")]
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
        told = position.told({})
        if told and told.shape:
            return branch_at(self.location, position)
        branch = branch_at(self.location, position, open_relay=False)
        branch.odds_url = ""
        branch.stops = []
        branch.twigs = list(_without_zooms(branch.twigs))
        self.calls_left -= len(branch.twigs) + len(branch.theirs)
        for twig in (*branch.twigs, *branch.theirs):
            if twig.tree_url and not _exact_shape(twig) and not self.cut_short:
                self._open_twig(twig, position)
        return branch

    def _open_twig(self, twig: Twig, position: Position) -> None:
        auction, call = position.auction, twig.option.call
        after = auction.then_theirs(call) if twig.theirs else auction.then(call)
        twig.branch = self._open(position.system.position(after))
        if twig.heads_answers and position.enquiry:
            # On paper, a column can start far from the calls that lead to it.
            twig.lines = [MeaningLine(f"asks, after {str(auction).replace('-', ' ')}")]
