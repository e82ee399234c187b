"""Seeded deals with their double dummy tricks, for fitting and for benchmarks.

Solving takes about a quarter of a second a deal, so the tricks are kept in the cache directory.
"""

import random
from pathlib import Path

from conventions.auction import SEATS
from conventions.call import STRAINS
from conventions.deals.solver import solver
from conventions.hand import ACE, Hand

CACHE = Path(__file__).parents[1] / ".venv" / "solved.txt"


def deal(number):
    """The hands by seat."""
    pack = list(range(52))
    random.Random(f"deal {number}").shuffle(pack)
    hands = {}
    for seat in SEATS:
        cards = [0] * 4
        for card in pack[seat * 13 : seat * 13 + 13]:
            cards[card // 13] |= ACE >> card % 13
        hands[seat] = Hand.of_cards(cards)
    return hands


def solved(numbers):
    """For each deal, its hands and its tricks by declarer and strain."""
    known = dict(map(str.split, CACHE.read_text().splitlines())) if CACHE.exists() else {}
    contracts = [(seat, strain) for seat in SEATS for strain in STRAINS]
    for number in numbers:
        hands = deal(number)
        digits = known.get(str(number))
        if digits is None:
            with solver() as tricks, CACHE.open("a") as cache:
                digits = "".join(f"{tricks(hands, strain, seat):x}" for seat, strain in contracts)
                cache.write(f"{number} {digits}\n")
        yield hands, dict(zip(contracts, (int(digit, 16) for digit in digits), strict=True))
