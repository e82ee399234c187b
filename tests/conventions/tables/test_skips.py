import pytest

from conventions.tables import compile_system
from conventions.tables.skips import skip_warnings


def warnings(table):
    notes = [
        ("openings", "```bids\n1C! = Strong\n1H = Five hearts\n```"),
        ("ours", f"```bids\n{table}\n```"),
    ]
    system, mistakes = compile_system(notes)
    assert mistakes == []
    assert skip_warnings(system, "openings") == []
    return [(found.line, found.cause.split(" where")[0]) for found in skip_warnings(system, "ours")]


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("1C-\n2m = Five cards", (3, "2m skips 2♣")),
        ("1N\n  2C\n    2D\n      3X = Five cards", (5, "3X skips 3♣ and 3♦")),
        ("1C-(2X)-\nX = Takeout", (2, "2X skips 2♣")),
        ("1H-1N-2CD-\n3m = Raise", (3, "3m skips 3♣ and 3♦")),
    ],
)
def test_a_variable_that_skips_a_likely_call_gets_a_warning(table, warning):
    assert warnings(table) == [warning]


@pytest.mark.parametrize(
    "table",
    [
        "1H-\n2X = New suit",
        "1C-\n2m = Five\n2C = Majors",
        "1C-\n1X = Five",
        "(1H)-\n2M = Weak",
        "1M-\n2M = Raise",
    ],
)
def test_there_is_none_for_a_natural_suit_or_a_call_that_is_defined_or_illegal(table):
    assert warnings(table) == []
