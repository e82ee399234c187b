"""Wbridge5's slam tries and close games, with the opponents silent."""

from tests.systems.test_wbridge5_suits import bid, cases


@cases("""
    1C-2H-3C           AK72.K964..KQ543   4C  a jump shifter supports clubs
    1C-2H-3C-4C        93..AQT86.AJT976   4N  shape to spare
    1C-2H-3C-4C        Q3.Q2.KJ6.KJ9764   5C  a bare minimum
    1C-2H-3C-4C-5C     AK72.AK964.4.KJ5   6C  twenty points go on
    1C-2H-3C           AQ72.AKJ4.KJ63.5   3N  no fit for clubs
    1D-1S-2H           AQ763.82.KQ74.J5   4D  a fit and twelve points facing a reverse
    1D-1S-2H           KQ763.82.74.KJ65   3N  no fit facing a reverse
    1D-1S-2H           AQ763.KQ82.74.J5   4N  four hearts and an opening bid
    1C-1S-2D           J9763.82.KJ74.65   3D  a weak hand raises the second suit
    1D-1H-3D           A73.KQ82.K74.965   4D  twelve facing nineteen
    1S-2D-3D           4.K82.AQJ74.KJ65   4D  a nine-card fit and sixteen points
    1S-2D-3D           74.KQ8.AQ74.Q965   3N  a flat thirteen
    2C-2S-3S           KQ763.A82.74.965   4N  a positive response and a fit
    2D-2S-3H           763.K82.A742.965   4N  an ace and a king facing a game force
    2D-2S-3H           Q63.82.AJ42.K965   6N  ten facing a game force
    1N-2C-2D-3D-3N     AQ73.4.AKJ742.K5   6D  a strong hand with a long minor
""")
def test_slams(auction, hand, call):
    assert bid(auction, hand) == call


@cases("""
    1H-2N-3C-3D        62.KQT85.Q83.AQ7   4H  fourteen points facing a limit raise
    1H-2N-3C-3D        62.KQT85.Q83.AJ7   3H  thirteen leave it to partner
    1H-2N-3C-3D-3H     A87.J93.K64.KJ63   4H  twelve go on
    1D-1H-2N-3N        AQ3.KJ82.AQ74.Q5   4H  the four-four fit after all
    1D-1H-2N-3N        AQ32.KJ8.AQ74.Q5   P   three hearts stay in notrump
    1C-1S-2S           AQ763.K82.Q74.65   4S  twelve points with a fifth trump
    1C-1S-2S           AQ76.K82.Q742.65   3S  twelve with four trumps invite
    1C-1S-2S-3S        K982.A4.Q63.KJ72   4S  fourteen accept
    2C-2D-2S           763.82.K7432.965   4S  a king and three trumps
""")
def test_close_games(auction, hand, call):
    assert bid(auction, hand) == call
