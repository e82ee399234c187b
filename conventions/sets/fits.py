"""Which suits are likely to be a fit, whether the chances are counted or sampled."""

from collections.abc import Mapping

from conventions.call import Suit
from conventions.odds import NEGLIGIBLE

FIT = 8  # Cards between the two hands.
SHORT_FIT = 7
_LIKELY = 0.25


def likely_suits(chances: Mapping[Suit, float]) -> list[Suit]:
    """The suits whose chance of a fit makes them worth considering as trumps, in the same order."""
    return [suit for suit, chance in chances.items() if chance > _LIKELY - NEGLIGIBLE]
