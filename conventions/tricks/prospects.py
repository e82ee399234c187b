"""What contracts score on average, given an estimate of their tricks."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from conventions.auction import WEST, Contract
from conventions.call import DOUBLE, Call, Strain
from conventions.scoring import score, tricks_needed
from conventions.tricks.estimate import outlooks, trick_chances
from conventions.tricks.features import TwoHands

Doubling = tuple[float, float]  # How often they double a contract that is one down, and more down.
NEVER: Doubling = (0, 0)
SOMETIMES: Doubling = (0.1, 0.6)  # They are in the auction.
ALWAYS: Doubling = (0.9, 1)  # They have bid game, or doubled us already.


@cache
def _by_outlook(
    bid: Call, doubled: Call | None, doubling: Doubling, *, vulnerable: bool
) -> NDArray[np.float64]:
    contract = Contract(bid, WEST, doubled)
    scores = np.array([score(contract, tricks, vulnerable) for tricks in range(14)], dtype=float)
    if doubled is None:
        for tricks in range(tricks_needed(contract)):
            penalty = score(contract._replace(doubled=DOUBLE), tricks, vulnerable)
            scores[tricks] += doubling[tricks < tricks_needed(contract) - 1] * (
                penalty - scores[tricks]
            )
    return np.asarray(trick_chances(notrump=bid.suit is None) @ scores)


class Prospects:
    """One side's contracts, on each of some deals."""

    def __init__(self, hands: TwoHands, doubling: Doubling = NEVER, *, vulnerable: bool) -> None:
        self._hands, self._vulnerable, self._doubling = hands, vulnerable, doubling
        self._outlooks: dict[Strain, NDArray[np.int_]] = {}

    def _in(self, strain: Strain) -> NDArray[np.int_]:
        if strain not in self._outlooks:
            self._outlooks[strain] = outlooks(self._hands, strain)
        return self._outlooks[strain]

    def scores(self, bid: Call, doubled: Call | None = None) -> NDArray[np.float64]:
        """The expected score on each deal."""
        table = _by_outlook(bid, doubled, self._doubling, vulnerable=self._vulnerable)
        return table[self._in(bid.suit)]

    def trick_chances(self, strain: Strain) -> NDArray[np.float64]:
        """The chances of 0 to 13 tricks, over all the deals."""
        return np.asarray(trick_chances(notrump=strain is None)[self._in(strain)].mean(axis=0))

    def chance(self, bid: Call) -> float:
        """That the contract makes."""
        return float(self.trick_chances(bid.suit)[tricks_needed(Contract(bid, WEST)) :].sum())
