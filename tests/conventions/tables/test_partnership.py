"""Tags, promises, terms for both hands, and key cards with an agreed suit."""

import numpy as np
import pytest

from conventions.auction import EAST, WEST
from conventions.audit import audit_notes
from conventions.deals.checking import Verdict, replay
from conventions.deals.estimates import ruled_out
from conventions.formats.bboalert.export import write_bboalert
from conventions.notation import read_auction, read_hand
from conventions.summary import summary_of
from tests.conventions.tables.tools import at, bid, meanings, mistakes_in, system_of

SPADES = """
    1S = Five cards {hcp 12-21, S 5+}
      2C = Clubs {hcp 13+, C 4+, game forcing}
        2S = Waiting {any}
          P = Tired {hcp 13}
          4S = {fit, to play}
      2S = Raise {hcp 6-9, fit}
      3S = Limit raise {hcp 10-12, fit 9+, invitational}
      1N = Dustbin {hcp 6+, forcing}
        P = Minimum {hcp 12}
        2S = Six cards {S 6+}

    1S-1N-(2H)-
    P = Nothing {any}

    invitation-
    game = Accepts {combined 24+, to play}
    P = Declines {any}
"""


def verdict(system, auction, west, east):
    hands = {WEST: read_hand(west), EAST: read_hand(east)}
    return replay(system, read_auction(auction), hands)


def test_partner_passes_a_call_that_is_to_play():
    system = system_of(SPADES)
    assert meanings(system, "1S-2C-2S")["4S"] == "To play"
    assert bid(system, "1S-2C-2S-4S", "AQ432.K32.K32.32") == "P"
    assert bid(system, "1S-2C-2S-4S-(5H)", "AQ432.K32.K32.32") is None


def test_nobody_passes_a_force_unless_they_come_in():
    system = system_of(SPADES)
    assert bid(system, "1S-1N", "AQ432.K32.K32.32") is None
    assert bid(system, "1S-1N-(2H)", "AQ432.K32.K32.32") == "P"
    assert at(system, "1S-1N").remarks == ["1NT is forcing, so you may not pass."]
    found = verdict(system, "1S-1N-P", "AQ432.K32.K32.32", "5.QJ54.AJ54.7654")
    assert found.verdict is Verdict.LEFT
    assert "drops a force" in str(found)


@pytest.mark.parametrize(
    ("auction", "is_forced"),
    [
        ("1S-2C-2S", True),
        ("1S-2C-2S-3S", True),
        ("1S-2C-2S-3N", False),
        ("1S-2C-2S-4C", True),
        ("1S-2C-(2H)", False),  # Partner has another turn.
        ("1S-2C-(2H)-P", True),
        ("1S-2C-(2H)-X", False),
        ("1S-2C-2S-3N-4C", False),
    ],
)
def test_a_game_force_lasts_until_game(auction, is_forced):
    assert at(system_of(SPADES), auction).is_forced == is_forced


def test_a_call_with_one_forcing_meaning_is_forcing_and_with_one_to_play_is_not_passed():
    system = system_of("1C = Weak {hcp 12-14, to play}\n1C = Strong {hcp 18+, game forcing}")
    assert at(system, "1C").is_forced
    assert not at(system, "1C-1D").is_forced


def test_one_table_answers_every_invitation_that_has_no_answers():
    system = system_of(SPADES, "1H-3H-\nP = Never\n\n1H-\n3H = Invites {invitational}")
    assert bid(system, "1S-3S", "AQ432.K32.KQ2.32") == "4S"  # 14 opposite 10.
    assert bid(system, "1S-3S", "AQ432.K32.KJ2.32") == "P"
    assert meanings(system, "1H-3H") == {"P": "Never"}


@pytest.mark.parametrize("alert", ["", "!"])
def test_a_game_try_is_declined_in_the_agreed_suit(alert):
    system = system_of(SPADES, f"1S-2S-\n3C{alert} = Try {{hcp 16-17, invitational}}")
    assert meanings(system, "1S-2S-3C")["3S"] == "Declines"
    assert bid(system, "1S-2S-3C", "K87.J32.K843.765") == "3S"
    assert bid(system, "1S-2S-3C-3S", "AQ432.2.AQ2.KJ32") == "P"


def test_a_table_that_only_bids_game_does_not_answer_a_slam_invitation():
    assert meanings(system_of(SPADES, "1N-4N = Invites {invitational}"), "1N-4N") == {}


def test_a_call_that_earlier_calls_rule_out_is_known_to_be_never_made():
    position = at(system_of(SPADES, "1S-2S-3C-\n3N = a {hcp 12+}\n4S = b {hcp 9}"), "1S-2S-3C")
    ruled = ruled_out(position, [option.call for option in position.options])
    assert [call.slug for call in ruled] == ["3N"]


def test_the_audit_finds_a_passed_force_and_one_with_no_answer():
    found = audit_notes({"a": "```bids\n1C = Strong {forcing}\n1D = x {forcing}\n  P = No\n```"})
    assert [(each.line, each.text) for each in found] == [
        (4, "No hand passes by this row, since 1♦ is forcing."),
        (2, "1♣ is forcing, but the notes have no call here."),
        (3, "1♦ is forcing, but the notes have no call here."),
    ]


def test_a_summary_gives_the_tag_unless_the_words_do():
    position = at(system_of("1C = Strong {hcp 16+, forcing}\n2C = GF {game forcing}"), "")
    strong, game_force = (summary_of(position, option).text for option in position.options)
    assert strong.startswith("Strong: 16+ HCP")
    assert "forcing" in strong
    assert game_force == "GF"


def test_a_defined_name_keeps_its_meaning_and_an_at_sign_stays_a_link():
    system = system_of(
        """
        #DEFINE invitational {hcp 8-9}
        #DEFINE fit {S 4+}
        #DEFINE maximum {hcp 20+}
        #DEFINE theirs {C 6+}
        #DEFINE combined {D 6+}
        1C = a @to-play {invitational}
        1D = b {fit, maximum}
        1H = c {theirs or combined}
        """
    )
    assert bid(system, "", "A432.K32.Q32.432") == "1C"
    assert bid(system, "", "AKQ2.AK2.A32.432") == "1D"
    assert bid(system, "", "32.32.765432.432") == "1H"
    assert meanings(system, "1C") == {}


@pytest.mark.parametrize(
    ("condition", "rule"),
    [
        ("fit", "3+ ♠"),
        ("fit 9+", "4+ ♠"),
        ("fit H", "8+ ♥"),
        ("fit S 8", "exactly 3 ♠"),
        ("combined 25+", "13+ HCP"),
        ("combined hcp 23-24", "11–12 HCP"),
        ("at best 25+", "10+ HCP"),
        ("combined 10+, partner's suit 2+", "2+ ♠"),
        ("stopper theirs, their suit 2-3", "a ♦ stopper, 2–3 ♦"),
        ("has theirs A or top partners 2+", "the ♦A or 2+ of ♠AKQ"),
    ],
)
def test_a_term_becomes_figures_from_what_partner_has_shown(condition, rule):
    system = system_of(f"1S = Limited {{hcp 12-15, S 5+}}\n\n1S-(2D)-\n2N = x {{{condition}}}")
    (option,) = at(system, "1S-(2D)").options
    assert option.readings[0].condition.describe() == rule


def test_a_fit_is_in_partners_suit_unless_the_call_names_its_own():
    system = system_of(
        "1H = Five {H 5+}\n\n1H-(1S)-\ncue = a {fit}\n3C = b {fit}\n4C! = c {fit 9+}\nX = d {fit}"
    )
    rules = [option.readings[0].condition.describe() for option in at(system, "1H-(1S)").options]
    assert rules == ["3+ ♥", "3+ ♥", "8+ ♣", "4+ ♥"]


def test_a_maximum_is_of_the_range_shown_in_this_auction():
    system = system_of(
        """
        1N = Weak {hcp 12-14}
          2N = Invites {hcp 11-12}
            3N = Accepts {maximum}
            P = Declines {minimum}

        (1C)-
        1N = Strong {hcp 15-18}
          #SYSTEM ON
        """
    )
    hands = "AQ32.K32.K32.432", "AQ32.K32.KJ2.432", "AQ32.K32.KQ2.432"  # 12, 13 and 14.
    assert [bid(system, "1N-2N", hand) for hand in hands] == ["P", None, "3N"]
    hands = "AQ32.K32.KQ2.Q32", "AQ32.K32.KQ2.K32"  # 16 and 17.
    assert [bid(system, "(1C)-1N-2N", hand) for hand in hands] == ["P", "3N"]


def test_partners_strength_allows_for_the_seat_and_for_earlier_rows():
    system = system_of(
        "1N = Strong {hcp 15+}\n1S = a {hcp 12+}\n#SEAT 3\n1S = b {hcp 9+}",
        "1S-\n3N = Game {combined 25+}\n2N = Hope {at best 25+}",
    )
    assert bid(system, "1S", "A32.KQ32.KJ2.432") == "3N"  # 13 opposite 12.
    assert bid(system, "P-1S", "A32.KQ32.KJ2.432") == "2N"  # Opposite 9 to 14.
    assert bid(system, "1S", "A32.KQ32.J32.432") is None  # 10 opposite 14 at most.
    assert "13+ HCP" in write_bboalert("x", system)
    assert "16+ HCP" in write_bboalert("x", system)


PROMISES = (
    "1N = Strong {~ hcp 15-17, balanced}\n1S = Spades {hcp 12+, S 5+}\n2C = {promises hcp 22+}"
)


def test_a_promise_narrows_and_takes_no_hands():
    system = system_of(PROMISES)
    assert bid(system, "", "AQ432.K32.KJ2.K2") == "1S"
    shown = at(system, "1N").inference(WEST)
    assert shown.ranges.hcp == (15, 17)
    dealt = shown.sample(np.random.default_rng(1), 200, None)
    hands = [dealt.hand(index) for index in range(len(dealt))]
    assert {hand.hcp for hand in hands} == {15, 16, 17}
    assert any(hand.shape[0] == 5 for hand in hands)
    position = at(system, "")
    assert summary_of(position, position.options[1]).text == "Strong: 15–17 HCP, balanced"


@pytest.mark.parametrize(
    ("auction", "west", "expected"),
    [
        ("1N", "AQ432.K32.KJ2.K2", Verdict.WITHIN),
        ("1S", "AQ432.K32.KJ2.K2", Verdict.WITHIN),
        ("1N", "AQ32.K32.KJ2.K32", Verdict.WITHIN),
        ("1N", "AQ32.K32.KJ2.432", Verdict.MISFIT),
        ("1N", "AQ432.K32.KJ2.32", Verdict.LEFT),
    ],
)
def test_a_call_whose_promise_a_hand_keeps_is_never_wrong(auction, west, expected):
    assert verdict(system_of(PROMISES), auction, west, "765.7654.765.765").verdict is expected


KEY_CARDS = """
    #USE keycard trumps=agreed answers=1430

    1M = Five cards {M 5+}
      2N! = Forcing raise {M 4+}
      4N! = Key cards {M 3+, hcp 19+}

    1N = Balanced {balanced}
      4N = Invites {hcp 16, invitational}
"""
TWO_ACES = "KQ432.A32.A32.32"  # With the ♠KQ.


@pytest.mark.parametrize(
    ("auction", "answer"),
    [
        ("1D-1S-2S-4N", "5D"),  # Three, with the ♠K.
        ("1H-2N-4N", "5H"),  # Two, with no ♥Q.
        ("1S-4N", "5D"),  # The ask's own condition shows the fit.
        ("1S-2D-3D-3S-4N-(X)", "5D"),  # A major before a minor.
        ("1D-1S-2C-4N", None),
        ("1N-4N", None),
        ("1D-2D-3N-4N", None),
        ("1D-1S-2S-4N-(5C)", None),
    ],
)
def test_key_cards_follow_from_an_agreed_suit(auction, answer):
    assert bid(system_of(KEY_CARDS), auction, TWO_ACES) == answer


def test_key_cards_are_offered_only_where_a_suit_is_agreed_and_only_if_the_notes_say_so():
    assert "key cards" in meanings(system_of(KEY_CARDS), "1D-1S-2S")["4N"].lower()
    assert meanings(system_of(KEY_CARDS), "1D-1S-2C") == {}
    assert meanings(system_of("1D = Natural"), "1D-1S-2S-4N") == {}
    assert bid(system_of("#USE keycard trumps=last"), "1D-1S-2C-4N", TWO_ACES) == "5H"


def test_written_answers_and_other_asks_stand_before_the_agreed_suit():
    system = system_of(KEY_CARDS, "1S-2S-4N-\n5C = Ours {any}\n\n1H-2H-\n#USE keycard trumps=none")
    assert meanings(system, "1S-2S-4N") == {"5C": "Ours"}
    assert meanings(system, "1H-2H-4N")["5H"] == "Two aces"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("1C = x {forcing, to play}", "cannot be both forcing and to play"),
        ("1H-\n#USE keycard trumps=agreed", "write it once"),
        ("#USE keycard trumps=agreed\n#USE keycard trumps=last", "already agreed"),
        ("(1C) = x {forcing}", "takes no tag"),
        ("1C = x {~}", "a term is missing"),
    ],
)
def test_a_mistake_has_its_cause(table, cause):
    ((_, found),) = mistakes_in(table)
    assert cause in found
