import pytest

from conventions.errors import Illegal
from conventions.hand import SHAPES, Hand, Shape


def hand(text):
    return Hand(tuple(text.split(".")))


@pytest.mark.parametrize(
    ("text", "shape", "hcp", "controls"),
    [
        ("6.KQT32.T63.KQ94", "1=5=3=4", 10, 2),
        ("AKQ.AKQ.AKQ.AKQJ", "3=3=3=4", 37, 12),
        ("K.A.Kxxxxx.xxxxx", "1=1=6=5", 10, 3),
        (".AKQ32.J876.5432", "0=5=4=4", 10, 3),
    ],
)
def test_a_hand_counts_its_shape_points_and_controls(text, shape, hcp, controls):
    held = hand(text)
    assert (str(held.shape), held.hcp, held.controls) == (shape, hcp, controls)


def test_the_order_of_cards_does_not_matter():
    assert hand("6.23TQK.x6T.49QK") == hand("6.KQT32.T6x.KQ94")
    assert str(hand("6.23TQK.x6T.49QK")) == "6.KQT32.T6x.KQ94"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6.KQT32.T63.KQ9", "12 cards, not 13"),
        ("KQT32.T632.KQ94", "3 suits, not 4"),
        ("6.KKT32.T63.KQ94", "♥K twice"),
        ("1.KQT32.T63.KQ94", "“1” is not a card"),
        ("9xxxxxxxx.AK.A.A", "only eight spades below the ten"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(text, cause):
    with pytest.raises(Illegal, match=cause):
        hand(text)


def test_two_hands_must_fit_in_one_deal():
    west = hand("Axxxxx.Kxx.xx.xx")
    west.check_against(hand("Kxxx.Axx.xxx.xxx"))
    with pytest.raises(Illegal, match="both hands hold the ♥K"):
        west.check_against(hand("Kxxx.Kxx.xxx.xxx"))
    with pytest.raises(Illegal, match="more than eight spades"):
        west.check_against(hand("xxxx.Axx.xxx.xxx"))


def test_shapes_have_their_published_frequencies():
    assert len(set(SHAPES)) == 560
    assert sum(shape.frequency for shape in SHAPES) == pytest.approx(1)
    assert 12 * Shape(4, 4, 3, 2).frequency == pytest.approx(0.2155, abs=0.00005)
