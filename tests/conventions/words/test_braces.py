"""Each case is a call, its words, and the braces that a player would allow for them."""

import random
import time

import pytest

from conventions.call import CALL
from conventions.tables import compile_system
from conventions.words import Spoken, braces_for
from conventions.words.vocabulary import PHRASES


def read(call, words, **known):
    """`call` may end in !, or be 2M, which binds M."""
    name = call.rstrip("!")
    letters = frozenset(["M", "oM"] if "M" in name else [])
    spoken = Spoken(words, CALL.get(name), name[-1] in "SHDCM", call != name, letters)
    return braces_for(spoken._replace(**known))


def cases(table):
    rows = [[cell.strip() for cell in line.split(" | ")] for line in table.strip().splitlines()]
    return pytest.mark.parametrize(
        ("call", "words", "braces"),
        [(call, words.replace("⏎", "\n"), braces.strip("∅")) for call, words, braces in rows],
    )


@cases("""
    1N | 15-17, balanced | ~ hcp 15-17, balanced
    1N | 15--17 BAL | ~ hcp 15-17, balanced
    1N | 15-17PC | ~ hcp 15-17
    1N | [**15 to 17** hcp](#notrump) | ~ hcp 15-17
    1N | HCP ≤ 15 | ~ hcp 0-15
    1N | less than 8 | ~ hcp 0-7
    1N | 8 hcp or less | ~ hcp 0-8
    1H | (10)12-17 | ~ hcp 10-17
    2D | 11-15 (41)44 | ~ hcp 11-15, shape 4=1=4=4 or shape 1=4=4=4
    1N | 12-14 (5332) | ~ hcp 12-14, shape 5332
    1N | about 8-10(11) | ~ hcp 8-11
    1N | ~8-10 | ~ hcp 7-11
    1N | 9/10+ | ~ hcp 9+
    1N | 12-14+ | ~ hcp 12+
    2N | 5-8 | ~ hcp 5-8
    1C | 18+ points | ~ points 16+
    3H | 17-19 HLD | ~ points 13+, hcp 0-20
    2H | 8-10 support points | ~ points 4+, hcp 0-11
    2N | 10-12, limit raise or better | ~ hcp 10+
    2S | 4-6 | ∅
    3S | 7-8 | ∅
    4S | 8+ | ∅
    2D | 5-7H | ∅
    2D | 0-4 controls | ∅
    2D | controls 0-4 | ∅
    2C | 8-9 good tricks | ∅
    2D | 5+ hcp in the suit | ∅
    4N | RKCB, 14-30 | ∅
    2D | -11 hcp | ∅
    3H | 10-12 including distribution | ~ points 6+, hcp 0-13
    3H | 10-12 (support points) | ∅
    2C | 8+PT | ∅
""")
def test_points(call, words, braces):
    assert read(call, words) == braces


@cases("""
    2D | 12-14, 6+!d | ~ hcp 12-14, D 6+
    2D | 6+ cards | ~ D 6+
    2D | 6+# | ~ D 6+
    2M | 6+ cards | ~ suit 6+
    1H | 4 hearts | ~ H 4+
    1H | four-card heart suit | ~ H 4+
    2H | 4=♥️, 2--3!s | ~ H 4, S 2-3
    1N | 4♠ exactly | ~ S 4
    3N | 5♥(332) | ~ H 5+
    2H | 5S4H | ~ S 5+, H 4+
    2H | ♠5+ ♥4+ | ~ S 5+, H 4+
    2H | 3-♥s, (4)5+♠s | ~ H 0-3, S 4+
    2M | 5M, 4+m | ~ M 5+, D 4+ or C 4+
    2C | 4M | ~ S 4+ or H 4+
    1N | denies four spades | ~ S 0-3
    1N | no 4M | ~ S 0-3, H 0-3
    1N | no 3M | ~ S 0-2 or H 0-2
    1N | less than 4 hearts | ~ H 0-3
    1N | no 4♥ or 4♠ | ~ H 0-3, S 0-3
    1N | denies 4♥, 5+♠ | ~ H 0-3
    1N | denies exactly 4♠ | ∅
    1N | no good 5♣ | ∅
    1N | no 4M with a minimum | ∅
    1N | never denies 4♠ | ∅
    1N | with/without 4♠ | ∅
    1N | 4♠ not required | ∅
    3N | max 3♠ | ∅
    4C | ♣ void, singleton ♦ | ~ C 0, D 0-1
    3S | short in hearts | ~ H 0-2
    1C | short club | ∅
    2C | 5-card major Stayman | ∅
    1N | 8+ ♣ transfer | ∅
""")
def test_lengths(call, words, braces):
    assert read(call, words) == braces


@cases("""
    2H | transfer, 5+ cards | ~ length 5+
    2H! | 5+ cards | ~ length 5+
    2H | Frobisher, 5+ cards | ~ length 5+
    2H | spades, 5+ cards | ~ length 5+
    2H | transfer to ♠, 5+ cards | ~ S 5+
    3D | 4 cards, 7-9 | ~ hcp 7-9
    3D | 4 card support | ∅
    3D | ♥ mixed raise, 4 card support | ~ H 4+
""")
def test_a_length_with_no_suit(call, words, braces):
    assert read(call, words) == braces


def test_support_is_for_partners_suit_unless_another_is_named():
    assert read("2N", "4+ trumps, GF", partners_suit="S") == "~ S 4+, game forcing"
    assert read("3C", "clubs, 4+ trumps", partners_suit="S") == ""


@cases("""
    3D | 3=5=1=4 | ~ shape 3=5=1=4
    3D | 5431 | ~ shape 5431
    3D | 5-3-3-2 | ~ shape 5332
    3D | 3514 | ~ shape 3=5=1=4
    3M | 3514 | ~ shape 5431
    3D | 1444 | ~ shape 4441
    3H | 31(54) | ~ shape 3=1=5=4 or shape 3=1=4=5
    3H | minimum 4441 | ~ shape 4441
    3H | 5431 or better | ∅
    2N | 5-4, or 5-5 with bad suits | ~ length 5+
    2C | 5-4 majors | ~ S 4+, H 4+, S 5+ or H 5+
    2N | both minors, 5-5+ | ~ D 5+, C 5+
    2H | 5-5 ♠ + minor | ~ S 5+, D 5+ or C 5+
    2C | 5-4 fit | ∅
    1N | semi-balanced | ~ shortest 2+
    1N | balanced 5422 | ~ shape 5422
    1N | balanced, 2-6♣ | ~ C 2-6
""")
def test_shapes(call, words, braces):
    assert read(call, words) == braces


@cases("""
    3D | GF, 5+♦ 4+♣ | ~ D 5+, C 4+, game forcing
    1S | one-round force | forcing
    2N | invitational+, forcing | forcing
    2N | invitational | ∅
    2S | to play | ∅
    1N | non-forcing | ∅
    1N | semi-forcing | ∅
    1N | isn't forcing | ∅
    2C | almost GF | ∅
    2C | GF, except for the 2NT rebid | ∅
    2C | forcing unless passed, 10+ | ~ hcp 10+
    2C | forcing; partner may pass 2♦ | ∅
    2C | weak or GF | ∅
    3N | GF, 4♠ | ~ S 4+
    P | forcing | ∅
""")
def test_forces(call, words, braces):
    assert read(call, words) == braces


@cases("""
    1H | 11-14, or 14-17 with a void | ~ hcp 11-17
    2D | 5-9, 6♥ or 6♠ | ~ hcp 5-9, H 6+ or S 6+
    2C | 10-15, 6♣ or 5 and a major | ~ hcp 10-15
    2C | 10-15, 6♣ or 16 and a major | ∅
    2D | GF, 5+♣ or balanced | ~ C 5+ or balanced, game forcing
    2N | transfer, weak 6+♣ or GF 5+♣ | ~ C 5+
    1C | 12-14 bal / 15+ clubs / 18+ any | ~ hcp 12+
    2S | a) 6♣, weak b) 11-12, balanced | ~ C 6+ or (hcp 11-12, balanced)
    1C | 12-14, 5+♣, or 18+ | ∅
    2S | 5♥, 5♠ or 5♦ | ∅
    1C | 12-14, balanced or clubs | ∅
    2C | 22+ or 9 tricks | ∅
    2C | 22+; 9 tricks | ∅
    1C | 12-14 balanced; 18+ any | ∅
    1C | 12-14 NT; natural 5+♣ | ∅
    2D | weak with 6♥; game forcing | ∅
    2S | 6♣; 6♦ | ∅
    2S | 6♣, 5-9⏎strong balanced | ∅
    2S | 6♣, 5-9, and all game forces | ∅
    2S | 5+♠ (or 6+♦), 10+ | ~ hcp 10+
    2S | 12-14, 5+♠, lub 18+ | ∅
    2S | denies⏎4 hearts | ~ H 0-3
""")
def test_alternatives(call, words, braces):
    assert read(call, words) == braces


@cases("""
    1S | 4+ spades, 6+ points (or less, tactically) | ~ S 4+
    1N | 8-9, may have four hearts | ~ hcp 8-9
    2C | 5+ clubs, 11-15. May be done with only 4 clubs | ~ hcp 11-15
    2C | 4+♣ (usually 5) | ~ C 4+
    2H | 5-10, 6♥ (sometimes 5) | ~ hcp 5-10, H 5+
    2H | 5+♥, may have 4♠ | ~ H 5+
    2H | 5+♥, could be 6♠ | ∅
    1N | 15-17 balanced, maybe a 5 card major | ~ hcp 15-17, balanced
    1N | 15-17 balanced, 6322 possible | ~ hcp 15-17
    1N | 15-17, we upgrade freely | ∅
    1N | typically 12-14, balanced | ∅
    1S | usually 6+ hcp; 4+♠ | ~ S 4+
    1N | 15-17, if vulnerable | ∅
    1N | (passed hand) 5-9 | ∅
    2H | 6♥, 5-10, anything goes in third | ∅
    2S | 6+♣, 5-9. We also bid this with 4441 | ∅
    1D | 4+♦ (4432) | ∅
    1H | 5+♥, 11-15; a good ten will do | ~ hcp 10-15, H 5+
    2C | 4+♠, 4+♥, not 4432 if vulnerable | ~ S 4+, H 4+
    X | 4♠, could be any game force | ∅
    1N | 12-14, manchmal weniger | ∅
""")
def test_hedges_take_back_what_they_may_touch(call, words, braces):
    assert read(call, words) == braces


@cases("""
    2H | too weak for 3♥ | ∅
    2H | as after 2♦ | ∅
    2D | transfer 2♥ | ∅
    2N | Lebensohl, 3♣ | ∅
    2N | 20-21; 4♦ hearts | ~ hcp 20-21
    2H | weak two hearts | ∅
    3H | invites 4♥ | ∅
    2C | asks for 4♥ | ∅
    2N | asks; 3♣ min; 3♦ max | ∅
    2C | 8+. Opener rebids, 5+♦, 15-17 | ∅
    4N | opposite 15-17 | ∅
    1N | bez 4 kierów | ∅
    1N | pas 4♥, 12-14 | ~ hcp 12-14
""")
def test_figures_that_are_not_of_this_hand(call, words, braces):
    assert read(call, words) == braces


@cases("""
    1N | 15-17, 14-16 NV | ~ hcp 14-17
    1N | 12-14 (11 with a good suit) | ~ hcp 11-14
    1N | 13-15, or a very good 12 | ~ hcp 12-15
    1C | 17+, any shape (18 if balanced) | ~ hcp 17+
    3C | 7 clubs, 4-9; may be 6 at green | ~ hcp 4-9, C 6+
    1S | 5+♠, 12-20, can be four in third seat | ~ hcp 12-20, S 4+
    1S | 5+♠, 12-20; lighter in third | ~ S 5+
    1H | 9+; unbalanced if 13+ | ~ hcp 9+
    1N | 4♠ exactly, maybe 5 | ~ S 4+
    1S | 11-15, could be 6 in third seat | ~ hcp 6-15
    1C | 12+, 4+♣, may be 18-19 | ~ hcp 12+
    1N | 15-17 balanced; 8-11 by a passed hand | ~ hcp 8-17
    2C | 5+♣, 10+; 9-11 raise when passed | ~ hcp 9+
    X | 12+ with 4♠; 17+ otherwise | ~ hcp 12+
    1N | 15-17, +1 when vulnerable | ∅
    1N | 15-17, 2 less in the balancing seat | ∅
    1N | 15-17, may vary by 2 | ∅
    1N | 15-17, 10-12 in third, anything in fourth | ∅
    1N | 15-17; 5 clubs by a passed hand | ∅
    2S | 5+♠, sometimes 3 card support | ∅
    2S | 6+♣; doubles as a range ask | ∅
    2H | 5+♥, may also contain game forces | ∅
""")
def test_an_exception_widens_the_figure_that_it_varies(call, words, braces):
    assert read(call, words) == braces


@cases("""
    1N | 11-13 not vulnerable, 14-16 vulnerable | ~ hcp 11-16
    1N | 11-13 NV / 14-16 V | ~ hcp 11-16
    1N | 11-13 (NV), 14-16 (vul) | ~ hcp 11-16
    1N | NV: 11-13; Vul: 14-16 | ~ hcp 11-16
    1N | 14-16 in 1st/2nd, 15-17 in 3rd/4th | ~ hcp 14-17
    1N | 10-12 at green, otherwise 15-17 | ~ hcp 10-17
    1N | 12-14 in all seats | ~ hcp 12-14
    1N | NV: 10-12 | ∅
    1N | 10-12 in 1st, 12-14 in 3rd | ∅
    1N | 10-12 NV, 15-17 in fourth seat | ∅
    1N | 10-12 NV, 12-14 vul, unless passed | ∅
    1N | over 1♣, 10-12 NV, 12-14 vul | ∅
    1N | 10-12 NV, 15-17 vul, natural in fourth seat | ∅
    1N | 4♠ NV, 5♥ vul | ∅
""")
def test_ranges_by_seat_or_vulnerability_are_joined_if_they_cover_every_deal(call, words, braces):
    assert read(call, words) == braces


@cases("""
    1S | 11-19, five or more | ~ hcp 11-19, S 5+
    1C | normally 3+, 11-20 | ~ hcp 11-20
    2S | weak, 3-6 | ~ hcp 3-6
    2S | weak, 4-6 | ∅
    2D | negative, 0-3 | ∅
    2D | 0-4; 6+ | ∅
    2D | Drury, 10+, 4+ | ~ hcp 10+
    2S | 5♠ and 4+ in a minor | ~ S 5+, D 4+ or C 4+
    2D | forcing, at least 4 of a minor | forcing
    3C | 7 cards in the minors | ∅
    4H | 8+ hearts | ~ H 8+
    4D | 8+ ♦ splinter | ∅
""")
def test_a_figure_with_no_unit(call, words, braces):
    assert read(call, words) == braces


@cases("""
    2S | weak 2, 6 cards, 5-9 | ~ hcp 5-9, S 6+
    2S | weak 2-6 hcp | ~ hcp 2-6
    1N | good 11 to a poor 14 | ~ hcp 11-14
    1N | between 15 and 17 | ~ hcp 15-17
    1N | a balanced hand in the 15-17 range | ~ hcp 15-17, balanced
    1N | 12-14 fairly balanced | ~ hcp 12-14
    2N | 11-12 or so | ~ hcp 10-13
    2N | 9-11, invitational¹ | ~ hcp 9-11
    3S | 7 spades with 2 of the top 3 honours | ~ S 7+
    4D | void or singleton in diamonds | ~ D 0-1
    2D | transfer: 5+ hearts | ~ H 5+
    2C | 5-4 or 6-4 majors | ~ S 4+, H 4+, S 5+ or H 5+
    2C | 6-5 or 4-6 hcp | ∅
    2D | 16+, 4441, 5440 or 5431 | ~ hcp 16+, shape 4441 or shape 5440 or shape 5431
    2D | 6♥, 4441, 5440 or 4450 | ∅
    2N | 20-21 balanced, 5M or 6m possible | ~ hcp 20-21
    1N | forcing, 6-11, or rarely 12-14 | ~ hcp 6-14
    1N | forcing, or 12-14 | ∅
    1N | 12-14; partner may pass with 8 | ~ hcp 12-14
    1N | 12-14; partner should pass because it is often 10 | ∅
    1S | 4+♠; responder bids 1♠ with 3 cards | ∅
    1N | dont have 4♠ | ∅
""")
def test_turns_of_phrase(call, words, braces):
    assert read(call, words) == braces


def test_any_words_give_braces_that_compile():
    chance = random.Random(1)
    typed = "4 5+ 6 0-1 4= 12-14 8+ 5-5 5-4 5431 3=5=1=4 (11) 0 13 40 M m oM om X ♥ ♠ #"
    figures = typed.split()
    joints = [*",,,;.()/", "or", "or", "no", "hcp", "points", "cards", "♦", "\n"]
    pools = [figures, figures, joints, joints, [" ".join(phrase) for phrase in PHRASES]]
    found = {
        read(
            "2M", " ".join(chance.choice(chance.choice(pools)) for _ in range(chance.randint(1, 6)))
        )
        for _ in range(5000)
    } - {""}
    assert len(found) > 30
    for braces in found:
        _, mistakes = compile_system([("note", f"```bids\n2M = Words {{{braces}}}\n```")])
        assert not mistakes, braces


@pytest.mark.parametrize("piece", ["(", "5-", "[a](", "4♥ or ", "5+♠, ", "1", " ", "a) ", "no "])
def test_long_words_are_read_quickly(piece):
    start = time.process_time()
    read("2H", piece * (1000 // len(piece)))
    assert read("2H", "15-17, " + piece * 100_000) == ""
    assert time.process_time() - start < 0.2
