from collections import Counter
from itertools import product
from math import comb, prod

import numpy as np
import pytest

from conventions.auction import EAST, WEST
from conventions.deals.checking import replay
from conventions.deals.dealing import NoFit, deal_pairs
from conventions.deals.estimates import estimated_odds
from conventions.notation import read_auction, read_hand
from conventions.sets.batch import Batch
from conventions.sets.sampling import room_opposite
from conventions.tables import compile_system
from tests.conventions.relay import oracle
from tests.systems import bundled

CLUB = bundled("strong-club")
STRONG, WEAK = "AQ93.A7.K7.AJT95", "874.T62.Q64.Q864"


def deal(slug, count=1, system=CLUB, **typed):
    hands = {{"west": WEST, "east": EAST}[seat]: read_hand(hand) for seat, hand in typed.items()}
    return deal_pairs(system, read_auction(slug), hands, np.random.default_rng(1), count)


@pytest.mark.parametrize(
    ("slug", "hands", "said"),
    [
        ("1C-1N", {"west": STRONG, "east": WEAK}, "East’s 1NT leaves the system, which calls 1♦"),
        ("1C-1N", {"east": WEAK}, "East’s 1NT leaves the system, which calls 1♦"),
        ("1C-1N", {"west": WEAK}, "West’s 1♣ leaves the system, which calls Pass"),
        ("P-1C", {"west": STRONG}, "West’s Pass leaves the system, which calls 1♣"),
        ("1C-1H-1S-5N", {"east": "AKQ32.432.432.32"}, "East’s 5NT leaves the system"),
        ("1C-1H-1S-5N", {}, "No truthful hand answers 5NT"),
    ],
)
def test_a_hand_that_does_not_make_its_calls_is_refused(slug, hands, said):
    with pytest.raises(NoFit, match=said):
        deal(slug, **hands)


def test_a_hand_that_lies_is_kept():
    liar = "AQ432.K65432.32."
    assert str(deal("-".join(oracle.bid_out(liar)[:8]), east=liar)[0][EAST]) == liar


def test_an_x_becomes_a_card_that_fits_the_scan():
    calls = oracle.bid_out("AQJT9.QJT.QJT.QJ")[:10]
    (pair,) = deal("-".join(calls), east="AQJTx.QJT.QJT.QJ")
    assert oracle.bid_out(str(pair[EAST]))[:10] == calls


def test_a_call_without_a_condition_rules_out_no_hand():
    (pair,) = deal("1N-7S")
    assert deal("1N-7S", west=str(pair[WEST]), east=str(pair[EAST])) == [pair]


def test_nothing_is_estimated_from_a_hand_that_does_not_fit():
    assert estimated_odds(CLUB.position(read_auction("1N")), {WEST: read_hand(WEAK)}) == {}


@pytest.mark.parametrize("slug", ["1C-1N", "1C-1H-1S-3H-3S-5D"])
def test_sixteen_deals_have_sixteen_openers_and_responders(slug):
    pairs = deal(slug, 16)
    assert len({pair[WEST] for pair in pairs}) == len({pair[EAST] for pair in pairs}) == 16
    assert not any(replay(CLUB, read_auction(slug), pair).departure for pair in pairs)


def ways_to_take(left, others):
    """The aces, kings, queens and jacks that a hand can take, with its HCP and number of ways."""
    for taken in product(*(range(count + 1) for count in left)):
        if sum(taken) <= 13:
            ways = prod(map(comb, left, taken)) * comb(others, 13 - sum(taken))
            yield taken, 4 * taken[0] + 3 * taken[1] + 2 * taken[2] + taken[3], ways


def test_the_room_opposite_a_hand_is_counted_exactly():
    room = sum(ways for _, hcp, ways in ways_to_take((1, 3, 3, 3), 29) if 8 <= hcp <= 10)
    assert room_opposite(Batch.of([read_hand(STRONG)]), 8, 10).tolist() == [room]


def test_hands_that_need_nearly_all_the_honours_are_dealt_at_their_true_odds():
    exact = Counter()
    for taken, west, ways in ways_to_take((4, 4, 4, 4), 36):
        if west >= 16:
            for _, east, more in ways_to_take([4 - n for n in taken], 23 + sum(taken)):
                exact[west + east] += ways * more if east >= 22 else 0
    rows = "```bids\n1C = Strong {hcp 16+}\n  1D = Stronger {hcp 22+}\n```"
    pairs = deal("1C-1D", 150, compile_system([("note", rows)])[0])
    least = sum(pair[WEST].hcp + pair[EAST].hcp == 38 for pair in pairs) / len(pairs)
    assert least == pytest.approx(exact[38] / exact.total(), abs=0.1)
