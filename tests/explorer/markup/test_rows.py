import re

import pytest

from conventions.tables import compile_system
from conventions.tables.effort import Meter
from explorer.markup import lay_out
from tests.explorer.markup.test_markup import bids, render, words


def closed(html):
    """What is read before anything is opened."""
    return words(re.sub(r"</summary>.*?</details>", "", html, flags=re.DOTALL))


@pytest.mark.parametrize(
    ("table", "line"),
    [
        ("1S = Major {S 5+, longest S, hcp 11-20}", "1♠ Major: 5+ ♠, 11–20 HCP"),
        ("1C = Strong {(hcp 16+, not balanced) or hcp 18+}", "1♣ Strong: 16+ HCP"),
        ("2M = Weak {M 6+, oM 0-3, hcp 5-10}", "2M Weak: 6+ M, 5–10 HCP, at most 3 oM"),
        ("2M = Odd {M 6+, S 3+}", "2M Odd: 6+ M"),
        ("2HS = Either {H 5+ or S 5+}", "2♥/2♠ Either: 5+ in a major"),
        ("1X-\n2X = Raise {X 4+}", "1X 2X Raise: 4+ X"),
        ("1N = 15-17 {hcp 15-17, balanced}", "1NT 15-17: balanced"),
        ("1N = {hcp 15-17}", "1NT 15–17 HCP"),
        ("1N = Never {hcp 15+, hcp 0-3}", "1NT Never"),
        ("1N = Only {any}", "1NT Only"),
        ("1N = A {hcp 15+}\nP = B {any}", "1NT A: 15+ HCP Pass B: any other hand"),
        ("1S = A {S 6+}\n1S = B {S 4+, hcp 12+}", "1♠ A: 6+ ♠ 1♠ B: 4+ ♠, 12+ HCP"),
    ],
)
def test_a_row_says_only_what_is_true_of_all_its_calls(table, line):
    assert closed(render(bids(table))) == line


def test_the_rule_is_folded_only_where_it_says_more():
    assert "<details" not in render(bids("1N = Strong {hcp 15-17, balanced}"))
    html = render(bids("1N = Strong {hcp 15-17, aces 2+}"))
    assert (closed(html), "2+ aces" in html) == ("1NT Strong: 15–17 HCP", True)


def test_long_words_are_never_cut_and_stay_text():
    html = render(bids(f"1N = <b>{'word ' * 40}end {{hcp 15-17, aces 2+}}"))
    assert "word end: 15–17 HCP" in closed(html)
    assert "<b>" not in html


def test_named_conditions_are_folded_into_one_line():
    html = render(bids("#DEFINE good_hand {hcp 12+}") + "\n" + bids("#DEFINE poor {hcp 0-5}"))
    assert closed(html) == "Terms used in the tables"
    assert words(html).endswith("Good hand 12+ HCP Poor 0–5 HCP")


def test_hidden_names_stay_hidden_and_faulty_ones_are_shown():
    assert render(bids("#HIDE\n#DEFINE secret {hcp 12+}")) == ""
    assert "bid-faulty" in render(bids("#DEFINE broken {nonsense}"))


def test_judgement_is_a_mark_that_is_explained_once():
    text = words(
        render(bids("1C-\n1D = a\n  #USE judgement\n#USE judgement\n\n1H-\n#USE judgement"))
    )
    assert text.startswith("1♣ † 1♦ a †")
    assert text.endswith("1♥ †")
    assert text.count("judgement") == 1


@pytest.mark.parametrize("table", ["1C = a\n#USE judgement", "1C-\n#SEAT 3\n#USE judgement"])
def test_judgement_is_a_line_where_no_call_can_carry_the_mark(table):
    assert "Other hands: judgement" in render(bids(table))


@pytest.mark.parametrize(
    ("table", "sentence"),
    [
        ("1N-\n#USE gerber min_hcp=13", "4♣ asks for aces, with 13+ HCP."),
        ("1S-4N-\n#USE keycard trumps=S answers=1430", "1430, with ♠ agreed."),
        ("1M-3M-\n#USE keycard trumps=M", "0314 over 4NT, with M agreed."),
        ("2N-4N-\n#USE keycard trumps=none", "0314, for aces only."),
        ("1C-\n#USE relay first=1H", "The first step is 1♥."),
        ("1C-\n#USE relay interference=none", "It is off if they bid or double."),
        ("1C-\n#USE relay positive_hcp=9", "Here positive HCP is 9."),
    ],
)
def test_a_convention_s_settings_are_a_sentence(table, sentence):
    assert words(render(bids(table))).endswith(sentence)


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ROWS_SUMMARISED", 1), ("SUMMARY_ALLOWANCE", 9)]
)
def test_past_the_allowance_rows_show_their_rules_at_the_same_charge(monkeypatch, limit, value):
    text = bids("1N = Strong {hcp 15-17, aces 2+}\n2N = Stronger {hcp 20-21, aces 2+}")
    system, _ = compile_system([("note", text)])
    meters = [Meter(), Meter()]
    monkeypatch.setattr("explorer.markup.renderer.Meter", iter(meters).__next__)
    assert "<details" in lay_out(text, "ours", system, "note")
    monkeypatch.setattr(f"explorer.markup.renderer.{limit}", value)
    assert closed(lay_out(text, "ours", system, "note")).endswith("Stronger 20–21 HCP, 2+ aces")
    assert meters[0].spent == pytest.approx(meters[1].spent, abs=0.1)
