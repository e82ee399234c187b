"""Random hands for tests and benchmarks."""

import random

from conventions.auction import EAST, WEST, Auction, Vulnerability
from conventions.deals.bidding import bid_on
from conventions.hand import Hand
from conventions.summary import summary_of


def hand_of(cards):
    """From cards numbered 0 to 51."""
    suits = [0] * 4
    for card in cards:
        suits[card // 13] |= 1 << card % 13
    return Hand.of_cards(suits)


def random_hand(rng):
    return hand_of(rng.sample(range(52), 13))


def random_pair(rng):
    cards = rng.sample(range(52), 26)
    return hand_of(cards[:13]), hand_of(cards[13:])


def calls_of_random_deals(system, deals, seed):
    """The summary, hand and place of each call in seeded deals, at any seat and vulnerability."""
    rng = random.Random(seed)
    for _ in range(deals):
        hands = dict(zip((WEST, EAST), random_pair(rng), strict=True))
        start = Auction(we_dealt=rng.random() < 0.5, vul=rng.choice(list(Vulnerability)))
        for made in system.explain(bid_on(system, start, hands)):
            if made.turn.ours:
                yield summary_of(made.position, made.option), hands[made.seat], made
