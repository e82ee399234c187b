"""Our calls when the opponents open: those that both systems share, and each one's own."""

import pytest

from tests.systems import calls


def cases(table):
    """Each line is an auction, a hand, the call, and the reason for it."""
    rows = [line.split(maxsplit=3) for line in table.strip().splitlines()]
    params = [pytest.param(auction, hand, call, id=why) for auction, hand, call, why in rows]
    return pytest.mark.parametrize(("auction", "hand", "call"), params)


@pytest.mark.parametrize("system", ["wbridge5", "strong-club"])
@cases("""
    (1H)-1S-(2H)    K73.842.Q952.J63  2S  three trumps raise
    (1H)-1S-(2H)    K732.84.Q952.J63  3S  four trumps go to the three level
    (1H)-1S-(2H)    K73.842.AQ52.K63  3H  a good raise cue-bids
    (1H)-1S-(4H)    K7432.8.Q952.863  4S  ten trumps save
    (1H)-X-(2H)     KJ73.842.K952.63  2S  a free advance
    (1H)-X-(2H)     9873.842.J952.63  P   no longer forced
    (1C)-P-(1H)     KQ73.84.AQJ5.632  X   the unbid suits
    (1C)-P-(1H)     K73.KJ84.A52.Q63  P   length in their suits
    (1H)-P-(2H)-P   KJ73.8.Q952.K632  X   no selling out to a fit
    (3H)            KQ73.8.AJ52.KJ63  X   takeout of a pre-empt
    (3H)            K73.AQ8.AJ52.K63  3N  a stopper and a strong hand
    (3S)-X          932.9853.J52.863  4H  a bust must answer
    (4H)            AKJ973.8.AQ5.632  4S  a long suit over game
""")
def test_shared_calls(system, auction, hand, call):
    assert calls(system, auction, hand) == call


@cases("""
    (1N)     KQ73.AJ852.85.63  2C  Landy
    (1N)     KQ7.AJ8.KQ52.Q63  X   for penalties
    (1N)-2C  973.85.KJ52.Q632  2S  the longer major
    (1C)-X   9873.842.J952.63  1S  a forced major
""")
def test_wbridge5s_own(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    (1N)       KQ73.AJ852.85.63  X   both majors
    (1N)-X-2C  KQ73.AJ852.85.63  2H  which are shown next
    (1N)-X-2C  K7.85.AQJ852.632  2D  or a long minor
    (1N)       KQ73.8.AQ852.632  2D  diamonds and a major
    (1C)-X     9873.842.J952.63  1D  the negative
    (1C)-X     KJ73.842.K952.63  1S  a major shows values
    (1H)       KQ973.8.AJ852.63  2H  Michaels
    (2H)       A7.85.K52.AKQJ63  3H  asks for a stopper
    (2S)-X     983.84.J9652.632  2N  Lebensohl with a weak hand
    (2S)-X     983.84.AKJ52.632  3D  a direct bid has values
""")
def test_the_strong_clubs_own(auction, hand, call):
    assert calls("strong-club", auction, hand) == call
