"""The strong club's auctions after its limited openings, with the opponents silent."""

import pytest

from tests.systems import calls


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("", "84.2.752.KQJ7643", "3C"),
        ("", "KQJ76432.2.75.84", "4S"),
        ("1D", "J7642.853.2.9764", "1S"),
        ("1D-1H", "KQ54.82.52.AQJ64", "2C"),
        ("1D-1H", "4.82.AQJ52.KQ764", "2N"),
        ("1D-1H", "4.K852.AQJ652.Q7", "3D"),
        ("1D-1S", "K54.AJ82.KJ652.7", "2H"),
        ("1D-1S-1N", "AQJ54.K82.Q52.76", "2C"),
        ("1D-1S-1N", "AQJ54.K82.A52.76", "2D"),
        ("1D-1S-1N-2C-2D", "AQJ54.K82.Q52.76", "2S"),
        ("1D-1S-1N-2D", "K5.AJ82.KJ63.752", "2H"),
        ("1D-2C", "K54.AJ82.KJ6.752", "2H"),
        ("1D-2D", "KQ54.A2.52.AQ764", "2S"),
        ("1S-1N", "AQJ54.K82.Q52.76", "P"),
        ("1S-2S", "AQJ54.K82.J752.6", "3C"),
        ("1H-2H", "6.AQJ54.K82.J752", "2N"),
        ("1S-2N", "AQJ54.K82.Q52.76", "3C"),
        ("1S-2N", "AQJ54.K82.AJ52.6", "3H"),
        ("1S-2N-3H-3S", "AQJ54.6.AJ52.K82", "3N"),
        ("1S-2D-2H", "K82.Q4.AQJ52.J76", "4S"),
        ("1S-2D-2H", "K82.A4.AQJ52.K76", "3S"),
        ("1S-2D-3D-4D", "AQJ54.K8.Q752.76", "4H"),
        ("P-P-1S-P", "82.K54.KQJ652.76", "2D"),
        ("2C-2D", "K54.6.A52.AQJ764", "3H"),
        ("2D-2H", "4.K82.AQ52.AQ764", "3C"),
        ("2S-2N", "KQJ543.82.K52.76", "3D"),
        ("3H", "AK54.K2.AQ52.764", "4H"),
    ],
)
def test_the_call_when_vulnerable(auction, hand, call):
    assert calls("strong-club", auction, hand, "we") == call


def test_a_response_is_forcing_only_by_an_unpassed_hand():
    minimum = "K54.AJ8.KJ62.752"
    assert calls("strong-club", "1D-1S", minimum, "we") == "1N"
    assert calls("strong-club", "P-P-1D-P-1S-P", minimum, "we") == "P"
