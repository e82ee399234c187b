"""The trick estimate, natural suggestions, the relayer's choice, and whole deals."""

import random

import pytest

from conventions.auction import NORTH, WEST
from conventions.bidding import Bidding
from conventions.board import usual_dealer, usual_vulnerable
from conventions.call import CALL, PASS, SPADES
from conventions.deals.table import Table
from conventions.notation import read_hand
from conventions.sets.batch import Batch
from conventions.suggestions import suggest
from conventions.suggestions.relayer import routes
from conventions.tricks.estimate import mean_tricks
from conventions.tricks.features import TwoHands
from conventions.tricks.prospects import Prospects
from tests.conventions.tables.tools import at, system_of
from tests.solved import deal
from tests.systems import bundled

SMALL = system_of(
    """
    1N = Strong {hcp 15-17, balanced}
      2C! = Ask {hcp 8+, S 4 or H 4}
      2N = Invites {hcp 8-9}
    1S = Five {hcp 12-14, S 5+}
      2H = Natural {hcp 10+, H 5+, forcing}
    """
)


def two(one, other):
    return TwoHands(*(Batch.of([read_hand(hand)]) for hand in (one, other)))


@pytest.mark.parametrize(
    ("one", "other", "strain", "tricks"),
    [
        ("AKQJ2.AKQ.432.32", "T987.432.AKQ.AK4", SPADES, 13),
        ("AKQJ2.AK2.432.32", "T987.543.AK5.654", SPADES, 9),
        ("AKQ2.AK2.432.432", "J54.543.AKQ5.A65", None, 10),
    ],
)
def test_the_estimate_is_within_a_trick_and_a_half_of_a_count_of_winners(
    one, other, strain, tricks
):
    estimate = min(mean_tricks(two(one, other), strain)[0], 13)
    assert estimate == pytest.approx(tricks, abs=1.5)


def test_no_slam_makes_off_two_aces():
    prospects = Prospects(two("KQJ32.KQJ32.A2.2", "T987.A987.KQJ.KQ"), vulnerable=False)
    assert prospects.chance(CALL["6S"]) == 0
    assert prospects.chance(CALL["4S"]) > 0.9


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1N", "K32.Q32.AJ32.Q32", "3N"),
        ("1N", "432.432.J432.432", "P"),
        ("1N", "AKQ.KQ2.AJ32.432", "6N"),
        ("1N", "KQJ7652.2.A32.32", "4S"),
        ("1S", "KQ32.32.AQ43.K32", "4S"),
        ("(1N)-P-(3N)", "432.Q432.J32.432", "P"),
    ],
)
def test_a_natural_call_is_suggested_where_the_notes_have_none(auction, hand, call):
    suggestion = suggest(at(SMALL, auction), read_hand(hand))
    assert suggestion.call.slug == call
    assert suggestion.why


@pytest.mark.parametrize(
    ("auction", "hand", "words"),
    [
        ("1S-(2D)-P-(3D)", "AQ432.K3.K32.432", "not short in their suit"),
        ("1S-(2D)-P-(3D)", "AQ432.K32.K3.432", "or a fit"),
        ("1S-(1N)-P", "AQ432.K32.K3.432", "their notrump"),
        ("(1H)-P-(2H)", "AQ43.K32.K32.J32", "come in alone"),
        ("3S-(4H)-P", "KQJT432.2.432.32", "pre-empt"),
        ("(1D)-2S-(3H)-P-(4H)", "KQJT432.2.432.32", "pre-empt"),
        ("1S-4S-(X)", "AQ432.K32.K3.432", "Running"),
    ],
)
def test_a_plain_pass_says_why(auction, hand, words):
    suggestion = suggest(at(SMALL, auction), read_hand(hand))
    assert suggestion.call == PASS
    assert words in suggestion.why


def test_their_sacrifice_is_doubled_after_a_positive_response():
    position = at(bundled("strong-club"), "1C-1N-(2S)-4H-P-(4S)")
    assert suggest(position, read_hand("AT93.AQ64.AQ86.T")).call == CALL["X"]


def test_their_ask_for_aces_is_not_doubled():
    assert (
        suggest(at(SMALL, "(1S)-3D-(4D)-P-(4N)"), read_hand("32.A2.AKQJ432.32")).call != CALL["X"]
    )


def test_a_freak_is_never_a_plain_pass():
    assert suggest(at(SMALL, "1S-(2D)-P-(3D)"), read_hand("AKQJT432.K3.2.32")).call.suit == SPADES


def test_no_game_is_guessed_in_a_four_card_suit_that_partner_has_not_shown():
    suggestion = suggest(at(SMALL, "1S-(3D)"), read_hand("2.AKQJ.432.AKQ32"))
    assert suggestion.call not in (PASS, CALL["4H"], CALL["6H"])


def test_nothing_is_suggested_where_the_notes_choose_or_the_auction_is_over():
    assert suggest(at(SMALL, "1N"), read_hand("KQ32.Q32.J32.432")) is None
    assert suggest(at(SMALL, "1N-P"), read_hand("KQ32.Q32.J32.432")) is None


@pytest.mark.parametrize("auction", ["1S-2H", "1N-2C"])
def test_a_force_or_an_artificial_bid_is_never_passed(auction):
    assert suggest(at(SMALL, auction), read_hand("AQ432.K32.K32.32")).call != PASS


def test_the_routes_of_the_relay_are_those_of_its_notes():
    found = routes(at(bundled("strong-club"), "1C-1H-1S-3D"))
    by_signal = (CALL["4D"], CALL["4H"])
    assert found[CALL["3N"]] == (CALL["3N"], None)
    assert found[CALL["4H"]] == found[CALL["4S"]] == found[CALL["5C"]] == by_signal
    assert found[CALL["6S"]] == (CALL["6S"], None)


@pytest.mark.parametrize(
    ("auction", "hand", "call", "words"),
    [
        ("1C-1H", "AQ32.AK2.KJ2.432", "1S", "Ask again"),
        # Either answer leaves every game and slam.
        ("1C-1N-2C-2D-2H-3D", "AKx.KQxx.xxx.AKx", "3H", "it is safe"),
        ("1C-1N-2C-2D-2H-3D", "AK7.KQ86.952.AK4", "3H", "it is safe"),
        ("1C-1N-2C-2D-2H-3C-3D-3N", "AKQJxxx.x.AKx.Ax", "4C", "it is safe"),
        # Partner is 5=3=3=2, with one or two controls.
        ("1C-1H-1S-3D-3H-3S", "KQ32.AK2.KJ2.J32", "4D", "bid 4♠ over partner’s 4♥"),
        ("1C-1H-1S-3D-3H-3S", "2.AKQ.KQJ2.QJT32", "3N", "Sign off in 3NT"),
    ],
)
def test_the_relayer_asks_or_stops_by_the_right_route(auction, hand, call, words):
    suggestion = suggest(at(bundled("strong-club"), auction), read_hand(hand))
    assert suggestion.call.slug == call
    assert words in suggestion.why


def test_a_table_with_one_silent_side_and_a_missing_hand():
    hands = {WEST: read_hand("AQ32.KJ2.KQ2.432"), WEST.partner: read_hand("K54.Q43.AJ43.Q65")}
    table = Table(None, SMALL)
    bidding, suggested = table.bid_on(Bidding(NORTH), {WEST: hands[WEST]})
    assert bidding.calls == (PASS,)
    bidding, suggested = table.bid_on(Bidding(WEST), hands)
    assert str(bidding.contract) == "3NT by West"
    assert [index for index, each in suggested.items() if each.call != PASS] == [2]


@pytest.mark.parametrize("number", random.Random(1).sample(range(10_000, 20_000), 12))
def test_any_deal_is_bid_to_its_end_with_no_force_passed(number):
    table = Table(bundled("strong-club"), bundled("wbridge5"))
    start = Bidding(usual_dealer(number), usual_vulnerable(number))
    bidding, _ = table.bid_on(start, deal(number))
    assert bidding.finished
    so_far = start
    for call in bidding.calls:
        position = table.system_of(so_far.player).position(so_far.seen_by(so_far.player))
        assert not (position.is_forced and call == PASS)
        so_far = so_far.then(call)
