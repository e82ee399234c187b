"""Deals and odds that fit the opponents' calls too."""

import numpy as np
import pytest

from conventions.auction import EAST, NORTH, SEATS, SOUTH, WEST
from conventions.call import CALL, HEARTS, SPADES
from conventions.deals.dealing import NoFit, deal_pairs, full_deals, misfit
from conventions.deals.estimates import estimates
from conventions.deals.forecast import Outlook, forecast
from conventions.notation import read_auction, read_hand
from conventions.suggestions import suggest
from conventions.system.seats import how_read
from conventions.tables import compile_system


def system_of(rows):
    system, problems = compile_system([("note", f"```bids\n{rows}\n```")])
    assert not problems
    return system


OURS = system_of("""
1C = Strong {hcp 13+}
  (1H) = Hearts {H 5+}
    1S = Spades {S 4+}
      (2H) = Raise {H 3+, hcp 6+}
    1N = The rest {any}
""")
THEIRS = system_of("(1C)\n  1H! = Spades {S 5+}\n  P = Nothing to say {hcp 0-7}")
GIVEN = {WEST: read_hand("AK2.43.KQ54.Q432"), SOUTH: read_hand("43.KJ2.A632.8765")}


def deal(slug, count, hands=None, them=None):
    return full_deals(OURS, read_auction(slug), hands or {}, np.random.default_rng(1), count, them)


def numbers(hand):
    return hand.hcp, hand.shape[SPADES], hand.shape[HEARTS]


def shuffled(given, size):
    """Each seat's HCP, spades and hearts on plain random deals."""
    held = [{(s, r) for s, cards in enumerate(h.holdings) for r in cards} for h in given.values()]
    pack = [
        (max("..JQKA".find(rank) - 1, 0), suit == SPADES, suit == HEARTS)
        for suit in range(4)
        for rank in "23456789TJQKA"
        if not any((suit, rank) in cards for cards in held)
    ]
    order = np.random.default_rng(2).random((size, len(pack)), dtype=np.float32).argsort(axis=1)
    sums = np.array(pack, dtype=np.int8).T[:, order].reshape(3, size, -1, 13).sum(axis=3)
    return dict(zip((seat for seat in SEATS if seat not in given), sums.T, strict=True))


@pytest.mark.parametrize(("kept", "size"), [((), 120_000), ((WEST,), 30_000), (GIVEN, 10_000)])
def test_deals_are_as_likely_as_when_shuffled_until_they_fit(kept, size):
    given = {seat: GIVEN[seat] for seat in kept}
    plain = shuffled(given, size)
    fits = (plain[NORTH][:, 2] >= 5) & (plain[EAST][:, 1] >= 4)
    if WEST in plain:
        fits &= plain[WEST][:, 0] >= 13
    if SOUTH in plain:
        fits &= (plain[SOUTH][:, 2] >= 3) & (plain[SOUTH][:, 0] >= 6)
    deals = deal("1C-(1H)-1S-(2H)", 600, given)
    assert len(deals) == 600
    assert all(each[seat] == hand for each in deals for seat, hand in given.items())
    for seat, counts in plain.items():
        expected, found = counts[fits], np.array([numbers(each[seat]) for each in deals])
        error = expected.std(axis=0) * np.sqrt(1 / len(expected) + 1 / len(found))
        assert (abs(found.mean(axis=0) - expected.mean(axis=0)) <= 3.5 * error).all()


def test_the_odds_of_the_next_call_allow_for_theirs():
    plain = shuffled({WEST: GIVEN[WEST]}, 30_000)
    expected = (plain[EAST][plain[NORTH][:, 1] >= 5, 1] >= 4).mean()
    odds = estimates(OURS.position(read_auction("1C-(1H)")), {WEST: GIVEN[WEST]}, THEIRS)
    assert odds[CALL["1S"]] == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize(
    ("slug", "them", "holds", "said"),
    [
        ("1C-(1H)", THEIRS, lambda h: h.shape[SPADES] >= 5, "by their system: North’s 1♥"),
        ("1C", THEIRS, lambda h: h.hcp <= 7, "by their system: North’s pass"),
        ("1C-(1H)", None, lambda h: h.shape[HEARTS] >= 5, "by our notes: North’s 1♥"),
        ("1C-(1S)", None, lambda h: h.shape[SPADES] >= 5, "as natural: North’s 1♠"),
    ],
)
def test_their_call_is_read_by_their_system_then_our_notes_then_as_natural(slug, them, holds, said):
    assert all(holds(each[NORTH]) for each in deal(slug, 16, them=them))
    assert said in how_read(OURS.position(read_auction(slug)), them)


def test_passes_say_nothing_in_a_quiet_auction_with_no_system_named():
    assert any(each[SOUTH].hcp > 12 for each in deal("(P)-1C", 100))


def test_a_given_hand_of_theirs_is_kept_whatever_it_bid():
    auction, north = read_auction("1C-(1H)"), read_hand("AKxx.x.xxxx.xxxx")
    (pair,) = deal_pairs(OURS, auction, {NORTH: north}, np.random.default_rng(1), 1)
    assert set(pair) == {WEST, NORTH, EAST}
    assert (pair[NORTH].hcp, pair[NORTH].shape) == (7, (4, 1, 4, 4))


def test_when_no_deal_fits_it_says_how_their_calls_were_read():
    with pytest.raises(NoFit, match=r"No deal was found.*by our notes: North’s 1♥"):
        deal("1C-(1H)", 16, {WEST: read_hand("A2.AKQJT9876.2.2")})


def test_a_hand_is_not_refused_for_a_small_lie_that_was_suggested():
    bids = "\n".join(f"    {level}{s} = Huge {{hcp 30+}}" for level in range(2, 8) for s in "CDHSN")
    system = system_of(f"1S = Spades {{S 5+}}\n  1N = Forcing @forcing {{hcp 6+}}\n{bids}")
    hands, before = {WEST: read_hand("AKQJ32.432.K2.32")}, read_auction("1S-1N")
    auction = before.then(suggest(system.position(before), hands[WEST]).call)
    assert forecast(system, auction, hands).deals == 200
    assert "does not fit" in misfit(system.explain(before.then(CALL["7C"])), hands)


def test_the_estimate_puts_game_first_with_a_fit_and_26_points_and_no_slam_off_two_aces():
    hands = {WEST: read_hand("AKJ32.K32.KQ2.32"), EAST: read_hand("QT54.AQ4.J43.J54")}
    auction = read_auction("1S-2S")
    outlooks = forecast(OURS, auction, hands).outlooks(auction)
    assert outlooks[0].contract.bid == CALL["4S"]
    assert [each.chance for each in outlooks if each.contract.bid == CALL["6S"]] == [0]


def test_estimates_are_rounded_and_never_certain():
    rough = [Outlook(None, 9.4, 0.63, 412), Outlook(None, 12.9, 0.99, -20)]
    assert [(o.rough_tricks, o.rough_chance, o.rough_score) for o in rough] == [
        ("9½", "≈60%", "≈+400"),
        ("13", ">90%", "≈0"),
    ]


def test_a_relays_odds_allow_for_the_opponents_calls():
    system = system_of("1C = Strong {hcp 16+}\n  #USE relay\n1C-(X) = Spades {S 7+}")
    west = {WEST: read_hand("AK32.K32.AQ2.K32")}
    quiet, doubled = (system.position(read_auction(slug)) for slug in ("1C", "1C-(X)"))
    spades = next(option for option in doubled.options if option.call == CALL["1H"])
    assert doubled.chance(*spades.readings, partner=west[WEST]) > 0.03
    assert estimates(quiet, west) == {}
    # Eleven spades are placed, so East cannot have the four that 1♥ shows.
    assert estimates(doubled, west)[CALL["1H"]] == 0
