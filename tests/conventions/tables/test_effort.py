import pytest

from conventions.auction import Auction
from conventions.tables import compile_system
from conventions.tables.effort import TooLarge

WIDE = "#DEFINE wide {" + " or ".join(f"hcp {n}" for n in range(30)) + "}\n"
FIVE_ROUNDS = "1CDHSN-2CDHSN-3CDHSN-4CDHSN-5CDHSN = Natural"


def bids(table):
    return f"```bids\n1N = Weak\n\n{table}\n```"


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr("conventions.tables.effort.MOST_IN_NOTE", 3000)
    monkeypatch.setattr("conventions.tables.effort.MOST_IN_SYSTEM", 6000)
    monkeypatch.setattr("conventions.tables.costs.MOST_AT_POSITION", 1000)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        pytest.param(FIVE_ROUNDS, "one note", id="sequences"),
        pytest.param("1X-2Y-3CDHSN = " + "X " * 4000, "one note", id="a long meaning, many times"),
        pytest.param(
            "#CUT a\n" + "2C = x\n" * 40 + "#ENDCUT\n#PASTE a " + "y=z " * 1000,
            "one note",
            id="replacements",
        ),
        pytest.param(
            WIDE + "".join(f"#DEFINE wide{n} {{wide}}\n" for n in range(100)),
            "one note",
            id="names",
        ),
        pytest.param(WIDE + "\n" + "2C = x {wide}\n" * 20, "one turn", id="conditions"),
        pytest.param("2C = " + "word " * 3000, "one turn", id="a long meaning"),
        pytest.param("2N\n" + "  #USE gerber\n" * 6, "one turn", id="conventions"),
    ],
)
def test_new_tables_that_are_too_much_work_are_refused_but_stored_ones_still_bid(table, cause):
    notes = [("large", bids(table))]
    with pytest.raises(TooLarge, match=rf"Note “large”, line \d+: .*{cause}"):
        compile_system(notes, limited=True)
    system, mistakes = compile_system(notes)
    assert (system.workload.is_over, mistakes) == (True, [])
    assert "Weak" in [option.meaning for option in system.options(Auction())]


def test_the_note_that_pastes_is_named_when_another_note_s_clip_grows():
    clip = bids(f"#CUT a\n{FIVE_ROUNDS}\n#ENDCUT")
    with pytest.raises(TooLarge, match="Note “pasting”, line 4"):
        compile_system([("clip", clip), ("pasting", bids("#PASTE a"))], limited=True)


def test_notes_that_each_keep_to_the_limit_are_added_up():
    notes = [(f"note-{n}", bids("1CDHSN-2CDHSN-3CDHSN-4CDHSN")) for n in range(8)]
    assert not compile_system(notes[:4], limited=True)[0].workload.is_over
    with pytest.raises(TooLarge, match="one system"):
        compile_system(notes, limited=True)
