"""A hand goes to the first condition that it meets: that rule for real hands, and for cells."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conventions.sets.batch import Batch
from conventions.sets.cells import Bounds, every_cell
from conventions.sets.shows import Shows

_WORTH_SIFTING = 2000  # Fewer hands take no longer to test than one.


def first_met(conditions: Sequence[Shows], batch: Batch) -> NDArray[np.int_]:
    """For each hand, the index of the first condition that it meets, or else their number."""
    met = np.full(len(batch), len(conditions))
    places, waiting = np.arange(len(batch)), np.ones(len(batch), dtype=bool)
    for index, shows in enumerate(conditions):
        left = int(np.count_nonzero(waiting))
        if not left:
            break
        # Dropping hands loses the batch's counts, so it waits until most of them can go.
        if len(batch) > max(4 * left, _WORTH_SIFTING):
            batch, places, waiting = batch.where(waiting), places[waiting], waiting[waiting]
        meets = np.flatnonzero(waiting & shows.test(batch))
        met[places[meets]], waiting[meets] = index, False
    return met


class Sieve:
    """Takes conditions in order, and keeps the cells of the hands that none has taken."""

    def __init__(self, hands: Bounds | None = None) -> None:
        self.left = hands or Bounds(every_cell(), 0)

    def take(self, condition: Bounds) -> Bounds:
        """The hands that get as far as this condition, and meet it."""
        may, must = self.left
        met = Bounds(may & condition.may, must & condition.must)
        if condition.may is condition.must:  # Most are exact, and these are large numbers.
            self.left = Bounds(may ^ met.may, must ^ met.must)
        else:
            self.left = Bounds(may ^ (may & condition.must), must ^ (must & condition.may))
        return met
