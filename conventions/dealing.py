"""Deals that fit an auction, and the odds that they suggest. The opponents' calls are not used."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from conventions.agreement import NO_CALL
from conventions.auction import EAST, NORTH, SOUTH, WEST, Auction, Seat
from conventions.batch import Batch, Flags, Numbers
from conventions.call import SUITS, Call
from conventions.errors import BridgeError
from conventions.hand import BIT, MAX_HCP, SPOTS, Hand
from conventions.handset import HandSet, certain_cards, in_suit, of_suit, pack_of, with_hcp
from conventions.lazy import cached_property
from conventions.relay import RelayState
from conventions.sampling import NO_CARDS, draw, draw_from
from conventions.shown import Shown
from conventions.system import System

Hands = Mapping[Seat, Hand]
SAMPLE = 1500
ROUNDS = 6
THIN = 200  # Fewer hands than this make no estimate.


class NoFit(BridgeError):
    """No deal was found that fits the auction."""


@dataclass(frozen=True)
class _Player:
    shown: Shown
    relayed: tuple[HandSet, ...]  # What the relay knows, if this is its responder.

    @cached_property
    def least_hcp(self) -> int:
        return self.shown.ranges.hcp[0] if self.shown.ranges else 0

    def sample(
        self, rng: Generator, size: int, partner: Hand | None, most_hcp: int = MAX_HCP
    ) -> Batch:
        """Up to so many hands that make all of this player's calls."""
        if self.relayed:
            most = min(most_hcp, self.shown.ranges.hcp[1] if self.shown.ranges else 0)
            batch = draw_from(
                rng, [hands & with_hcp(0, most) for hands in self.relayed], size, partner
            )
        else:
            batch = draw(rng, self.shown.cells, size, partner.cards if partner else NO_CARDS)
        return batch.where(self.shown.test(batch))


def _players(system: System, auction: Auction) -> dict[Seat, _Player]:
    explained, state = system.explain(auction), system.position(auction).find(RelayState)
    players = {}
    for seat in (WEST, EAST):
        relayed = state.shown if state and seat != auction.opener else ()
        shown = Shown.by(seat, explained)
        players[seat] = _Player(shown.apart_from_relay() if relayed else shown, relayed)
    return players


def _packs(batch: Batch) -> Numbers:
    return np.sum([in_suit(suit, batch.cards[suit].astype(np.int64)) for suit in SUITS], axis=0)


def _apart(ones: Batch, others: Batch) -> Flags:
    """Which hands can sit opposite which. Of independent samples, these pairs are true deals."""
    return np.equal(_packs(ones)[:, None] & _packs(others), 0)


def _named(hands: Hands, players: Mapping[Seat, _Player], rng: Generator) -> dict[Seat, Hand]:
    """Each x becomes a spot that nobody is known to hold."""
    taken, named = sum(map(pack_of, hands.values())), {}
    for seat, hand in hands.items():
        theirs = players[seat.partner].relayed
        avoided = certain_cards(theirs)[0] if theirs else 0
        cards = list(hand.cards)
        for suit in SUITS:
            spots = [bit for bit in BIT.values() if bit & SPOTS & ~of_suit(suit, taken)]
            spots = sorted(
                rng.permutation(spots).tolist(), key=lambda b: bool(in_suit(suit, b) & avoided)
            )
            cards[suit] |= sum(spots[: hand.unnamed(suit)])
            taken |= in_suit(suit, cards[suit])
        named[seat] = Hand.of_cards(cards)
    return named


def _both_unknown(players: Mapping[Seat, _Player], rng: Generator, count: int) -> list[Hands]:
    size = SAMPLE if count > 1 else SAMPLE // 3
    west, east = (
        players[seat].sample(rng, size, None, 40 - players[seat.partner].least_hcp)
        for seat in (WEST, EAST)
    )
    pairs = np.argwhere(_apart(west, east))
    if len(pairs):
        chosen = rng.choice(pairs, min(len(pairs), count), replace=False)
        return [{WEST: west.hand(w), EAST: east.hand(e)} for w, e in chosen]
    # The two hands need nearly all the honours, so deal one and then look for the other.
    seat, batch = (WEST, west) if players[WEST].relayed or not len(east) else (EAST, east)
    found: list[Hands] = []
    for index in np.argsort(batch.count("hcp"))[: count + 1]:
        partners = players[seat.partner].sample(rng, size, hand := batch.hand(index))
        found += [{seat: hand, seat.partner: partners.hand(0)}] if len(partners) else []
    return found


def deal_pairs(
    system: System, auction: Auction, hands: Hands, rng: Generator, count: int
) -> list[Hands]:
    """Up to so many pairs that fit the auction and keep the given hands. Raises NoFit."""
    players = _players(system, auction)
    found: list[Hands] = []
    for _ in range(ROUNDS):
        known = _named(hands, players, rng)
        if len(known) == 2:
            return [known] * count
        if known:
            ((seat, hand),) = known.items()
            batch = players[seat.partner].sample(rng, SAMPLE, hand)
            found += [known | {seat.partner: batch.hand(i)} for i in range(min(count, len(batch)))]
        else:
            found += _both_unknown(players, rng, count)
        if len(found) >= count:
            break
    if not found:
        opposite = " opposite the given hand" if hands else ""
        raise NoFit(f"No deal was found that fits {auction}{opposite}.")
    return found[:count]


def full_deals(
    system: System, auction: Auction, hands: Hands, rng: Generator, count: int
) -> list[dict[Seat, Hand]]:
    """As `deal_pairs`, with the other cards shared at random between North and South."""
    deals = []
    for pair in deal_pairs(system, auction, hands, rng, count):
        ours = sum(map(pack_of, pair.values()))
        rest = rng.permutation([1 << card for card in range(52) if not ours >> card & 1]).tolist()
        north, south = (
            Hand.of_cards([of_suit(suit, sum(cards)) for suit in SUITS])
            for cards in (rest[:13], rest[13:])
        )
        deals.append({**pair, NORTH: north, SOUTH: south})
    return deals


def estimated_odds(system: System, auction: Auction, hands: Hands) -> dict[Call, float]:
    """How often each next call with a condition is made, from a seeded sample of fitting deals.

    Empty where the sample is too thin.
    """
    position, rng = system.position(auction), np.random.default_rng(0)
    tested = [o.call for o in position.options if any(r.shows for r in o.readings)]
    if not tested:
        return {}
    players, seat = _players(system, auction), auction.player
    partner = _named({s: h for s, h in hands.items() if s != seat}, players, rng).get(seat.partner)
    batch = players[seat].sample(rng, 4 * SAMPLE, partner)
    weights = np.ones(len(batch))
    # The relay's exact odds assume nothing about opener, and these must add up with them.
    if not partner and players[seat.partner].shown.calls and not position.find(RelayState):
        weights = _apart(batch, players[seat.partner].sample(rng, SAMPLE // 2, None)).sum(axis=1)
    total = weights.sum()
    if not total or total**2 / (weights**2).sum() < THIN:
        return {}
    made = np.bincount(position.choose_all(batch) - NO_CALL, weights, minlength=64) / total
    return {call: float(made[call.rank - NO_CALL]) for call in tested}
