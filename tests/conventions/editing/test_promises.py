from itertools import combinations
from textwrap import dedent

import pytest

from conventions.auction import Auction
from conventions.editing.promises import add_promises, read_words, with_promises
from conventions.editing.upsets import Cause
from conventions.notation import read_auction
from conventions.system import SITUATIONS
from conventions.tables import compile_system


def notes_of(*tables):
    return [(f"n{n}", f"```bids\n{dedent(t).strip()}\n```\n") for n, t in enumerate(tables)]


def promised(*tables):
    """The tables once every proposal is in them."""
    notes, _ = with_promises(notes_of(*tables))
    assert compile_system(notes)[1] == []
    return "\n".join(body[len("```bids\n") : -len("\n```\n")] for _, body in notes).split("\n")


def offered(*tables):
    return {each.calls: each.promise for each in read_words(notes_of(*tables)).proposals}


def causes(*tables):
    return {each.calls: each.cause for each in read_words(notes_of(*tables)).withheld}


def test_a_proposal_says_where_and_what():
    notes = [("nt", "Prose, 15-17.\n\n```bids\n1N = 15--17, balanced\n  2C = Stayman\n```")]
    (proposal,) = read_words(notes).proposals
    assert proposal[:4] == ("nt", 4, "1NT", read_auction("1N"))
    assert (proposal.words, proposal.shown) == ("15–17, balanced", "15–17 HCP, balanced")
    assert with_promises(notes) == (
        [("nt", notes[0][1].replace("balanced", "balanced {~ hcp 15-17, balanced}"))],
        1,
    )


@pytest.mark.parametrize(
    ("row", "braces"),
    [
        ("1H = five-card major", "{~ H 5+}"),
        ("1S = 5+M, 12-21", "{~ hcp 12-21, S 5+}"),
        ("1HS = 5-card major", "{~ suit 5+}"),
        ("1H! = 5-card major", "{~ S 5+ or H 5+}"),
        ("1D = 4-card major", "{~ S 4+ or H 4+}"),
        ("2H = 6-card major", "{~ S 6+ or H 6+}"),
        ("1C-1H = 5-card major", "{~ S 5+ or H 5+}"),
        ("1H = 12-14, no 5-card major", "{~ hcp 12-14, S 0-4, H 0-4}"),
    ],
)
def test_the_major_of_a_natural_opening_is_the_one_that_is_bid(row, braces):
    assert promised(row) == [f"{row} {braces}"]


def test_only_the_chosen_rows_change():
    notes = notes_of("1N = 15-17\n2N = 20-21")
    _, second = read_words(notes).proposals
    assert add_promises(notes, [second]) == notes_of("1N = 15-17\n2N = 20-21 {~ hcp 20-21}")


def test_a_second_reading_finds_nothing():
    notes, _ = with_promises(notes_of("1N = 15-17\n2C = forcing"))
    assert with_promises(notes) == (notes, 0)


def test_conditions_promises_text_and_mistakes_are_left_alone():
    table = "1N = 15-17 {hcp 14-17}\n2N = 20-21 {~ bal}\n> 3N = 25-27\n8N = 30-31"
    assert offered(table) == {}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1N = 15-17 @notrump", "1N = 15-17 @notrump {~ hcp 15-17}"),
        ("1N = 15-17 {invites}", "1N = 15-17 {~ hcp 15-17, invites}"),
        ("1N = 15-17, forcing {NF}", "1N = 15-17, forcing {~ hcp 15-17, NF}"),
        ("1N = 15-17 {\n     f1}", "1N = 15-17 {\n     f1, ~ hcp 15-17}"),
        ("1N = 15-17,\n     bal\n     .", "1N = 15-17,\n     bal {~ hcp 15-17, balanced}\n     ."),
        ("1N = 15-17,\n// ?\n     bal", "1N = 15-17,\n// ?\n     bal {~ hcp 15-17, balanced}"),
        ("(1N) = 15-17, forcing", "(1N) = 15-17, forcing {~ hcp 15-17}"),
    ],
)
def test_the_promise_ends_the_row(row, expected):
    assert promised(row) == expected.split("\n")


def test_a_table_in_a_quotation_with_other_line_endings():
    (note,), _ = with_promises([("n", "> ```bids\r\n> 1N = 15-17  \r> ```\r\n")])
    assert note == ("n", "> ```bids\r\n> 1N = 15-17 {~ hcp 15-17}\r> ```\r\n")


@pytest.mark.parametrize(
    "tables",
    [
        ("1N = Strong", "1N = 12-14"),
        ("1N = 15-17 {~ hcp 15-17}", "1N = 12-14"),
        ("#SEAT 12\n1N = 15-17", "#VUL N0\n1N = 12-14"),
        ("1N = 15-17", "1N = Odd {hcp 0-3, to play}"),
    ],
)
def test_no_promise_changes_which_meaning_stands(tables):
    assert offered(*tables) == {}
    assert set(causes(*tables).values()) == {Cause.RIVAL}


@pytest.mark.parametrize(
    ("tables", "count"),
    [
        (("1N = 15-17", "1N = 12-14"), 1),
        (("1N = 15-17\n#SEAT 3\n1N = 12-14",), 2),
        (("#SEAT 3\n1N = 12-14", "1N = 15-17"), 2),
        (("1N = 15-17\n#VUL N0\n1N = Weak",), 1),
        (("2X = 5-10\n2C = 22-24",), 2),
        (("1N = 15-17\n1N = Again\n#SEAT 34\n1N = 12-14\n#SEAT 3\n1N = 10-12",), 3),
    ],
)
def test_a_rule_and_its_exception_stand_as_before_with_any_of_their_promises(tables, count):
    def meanings(notes):
        system, _ = compile_system(notes)
        openings = (Auction().at_table(*situation) for situation in SITUATIONS)
        return [[option.meaning for option in system.options(each)] for each in openings]

    notes = notes_of(*tables)
    proposals = read_words(notes).proposals
    assert len(proposals) == count
    for size in range(1, count + 1):
        for chosen in combinations(proposals, size):
            assert meanings(add_promises(notes, chosen)) == meanings(notes)


def test_rows_for_different_seats_or_with_the_same_words_are_no_rivals():
    rows = promised("#SEAT 12\n1N = 15-17\n#SEAT 34\n1N = 12-14", "2N = 20-21", "2N = 20-21")
    assert sum("{~" in row for row in rows) == 4


def test_a_pasted_row_gets_only_what_holds_in_every_copy():
    clip = "1N\n#COPY c\n  2N = 8-10, balanced\n#ENDCOPY"
    assert offered(clip, "1C\n  #PASTE c") == {"1NT – 2NT": "~ hcp 8-10, balanced"}
    assert offered(clip, "1C\n  #PASTE c 8-10=11-12") == {"1NT – 2NT": "~ hcp 8-10, balanced"}
    dashed = clip.replace("8-10", "8--10")
    assert offered(dashed, "1C\n  #PASTE c 8--10=11--12") == {"1NT – 2NT": "~ balanced"}
    assert causes(clip, "1C\n  #PASTE c h=s") == {"1NT – 2NT": Cause.UNWRITABLE}


def test_a_promise_that_no_hand_could_keep_is_withheld():
    table = "1N = 15-17\n  2C = 8-10\n    2D = 12-14\n    2N = 16-18"
    assert causes(table) == {"1NT – 2♣ – 2♦": Cause.IMPOSSIBLE}
    assert len(offered(table)) == 3


def test_a_promise_that_a_link_breaks_is_kept_for_its_own_auction():
    table = "1N = 15-17\n  2C\n    2N = 16-17\n\n(1H)-\n1N = 11-14\n  #SYSTEM ON"
    assert len(offered(table)) == 3


def test_a_promise_may_not_starve_a_later_condition():
    assert causes("1N = 15-17\n  2C\n    2N = Weak {hcp 12-13}") == {"1NT": Cause.CONTRADICTED}


@pytest.mark.parametrize("below", ["3N = Game {combined 25+}", "2C = Asks\n    #USE relay"])
def test_no_promise_moves_a_bid_that_goes_by_what_is_shown(below):
    assert causes(f"1N = 15-17\n  {below}\n2N = 20-21") == {"1NT": Cause.RELIED_ON}


def test_a_force_never_removes_a_pass():
    assert offered("1C = 12-14, forcing\n  P = Nothing") == {"1♣": "~ hcp 12-14"}
    assert offered("1C = forcing\n  (1H)\n    P = Nothing") == {"1♣": "forcing"}
    assert offered("1C = forcing\n  #AS AFTER 1D\n1D\n  P = Nothing") == {}


@pytest.mark.parametrize(
    ("later", "tag"),
    [
        ("2H = Hearts\n      P = Nothing", "forcing"),
        ("2H = Hearts, NF", "forcing"),
        ("2H = to play", "forcing"),
        ("2H = Hearts {to play}", "game forcing"),
        ("3N = Game\n      P = Content", "game forcing"),
    ],
)
def test_a_game_force_gives_way_to_later_stops(later, tag):
    assert offered(f"2C = GF\n  2D\n    {later}")["2♣"] == tag


def test_support_is_for_the_suit_that_partner_has_just_bid():
    table = """
        1M = Opening
          2N = 4+ trumps
        1C = Opening
          1H = Natural
            2H = 3 card support
            3C = 3 card support
        1N = Opening
          2D = Hearts
            3D = 4 card support
    """
    assert offered(table) == {"1M – 2NT": "~ M 4+", "1♣ – 1♥ – 2♥": "~ H 3+"}


def test_a_tag_never_becomes_a_condition():
    assert offered("#DEFINE forcing {hcp 22+}\n2C = forcing") == {}


def test_key_cards_are_asked_just_where_they_were():
    ask = "#USE keycard trumps=agreed"
    assert causes(ask, "1S = 5+!s\n  2N! = 4+!s")["1♠ – 2NT"] is Cause.RELIED_ON
    assert len(offered(ask, "1S = 5+!s\n  2S = 3+!s")) == 2
