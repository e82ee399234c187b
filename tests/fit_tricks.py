"""Fits the trick estimate: `python -m tests.fit_tricks`. The first run solves for half an hour."""

import json

import numpy as np

from conventions.auction import NORTH, WEST
from conventions.call import STRAINS
from conventions.sets.batch import Batch
from conventions.tricks.estimate import FITTED
from conventions.tricks.features import SIZE, STARTS, TABLES, TwoHands
from tests.solved import solved

HELD_OUT = 2000  # The first deals measure the error, and the benchmarks bid them.
DEALS = 8000
RIDGE = 4  # Keeps the weights of rare features small.


def examples(numbers, strains):
    """For each side and strain, the features of its hands and the tricks of each declarer."""
    deals = list(solved(numbers))
    for seat in (WEST, NORTH):
        seats = seat, seat.partner
        hands = TwoHands(*(Batch.of(deal[each] for deal, _ in deals) for each in seats))
        for strain in strains:
            tricks = np.array([[taken[each, strain] for _, taken in deals] for each in seats])
            yield hands.features(strain), tricks


def fit(numbers):
    """Least squares, in which contracts that someone might bid count most."""
    square, target = RIDGE * np.eye(SIZE), np.zeros(SIZE)
    for features, tricks in examples(numbers, STRAINS):
        for column, taken in zip(features.T, tricks.mean(axis=0), strict=True):
            weight = 1 if taken >= 6 else 0.5
            np.add.at(square, np.ix_(column, column), weight)
            np.add.at(target, column, weight * taken)
    return np.linalg.solve(square, target).round(2)


def error(weights, strains):
    """Over the contracts that it takes to be worth seven tricks or more."""
    misses = []
    for features, tricks in examples(range(HELD_OUT), strains):
        mean = weights[features].sum(axis=0)
        misses.append((mean.clip(max=13) - tricks)[:, mean >= 6.5].ravel())
    return round(float(np.sqrt((np.concatenate(misses) ** 2).mean())), 2)


if __name__ == "__main__":
    weights = fit(range(HELD_OUT, DEALS))
    errors = {"suit error": error(weights, STRAINS[:4]), "notrump error": error(weights, [None])}
    tables = np.split(np.rint(100 * weights).astype(int), list(STARTS.values())[1:])
    lines = [
        f'"{name}": {json.dumps(each.tolist())}' for name, each in zip(TABLES, tables, strict=True)
    ]
    FITTED.write_text(
        json.dumps(errors)[:-1] + ', "hundredths": {\n' + ",\n".join(lines) + "\n}}\n"
    )
    print(errors)
