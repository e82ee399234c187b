"""What a definition can say. Each expected bid is counted out by hand from its rows."""

import pytest

from conventions.notation import read_auction, read_hand
from tests.relays import bid_out, compiled, steps, system_with

SPADES = "#QUESTION suits Which suit?\nSpades {S 5+} -> rest X=S\nOthers {any} -> off\n"
# 1♦ shows exactly 5=4=3=1, and the relay over it is 1♥.
SHAPE = "#QUESTION shape Which shape?\n5=4=3=1\nOthers {any} -> off\n"
LADDER = "#STRENGTH count How many?\n0 and so on\n"
HAND = "AQ432.K432.Q32.K"  # Four controls with the singleton king, 14 HCP and 9 AKQ points.


def test_rows_take_the_steps_in_order_and_the_first_that_fits_wins():
    system = system_with("#QUESTION q Which?\nSpades {S 4+}\nunused\nHearts {H 4+}\nMinors {any}")
    assert steps(system, "1C") == {"1D": "Spades", "1S": "Hearts", "1N": "Minors"}
    assert bid_out(system, HAND) == "1C-1D"


@pytest.mark.parametrize(
    ("rows", "hand", "auction"),
    [
        ("High {HI < LO} -> p\nLow {any} -> p", "AQ432.K432.2.Q32", "1C-1D-1H-1S-1N-2C"),
        ("High {HI < LO} -> p\nLow {any} -> p", HAND, "1C-1D-1H-1N"),
        ("Low {LO < HI} -> p\nHigh {any} -> p", HAND, "1C-1D-1H-1S-1N-2C"),
        ("High {HI < LO} -> p\nLow {any} -> p no zoom", HAND, "1C-1D-1H-1N-2C-2D"),
        # An earlier row that zooms takes two steps, one for each pattern.
        ("High {HI < LO} -> p zoom\nLow {any} -> p", "AQ5432.K432.2.Q3", "1C-1D-1H-1N"),
        ("High {HI < LO} -> p zoom\nLow {any} -> p", HAND, "1C-1D-1H-2C"),
    ],
)
def test_shortness_in_either_order_and_a_zoom_for_each_answer(rows, hand, auction):
    system = system_with(
        "#QUESTION suits Which?\nMajors {S 5+, H 4} -> short X=S Y=H\nOthers {any} -> off\n"
        f"#QUESTION short Which is short?\n{rows}\n#QUESTION p Which pattern?\n5431, 6421"
    )
    assert bid_out(system, hand) == auction


def test_an_order_tells_patterns_apart_and_or_puts_them_on_one_step():
    system = system_with(
        SPADES + "#QUESTION rest Which?\n#ORDER X others\n7231, 7321 or 7312, 7213"
    )
    assert steps(system, "1C-1D-1H") == {
        "1S": "7=2=3=1",
        "1N": "7=3=2=1 or 7=3=1=2",
        "2C": "7=2=1=3",
    }


def test_a_pattern_that_is_left_out_lies():
    system = system_with(SPADES + "#QUESTION rest Which?\n5=3=3=2, 6=3=2=2")
    choice = system.position(read_auction("1C-1D-1H")).choose(read_hand("AQ65432.K2.Q2.32"))
    assert choice.call.slug == "1N"
    assert choice.remark == "7=2=2=2 has no sequence, so this hand lies and shows 6=3=2=2."


@pytest.mark.parametrize(
    ("count", "answer"),
    [
        ("controls", "2H"),  # 1♠ is none, so four is the fifth step.
        ("controls singleton_king=0", "2D"),
        ("akq", "3H"),
        ("akq singleton_king=1", "3D"),
        ("akq singleton_king=0 singleton_queen=0", "3C"),
    ],
)
def test_the_count_and_its_singletons(count, answer):
    assert bid_out(system_with(f"{SHAPE}#COUNT {count}\n{LADDER}"), HAND) == f"1C-1D-1H-{answer}"


def test_a_step_may_go_by_points_and_be_asked_about_again():
    system = system_with(
        f"{SHAPE}#STRENGTH count How many?\n"
        "Minimum {controls 0-3 or (controls 4, hcp 0-11)} -> exact\n4 {hcp 12+}\n5 and so on\n"
        "#STRENGTH exact Exactly?\n0-2, 3, 4 no zoom"
    )
    assert bid_out(system, HAND) == "1C-1D-1H-1N"
    assert bid_out(system, "A5432.K432.432.K") == "1C-1D-1H-1S-1N-2H"
    assert steps(system, "1C-1D-1H")["1N"] == "4 controls with 12+ HCP"


@pytest.mark.parametrize(("promised", "answer"), [(6, "2D"), (8, "1N")])
def test_the_first_step_follows_from_what_the_teller_has_shown(promised, answer):
    system = system_with(
        "#COUNT akq\n#STRENGTH count How many?\nlowest and so on",
        f"1C {{akq {promised}+}}\n  1H\n    #USE relay ask=note",
    )
    assert steps(system, "1C-1H")["1S"] == f"{promised} AKQ points"
    assert bid_out(system, HAND) == f"1C-1H-{answer}"


@pytest.mark.parametrize("count", ["akq singleton_king=1 singleton_queen=0", "akq singleton_ace=2"])
def test_a_tables_promise_sets_the_first_step_whatever_singletons_count(count):
    system = system_with(
        f"#COUNT {count}\n#STRENGTH count How many?\nlowest, lowest + 1 and so on",
        "1C {akq 6+, shape 3=3=2=5}\n  1H\n    #USE relay ask=note",
    )
    assert bid_out(system, "K84.A53.72.KQ964") == "1C-1H-2C"  # Eight is the third step.
    position = system.position(read_auction("1C-1H"))
    assert (position.enquiry.is_rough, position.told({}).count[0]) == (False, 6)


def test_a_singleton_that_the_relay_discounts_may_leave_a_hand_below_the_promise():
    system = system_with(
        "#COUNT akq singleton_king=0\n#STRENGTH count How many?\nlowest and so on",
        "1C {akq 6+, shape 5=4=3=1}\n  1H\n    #USE relay ask=note",
    )
    hand = read_hand("AQ432.5432.432.K")
    assert system.bid(read_auction("1C-1H"), hand).slug == "1S"
    assert system.position(read_auction("1C-1H-1S")).told({}).allows(hand)


@pytest.mark.parametrize("row", ["0-base, (base + 1) and so on", "3 or fewer, 4, 5 or more"])
def test_counts_may_be_typed_in_words_or_by_a_setting(row):
    system = system_with(f"#SETTING base=3\n{SHAPE}#STRENGTH count How many?\n{row}")
    assert bid_out(system, HAND) == "1C-1D-1H-1N"


ZOOMING = "#QUESTION shape Which shape?\nOthers {not shape 5=4=3=1} -> off\n5=4=3=1\n"
TWO_SPADES = "2S\n  2N\n    #USE relay ask=note"  # So the zoom starts at 3♦.


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("", {"3D": "0", "3H": "1", "3S": "2", "3N": "3", "4C": "4", "4D": "5"}),
        ("#ZOOM limit=3N", {"3D": "0", "3H": "1", "3S": "2", "3N": "3+", "4C": None}),
        (
            "#ZOOM limit=3N\n#EXTRAS maximum\n5 and so on",
            {"3S": "2", "3N": "3–4", "4C": "5", "4D": "6"},
        ),
    ],
)
def test_a_zoom_may_stop_at_3nt_or_pass_it_only_with_extras(rules, expected):
    offered = steps(system_with(f"{ZOOMING}{LADDER}{rules}", TWO_SPADES), "2S-2N")
    counts = {call: meaning.split()[1] for call, meaning in offered.items() if call != "3C"}
    assert {call: counts.get(call) for call in expected} == expected


@pytest.mark.parametrize(
    ("scan", "hand", "calls"),
    [
        # From 1♠: pass spades and hearts, stop at diamonds. Then pass the ♠Q, and deny the ♥Q.
        ("\nAK pass=1\nQ", HAND, "2C-2D-2S-2N-3D"),
        ("\nAK pass=1 skip=last\nQ", HAND, "2D-2H-2N"),
        (" suits=1+\nAK pass=1\nQ", HAND, "2C-2D-2N-3C-3H"),
        (" suits=4+\nAK pass=1\nQ", HAND, "2D"),
        (" order=shortest\nAK pass=1", HAND, "1S-1N-2H"),
        (" order=rank ties=lower\nAK pass=1", "A5432.5432.K32.2", "1N-2C-2H"),
        ("\nAKQ pass=1-2\nAKQ pass=2+", HAND, "2H-2S-2N"),
        ("\nAKQ pass=1-2\nAKQ pass=2+", "AKQ32.5432.Q32.2", "1S-1N-2C-2D-2N-3C-3D"),
        ("\nAKQ pass=1-2\nAKQ pass=2+ only=passed", "AKQ32.5432.Q32.2", "1S-1N-2C-2D-2S"),
    ],
)
def test_the_rounds_of_the_scan(scan, hand, calls):
    assert bid_out(system_with(f"{SHAPE}#SCAN{scan}"), hand) == f"1C-1D-1H-{calls}"


def test_a_round_ends_early_once_the_akq_points_are_placed():
    system = system_with(f"{SHAPE}#COUNT akq\n{LADDER}#SCAN\nAKQ pass=1-2 end=early\nJ")
    # Four points, all in spades: the scan passes them, and goes on to the jacks.
    assert bid_out(system, "AQ432.5432.432.2").startswith("1C-1D-1H-2H-2S-3C-")
    assert "no ♠J" in steps(system, "1C-1D-1H-2H-2S")["3C"]


def test_ties_and_a_shape_that_is_not_exact_go_by_the_real_lengths():
    definition = "#QUESTION q Which?\n4=4=3=2 or 4=3=4=2\nOthers {any} -> off\n#SCAN ties={}\nA"
    higher, lower = (system_with(definition.replace("{}", tie)) for tie in ("higher", "lower"))
    assert bid_out(higher, "A432.A432.432.32").startswith("1C-1D-1H-2C")
    assert bid_out(higher, "A432.A32.5432.32").startswith("1C-1D-1H-1N")
    assert bid_out(lower, "A432.A32.5432.32").startswith("1C-1D-1H-1S")


def test_there_is_no_scan_while_the_shape_is_wide_open():
    system = system_with("#QUESTION q Which?\nSpades {S 5+}\nOthers {any}\n#SCAN\nA")
    assert system.position(read_auction("1C-1D")).remarks == ["The relay has no more questions."]


def test_the_relay_ends_with_its_scan_or_at_its_ceiling():
    short = system_with(f"{SHAPE}#SCAN\nA")
    assert short.position(read_auction("1C-1D-1H-2D")).enquiry.ask is None
    table = "5C\n  5D\n    #USE relay ask=note"
    capped = system_with(f"{SHAPE}#SCAN\nA and so on\n#ASKS last=5N", table)
    assert bid_out(capped, HAND) == "5C-5D-5H-5S-6C"
    assert steps(capped, "5C-5D-5H-5S-6S")["6N"] == "To play"


def test_the_steps_after_shape_ask_for_key_cards_longest_suit_first():
    stops = "#STOPS\n3N 4D = to play\nnext 3 steps = key cards 1430 straight after shape"
    system = system_with(f"{SHAPE}{LADDER}{stops}", "3C\n  3D\n    #USE relay ask=note")
    offered = steps(system, "3C-3D-3H")
    assert list(offered) == ["3S", "3N", "4C", "4D", "4H", "4S"]
    asked = [offered[call].split()[-3] for call in ("4C", "4H", "4S")]
    assert asked == ["spades", "hearts", "diamonds"]
    assert "4H" not in steps(system, "3C-3D-3H-3S-4C")
    # With hearts as trumps the hand has two key cards and no queen: the third step.
    assert system.bid(read_auction("3C-3D-3H-4H"), read_hand(HAND)).slug == "5C"
    told = system.position(read_auction("3C-3D-3H-4H-5C")).told({})
    assert told.allows(read_hand(HAND))
    assert not told.allows(read_hand("AQ432.KQ32.432.K"))


def test_a_variant_takes_the_parts_that_it_does_not_write():
    definition = (
        f"#RELAY first\n#SETTING good=12\n{SHAPE}#STRENGTH count How good?\n"
        "Weak {hcp < good}\nGood, good+ HCP {any}\n"
        "#RELAY second like=first\n#QUESTION start Any values?\nNone {hcp 0-4} -> off\n"
        "Some {any} -> shape good=15"
    )
    table = (
        "1C\n  #USE relay ask=first\n1D\n  #USE relay ask=second\n1H\n  #USE relay ask=first good=9"
    )
    system = system_with(definition, table)
    assert bid_out(system, HAND, "1C") == "1C-1D-1H-1N"
    assert bid_out(system, HAND, "1D") == "1D-1S-1N-2C"
    assert steps(system, "1H-1S-1N")["2D"] == "Good, 9+ HCP"


@pytest.mark.parametrize(
    "typed",
    [
        "#question Q: Which?\n\tspades {s 5+}\t→ REST x=s\nOthers {any} => OFF // The rest\n"
        "#question rest Which?\n5-3-3-2 6331",
        "#QUESTION q Which?\r\nSpades\xa0{♠ 5+} –> rest X=♠\r\n\r\nOthers {any} -> off\r\n"
        "#QUESTION rest Which?\r\n5332,6331",
        "#QUESTION q Which?\nSpades {one-suited, S 5+} -> rest X=S\nOthers {any} -> off\n"
        "#QUESTION rest Which?\n5332; 6331 {lo < hi}",
    ],
)
def test_it_reads_the_same_however_it_is_typed(typed):
    assert bid_out(system_with(typed), "AQ5432.K32.Q32.2") == "1C-1D-1H-1N"


@pytest.mark.parametrize(
    ("definition", "line", "cause"),
    [
        ("Spades {S 4+}", 2, "belongs to nothing"),
        ("#QUESTION q\nA {any}", 2, "one-word name, and then the question"),
        ("#QUESTON q Which?", 2, "not a directive of relays"),
        ("#QUESTION q Which?", 2, "has no answers"),
        ("#QUESTION q Which?\nSpades", 3, "needs a condition in braces"),
        ("#QUESTION q Which?\nSpades {S 4+", 3, "no closing }"),
        ("#QUESTION q Which?\nSpades {S 4+} -> nowhere", 3, "no question is named “nowhere”"),
        ("#QUESTION q Which?\nSpades {stopper S}", 3, "so that its odds are exact"),
        ("#QUESTION q Which?\nGood {akq 6+}", 3, "its own count (controls)"),
        ("#QUESTION q Which?\nLong {X 5+}", 3, "X is no suit yet"),
        ("#QUESTION q Which?\n5432", 3, "14 cards"),
        ("#QUESTION q Which?\nAll {any}\nSpades {S 4+}", 4, "no hand answers “Spades”"),
        (
            "#QUESTION q Which?\n5=4=3=1\n4333\n5=4=3=1",
            5,
            "5=4=3=1 is on two paths: it is already shown by line 3",
        ),
        (
            "#QUESTION a A?\nOn {any} -> b\n#QUESTION b B?\nBack {any} -> a",
            5,
            "go round in a circle: a → b → a",
        ),
        ("#QUESTION q Q?\n4333\n#QUESTION q Again?\n4432", 4, "already a question, on line 2"),
        ("#STRENGTH count How many?\n0-2, 3, 4", 2, "5 controls and 11 HCP has no answer"),
        ("#STRENGTH count How many?\n0-2 3 4", 3, "Put commas between counts"),
        ("#STRENGTH count How many?\n0-3, 2, 4+", 3, "no hand answers “2”"),
        ("#STRENGTH count How many?\nLong {S 5+}\n0+", 3, "cannot go by shape"),
        ("#QUESTION q Which?\n3H = 5431", 3, "a row has no bid of its own"),
        ("#QUESTION q Which?\n4333\nSCAN\nQ", 4, "write #SCAN, with its #"),
        ("#QUESTION q Which?\n4333, 3433", 3, "write 4=3=3=3 for one shape"),
        ("#QUESTION q Which?\nOdd {S 7, H 7 or D 7, C 7}", 3, "Does it need brackets"),
        (
            "#QUESTION q Which?\nS {S 5+} -> p X=S\nH {H 5+} -> p X=S\n"
            "#QUESTION p Which?\n#ORDER X others\n5332",
            7,
            "5=3=3=2 is on two paths",
        ),
        ("#COUNT points", 2, "the count is controls or akq"),
        ("#SCAN\nAK", 3, "say how many of AK"),
        ("#SCAN\nQ pass=0-1", 3, "some, but not all"),
        ("#SCAN\nQ\n#STOPS\n4D = stop", 5, "a row of the stops is"),
        ("#SCAN\nQ\n#RUN 3N", 4, "#RUN needs an #EXTRAS"),
        ("#DEFINE aa {aa}\n#QUESTION q Which?\nOne {aa}", 4, "defined in terms of itself"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_cause(definition, line, cause):
    _, (mistake,) = compiled(definition)
    assert (mistake.note, mistake.line) == ("note", line)
    assert cause in mistake.cause


@pytest.mark.parametrize(
    ("use", "cause"),
    [
        ("ask=nothing", "no relay or question is named “nothing”. The relays are: note"),
        ("ask=note first=1C", "the first step cannot be 1♣"),
        ("ask=note interference=lots", "interference is none, double, relay, first or second"),
        ("ask=note speed=2", "the relay has no setting “speed”"),
        ("positive_hcp=many", "positive_hcp is a number"),
        ("two_suiter_equal=5422", "two_suiter_equal is 7411,5422 in any order"),
    ],
)
def test_a_wrong_use_line_is_refused(use, cause):
    _, (mistake,) = compiled(SHAPE, f"1C\n  #USE relay {use}")
    assert cause in mistake.cause


def test_questions_that_multiply_past_the_limit_are_refused():
    splits = ["hcp", "controls", "S", "H", "D"]
    questions = "".join(
        f"#QUESTION q{n} Which?\n"
        + "".join(f"R{count} {{{term} {count}}} -> q{n + 1}\n" for count in range(13))
        for n, term in enumerate(splits)
    )
    _, mistakes = compiled(f"{questions}#QUESTION q5 Which?\nAll {{any}}")
    assert "more than 12,000 steps" in mistakes[0].cause
