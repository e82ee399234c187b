"""The holdings that a hand can have in one suit, each a bit mask. Counting and dealing share it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from conventions.sets.batch import Flags, Numbers
from conventions.sets.measures import table


@cache
def of_length(length: int) -> NDArray[np.int_]:
    """Every holding of so many cards."""
    return np.flatnonzero(table("length") == length)


def are_possible(masks: Numbers, held: int, gone: int) -> Flags:
    """Which of the holdings have all the cards that are held, and none of those that are gone."""
    if held & gone:
        return masks < 0  # None of them.
    return masks & (held | gone) == held
