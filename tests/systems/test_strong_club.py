"""The system around the relay, on both sides of each boundary."""

import pytest

from tests.systems import calls

# Flat hands with no major, by HCP.
FLAT = {
    4: "A43.842.8652.876",
    5: "A43.J42.8652.876",
    7: "A43.K42.8652.876",
    8: "A43.K42.J652.876",
    10: "A43.K42.K652.876",
    11: "A43.K42.KJ52.876",
    13: "A43.K42.K652.K76",
    14: "A43.K42.KJ52.K76",
    16: "A43.K42.AQ52.K76",
    17: "A43.KJ2.AQ52.K76",
    19: "AQ3.KJ2.AQ52.K76",
    20: "AQ3.KQ2.AQ52.K76",
    21: "AQ3.KQ2.AQ52.KJ6",
    22: "AQ3.KQ2.AQ52.KQ6",
    24: "AQ3.AK2.AQ52.KQ6",
    26: "AK3.AK2.AK52.KQ6",
    28: "AK3.AK2.AKJ2.AQ6",
}


def bid(auction, hand, vul="none"):
    return calls("strong-club", auction, FLAT.get(hand, hand), vul)


@pytest.mark.parametrize(
    ("before", "vul", "openings"),
    [
        ("", "none", "P 1N 1N 1D 1D 1C"),
        ("(P)", "they", "P 1N 1N 1D 1D 1C"),
        ("", "we", "P 1D 1D 1N 1N 1C"),
        ("(P)", "both", "P 1D 1D 1N 1N 1C"),
        ("P", "none", "P 1D 1D 1N 1N 1C"),
        ("(P)-P", "we", "P 1D 1D 1N 1N 1C"),
    ],
)
def test_1nt_is_weak_only_in_the_first_two_seats_not_vulnerable(before, vul, openings):
    assert [bid(before, hcp, vul) for hcp in (10, 11, 13, 14, 16, 17)] == openings.split()


@pytest.mark.parametrize(
    ("hand", "call"),
    [
        (19, "1C"),
        (20, "2N"),
        (21, "2N"),
        (22, "1C"),
        ("AKJ43.KQ42.K52.6", "1C"),
        ("AK543.KQ42.K52.6", "1S"),
        ("AK543.KQ542.52.6", "1S"),
        ("AK543.K42.K52.76", "1N"),
        ("AK54.KQ42.J852.6", "1D"),
        ("AK54.2.52.KQ7643", "1D"),
        ("AK5.42.52.KQ7643", "2C"),
        ("AK5.2.8542.KQ764", "2D"),
        ("AK.2.86542.KQ764", "1D"),
        ("KQJ543.842.52.76", "2S"),
        ("84.2.752.AKQ7643", "3N"),
        ("A4.2.752.AKQ7643", "2C"),
    ],
)
def test_the_other_openings(hand, call):
    assert bid("", hand) == call


def test_a_five_card_weak_two_needs_us_to_be_not_vulnerable():
    assert [bid("", "8.KQJ43.9542.876", vul) for vul in ("they", "we")] == ["2H", "P"]


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1C-1D", 19, "1N"),
        ("1C-1D", 22, "2N"),
        ("1C-1D", 24, "2H"),
        ("1C-1D", 26, "3N"),
        ("1C-1D-2H-2S", 24, "2N"),
        ("1C-1D-2H-2S", 28, "3N"),
        ("1C-1D", "AKQ43.AK42.KQ2.6", "1S"),
        ("1C-1D", "AKQJ3.AK42.KQ2.6", "2S"),
        ("1C-1D", "AK42.AKQJ3.KQ2.6", "2H"),
        ("1C-1D-2H-2S", "AK42.AKQJ3.KQ2.6", "3S"),
        ("1C-1D", "AK42.AQ43.KQ52.6", "2D"),
        ("1C-1D-1N", 5, "P"),
        ("1C-1D-1N", "84.Q97632.J52.76", "2D"),
        ("1C-(X)-1D", 19, "1N"),
    ],
)
def test_after_the_negative(auction, hand, call):
    assert bid(auction, hand) == call


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1D", "A543.K542.852.76", "1H"),
        ("1D", 10, "1N"),
        ("1D", 11, "1N"),
        ("1D", "A43.K42.KJ2.J876", "2N"),
        ("1D", 13, "3N"),
        ("1D", "A43.42.K52.KJ764", "2C"),
        ("1D", "A43.42.K52.K9764", "1N"),
        ("1H", 8, "1N"),
        ("1H", 10, "2H"),
        ("1H", 13, "2C"),
        ("1S", "A543.K42.K52.K76", "2N"),
        ("1S", "A543.K42.8652.76", "3S"),
        ("1S", "A5.KQ542.KJ2.876", "2H"),
        ("2C", "A43.K42.J52.8764", "3C"),
        ("2C", 13, "2D"),
        ("2D", 11, "2H"),
        ("2D-2N", "AK5.2.KQ764.8542", "3D"),
        ("2S", 5, "P"),
        ("2S", 14, "P"),
        ("2S", "A543.K42.Q52.876", "3S"),
        ("2S", 16, "2N"),
        ("2N", 5, "3C"),
        ("2N", "KQ5432.842.52.76", "4D"),
    ],
)
def test_first_responses(auction, hand, call):
    assert bid(auction, hand) == call


@pytest.mark.parametrize(
    ("hand", "weak", "strong"),
    [
        ("84.Q9763.J52.763", "2H", "2D"),
        ("AK54.K42.K52.876", "2D", "2C"),
        ("A4.AQJ632.K52.76", "4C", "4C"),
        ("4.82.Q9763.J7643", "2N", "P"),
    ],
)
def test_the_responses_to_1nt_follow_its_range(hand, weak, strong):
    assert bid("1N", hand) == weak
    assert bid("1N", hand, "we") == bid("P-1N", hand) == strong


def test_over_a_double_only_a_semi_positive_redoubles():
    assert [bid("1C-(X)", hcp) for hcp in (4, 5, 7, 8)] == ["1D", "XX", "XX", "1S"]
    assert bid("1C", 7) == "1D"


@pytest.mark.parametrize(
    ("overcall", "hand", "call"),
    [
        ("1H", "A543.842.852.876", "P"),
        ("1H", "AJ43.842.852.876", "1S"),
        ("1H", "A43.42.Q9852.876", "X"),
        ("1H", "AJ543.42.K52.876", "2H"),
        ("1H", "AQ5432.42.K5.876", "3S"),
        ("1H", "A43.42.K52.J8762", "1N"),
        ("1H", 8, "2N"),
        ("1D", "A43.K42.8652.J76", "2S"),
        ("2D", "A43.KJ542.52.876", "X"),
        ("2H", "A43.42.KJ852.876", "3D"),
        ("2S", "843.K42.AJ52.876", "X"),
        ("3H", "AJ543.42.K52.876", "3S"),
        ("4S", 7, "P"),
        ("4S", 8, "X"),
    ],
)
def test_when_they_overcall_1c(overcall, hand, call):
    assert bid(f"1C-({overcall})", hand) == call


def test_a_semi_positive_doubles_with_four_hearts_that_1s_shut_out():
    assert calls("strong-club", "1C-(1S)", "432.KJ32.Q32.432") == "X"
    assert calls("strong-club", "1C-(1S)", "5432.KJ3.Q32.432") == "P"
