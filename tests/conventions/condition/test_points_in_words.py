from conventions.condition import read_condition
from conventions.notation import read_hand


def test_a_hands_points_are_told_apart_from_its_hcp():
    hand = read_hand("AKQJ.432.432.432")
    assert read_condition("hcp 8+").deciding(hand) == ["10 HCP"]
    assert read_condition("points 8+").deciding(hand) == ["10 points counting distribution"]
