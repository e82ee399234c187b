"""The hands that one player can hold after some calls: bounded by cells, and searched by deals."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from conventions.sets.batch import Batch
from conventions.sets.cells import Bounds, every_cell
from conventions.sets.sampling import draw
from conventions.sets.shows import Shows
from conventions.system.inference import Inference, Trial, Tried

cached_bounds: Callable[[Shows], Bounds] = lru_cache(maxsize=1 << 11)(lambda shows: shows.bounds())

# How many hands to deal, and whether rare shapes and strengths come up as often as common ones.
Effort = Iterable[tuple[int, bool]]


@dataclass(frozen=True, eq=False)
class Candidates:
    may: int  # No such hand lies outside these cells,
    must: int  # and every hand in these is one.
    calls: tuple[Tried, ...] = ()

    @staticmethod
    def all() -> "Candidates":
        return Candidates(every_cell(), every_cell())

    def meeting(self, shows: Shows) -> "Candidates":
        may, must = cached_bounds(shows)
        return Candidates(self.may & may, self.must & must, (*self.calls, (Trial(shows, True),)))

    def is_empty(self) -> bool:
        """As far as a short search can tell."""
        return not (self.must or self.search(((100, True), (3_000, True))))

    def deal(self, size: int, evenly: bool = False) -> Batch:
        """Those that fit, of so many hands from the cells. It is seeded, so findings repeat."""
        batch = draw(np.random.default_rng(size), self.may, size, evenly=evenly)
        for tried in reversed(self.calls):
            if len(batch):
                batch = batch.where(Inference((tried,)).test(batch))
        return batch

    def search(self, effort: Effort) -> Batch | None:
        for size, evenly in effort if self.may else ():
            if len(batch := self.deal(size, evenly)):
                return batch
        return None
