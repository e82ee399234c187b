"""Both directions agree, on seeded random hands."""

from collections import Counter
from itertools import combinations, product
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conventions.auction import Auction, Turn
from conventions.hand import SHAPES, Hand
from conventions.notation import read_hand
from conventions.sets.picture import Picture
from tests.conventions.relay import oracle
from tests.relays import calls_of


@st.composite
def hands(draw, shapes=SHAPES):
    """Every shape is as likely as any other, so that freaks are tried too."""
    shape = draw(st.sampled_from(shapes))
    return Hand(tuple("".join(draw(st.permutations("AKQJT98765432"))[:n]) for n in shape))


@settings(max_examples=300)
@given(hands())
def test_every_hand_has_a_legal_auction_that_the_system_bids_too(system, hand):
    calls = calls_of(hand)
    assert calls == sorted(set(calls))
    auction = Auction.of([Turn(calls[0])])
    for call in calls[1:]:
        assert system.bid(auction, hand) == call
        auction = auction.then(call)


@settings(max_examples=150)
@given(hands([shape for shape in SHAPES if shape in oracle.SEQUENCES]))
def test_decoding_a_truthful_hand_includes_it_in_exactly_one_reading(system, hand):
    calls = calls_of(hand)
    for turn in range(1, len(calls), 2):
        position = system.position(Auction.of(map(Turn, calls[:turn])))
        fitting = [
            r for option in position.options for r in option.readings if r.shows.allows(hand)
        ]
        assert [reading.call for reading in fitting] == [calls[turn]]
        total = sum(position.chance(*option.readings) for option in position.options)
        assert total + position.no_room() == pytest.approx(1)
    shown = system.position(Auction.of(map(Turn, calls))).enquiry.known
    assert Picture(shown).allows(hand) == (calls[1].slug != "1D")


def honour_hands(shape, partner):
    """Each placing of A, K, Q and J, with the number of real hands that have it."""
    suits = []
    for length, theirs in zip(shape, partner.holdings if partner else [""] * 4, strict=True):
        honours = [rank for rank in "AKQJ" if rank not in theirs]
        low = 9 - sum(rank not in "AKQJ" for rank in theirs)
        held = [c for n in range(min(length, 4) + 1) for c in combinations(honours, n)]
        suits.append([("".join(c).ljust(length, "x"), comb(low, length - len(c))) for c in held])
    for (s, a), (h, b), (d, c), (k, e) in product(*suits):
        yield (s, h, d, k), a * b * c * e


@pytest.mark.parametrize("partner", [None, "AQ72.A4.KJ52.A32", "AQxx.Ax.KJxx.Axx"])
def test_the_odds_of_the_control_steps_match_a_count_by_hand(at, partner):
    partner = partner and read_hand(partner)
    counts = Counter()
    for holdings, ways in honour_hands((1, 5, 3, 4), partner):
        cards = "".join(holdings)
        hcp = sum(points * cards.count(rank) for points, rank in enumerate("JQKA", 1))
        controls = 2 * cards.count("A") + cards.count("K") - (holdings[0] == "K")
        if hcp >= 8 and controls:
            counts[max(controls, 2)] += ways
    position = at("1C-1N-2C-2D-2H-2N-3C-3D-3H")
    for controls, option in enumerate(position.options, 2):
        chance = position.chance(*option.readings, partner=partner)
        assert chance == pytest.approx(counts[controls] / counts.total(), abs=1e-12)
    assert max(counts) <= controls
