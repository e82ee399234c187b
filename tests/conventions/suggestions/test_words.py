"""Suggestions and deals for notes that have only words, or few openings."""

import numpy as np
import pytest

from conventions.call import CLUBS, DIAMONDS, HEARTS, PASS, SPADES
from conventions.notation import read_auction, read_hand
from conventions.suggestions import suggest
from conventions.summary.repeats import stated_by
from conventions.together.fitting import Fitting
from tests.conventions.tables.tools import at, system_of

NOTRUMP = """
    1N = 12-14 balanced
      2C = Stayman
        2D = no major
        2H = four hearts
        2S = four spades
      2D = transfer to hearts
        2H = completes
      2H = transfer to spades
        2S = completes the transfer
        3S = four spades, maximum
      2S = transfer to clubs
      2N = invitational
      3N = to play
    """
DEFENCE = """
    (1N)-
    2C = both majors
    2D = one long major
      2H = pass or correct
    2H = hearts and a minor
    2N = minors
    3C = spades and diamonds
    """
WORDS = system_of(NOTRUMP, DEFENCE)
PROMISED = system_of(
    NOTRUMP.replace("balanced", "balanced {~ hcp 12-14, balanced}")
    .replace("four hearts", "four hearts {~ H 4+}")
    .replace("four spades\n", "four spades {~ S 4+}\n")
)


def suggested(system, auction, hand):
    return suggest(at(system, auction), read_hand(hand))


@pytest.mark.parametrize("system", [WORDS, PROMISED])
@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1N-2C", "A87.K876.AK84.T2", "2H"),
        ("1N-2C", "A876.K876.AK8.T2", "2H"),
        ("1N-2C", "A876.K87.AK84.T2", "2S"),
        ("1N-2C", "A87.K87.T2.AK842", "2D"),
        ("1N-2D", "A876.K8.AK842.T2", "2H"),
        ("1N-2H", "A876.K87.AK84.T2", "3S"),
        ("1N-2H", "A876.K87.AJ84.T2", "2S"),
        ("1N-2H", "A87.K876.AK84.T2", "2S"),
        ("1N", "T5.Q9762.J85.843", "2D"),
        ("1N", "AQ54.K2.KJ85.843", "2C"),
        ("1N", "Q954.62.J852.843", "P"),
        ("1N-2D-2H", "A5.AQ9762.K85.74", "4H"),
    ],
)
def test_conventions_are_bid_and_answered_by_their_words(system, auction, hand, call):
    assert suggested(system, auction, hand).call.slug == call


def test_the_reason_says_that_it_went_by_the_words_and_the_notes_still_choose_nothing():
    hand = "A87.K876.AK84.T2"
    assert "by the words" in suggested(WORDS, "1N-2C", hand).why
    assert at(WORDS, "1N-2C").choose(read_hand(hand)).call is None


@pytest.mark.parametrize("ask", ["2C = enquiry", "2C! = tell me", "2C = F1", "2C = on {forcing}"])
def test_the_reply_that_is_left_answers_a_force_by_alert_tag_or_words(ask):
    system = system_of(f"1S = five spades\n  {ask}\n    2D = nothing to say\n    2H = four hearts")
    assert suggested(system, "1S-2C", "AQ876.K8.T2.K842").call.slug == "2D"


@pytest.mark.parametrize(
    ("auction", "hand"), [("1N-2S", "AKJ87.K87.Q84.T2"), ("(1N)-2C", "87.87.Q84.KJT932")]
)
def test_a_convention_with_no_listed_reply_is_not_passed(auction, hand):
    assert suggested(WORDS, auction, hand).call != PASS


def test_the_only_reply_is_not_made_on_a_hand_that_breaks_its_words():
    system = system_of("1N = 12-14 balanced\n  2C = Stayman\n    2H = four hearts")
    assert suggested(system, "1N-2C", "A87.K87.T2.AK842").call.slug not in ("P", "2H")


def test_replies_that_cannot_be_told_apart_are_named():
    system = system_of("2H = weak\n  2N = Ogust\n    3C = bad, bad\n    3D = bad, good")
    assert "whether the hand suits 3♣ or 3♦" in suggested(system, "2H-2N", "87.KQJ876.T2.842").why


def test_pass_or_correct_may_be_passed():
    assert suggested(WORDS, "(1N)-2D-2H", "87.KQJ876.A2.842").call == PASS


def test_a_convention_is_not_bid_as_natural():
    assert suggested(WORDS, "(1N)", "8.87.AKQJ876.A42").call.slug != "2D"


@pytest.mark.parametrize("system", [WORDS, PROMISED])
@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("", "Q943.AKJ85.A98.8", "1H"),
        ("", "AQ4.KJ8.AK98.J32", "1D"),
        ("", "AQ4.KJ8.Q987.J32", "1N"),
        ("", "AQ432.KJ852.A9.3", "1S"),
        ("", "Q43.J85.A987.J32", "P"),
        ("1H", "AQ43.K8.AK98.J32", "1S"),
        ("1H", "Q43.K85.Q987.432", "2H"),
        ("1S", "43.K85.Q987.Q432", "1N"),
        ("1S", "43.K85.AKQ87.A32", "2D"),
        ("1S", "43.985.9874.Q432", "P"),
    ],
)
def test_partial_notes_get_the_ordinary_opening_and_response(system, auction, hand, call):
    assert suggested(system, auction, hand).call.slug == call


def test_a_minimum_passes_a_single_raise():
    assert suggested(WORDS, "1H-2H", "Q94.AKJ85.K98.J2").call == PASS


def test_responders_new_suit_is_not_passed():
    assert suggested(WORDS, "1H-1S", "Q94.AKJ85.Q98.82").call != PASS


@pytest.mark.parametrize("club", ["1C = 16+, any shape", "1C = Strong {~ hcp 16+}"])
def test_an_opening_that_the_notes_use_for_other_hands_is_avoided(club):
    system = system_of(club)
    assert suggested(system, "", "AQ43.K8.987.KJ32").call.slug == "1D"


def test_a_strong_club_is_opened_by_its_words():
    assert suggested(system_of("1C = 16+, any shape"), "", "AQ432.AK8.A87.32").call.slug == "1C"


def dealt_for(auction, system=WORDS):
    fitting = Fitting(system, None, read_auction(auction))
    deals = fitting.deals(np.random.default_rng(1), 30)
    assert len(deals) > 10
    return [hands[fitting.made[-1].seat] for hands in deals]


@pytest.mark.parametrize(
    ("auction", "suits"),
    [
        ("(1N)-2C", lambda s: min(s[SPADES], s[HEARTS]) >= 4),
        ("(1N)-2D", lambda s: max(s[SPADES], s[HEARTS]) >= 6),
        ("(1N)-2H", lambda s: s[HEARTS] >= 5 and max(s[DIAMONDS], s[CLUBS]) >= 4),
        ("(1N)-2N", lambda s: min(s[DIAMONDS], s[CLUBS]) >= 5),
        ("(1N)-3C", lambda s: min(s[SPADES], s[DIAMONDS]) >= 5),
        ("1N-2C", lambda s: 4 in (s[SPADES], s[HEARTS])),
        ("1N-2C-2D", lambda s: max(s[SPADES], s[HEARTS]) < 4),
        ("1N-2D", lambda s: s[HEARTS] >= 5),
        ("1N-2S", lambda s: s[CLUBS] >= 6),
    ],
)
def test_hands_are_dealt_by_the_phrases_which_still_promise_nothing(auction, suits):
    assert all(suits(hand.shape) for hand in dealt_for(auction))
    option = at(WORDS, auction).explained[-1].option
    assert stated_by(option.meaning, option.call, False) is None


def test_the_strength_that_words_leave_out_is_the_usual_one():
    assert all(hand.hcp >= 11 for hand in dealt_for("1N-2C"))
    assert all(hand.hcp in (11, 12) for hand in dealt_for("1N-2N"))
    assert all(13 <= hand.hcp <= 18 for hand in dealt_for("1N-3N"))
    assert all(9 <= hand.hcp <= 15 for hand in dealt_for("(1N)-2C"))


def test_completing_a_transfer_shows_no_length():
    assert any(hand.shape[HEARTS] < 4 for hand in dealt_for("1N-2D-2H"))


@pytest.mark.parametrize("words", ["Astro", "both majors or both minors", "a major"])
def test_words_that_give_no_shape_but_are_not_about_the_suit_are_not_dealt_as_natural(words):
    hands = dealt_for("(1N)-2C", system_of(f"(1N)-\n2C = {words}"))
    assert any(hand.shape[CLUBS] < 4 for hand in hands)


def test_a_promise_of_points_alone_leaves_the_shape_to_the_words():
    hands = dealt_for("(1N)-2C", system_of("(1N)-\n2C = both majors, 8-11 {~ hcp 8-11}"))
    assert all(min(hand.shape[SPADES], hand.shape[HEARTS]) >= 4 for hand in hands)
