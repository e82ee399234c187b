"""The holdings that a hand can have in one suit, each a bit mask. Counting and dealing share it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from conventions.hand import QUEEN
from conventions.sets.batch import Flags, Numbers
from conventions.sets.measures import table


@cache
def of_length(length: int) -> NDArray[np.int_]:
    """Every holding of so many cards."""
    return np.flatnonzero(table("length") == length)


def are_possible(masks: Numbers, held: int, gone: int, barred: int = 0) -> Flags:
    """Which of the holdings have all the cards that are held, and none of those that are gone.

    `barred` has a bit for each placing of A, K and Q that is ruled out.
    """
    if held & gone:
        return masks < 0  # None of them.
    possible = masks & (held | gone) == held
    return possible & (barred >> masks // QUEEN & 1 == 0) if barred else possible
