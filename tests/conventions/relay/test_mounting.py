"""A relay anywhere in an auction, starting from what the teller has shown."""

import numpy as np
import pytest

from conventions.auction import EAST, WEST, Vulnerability
from conventions.call import CALL
from conventions.deals.dealing import deal_pairs
from conventions.deals.estimates import estimates
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system
from tests.relays import bid_out, steps, system_with
from tests.systems import bundled

SUITS = "#QUESTION suits Which major?\nSpades {S 4+}\nHearts {H 4+}\nNeither {any} no zoom\n"
COUNT = "#STRENGTH count How many controls?\n0-2, 3 and so on\n#SCAN\nAK pass=1\n"
HAND = "AQ432.K432.Q32.2"


@pytest.fixture(scope="module")
def dealt():
    """Shuffled hands as lengths, HCP and controls, counted without the product's code."""
    cards = np.random.default_rng(1).random((200_000, 52)).argsort(axis=1)[:, :13]
    suit, rank = np.divmod(cards, 13)
    lengths = np.stack([(suit == each).sum(axis=1) for each in range(4)], axis=1)
    is_guarded = np.take_along_axis(lengths, suit, axis=1) > 1
    controls = 2 * (rank == 0).sum(axis=1) + ((rank == 1) & is_guarded).sum(axis=1)
    return lengths, (4 - rank).clip(min=0).sum(axis=1), controls


def chance(system, auction, call):
    position = system.position(read_auction(auction))
    return position.chance(*readings(position, call))


def readings(position, call):
    return next(option.readings for option in position.options if option.call.slug == call)


@pytest.mark.parametrize(
    ("table", "start", "auction", "teller"),
    [
        ("1D\n  1H\n    #USE relay ask=note", "1D-1H", "1D-1H-1S", WEST),
        ("1C-1D-1H-\n#USE relay ask=note", "1C-1D-1H", "1C-1D-1H-1S", EAST),
        ("2m\n  #USE relay ask=note", "2D", "2D-2H", EAST),
        ("1C\n  #USE relay ask=note first=1N", "1C", "1C-1N", EAST),
        ("1C\n  #USE relay ask=note next=ask", "1C", "1C-1D-1H", WEST),
        ("1C-(1S)-X-\n#USE relay ask=note", "1C-(1S)-X", "1C-(1S)-X-1N", WEST),
        ("(1H)-1N-2C-\n#USE relay ask=note", "(1H)-1N-2C", "(1H)-1N-2C-2D", WEST),
    ],
)
def test_it_mounts_on_any_step_with_either_player_asking(table, start, auction, teller):
    system = system_with(SUITS, table)
    assert bid_out(system, HAND, start) == auction
    assert system.position(read_auction(auction)).enquiry.teller == teller


def test_the_odds_start_from_the_tellers_opening(dealt):
    lengths, hcp, _ = dealt
    system = system_with(SUITS, "1D {hcp 11-15, D 4+}\n  1H\n    #USE relay ask=note")
    openers = (hcp >= 11) & (hcp <= 15) & (lengths[:, 2] >= 4)
    assert chance(system, "1D-1H", "1S") == pytest.approx(
        (lengths[openers, 0] >= 4).mean(), abs=0.01
    )


def test_a_passed_hands_odds_are_exact_if_its_pass_goes_by_points_and_shape(dealt):
    _, hcp, controls = dealt
    note = "```bids\n1C {hcp 16+}\n  #USE relay\n1D {hcp 11+}\nP {any}\n```"
    system, _ = compile_system([("n", note)])
    negative = (hcp < 8) | (controls == 0)
    assert chance(system, "1C", "1D") == pytest.approx(negative.mean(), abs=0.01)
    assert chance(system, "P-1C", "1D") == pytest.approx(negative[hcp < 11].mean(), abs=0.01)
    assert system.position(read_auction("P-1C-1H")).told({}).hcp == (8, 10)


def test_odds_are_estimated_where_the_pass_goes_by_more():
    club = bundled("strong-club")
    position = club.position(read_auction("P-1C"))
    assert position.enquiry.is_rough
    assert position.chance(*readings(position, "1D")) is None
    assert estimates(position, {})[CALL["1D"]] == pytest.approx(2 / 3, abs=0.04)
    # A flat hand's pass turns on its points alone.
    assert not club.position(read_auction("P-1C-1S-1N-2D-2H")).enquiry.is_rough


def test_a_passed_hand_that_is_too_strong_still_bids_as_any_other():
    club, strong = bundled("strong-club"), read_hand("6.AKT32.T63.AK54")
    auction = "1C-1N-2C-2D-2H-2N-3C-3D-3H-4H-4S"
    assert "4H" not in steps(club, f"P-{auction[:-6]}")
    position = club.position(read_auction(f"P-{auction}"))
    assert position.choose(strong).call == club.bid(read_auction(auction), strong) is not None
    assert "set aside" in position.remarks[0]


def test_rows_above_it_take_their_hands_out_of_its_answers(dealt):
    lengths, hcp, _ = dealt
    system = system_with(SUITS, "1C\n  1D = Weak {hcp 0-7}\n  #USE relay ask=note first=1H")
    spades = (hcp >= 8) & (lengths[:, 0] >= 4)
    assert chance(system, "1C", "1H") == pytest.approx(spades.mean(), abs=0.01)
    assert system.position(read_auction("1C")).no_room() == 0
    assert system.position(read_auction("1C-1H")).told({}).hcp[0] == 8
    # The row is not there after a double, and the relay does not take its hands instead.
    assert system.bid(read_auction("1C-(X)"), read_hand("5432.432.432.432")) is None


def test_rows_below_it_get_the_strengths_that_it_has_no_answer_for():
    definition = "#QUESTION q Which?\nGood, spades {hcp 8+, S 4+}\nGood {hcp 8+}"
    system = system_with(definition, "1C\n  #USE relay ask=note\n  P = Weak {any}")
    assert system.bid(read_auction("1C"), read_hand("5432.432.432.432")).slug == "P"


def test_the_count_and_scan_follow_a_shape_that_a_table_has_fixed():
    table = "2D {hcp 11-15}\n  2N\n    3C {shape 5=4=3=1}\n      #USE relay ask=count next=ask"
    system = system_with(COUNT, table)
    # Three controls. Then spades and hearts pass, and diamonds do not.
    assert bid_out(system, HAND) == "2D-2N-3C-3D-3S-4C-4S"
    position = system.position(read_auction("2D-2N-3C"))
    assert (str(position.told({}).shape), position.told({}).hcp) == ("5=4=3=1", (11, 15))
    asks = steps(system, "2D-2N-3C-3D-3S")["4C"]
    assert asks == "Relay: which honours, starting with the ♠A and ♠K?"
    too_strong = system.position(read_auction("2D-2N-3C-3D-5D"))  # Ten controls.
    assert str(too_strong.told({}).shape) == "5=4=3=1"
    auction = read_auction("2D-2N-3C-3D-3S-4C-4S")
    for hands in deal_pairs(system, auction, {}, np.random.default_rng(1), 10):
        assert (str(hands[WEST].shape), 11 <= hands[WEST].hcp <= 15) == ("5=4=3=1", True)


def test_a_second_relay_starts_from_the_first_ones_negative():
    definition = (
        "#RELAY first\n#QUESTION q Which?\nNegative {hcp 0-7} -> off\nPositive {any}\n"
        "#RELAY second\n#COUNT akq\n#STRENGTH count How many?\n0 and so on"
    )
    table = "1C\n  #USE relay ask=first\n  1D\n    1H = Asks\n      #USE relay ask=second"
    system = system_with(definition, table)
    # Seven HCP make at most five AKQ points, with an ace and a king.
    assert list(steps(system, "1C-1D-1H")) == ["1S", "1N", "2C", "2D", "2H", "2S"]
    assert not system.position(read_auction("1C-1D-1H")).enquiry.is_rough


def test_a_row_on_a_free_call_breaks_the_relay():
    table = "1C\n  #USE relay ask=note\n\n1C-1D-\n2S = Raise {S 4+}\n  P = Content {any}"
    system = system_with(SUITS + COUNT, table)
    after_spades = read_auction("1C-1D")
    assert system.bid(after_spades, read_hand(HAND)).slug == "2S"
    assert system.bid(after_spades, read_hand("A2.AK32.AQ32.432")).slug == "1H"
    assert steps(system, "1C-1D-2S") == {"P": "Content"}


def test_with_the_standard_relay_such_a_row_keeps_its_place_in_the_notes():
    note = "```bids\n1C\n  #USE relay\n\n1C-1H-\n2S = Raise {S 4+}\n```"
    system, _ = compile_system([("n", note)])
    assert system.bid(read_auction("1C-1H"), read_hand(HAND)).slug == "1S"


def test_the_standard_relay_ignores_a_definition_in_the_notes():
    system = system_with("#RELAY club\n" + SUITS, "1C\n  #USE relay two_suiter_equal=5422,7411")
    assert steps(system, "1C-1H-1S-1N-2C-3C-3D")["3H"] == "5=4=2=2"


def test_it_is_only_in_force_in_its_seats_and_vulnerabilities():
    club = bundled("strong-club")
    assert club.position(read_auction("1N-2D")).enquiry.asker == EAST
    assert club.position(read_auction("1N-2D", Vulnerability.WE)).enquiry is None
