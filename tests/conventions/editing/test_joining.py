import pytest

from conventions.auction import Vulnerability
from conventions.editing.joining import joined
from conventions.formats.imports.result import ImportedNote
from conventions.notation import read_auction
from conventions.tables import compile_system


def block(rows):
    return f"```bids\n{rows}\n```\n"


class Both:
    """A system with rows of its own, and imported ones after them."""

    def __init__(self, own, rows):
        own = [("own", block(own))]
        note = ImportedNote("new", "New", "", f"Before\n\n{block(rows)}\nAfter\n")
        [self.note], self.set_aside = joined(own, [note], lambda texts: compile_system(texts)[0])
        self.system, mistakes = compile_system([*own, ("new", self.note.body)])
        assert not mistakes
        assert self.note.body.endswith("```\n\nAfter\n")
        self.listed = [row.text for row in self.set_aside]

    def after(self, calls="", vul=Vulnerability.NONE):
        options = self.system.options(read_auction(calls, vul))
        return {option.call.slug + "!" * option.alert: option.meaning for option in options}


def test_a_repeated_call_is_text_and_every_other_row_keeps_its_auction():
    both = Both(
        "1N = Weak {hcp 12-14}\n  2C = Asks {hcp 11+}",
        "1N! = Strong\n      and flat\n  2C = Stayman\n    2D = None\n      2H = Weak\n"
        "    2H = Four\n  2D = Hearts\n       or more\n    2H = Forced\n2C = Big",
    )
    assert both.listed == ["1N! = Strong", "2C = Stayman"]
    assert both.after() == {"1N": "Weak", "2C": "Big"}
    assert both.after("1N") == {"2C": "Asks", "2D": "Hearts\nor more"}
    assert both.after("1N-2C") == {"2D": "None", "2H": "Four"}
    assert both.after("1N-2C-2D") == {"2H": "Weak"}
    assert both.after("1N-2D") == {"2H": "Forced"}
    assert "> 1N! = Strong\n  > and flat\n" in both.note.body


@pytest.mark.parametrize("row", ["1N = 12-14", "#SEAT 3\n1N = 12-14"])
def test_a_call_that_has_a_promise_keeps_its_meaning(row):
    both = Both("1N = 15-17 {~ hcp 15-17}", f"2S = Weak\n{row}")
    assert both.listed == ["1N = 12-14"]
    assert both.after("P") == {"1N": "15-17", "2S": "Weak"}


def test_a_bare_call_that_only_leads_to_other_rows_is_not_listed():
    both = Both("1N = Weak {hcp 12-14}", "1N\n  2C = Stayman")
    assert (both.listed, both.after("1N")) == ([], {"2C": "Stayman"})
    assert len(both.system.options(read_auction(""))[0].readings) == 1


def test_a_row_for_several_calls_keeps_those_that_are_free():
    both = Both("1H = Own", "1M! = Five M \\{sic}\n  2M = Raise\n1N = Flat")
    assert both.after() == {"1H": "Own", "1S!": "Five ♠ {sic}", "1N": "Flat"}
    assert (both.after("1H"), both.after("1S")) == ({"2H": "Raise"}, {"2S": "Raise"})


def test_a_heading_may_count_steps():
    both = Both("1C-1D = Own", "1C\n  1step = Next\n    1step = Relay")
    assert both.after("1C-1D") == {"1H": "Relay"}


def test_and_those_seats_and_vulnerabilities():
    both = Both("#SEAT 34\n#VUL YY\n1N = Own", "1N = New\n2C = Big")
    assert both.after("P", Vulnerability.BOTH) == {"1N": "Own", "2C": "Big"}
    for vul in Vulnerability:
        assert both.after("", vul) == {"1N": "New", "2C": "Big"}
        assert (both.after("P", vul)["1N"] == "New") == (vul is not Vulnerability.BOTH)


@pytest.mark.parametrize(
    ("own", "rows", "calls", "said"),
    [
        ("1M = Five", "1H = New", "", {"1H": "Five"}),
        ("1N = Own", "#SEAT 3\n1N = New", "P", {"1N": "Own"}),
        ("1H-(suit)-\nraise = Own", "1H-(1S)-\n2H = New", "1H-(1S)", {"2H": "Own"}),
        ("1N-2C = Own\n\n1N-(X)-\n#SYSTEM ON", "1N-(X)-\n2C = New", "1N-(X)", {"2C": "Own"}),
        ("1N-(any)-\n2C = Own", "1N-2C = New\n\n1N-(X)-\n#SYSTEM ON", "1N-(X)", {"2C": "Own"}),
        ("1N-3N = Game {to play}", "1N-3N-\nP = New", "1N-3N", {"P": "To play"}),
        ("1H-(1S)-\nraise = Own", "1H! = Alerted", "1H-(1S)", {"2H": "Own"}),
        (
            "1N-2N = Asks {invitational}\n\ninvitation-\ngame = Own {any}",
            "1N-2N-\n3C = New",
            "1N-2N",
            {"3N": "Own"},
        ),
    ],
)
def test_no_imported_row_displaces_a_more_general_one(own, rows, calls, said):
    both = Both(own, rows)
    assert said.items() <= both.after(calls).items()
    assert len(both.listed) == 1


def test_a_row_that_clashes_with_a_convention_is_text():
    both = Both("1C = Own\n  #USE relay", "1C-\n  1N = Flat\n    5C = Game\n  (1H) = Theirs")
    [row] = both.set_aside
    assert "already has a meaning" in row.cause
    assert both.system.their_options(read_auction("1C"))[0].meaning == "Theirs"
    assert "5C = Game" in both.note.body


def test_answers_to_4nt_do_not_switch_off_key_cards():
    own = "#USE keycard trumps=agreed\n\n1H = Five\n  3H = Raise"
    expected = Both(own, "2C = Big").after("1H-3H-4N")
    assert expected
    assert Both(own, "1H-3H-4N-\n5C = None\n7N = All").after("1H-3H-4N") == expected
    assert Both(own, "1S-3S-4N-\n5C = None").after("1S-3S-4N")["5C"] == "None"
