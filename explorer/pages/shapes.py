"""The shapes page: each shape with its auction, frequency and mirrors."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from conventions.auction import Auction
from conventions.hand import SHAPES, Shape
from conventions.relay import Relay, shown_shape
from explorer.location import Location


def _patterns() -> list[str]:
    """The patterns that turn up at least once in 500 hands, commonest first."""
    frequency: dict[tuple[int, ...], float] = Counter()  # type: ignore[assignment]
    for shape in SHAPES:
        frequency[shape.pattern] += shape.frequency
    common = sorted(frequency, key=lambda pattern: -frequency[pattern])
    return ["".join(map(str, pattern)) for pattern in common if frequency[pattern] > 0.002]


PATTERNS = _patterns()


class Mirror(NamedTuple):
    shape: Shape
    swapped: str
    auction: Auction


class ShapeCard(NamedTuple):
    shape: Shape
    lie: Shape | None
    auction: Auction
    url: str
    zooms: bool
    mirrors: list[Mirror]

    @property
    def one_in(self) -> str:
        return f"{round(1 / self.shape.frequency):,}"


def shape_cards(location: Location, relay: Relay, shapes: Iterable[Shape]) -> list[ShapeCard]:
    cards = []
    for shape in sorted(shapes, reverse=True):
        auction, zooms, swaps = relay.sequence_of(shape)
        mirrors = [
            Mirror(other, f"{high.symbol} and {low.symbol}", relay.sequence_of(other).auction)
            for high, low, other in swaps
        ]
        lie = shown_shape(shape) if shown_shape(shape) != shape else None
        cards.append(ShapeCard(shape, lie, auction, location.url(auction.slug), zooms, mirrors))
    return cards
