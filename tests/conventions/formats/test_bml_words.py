"""BML's rows in words become terms of notes, calls or links, or are listed with what to type."""

import pytest

from conventions.formats.imports.result import Trouble
from conventions.notation import read_auction
from tests.conventions.formats.test_bml_import import after, read, system_of
from tests.conventions.formats.test_bml_meanings import listed

UNREAD, CLASH, DOUBT = Trouble
NOTRUMP = "1N = 15-17\n  2C = Stayman\n    2D = none\n  2D = transfer to !h\n\n"


def meaning_it(imported, auction):
    return " ".join(call for call, meaning in after(imported, auction).items() if meaning == "it")


def lines(imported):
    return [line.strip() for line in imported.notes[0].body.splitlines()]


@pytest.mark.parametrize(
    ("auction", "typed", "term", "calls"),
    [
        ("1H-(1S)", "cue", "cue", "2S"),
        ("1H-(1S)", "Cue-bid", "cue", "2S"),
        ("1H-(1S)", "jump-cue", "jump cue", "3S"),
        ("1H-(2C)", "NewSuit", "new suit", "2D 2S"),
        ("1H-(2C)", "newJump", "jump new suit", "3D 3S"),
        ("1H-(2C)", "raise", "raise", "2H"),
        ("1H-(2C)", "jumpRaise", "jump raise", "3H"),
        ("1H-(2C)", "NT", "notrump", "2N"),
        ("1H-(2C)", "3new", "3D/3S", "3D 3S"),
        ("1H-(2C)", "4raise", "4H", "4H"),
        ("1H-(2C)", "2/3H", "2H/3H", "2H 3H"),
        ("1H-(2C)", "3CDotherM", "3C", "3C 3D 3S"),
        ("1H-(2C)", "next", "1step", "2D"),
        ("1H-(2C)", "7H+", "bid from 7H", "7H 7S 7N"),
        ("1H-(2C)", "suit up to 2S", "suit up to 2S", "2D 2S"),
        ("1H-2H", "game", "game", "4H"),
        ("1D-1S-2C", "3original", "3D", "3D"),
        ("1D-1S-2C", "4th suit", "new suit", "2H"),
        ("7D", "..", "bid", "7H 7S 7N"),
    ],
)
def test_a_word_with_one_sense_becomes_a_term_and_is_not_listed(auction, typed, term, calls):
    imported = read(f"{auction}-\n{typed} = it")
    assert meaning_it(imported, auction) == calls
    assert f"{term} = it" in lines(imported)
    assert listed(imported) == []


@pytest.mark.parametrize(
    ("text", "auction", "calls"),
    [
        ("1N-2D = transfer to !h\n  (2S)\n    raise = it", "1N-2D-(2S)", "3H"),
        ("1N-2D = 5+ hearts\n  (2S)\n    new = it", "1N-2D-(2S)", "3C 3D"),
        ("1N-(2D) = !h transfer\n  cue = it", "1N-(2D)", "2H"),
        ("(1H)-P-(2C) = Drury\n  cue = it", "(1H)-P-(2C)", "2H"),
        ("(1D)-P-(1S)\n  cue = it", "(1D)-P-(1S)", "2D 2S"),
        ("1C-(2C) = both majors\n  cueHi = it", "1C-(2C)", "2S"),
        ("1H-(2N) = minors\n  cueLow = it", "1H-(2N)", "3C"),
        ("1C = 16+, any shape\n  (1S)\n    new = it", "1C-(1S)", "2C 2D 2H"),
        ("1C-(4H)\n  game = it", "1C-(4H)", "4S 5C 5D"),
        ("1H\n  jump = it", "1H", "2S 3C 3D"),
        ("(1C)-X\n  !d/!h = it", "(1C)-X", "1D 1H"),
        ("1N\n  (2C both majors)\n    X = it", "1N-(2C)", "X"),
        ("(1x)-1N-(X)\n  2x = natural\n    3x = it", "(1H)-1N-(X)-2S", "3S"),
        ("(1x)\n  1x = it", "(1D)", "1H 1S"),
        ("1HS-2HS\n  2N = it", "1S-2S", "2N"),
    ],
)
def test_a_reading_that_was_picked_is_listed_as_a_doubt(text, auction, calls):
    imported = read(text)
    assert meaning_it(imported, auction) == calls
    assert {trouble for _, trouble in listed(imported)} == {DOUBT}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1H-3H\n  cue = it", "the other side has shown no known suit; write the calls out"),
        ("1C-(2C) = two-suiter\n  new = it", "the suits that 2♣ shows are not known"),
        ("1H-2C = Drury\n  raise = it", "2♣ is not known to show just one suit"),
        ("1N-2D = transfer\n  jump = it", "may be in the suit that partner has shown"),
        ("1H-3H\n  accept = it", "not known to be a transfer"),
        ("1H-(1S)\n  new suits are forcing", "put = between"),
        ("1H-(1S)\n  break = it", "or a word such as cue"),
        ("1H-(1S)\n  system on", "no table here to link to"),
        ("1H = five\nothers = it", "needs an auction"),
    ],
)
def test_a_word_with_no_clear_sense_stays_text_and_says_what_to_type(text, cause):
    imported = read(f"{text}\n\n7N = all")
    assert listed(imported) == [(2, UNREAD)]
    assert cause in imported.unread[0].cause
    assert f"> {text.splitlines()[1].strip()}" in lines(imported)


@pytest.mark.parametrize("row", ["2x = Michaels", "2X = !TRF, 5+ cards", "2X = natural"])
def test_x_stays_their_suit_unless_the_words_say_otherwise(row):
    assert list(after(read(f"(1X)-\n{row}"), "(1H)")) == ["2H"]


def test_a_pair_that_a_heading_repeats_is_one_suit():
    assert after(read("1HS-2HS-\n2N = ask"), "1S-2H") == {}


def test_a_general_row_takes_no_call_of_another_row_nor_gives_it_replies():
    imported = read(
        "1H-(1S)-\nothers = rest\n  P = content\nnew = natural\n2C = clubs\ncue = raise\n\n"
        "1H-(1S)-2N = four trumps"
    )
    found = after(imported, "1H-(1S)")
    assert [found[call] for call in ("1N", "2C", "2D", "2S", "2N")] == [
        *("rest", "clubs", "natural", "raise", "four trumps")
    ]
    assert after(imported, "1H-(1S)-1N") == {"P": "content"}
    assert not any(after(imported, f"1H-(1S)-{call}") for call in ("2C", "2D", "2S", "2N"))
    assert listed(imported) == []


def test_any_adds_to_an_exact_table_and_other_leaves_it_alone():
    text = "1H-({})-\nX = takeout\n2N = raise\n\n1H-(1S)-\nX = hearts"
    assert after(read(text.format("any")), "1H-(1S)") == {"X": "hearts", "2N": "raise"}
    assert after(read(text.format("other")), "1H-(1S)") == {"X": "hearts"}
    assert after(read(text.format("other")), "1H-(2C)") == {"X": "takeout", "2N": "raise"}


def test_below_any_an_exact_row_outranks_a_variable_above_it():
    imported = read("1H-(overcall)-\n3x = fit jump\n3S = splinter")
    assert after(imported, "1H-(2C)") == {"3D": "fit jump", "3S": "splinter"}


def test_rows_in_words_may_be_spaced_and_lack_their_equals():
    imported = read("1♥ - (overcall) -\nJump raise: weak\nNew suit  forcing\n7N+ all")
    assert after(imported, "1H-(2C)") == {
        "2D": "forcing",
        "2S": "forcing",
        "3H": "weak",
        "7N": "all",
    }


def test_others_is_listed_if_it_may_take_the_call_of_a_row_that_is_not_understood():
    assert listed(read("1H-3H-\ncue = control\nothers = natural")) == [(2, UNREAD), (3, DOUBT)]


def test_a_dash_before_a_word_sets_off_a_meaning():
    assert after(read("1H-(1S)-\n2S - cue\n4H - game"), "1H-(1S)") == {"2S": "cue", "4H": "game"}


def test_higher_starts_above_the_rows_over_it():
    assert meaning_it(read("6N-\n7D = one\nhigher = it"), "6N") == "7H 7S 7N"


def test_a_second_defence_to_one_call_is_not_mixed_with_the_first():
    imported = read("1N\n  (2D multi)\n    2H = stopper\n  (2D) = natural\n    X = takeout")
    assert after(imported, "1N-(2D)") == {"X": "takeout"}
    assert listed(imported) == [(2, UNREAD)]


def test_replies_that_notes_have_no_word_for_are_written_out_up_to_game():
    imported = read(NOTRUMP + "1N-2D-(bid)-\nX = penalty\naccept = fit")
    assert after(imported, "1N-2D-(2S)") == {"X": "penalty", "3H": "fit"}
    assert after(imported, "1N-2D-(5C)") == {"X": "penalty"}
    assert listed(imported) == [(6, DOUBT)]


@pytest.mark.parametrize(
    ("text", "auction", "link"),
    [
        ("1N-(X)-\nothers = Systems on.", "1N-(X)", "#SYSTEM ON"),
        ("1N-(X) = system on", "1N-(X)", "#SYSTEM ON"),
        ("1N-(X)\n  [1N system on](#Notrump)", "1N-(X)", "#SYSTEM ON"),
        ("1N-(X)-\nany = ignore the double", "1N-(X)", "#SYSTEM ON"),
        ("(1H)-\n1N = 15-18, system on", "(1H)-1N", "#SYSTEM ON"),
        ("1C-1D-1N-\nany = as after 1NT", "1C-1D-1N", "#AS AFTER 1N"),
    ],
)
def test_system_on_becomes_a_link(text, auction, link):
    imported = read(NOTRUMP + text)
    assert link in lines(imported)
    assert after(imported, auction) == {"2C": "Stayman", "2D": "transfer to ♥"}
    assert after(imported, f"{auction}-2C") == {"2D": "none"}
    assert listed(imported) == []


def test_system_on_after_a_suit_overcall_is_not_the_system_of_that_opening():
    imported = read("1H-2C = game force\n\n(1C)-1H-2C = raise\n\n(1C)-1H-(X)-\nothers = system on")
    assert after(imported, "(1C)-1H-(X)") == {"2C": "raise"}


@pytest.mark.parametrize(
    "text",
    [
        "1N-(X) = system off",
        "1N-(X) = no system on",
        "1N-(X) = two-suited system",
        "1C-1D-2N = as after 1NT",
        "1N-(X)-\n2C = clubs, system on",
        "1N-(X)-\n2D+ = system on",
    ],
)
def test_no_link_is_made_where_it_would_bring_the_wrong_calls(text):
    assert not any(line.startswith("#") for line in lines(read(NOTRUMP + text)))


def test_links_in_a_circle_are_listed_and_the_notes_compile():
    imported = read("1C-2N = as after 1D-2N\n  3C = one\n\n1D-2N = as after 1C-2N\n  3D = two")
    assert "circle" in imported.unread[0].cause
    assert after(imported, "1C-2N")["3C"] == "one"


def test_words_that_stand_for_too_many_auctions_stay_text():
    imported = read("1C = one\n\n1C-(any)-any-(any)-any = many\n\n1C-(1H)-\ncue = raise")
    assert listed(imported) == [(3, UNREAD)]
    assert "too many" in imported.unread[0].cause
    assert after(imported, "1C-(1H)") == {"2H": "raise"}


def test_an_alert_and_a_seat_stay_with_a_word():
    system = system_of(read("#SEAT 34\n\n1H-(1S)-\ncue = !raise {hcp 10+}"))
    (option,) = system.options(read_auction("P-(P)-1H-(1S)"))
    assert (option.alert, option.meaning) == (True, "raise {hcp 10+}")
    assert not system.options(read_auction("1H-(1S)"))
