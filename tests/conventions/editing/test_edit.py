"""An edit from the small form says what was asked, there, and warns of all else that it does."""

from dataclasses import replace

import pytest

from conventions.call import CALL, CLUBS, HEARTS, SPADES
from conventions.editing.edit import Wish, edit_notes
from conventions.editing.meaning import Meaning, Span, clean_words
from conventions.editing.written import Refused, meanings_of
from conventions.notation import read_auction, read_hand
from conventions.system import Scope
from conventions.system.agreement import Force
from conventions.tables import compile_system

WEAK_HEARTS = "84.KQJ962.753.T2"  # 6 HCP
FLAT_16 = "AQ4.KJ6.A753.Q32"
WEAK_TWO = Meaning("Weak", figures={"hcp": Span(5, 10), HEARTS: Span(6, 6)})
NOTRUMP = Meaning("Strong", figures={"hcp": Span(15, 17)}, balanced=True)


def table(*lines):
    return "\n".join(["```bids", *lines, "```"])


def compiler(bodies):
    return compile_system(bodies.items())


def add(notes, auction, call, meaning, **more):
    notes = {"ours": notes} if isinstance(notes, str) else notes
    wish = Wish(read_auction(auction), CALL[call], meaning, **more)
    return edit_notes(notes, wish, "new", compiler)


def change(body, auction, call, number=0, place=None, **changes):
    old = meanings_of(compiler({"ours": body})[0], read_auction(auction), CALL[call])[number]
    return add(body, auction, call, replace(old, **changes), replacing=number, place=place)


def bid(edit, auction, hand):
    call = edit.system.bid(read_auction(auction), read_hand(hand))
    return call and call.slug


def meaning(edit, auction, call):
    option = edit.system.position(read_auction(auction)).option(CALL[call])
    return option and option.meaning


@pytest.mark.parametrize("last", ["P = Nothing {any}", "#USE judgement"])
def test_a_new_row_goes_before_the_one_that_takes_every_hand(last):
    edit = add(table("1S = Five {hcp 12+, S 5+}", last), "", "2H", WEAK_TWO)
    assert edit.body == table("1S = Five {hcp 12+, S 5+}", "2H = Weak {hcp 5-10, H 6}", last)
    assert (bid(edit, "", WEAK_HEARTS), edit.cautions) == ("2H", [])


def test_a_new_call_leaves_others_their_hands_unless_the_editor_says_otherwise():
    body = table("1D = Diamonds {hcp 12+, D 4+}")
    last, first = add(body, "", "1N", NOTRUMP), add(body, "", "1N", NOTRUMP, place=0)
    assert (bid(first, "", FLAT_16), bid(last, "", FLAT_16)) == ("1N", "1D")
    assert "Check which is tried first" in last.cautions[0]
    assert [(each.name, each.goes_first) for each in last.overlaps] == [("1♦ (Diamonds)", True)]
    assert first.cautions == []


def test_a_new_call_that_would_be_starved_goes_no_earlier_than_it_must():
    body = table("1C-", "1M = Four {hcp 6+, M 4+}", "1D = The rest {hcp 6+}", "P = Weak {any}")
    edit = add(body, "1C", "3N", NOTRUMP)
    assert [bid(edit, "1C", hand) for hand in (FLAT_16, "AQ43.KJ6.A75.Q32")] == ["3N", "1S"]


def test_a_place_that_gets_no_hands_is_refused_and_starving_another_call_is_told():
    with pytest.raises(Refused, match="would get no hands"):
        add(table("P = Nothing {any}"), "", "2H", WEAK_TWO, place=1)
    edit = add(table("2D = Multi {hcp 6-9, H 6}"), "", "2H", WEAK_TWO, place=0)
    assert edit.cautions[0].startswith("2♦ (Multi) may never be chosen")


def test_a_table_for_both_majors_gains_a_call_after_only_one():
    edit = add(table("1M-", "P = Nothing {any}"), "1S", "2H", WEAK_TWO)
    assert (bid(edit, "1S", WEAK_HEARTS), bid(edit, "1H", WEAK_HEARTS)) == ("2H", "P")
    assert edit.cautions == []


def test_a_row_is_not_put_where_a_paste_would_repeat_it():
    body = table("1C-", "#COPY it", "P = Nothing {any}", "#ENDCOPY", "", "1D-", "#PASTE it")
    edit = add(body, "1C", "2H", WEAK_TWO)
    assert (bid(edit, "1C", WEAK_HEARTS), bid(edit, "1D", WEAK_HEARTS)) == ("2H", "P")


def test_the_positions_own_priority_line_is_extended():
    rows = ["1C = Clubs {hcp 12+}", "1S = Five {hcp 12+, S 5+}"]
    edit = add(table("#PRIORITY 1S 1C", *rows), "", "1N", NOTRUMP, place=1)
    assert edit.body == table("#PRIORITY 1S 1N 1C", "1N = Strong {hcp 15-17, balanced}", *rows)
    assert [bid(edit, "", hand) for hand in (FLAT_16, "AQ432.KJ6.A7.Q32")] == ["1N", "1S"]


def test_a_call_whose_new_figures_an_earlier_row_takes_is_moved_ahead_of_it():
    body = table("1C = Clubs {hcp 12+}", "1N = Mini {hcp 10-11, balanced}")
    assert bid(change(body, "", "1N", figures={"hcp": Span(15, 17)}), "", FLAT_16) == "1N"


def test_a_row_goes_with_its_position_or_the_call_before_or_in_a_new_note():
    notes = {"openings": table("1N = Strong", "2N = Huge"), "replies": table("1N-", "2C = Stayman")}
    edits = [add(notes, auction, "3H", Meaning("Long")) for auction in ("1N", "2N", "1N-(2S)")]
    assert [edit.note for edit in edits] == ["replies", "openings", "replies"]
    assert edits[1].body == table("1N = Strong", "2N = Huge", "  3H = Long")
    assert meaning(edits[2], "1N-(2S)", "3H") == "Long"
    defence = add(notes, "(1N)-P-(2C)", "X", Meaning("Clubs"))
    assert (defence.note, defence.body) == ("new", table("(1N)-P-(2C)-", "X = Clubs"))


def test_a_row_for_some_seats_leaves_the_rows_below_it_in_all_of_them():
    edit = add(table("P = Nothing {any}"), "P-(P)", "2H", WEAK_TWO, scope=Scope(frozenset({3, 4})))
    assert [bid(edit, auction, WEAK_HEARTS) for auction in ("", "P")] == ["P", "2H"]


def test_a_change_keeps_what_the_form_cannot_show_and_all_other_lines():
    before = ["// why", "1N-", "2C  Stayman @relay   {S 4 or H 4, hcp>=8}", "  2D = None"]
    edit = change(table(*before), "1N", "2C", alert=True, force=Force.FORCING, balanced=True)
    row = "2C! = Stayman @relay {S 4 or H 4, hcp>=8, balanced, forcing}"
    assert edit.body == table("// why", "1N-", row, "  2D = None")


def test_clearing_the_points_keeps_a_second_count():
    edit = change(table("1S = Five {hcp 11+, points 13+}"), "", "1S", figures={})
    assert edit.body == table("1S = Five {points 13+}")


def test_one_of_several_meanings_changes_and_may_become_a_promise():
    body = table("2D! = Weak {H 6}", "2D! = Strong", "      and flat", "      {hcp 22+}")
    edit = change(body, "", "2D", 1, words="Huge", is_promise=True, alert=False)
    assert edit.body == table("2D! = Weak {H 6}", "2D = Huge {~ hcp 22+}")


def test_a_row_for_both_majors_keeps_its_variable_and_says_that_both_change():
    figures = {HEARTS: Span(4, None), SPADES: Span(0, 3)}
    body = table("1M-", "2M = Three M {M 3+}")
    edit = change(body, "1H", "2H", words="Four ♥", figures=figures)
    assert edit.body == table("1M-", "2M = Four M {M 4+, oM 0-3}")
    assert edit.cautions[0].endswith("also changes 1 other position: after 1♠.")
    twins = change(table("2HS = Weak {hcp 5-10}"), "", "2H", figures=WEAK_TWO.figures)
    assert bid(twins, "", "KQJ962.84.753.T2") == "2S"
    assert "2♥ is written together with 2♠, so this changes them all." in twins.cautions


def test_a_pasted_row_changes_only_where_it_is_edited():
    body = table("#CUT it", "3N = Game {hcp \\N+}", "#ENDCUT", "1N-", "#PASTE it \\N=10")
    body += "\n\n" + table("2N-", "#PASTE it \\N=5")
    edit = change(body, "2N", "3N", figures={"hcp": Span(7, None)})
    assert edit.body == body.replace("#PASTE it \\N=5", "3N = Game {hcp 7+}")
    assert edit.cautions == []


def test_a_linked_call_is_written_out_and_keeps_what_follows_it():
    rows = ["2C = Stayman {hcp 8+}", "  2D = None", "3N = Game {hcp 10+}"]
    body = table("1N-", *rows, "", "1N-(X)-", "#SYSTEM ON")
    edit = change(body, "1N-(X)", "2C", words="Rescue", figures={"hcp": Span(0, 11)})
    assert [meaning(edit, auction, "2C") for auction in ("1N", "1N-(X)")] == ["Stayman", "Rescue"]
    assert (meaning(edit, "1N-(X)-2C", "2D"), edit.cautions) == ("None", [])


def test_a_general_call_is_written_out_in_its_turn_with_a_warning_of_what_is_lost():
    rows = ["X = Values {hcp 12+}", "raise = Fit {long, hcp 6+}", "  game = Enough"]
    body = table("#DEFINE long {M 3+}", "1M-(suit up to 2D)-", *rows)
    edit = change(body, "1H-(2C)", "2H", words="Mine")
    assert [meaning(edit, auction, "2H") for auction in ("1H-(2C)", "1H-(2D)")] == ["Mine", "Fit"]
    assert [bid(edit, "1H-(2C)", hand) for hand in (FLAT_16, WEAK_HEARTS)] == ["X", "2H"]
    assert "after 1♥-(2♣)-2♥ came with what is replaced" in edit.cautions[0]


def test_a_second_meaning_of_a_general_call_keeps_the_first():
    body = table("1M-(suit up to 2C)-", "new suit = Natural {suit 5+, hcp 10+}")
    edit = add(body, "1S-(2C)", "2H", WEAK_TWO)
    assert [bid(edit, "1S-(2C)", h) for h in (WEAK_HEARTS, "A4.KQJ62.K53.T32")] == ["2H", "2H"]


def test_a_call_added_to_the_answers_to_any_invitation_keeps_those():
    answers = ["invitation-", "game = Accepts {hcp 16+}", "P = Declines {any}"]
    body = table("1N = Strong {hcp 15-17}", "  2N = Try {invitational}", "", *answers)
    edit = add(body, "1N-2N", "3S", Meaning("Five", figures={SPADES: Span(5, None)}))
    hands = FLAT_16, "AQ4.KJ6.A753.J32", "AQ432.KJ6.A7.J32"
    assert [bid(edit, "1N-2N", hand) for hand in hands] == ["3N", "P", "3S"]


def test_a_row_that_switches_off_the_answers_to_key_cards_says_so():
    body = table("#USE keycard trumps=agreed", "", "1S = Five {S 5+}", "  3S = Four {S 4+}")
    (caution,) = add(body, "1S-3S-4N", "6C", Meaning("A void")).cautions
    assert caution.startswith("The site works out what 5♣, 5♦, 5♥, 5♠")


def test_a_second_meaning_is_tried_with_the_first_where_a_priority_line_names_the_call():
    body = table("#PRIORITY 1N 1C", "1C = Clubs {hcp 12+}", "1N = Strong {hcp 15-17}")
    edit = add(body, "", "1C", Meaning("Long", figures={CLUBS: Span(7, None)}))
    hands = "A4.KJ6.2.AQJ5432", "84.T96.2.QJ65432"
    assert [bid(edit, "", hand) for hand in hands] == ["1N", "1C"]
    assert edit.cautions[0] == "1♣ already has a meaning here, “Clubs”. This adds another."


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("{hcp 5} @relay \\@x \\{ }", "{hcp 5} @relay \\@x \\{ }"),
        ("a\n```\n#SEAT 3\n\n// b\n{any}", "a\n```\n#SEAT 3\n\n// b\n{any}"),
        ("= 4 !h\n2S = spades\u2028\tend\\", "= 4 ♥ 2S = spades\nend\\"),
    ],
)
def test_words_stay_words(typed, shown):
    quoted = "> " + table("1C = Clubs", "  1D = Next").replace("\n", "\n> ")
    edit = change(quoted, "", "1C", words=clean_words(typed))
    (reading,) = edit.system.position(read_auction("")).options[0].readings
    assert (reading.meaning, reading.shows, reading.kind) == (shown, None, None)
    assert meaning(edit, "1C", "1D") == "Next"


@pytest.mark.parametrize(
    ("rows", "call", "wished", "cause"),
    [
        (["1C = Strong {forcing}"], "P", WEAK_TWO, "you may not pass"),
        (["1C-", "1H = Hearts"], "1H", Meaning("Other"), "already has a meaning in words"),
        ([], "1H", Meaning(figures={HEARTS: Span(7, 9), CLUBS: Span(7, 9)}), "No hand fits"),
        (["1C", "  #USE relay"], "1H", WEAK_TWO, "A relay works out"),
    ],
)
def test_what_the_notes_could_not_say_is_refused(rows, call, wished, cause):
    with pytest.raises(Refused, match=cause):
        add(table(*rows), "1C", call, wished)
