import numpy as np
import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.call import CALL
from conventions.deals.opponents import Opponents
from conventions.drills import bidding
from conventions.drills.bidding import BidTheHand
from conventions.drills.planning import Plan
from conventions.notation import read_auction, read_hand
from conventions.suggestions import Suggestion
from conventions.system.enquiry import Stage
from tests.conventions.tables.tools import system_of
from tests.systems import bundled

PASSERS = system_of("P = Always {any}")
OURS = {WEST: read_hand("J752.AJ84.AK.AJ8"), EAST: read_hand("6.KQT32.T63.KQ94")}
THEIRS = {NORTH: read_hand("AT43.97.J874.T65"), SOUTH: read_hand("KQ98.65.Q952.732")}


def asked(exercise):
    """The right answers, and the last exercise."""
    calls = [exercise.solution.slug]
    while following := exercise.following():
        exercise = following
        calls.append(exercise.solution.slug)
    return calls, exercise


def test_a_turn_that_the_notes_decide_is_asked_after_one_that_was_suggested(monkeypatch):
    system = system_of(
        "1C = Strong {hcp 16+}\n  1H = Hearts {H 5+}\n    2H = Raise\n"
        "      2S = Short {S 0-1}\n        4H = Game {H 4+}"
    )
    real = bidding.suggestion_for
    monkeypatch.setattr(
        bidding,
        "suggestion_for",
        lambda at, *rest: (
            Suggestion(CALL["2H"], "") if at.auction.slug == "1C-1H" else real(at, *rest)
        ),
    )
    opponents = Opponents(PASSERS, THEIRS, system)
    calls, last = asked(BidTheHand(system, read_auction(""), OURS, opponents=opponents))
    assert calls == ["1C", "4H"]
    assert last.auction.slug == "1C-1H-2H-2S"
    assert last.shown_at_end.finished


def test_answers_past_the_chosen_depth_are_made_for_the_player():
    club = bundled("strong-club")
    opponents = Opponents(PASSERS, THEIRS, club)
    start = read_auction("1C-1N-2C-2D-2H-2N-3C")
    calls, last = asked(BidTheHand(club, start, OURS, Stage.SHAPE, opponents=opponents))
    assert calls[0] == "3D"
    assert "3S" not in calls
    assert last.shown_at_end.slug.startswith("1C-1N-2C-2D-2H-2N-3C-3D-3H-3S")
    assert last.shown_at_end.finished


def test_deals_with_a_second_question_are_preferred():
    # After 1♣, which half of all hands open, each player is asked twice. After 1♦, only once.
    system = system_of(
        "1C = Strong {hcp 10+}\n  1D = Waiting {any}\n    1N = Always {any}\n"
        "      3N = Always {any}\n1D = Weak {any}\n  3N = Always {any}"
    )
    plan, rng = Plan(system, them=PASSERS), np.random.default_rng(1)
    assert all(plan.bid_the_hand(rng).following() for _ in range(8))


@pytest.mark.parametrize(
    ("condition", "more"), [("hcp 16+", []), ("hcp 16+, S 4", ["It also has 4 ♠."])]
)
def test_feedback_gives_each_fact_once(condition, more):
    system = system_of(f"1C = Strong {{{condition}}}\n1D = Weak {{hcp 11-15}}")
    first, *rest = BidTheHand(system, read_auction(""), OURS).mark("1D").reasons
    assert first.endswith("This hand has 18 HCP.")
    assert rest == more
