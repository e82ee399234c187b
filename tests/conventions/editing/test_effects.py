"""The hands that call differently, against the published odds of high-card points."""

from itertools import count

import pytest

from conventions.call import CALL, PASS
from conventions.editing.effects import effects_of
from conventions.tables import compile_system

ROWS = """1N = Notrump {hcp 15-17}
  2C = Ask {any}
    2D = Low {hcp 15}
    2H = High {any}
P = Nothing {any}"""
# The chance of exactly so many HCP, in percent.
HCP = {14: 5.693, 15: 4.424, 16: 3.311, 17: 2.362}


def effects(old, new, most=10, seconds=60, **more):
    rows = ROWS, ROWS.replace(old, new)
    systems = (compile_system([("ours", f"```bids\n{each}\n```")])[0] for each in rows)
    return effects_of(*systems, most, seconds, **more)


def test_moving_a_range_sends_hands_both_ways():
    (effect,), is_complete = effects("15-17", "14-16")
    gained, lost = effect.switches
    assert (gained[:2], lost[:2], is_complete) == ((PASS, CALL["1N"]), (CALL["1N"], PASS), True)
    assert [gained.share, lost.share] == pytest.approx([HCP[14] / 100, HCP[17] / 100], abs=0.01)
    assert [hand.hcp for hand in (*gained.examples, *lost.examples)] == [14, 14, 17, 17]


def test_the_share_is_of_the_hands_that_can_be_there():
    (effect,), _ = effects("{hcp 15}", "{hcp 15-16}")
    assert effect.auction.slug == "1N-2C"
    assert effect.share == pytest.approx(HCP[16] / (HCP[15] + HCP[16] + HCP[17]), abs=0.025)


def test_new_words_move_no_hand_and_a_rare_change_is_still_found():
    (reworded,), _ = effects("Notrump", "Strong")
    assert (reworded.calls, reworded.switches) == ([CALL["1N"]], [])
    (rare,), _ = effects("P = ", "#SEAT 4\n6N = Huge {hcp 33+}\n#SEAT 0\nP = ")
    assert {seat for seat, _ in rare.situations} == {4}
    assert rare.switches[0].now == CALL["6N"]
    assert rare.switches[0].examples[0].hcp >= 33


def test_a_new_tag_changes_partners_turn_and_limits_are_admitted():
    tagged = "{hcp 15}", "{hcp 15, to play}"
    assert [effect.auction.slug for effect in effects(*tagged).found] == ["1N-2C", "1N-2C-2D"]
    for limit in ({"most": 1}, {"seconds": 1.5, "clock": count().__next__}):
        found, is_complete = effects(*tagged, **limit)
        assert (len(found), is_complete) == (1, False)
