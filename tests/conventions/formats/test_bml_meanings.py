"""An imported call means what its author meant, or its line is listed."""

import pytest

from conventions.formats.imports.result import Trouble
from conventions.notation import read_auction
from tests.conventions.formats.test_bml_import import after, read, system_of

UNREAD, CLASH, DOUBT = Trouble


def listed(imported):
    return [(unread.line, unread.trouble) for unread in imported.unread]


@pytest.mark.parametrize(
    ("later", "line"), [("1D-\n1S = later", 5), ("1m-1S = later", 4), ("1D-1HS = later", 4)]
)
def test_the_first_definition_stands_and_the_later_is_listed_and_kept(later, line):
    imported = read(f"1m-\n1M = four M\n\n{later}\n  1N = reply")
    assert after(imported, "1D") == {"1H": "four ♥", "1S": "four ♠"}
    assert after(imported, "1D-1S") == {"1N": "reply"}
    assert listed(imported) == [(line, CLASH)]
    assert "from line 2" in imported.unread[0].cause
    assert "later" in imported.notes[0].body


def test_only_a_repeat_in_other_words_is_a_clash():
    imported = read("1N = weak\n\n1N = weak\n\n1N\n\n1N = strong")
    assert (after(imported), listed(imported)) == ({"1N": "weak"}, [(7, CLASH)])


def test_a_clash_where_a_seat_and_a_vulnerability_overlap_is_listed():
    imported = read("#SEAT 12\n1N = weak\n\n#SEAT 0\n#VUL Y0\n1N = strong")
    assert (after(imported, "", "we"), listed(imported)) == ({"1N": "weak"}, [(6, CLASH)])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("2C = strong\n2X = weak\n  2N = ask", []),
        ("2X = weak\n  2N = ask\n2C = strong", [(1, CLASH)]),
    ],
)
def test_a_call_named_beside_a_variable_takes_neither_its_meaning_nor_its_replies(text, lines):
    imported = read(text)
    assert after(imported) == {"2C": "strong", "2D": "weak", "2H": "weak", "2S": "weak"}
    assert (after(imported, "2C"), after(imported, "2H")) == ({}, {"2N": "ask"})
    assert listed(imported) == lines


@pytest.mark.parametrize(
    ("text", "auction", "calls", "doubts"),
    [
        ("1C = 17+, any shape\n  2m = x", "1C", "2C 2D", 0),
        ("1C-\n2X = x\n\n1C = strong", "1C", "2C 2D 2H 2S", 0),
        ("1C! = mocny\n  2X = x", "1C", "2C 2D 2H 2S", 0),
        ("2N-3C-3D-\n4X = x", "2N-3C-3D", "4C 4D 4H 4S", 0),
        ("1N-2D = transfer\n  2H\n    3m = x", "1N-2D-2H", "3C 3D", 0),
        ("(1C) = strong\n  2m = x", "(1C)", "2C 2D", 0),
        ("1C = strong\n\n1C-(2m)-\nD = x", "1C-(2C)", "X", 0),
        ("1H-\n2X = x", "1H", "2C 2D 2S", 0),
        ("1C = 3+!c\n  2X = x", "1C", "2D 2H 2S", 0),
        ("1C = mocny\n  2X = x", "1C", "2D 2H 2S", 1),
        ("1C = mocny\n  2m = x", "1C", "2C 2D", 1),
        ("(1H)-\n2M = x", "(1H)", "2S", 1),
        ("1D = natural\n  3m = limit raise", "1D", "3D", 1),
        ("1S-1N-2CD-\n3m = x", "1S-1N-2C", "3C", 1),
        ("1S-1N-2CD-\n3om = x", "1S-1N-2C", "3D", 0),
        ("1H-\n3oM = x", "1H", "3S", 0),
    ],
)
def test_a_variable_stands_for_the_calls_that_its_author_meant(text, auction, calls, doubts):
    imported = read(text)
    assert list(after(imported, auction)) == calls.split()
    assert [unread.trouble for unread in imported.unread] == [DOUBT] * doubts


def test_a_variable_that_is_written_out_stays_bound_in_the_rows_below():
    imported = read("1C = strong\n  2m! = 5+m\n    3om = 4+om\n    3m = raise\n    cue = odd")
    assert after(imported, "1C") == {"2C": "5+♣", "2D": "5+♦"}
    assert after(imported, "1C-2C") == {"3C": "raise", "3D": "4+♦"}
    assert after(imported, "1C-2D") == {"3C": "4+♣", "3D": "raise"}
    assert all(option.alert for option in system_of(imported).options(read_auction("1C")))
    assert listed(imported) == [(5, UNREAD)]


def test_a_row_whose_skipped_calls_all_have_other_rows_is_listed_and_kept():
    imported = read("1N-2C-2D-\n3m = minor\n\n1N-2C-2D-3CD = other")
    assert after(imported, "1N-2C-2D") == {"3C": "other", "3D": "other"}
    assert listed(imported) == [(2, CLASH)]
    assert "minor" in imported.notes[0].body


def test_a_skipped_call_never_displaces_a_row_of_its_own():
    imported = read("1C = strong\n  2m = natural\n\n1C-2C = majors")
    assert (after(imported, "1C"), listed(imported)) == ({"2C": "majors", "2D": "natural"}, [])


@pytest.mark.parametrize(
    "rows",
    [
        "  3C! ask\n      3D! none\n        3N end",
        "  3C ask\n     3D none\n       3N end",
        "  3C = ask\n       3D = none\n         3N = end",
        "  3C ask\n     3D none\n        3N end",
        "  3C = ask\n       3D = none\n            3N = end",
    ],
)
def test_a_call_in_the_column_of_the_meaning_above_is_a_call(rows):
    imported = read(f"2N strong\n{rows}")
    assert after(imported, "2N") == {"3C": "ask"}
    assert after(imported, "2N-3C") == {"3D": "none"}
    assert after(imported, "2N-3C-3D") == {"3N": "end"}
    assert all(unread.trouble is DOUBT for unread in imported.unread)


@pytest.mark.parametrize(
    ("text", "replies", "lines"),
    [
        ("1N 15-17\n   2C ask", {"2C": "ask"}, [(2, DOUBT)]),
        ("1N = 15-17\n     2C = ask", {"2C": "ask"}, [(2, DOUBT)]),
        ("1N = 15-17\n     2C ask", {}, [(2, DOUBT)]),
        ("1N = 15-17\n     5M possible", {}, []),
        ("1N  15-17, may have\n    5M or 6m", {}, [(2, DOUBT)]),
        ("1N = 15-17, may have\n  5M or 6m", {}, [(2, DOUBT)]),
    ],
)
def test_a_line_that_could_be_a_call_or_more_meaning_is_listed(text, replies, lines):
    imported = read(text)
    assert (after(imported, "1N"), listed(imported)) == (replies, lines)


@pytest.mark.parametrize(
    ("written", "meaning", "alert"),
    [
        ("!S/T, 5+!d", "S/T, 5+♦", True),
        ("!(R) asks", "(R) asks", True),
        ("!5+ spades", "5+ spades", True),
        ("!6!c", "6♣", True),
        ("!cue", "cue", True),
        ("! odd", "odd", True),
        ("!!d", "♦", True),
        ("!hs and a minor", "♥s and a minor", False),
        ("!dKQ", "♦KQ", False),
        ("weak or !S/T", "weak or ! S/T", False),
    ],
)
def test_a_meaning_starts_with_an_alert_or_with_a_lower_case_suit(written, meaning, alert):
    (option,) = system_of(read(f"2C = {written}")).options(read_auction(""))
    assert (option.meaning, option.alert) == (meaning, alert)


@pytest.mark.parametrize(
    ("text", "line", "trouble"),
    [
        ("1N 2C = Stayman", 2, UNREAD),
        ("2H or 2S = weak", 2, UNREAD),
        ("1N-2C = Stayman\n2D = no major", 3, DOUBT),
        ("* 1N-2C\n2D = no major", 3, DOUBT),
        ("1N = weak\n    2C = ask\n     2D = transfer", 4, DOUBT),
        ("\n- 5C = one key card", 3, DOUBT),
        ("2D = !H transfer", 2, DOUBT),
    ],
)
def test_a_row_that_may_be_misplaced_is_listed(text, line, trouble):
    assert listed(read(f"\n{text}\n\n* More\n7N = all")) == [(line, trouble)]


def test_a_directive_may_have_a_space_after_its_hash():
    imported = read("# SEAT 34\n\n1H = light")
    assert (after(imported), after(imported, "P")) == ({}, {"1H": "light"})


@pytest.mark.parametrize("heading", ["1N-2D", "1NT--2!d", "1N-2DH transfers"])
def test_a_table_that_starts_with_the_last_call_of_its_heading_follows_the_others(heading):
    imported = read(
        f"* {heading}\n\n2D = hearts\n  2H = forced\n2H = spades\n\n* More\n\n2D = weak"
    )
    assert after(imported)["2D"] == "weak"
    assert after(imported, "1N") == {"2D": "hearts", "2H": "spades"}
    assert after(imported, "1N-2D") == {"2H": "forced"}
    assert listed(imported) == [(3, DOUBT)]


def test_openings_anywhere_under_a_heading_that_names_a_sequence_are_listed():
    imported = read("* 1N-2D\n\n** Breaks\n\n3H = four trumps\n\n* Pre-empts\n\n3S = weak")
    assert listed(imported) == [(5, DOUBT)]
    assert "under 1N-2D" in imported.unread[0].cause


def test_a_table_with_a_space_inside_its_bids_is_not_taken_for_prose_in_silence():
    imported = read("1C = strong\n\n2 D = weak\n  2 NT = ask")
    assert listed(imported)[0] == (3, UNREAD)


def test_the_calls_that_share_a_doubt_are_named_together():
    (unread,) = read("1C-1D-1H-\n3m = forcing").unread
    assert unread.cause == "3m is read as including 3♣ and 3♦, though those suits have been bid"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("1X-\n2Y = new suit", [(2, DOUBT)]),
        ("(1X)-\n2Y = overcall", [(2, DOUBT)]),
        ("1X-\n1Y = new suit", []),
        ("1X-\n2Y = jump\n\n1Y-\n2X = two over one", []),
    ],
)
def test_a_lower_suit_that_y_leaves_without_a_meaning_is_listed(text, lines):
    assert listed(read(text)) == lines


def test_y_is_never_the_suit_of_x_even_if_that_bid_is_artificial():
    imported = read("1C! = strong\n\n1X-\n3Y = jump")
    assert list(after(imported, "1C")) == ["3D", "3H", "3S"]


@pytest.mark.parametrize(
    ("start", "lines"), [("P-1S-", [(1, DOUBT)]), ("P-(P)-1S-", []), ("#SEAT 34\n1S-", [])]
)
def test_a_passed_hand_that_may_be_meant_for_fourth_seat_too_is_listed(start, lines):
    assert listed(read(f"{start}\n2C = Drury")) == lines
