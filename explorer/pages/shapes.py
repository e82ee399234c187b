"""The shapes page: each shape with its auction, frequency and mirrors."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from conventions.auction import Auction
from conventions.hand import SHAPES, Shape
from conventions.relay import Relay, relay_in, shown_shape
from conventions.system import System
from explorer.location import Location

_RAREST_OFFERED = 1 / 500


def _common_patterns() -> list[str]:
    """The patterns that the page offers, commonest first."""
    frequency: dict[tuple[int, ...], float] = defaultdict(float)
    for shape in SHAPES:
        frequency[shape.pattern] += shape.frequency
    common = [pattern for pattern in frequency if frequency[pattern] > _RAREST_OFFERED]
    common.sort(key=lambda pattern: -frequency[pattern])
    return ["".join(map(str, pattern)) for pattern in common]


PATTERNS = _common_patterns()


class MirrorLine(NamedTuple):
    """One mirror of a shape, as its tile lists it."""

    shape: Shape
    swapped: str  # The two suits, in words.
    auction: Auction


class ShapeTile(NamedTuple):
    shape: Shape
    lie: Shape | None  # What it shows, if it has no sequence of its own.
    auction: Auction
    url: str
    zooms: bool
    mirrors: list[MirrorLine]

    @property
    def one_in(self) -> str:
        return f"{round(1 / self.shape.frequency):,}"


def teller_in(system: System) -> str:
    """What to call the player who shows a shape. In a system with no enquiry, it is "responder"."""
    start = system.enquiry_start
    enquiry = system.position(start.auction).enquiry if start else None
    return start.auction.role(enquiry.teller) if start and enquiry else "responder"


def _tile(location: Location, relay: Relay, shape: Shape) -> ShapeTile:
    auction, zooms, mirrors = relay.sequence_of(shape)
    lines = [
        MirrorLine(other, f"{high.symbol} and {low.symbol}", relay.sequence_of(other).auction)
        for high, low, other in mirrors
    ]
    shown = shown_shape(shape)
    lie = shown if shown != shape else None
    return ShapeTile(shape, lie, auction, location.url(auction.slug), zooms, lines)


def shape_tiles(location: Location, shapes: Iterable[Shape]) -> list[ShapeTile]:
    """A tile for each shape, or none at all if the system does not play the relay."""
    relay = relay_in(location.system)
    if relay is None:
        return []
    return [_tile(location, relay, shape) for shape in sorted(shapes, reverse=True)]
