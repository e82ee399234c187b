"""Our calls once they have come in over our opening."""

import pytest

from tests.systems import calls


def cases(table):
    """Each line is an auction, a hand, the call, and the reason for it."""
    rows = [line.split(maxsplit=3) for line in table.strip().splitlines()]
    params = [pytest.param(auction, hand, call, id=why) for auction, hand, call, why in rows]
    return pytest.mark.parametrize(("auction", "hand", "call"), params)


@pytest.mark.parametrize("system", ["wbridge5", "strong-club"])
@cases("""
    1S-(2D)            Q842.73.962.K842   3S  a weak hand with nine trumps
    1S-(2D)            K84.A73.962.KQ42   3D  a good raise
    1H-(2N)            A84.K73.962.KQ42   3C  their lower suit stands for hearts
    1H-(3C)            AJ84.73.KQ62.J42   X   negative at the three level
    1D-(1S)-X          84.KJ73.AQ62.K42   2H  opener shows the major
    1S-(2D)-P          AQ842.KJ73.6.K42   X   reopens with a singleton
    1S-(2D)-P          AQ842.K7.K62.J42   P   sells out with length
    1S-(2D)-P-X        7.A84.KJ962.8742   P   the trap pass
    1S-(2H)-2S-(3H)    AQ8642.73.K62.K4   3S  competes with nine trumps
    1S-(2H)-2S-(3H)    AQ842.73.K62.K42   P   defends with eight
    1S-(2H)-2S-(3H)-P  K753.84.Q953.Q73   3S  responder has the ninth
    1D-1S-(2C)         KJ84.A7.KJ962.42   2S  raises over fourth hand
    2S-(3D)            K753.8.9532.AJ73   4S  ten trumps
""")
def test_the_shared_rules(system, auction, hand, call):
    assert calls(system, auction, hand) == call


@cases("""
    1C-(1H)-1S  K84.73.A62.KQ842   2S  three cards make a fit
    1D-(1S)-P   AQ4.KJ7.AQ62.Q42   1N  eighteen balanced
    1N-(3D)     KQ8642.A7.62.J42   4S  game over a pre-empt
    1N-2D-(X)   AQ4.K7.KJ62.Q942   2H  a doubled transfer is completed
    1N-2H-(3D)  AQ4.K73.KJ6.Q942   P   but not an overcalled one, with three
""")
def test_wbridge5(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    1D-(2S)        84.73.K62.AQJ842   2N  Lebensohl, to compete in clubs
    1D-(2H)        AQJ84.73.K62.K42   3S  the three level forces
    1D-(2C)        KJ842.Q73.K62.42   2H  a transfer opposite the strong range
    2D-(2S)-X      K84.7.AQ62.KJ842   P   three trumps
    2D-(2S)-X      7.K84.AQ62.KJ842   3C  corrects with a singleton
""")
def test_the_strong_clubs_own_rules(auction, hand, call):
    assert calls("strong-club", auction, hand) == call
