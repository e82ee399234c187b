"""Which of the teller's shapes a relay covers, has twice, or leaves out."""

from typing import NamedTuple

from conventions.hand import Shape, commonest_first
from conventions.relay.checks import doubled
from conventions.relay.definition.syntax import Place
from conventions.relay.setup import Setup
from conventions.relay.topics import Topic
from conventions.sets.regions import Region
from conventions.system.agreement import Gap


class Doubled(NamedTuple):
    """A shape that one row names, though another has already shown it."""

    shape: Shape
    named: Place
    shown: Place


class Shared(NamedTuple):
    """Shapes that end on one step, and are never told apart."""

    shapes: list[Shape]
    place: Place
    patterns: int  # How many its row names.


class Coverage(NamedTuple):
    """Each list has the commonest shapes first."""

    covered: list[Shape]
    missing: list[Shape]  # With some strength at least, they have to lie.
    share: float  # Of the hands that the relay is for, those that need not lie.
    doubled: list[Doubled]
    shared: list[Shared]


def _size(region: Region) -> float:
    return sum(hands.size() for hands in region.sets)


def coverage_of(setup: Setup) -> Coverage:
    reach, relayed = setup.tree.reach, setup.answering & setup.tree.lies.relayed
    truthful, lying = _size(relayed), _size(setup.lying)
    endings = [(row, (hands & relayed).shapes) for row, hands in reach.last_rows]
    return Coverage(
        covered=commonest_first(relayed.shapes - setup.lying.shapes),
        missing=commonest_first(setup.lying.shapes),
        share=truthful / (truthful + lying) if truthful else 0,
        doubled=[Doubled(shape, row.place, shown) for (row, _), shape, shown in doubled(reach)],
        shared=[
            Shared(commonest_first(s), row.place, len(row.patterns))
            for row, s in endings
            if len(s) > 1
        ],
    )


def shapes_without_a_sequence(setup: Setup) -> list[Gap]:
    """For the audit: how many there are, how often they come up, and what the commonest shows."""
    shapes = commonest_first(setup.lying.shapes)
    if not shapes:
        return []
    frequency = sum(shape.frequency for shape in shapes)
    many = f"{len(shapes)} shapes, together {frequency:.2%} of all hands, have"
    if len(shapes) == 1:
        many = f"One shape, {frequency:.2%} of all hands, has"
    lowest = setup.lying.by_shape[shapes[0]]
    shown = setup.tree.lies.shown_with(shapes[0], (lowest & -lowest).bit_length() - 1)
    own = "their own" if len(shapes) > 1 else "its own"
    return [Gap(f"{many} no relay sequence of {own}: {shapes[0]} shows {shown}.", Topic.LIES.value)]
