"""A call's one line: what it says, and that it is never tighter than the rule."""

import random
import re

import pytest

from conventions.auction import Auction
from conventions.call import CALL, SUIT_BY_NAME, SUITS
from conventions.condition import read_condition
from conventions.condition.plain import in_a_line, in_a_list
from conventions.notation import read_auction
from conventions.summary import Summary, summary_of, summary_of_made
from conventions.system.agreement import Force
from conventions.tables import compile_system
from tests.hands import calls_of_random_deals, random_hand
from tests.systems import bundled

NESTED = re.compile(r"\([^()]*\(")


def line(system, auction):
    return summary_of_made(system.explain(read_auction(auction))[-1])


def table(rows):
    system, mistakes = compile_system([("note", f"```bids\n{rows}\n```")])
    assert not mistakes
    return system


@pytest.mark.parametrize(
    ("slug", "auction", "said"),
    [
        ("strong-club", "1C", "Strong: 16+ HCP, any shape (17–19 or 22+ HCP if balanced)"),
        ("strong-club", "1D", "Catch-all: 10–16 HCP, may be short in ♦"),
        ("strong-club", "2H", "Weak two: 5+ ♥, 5–10 HCP"),
        ("wbridge5", "1S-1N", "Dustbin, semiforcing: 6+ points, up to 11 HCP"),
        ("wbridge5", "1S-1N-2C", "Second suit: 3+ ♣, 11–17 HCP"),
        ("wbridge5", "1N-(2H)-3S", "Natural: 5+ ♠, 8+ HCP, game forcing"),
        ("wbridge5", "1N-2C", "Stayman: 4+ in a major, forcing"),
        ("strong-club", "1C-1N-2C-2D-2H-2N-3C-3D", "1=5=3=4"),
        (
            "strong-club",
            "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4D-4H-4S",
            "Either ♣AK, or no ♥Q, or no ♣A/K",
        ),
        # 3=5=2=3 with two controls: the ♥A ends the round of aces and kings, and the ♥K does not.
        (
            "strong-club",
            "1N-2D-2S-2N-3C-3D-3H-3S-3N-4C-4S",
            "2 controls; has ♥A or ♥K; either no ♠A/K, or no ♥Q",
        ),
        (
            "strong-club",
            "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4D",
            "Both or neither of ♥AK",
        ),
        (
            "strong-club",
            "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4N",
            "Has ♥A or ♥K, ♣A or ♣K, ♥Q; no ♣Q",
        ),
    ],
)
def test_the_bundled_calls_read_as_a_player_would_say_them(slug, auction, said):
    assert line(bundled(slug), auction) == said


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("2N = Natural", "Natural"),
        ("2N {hcp 20-21, balanced}", "20–21 HCP, balanced"),
        ("2N = 20-21, balanced {hcp 20-21, balanced}", "20-21, balanced"),
        ("1S = Five {S 5+, hcp 11+}\n2N = Spades {S 6+, hcp 5+}", "Spades: 6+ ♠, 5–10 HCP"),
        ("2N = Rare {hcp 30+}\n2N = Minors {hcp 5-9, D 5+, C 5+}", "Minors; or Rare: 5+ HCP"),
        ("2N = Weak {hcp 0-5}\n2N = Strong {hcp 17+}", "Weak; or strong"),
        (
            "2N = Five clubs {C 5+}\n2N = Five diamonds {D 6+}",
            "Five clubs; or five diamonds: 5+ in a minor",
        ),
        ("2N = Good {hcp 15+}\n2N = Or just hopeful", "Good; or Or just hopeful"),
    ],
)
def test_it_allows_for_earlier_rows_and_keeps_meanings_that_differ(rows, said):
    assert line(table(rows), "2N") == said


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (
            "2H = Flat {hcp 22+, balanced, H 2+}\n2H = Long {hcp 22+, H 7+}",
            "Flat; or long: 22+ HCP",
        ),
        ("2H = Strong {hcp 22+}\n2H = Weak {hcp 0-9, S 6+}", "Weak; or strong"),
        ("2H = Flat {balanced, H 4}\n2H = Long {H 7+}", "Flat; or long: 4+ ♥"),
    ],
)
def test_unlike_meanings_are_given_no_short_length_and_no_warning_of_shape(rows, said):
    assert line(table(rows), "2H") == said


def test_a_suit_that_the_scan_has_passed_says_which_honours_count():
    # 1=5=3=4 with three controls. Hearts are scanned first, and 4♥ skips them to stop at clubs.
    said = line(bundled("strong-club"), "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4H")
    assert said == "Has ♥A or ♥K; no ♣A or ♣K"


def test_a_scan_that_is_too_long_keeps_where_it_stopped():
    position = bundled("strong-club").position(read_auction("1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C"))
    summary = summary_of(position, position.option(CALL["4N"]))
    assert [summary.within(room) for room in (30, 20, 10)] == [
        "Has ♥A or ♥K, ♣A or ♣K; no ♣Q",
        "Has ♥A or ♥K; no ♣Q",
        "No ♣Q",
    ]


def test_their_call_has_one_too():
    assert line(table("(2H) = Weak {H 6, hcp 5-10}"), "(2H)") == "Weak: exactly 6 ♥, 5–10 HCP"


def test_long_words_are_cut_without_hiding_an_alternative():
    words = "A weak hand with a long minor that hopes to play at the three level, or any game force"
    assert Summary((words,)).text == words.removesuffix(" game force") + "…"
    assert Summary((words,)).within(40) == "A weak hand with a long minor that or …"


def count(hand, unit):
    """HCP or points, counted here from the cards. Support points are one more at most."""
    total = sum("JQKA".find(card) + 1 for card in str(hand))
    for holding in hand.holdings if unit != "HCP" else ():
        honours = "".join(card for card in holding if card in "AKQJ")
        total += max(3 - len(holding), 0) + max(len(holding) - 5, 0)
        total -= holding in ("K", "Q") or (
            len(holding) == 2 and (honours == "Q" or (len(honours) == 2 and honours != "AK"))
        )
    return range(total, total + 1 + (unit == "support points"))


def is_true(fact, hand):
    """Reads a printed fact as a player would, and tries it on the hand."""
    lengths = sorted(hand.shape, reverse=True)
    is_flat = lengths in ([4, 3, 3, 3], [4, 4, 3, 2], [5, 3, 3, 2])
    plain = {
        "balanced": is_flat,
        "unbalanced": not is_flat,
        "balanced or nearly": lengths[0] <= 6 and lengths[3] >= 2,
        "no four-card major": max(hand.shape[:2]) < 4,
        "no HCP": hand.hcp == 0,
    }
    if fact in plain or fact in tuple(Force) or fact.startswith(("any shape", "may be short")):
        return plain.get(fact, True)
    if found := re.fullmatch(r"a (.) (void|stopper)", fact):
        holding = hand.holdings[SUIT_BY_NAME[found[1]]]
        return (
            not holding if found[2] == "void" else bool(set("AKQJ"[: len(holding)]) & set(holding))
        )
    if found := re.fullmatch(r"the (.)(\w+)", fact):
        return set(found[2].replace("10", "T")) <= set(hand.holdings[SUIT_BY_NAME[found[1]]])
    bound, low, high, unit = re.fullmatch(
        r"(up to |at most |exactly )?(\d+)(\+|–\d+)? (.+)", fact
    ).groups()
    top = 99 if high == "+" else int((high or low).strip("–"))
    allowed = range(0 if bound in ("up to ", "at most ") else int(low), top + 1)
    held = {"in a major": [max(hand.shape[:2])], "in a minor": [max(hand.shape[2:])]}
    held |= {suit.symbol: [hand.shape[suit]] for suit in SUITS}
    return any(number in allowed for number in held.get(unit) or count(hand, unit))


@pytest.mark.parametrize("slug", ["strong-club", "wbridge5", "gerber"])
def test_no_summary_is_tighter_than_its_rule_and_nearly_all_fit_a_line(slug):
    checked = cut = calls = 0
    for summary, hand, made in calls_of_random_deals(bundled(slug), 400, seed=1):
        calls, cut = calls + 1, cut + summary.text.endswith("…")
        assert len(summary.text) <= 80
        for fact in () if made.option.readings[0].picture else summary.facts:
            assert is_true(fact.text, hand), (made.position.auction, summary.text, hand)
            checked += 1
    assert checked > 50
    assert cut < 0.03 * calls


@pytest.mark.parametrize(
    ("earlier", "rule", "said"),
    [
        ("", "hcp 16+", "16+ HCP, any shape"),
        ("", "points 22+", "22+ points, any shape"),
        ("1N = Flat {balanced, hcp 15-17}", "hcp 16+", "16+ HCP, any shape (18+ HCP if balanced)"),
        ("", "hcp 18+ or (hcp 16+, S 5+)", "16+ HCP, may be short in ♣"),
        ("2D = Three suits {shape 4441, hcp 17-24}", "hcp 16+", "16+ HCP, may be short in ♣"),
        ("1N = Flat {shape 4333, hcp 16-18}", "hcp 16+", "16+ HCP, may be short in ♣"),
    ],
)
def test_any_shape_is_said_only_if_it_holds_over_the_whole_range(earlier, rule, said):
    assert line(table(f"{earlier}\n1C = Strong {{{rule}}}"), "1C") == f"Strong: {said}"


def random_condition(rng, depth=0):
    if depth < 3 and rng.random() < 0.5:
        parts = [random_condition(rng, depth + 1) for _ in range(rng.randint(2, 3))]
        return f"{rng.choice(['', '', 'not '])}({rng.choice([', ', ' or ']).join(parts)})"
    low, suit = rng.randint(0, 6), rng.choice("SHDC")
    strength = rng.choice(["hcp", "points", f"support {suit}"])
    terms = [f"{suit} {low}+", f"{suit} {low}-{low + 1}", f"{suit} 0-{low}", "balanced"]
    terms += [f"{strength} {3 * low}+", f"{strength} {2 * low}-{3 * low + 2}", f"stopper {suit}"]
    return rng.choice([*terms, f"top {suit} 2+", "S > H", "losers 0-7", f"has {suit}A"])


def test_no_summary_of_random_rows_is_tighter_than_they_are():
    rng = random.Random(2)
    hands = [random_hand(rng) for _ in range(150)]
    for _ in range(60):
        calls = rng.choices(["1C", "1H", "1S", "1N"], k=5)
        rows = "\n".join(f"{call} = Row {{{random_condition(rng)}}}" for call in calls)
        position = table(rows).position(Auction())
        for hand in hands:
            if call := position.choose(hand).call:
                facts = summary_of(position, position.option(CALL[call.slug])).facts
                assert all(is_true(fact.text, hand) for fact in facts), (rows, call, hand)


def test_no_rule_has_brackets_inside_brackets():
    rng = random.Random(3)
    for _ in range(300):
        condition = read_condition(random_condition(rng))
        assert not NESTED.search(in_a_line(condition) + in_a_list(condition))


def test_a_rule_with_cases_inside_cases_is_a_list():
    rule = "S 4+ or (S 3, hcp 17+ or (hcp 16, length 5+ or tens 2+ or aces 3+)), points 17+"
    assert in_a_list(read_condition(rule)).replace("\u2003", "  ").splitlines() == [
        "17+ points, and one of:",
        "• 4+ ♠",
        "• exactly 3 ♠, and one of:",
        "  • 17+ HCP",
        "  • 16 HCP, (5+ cards in the longest suit or 2+ tens or 3+ aces)",
    ]
