import random

import numpy as np
import pytest

from conventions.auction import EAST, WEST
from conventions.condition import read_condition
from conventions.errors import Unreadable
from conventions.hand import SHAPES
from conventions.notation import read_auction, read_hand
from conventions.sets.batch import Batch
from conventions.sets.cells import every_cell, unpacked
from conventions.sets.measures import wasted
from conventions.sets.sampling import draw
from conventions.system.position import captain
from conventions.tables import compile_system
from tests.hands import random_hand

HAND = "AKJ652.QT3.K.J32"  # 14 HCP


def system_of(table):
    system, mistakes = compile_system([("note", f"```bids\n{table}\n```")])
    assert not mistakes
    return system


@pytest.mark.parametrize(
    ("hand", "number", "value"),
    [
        (HAND, "hcp", 14),
        (HAND, "hcp S", 8),
        (HAND, "points", 16),  # Two for the singleton, one for the sixth spade, less the bare king.
        (HAND, "support S", 17),
        (HAND, "support H", 16),
        (HAND, "controls", 3),
        (HAND, "kings", 2),
        (HAND, "tens", 1),
        (HAND, "losers", 7),
        (HAND, "keycards S", 2),
        (HAND, "keycards H", 1),
        (HAND, "top S", 2),
        (HAND, "honours H", 2),
        (HAND, "S + H", 9),
        (HAND, "shortest", 1),
        ("A432.K32.Q32.J32", "support S", 10),  # No ninth trump with 4333.
        ("Q2.AQ.AK.5432xxx", "points", 18),  # Of the doubletons only AK keeps its point.
    ],
)
def test_a_number_has_its_value_and_no_other(hand, number, value):
    fits = [n for n in range(25) if read_condition(f"{number} {n}").allows(read_hand(hand))]
    assert fits == [value]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("hcp 14+, S 6", True),
        ("hcp 15+, S 6 or H 3", False),  # "or" binds tighter than the comma.
        ("(hcp 15+, S 6) or H 3", True),
        ("not balanced, longest S, shape 6331, shape 6=3=1=3", True),
        ("shape 6=3=3=1", False),
        ("stopper H, not stopper D, not stopper C", True),
        ("has SAK, has H10, not has SQ", True),
        ("S > H, H = C, D < 2, hcp != 13", True),
        ("13–15 HCP and 5+ ♠", True),
    ],
)
def test_conditions_combine(condition, holds):
    assert read_condition(condition).allows(read_hand(HAND)) is holds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hcp", "unfinished"),
        ("S 4 H 4", "“H 4” was not expected"),
        ("spdes 5+", "“spdes” is not something"),
        ("hcp 12-10", "backwards"),
        ("M 4", "Type S, H, D or C"),
        ("strong", "does not know what “strong” means"),
        ("__import__('os')", "not expected"),
        ("not " * 100 + "any", "nested"),
    ],
)
def test_a_faulty_condition_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_condition(text)


@pytest.mark.parametrize("text", ["poınts 5+", "POİNTS 5+", "ſhortest 1", "keycardſ S 2"])
def test_a_letter_that_only_folds_to_english_makes_no_keyword(text):
    with pytest.raises(Unreadable, match="not expected"):
        read_condition(text)


def test_any_kind_of_space_parts_the_words_of_a_condition():
    assert read_condition("hcp\xa014 and\u2003S 6").describe() == "14 HCP, exactly 6 ♠"


MIXED = [
    "hcp 10-14, not balanced, S > H or C 5+",
    "points 13-16, not (stopper H, aces 2+)",
    "support H 9-10 or losers 0-5, not has SK",
    "keycards D 2+, S + H 7+, shortest 2+, controls > kings",
]


@pytest.mark.parametrize("text", MIXED)
def test_one_hand_a_batch_and_the_ranges_agree(text):
    rng, condition = random.Random(1), read_condition(text)
    hands = [random_hand(rng) for _ in range(1500)]
    allowed = [condition.allows(hand) for hand in hands]
    assert condition.test(Batch.of(hands)).tolist() == allowed
    assert 0 < sum(allowed) < len(hands)
    may, must, real = (unpacked(cells) for cells in (*condition.bounds(), every_cell()))
    for hand, fits in zip(hands, allowed, strict=True):
        cell = sum(map(wasted, hand.cards)), hand.hcp, SHAPES.index(hand.shape)
        assert real[cell]
        assert must[cell] <= fits <= may[cell]


def test_drawn_hands_come_at_their_real_frequency():
    batch = draw(np.random.default_rng(1), every_cell(), 40_000)
    # The published odds of exactly 10 HCP, of 4432, and of one named card.
    for text, chance in (("hcp 10", 0.0941), ("shape 4432", 0.2155), ("has DT", 0.25)):
        assert read_condition(text).test(batch).mean() == pytest.approx(chance, abs=0.007)


TABLE = """
#DEFINE fit {M 3+}
1N = Notrump {hcp 15-17, balanced}
1M = Natural {hcp 12-19, M 5+}
  2M = Raise in M {hcp 6-9, fit}
  2N! = Asking @puppet {hcp 13+}
  2N! = A weak freak {hcp 0-5, M 6+}
  3M = Explained only
  P = The rest {any}
"""


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("", "AKJ65.KQ3.K32.32", "1N"),
        ("", "AKJ65.KQ32.K3.32", "1S"),
        ("1S", "Q65.KQ32.432.432", "2S"),
        ("1H", "Q652.KQ.5432.432", "P"),
        ("1S", "765432.32.432.32", "2N"),
    ],
)
def test_a_hand_makes_the_first_call_that_it_fits(auction, hand, call):
    assert system_of(TABLE).bid(read_auction(auction), read_hand(hand)).slug == call


def test_a_call_shows_its_condition_less_the_earlier_rows():
    position = system_of(TABLE).position(read_auction("1S-P"))
    assert position.inference(EAST).ranges.hcp == (0, 12)
    opener = position.inference(WEST)
    assert opener.ranges.lengths[1] == (0, 4)  # 1♥ is tried first.
    hands = Batch.of(map(read_hand, ["AKJ65.KQ3.K32.32", "AKJ65.KQ32.K3.32"]))
    assert opener.test(hands).tolist() == [False, True]


def test_both_meanings_of_a_call_are_kept_and_its_partner_is_captain():
    explained = system_of(TABLE).explain(read_auction("1S-2N"))
    assert explained[-1].option.meaning == "Asking; or a weak freak"
    assert captain(explained) == WEST


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        ("1C = x {hcp 5", 2, "no closing"),
        ("1C = x\n  1D = y {hcp 5} z", 3, "must end the row"),
        ("#DEFINE aa {bb}\n#DEFINE bb {any}\n#DEFINE bb {any}", 4, "already defined"),
        ("#DEFINE loop {not loop}", 2, "in terms of itself"),
        ("#DEFINE hcp {any}", 2, "already means something"),
    ],
)
def test_a_mistake_has_its_line_and_cause(table, line, cause):
    (mistake,) = compile_system([("note", f"```bids\n{table}\n```")])[1]
    assert mistake.line == line
    assert cause in mistake.cause


def test_names_that_double_at_each_step_are_refused():
    names = "\n".join(f"#DEFINE n{n + 1} {{n{n} or n{n}}}" for n in range(40))
    mistakes = compile_system([("note", f"```bids\n#DEFINE n0 {{any}}\n{names}\n```")])[1]
    assert "500 terms" in mistakes[0].cause


@pytest.mark.parametrize("table", ["2X = weak\n2C = strong", "2C = strong\n2X = weak"])
def test_a_call_that_is_written_out_beats_a_variable(table):
    meanings = [option.meaning for option in system_of(table).options(read_auction(""))]
    assert meanings == ["strong", "weak", "weak", "weak"]
