"""How many tricks two hands take double dummy, and how far out that may be."""

import json
from functools import cache
from math import erf, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conventions.call import Strain
from conventions.tricks.features import TABLES, TwoHands

FITTED = Path(__file__).with_name("fitted.json")
STEPS = 10  # To a trick, in the table of chances.
MOST = 15  # The highest estimate in that table. Past 13, it tells how sure the last trick is.
MOST_LOSERS = 4  # More top losers than this no longer limit a contract worth bidding.


class Fitted(NamedTuple):
    weights: NDArray[np.float64]
    suit_error: float  # Root mean square, in tricks, on deals that were not fitted.
    notrump_error: float


@cache
def fitted() -> Fitted:
    stored = json.loads(FITTED.read_text(encoding="utf-8"))
    weights = np.concatenate([stored["hundredths"][table] for table in TABLES]) / 100
    return Fitted(weights, stored["suit error"], stored["notrump error"])


def error_in(strain: Strain) -> float:
    return fitted().notrump_error if strain is None else fitted().suit_error


def mean_tricks(hands: TwoHands, strain: Strain) -> NDArray[np.float64]:
    """For each pair. It does not allow for who declares."""
    return np.asarray(fitted().weights[hands.features(strain)].sum(axis=0))


def outlooks(hands: TwoHands, strain: Strain) -> NDArray[np.int_]:
    """For each pair, its row in `trick_chances`."""
    tricks = mean_tricks(hands, strain)
    if strain is None:  # The formula's error must not put a laydown slam in doubt.
        tricks = np.where(hands.top_tricks == 13, MOST, np.maximum(tricks, hands.top_tricks))
    steps = np.rint(tricks.clip(0, MOST) * STEPS).astype(int)
    losers = np.minimum(hands.top_losers(strain), MOST_LOSERS)
    return np.asarray(steps * (MOST_LOSERS + 1) + losers)


@cache
def trick_chances(*, notrump: bool) -> NDArray[np.float64]:
    """For each outlook, the chances of 0 to 13 tricks: a bell curve, cut off by the top losers."""
    error = fitted().notrump_error if notrump else fitted().suit_error
    spread = sqrt(error**2 - 1 / 12)  # Rounding to whole tricks supplies the rest.
    means = np.arange(MOST * STEPS + 1)[:, None] / STEPS
    at_most = (1 + np.vectorize(erf)((np.arange(14) + 0.5 - means) / spread / sqrt(2))) / 2
    limits = 13 - np.arange(MOST_LOSERS + 1)[:, None]
    at_most = np.where(np.arange(14) >= limits, 1, at_most[:, None, :])
    return np.diff(at_most, prepend=0).reshape(-1, 14)
