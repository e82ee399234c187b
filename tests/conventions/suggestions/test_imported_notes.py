"""Openings, conventions and misfits in a pair's own words, with and without promises read."""

import pytest

from conventions.editing.promises import with_promises
from conventions.notation import read_hand
from conventions.suggestions import suggest
from conventions.tables import compile_system
from conventions.together.dealing import too_few_openings
from tests.conventions.tables.tools import at, system_of

NATURAL = """
1C = 4+ clubs, 11-19
1D = 4+ diamonds, 11-19
1H = 4+ hearts, 11-19
  1N = 6-9
  4C = splinter
1S = 4+ spades, 11-19
1N = 12-14 balanced
  4C = Gerber
    4D = 0 or 4 aces
    4H = 1 ace
    4S = 2 aces
    4N = 3 aces
2C = 23+ or any game force
  2D = negative, 0-7
  2H = positive, five hearts
2D = weak two
2N = 20-22 balanced
  3C = Stayman
  3D = transfer
  3H = transfer to spades
3N = gambling, solid minor
"""
CLUB = """
1C! = 12-14 balanced, or 15+ with 5+ clubs, or 18+
  1D! = 0-6
    1H = 12-17, 4+ hearts
    1S = 12-17, 4+ spades
    1N = 18-20 balanced
    2N! = 24+, game forcing
1D = 11-17, 4+ diamonds, unbalanced
1H = 11-17, 5+ hearts
1S = 11-17, 5+ spades
1N = 15-17 balanced
2C = 11-14, 6+ clubs
"""


def both_ways(table):
    notes = [("notes", f"```bids{table}```")]
    return [compile_system(each)[0] for each in (notes, with_promises(notes)[0])]


NATURALS, CLUBS = both_ways(NATURAL), both_ways(CLUB)


def suggested(system, auction, hand):
    return suggest(at(system, auction), read_hand(hand))


def calls(systems, auction, hand):
    return {suggested(system, auction, hand).call.slug for system in systems}


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("", "K84.K983.KT8.A63", "1N"),
        ("", "K84.K9.KT8.AJ632", "1N"),
        ("", "K84.K983.AK8.A63", "1H"),
        ("", "AK4.AQ5.KQJ2.AJ4", "2C"),
        ("", "AK.AKQJ65.AKQ.72", "2C"),
        ("", "AKJ87.AKQ2.KJ2.4", "2C"),
        ("", "84.75.AKQ8765.J2", "3N"),
        ("2C", "432.J8765.32.432", "2D"),
        ("1H", "QJ75.96.AT84.J42", "1S"),
        ("2N-3D", "AQ4.K5.AKJ2.KJ43", "3H"),
        ("2N-3H", "AQ42.AK.AKJ2.J43", "3S"),
        ("2N-3D-3H", "432.J8765.32.432", "P"),
        ("2N-3C", "AQ42.AK.AKJ2.J43", "3S"),
        ("2N-3C", "AQ4.AK2.AKJ2.J43", "3D"),
        ("2N-3C-3D", "K432.Q876.Q32.32", "3N"),
        ("1N-4C", "KQ4.K52.QJ32.Q43", "4D"),
        ("1N-4C", "AQ4.K52.QJ32.J43", "4H"),
        ("1N-4C", "AQ4.A52.QJ32.J43", "4S"),
        ("1N-4C", "A54.A52.A432.J43", "4N"),
        ("1N-4C-4H", "KQ4.KQ3.KJ4.AJ32", "4N"),
        ("1N-4C-4N", "KQ4.KQ3.KQ4.AQJ2", "6N"),
        ("1N-4C-4H-4N", "AJ5.J52.AQ32.Q54", "P"),
        ("1H-4C", "Q54.KJ876.Q3.KQJ", "4H"),
    ],
)
def test_natural_notes(auction, hand, call):
    assert calls(NATURALS, auction, hand) == {call}


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("", "A876.K53.AJ.J874", "1C"),
        ("", "AQ5.AK5.KQ32.J43", "1C"),
        ("", "AKJ82.KQ92.A.Q73", "1C"),
        ("", "AK.AKQJ65.AKQ.72", "1C"),
        ("", "J4.KQ.AJ9542.QT3", "1D"),
        ("1C-1D", "AQ5.AK5.KQ32.J43", "1N"),
        ("1C-1D", "AK4.AQ5.KQJ2.AJ4", "2N"),
    ],
)
def test_a_club_with_several_meanings(auction, hand, call):
    assert calls(CLUBS, auction, hand) == {call}


@pytest.mark.parametrize("system", CLUBS)
def test_a_forced_hand_makes_a_call_that_it_fits_if_there_is_one(system):
    found = suggested(system, "1C-1D", "K54.Q5.K62.AJ852")
    assert found.call.slug == "2C"
    assert "does not fit" not in found.why


@pytest.mark.parametrize(
    "system", both_ways(CLUB.replace("    2N!", "    2C = 15+, 5+ clubs\n    2N!"))
)
def test_otherwise_it_makes_the_nearest_and_says_so(system):
    found = suggested(system, "1C-1D", "K54.Q5.K62.AQ852")
    assert found.call.slug == "2C"
    assert found.why.startswith("The hand does not fit")


GAPS = "\n1C = 16+\n1D = 11-15, 5+ diamonds\n1HS = 11-15, 5+ cards\n"


@pytest.mark.parametrize("system", both_ways(GAPS))
def test_a_sound_hand_that_fits_no_opening_makes_the_nearest_and_the_table_is_warned(system):
    found = suggested(system, "", "AQ4.K52.QJ32.J43")
    assert found.call.slug == "1D"
    assert found.why.startswith("The hand does not fit")
    assert too_few_openings(system)


def test_notes_that_open_every_sound_hand_get_no_warning():
    assert not any(map(too_few_openings, [*NATURALS, *CLUBS]))


def test_an_opening_whose_words_cannot_be_read_is_the_one_that_is_left():
    system = system_of("1C! = the usual\n1D = 11-17, 5+ diamonds\n1HS = 11-17, 5+ cards")
    assert calls([system], "", "AQ4.K52.QJ32.J43") == {"1C"}


def test_a_very_strong_hand_prefers_the_strong_opening_to_an_unlimited_suit():
    systems = both_ways("\n1H = 11+, 5+ hearts\n2C = any game force\n")
    assert calls(systems, "", "AK.AKQJ65.AKQ.72") == {"2C"}
    assert calls(systems, "", "A4.AKJ65.K432.72") == {"1H"}


def test_notrump_with_only_a_range_is_opened_on_a_balanced_hand():
    assert calls(both_ways("\n1N = 12-14\n"), "", "AQ4.K52.QJ32.J43") == {"1N"}


def test_a_promise_in_points_does_not_open_on_shape_alone():
    system = system_of("1S = Natural {~ points 10+, S 5+}")
    assert calls([system], "", "KJ852.4.KT432.72") == {"P"}
    assert calls([system], "", "KJ852.4.AKJ32.72") == {"1S"}


def test_a_good_hand_responds():
    opening = "\n1H = 11-17, 5+ hearts\n  3N! = 12-15, 4333\n"
    hand = "T3.A2.AKJ83.QJ83"
    assert calls(both_ways(f"{opening}  2D = natural, FG\n"), "1H", hand) == {"2D"}
    assert "P" not in calls(both_ways(f"{opening}  2CD! = relay\n"), "1H", hand)


ARTIFICIAL = both_ways("""
1D = 3+ diamonds, 12-21
  1S = 4+ cards, 6+ points
1S = five-card major, 12-21
  1N = 6-12
    2C = Gazzilli, one of: 4+ clubs, or 17+
      2D = relay
      2H = 5+♥, no interest in playing 3♣ opposite variant 1
  2N = Jacoby, game forcing
    3D = singleton or void
2D = Multi
  2H = relay
    2S = weak two in spades
    2N = 22-24 balanced
  2N = relay, STR
  3C = to play, short ♥
""")


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("2D", "Q985.J9.KQ74.A76", "2H"),
        ("2D", "T4.7.K73.KQJ9753", "3C"),
        ("2D-2H", "84.KQJ832.J82.54", "P"),
        ("2D-2H", "KQJ832.84.J82.54", "2S"),
        ("1S-1N-2C", "7.Q84.KJ95.Q9763", "2D"),
        ("1S-2N-3D", "QJT6.K.AQJT62.63", "4S"),
    ],
)
def test_an_artificial_call_gets_a_reply_that_suits_the_hand(auction, hand, call):
    assert calls(ARTIFICIAL, auction, hand) == {call}


def test_opener_does_not_pass_a_new_suit_that_has_a_promise():
    assert "P" not in calls(ARTIFICIAL, "1D-1S", "K83.Q97.AJ95.Q82")
