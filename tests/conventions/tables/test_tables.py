import random

import pytest

from conventions.auction import Auction, Turn, Vulnerability
from conventions.call import CALL
from conventions.errors import Unreadable
from conventions.system.agreement import Agreement, Convention, Reading
from conventions.tables import Mistake, compile_system


def note(table, slug="note"):
    return slug, f"```bids\n{table}\n```\n"


def auction(slug, vul="none"):
    turns = [Turn(CALL[call.strip("()")], "(" not in call) for call in slug.split("-") if call]
    return Auction.of(turns, Vulnerability(vul))


def system_of(*tables):
    system, mistakes = compile_system(note(table, f"note-{n}") for n, table in enumerate(tables))
    assert mistakes == []
    return system


def after(system, slug, vul="none"):
    return {option.call.slug: option.meaning for option in system.options(auction(slug, vul))}


def rows(node, path=()):
    """Every row of the trie, as {sequence: meaning}."""
    found = {}
    for row in node.rows:
        turn = Turn(row.reading.call, row.ours)
        found.setdefault("-".join(t.slug for t in (*path, turn)), row.reading.meaning)
    for turn, child in node.children.items():
        found |= rows(child, (*path, turn))
    return found


def read(*tables):
    return rows(system_of(*tables).root)


@pytest.mark.parametrize(
    "table",
    [
        "1N = a\n  2C = b\n    2D = c\n  2H = d",
        "1NT a\n    2c b\n      2♦ c\n    2!h d",
        "1N\ta\r\n\t2C\tb\r\n\t\t2D\tc\r\n\t2H\td",
        "1N\xa0= a\n\xa0\xa02C = b\n\xa0\xa0\xa0\xa02D = c\n  2♥\ufe0f = d",
        "   1N=a\n     2C: b\n       2D - c\n  // why not\n     2H = d",
        "1N a\n   2C b\n      2D c\n   2H d",
        "1N = a\n  2C = b\n    2D = c\n\n  2H = d",
        "1N = a\n\n1N-\n2C = b\n  2D = c\n2H = d",
        "1N = a\n\n1N---\n\n  2C = b\n  2H = d\n\n1N-2C;\n2D = c",
        "1N = a\n  2H = d\n\n1N--(P)--2C = b\n  (P)\n    2D = c",
        "1N = a\n  2H = d\n\n1NT - 2♣ = b\n\n1NT – 2♣;\n2D = c",
    ],
)
def test_every_layout_gives_the_same_system(table):
    system = system_of(table)
    assert [after(system, slug) for slug in ("", "1N", "1N-2C")] == [
        {"1N": "a"},
        {"2C": "b", "2H": "d"},
        {"2D": "c"},
    ]


@pytest.mark.parametrize(
    ("table", "sequences"),
    [
        ("1H/1S", "1H 1S"),
        ("2HS\n3red\n4black\n5SNT", "2H 2S 3D 3H 4C 4S 5S 5N"),
        ("2H/2N\n3C/D\n1C,1N", "2H 2N 3C 3D 1C 1N"),
        ("1N-\n(2M)\n  D", "1N-(2H) 1N-(2S) 1N-(2H)-X 1N-(2S)-X"),
        ("1H-(Dbl)-\nR\nPass", "1H-(X)-XX 1H-(X)-P"),
        ("(1C)-(1H)-\nx", "(1C)-P-(1H)-X"),
        ("(1N)-P-(P)---\n2C", "(1N)-P-2C"),
        ("1H-\n2X", "1H-2C 1H-2D 1H-2S"),
        ("1H-\n1x", "1H-1S"),
        ("1M-\n2M\n3oM", "1H-2H 1S-2S 1H-3S 1S-3H"),
        ("1m-\n2om", "1C-2D 1D-2C"),
        ("(1Y)-\n2X", "(1D)-2C (1H)-2C (1H)-2D (1S)-2C (1S)-2D (1S)-2H"),
        ("1D-(1Y)-\n1Z", "1D-(1H)-1S"),
        ("1M-\n1S", "1H-1S"),
        ("1S\n  1M\n    2C\n  1X/2H", "1S 1S-2H"),
        ("1M\n2M", "1H 1S 2H 2S"),
        ("2S-(X)-\n1step\n2steps", "2S-(X)-2N 2S-(X)-3C"),
        ("1C-\n1D/1step/2steps", "1C-1D 1C-1H"),
    ],
)
def test_a_row_stands_for_these_sequences(table, sequences):
    assert set(read(table)) == set(sequences.split())


def test_a_reading_has_its_note_its_alert_and_a_tidy_meaning():
    plain, alerted = system_of("2C! = 15--17, short !h\n1N").options(Auction())
    assert (alerted.meaning, alerted.topics) == ("15–17, short ♥", ("note-0",))
    assert (plain.alert, alerted.alert) == (False, True)


def test_bound_variables_become_suits_in_meanings():
    assert read("1M = 5+M, I'm short in oM\n  2N = Max for 4M, not 4m")["1S"] == (
        "5+♠, I'm short in ♥"
    )
    assert read("1M\n  2N = Max for 4M, not 4m")["1H-2N"] == "Max for 4♥, not 4m"
    assert read("(1X) = X\n  1N = X would deny 3X")["(1D)-1N"] == "X would deny 3♦"


def test_a_meaning_goes_on_in_its_own_column():
    assert read("1C = strong, or\n     Pass later\n     .\n       really\n  1D = weak") == {
        "1C": "strong, or\nPass later\n\nreally",
        "1C-1D": "weak",
    }


def test_a_row_that_lands_in_the_column_of_a_meaning_is_still_a_row():
    assert after(system_of("(1H)-\nX = takeout\n    1S = weak"), "(1H)-X") == {"1S": "weak"}


def test_the_first_meaning_stands_and_continuations_merge():
    system = system_of("1N\n  2C = a", "1N = first\n  2D = b", "1N = second")
    assert after(system, "") == {"1N": "first"}
    assert after(system, "1N") == {"2C": "a", "2D": "b"}


def test_copied_and_cut_rows_can_be_pasted_in_later_notes():
    first = "1N\n  #COPY ask\n  3C = ask\n    3\\M = four\\M\n  #ENDCOPY".replace("\\M", "H")
    cut = "#CUT raise\n4\\M = game\n#PASTE ask 3H=3\\M fourH=fit\n#ENDCUT"
    assert read(first, cut, "2N-\n#PASTE raise \\M=S") == {
        "1N": "",
        "1N-3C": "ask",
        "1N-3C-3H": "fourH",
        "2N-4S": "game",
        "2N-3C": "ask",
        "2N-3C-3S": "fit",
    }


def test_seat_and_vulnerability_hold_to_the_end_of_their_block():
    system = system_of("#SEAT 34\n1H = light\n\n#VUL Y0\n1N = strong", "1H = sound\n1N = weak")
    assert after(system, "") == after(system, "(P)", "we") == {"1H": "sound", "1N": "weak"}
    assert after(system, "P", "they") == {"1H": "light", "1N": "weak"}
    assert after(system, "(P)-P", "both") == {"1H": "light", "1N": "strong"}


@pytest.mark.parametrize(
    ("prefix", "seat"), [("(P)-1H-", 2), ("P-1H-", 3), ("P-(P)-1H-", 3), ("(P)-P-1H-", 4)]
)
def test_leading_passes_fix_the_seat(prefix, seat):
    system = system_of(f"{prefix}\n2C = Drury")
    seats = {1: "1H", 2: "(P)-1H", 3: "P-1H", 4: "(P)-P-1H"}
    assert [n for n, slug in seats.items() if after(system, slug)] == [seat]


def test_a_pass_before_their_opening_fixes_their_seat():
    system = system_of("P-(1H)-\n1S = lead")
    assert (after(system, "P-(1H)-P"), after(system, "(1H)")) == ({}, {})
    assert system.node(auction("(1H)")).rows[0].scope.seats == {2}


def test_only_blocks_that_markdown_would_fence_are_tables():
    body = (
        "- item\n\n  ~~~ Bids\n  1C = in a list\n  ~~~\n\n> ```bids\n> 1D = quoted\n> ```\n\n"
        "````\n```bids\n1H = only shown\n```\n````\n\n# Heading\n```bids\n1S = never closed"
    )
    assert set(rows(compile_system([("note", body)])[0].root)) == {"1C", "1D", "1S"}


@pytest.mark.parametrize(
    ("table", "line", "cause", "kept"),
    [
        ("1S\n  1D = low\n    2H\n  2C", 3, "1♦ is lower than 1♠", "1S 1S-2C"),
        ("1S\n  8C = high\n    2H\n  2C", 3, "“8C” is not a call", "1S 1S-2C"),
        ("1S\n  X", 3, "cannot double its own 1♠", "1S"),
        ("1S\n  2H/1D", 3, "1♦ is lower than 1♠", "1S"),
        ("1M\n  1M", 3, "1♥ has already been bid", "1H 1S"),
        ("1S\n  2oM", 3, "oM needs an earlier call with M", "1S"),
        ("7N\n  1step", 3, "no bid 1 step above 7NT", "7N"),
        ("1Q-\n2C\n\n1C", 2, "“1Q-” is not a call", "1C"),
        ("1N-\n2C\n2N-\n3C", 4, "leave a blank line", "1N-2C"),
        ("1C\n#SEAT 5\n1D", 3, "#SEAT takes", "1C"),
        ("#VUL yes\n1D", 2, "#VUL takes", ""),
        ("#SEAT 12\nP-1H-\n2C", 3, "do not fit the #SEAT", ""),
        ("1C\n#INCLUDE x\n  1D", 3, "“#INCLUDE” is not a directive", "1C 1C-1D"),
        ("1C\n  #PASTE gone", 3, "“gone”", "1C"),
        ("#COPY a\n1C", 2, "no #ENDCOPY", "1C"),
        ("1C\n  #USE magic", 3, "no convention named “magic”", "1C"),
        ("1C\n  #USE relay 12", 3, "setting=value", "1C"),
    ],
)
def test_a_faulty_row_is_reported_and_left_out_with_its_subtree(table, line, cause, kept):
    system, (mistake,) = compile_system([note(table)])
    assert (mistake.note, mistake.line) == ("note", line)
    assert cause in mistake.cause
    assert set(rows(system.root)) == set(kept.split())


def test_a_mistake_reads_as_a_sentence():
    assert str(Mistake("zoom", 4, "it is wrong")) == "Note “zoom”, line 4: it is wrong"


def test_a_bad_auction_in_a_steps_block_is_a_mistake():
    _, (mistake,) = compile_system([("note", "Text\r\n\r\n```steps\r\n1S-1D\r\n```")])
    assert mistake.line == 4
    assert "1♦ is lower than 1♠" in mistake.cause


class Ask(Convention, Agreement):
    """Owns 4NT where it is mounted."""

    label = "Ask"

    def __init__(self, trumps):
        self.trumps = trumps

    @classmethod
    def mount(cls, auction, settings):
        if "trumps" not in settings:
            raise Unreadable("it needs trumps")
        return cls(settings["trumps"])

    def at(self, auction, start):
        return self if len(auction.sequence) == start else None

    def readings(self):
        return [Reading(CALL["4N"], f"Ask in {self.trumps}")]

    def claims(self, call):
        return call == CALL["4N"]


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.setattr("conventions.tables.writer.mounters", lambda relays: {"ask": Ask.mount})


def test_a_convention_is_mounted_for_each_suit_of_a_variable(ask):
    system = system_of("1M-3M-\n#USE ask trumps=M\n4M = game\n\n1H-3H-4N-\n6H = void")
    assert after(system, "1S-3S") == {"4S": "game", "4N": "Ask in S"}
    assert after(system, "1H-3H-4N") == {"6H": "void"}


def test_a_convention_that_refuses_its_settings_is_a_mistake(ask):
    assert compile_system([note("1H\n  #USE ask")])[1] == [Mistake("note", 3, "it needs trumps")]


@pytest.mark.parametrize("order", [1, -1])
def test_a_row_that_clashes_with_a_convention_is_refused_whichever_comes_first(ask, order):
    notes = [note("1H-\n#USE ask trumps=H", "use"), note("1H-\n4N = natural\n  6N", "row")]
    system, (mistake,) = compile_system(notes[::order])
    assert (mistake.note, mistake.line) == ("row", 3)
    assert (after(system, "1H"), after(system, "1H-4N")) == ({"4N": "Ask in H"}, {})


def test_a_row_for_other_seats_does_not_clash(ask):
    system = system_of("1H-\n#SEAT 12\n#USE ask trumps=H\n#SEAT 34\n4N = natural")
    assert after(system, "P-1H") == {"4N": "natural"}


def test_a_table_that_would_expand_too_far_is_refused_unbuilt():
    calls = [f"{level}CDHSN" for level in range(1, 8)] + ["P/X"] * 3
    table = "1C = kept\n\n" + "\n".join(" " * n + call for n, call in enumerate(calls))
    system, (mistake,) = compile_system([note(table)])
    assert (mistake.line, rows(system.root)) == (4, {"1C": "kept"})
    assert "500,000" in mistake.cause


def test_pastes_that_would_expand_too_far_are_refused_unbuilt():
    cuts = "".join(f"#CUT c{n + 1}\n#PASTE c{n}\n#PASTE c{n}\n#ENDCUT\n" for n in range(25))
    _, (mistake,) = compile_system([note(f"#CUT c0\n1C\n#ENDCUT\n{cuts}#PASTE c25")])
    assert mistake.line == 105
    assert "500,000" in mistake.cause


def test_replacements_cannot_blow_up_a_row():
    _, (mistake,) = compile_system([note("#CUT c\n1C a\n#ENDCUT\n#PASTE c" + " a=aaaa" * 40)])
    assert "characters" in mistake.cause


def test_endless_nesting_is_a_mistake():
    _, mistakes = compile_system([note("\n".join(" " * n + "P" for n in range(1500)))])
    assert "at most 100 calls" in mistakes[-1].cause


def test_no_text_makes_the_compiler_raise():
    typed = "1C 1N- (2M) 2oM X (P) P P- 3step = ! - ; ( ) / 7N 1X (2Y) a=b . #HIDE #ENDCOPY #ENDCUT"
    directives = ["#COPY a", "#CUT a", "#PASTE a", "#USE relay", "#SEAT 3", "#VUL Y0"]
    words = [*typed.split(), *directives, "", ""]
    rng = random.Random(1)
    for _ in range(500):
        lines = [
            " " * rng.randrange(6) + rng.choice(["", " ", "-"]).join(rng.sample(words, n))
            for n in rng.choices([1, 1, 1, 2, 3], k=12)
        ]
        _, mistakes = compile_system([note("\n".join(lines))])
        assert all(2 <= mistake.line <= 13 for mistake in mistakes)
