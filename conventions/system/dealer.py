"""Deals of four hands, each of which makes its player's calls."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from conventions.auction import SEATS, Seat
from conventions.call import SUITS
from conventions.hand import Hand
from conventions.sets.batch import Batch, Flags, Numbers
from conventions.sets.cells import Ranges
from conventions.sets.exact import PACK, in_suit, left_by, of_suit, pack_of
from conventions.sets.picture import Picture
from conventions.sets.sampling import Cards, draw, number_in
from conventions.system.inference import Inference

Deals = dict[Seat, Batch]  # The batches have the same length.

_ROUNDS = (500, 1500, *[2500] * 8)  # Hands drawn for a seat. The last round ends the search.
_PILOT = 200  # Hands drawn to see how rare a player's calls are.
_MOST_DRAWN = 4  # For each hand wanted, where few make the calls.
_SPLITS_A_HAND = 24  # Splits of the other 26 cards in a round, for each hand drawn,
_MOST_SPLITS = 8  # and for each two hands that share no card.
_SPREAD = 12  # Hands drawn for each deal kept.
_MANY = 3000  # So many hands are sifted by their ranges first, which is quicker than the calls.
_ROWS_AT_ONCE = 32  # Few enough to stay in the processor's cache.


def packs_of(batch: Batch) -> Numbers:
    """Each hand as one number, with a bit for each card."""
    return np.sum([in_suit(suit, batch.cards[suit].astype(np.int64)) for suit in SUITS], axis=0)


def batch_of(packs: Numbers) -> Batch:
    return Batch([of_suit(suit, packs) for suit in SUITS])


def split(rng: Generator, packs: NDArray[np.int64]) -> NDArray[np.int64]:
    """Thirteen of each lot of 26 cards, at random."""
    left, taken = packs.copy(), np.zeros_like(packs)
    wanted = np.full(len(packs), 13, dtype=np.int8)
    for cards in range(26, 0, -1):
        lowest = left & -left
        left ^= lowest
        takes = rng.integers(cards, size=len(packs), dtype=np.int8) < wanted
        wanted -= takes
        taken |= lowest * takes
    return taken


def _sample(player: Inference, given: Mapping[Seat, Hand], rng: Generator, size: int) -> Batch:
    """Up to so many hands that make the player's calls, from the cards that are not given."""
    if len(given) < 2:
        return player.sample(rng, size, next(iter(given.values()), None))
    cells = player.cells & Picture(player.known).bounds().may if player.known else player.cells
    batch = draw(rng, cells, size, _cards_of(given))
    return batch.where(_fits(player, batch))


def _fits(player: Inference, batch: Batch) -> Flags:
    """It also tests the answers to an enquiry, which `for_dealing` leaves out."""
    return player.test(batch) & (Picture(player.known).test(batch) if player.known else True)


def _cards_of(hands: Mapping[Seat, Hand]) -> Cards:
    return tuple(sum(hand.cards[suit] for hand in hands.values()) for suit in SUITS)


def _pool(player: Inference, given: Mapping[Seat, Hand], rng: Generator, size: int) -> Numbers:
    """As `_sample`, with a second and larger try where few of the hands drawn make the calls."""
    found = packs_of(_sample(player, given, rng, size))
    if 2 * len(found) > size:
        return found
    more = min(size * size // (len(found) + 1), _MOST_DRAWN * size)
    return np.concatenate([found, packs_of(_sample(player, given, rng, more))])[:size]


def apart(ones: Numbers, twos: Numbers) -> tuple[Numbers, Numbers]:
    """The indexes of every two hands that share no card. Of independent samples, these are fair."""
    found = [np.zeros(0, dtype=int)]
    for start in range(0, len(ones), _ROWS_AT_ONCE):
        clashes = ones[start : start + _ROWS_AT_ONCE, None] & twos
        found.append(np.flatnonzero(clashes == 0) + start * len(twos))
    return np.divmod(np.concatenate(found), max(len(twos), 1))


def _making_calls(player: Inference, packs: Numbers, among: Numbers) -> Numbers:
    """Those of these indexes whose hands make the player's calls."""
    if not (len(among) and (player.calls or player.known)):
        return among
    if len(among) > _MANY and player.ranges:
        among = among[_within(batch_of(packs[among]), [player.ranges])]
    return among[_fits(player, batch_of(packs[among]))]


def _within(cards: Batch, ranges: Sequence[Ranges]) -> Flags:
    """Which lots of cards have points and suit lengths that these players could hold in all."""
    counted = [(cards.count("hcp"), [each.hcp for each in ranges])]
    counted += [(cards.count("length", s), [each.lengths[s] for each in ranges]) for s in SUITS]
    fits = np.ones(len(cards), dtype=bool)
    for count, limits in counted:
        least, most = np.sum(limits, axis=0)
        fits &= (least <= count) & (count <= most)
    return fits


def _tightest_first(
    players: Mapping[Seat, Inference], given: Mapping[Seat, Hand], rng: Generator
) -> list[Seat]:
    def hands_making_calls(seat: Seat) -> float:
        player = players[seat]
        if player.known:
            return 0
        share = (len(_sample(player, given, rng, _PILOT)) + 1) / _PILOT if player.calls else 1
        return number_in(player.cells, _cards_of(given)) * share

    return sorted(players, key=hands_making_calls)


class Haul(NamedTuple):
    """The deals of one round. They may share hands, since each hand drawn is tried many times."""

    packs: dict[Seat, Numbers]  # Of the seats that were not given.
    draws: list[Numbers]  # For each seat that was drawn, which of its hands each deal has.
    fewest_drawn: int

    @property
    def size(self) -> int:
        return len(next(iter(self.packs.values())))


def _haul(
    players: Mapping[Seat, Inference],
    pools: Mapping[Seat, Numbers],
    given: Mapping[Seat, Hand],
    rng: Generator,
    splits: int = 0,
) -> Haul:
    """The deals that hands drawn for one or two seats make, with the rest of the cards shared out.

    Any two hands that share no card are as likely as any others, and so is any split of the rest.
    What fits is therefore a fair sample, whichever seats were drawn.
    """
    drawn = list(pools.values())
    draws = list(apart(*drawn)) if len(drawn) == 2 else [np.arange(len(drawn[0]))]
    held = np.sum([pool[indexes] for pool, indexes in zip(drawn, draws, strict=True)], axis=0)
    rest = left_by(given.values()) ^ held
    others = [seat for seat in players if seat not in pools]
    tried, packs = np.arange(len(rest)), {others[0]: rest}
    if len(others) == 2:
        tried = tried[_within(batch_of(rest), [r for s in others if (r := players[s].ranges)])]
        tried = rng.choice(tried, min(splits, _MOST_SPLITS * len(tried)))
        half = split(rng, rest[tried])
        packs = {others[0]: half, others[1]: rest[tried] ^ half}
    kept = np.arange(len(tried))
    for seat in others:
        kept = _making_calls(players[seat], packs[seat], kept)
    draws = [indexes[tried[kept]] for indexes in draws]
    packs = {seat: cards[kept] for seat, cards in packs.items()}
    packs |= {seat: pools[seat][indexes] for seat, indexes in zip(pools, draws, strict=True)}
    return Haul(packs, draws, min(map(len, drawn)))


def hauls(
    shown: Mapping[Seat, Inference], given: Mapping[Seat, Hand], rng: Generator
) -> Iterator[Haul]:
    """The rounds of a bounded search for deals with the given hands, which must have no x."""
    players = {seat: shown[seat] for seat in SEATS if seat not in given}
    if not all(player.cells for player in players.values()):
        return
    players = {seat: players[seat] for seat in _tightest_first(players, given, rng)}
    drawn = list(players)[: 1 if len(players) < 3 else 2]
    for size in _ROUNDS:
        pools = {seat: _pool(players[seat], given, rng, size) for seat in drawn}
        if len(players) == 1:
            yield Haul(pools, [], size)
        else:
            yield _haul(players, pools, given, rng, _SPLITS_A_HAND * size)


def _unlike(haul: Haul, rng: Generator, count: int) -> list[int]:
    """Up to so many of its deals, at random, with no draw twice.

    It takes few for the hands drawn, or else a hand that suits many deals would lose its due.
    """
    count = min(count, haul.fewest_drawn // _SPREAD + 1)
    seen, chosen = set[tuple[int, int]](), list[int]()
    for index in rng.permutation(haul.size)[: 2 * count].tolist():
        draws = {(n, int(indexes[index])) for n, indexes in enumerate(haul.draws)}
        if len(chosen) < count and not draws & seen:
            chosen.append(index)
            seen |= draws
    return chosen


def deals(
    shown: Mapping[Seat, Inference], given: Mapping[Seat, Hand], rng: Generator, count: int
) -> list[dict[Seat, Hand]]:
    """Up to so many deals with the given hands, in which the others make their calls.

    Every such deal is equally likely. The given hands must have no x, and are not tested.
    """
    if len(given) == len(SEATS):
        return [dict(given)] * count
    found: list[dict[Seat, Hand]] = []
    for haul in hauls(shown, given, rng):
        chosen = _unlike(haul, rng, count - len(found))
        batches = {seat: batch_of(packs[chosen]) for seat, packs in haul.packs.items()}
        for index in range(len(chosen)):
            found.append({**given, **{seat: each.hand(index) for seat, each in batches.items()}})
        if len(found) == count:
            break
    return found


def deals_around(
    seat: Seat, hand: Hand, others: Mapping[Seat, Inference], rng: Generator, size: int
) -> Deals:
    """One quick round of deals with a given hand, which must have no x. There may be none."""
    drawn = sorted(
        others, key=lambda each: (not others[each].known, number_in(others[each].cells, hand.cards))
    )[:2]
    pools = {each: packs_of(others[each].sample(rng, size, hand)) for each in drawn}
    haul = _haul(others, pools, {seat: hand}, rng)
    packs = {seat: np.full(haul.size, pack_of(hand)), **haul.packs}
    return {each: batch_of(cards) for each, cards in packs.items()}


def deals_of_two(ours: Mapping[Seat, Batch], rng: Generator) -> Deals:
    """Two seats' hands, with the other cards shared at random between the other two seats."""
    (seat, one), (_, other) = ours.items()
    rest = PACK ^ packs_of(one) ^ packs_of(other)
    left = split(rng, rest)
    return {**ours, seat.after(): batch_of(left), seat.after(3): batch_of(rest ^ left)}
