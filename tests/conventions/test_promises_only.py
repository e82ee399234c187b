"""Suggestions, drills, reviews and the audit, for notes that have promises but no conditions."""

import numpy as np
import pytest

from conventions.auction import EAST, WEST
from conventions.audit import audit_notes
from conventions.board import NOBODY, Board
from conventions.deals.bidding import bid_to_the_end
from conventions.deals.review import review
from conventions.drills.bidding import BidTheHand
from conventions.drills.planning import Plan
from conventions.drills.targets import Target
from conventions.notation import read_auction, read_call, read_hand
from conventions.suggestions.promised import best_kept
from conventions.summary import summary_of
from conventions.tables import compile_system

NOTES = """```bids
1C = Anything else
1M = Natural {~ M 5+}
  2C = Clubs {~ C 4+, game forcing}
  3M = Raise {~ M 4+}
  2M = Weak {~ M 4+}
  2D = Natural {~ hcp 10+}
  2N! = Both minors {~ hcp 10-12}
1N = Strong {~ hcp 15-17, balanced}
  2D! = Transfer {~ H 5+, forcing}
    2H = Obeys {~ H 2-3}
    3H = Fit {~ H 4+}
2D = Any 5-5 {~ length 5+}
2N = Very strong {~ hcp 20-21, balanced}
```"""
SYSTEM, _ = compile_system([("all", NOTES)])
STRONG = "AKJ32.KQ2.K32.32"  # 16 HCP, and 5332.


def drill(calls, hand):
    auction = read_auction(calls)
    return BidTheHand(SYSTEM, auction, {auction.player: read_hand(hand)})


@pytest.mark.parametrize(
    ("calls", "hand", "expected"),
    [
        ("", STRONG, "1N"),
        ("", "AKJ32.KQ432.32.2", "1S"),
        ("", "AKJ32.KQ5432.2.2", "1H"),
        ("", "J5432.432.432.32", None),  # Five spades alone are no opening.
        ("", "432.K32.AQ432.32", None),  # Nor is one long suit a two-suiter.
        ("1N", "32.KJ432.Q432.32", "2D"),
        ("1S", "Q432.K32.Q432.32", None),  # Neither raise says how many points.
        ("1S", "32.AK432.Q32.Q43", None),  # It has the points for two calls, but not the shape.
        ("1S", "32.AK3.Q5432.Q43", "2D"),
        ("1S", "32.5432.432.KJ32", None),  # It is far from a game force.
    ],
)
def test_the_narrowest_promise_is_suggested_if_the_hand_has_the_strength(calls, hand, expected):
    reading = best_kept(SYSTEM.position(read_auction(calls)), read_hand(hand))
    assert (reading and reading.call.slug) == expected


@pytest.mark.parametrize(
    ("calls", "answer", "right", "is_counted"),
    [
        ("", "1N", True, True),
        ("", "1S", True, True),
        ("", "1C", False, False),
        ("", "3N", False, False),
        ("", "P", False, False),
        ("", "2N", False, True),
        ("1N-2D", "P", False, True),
    ],
)
def test_only_what_the_notes_rule_out_is_marked_wrong(calls, answer, right, is_counted):
    marking = drill(calls, STRONG).mark(answer)
    assert (marking.right, marking.is_counted) == (right, is_counted)


def test_bidding_out_stops_where_the_opening_may_be_one_with_only_words():
    hands = {WEST: read_hand("5432.432.432.432"), EAST: read_hand("AK6.K765.Q76.Q65")}
    assert bid_to_the_end(SYSTEM, read_auction(""), hands).slug == "P"


def test_a_drill_gives_no_strong_hand_to_a_player_who_has_pre_empted():
    rows = "2S = Weak {~ S 6}\n  2N = Asks\n    3C = Clubs {~ C 3+}"
    system, _ = compile_system([("n", f"```bids\n{rows}\n```")])
    plan = Plan(system, targets=[Target(read_auction("2S-2N"), read_call("3C"))])
    rng = np.random.default_rng(0)
    assert max(plan.bid_the_hand(rng).hand.hcp for _ in range(12)) <= 11


def test_a_right_answer_counts_for_its_own_rule():
    marking = drill("", STRONG).mark("1S")
    assert [rule.name for rule in marking.rules] == ["1♠"]
    assert "1NT" in marking.remark


def test_partner_bids_on_by_the_promises():
    hands = {WEST: read_hand(STRONG), EAST: read_hand("54.AJ543.Q654.54")}
    assert BidTheHand(SYSTEM, read_auction(""), hands).following().auction.slug == "1N-2D"


def test_a_drill_deals_a_hand_for_the_call_that_is_due():
    target = Target(read_auction("1N-2D"), read_call("2H"))
    exercise = Plan(SYSTEM, targets=[target]).bid_the_hand(np.random.default_rng(0))
    assert exercise.auction == target.before
    assert 15 <= exercise.hand.hcp <= 17
    assert exercise.hand.shape[1] in (2, 3)


def test_a_drill_finds_promises_that_start_late():
    system, _ = compile_system([("n", "```bids\n1C = Strong\n  1H = Positive {~ hcp 8+}\n```")])
    exercise = Plan(system).bid_the_hand(np.random.default_rng(0))
    assert exercise.auction.slug == "1C"
    assert exercise.hand.hcp >= 8


@pytest.mark.parametrize(
    ("call", "said"),
    [("1N", "1NT keeps its promise, which is all that was checked."), ("2N", "has 16 HCP.")],
)
def test_a_review_says_how_far_a_promise_goes(call, said):
    board = Board(1, WEST, NOBODY, {WEST: read_hand(STRONG)}, calls=(read_call(call),))
    (reviewed,) = review(SYSTEM, [board], "EW")
    assert reviewed.finding.endswith(said)


def test_a_force_where_the_words_end_is_a_gap_and_no_fault():
    found = audit_notes({"all": NOTES})
    assert [(each.auction.slug, each.admitted) for each in found] == [("1H-2C", True)]


LOOSE_ROWS = """```bids
1C = Strong, any shape {~ hcp 16+}
1D = 11-15 {~ hcp 11-15, D 4+}
1H = 11-17, unbalanced {~ hcp 11-17, unbalanced}
1S = Opening {~ hcp 11-17}
  1N = 6-10 {~ hcp 6-10}
1N = 14-17 {~ hcp 14-17}
  2D = 5♥s {~ H 5+}
  2H = 5♠s {~ S 5+, hcp 8+}
  2S = 0-7 {~ hcp 0-7}
  3C = Maximum, 1345 {~ shape 5431}
  3H = 4 hearts, GF {~ H 4+, game forcing}
  3S = 4 spades {~ S 4}
```"""
LOOSE, _ = compile_system([("all", LOOSE_ROWS)])
SHORT_HEART = "AKJ84.3.KQ72.Q84"  # 15 HCP.


@pytest.mark.parametrize(
    ("calls", "hand", "expected"),
    [
        ("", SHORT_HEART, "1S"),
        ("", "AKJ842.K3.KQ7.84", "1S"),
        ("", "AKJ8.Q32.KQ7.842", "1N"),
        ("", "AKJ8.3.KQ742.Q84", "1D"),
        ("1S", "3.K842.Q742.Q842", "1N"),
    ],
)
def test_among_loose_promises_the_call_is_one_that_a_player_would_make(calls, hand, expected):
    assert best_kept(LOOSE.position(read_auction(calls)), read_hand(hand)).call.slug == expected


@pytest.mark.parametrize(
    ("hand", "answer", "is_right", "said"),
    [
        (SHORT_HEART, "1S", True, "what 1♠ promises: 11–17 HCP. Nothing else was checked."),
        (SHORT_HEART, "1H", False, "But it has 1 heart, and 1♥ looks natural."),
        (SHORT_HEART, "1N", False, "But it has a singleton"),
        ("AKJ84.K84.KQ72.3", "1C", True, "16+ HCP. Nothing else was checked."),
    ],
)
def test_a_drill_says_only_what_it_knows_of_a_loose_promise(hand, answer, is_right, said):
    marking = BidTheHand(LOOSE, read_auction(""), {WEST: read_hand(hand)}).mark(answer)
    assert (marking.right, marking.is_counted) == (is_right, is_right)
    assert said in " ".join([marking.remark, *marking.reasons])


@pytest.mark.parametrize(
    ("calls", "call", "line"),
    [
        ("", "1S", "Opening: 11–17 HCP"),
        ("1N", "2D", "5♥s"),
        ("1N", "2H", "5♠s: 5+ ♠, 8+ HCP"),
        ("1N", "2S", "0-7"),
        ("1N", "3C", "Maximum, 1345"),
        ("1N", "3H", "4 hearts, GF"),
        ("1N", "3S", "4 spades: exactly 4 ♠"),
    ],
)
def test_a_summary_neither_repeats_the_words_nor_adds_to_the_promise(calls, call, line):
    position = LOOSE.position(read_auction(calls))
    assert summary_of(position, position.option(read_call(call))).text == line
