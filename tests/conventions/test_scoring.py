"""The expected scores are from the table that goes with Law 77."""

import pytest

from conventions.auction import WEST, Contract
from conventions.call import CALL
from conventions.scoring import imps, score


@pytest.mark.parametrize(
    ("contract", "tricks", "not_vulnerable", "vulnerable"),
    [
        ("1C", 7, 70, 70),
        ("1N", 8, 120, 120),
        ("2S", 10, 170, 170),
        ("2N", 9, 150, 150),
        ("4D", 10, 130, 130),
        ("3N", 9, 400, 600),
        ("4H", 11, 450, 650),
        ("5C", 12, 420, 620),
        ("6D", 12, 920, 1370),
        ("6S", 13, 1010, 1460),
        ("6N", 12, 990, 1440),
        ("7C", 13, 1440, 2140),
        ("7N", 13, 1520, 2220),
        ("1N X", 8, 280, 380),
        ("2D X", 8, 180, 180),
        ("2H X", 8, 470, 670),
        ("4S X", 11, 690, 990),
        ("1C XX", 7, 230, 230),
        ("1N XX", 8, 760, 1160),
        ("7N XX", 13, 2280, 2980),
        ("4S", 9, -50, -100),
        ("7N", 0, -650, -1300),
        ("4S X", 9, -100, -200),
        ("4S X", 8, -300, -500),
        ("4S X", 7, -500, -800),
        ("4S X", 6, -800, -1100),
        ("4S XX", 8, -600, -1000),
        ("7N XX", 0, -7000, -7600),
    ],
)
def test_a_result_scores_as_the_laws_say(contract, tricks, not_vulnerable, vulnerable):
    bid, *doubled = (CALL[call] for call in contract.split())
    played = Contract(bid, WEST, *doubled)
    assert (score(played, tricks, False), score(played, tricks, True)) == (
        not_vulnerable,
        vulnerable,
    )


def test_a_difference_is_worth_the_imps_that_law_78_gives():
    scale = """0-10 20-40 50-80 90-120 130-160 170-210 220-260 270-310 320-360 370-420 430-490
        500-590 600-740 750-890 900-1090 1100-1290 1300-1490 1500-1740 1750-1990 2000-2240
        2250-2490 2500-2990 3000-3490 3500-3990 4000-7600"""
    for worth, ends in enumerate(scale.split()):
        for points in map(int, ends.split("-")):
            assert (imps(points), imps(-points)) == (worth, -worth)
