"""Deals of four hands, each of which makes its player's calls."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from conventions.auction import Seat
from conventions.call import SUITS
from conventions.hand import Hand
from conventions.sets.batch import Batch, Numbers
from conventions.sets.exact import in_suit, of_suit
from conventions.sets.sampling import number_in
from conventions.system.inference import Inference

Deals = dict[Seat, Batch]  # The batches have the same length.

_PACK = (1 << 52) - 1
_CARDS = np.int64(1) << np.arange(52)


def packs_of(batch: Batch) -> Numbers:
    """Each hand as one number, with a bit for each card."""
    return np.sum([in_suit(suit, batch.cards[suit].astype(np.int64)) for suit in SUITS], axis=0)


def batch_of(packs: Numbers) -> Batch:
    return Batch([of_suit(suit, packs) for suit in SUITS])


def split(rng: Generator, packs: NDArray[np.int64]) -> NDArray[np.int64]:
    """Thirteen of each lot of 26 cards, at random."""
    keys = np.where(packs[:, None] & _CARDS, rng.random((len(packs), 52)), 1)
    return np.asarray(_CARDS[keys.argpartition(13, axis=1)[:, :13]].sum(axis=1))


def deals_around(
    seat: Seat, hand: Hand, others: Mapping[Seat, Inference], rng: Generator, size: int
) -> Deals:
    """Deals with one given hand, which must have no x. There may be few, or none.

    So many hands are drawn for each of the two tightest seats. Any two that share no card make a
    deal, which is kept if the cards that are left suit the last seat.
    """
    first, second, last = sorted(
        others, key=lambda each: (not others[each].known, number_in(others[each].cells, hand.cards))
    )
    ones, twos = (packs_of(others[each].sample(rng, size, hand)) for each in (first, second))
    rows, columns = np.nonzero(ones[:, None] & twos == 0)
    own = np.full(len(rows), sum(in_suit(suit, hand.cards[suit]) for suit in SUITS))
    packs = {seat: own, first: ones[rows], second: twos[columns]}
    packs[last] = _PACK ^ own ^ packs[first] ^ packs[second]
    fits = others[last].test(batch_of(packs[last]))
    return {each: batch_of(cards[fits]) for each, cards in packs.items()}


def deals_of_two(ours: Mapping[Seat, Batch], rng: Generator) -> Deals:
    """Two seats' hands, with the other cards shared at random between the other two seats."""
    (seat, one), (_, other) = ours.items()
    rest = _PACK ^ packs_of(one) ^ packs_of(other)
    left = split(rng, rest)
    return {**ours, seat.after(): batch_of(left), seat.after(3): batch_of(rest ^ left)}
