from textwrap import dedent

import pytest

from conventions.auction import EAST, WEST
from conventions.audit import ExampleDeal, Fault, audit_notes
from conventions.notation import read_auction, read_hand
from explorer.notebooks.auditing import audit_articles
from explorer.notebooks.bundled import bundled_systems

OPENINGS = "1N = Strong {hcp 15-17, balanced}\n1C = Other {hcp 12+}\nP = Weak {any}"


def block(table):
    """The table's first row is on line 2."""
    return f"```bids\n{dedent(table).strip()}\n```"


def findings(table, openings=OPENINGS, examples=(), **more):
    return audit_notes({"openings": block(openings), "note": block(table), **more}, examples)


def only(kind, *args, **options):
    (found,) = findings(*args, **options)
    assert found.kind is kind
    return found


def test_an_insufficient_bid_is_faulty():
    found = only(Fault.ILLEGAL, "1N-\n1S = Spades")
    assert (found.auction.slug, found.note, found.line) == ("1N", "note", 3)
    assert "1♠ is lower than 1NT" in found.text
    assert not findings("1N-\n2S = Spades")


def test_a_variable_with_no_legal_call_is_faulty_but_not_the_rows_below_it():
    assert only(Fault.ILLEGAL, "1N-\n1M = A major\n  2N = Asks").line == 3
    assert not findings("1H-\n1M = The other major\n  2N = Asks")


def test_an_unreadable_steps_block_is_faulty():
    assert only(Fault.ILLEGAL, "", steps="```steps\n1N-1C\n```").note == "steps"


def test_a_row_behind_a_wider_one_is_not_reached():
    wide, narrow = "3N = Game {hcp 10+}", "6N = Slam {hcp 18+}"
    found = only(Fault.UNREACHED, f"1N-\n{wide}\n{narrow}\nP = Weak {{any}}")
    assert (found.auction.slug, found.line) == ("1N", 4)
    assert "earlier rows" in found.text
    assert not findings(f"1N-\n{narrow}\n{wide}\nP = Weak {{any}}")


@pytest.mark.parametrize(
    ("opening", "dead", "alive"),
    [("1N", "hcp 18+", "hcp 17"), ("1C", "hcp 16, balanced", "hcp 18, balanced")],
)
def test_a_row_that_the_players_own_opening_rules_out_is_not_reached(opening, dead, alive):
    table = opening + "-2N-\n3N = Accepts {%s}\nP = Declines {any}"
    assert "earlier calls" in only(Fault.UNREACHED, table % dead).text
    assert not findings(table % alive)


def test_a_passed_hand_cannot_hold_an_opening():
    table = "#SEAT %s\n1N-\n6N = Slam {hcp 18+}\nP = Weak {any}"
    assert only(Fault.UNREACHED, table % 34).when == "Opened in 3rd or 4th seat"
    assert not findings(table % 23)


def test_an_overcaller_who_has_passed_cannot_hold_an_opening():
    table = "#SEAT %s\n(1S)-\nX = Strong {hcp 18+}\nP = Weak {any}"
    assert only(Fault.UNREACHED, table % 4).auction.slug == "P-P-(1S)"
    assert not findings(table % 3)


def test_honours_that_ranges_cannot_settle_are_searched():
    table = "1N-\n2C = Ace {has SA}\n2D = More {%s}\nP = Rest {any}"
    assert only(Fault.UNREACHED, table % "has SAK").line == 4
    assert not findings(table % "has HAK")


@pytest.mark.parametrize("rare", ["S 13", "hcp 37", "has SAKQJT, S 5, tens 4, aces 1, hcp 10"])
def test_a_rare_row_is_still_reached(rare):
    assert not findings(f"1C-\n7S = Rare {{{rare}}}\nP = Rest {{any}}")


def test_a_row_with_a_variable_needs_only_one_suit_to_be_reached():
    table = "1N-\n2C = First {%s}\n2M = Long {M 6+}\nP = Rest {any}"
    assert not findings(table % "S 5+")
    assert only(Fault.UNREACHED, table % "S 5+ or H 5+").line == 4


@pytest.mark.parametrize("kind", ["COPY", "CUT"])
def test_a_pasted_row_needs_only_one_place_to_be_reached(kind):
    table = f"""
        1N-2N-
        #{kind} accept
        3N = Accepts {{hcp %s}}
        P = Declines {{any}}
        #END{kind}

        1N-2S-
        #PASTE accept

        1C-2N-
        #PASTE accept
    """
    assert not findings(table % "18+")
    assert only(Fault.UNREACHED, table % "0-5").line == 4


def test_a_paste_within_a_paste_is_still_the_same_row():
    clips = "#CUT a\n3N = Yes {hcp 18+}\nP = No {any}\n#ENDCUT\n#CUT b\n#PASTE a\n#ENDCUT\n"
    table = clips + "1N-2N-\n#PASTE b\n\n%s-2S-\n#PASTE a"
    assert not findings(table % "1C")
    assert only(Fault.UNREACHED, table % "1N").line == 3


def test_what_follows_an_unreached_row_is_not_reported_too():
    table = "1N-\nP = All {any}\n2C = Never {hcp 8+}\n  2D = Some {S 4}"
    assert only(Fault.UNREACHED, table).line == 4


def test_a_row_after_judgement_is_not_reached():
    fault, gap = findings("1N-\n2C = Asks {S 4}\n#USE judgement\n3N = Game {hcp 10+}")
    assert (fault.kind, fault.line, gap.admitted) == (Fault.UNREACHED, 5, True)


@pytest.mark.parametrize("condition", ["", "{any}"])
def test_two_texts_for_one_call_clash(condition):
    found = only(Fault.CLASH, f"1N-\n2C = Stayman {condition}\n2C = Clubs {condition}")
    assert (found.auction.slug, found.line) == ("1N", 4)
    assert "Stayman" in found.text


@pytest.mark.parametrize(
    "rows",
    [
        "2C = Stayman\n2C = Stayman",
        "2C = Weak {hcp 0-7}\n2C = Strong {hcp 8+}",
        "#SEAT 12\n2C = Stayman\n#SEAT 34\n2C = Clubs",
        "#SEAT 34\n2C = Clubs\n#SEAT 0\n2C = Stayman",
    ],
)
def test_repeats_several_meanings_and_exceptions_do_not_clash(rows):
    assert not findings(f"1N-\n{rows}")


def test_texts_clash_where_their_seats_overlap():
    found = only(Fault.CLASH, "1N-\n#SEAT 123\n2C = Stayman\n#SEAT 34\n2C = Clubs")
    assert (found.auction.slug, found.when) == ("P-1N", "Opened in 3rd seat")


def test_a_row_clashes_with_a_mounted_convention():
    table = "1N-\n#USE gerber\n%s = Natural\nP = Rest {any}"
    assert "Gerber" in only(Fault.CLASH, table % "4C").text
    assert not findings(table % "4D")


def test_a_gap_between_ranges_is_a_hole_with_a_hand_from_it():
    table = "1N-\nP = Weak {hcp 0-%s}\n3N = Game {hcp 10+}"
    found = only(Fault.HOLE, table % 8)
    assert (found.auction.slug, found.line, found.when, found.admitted) == ("1N", 4, "", False)
    assert found.hands[EAST].hcp == 9
    assert "About 10%" in found.text  # 9.4% of all hands have 9 HCP.
    assert not findings(table % 9)


def test_a_hole_counts_only_hands_that_fit_the_earlier_calls():
    table = "1N-2N-\nP = Minimum {hcp 15}\n3N = Maximum {hcp %s}"
    hand = only(Fault.HOLE, table % 17).hands[WEST]
    assert hand.hcp == 16
    assert sorted(map(len, hand.holdings)) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
    assert not findings(table % "16-17")


def test_a_hole_needs_cards_that_partner_has_not_shown():
    assert only(Fault.HOLE, "1N-\nP = All {hcp 0-24}").hands[EAST].hcp == 25
    assert not findings("1N-\nP = All {hcp 0-25}")


def test_a_hole_names_its_seats_and_vulnerability():
    table = "1N-\n3N = Game {hcp 10+}\n#VUL N0\nP = Weak {any}\n#VUL Y0\n#SEAT 12\nP = Weak {any}"
    found = only(Fault.HOLE, table)
    assert found.when == "Opened in 3rd or 4th seat, we are vulnerable"
    assert (found.auction.slug, found.auction.vul, list(found.hands)) == ("P-1N", "we", [WEST])


def test_a_call_of_other_seats_leads_to_no_hole():
    openings = "#SEAT 34\n2N = Strong {hcp 20-21}\n#SEAT 0\nP = Rest {any}"
    assert not findings("2N-3C-\n3D = Any {hcp 20-21}", openings)


def test_a_hole_left_to_judgement_is_admitted():
    found = only(Fault.HOLE, "1N-\n3N = Game {hcp 10+}\n#USE judgement")
    assert (found.admitted, found.line) == (True, 4)


def test_shapes_with_no_sequence_are_admitted_by_a_note_on_lies():
    openings = "1C = Strong {hcp 16+}\n  #USE relay\nP = Rest {any}"
    found = only(Fault.SHAPES, "", openings)
    assert (found.admitted, found.note, found.line) == (False, "openings", 3)
    assert only(Fault.SHAPES, "", openings, lies="Show the nearest shape.").admitted


def test_the_relays_negative_limits_responders_later_rows():
    openings = "1C = Strong {hcp 16+}\n  #USE relay\nP = Rest {any}"
    table = "1C-1D-1N-\n3N = Game {hcp 8+, controls %s}\nP = Rest {any}"
    kinds = [[f.kind for f in findings(table % n, openings, lies="")] for n in (1, 0)]
    assert kinds == [[Fault.UNREACHED, Fault.SHAPES], [Fault.SHAPES]]


def test_an_example_that_leaves_the_system_is_found():
    hands = {WEST: read_hand("AQ32.KJ4.A52.Q32")}  # 16 HCP
    found = only(Fault.EXAMPLE, "", examples=[ExampleDeal("flat", read_auction("1C"), hands)])
    assert found.example == "flat"
    assert "calls 1NT" in found.text
    assert not findings("", examples=[ExampleDeal("flat", read_auction("1N"), hands)])


def test_an_example_that_cannot_be_checked_is_a_gap_but_no_fault():
    example = ExampleDeal("weak", read_auction("1N"), {WEST: read_hand("9876543.32.32.32")})
    (found,) = findings("", openings="1N = 15-17", examples=[example])
    assert (found.kind, found.example, found.admitted) == (Fault.UNCHECKED, "weak", True)


@pytest.mark.parametrize("slug", ["gerber", "tosr"])  # `make audit` has the large ones.
def test_a_bundled_system_has_only_the_gaps_that_it_admits(slug):
    (system,) = (each for each in bundled_systems() if each.slug == slug)
    assert not [str(f) for f in audit_articles(system.notes, system.examples) if not f.admitted]


@pytest.mark.parametrize(("row", "holes"), [("", 1), ("\nP = Weak {any}", 0)])
def test_hands_that_a_relay_has_no_first_answer_for_are_a_hole(row, holes):
    definition = "```relay\n#QUESTION q Which?\nSpades {hcp 8+, S 4+}\nOthers {hcp 8+}\n```"
    found = findings(f"1C-\n#USE relay ask=ours{row}", ours=definition)
    assert [each.kind for each in found] == [Fault.HOLE] * holes
    assert all(each.hands[EAST].hcp < 8 for each in found)
