"""What every set of hands behind a call can do, whether a condition or a relay answer gives it."""

from functools import lru_cache
from typing import NamedTuple, Protocol

from conventions.hand import Hand
from conventions.sets.batch import Batch, Flags
from conventions.sets.cells import Bounds


class Differences(NamedTuple):
    """How a hand falls short of what a call promises."""

    distance: int  # Only for finding the nearest of a call's meanings.
    facts: list[str]  # What the hand has, such as "11 HCP".


class Shows(Protocol):
    def allows(self, hand: Hand) -> bool: ...

    def test(self, batch: Batch) -> Flags: ...

    def bounds(self) -> Bounds: ...

    def differences(self, hand: Hand) -> Differences: ...

    def describe(self) -> str: ...

    def __hash__(self) -> int: ...


@lru_cache(maxsize=1 << 10)
def bounds_of(shows: Shows) -> Bounds:
    """Its bounds. They are kept, since one row is tried in many auctions."""
    may, must = shows.bounds()
    return Bounds(may, may if may == must else must)  # One large number, where that will do.
