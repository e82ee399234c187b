from conventions.auction import Auction
from conventions.condition import Definitions
from conventions.system import Position, words
from conventions.tables import compile_system

OPENINGS = """
2H = Weak {H 6}
2H = Weak {H 7}
1N = Natural
1C = The rest {any}
"""


def opening(table: str = OPENINGS) -> Position:
    system, mistakes = compile_system([("openings", f"```bids{table}```")])
    assert not mistakes
    return system.position(Auction())


def test_a_meaning_is_said_once_with_all_of_its_conditions():
    position = opening()
    *_, weak = position.options
    six, seven = map(words.condition_words, weak.readings)
    assert words.agreement_text(weak) == f"Weak: {six}; or {seven}"
    assert words.meaning_with_conditions(position, weak) == f"Weak ({six}; or {seven})"


def test_a_call_without_a_condition_has_only_its_meaning():
    position = opening()
    _, natural, _ = position.options
    assert words.agreement_text(natural) == "Natural"
    assert words.meaning_with_conditions(position, natural) == "Natural"


def test_any_hand_is_worded_for_where_it_is_read():
    position = opening()
    rest, *_ = position.options
    assert words.agreement_text(rest) == "The rest: when no other call fits"
    assert words.meaning_with_conditions(position, rest) == "The rest (any other hand)"


def test_any_hand_goes_without_saying_where_no_row_comes_before_it():
    position = opening("\n1C = Always {any}\n")
    assert words.meaning_with_conditions(position, position.options[0]) == "Always"


def test_a_written_row_takes_any_other_hand_unless_it_is_the_first():
    names = Definitions()
    assert words.written_condition_words("any", names, is_first_row=True) == "any hand"
    assert words.written_condition_words("any", names, is_first_row=False) == "any other hand"
