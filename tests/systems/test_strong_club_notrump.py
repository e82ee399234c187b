"""Strong-club after its notrumps and the 1♦ negative, and when the opponents join in."""

import pytest

from tests.systems import calls


@pytest.mark.parametrize(
    ("auction", "vul", "hand", "call"),
    [
        # The same invitation takes 9 HCP opposite 14-16, and 6 opposite 17-19.
        ("1N", "we", "K43.Q42.A652.876", "2S"),
        ("1C-1D-1N", "none", "K43.Q42.J652.876", "2S"),
        ("1N-2S", "we", "AQ5.KJ4.KQ73.J82", "3C"),
        ("1N-2C-2D", "we", "AQ543.KQ42.52.76", "3H"),
        ("1N-2C-2D-2H", "we", "AQ5.K4.KQ73.J852", "2S"),
        ("1N-2C-2H", "we", "A4.KQ42.AKJ52.76", "3S"),
        ("1N-2D-2H", "we", "KJ43.AJ742.52.76", "2S"),
        ("2N-3C", "none", "AQ52.KQ4.AK7.K82", "3D"),
        ("2N-3C-3D", "none", "843.KJ72.Q52.763", "3S"),
        ("1C-1D-2N-3C", "none", "AQ5.KQ4.AKJ7.K82", "3N"),
        ("1C-1D-1S", "none", "K843.7.Q9542.J63", "4S"),
        ("1C-1D-1S", "none", "84.9763.J542.763", "P"),
        # Run-outs from the weak notrump.
        ("1N-(X)", "none", "84.973.QJ8542.63", "XX"),
        ("1N-(X)-XX-2C", "none", "J843.Q973.542.63", "2H"),
        ("1N-P-(X)-P", "none", "J843.97.542.Q963", "2C"),
        ("1N-(X)", "none", "KJ4.Q97.A542.963", "P"),
        ("1N-(X)", "we", "84.QJ973.542.763", "2D"),
        # Lebensohl: fast denies a stopper, and slow shows one.
        ("1N-(2H)", "we", "AQ43.72.KQ52.J76", "3H"),
        ("1N-(2H)", "we", "AQ43.K2.Q652.J76", "2N"),
        ("1N-(2H)-2N-3C", "we", "AQ43.K2.Q652.J76", "3H"),
        ("1N-(2S)-2N-3C", "we", "4.872.KQ9652.J76", "3D"),
        ("1N-(2C)", "we", "AQ43.K2.Q652.J76", "X"),
        ("1N-2D-(X)", "we", "AQ5.K4.KQ73.J852", "2H"),
        # They overcall 1♣.
        ("1C-(1S)-2D", "none", "A5.KJ4.AK73.Q852", "2H"),
        ("1C-(2H)-X", "none", "A5.KJ4.AK73.Q852", "2N"),
        ("1C-1D-(2H)", "none", "AKJ5.4.AQ73.K852", "X"),
        ("1C-1D-(2H)", "none", "A52.KJ4.AK73.Q85", "P"),
        ("1C-(2H)-P-X", "none", "9843.762.542.763", "2S"),
    ],
)
def test_the_call(auction, vul, hand, call):
    assert calls("strong-club", auction, hand, vul) == call
