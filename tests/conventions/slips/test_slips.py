"""What a writer is told of a note, and what the note bids once the fix is made."""

import pytest

from conventions.notation import read_auction, read_hand
from conventions.slips import TypedNote, never_bid, slips_in
from conventions.slips.starved import starved_rows
from conventions.tables import compile_system


def bids(*lines):
    return "\n".join(["```bids", *lines, "```"])


def typed(body, *earlier):
    system, _ = compile_system([*earlier, ("ours", body)])
    return TypedNote(system, "ours", body)


def slips(body, *earlier):
    return slips_in(typed(body, *earlier), {"ours", *(slug for slug, _ in earlier)})


def mended(body):
    """The note once its one fix is made. Nothing is then wrong with it."""
    (fix,) = [slip.fix for slip in slips(body) if slip.fix]
    lines, old = body.split("\n"), fix.old.split("\n")
    place = slice(fix.line - 1, fix.line - 1 + len(old))
    assert lines[place] == old
    lines[place] = [fix.new]
    new = "\n".join(lines)
    assert compile_system([("ours", new)])[1] == []
    assert slips(new) == []
    return new


def call(body, auction, hand):
    system = typed(body).system
    return system.bid(read_auction(auction), read_hand(hand)).slug


@pytest.mark.parametrize(
    "line",
    [
        "2H = weak two",
        "2H=weak two",
        "2H: weak two",
        "2H - weak two",
        "2H – weak two",
        "2H -> weak two",
        "2H\tweak two",
        "2 H = weak two",
        "2 hearts = weak two",
        "- 2H = weak two",
        "1. **2H**: weak two",
        "`2H = weak two`",
        "    2H = weak two",
        "'''bids\n2H = weak two\n'''",
        "```\n2H = weak two\n```",
        "```bid\n2H = weak two\n```",
        "```bids 2H = weak two```",
        "```bids 2H = weak two\n```",
        "2H opening = weak two",
        "- 2H: weak\n  two",
        "```bdis\n2H = weak two\n```",
    ],
)
def test_a_row_outside_a_table_is_made_into_one(line):
    assert (
        mended(f"Our twos.\n\n{line}\n\nMore.") == f"Our twos.\n\n{bids('2H = weak two')}\n\nMore."
    )


@pytest.mark.parametrize(
    ("body", "new"),
    [
        ("2♥ weak\n2♠ weak", bids("2♥ = weak", "2♠ = weak")),
        ("2H or 2S = weak", bids("2H/2S = weak")),
        ("#SEAT 34\n2H = weak {H 5}", bids("#SEAT 34", "2H = weak {H 5}")),
        ("1N-\n#USE gerber\n2C = asks", bids("1N-", "#USE gerber", "2C = asks")),
        (
            "- 1N 12-14\n  - 2C asks.\n  - 2D hearts",
            bids("1N = 12-14", "  2C = asks.", "  2D = hearts"),
        ),
        ("1nt 12-14", bids("1nt = 12-14")),
        ("2H weak {H 6}", bids("2H = weak {H 6}")),
        ("1NT - 2C - Stayman", bids("1NT - 2C = Stayman")),
        (
            "1N = 12-14\n  2C = Stayman\n\n2C = big",
            bids("1N = 12-14", "  2C = Stayman", "2C = big"),
        ),
        (
            "1N-\n2C = Stayman\n\n2N-\n3C = asks",
            bids("1N-", "2C = Stayman", "", "2N-", "3C = asks"),
        ),
        ("1M-\nraise = fit {M 3+}", bids("1M-", "raise = fit {M 3+}")),
        ("Responses to 1NT:\n2C = asks", "Responses to 1NT:\n" + bids("1NT-", "2C = asks")),
        (
            "## Defence to 1NT\n\nX = penalty\n2C = majors",
            "## Defence to 1NT\n\n" + bids("(1NT)-", "X = penalty", "2C = majors"),
        ),
        (bids("1N-", "2C = asks") + "\n2D = hearts", bids("1N-", "2C = asks", "2D = hearts")),
    ],
)
def test_stray_rows_keep_their_place_in_the_auction(body, new):
    assert mended(body) == new


@pytest.mark.parametrize(
    "body",
    [
        "2H is a weak two.\n2S shows six spades\n3C asks for a feature",
        "1NT openers often hold a five-card major.",
        "We play 2H = weak in every seat.",
        "1C-1N-2C\n1C 1H 2H 4H\n1D 1S 2S 4S",
        "3NT= for 600\n4S = 620",
        "X = double\nP = pass\nM = a major",
        "1st: count your tricks\n2nd: make a plan",
        "game = 25 points\nslam = 33 points",
        "## 2C: Stayman",
        "- 2H is weak.\n- 2S is too.",
        "With a stronger hand than that, and no fit, responder goes on by\n3C (10-12) or 3D",
        "`2H = Weak {H 6}` is how a row is written.",
        "| Call | Means |\n|---|---|\n| 2H | weak |",
        "```text\n2H = weak two\n```",
        "````markdown\n```bids\n2H = weak two\n```\n````",
        "```\nS AKQ2\nH 43\n```",
        "- 2H: rarely with four spades\n\n" + bids("2H = weak"),
    ],
)
def test_ordinary_text_is_left_alone(body):
    assert slips(body) == []


def test_responses_cut_off_from_their_opening_are_not_offered_as_openings():
    (slip,) = slips("- Our notrump\n  - 2C = Stayman\n  - 2D = hearts")
    assert (slip.line, slip.fix) == (2, None)


def test_a_blank_line_that_turns_responses_into_openings_is_removed():
    rows = ["1N-", "2C = asks {H 4}", "  2D = no {any}", "2D = hearts {H 5+}", "3N = game {any}"]
    body = bids(*rows[:3], "", rows[3], " ", "", rows[4])
    (slip,) = slips(body)
    assert slip.line == 6
    assert "2♦ is an opening here, and not a call after 1NT" in slip.cause
    assert mended(body) == bids(*rows)


@pytest.mark.parametrize(
    "rows",
    [
        ["(1N)-", "2C = majors", "X = penalty"],
        ["1M-(suit)-", "X = takeout", "raise = fit"],
        ["1M-(any)-", "P = weak", "3N = game"],
    ],
)
def test_a_split_is_noticed_under_any_heading(rows):
    assert mended(bids(*rows[:2], "", rows[2])) == bids(*rows)


@pytest.mark.parametrize(
    "after",
    [
        ["1S = too low to be a response"],
        ["2D = Multi opening"],
        ["2D = Multi", "", "2D-", "2H = relay"],
        ["2N-", "3C = asks"],
        ["```", "```bids", "2D = Multi"],
    ],
)
def test_openings_may_follow_a_table_of_responses(after):
    assert slips(bids("1N-", "2C = asks", "", *after)) == []


@pytest.mark.parametrize(
    ("row", "new"),
    [
        ("2C = Strong @forcing", "2C = Strong {forcing}"),
        ("2C = Strong @game-forcing {hcp 23+}", "2C = Strong {hcp 23+, game forcing}"),
        ("2C = Strong {hcp 23+} @forcing", "2C = Strong {hcp 23+, forcing}"),
        (
            "2C = Clubs @Invitational @ours\n     {C 6}",
            "2C = Clubs @ours\n     {C 6, invitational}",
        ),
        ("3N = Solid @to-play {to play}", "3N = Solid {to play}"),
    ],
)
def test_a_tag_that_links_to_no_note_goes_into_the_braces(row, new):
    assert mended(bids(row)) == bids(new)


def test_a_tag_that_names_a_note_is_a_link():
    assert slips(bids("2C = Strong @forcing"), ("forcing", "What is forcing.")) == []


def test_rows_without_braces_get_one_word_of_advice():
    assert never_bid(typed(bids("1N = Weak {hcp 12-14}", "2H = Weak", "2S = Weak"))).line == 3
    explained_elsewhere = bids("1N = Weak {hcp 12-14}", "1N = As above", "  (2H) = Natural")
    assert never_bid(typed(explained_elsewhere)) is None


OPENINGS = [
    "1D = Natural {hcp 12-17, D 4+}",
    "1H = Five cards {hcp 12-17, H 5+}",
    "1S = Five cards {hcp 12-17, S 5+}",
    "1N = Strong {hcp 15-17, balanced}",
]


@pytest.mark.parametrize(
    "club",
    [
        "hcp 12+",
        "hcp 12+, C 2+",
        "(hcp 12-14, balanced) or (hcp 15+, C 5+) or hcp 18+",
    ],
)
def test_polish_club_listed_from_the_bottom_up_is_given_its_priority(club):
    new = mended(bids("2C = Strong {hcp 24+}", f"1C = Polish {{{club}}}", *OPENINGS))
    assert call(new, "", "AQ2.K43.KQ52.Q32") == "1N"  # 16, with four diamonds.
    assert call(new, "", "AQ432.KQ432.J2.2") == "1S"
    assert call(new, "", "A2.KQ432.KJ32.32") == "1H"
    assert call(new, "", "A2.KQ32.KJ432.32") == "1D"
    assert call(new, "", "A32.KQ32.K32.J32") == "1C"
    assert call(new, "", "AKQ.AKQ2.AK2.432") == "2C"


def test_each_starved_row_names_the_row_that_takes_its_hands():
    found = slips(bids("1C = Polish {hcp 12+}", *OPENINGS))
    assert [slip.line for slip in found] == [3, 4, 5, 6]
    assert all("all its hands go to 1♣ on line 2" in slip.cause for slip in found)
    assert found[0].fix.new.startswith("#PRIORITY 1N 1S 1H 1D 1C\n1C = ")


def test_a_new_row_joins_a_priority_without_upsetting_it():
    rows = ["1C = Any {hcp 12+}", *OPENINGS[1:], "2C = Strong {hcp 22+}"]
    new = mended(bids("#PRIORITY 1S 1H 1N", *rows))
    assert new == bids("#PRIORITY 2C 1S 1H 1N 1C", *rows)


def test_a_share_of_hands_is_estimated():
    # Of the hands with 5 to 10 points, 5+ covers all, and 7+ about three quarters.
    (slip,) = slips(bids("1C = Light {hcp 7+}", "2H = Weak {hcp 5-10, H 6}"))
    assert any(f"loses about {share}%" in slip.cause for share in (70, 75, 80))


@pytest.mark.parametrize(
    ("rows", "auction", "hand", "wanted"),
    [
        (
            ["1N-", "2C = Stayman {hcp 8+, H 4+ or S 4+}", "2D = Transfer {H 5+}"],
            "1N",
            "A2.KQ432.J32.432",
            "2D",
        ),
        (
            ["1M = Five", "  1N = Any {hcp 6+}", "  2M = Raise {hcp 6-9, M 3+}"],
            "1S",
            "A32.K432.J32.432",
            "2S",
        ),
        (
            ["1M-", "notrump = Any {hcp 6+}", "raise = Fit {hcp 6-9, M 3+}", "  P = Enough"],
            "1S",
            "A32.K432.J32.432",
            "2S",
        ),
        (
            ["1M-", "2N = Any {hcp 6+}", "1S = Four {hcp 6+, S 4+}"],  # There is no 1♠ over 1♠.
            "1H",
            "A432.K32.J32.432",
            "1S",
        ),
        (["1C-1D = Any {any}", "1C-1H = Four {H 4+}"], "1C", "A32.K432.J32.432", "1H"),
        (
            ["#PRIORITY 1C", "1N = Strong {hcp 15-17}", "1C = Any {hcp 12+}"],
            "",
            "AQ2.K43.KQ52.Q32",
            "1N",
        ),
        (
            ["1N-", "#USE gerber", "3N = Game {hcp 10+}", "4H = Game {hcp 10-15, H 6+}"],
            "1N",
            "A2.KQ5432.K32.43",
            "4H",
        ),
    ],
)
def test_the_fix_feeds_the_row_however_the_table_is_written(rows, auction, hand, wanted):
    assert call(bids(*rows), auction, hand) != wanted
    assert call(mended(bids(*rows)), auction, hand) == wanted


def test_rows_with_one_condition_are_reported_but_no_order_helps():
    (slip,) = slips(bids("2H = Weak {hcp 6-10, length 6}", "2S = Weak {hcp 6-10, length 6}"))
    assert (slip.line, slip.fix) == (3, None)


def test_a_row_that_starves_another_note_is_pointed_out_in_its_own():
    first = bids("1C = Any {hcp 12+}")
    system, _ = compile_system([("ours", first), ("later", bids(OPENINGS[-1]))])
    (slip,) = starved_rows(TypedNote(system, "ours", first))
    assert slip.line == 2
    assert "1NT on line 2 of “later”" in slip.cause


def test_a_linked_row_is_not_starved_by_an_exception_to_the_link():
    theirs = ("notrump", bids("1N-", "2N = Invites {hcp 8-9}"))
    assert slips(bids("1N-(X)-", "XX = Strong {hcp 8+}", "#SYSTEM ON"), theirs) == []


@pytest.mark.parametrize(
    "rows",
    [
        ["#PRIORITY 1N 1S 1H 1D", "1C = Polish {hcp 12+}", *OPENINGS],
        ["1C = Precision {hcp 16+}", "1H = Five {hcp 11+, H 5+}", "P = Weak {any}"],
        ["2H-", "4H = Fit {hcp 15+, H 2+}", "3N = No fit {hcp 17+}"],
        ["1C = Says only {~ hcp 12+}", *OPENINGS[-1:]],
        ["1M-", "2C = Hearts {H 4+}", "3M = Fit {M 4+}"],  # It is starved only over 1♥.
        ["#SEAT 1", "1C = Any {hcp 12+}", "#SEAT 0", *OPENINGS[-1:]],
    ],
)
def test_a_row_that_keeps_its_hands_somewhere_is_left_alone(rows):
    assert slips(bids(*rows)) == []


def test_a_check_that_runs_out_of_time_says_so():
    (slip,) = starved_rows(typed(bids("1C = Polish {hcp 12+}", *OPENINGS)), seconds=-1)
    assert "too many auctions" in slip.cause


FOUR_CARD_SUITS = [f"1{suit} = Natural {{hcp 12-19, {suit} 4+}}" for suit in "CDHS"]


def test_four_card_suits_are_put_highest_first_and_then_given_longest():
    body = bids(*FOUR_CARD_SUITS, "1N = Weak {hcp 12-14, balanced}")
    (fix,) = [slip.fix for slip in slips(body) if slip.fix]
    assert fix.label == "Add #PRIORITY 1N 1S 1H 1D 1C"
    new = mended(body.replace(fix.old, fix.new))
    assert call(new, "", "AQ432.KQ432.J2.2") == "1S"
    assert call(new, "", "AQ5432.K2.KJ32.2") == "1S"
    assert call(new, "", "AQ32.K2.KJ5432.2") == "1D"


def test_one_row_for_every_suit_is_given_longest_and_then_an_order():
    body = bids("1X = Natural {hcp 12-19, X 4+}")
    (slip,) = slips(body)
    assert "4 clubs and 5 diamonds opens 1♣" in slip.cause
    new = mended(body.replace(slip.fix.old, slip.fix.new))
    assert call(new, "", "AQ432.KQ432.J2.2") == "1S"
    assert call(new, "", "AQ32.K2.2.KJ5432") == "1C"


def test_longest_is_not_offered_where_it_would_leave_a_hand_without_an_opening():
    # With 18 points, four spades and five hearts, only 1♠ fits.
    (slip,) = slips(bids("1S = Four {hcp 12-19, S 4+}", "1H = Four {hcp 12-15, H 4+}"))
    assert (slip.line, slip.fix) == (2, None)


def test_five_card_majors_in_one_row_are_put_highest_first():
    assert call(mended(bids("1M = Five {hcp 12+, M 5+}")), "", "AQ5432.KQ432.J.2") == "1S"


def test_an_alerted_opening_may_have_a_longer_suit():
    assert slips(bids("1S! = Canapé {hcp 12-19, S 4+}", FOUR_CARD_SUITS[1])) == []


REPLIES = ["2D! = No major {S 0-3, H 0-3}", "2H = Four {H 4+}", "2S = Four {S 4+}"]


def test_one_fix_feeds_every_call_of_a_row():
    body = bids("1N-2C-", *REPLIES, "4M = Game {M 4+, hcp 12+, to play}")
    assert ["4♠" in slip.cause for slip in slips(body)] == [False, True]
    new = mended(body)
    assert call(new, "1N-2C", "AQ32.K43.KQ52.Q2") == "4S"
    assert call(new, "1N-2C", "K43.AQ32.KQ52.Q2") == "4H"
    assert call(new, "1N-2C", "K432.AQ32.852.32") == "2H"


def test_one_starved_call_of_a_row_is_reported():
    body = bids("1N-2C-", REPLIES[2], "4M = Game {M 4+, hcp 12+}")
    assert call(mended(body), "1N-2C", "AQ32.K43.KQ52.Q2") == "4S"


@pytest.mark.parametrize(
    "below", [["  raise = Fit {hcp 8+}"], ["  game = Enough"], ["", "1N-2C-2D-raise-", "P = No"]]
)
def test_a_bid_that_names_a_suit_which_it_does_not_show_is_offered_an_alert(below):
    (slip,) = slips(bids("1N-2C-", "2D = No major {S 0-3, H 0-3}", *below))
    assert (slip.line, slip.fix.new) == (3, "2D! = No major {S 0-3, H 0-3}")


@pytest.mark.parametrize(
    "rows",
    [
        ["1N-2D-", "2H = Completes {any}", "  raise = Invites"],
        ["1N-", "2D! = Hearts {H 5+}", "  2H = Minimum {hcp 15-16}", "    raise = Invites"],
        ["1C = Short {hcp 12+, C 2+}", "  raise = Fit"],
        ["1H = Five {suit 5+}", "  2H = Raise {hcp 6-9}", "    game = Enough"],
        ["1N-2C-", "2D = No major {S 0-3, H 0-3}", "  notrump = Invites"],
        ["1H-", "2H - raise", "4H - game {hcp 13+}"],
    ],
)
def test_calls_in_words_that_mean_what_they_say_are_left_alone(rows):
    assert slips(bids(*rows)) == []


@pytest.mark.parametrize(
    ("rows", "new"),
    [
        (["1H - (any) -", "  2N = Fit"], ["1H-(any)-", "  2N = Fit"]),
        (["1H - raise = 6 - 9"], ["1H-raise = 6 - 9"]),
        (["1H- 1S – jump raise = Fit"], ["1H-1S–jump raise = Fit"]),
        (["1H = Five", "  1S - rebid = Six"], ["1H = Five", "  1S-rebid = Six"]),
    ],
)
def test_spaces_that_turn_a_call_in_words_into_a_meaning_are_removed(rows, new):
    assert mended(bids(*rows)) == bids(*new)
