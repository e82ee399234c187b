"""Two hands for one deal, each of which makes its player's calls.

Every such pair is equally likely. That is not so if one hand is dealt and the other is then found
for it: a hand must come up in proportion to the number of hands that can sit opposite it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from conventions.auction import EAST, WEST, Seat
from conventions.hand import Hand
from conventions.sets.batch import Batch
from conventions.sets.sampling import number_in, room_opposite
from conventions.system.dealer import apart, packs_of
from conventions.system.inference import Inference

Hands = Mapping[Seat, Hand]
SAMPLE = 1500
ROUNDS = 6
_SPREAD = 10  # Samples are paired off only if no hand is in more than one in so many pairs.
_TRIALS = 300  # Hands dealt opposite one, to see how many of them make partner's calls.
_PATIENCE = 40  # So many hands with no partner end the search,
_MOST_WEIGHED = 500  # and so many in all.


Players = Mapping[Seat, Inference]


def _alone(players: Players, seat: Seat, rng: Generator, size: int) -> Batch:
    """Hands for one seat that leave partner enough points."""
    partners_least, _ = players[seat.partner].hcp
    return players[seat].sample(rng, size, None, most_hcp=40 - partners_least)


def _paired_off(west: Batch, east: Batch, rng: Generator, count: int) -> list[Hands]:
    """Pairs from two samples, with no hand twice. Empty if a few hands are in most pairs."""
    wests, easts = apart(packs_of(west), packs_of(east))
    if not len(wests):
        return []
    spread = len(wests) // max(np.bincount(wests).max(), np.bincount(easts).max())
    if spread < _SPREAD:
        return []
    wanted = min(count, spread // 2)
    chosen: dict[int, int] = {}
    picks = rng.choice(len(wests), 2 * wanted, replace=False)
    for w, e in zip(wests[picks].tolist(), easts[picks].tolist(), strict=True):
        if w not in chosen and e not in chosen.values():
            chosen[w] = e
    return [{WEST: west.hand(w), EAST: east.hand(e)} for w, e in islice(chosen.items(), wanted)]


class _Weighed(NamedTuple):
    hand: Hand
    partners: Batch
    weight: float


def _leaving_room(players: Players, seat: Seat, rng: Generator) -> Iterator[tuple[Hand, float]]:
    """The seat's hands, thinned by the room that they leave for partner's points.

    With each comes the chance that it had of being kept.
    """
    for _ in range(ROUNDS):
        batch = _alone(players, seat, rng, 2 * SAMPLE)
        room = room_opposite(batch, *players[seat.partner].hcp)
        if room.any():
            kept = room / room.max()
            for index in np.flatnonzero(rng.random(len(batch)) < kept).tolist():
                yield batch.hand(index), kept[index]


def _weighed(players: Players, seat: Seat, rng: Generator, count: int) -> list[_Weighed]:
    """Enough of the seat's hands that none deserves more than one of so many deals."""
    other, pool = players[seat.partner], list[_Weighed]()
    hands = islice(_leaving_room(players, seat, rng), min(_PATIENCE + 12 * count, _MOST_WEIGHED))
    for tried, (hand, kept) in enumerate(hands, 1):
        if partners := other.sample(rng, _TRIALS, hand):
            fitting = number_in(other.cells, hand.cards) * len(partners) / _TRIALS
            pool.append(_Weighed(hand, partners, fitting / kept))
            weights = [each.weight for each in pool]
            if sum(weights) >= (count + 3) * max(weights):
                break
        elif tried >= _PATIENCE and not pool:
            break
    return pool


def _one_then_other(players: Players, seat: Seat, rng: Generator, count: int) -> list[Hands]:
    """Pairs found by dealing the seat's hand first.

    It is slower than pairing off, but serves where the two hands need nearly all the honours.
    """
    pool = _weighed(players, seat, rng, count)
    if not pool:
        return []
    # Evenly spaced picks give each hand its share of the deals, and repeat none needlessly.
    running = np.cumsum([each.weight for each in pool])
    picks = running.searchsorted((rng.random() + np.arange(count)) / count * running[-1])
    found: list[Hands] = []
    for index, times in Counter(picks.tolist()).items():
        hand, partners, _ = pool[index]
        found += [
            {seat: hand, seat.partner: partners.hand(n)} for n in range(min(times, len(partners)))
        ]
    return [found[index] for index in rng.permutation(len(found))]


def fitting_pairs(players: Players, rng: Generator, count: int) -> list[Hands]:
    """Up to so many pairs, drawn fairly. The search is bounded."""
    found: list[Hands] = []
    size = SAMPLE if count > 1 else SAMPLE // 3
    for _ in range(2 * ROUNDS):
        samples = {seat: _alone(players, seat, rng, size) for seat in (WEST, EAST)}
        pairs = _paired_off(samples[WEST], samples[EAST], rng, count - len(found))
        found += pairs
        if len(found) == count:
            return found
        if not pairs:
            break
    # The hand that is harder to find goes first, since it can then be sought in bulk.
    first = min(samples, key=lambda seat: (not players[seat].known, len(samples[seat])))
    return found + _one_then_other(players, first, rng, count - len(found))
