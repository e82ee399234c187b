"""A system that is compiled like its last revision is just what it would be if compiled afresh."""

import gc
import random
import weakref
from dataclasses import fields, is_dataclass

import pytest

from conventions.condition import Condition
from conventions.condition.definitions import InContext
from conventions.system import Row
from conventions.system.agreement import Convention, Reading
from conventions.tables import compile_system
from conventions.tables.effort import TooLarge
from tests.conventions.tables.tools import bid, meanings

OPENINGS = """Our openings.
```bids
#DEFINE weak {hcp 0-7}
#USE keycard trumps=agreed

1C! = Strong {hcp 16+}
  #USE relay ask=ours
1M = Five M {M 5+, hcp 11+}
  #PRIORITY 2H 2S
  raise = Support {fit, hcp 6-9}
    3M = Tries {hcp 14+, invitational}
    2N = Tries too {hcp 13+, invitational}
  new suit = Natural {suit 4+, hcp 10+}
  P = Nothing {weak}
1N = Weak {hcp 12-14}
  #USE gerber
  #COPY answers
  2C = Stayman {H 4}
    raise = Clubs {C 5+}
  2D = Transfer {H 5+}
  #ENDCOPY
2X = Weak two
2C = Clubs
#SEAT 3
2D = Light {~ hcp 0-10}
```"""
CONTESTED = """```bids
1N-(X)-
#SYSTEM ON

(1C)-1N-
#AS AFTER 1N

(1D) = Diamonds {D 3+}
  1N = Strong {hcp 15-18}
    #PASTE answers
  cue = Majors {H 5+, S 5+}

1S-(suit up to 2H)-
X = Takeout {theirs 0-2}
raise
  game = Enough {combined 25+}

invitation-
game = Accepts {maximum}
P = Declines {any}
```"""
RELAY = """```relay
#RELAY ours Our relay
#QUESTION spades Any spades?
Spades {S 4+} -> off
Others {any} -> off
```"""
NOTES = {"openings": OPENINGS, "contested": CONTESTED, "relay": RELAY}

WORDS = ["", "Natural", "Shows M", "Asks @relay", "See @openings"]
BRACES = [
    *["", "{hcp 9+}", "{suit 5+}", "{weak, S 3, H 3}", "{~ hcp 9+}", "{fit}", "{theirs 4}"],
    *["{forcing}", "{hcp 11, invitational}", "{hcp 5, to play}", "{nonsense}", "{hcp 5"],
]
SWAPS = [
    *[("+", "-20"), ("4", "3"), ("5", "6"), ("7", "8"), ("suit 4+", "S 4+"), ("a", "aa")],
    *[(" =", "! ="), ("2", "3"), ("  ", ""), ("{", "{S 2+, "), ("{", "{~ "), ("{", "@relay {")],
]


def edited(rng, body):
    lines = body.split("\n")
    at = rng.randrange(len(lines))
    calls, equals, _ = lines[at].partition(" = ")
    match rng.choice(["swap", "swap", "swap", "meaning", "meaning", "move", "delete", "repeat"]):
        case "swap":
            swaps = [swap for swap in SWAPS if swap[0] in lines[at]] or SWAPS
            lines[at] = lines[at].replace(*rng.choice(swaps), 1)
        case "meaning" if equals:
            lines[at] = f"{calls} = {rng.choice(WORDS)} {rng.choice(BRACES)}"
        case "delete":
            del lines[at]
        case "repeat":
            lines.insert(at, lines[at])
        case _:
            lines.insert(at, "// A remark")
    return "\n".join(lines)


def contents(system):
    """Every field of the trie and the tables, with which of their readings are the same object."""
    numbers = {}

    def plain(value):
        if isinstance(value, Convention):
            return value.label
        if isinstance(value, InContext):
            return value.text, value.bindings, value.needs, plain(value.further)
        if isinstance(value, Condition):
            return value.describe()
        if isinstance(value, Reading | Row):
            if value in numbers:
                return numbers[value]
            numbers[value] = len(numbers)
        if is_dataclass(value):
            return [plain(getattr(value, field.name)) for field in fields(value)]
        if isinstance(value, dict):
            return [(key, plain(each)) for key, each in value.items()]
        is_nested = type(value) in (list, tuple) or hasattr(value, "convention")
        return [plain(each) for each in value] if is_nested else value

    workload = system.workload
    work = round(workload.total, 5), workload.sequences, workload.is_over
    return plain(system.root), plain(system.tables), system.mistakes, system.names.named, work


def is_reused(system, like):
    return system.relays is like.relays


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_gives_what_a_fresh_start_would(seed):
    rng, notes, reused = random.Random(seed), NOTES, []
    last, mistakes = compile_system(notes.items())
    assert mistakes == []
    as_it_was = contents(last)
    for _ in range(30):
        slug = rng.choice([*["openings", "contested"] * 5, "relay"])
        draft = notes | {slug: edited(rng, notes[slug])}
        system, mistakes = compile_system(draft.items(), like=last)
        now = contents(system)
        assert now == contents(compile_system(draft.items())[0])
        reused.append(is_reused(system, last))
        if not mistakes:
            assert contents(last) == as_it_was
            notes, last, as_it_was = draft, system, now
    assert 5 < sum(reused) < 25


def after_edit(old, new, notes=NOTES, limited=False):
    before, _ = compile_system(notes.items())
    texts = [(slug, body.replace(old, new)) for slug, body in notes.items()]
    return before, compile_system(texts, limited, like=before)[0]


def test_a_new_condition_reaches_every_link_and_paste():
    before, after = after_edit("Stayman {H 4}", "Asks {S 4}")
    assert is_reused(after, before)
    for auction in ("1N", "1N-(X)", "(1C)-1N", "(1D)-1N"):
        assert meanings(after, auction)["2C"] == "Asks"
        assert bid(after, auction, "KQ32.432.432.432") == "2C"
        assert bid(before, auction, "KQ32.432.432.432") is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Stayman {", "Stayman @relay {"),  # Clubs are no longer there to be raised.
        ("13+, invitational", "13+"),
        ("Natural {suit 4+,", "Natural {suit 0-9,"),  # The longest suit no longer goes first.
        ("Takeout {theirs 0-2}", "Takeout {H 0-2}"),
        ("2C = Clubs", "2C = Clubs {C 6+}"),
        ("2C = Clubs", "2C = Clubs {~ C 6+}"),
        ("2C = Clubs", "2C ="),
        ("raise\n", "raise = Support\n"),
        ("Diamonds {D 3+}", "Diamonds {suit 3+, fit}"),
        ("weak {hcp 0-7}", "weak {hcp 0-5}"),
        ("#SEAT 3", "#SEAT 4"),
        ("Spades {S 4+}", "Spades {S 5+}"),
    ],
)
def test_words_that_bear_on_other_rows_are_built_afresh(old, new):
    before, after = after_edit(old, new)
    assert not is_reused(after, before)


def test_rows_typed_in_place_of_their_paste_get_their_own_lines():
    notes = {"note": "```bids\n#CUT a\n1C = Clubs\n1D = Diamonds\n#ENDCUT\n#PASTE a\n```"}
    _, after = after_edit("#PASTE a", "1C = Clubs\n1D = Diamonds", notes)
    assert [row.source.line for row in after.root.rows] == [6, 7]


@pytest.mark.parametrize("limit", ["MOST_IN_NOTE", "MOST_IN_SYSTEM", "MOST_AT_POSITION"])
def test_a_rewording_cannot_pass_a_limit(monkeypatch, limit):
    for module in ("effort", "costs"):
        monkeypatch.setattr(f"conventions.tables.{module}.{limit}", 100, raising=False)
    notes, long = {"note": "```bids\nnew suit = Natural {any}\n```"}, ", ".join(["hcp 1+"] * 20)
    assert is_reused(*after_edit("any", "hcp 1+", notes, limited=True))
    with pytest.raises(TooLarge):
        after_edit("any", long, notes, limited=True)


def test_the_last_revision_is_not_kept_alive():
    gc.disable()
    try:
        before, after = after_edit("Stayman", "Asks")
        assert is_reused(after, before)
        gone = weakref.ref(before)
        del before
        assert gone() is None
    finally:
        gc.enable()
