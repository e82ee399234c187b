"""The bundled notrump system, on both sides of each boundary."""

import pytest

from tests.systems import calls


@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("KQ3.KQ4.KJ52.876", None),
        ("KQ3.KQ4.KJ52.J76", "1N"),
        ("KQ3.KQ4.KJ52.K76", "1N"),
        ("KQ3.KQ4.KJ52.A76", None),
        ("KQ3.KQ4.KQ52.A76", None),
        ("KQ3.KQ4.KQ52.AJ6", "2N"),
        ("KQ3.KQ4.KQ52.AQ6", "2N"),
        ("KQ3.KQ4.KQ52.AK6", None),
        ("KQ43.KQ42.KQ52.6", None),
    ],
)
def test_only_the_two_notrump_ranges_have_an_opening(hand, call):
    assert calls("gerber", "", hand) == call


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1N", "A43.K42.8652.876", "P"),
        ("1N", "A43.K42.J652.876", "2N"),
        ("1N", "A43.K42.Q652.876", "2N"),
        ("1N", "A43.K42.K652.876", "3N"),
        ("1N", "A43.K42.AJ52.K76", "3N"),
        ("1N", "A43.K42.AQ52.K76", "4C"),
        ("1N", "A543.K42.J52.876", "2C"),
        ("1N", "A543.K42.852.876", "P"),
        ("1N", "9543.842.87652.6", "2C"),
        ("1N", "95432.842.8765.6", "2H"),
        ("1N", "954.87432.8765.6", "2D"),
        ("2N", "A43.842.8652.876", "P"),
        ("2N", "A43.J42.8652.876", "3N"),
        ("2N", "A543.J42.852.876", "3C"),
        ("2N", "A43.K42.KJ52.876", "4N"),
        ("2N", "A43.K42.AJ52.K76", "6N"),
        ("2N", "A43.K42.AQ52.K76", "4C"),
    ],
)
def test_the_first_response(auction, hand, call):
    assert calls("gerber", auction, hand) == call


@pytest.mark.parametrize("hand", ["AK543.K42.AQ2.76", "AK54.K42.AQ2.876"])
def test_gerber_outranks_transfers_and_stayman(hand):
    assert calls("gerber", "1N", hand) == "4C"


def test_a_slam_hand_with_a_void_shows_its_suit_instead():
    assert calls("gerber", "1N", "AK543.K542.AQ32.") == "2H"


@pytest.mark.parametrize("answer", ["2D", "2H", "2S"])
def test_garbage_stayman_passes_any_answer(answer):
    assert calls("gerber", f"1N-2C-{answer}", "9543.842.87652.6") == "P"


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1N-2C", "KQ43.KQ42.KJ5.J7", "2H"),
        ("1N-2C-2H-3N", "KQ43.KQ42.KJ5.J7", "4S"),
        ("1N-2C-2H-2N", "KQ43.KQ42.KJ5.J7", "3S"),
        ("1N-2C-2H-2N", "KQ43.KQ42.KJ5.Q7", "4S"),
        ("1N-2H-2S", "AK5432.K42.82.76", "4S"),
        ("1N-2H-2S-3N", "K3.KQ42.KQ52.Q76", "P"),
        ("2N-3H-3S-3N", "KQ3.KQ4.KQ52.AJ6", "4S"),
        ("2N-4N", "KQ3.KQ4.KQ52.AJ6", "P"),
        ("2N-4N", "KQ3.KQ4.KQ52.AQ6", "6N"),
    ],
)
def test_later_calls_find_the_fit_and_the_level(auction, hand, call):
    assert calls("gerber", auction, hand) == call
