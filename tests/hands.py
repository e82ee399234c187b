"""Random hands for tests and benchmarks."""

from conventions.hand import Hand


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
