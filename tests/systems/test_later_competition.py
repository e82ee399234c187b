"""Our calls later in a contested auction, and against gadgets that we do not play."""

import pytest

from conventions.call import DOUBLE
from conventions.notation import read_auction
from tests.systems import bundled, calls
from tests.systems.test_we_open_contested import cases


@pytest.mark.parametrize("system", ["wbridge5", "strong-club"])
@cases("""
    1D-(1H)-1S-(4H)       KJ84.7.AQ962.K42   4S  opener supports at game
    1H-(1S)-2C-(4S)-P     84.J7.KJ62.AKJ42   X   responder takes the penalty
    1D-(X)-1H-(X)         84.KJ73.AQ62.K42   2H  raises over a responsive double
    1S-(X)-XX-(2D)        AQ842.7.KQ106.J42  X   doubles their escape
    2H-P-(X)-P            QJ10762.4.Q95.J76  2S  rescues with a singleton
    (1D)-X-(1H)-1S-(2H)   KQ84.A73.62.KJ42   2S  the doubler has four trumps
    (1D)-P-(1H)-1S-(X)    K84.973.J62.KQ42   2S  raises over a support double
    (1H)-P-(3C)           AKJ743.4.AJ52.32   3S  comes in over a jump
    (2H)-X-(XX)           9742.83.J852.962   2S  runs from a redouble
    (2H)-P-(2N)           AQJ742.5.K4.AQ32   3S  comes in over their ask
    (2D)-P-(3D)           AQ74.KJ85.4.AQ32   X   doubles the raise for takeout
    (3D)-3H-(4D)          K842.Q73.62.A842   4H  raises to game
""")
def test_both_systems(system, auction, hand, call):
    assert calls(system, auction, hand) == call


@cases("""
    1C-(4S)-P             A2.KQ74.AK52.KJ2   X   a strong flat hand doubles
    1C-(4H)-P             AKQJ74.2.AK2.K32   4S  a long suit is bid
    1C-(4S)-P             Q2.KQ74.AQ52.KJ2   P   a minimum passes
    1C-(4S)-P-X           84.973.J862.9742   P   the double is left in
    1C-(1S)-2D-(3S)       84.AQ7.AKJ2.KQ42   4H  opener has heard the transfer
""")
def test_strong_club(auction, hand, call):
    assert calls("strong-club", auction, hand) == call


@pytest.mark.parametrize(("auction", "word"), [("(1N)", "penalties"), ("(1C)", "majors")])
def test_a_defence_to_another_system_does_not_explain_our_double(auction, word):
    double = bundled("strong-club").position(read_auction(auction)).option(DOUBLE)
    assert not any(word in reading.meaning for reading in double.readings)
