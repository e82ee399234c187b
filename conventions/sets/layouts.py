"""Every way in which the honours of a hand of known shape may lie."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from conventions.hand import JACK, Shape, ranks_of
from conventions.sets.exact import placings
from conventions.sets.picture import Picture


def layouts(picture: Picture) -> list[tuple[str, float]]:
    """Every placing of A, K, Q and J with its exact chance, likeliest first.

    Empty until the shape is exact and partner's hand is known.
    """
    shape = picture.shape if picture.partner else None
    if shape is None:
        return []
    ways = np.zeros((16,) * 4)  # By each suit's honours.
    for hands in picture.sets:
        suits = [placings(limits) for limits in hands.limits(shape, picture.partner)]
        if shape in hands.shapes and all(suits):
            strength = reduce(np.add.outer, [np.array([p.strength for p in s]) for s in suits])
            count = reduce(np.multiply.outer, [np.array([p.ways for p in s]) for s in suits])
            places = np.ix_(*([placing.honours // JACK for placing in suit] for suit in suits))
            ways[places] += count * hands.filter[strength]
    possible = np.argwhere(ways)[::-1]  # On a tie, the higher honours first.
    chances = ways[tuple(possible.T)] / picture.size
    order = np.argsort(-chances.round(12), kind="stable")
    return [
        (_written(honours, shape), chance)
        for honours, chance in zip(possible[order].tolist(), chances[order].tolist(), strict=True)
    ]


def _written(honours: Sequence[int], shape: Shape) -> str:
    """A layout such as `AQxx.Kxx.xxx.Jxx`, from each suit's honours with the jack as 1."""
    holdings = zip(honours, shape, strict=True)
    return ".".join(ranks_of(held * JACK).ljust(length, "x") for held, length in holdings)
