"""Checks the decoder's two panels by trying every hand that responder can hold on the oracle.

The tests run a few deals. For more: python -m tests.conventions.relay.brute_force 200
"""

import random
import sys
from collections import Counter
from itertools import combinations, product, takewhile
from math import comb, prod
from typing import NamedTuple

import pytest

from conventions.call import SUITS
from conventions.hand import BIT
from conventions.notation import read_auction, read_hand
from conventions.relay.decoder import none_or_both, risk_of_asking
from conventions.sets.layouts import layouts
from conventions.sets.picture import Picture
from conventions.tables import compile_system
from tests.conventions.relay import oracle
from tests.hands import random_pair

SYSTEM, _ = compile_system([("club", "```bids\n1C = Strong\n  #USE relay\n```")])
GAMES = ("4S", "4H", "5D", "5C")


class Alike(NamedTuple):
    """Hands that differ only below the ten."""

    holdings: tuple[str, ...]
    ways: int
    calls: list[str]
    sure_of: int  # So many of the calls do not depend on the spots.
    depends_on_spots: bool


def _holdings(length, theirs):
    tops = [rank for rank in "AKQJT" if rank not in theirs]
    spots = [rank for rank in "98765432" if rank not in theirs]
    for count in range(max(length - len(spots), 0), min(length, len(tops)) + 1):
        for top in map("".join, combinations(tops, count)):
            best = top + "".join(spots[: length - count])
            yield top.ljust(length, "x"), best, comb(len(spots), length - count)


def every_hand(shape, relayer):
    for suits in product(*map(_holdings, shape, relayer.split("."))):
        holdings, best, ways = zip(*suits, strict=True)
        calls, with_spots = oracle.bid_out(".".join(holdings)), oracle.bid_out(".".join(best))
        sure_of = sum(takewhile(bool, map(str.__eq__, calls, with_spots)))
        yield Alike(holdings, prod(ways), calls, sure_of, calls != with_spots)


def shapes_behind(calls):
    """Every shape that may have given these answers."""
    for shape, sequence in oracle.SEQUENCES.items():
        if all(
            made == bid or (bid.endswith("*") and _above(made, bid[:2]) >= 0)
            for made, bid in zip(calls[1::2], sequence, strict=False)
        ):
            yield shape


def _above(call, other):
    return oracle.BIDS.index(call) - oracle.BIDS.index(other)


def _chance(hands, test):
    return sum(hand.ways for hand in hands if test(hand)) / sum(hand.ways for hand in hands)


def _spread(hands, key):
    counts = Counter()
    for hand in hands:
        counts[key(hand)] += hand.ways
    total = counts.total()
    return {value: count / total for value, count in counts.items()}


def _same(shown, counted):
    """What is certain, or impossible, must be exactly so."""
    assert shown == (counted if counted in (0, 1) else pytest.approx(counted))


def check_shown(position, picture, hands):
    shapes = _spread(hands, lambda hand: tuple(map(len, hand.holdings)))
    assert dict(picture.shapes) == pytest.approx(shapes)
    points = [sum(" JQKA".find(c) for c in "".join(h.holdings) if c in "AKQJ") for h in hands]
    controls = [sum(map(oracle.controls_in, hand.holdings)) for hand in hands]
    assert picture.hcp == (min(points), max(points))
    assert picture.count == (min(controls), max(controls))
    for suit in SUITS:
        lengths = [shape[suit] for shape in shapes]
        assert picture.length(suit) == (min(lengths), max(lengths))
        for rank, chance in picture.honours(suit).items():
            _same(chance, _chance(hands, lambda h, s=suit, r=rank: r in h.holdings[s]))
        held, denied = picture.certain(suit)
        tens = {"T" in hand.holdings[suit] for hand in hands}
        assert not held & BIT["T"] or tens == {True}
        assert not denied & BIT["T"] or tens == {False}
    if len(shapes) == 1:
        placings = _spread(hands, lambda hand: ".".join(hand.holdings).replace("T", "x"))
        assert dict(layouts(picture)) == pytest.approx(placings)
    for doubt in none_or_both(position, picture):
        tops = _spread(hands, lambda hand, suit=doubt.suit: hand.holdings[suit].rstrip("QJTx"))
        assert set(tops) <= {"", "AK"}
        _same(doubt.both, tops.get("AK", 0))
        assert ("must have both" in str(doubt)) == (set(tops) == {"AK"})
        assert ("do not settle" in str(doubt)) == (len(tops) == 2)


def check_risk(risk, hands, relayer, made):
    answers = _spread(hands, lambda hand: "".join(hand.calls[made + 1 : made + 2]))
    no_room = answers.pop("", 0)

    def past(bid):
        return pytest.approx(
            no_room + sum(p for call, p in answers.items() if _above(call, bid) > 0)
        )

    def fit(suit, trumps):
        return _chance(hands, lambda h: len(h.holdings[suit] + relayer.split(".")[suit]) >= trumps)

    highest = None if no_room else max(answers, key=oracle.BIDS.index)
    assert (risk.highest and risk.highest.slug) == highest
    assert risk.past_3nt == past("3N")
    trumps = 8 if any(fit(suit, 8) >= 0.25 for suit in SUITS) else 7
    assert risk.trumps == [
        (
            suit,
            (trumps, pytest.approx(fit(suit, trumps))),
            past(GAMES[suit]),
            past(f"5{suit.letter}"),
        )
        for suit in SUITS
        if fit(suit, trumps) >= 0.25
    ]


def check_auction(calls, relayer, most_shapes=1):
    """Checks after each answer that leaves few enough shapes. Returns how many those were."""
    hands, checked = None, 0
    for made in range(2, len(calls) + 1, 2):
        if hands is None:
            shapes = list(shapes_behind(calls[:made]))
            if not 0 < len(shapes) <= most_shapes:
                continue
            hands = [hand for shape in shapes for hand in every_hand(shape, relayer)]
        hands = [hand for hand in hands if hand.calls[:made] == calls[:made]]
        position = SYSTEM.position(read_auction("-".join(calls[:made])))
        picture = Picture(position.enquiry.known, read_hand(relayer))
        check_shown(position, picture, hands)
        checked += 1
        if any(h.sure_of < made + 2 and h.depends_on_spots for h in hands):
            break
        if risk := risk_of_asking(position, picture):
            check_risk(risk, hands, relayer, made)
        else:
            assert calls[made - 1] in ("7S", "7N")
    return checked


def seeded_auctions(count):
    """A strong club opposite a truthful positive: their calls, and the relayer's hand."""
    rng = random.Random(1)
    while count:
        relayer, responder = random_pair(rng)
        calls = oracle.bid_out(str(responder))
        if relayer.hcp >= 16 and calls[1] != "1D" and responder.shape in oracle.SEQUENCES:
            count -= 1
            yield calls, str(relayer)


if __name__ == "__main__":
    deals = int(sys.argv[1])
    positions = sum(check_auction(*auction, most_shapes=3) for auction in seeded_auctions(deals))
    print(f"{positions} positions of {deals} deals agree")
