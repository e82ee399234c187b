"""The shapes page: each shape with its auction, frequency and mirrors."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from conventions.auction import Auction, Turn
from conventions.hand import SHAPES, Shape
from conventions.relay import MountedRelay, relays_in
from conventions.relay.sequences import ShapeSequence, mirrors_of, sequences_of
from conventions.relay.topics import Topic
from conventions.sets.picture import Picture
from conventions.system.enquiry import Stage
from explorer.location import Location

_RAREST_OFFERED = 1 / 500


def _common_patterns(shapes: Iterable[Shape]) -> list[str]:
    """The patterns of these shapes that the page offers, commonest first."""
    frequency: dict[tuple[int, ...], float] = defaultdict(float)
    for shape in shapes:
        frequency[shape.pattern] += shape.frequency
    common = [pattern for pattern in frequency if frequency[pattern] > _RAREST_OFFERED]
    common.sort(key=lambda pattern: -frequency[pattern])
    return ["".join(map(str, pattern)) for pattern in common]


class MirrorLine(NamedTuple):
    """One mirror of a shape, as its tile lists it."""

    shape: Shape
    swapped: str  # The two suits, in words.
    auction: Auction


class SequenceLine(NamedTuple):
    auction: Auction
    url: str
    zooms: bool
    strength: str  # Empty unless the shape has other sequences for other strengths.
    shared: list[Shape]  # The other shapes that end on the same step.

    @property
    def calls(self) -> list[tuple[Turn, bool]]:
        """Each written call, and whether it is by the teller, who makes the last."""
        written = list(self.auction.written())
        last, _ = written[-1]
        return [(turn, (last - index) % 4 == 0) for index, turn in written]


class ShapeTile(NamedTuple):
    shape: Shape
    lie: Shape | None  # What it shows, if it has no sequence of its own.
    sequences: list[SequenceLine]  # Empty if the teller cannot have this shape.
    mirrors: list[MirrorLine]

    @property
    def one_in(self) -> str:
        return f"{round(1 / self.shape.frequency):,}"


@dataclass(frozen=True)
class ShapesPage:
    location: Location
    relays: list[MountedRelay]  # All those that ask about shape.
    mounted: MountedRelay

    @staticmethod
    def of(location: Location, chosen: str) -> "ShapesPage | None":
        """The page for the relay that starts at this auction, or else for the system's first."""
        relays = relays_in(location.system)
        relays = [each for each in relays if each.relay.opening.stage is Stage.SHAPE]
        mounted = next((each for each in relays if each.auction.slug == chosen), None)
        return ShapesPage(location, relays, mounted or relays[0]) if relays else None

    @property
    def teller(self) -> str:
        return self.mounted.relay.placing.roles.teller

    @property
    def count(self) -> str:
        return self.mounted.relay.definition.scale.plural

    @property
    def has_mirrors(self) -> bool:
        return Topic.MIRROR in self.mounted.relay.definition.tags

    @property
    def relay_in_links(self) -> str:
        """What keeps a link on this relay. The first needs nothing."""
        return "" if self.mounted is self.relays[0] else self.mounted.auction.slug

    @property
    def patterns(self) -> list[str]:
        held = self.mounted.relay.setup.before.hands.may.shapes
        return _common_patterns(shape for shape in SHAPES if shape in held)

    def _line(self, sequence: ShapeSequence, shape: Shape, *, is_alone: bool) -> SequenceLine:
        auction = self.mounted.after(sequence.calls)
        location = replace(self.location, auction=auction)
        hcp, _ = ("", "") if is_alone else Picture((sequence.hands,)).strength_text
        setup = self.mounted.relay.setup
        others = sequence.answers[-1].answer.fact.shapes & setup.answering.shapes - {shape}
        strength = hcp and f"With {hcp} HCP"
        return SequenceLine(
            auction, location.url(auction.slug), sequence.zooms, strength, sorted(others)
        )

    def tile(self, shape: Shape) -> ShapeTile:
        setup = self.mounted.relay.setup
        is_lie = shape in setup.lying.shapes and shape not in setup.tree.lies.relayed.shapes
        shown = setup.tree.lies.shown(shape) if is_lie else shape
        found = sequences_of(setup, shown)
        lines = [self._line(each, shown, is_alone=len(found) == 1) for each in found]
        mirrors = [
            MirrorLine(
                other,
                f"{high.symbol} and {low.symbol}",
                self.mounted.after(sequences_of(setup, other)[0].calls),
            )
            for high, low, other in mirrors_of(setup, shape)
        ]
        return ShapeTile(shape, shown if is_lie else None, lines, mirrors)

    def tiles(self, shapes: Iterable[Shape]) -> list[ShapeTile]:
        return [self.tile(shape) for shape in sorted(shapes, reverse=True)]
