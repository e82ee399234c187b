import pytest

from tests.systems import calls


def test_a_huge_responder_with_only_clubs_drives_to_slam():
    assert calls("wbridge5", "1C", "AK2.AQ2.32.AKJ32") == "1D"
    assert calls("wbridge5", "1C-1D-2C", "AK2.AQ2.32.AKJ32") == "6N"
    assert calls("wbridge5", "1C-1D-2C", "AK2.AQ2.32.AK432") == "4N"


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1C-2S-2N", "AJ742.KQ763.A7.K", "3H"),
        ("1C-2S-2N-3H", "KT9.A982.K84.K94", "4H"),
        ("1C-2H-2N", "A32.AQJ32.KQ2.32", "3H"),
        ("1C-2H-2N-3H", "KQ4.K54.J43.A654", "4H"),
        ("1C-2H-2N-3H", "KQ54.K5.J43.A654", "3N"),
    ],
)
def test_a_jump_shift_still_looks_for_a_major_fit_over_2nt(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


def test_a_shapely_eleven_count_invites_in_openers_minor_through_roudy():
    assert calls("wbridge5", "1C-1H-1N", "32.AQ32.J2.KJ432") == "2C"


def test_a_semi_positive_doubles_with_four_hearts_that_1s_shut_out():
    assert calls("strong-club", "1C-(1S)", "432.KJ32.Q32.432") == "X"
    assert calls("strong-club", "1C-(1S)", "5432.KJ3.Q32.432") == "P"
