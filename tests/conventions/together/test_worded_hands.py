"""Hands for calls that have only words, checked against what a club player means by them."""

import numpy as np
import pytest

from conventions.call import CALL, CLUBS, DIAMONDS, HEARTS, SPADES
from conventions.drills.syllabus import rule_named
from conventions.notation import read_auction, read_hand
from conventions.suggestions.guesses import breaks_words, described
from conventions.tables import compile_system
from conventions.together.aiming import boards_for_note, boards_for_rules
from conventions.together.fitting import Fitting
from conventions.together.positions import boards_from
from tests.conventions.tables.tools import at, system_of

CLUB = system_of(
    """
    1H = 4+ hearts, 11-19
      1N = 6-9, no fit
      2C = natural, 10+
      2N = Jacoby
      3H = limit raise
      4C = splinter
      4N = RKCB
        5C = 1 or 4
        5S = 2 with the queen
    1N = 12-14 balanced
      4C = Gerber
        4D = 0 or 4 aces
        4H = one ace
      4N = quantitative
    2S = weak two
      2N = Ogust
        3S = good hand, good suit
    2N = 20-22 balanced
      3D = transfer
      4N = quantitative
    3D = pre-empt
    3N = gambling
    """,
    "1N-(2H)-\nX = takeout",
)


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def dealt_for(system, auction, rng, count=20):
    fitting = Fitting(system, None, read_auction(auction))
    deals = fitting.deals(rng, count)
    assert len(deals) == count
    return [hands[fitting.made[-1].seat] for hands in deals]


def aces(hand):
    return sum("A" in suit for suit in hand.holdings)


def key_cards(hand):
    return aces(hand) + ("K" in hand.holdings[HEARTS])


def is_solid(suit):
    return suit.startswith("AKQ") and len(suit) >= 7


@pytest.mark.parametrize(
    ("auction", "suits"),
    [
        ("1H", lambda h: h.shape[HEARTS] == max(h.shape) and h.shape[SPADES] < 5),
        ("1H-1N", lambda h: h.shape[HEARTS] < 4),
        ("1H-2C", lambda h: h.hcp >= 10 and h.shape[CLUBS] == max(h.shape)),
        ("1H-2N", lambda h: h.hcp >= 13 and h.shape[HEARTS] >= 4),
        ("1H-3H", lambda h: 10 <= h.hcp <= 12 and h.shape[HEARTS] >= 4),
        ("1H-4C", lambda h: h.hcp >= 10 and h.shape[HEARTS] >= 4 and h.shape[CLUBS] <= 1),
        ("1H-4N", lambda h: h.hcp >= 17),
        ("1H-4N-5C", lambda h: key_cards(h) in (1, 4)),
        ("1H-4N-5S", lambda h: key_cards(h) == 2 and "Q" in h.holdings[HEARTS]),
        ("1N-4C", lambda h: h.hcp >= 19),
        ("1N-4C-4D", lambda h: aces(h) == 0),
        ("1N-4C-4H", lambda h: aces(h) == 1),
        ("1N-4N", lambda h: h.hcp in (19, 20) and min(h.shape) >= 2),
        ("2N-4N", lambda h: h.hcp in (11, 12)),
        ("2N-3D", lambda h: h.shape[HEARTS] >= 5),
        ("2S-2N", lambda h: h.hcp >= 14),
        ("2S-2N-3S", lambda h: 8 <= h.hcp <= 10 and h.holdings[SPADES][:2] in ("AK", "AQ", "KQ")),
        ("3D", lambda h: h.hcp <= 10 and h.shape[DIAMONDS] >= 7),
        ("3N", lambda h: is_solid(h.holdings[DIAMONDS]) or is_solid(h.holdings[CLUBS])),
        ("1N-(2H)-X", lambda h: h.hcp >= 8 and h.shape[HEARTS] <= 2 and max(h.shape) < 6),
    ],
)
def test_a_name_stands_for_its_usual_hand(auction, suits, rng):
    assert all(map(suits, dealt_for(CLUB, auction, rng)))


def test_the_words_of_a_later_call_outrank_what_is_usual_for_an_earlier_one(rng):
    system = system_of("1D = 4+♦\n  1S = 4+♠\n    1N = 12-14\n      3C = exactly 4♠, 6+♣")
    assert all(hand.shape[CLUBS] >= 6 for hand in dealt_for(system, "1D-1S-1N-3C", rng))


@pytest.mark.parametrize("words", ["not a splinter", "may be a splinter", "asks for a splinter"])
def test_a_name_that_is_denied_or_hedged_stands_for_nothing(words):
    position = at(system_of(f"1H = 5+ hearts\n  4C = {words}"), "1H")
    assert described(position, position.option(CALL["4C"])) is None


@pytest.mark.parametrize(
    "words",
    [
        "12-14 balanced, or clubs, or 18+",
        "12-14 balanced / 11-17 with clubs / 18+ any",
        "12-14 balanced\n      11-17, 5+ clubs\n      18+",
        "Polish:\n      a) 12-14 balanced\n      b) 5+ clubs\n      c) 18+, except with diamonds",
    ],
)
def test_a_hand_fits_one_of_the_alternatives_and_each_comes_up(words, rng):
    hands = dealt_for(system_of(f"1C! = {words}"), "1C", rng, 60)
    fits = [
        (12 <= h.hcp <= 14 and min(h.shape) >= 2, h.hcp >= 11 and h.shape[CLUBS] >= 5, h.hcp >= 18)
        for h in hands
    ]
    assert all(map(any, fits))
    assert {(True, False, False), (False, True, False), (False, False, True)} <= set(fits)


@pytest.mark.parametrize(
    ("row", "least"),
    [("2C = 23+ or any game force", 19), ("2C = game forcing", 19), ("1C! = our secret", 11)],
)
def test_an_opening_is_not_dealt_to_a_hand_that_is_far_too_weak(row, least, rng):
    assert min(hand.hcp for hand in dealt_for(system_of(row), row[:2], rng)) >= least


@pytest.mark.parametrize(
    ("other", "is_broken"), [("5-9 with diamonds", True), ("the Tuesday hand", False)]
)
def test_only_a_list_that_is_read_whole_can_be_broken(other, is_broken):
    position, hand = at(system_of(f"2C = 23+ or {other}"), ""), read_hand("AQ87.K876.A84.T2")
    option = position.option(CALL["2C"])
    assert not described(position, option).allows(hand)
    assert breaks_words(position, option, hand) == is_broken


def notes_of(responses, openings="1N = 12-14 balanced"):
    notes = [("openings", openings), ("responses", responses)]
    system, mistakes = compile_system([(slug, f"```bids\n{rows}\n```") for slug, rows in notes])
    assert not mistakes
    return system


def last_calls(dealt):
    return [board.script[-1].slug for board in dealt.boards]


def responses(system, count, rng):
    return boards_for_note(system, "responses", "Responses", read_auction(""), count, rng)


def test_a_convention_of_which_nothing_is_read_is_dealt_only_for_want_of_others(rng):
    unread = "1N-\n2S! = the gadget\n  3C = five clubs"
    some = responses(notes_of(f"{unread}\n2D = transfer"), 6, rng)
    assert set(last_calls(some)) == {"2D"}
    assert "Nothing is known" not in " ".join(some.caveats)
    only = responses(notes_of(unread), 2, rng)
    assert "Nothing is known of the hands that make your 2♠" in only.caveats[0]
    typed = boards_from(notes_of(unread), read_auction("1N-2S"), 1, rng).caveats
    assert typed[0] == only.caveats[0]
    assert "give 1NT no condition" in typed[1]


def test_a_rule_that_is_due_keeps_out_of_such_auctions_too(rng):
    openings = "1N = 12-14 balanced\n  2D = transfer\n  2H! = the gadget"
    system = notes_of("1N-2D/2H-\n3N = Top {hcp 14}", openings)
    dealt = boards_for_rules(system, [rule_named(system, "none 1N-2D 3N")], None, 6, rng)
    assert {board.script[2].slug for board in dealt.boards} == {"2D"}


def test_a_rare_convention_comes_up_less_often_than_a_common_one(rng):
    calls = last_calls(responses(notes_of("1N-\n2D = transfer\n4N = quantitative"), 32, rng))
    assert 0 < calls.count("4N") < calls.count("2D")


def test_a_hand_is_passed_over_if_another_calls_words_describe_it(rng):
    system = notes_of("1N-\n2D = transfer\n2H = transfer\n3N = to play")
    for board in boards_from(system, read_auction("1N-3N"), 12, rng).boards:
        assert max(board.hands[board.start.dealer.partner].shape[:2]) < 5


def test_a_broader_promise_does_not_take_every_hand_from_a_call(rng):
    suits = "\n".join(f"1{s} = 11-19 {{~ hcp 11-19, {s} 4+}}" for s in "CDHS")
    openings = f"{suits}\n1N = 12-14 balanced {{~ hcp 12-14, balanced}}"
    system = notes_of("1N-\n2D = transfer\n\n1H-\n2C = 10+ {~ hcp 10+}\n4C = splinter", openings)
    assert {"2D", "4C"} <= set(last_calls(responses(system, 24, rng)))


def test_a_major_that_the_words_leave_open_is_the_one_that_is_bid(rng):
    boards = boards_from(system_of("2H = weak, six-card major"), read_auction("2H"), 8, rng).boards
    assert [board.hands[board.start.dealer].shape[HEARTS] >= 6 for board in boards] == [True] * 8


def test_points_after_a_choice_of_suits_are_for_both():
    position = at(system_of("2D = Multi: 6+♥/6+♠ and 5–10 HCP or 22–24 BAL"), "")
    hands = described(position, position.option(CALL["2D"]))
    weak, sound = read_hand("84.KQJ832.J82.54"), read_hand("A4.KQJ832.AJ8.54")
    assert (hands.allows(weak), hands.allows(sound)) == (True, False)
