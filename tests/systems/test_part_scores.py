"""Where the bundled systems stop, and their close games, with the opponents silent."""

from tests.systems import calls
from tests.systems.test_wbridge5_suits import cases


@cases("""
    P-1C-1S            K82.A74.Q63.KJ72   P   a minimum with three trumps passes a passed hand
    P-1C-1S            K982.A4.Q63.KJ72   P   and so does one with four
    1C-1S              K982.A4.Q63.KJ72   2S  an unpassed hand is raised
    P-1C-1S            K2.A874.Q63.KJ72   1N  two cards are no support
    P-1H-1S            K82.AJ742.Q63.K7   P   three spades and five hearts
    1D-1N              K82.A7.KQ763.J72   2D  five diamonds are repeated
    1D-1N              K82.A74.KQ76.J72   P   four are not
    P-1S-3S            AQ842.K73.KJ2.86   4S  fourteen points accept a limit raise
    P-1S-3S            AQ842.K73.QJ2.86   P   thirteen decline
""")
def test_wbridge5(auction, hand, call):
    assert calls("wbridge5", auction, hand, "none") == call


@cases("""
    1D                 J764.853.962.974   1S  three diamonds are too few to pass
    1D                 J76.853.96.K9742   1N  four points and short diamonds
    1D                 76.85.Q97642.J74   P   too weak to pre-empt
    1D-1N              K82.A7.KQ763.Q72   2D  opener runs to five diamonds
    1D-1N              KQ82.A7.K76.Q972   2C  or to four clubs with a short major
    1D-1S-1N           Q9764.K85.J62.74   2S  a weak hand plays in its five spades
    1D-1S-1N           AQ9764.K85.62.74   4S  six spades and twelve points
    1S                 J764.853.K62.974   P   a flat four is too little to pre-empt
    1S                 J764.8.K6532.974   3S  a singleton is enough
    1S-1N-2H           74.KJ85.AJ62.974   3H  four hearts and ten points invite
    1S-1N-2H-2N        AQJ764.KQ85.6.74   4S  opener accepts in the six-card suit
""")
def test_strong_club(auction, hand, call):
    assert calls("strong-club", auction, hand, "none") == call


@cases("""
    1N-2C-2N           KJ64.Q85.K62.974   3D  nine points and a known fit bid game
    1C-1S-2C           AQ764.K85.K62.74   2D  twelve points look for three spades
    1D-1H-1S           J764.KJ85.Q62.74   2S  eight points raise
    1D-1H-1S           J764.KJ85.J62.74   P   seven pass
""")
def test_wbridge5_invitations(auction, hand, call):
    assert calls("wbridge5", auction, hand, "none") == call
