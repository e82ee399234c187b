"""Every table that the note form offers compiles, and bids as its words say."""

import pytest

from conventions.notation import read_auction, read_hand
from conventions.slips import TypedNote, never_bid, slips_in
from conventions.tables import compile_system
from explorer.admin.syntax_card import CARD, STARTERS

LESSONS = [lesson for lessons in CARD.values() for lesson in lessons]
TRANSFER = "1N-\n2D = Transfer {H 5+}"
RAISE = "1S = Five {hcp 12+, S 5+}\n  3S = Fit {hcp 10-12, S 4+}"

# For each lesson in turn: what else it needs, and then auctions, hands and their calls.
TAUGHT = [
    ("", [("", "32.KQJ432.J32.32", "2H"), ("", "32.KQJ43.J432.32", None)]),
    ("", [("1N", "32.KQJ43.J432.32", "2D"), ("1N-2D", "AQ2.K43.KQ52.Q32", "2H")]),
    ("", [("1H", "A32.K432.J32.432", "2H"), ("1S", "A32.K432.J32.432", "2S")]),
    ("", [("", "AQ2.K43.KQ52.Q32", "1N"), ("", "A32.KQ32.K32.J32", "1C")]),
    (
        "",
        [
            ("", "AQ2.AK3.KQ52.Q32", "2N"),
            ("", "32.32.32.KQJ5432", "3C"),
            ("", "5432.2.2.KQJ5432", None),
        ],
    ),
    ("", [("1S", "A2.K32.K32.KJ432", "2C"), ("1S-4S", "AKQ32.K43.K52.32", "P")]),
    ("", [("1S", "A32.KQ32.K32.J32", "4S"), ("1S", "A32.KQ32.K32.432", None)]),
    ("", [("", "32.32.32.AKQJ432", None)]),
    ("", [("1H-(2C)", "A32.KQ32.K32.432", "3C"), ("1H-(1S)", "A32.32.KQ32.5432", "1N")]),
    (TRANSFER, [("1N-(X)", "32.KQJ43.J432.32", "2D"), ("(1C)-1N", "32.KQJ43.J432.32", "2D")]),
    (RAISE, [("1S-3S-4N", "K432.A32.K32.432", "5H")]),  # Two key cards, without the queen.
]


def checked(body):
    system, mistakes = compile_system([("ours", body)])
    note = TypedNote(system, "ours", body)
    assert (mistakes, slips_in(note, ()), never_bid(note)) == ([], [], None)
    return system


def call(system, auction, hand):
    made = system.bid(read_auction(auction), read_hand(hand))
    return made and made.slug


@pytest.mark.parametrize(("lesson", "taught"), list(zip(LESSONS, TAUGHT, strict=True)))
def test_a_lesson_bids_as_it_says(lesson, taught):
    needs, cases = taught
    system = checked(f"```bids\n{needs}\n```\n```bids\n{lesson.rows}\n```")
    assert [call(system, auction, hand) for auction, hand, _ in cases] == [c for *_, c in cases]


@pytest.mark.parametrize("starter", STARTERS, ids=lambda starter: starter.name)
def test_a_starter_works_in_an_empty_system(starter):
    checked(starter.text)


def test_the_starters_bid_together_as_they_say():
    system = checked("\n\n".join(starter.text for starter in STARTERS))
    cases = [
        ("", "A32.KQ32.K32.J32", "1D"),
        ("", "A32.KQ32.K3.J432", "1C"),
        ("", "AQ432.KQ432.J2.2", "1S"),
        ("", "A2.KQ432.KJ32.32", "1H"),
        ("", "AQ2.K43.KQ52.Q32", "1N"),
        ("", "KQJ432.32.J32.32", "2S"),
        ("", "A32.K432.J32.432", "P"),
        ("1N", "A32.K432.J32.432", "2C"),
        ("1N", "A432.K5432.J2.32", "2D"),
        ("1N", "A5432.K5432.J.32", "2H"),
        ("1N", "A32.K32.J432.432", "2N"),
        ("1N", "A32.K32.K432.432", "3N"),
        ("1N", "432.K32.J432.432", "P"),
        ("1N-2C", "AQ2.K43.KQ52.Q32", "2D"),
        ("1N-2C", "AQ32.K43.KQ5.Q32", "2S"),
        ("1N-2D", "AQ2.K43.KQ52.Q32", "2H"),
        ("1N-2H", "AQ2.K43.KQ52.Q32", "2S"),
        ("1N-2N", "AQ2.K43.KQ52.K32", "3N"),
        ("1N-2N", "AQ2.K43.KQ52.J32", "P"),
        ("1N-3N", "AQ2.K43.KQ52.J32", "P"),
        ("1S", "A32.K432.J32.432", "2S"),
        ("1H", "A32.K432.K32.432", "3H"),
        ("1H", "A32.KQ32.K32.J32", "4H"),
        ("1H-3H", "A2.AQ432.KJ32.32", "4H"),
        ("1H-3H", "A2.KQ432.K432.32", "P"),
        ("1H-(2C)", "A32.K432.J32.432", "2H"),
        ("1H-(2S)", "A32.K432.K32.432", "3S"),
        ("1S-(2D)", "A2.K432.K32.5432", "X"),
        ("1S-(2D)", "32.K432.432.5432", "P"),
        ("(1N)", "AQ2.K43.KQ52.Q32", "X"),
        ("(1N)", "AQ432.KQ43.32.32", "2C"),
        ("(1N)", "32.A2.KQJ432.432", "2D"),
        ("(1N)", "A32.K432.J32.432", "P"),
        ("(1N)-2C", "A32.K432.J32.432", "2H"),
        ("(1N)-2C", "A432.K32.J32.432", "2S"),
    ]
    assert [(a, hand, call(system, a, hand)) for a, hand, _ in cases] == cases
