"""The hands that an opponent with no system is taken to hold, judged as a club player would."""

import pytest

from conventions.auction import EAST, WEST, Vulnerability
from conventions.deals.their_calls import hands_of_opponents
from conventions.deals.trial import begin_trial
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system

OPENINGS = """
1C! = Strong {hcp 17+}
1N = Weak {hcp 12-14, balanced}
  2D! = Transfer {H 5+}
1H = Hearts {hcp 11-16, H 5+}
2H = Weak {hcp 6-10, H 6}
"""
MINORS, MAJORS = "7.42.KQJ72.AQ876", "KQ872.AJ763.42.7"
NOTRUMP, WEAK_NOTRUMP = "AQ4.KJ9.K92.QJ96", "A84.KJ9.K92.Q962"


def system_with(rows=""):
    system, mistakes = compile_system([("a", f"```bids{OPENINGS}\n{rows}\n```")])
    assert not mistakes
    return system


def may_hold(slug, hand, rows="", vul=Vulnerability.NONE):
    """Whether the last opponent to call may."""
    auction = read_auction(slug, vul)
    seat = auction.seat_of(len(auction.calls) - 1)
    return hands_of_opponents(system_with(rows).position(auction), None)[seat].allows(
        read_hand(hand)
    )


@pytest.mark.parametrize(
    ("slug", "sound", "unsound"),
    [
        ("(1N)", NOTRUMP, WEAK_NOTRUMP),
        ("(1D)", "A84.KJ9.K962.Q92", "A8432.KJ.K962.Q9"),
        ("(2S)", "KQJ962.84.J53.72", "976532.A4.K53.72"),
        ("1N-(2N)", MINORS, "JT93.J842.62.K64"),
        ("1N-(2N)", MINORS, NOTRUMP),
        ("2H-(2N)", NOTRUMP, MINORS),
        ("1N-(2D)", "983.A7.KQJ654.J3", "9832.A7.Q7654.A3"),
        ("1N-(3C)", "74.84.97.AQJT954", "74.84.J97.QJT954"),
        ("1N-(X)", NOTRUMP, WEAK_NOTRUMP),
        ("1H-(1S)", "KQJ82.74.A93.862", "86432.K4.A93.Q62"),
        ("1H-(1N)", NOTRUMP, "AQ4.962.AK2.QJ96"),
        ("1H-(X)", "AQ84.7.KJ93.K862", "A8.Q73.KJ93.K862"),
        ("1H-(2H)", "KQ872.7.42.AJ763", MINORS),
        ("1C-(2C)", "983.A7.J3.KQJ654", MAJORS),
        ("1N-2D-(X)", "983.74.KQJ65.A32", "AQ84.K862.7.KJ93"),
        ("(1N)-P-(2C)", "KQ84.72.A953.862", "84.72.953.KJ8632"),
        ("(1N)-P-(2H)", "KJ842.72.953.862", "72.KJ842.953.862"),
        ("(1N)-P-(2D)-P-(2H)", NOTRUMP, WEAK_NOTRUMP),
        ("(1D)-P-(1N)", "Q84.K72.953.K862", "Q842.K72.953.K86"),
        ("(1S)-P-(2S)", "Q84.K72.953.K862", "AQ4.K72.A53.K862"),
        ("(1D)-1S-(X)", "84.KJ72.953.AJ62", "KJ72.84.953.AJ62"),
    ],
)
def test_a_call_that_no_row_describes_shows_the_usual_hand(slug, sound, unsound):
    assert (may_hold(slug, sound), may_hold(slug, unsound)) == (True, False)


def test_a_vulnerable_preempt_needs_a_better_suit():
    hand = "74.K4.97.KJT9543"
    assert may_hold("1N-(3C)", hand, vul=Vulnerability.WE)
    assert not may_hold("1N-(3C)", hand, vul=Vulnerability.THEY)


@pytest.mark.parametrize(
    ("slug", "rows", "sound", "unsound"),
    [
        ("(1N)", "(1N) = Weak", WEAK_NOTRUMP, NOTRUMP),
        ("(1N)", "(1N) = 12-14", WEAK_NOTRUMP, MINORS),
        ("(2D)", "(2D)! = Multi", "KQJ962.84.J53.72", "J53.84.KQJ962.72"),
        ("1N-(2D)", "1N-\n(2D) = Both majors", MAJORS, "983.A7.KQJ654.J3"),
        ("1N-(2D)", "1N-\n(2D) = Diamonds {D 5+}", MINORS, "983.74.86542.J32"),
        ("1N-(2D)", "1N-\n(2D) = Light {hcp 0-9, D 4+, S 4+}", "9832.7.KQJ6.8632", MINORS),
        ("1N-(X)", "1N-\n(X) = A long minor {C 6+ or D 6+}", "983.A7.KQJ654.J3", NOTRUMP),
    ],
)
def test_our_row_for_their_call_comes_first_and_the_usual_fills_it_in(slug, rows, sound, unsound):
    assert (may_hold(slug, sound, rows), may_hold(slug, unsound, rows)) == (True, False)


def test_words_that_speak_of_another_hand_rule_out_the_usual_one():
    assert may_hold("(2H)", "A4.AKQJ92.AK3.72", "(2H) = Strong")


def test_a_contract_is_tried_on_the_hands_that_their_call_is_taken_to_show():
    ours = {WEST: read_hand(WEAK_NOTRUMP), EAST: read_hand("KQJ962.Q84.85.73")}
    trial = begin_trial(system_with(), read_auction("1N-(2N)-3S-P"), ours)
    assert trial.fits_their_calls
    for deal in map(trial.deal, range(len(trial.norths))):
        assert min(deal[WEST.after()].shape[2:]) >= 5


def test_where_we_hold_their_honours_it_is_tried_on_any_hand_with_the_suit():
    ours = {WEST: read_hand("A84.T97.AKQ.9862"), EAST: read_hand("KQJ962.Q84.85.73")}
    trial = begin_trial(system_with(), read_auction("1N-(2D)-2S-P"), ours)
    assert trial.fits_their_calls
    assert trial.deal(0)[WEST.after()].shape.diamonds >= 5
