"""Gerber, mounted in the smallest table that can hold it."""

import pytest

from conventions.notation import read_auction, read_hand
from conventions.system.agreement import Kind
from conventions.tables import compile_system

# Responder's hands, named for the aces and kings that they hold. All have 16+ HCP.
A0_K4 = "KQ3.KQ4.KJ52.KJ6"
A1_K3 = "AQ3.KQ4.KJ52.K76"
A2_K2 = "AQ3.A84.KJ52.K76"
A3_K0 = "AQ3.AQ4.AJ52.876"
A3_K1 = "AQ3.A84.AJ52.K76"
A4_K0 = "A93.A84.A652.A76"


def compiled(table):
    return compile_system([("notrump", f"```bids\n{table}\n```")])


SYSTEM, _ = compiled("1N\n  #USE gerber\n2N\n  #USE gerber min_hcp=13")


def bid(auction, hand):
    call = SYSTEM.bid(read_auction(auction), read_hand(hand))
    return call and call.slug


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1N", A4_K0, "4C"),
        ("P-1N", A4_K0, "4C"),
        ("1N", "AQ3.A84.KQ52.876", None),
        ("1N", "AKQ32.AK42.K652.", None),
        ("1N", "AKQ32.AK42.K65.2", "4C"),
        ("2N", "AQ3.A84.K652.876", "4C"),
        ("2N", "AJ3.A84.K652.876", None),
    ],
)
def test_the_ask_needs_the_points_and_no_void(auction, hand, call):
    assert bid(auction, hand) == call


@pytest.mark.parametrize(
    ("hand", "aces", "kings"),
    [
        (A0_K4, "4D", "5D"),
        (A1_K3, "4H", "5N"),
        (A2_K2, "4S", "5S"),
        (A3_K1, "4N", "5H"),
        (A4_K0, "4D", "5D"),
    ],
)
@pytest.mark.parametrize("opening", ["1N", "2N"])
def test_the_steps_are_none_or_four_then_one_two_three(opening, hand, aces, kings):
    assert bid(f"{opening}-4C", hand) == aces
    assert bid(f"{opening}-4C-{aces}-5C", hand) == kings


@pytest.mark.parametrize(
    ("answer", "hand", "call"),
    [
        ("4D", A0_K4, "5C"),
        ("4D", A1_K3, "4N"),
        ("4D", A2_K2, "4N"),
        ("4D", A3_K1, "5C"),
        ("4D", A4_K0, "5C"),
        ("4H", A1_K3, "4N"),
        ("4H", A2_K2, "5C"),
        ("4S", A0_K4, "4N"),
        ("4S", A1_K3, "5C"),
        ("4N", A0_K4, "5C"),
    ],
)
def test_three_aces_between_us_ask_for_kings_and_fewer_stop_in_4nt(answer, hand, call):
    assert bid(f"1N-4C-{answer}", hand) == call


@pytest.mark.parametrize(
    ("answers", "hand", "call"),
    [
        ("4S-5C-5S", A2_K2, "7N"),
        ("4S-5C-5H", A2_K2, "6N"),
        ("4H-5C-5S", A2_K2, "6N"),
        ("4D-5C-5D", A0_K4, "7N"),
        ("4D-5C-5D", A4_K0, "7N"),
        ("4H-5C-5D", A3_K0, "7N"),
        ("4H-5C-5D", A3_K1, "6N"),
        ("4H-5C-5N", A3_K1, "7N"),
        ("4D-5C-5N", A3_K1, "6N"),
    ],
)
def test_seven_needs_every_ace_and_king(answers, hand, call):
    assert bid(f"1N-4C-{answers}", hand) == call


@pytest.mark.parametrize(
    "ending", ["4D-4N", "4S-4N", "4S-5N", "4H-6N", "4H-6S", "4S-5C-5H-6N", "4S-5C-5S-7N"]
)
def test_opener_passes_every_sign_off(ending):
    assert bid(f"1N-4C-{ending}", A2_K2) == "P"


@pytest.mark.parametrize(
    "auction", ["1N-(X)", "1N-(2H)", "1N-4C-(X)", "1N-4C-(4D)", "1N-4C-4H-(X)", "1N-2C"]
)
def test_it_is_off_once_they_act_or_we_start_another_way(auction):
    assert SYSTEM.options(read_auction(auction)) == []


def test_it_says_why_it_is_off():
    assert "bids or doubles" in SYSTEM.position(read_auction("1N-4C-(X)")).remarks[0]


def test_it_can_follow_a_notrump_overcall():
    system, _ = compiled("(1H)-1N-\n#USE gerber")
    assert system.bid(read_auction("(1H)-1N-4C"), read_hand(A2_K2)).slug == "4S"


def test_the_ask_is_an_alerted_relay_that_leads_on_and_names_its_note():
    position = SYSTEM.position(read_auction("1N"))
    (ask,) = position.options
    assert (ask.alert, ask.kind, ask.topics) == (True, Kind.RELAY, ("gerber",))
    assert position.goes_on(ask)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("#USE gerber", "under our 1NT"),
        ("1S\n  #USE gerber", "under our 1NT"),
        ("(1N)\n  #USE gerber", "under our 1NT"),
        ("4N\n  #USE gerber", "under our 1NT"),
        ("1N\n  #USE gerber min_hcp=lots", "not “lots”"),
        ("1N\n  #USE gerber points=16", "no setting “points”"),
    ],
)
def test_a_wrong_place_or_setting_is_refused_with_its_cause(table, cause):
    _, (mistake,) = compiled(table)
    assert cause in mistake.cause
