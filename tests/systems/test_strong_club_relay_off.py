"""`strong-club`, when their bid over the positive response ends the relay."""

import pytest

from conventions.notation import read_auction, read_hand
from tests.systems import bundled


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1C-1H-(3D)", "AQ6.K8.AK2.KQJ72", "4C"),
        ("1C-1H-(3D)", "AQ63.K82.A2.KQ72", "4S"),
        ("1C-1H-(2H)", "A2.AQT4.KQ32.K32", "X"),
        ("1C-1N-(3S)", "AQ2.K32.KQ32.K32", "3N"),
        ("1C-1N-(3S)", "32.AK2.AKQ2.KJ32", "P"),
        ("1C-1N-(3S)-P", "K54.QJ43.43.AQ54", "3N"),
        ("1C-1N-(3S)-P", "654.QJ43.J3.AQ54", "X"),
    ],
)
def test_the_bidding_is_natural_and_a_pass_forces(auction, hand, call):
    assert bundled("strong-club").bid(read_auction(auction), read_hand(hand)).slug == call
