"""The strong club's slam methods and second asks, with calls worked out from its author's notes."""

from tests.systems import calls
from tests.systems.test_wbridge5_suits import cases


@cases("""
    1S-2C-2N-3S        AQJ54.K82.A52.76   4D  the cheapest control, and none in clubs
    1S-2H              AQJ54.K852.KJ2.6   4C  a splinter for hearts
    1S-2N-3N-4C        AQJ54.K82.A52.76   4D  no control is the first step
    1S-2N-3N-4D        AQJ54.K82.A52.76   5D  the ace is the fifth
    1H-2C-3C-3D        82.AQJ54.K5.Q762   3S  an unsupported king is the second
    1S-2H-3H-3S        AQJ54.K82.A52.76   4D  two top honours are the third
    1S-2N-3C           AK82.KQ54.AJ652.   5C  exclusion
    1S-2N-3C-5C        QJ654.A82.Q7.K76   5S  one key card, with the queen
    1S-2N-3C-5C        QJ654.K82.Q7.A76   5D  the ace of the void is not counted
    1S-2S-4N-5C-5D     Q82.A754.762.KJ5   6C  the queen, and the king of clubs
    2D-2H-2S-4N        KQ4.6.AJ52.J7642   5S  two key cards and the queen of spades
    1D-4N              KQ54.A2.52.AJ764   5H  accepts with clubs
    1D-1S-2H-2N        QJ4.QJ82.QJT52.A   3N  a maximum whose only top card is in clubs
    1D-1H-1S           KJ54.AQ762.762.5   3C  a short-suit try in spades
    1S-2S-2N-3C-3H     Q82.K754.762.AJ5   4S  help in the second suit too
    2S-2N-3C-3D        QJT543.K82.752.6   3H  a minimum shows its feature
    1N-3C-3D-3H        AQ52.KJ4.KQ7.982   3S  the second ask finds four spades
    1N-2C-2H           J854.2.76.Q97643   3C  a weak hand falls back on its minor
    2N-3C-3N-4C        AQ5.KQ4.AKJ7.Q82   4H  Texas after puppet Stayman
    1S                 74.K852.Q762.Q95   P   a flat seven faces fifteen at most
    1D                 K74.85.KJ762.J95   P   content with diamonds
""")
def test_the_call(auction, hand, call):
    assert calls("strong-club", auction, hand, "we") == call
