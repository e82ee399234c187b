"""The bundled TOSR, against its rules worked out in plain Python and its source's auctions."""

import pytest

from conventions.hand import SHAPES
from conventions.notation import read_auction, read_hand
from conventions.relay import relays_in
from conventions.relay.sequences import sequences_of
from tests.systems import bundled, calls

# A "+" after the last call marks a shape that zooms into controls.
DOUBLETON = {"S": "2N", "C": "3C", "D": "3D", "H": "3H+"}
FLATTEST = {"S": "2D 2S 3D", "H": "2D 2S 3C", "D": "2S 3C", "C": "2S 3D"}
FOUR_FOUR = {"SC": "2D", "HD": "2D", "SH": "2H", "DC": "2H", "SD": "", "HC": ""}
ONE_SUIT = {"S": "1H", "H": "1N", "D": "2C", "C": "2D"}
TWO_SUITS = {"SH": "1H 1N", "SD": "1H 2C", "SC": "1H 2D", "HD": "1S 2C", "HC": "1N 2D", "DC": ""}
BY_SIDE_SUITS = {
    (2, 2, 2): "3C 3H",
    (3, 2, 2): "3C 3S",
    (2, 2, 3): "2S 3C 3H",
    (2, 3, 2): "2S 3C 3S+",
}


def one_suiter(suit, sides):
    if sides in BY_SIDE_SUITS:
        return ONE_SUIT[suit], BY_SIDE_SUITS[sides]
    pattern = {(2, 3, 3): "3D", (1, 3, 3): "3H", (0, 3, 3): "3S", (1, 2, 3): "3N"}
    shortness = ("2S", "2N", "")[sides.index(min(sides))]
    return ONE_SUIT[suit], shortness, pattern[tuple(sorted(sides))]


def two_suiter(suits, higher, lower, sides):
    start, is_short_high = TWO_SUITS[suits], sides[0] < sides[1]
    if min(higher, lower) >= 5:
        if sides == (1, 1):
            return start, "2S 3D", "3S" if lower == 6 else "3N"
        five_five = "3H" if 1 in sides else "3S"
        pattern = "4C+" if higher == 6 else "3N" if lower == 6 else five_five
        return start, "2S", "3C" if is_short_high else "", pattern
    if higher == 4:
        start = f"{start.removesuffix('2D')} 2H"
    pattern = {(2, 2): "3C", (1, 3): "3D", (1, 2): "3H", (0, 3): "3S", (0, 2): "3N", (1, 1): "4C+"}
    return start, "2N" if is_short_high else "", pattern[tuple(sorted(sides))]


def three_suiter(short, longs):
    start, steps = {
        "S": ("2C 2H 2N", ["3D", "3H", "3S", "3N", "4C"]),
        "H": ("2C 2H", ["3C", "3D", "3H", "3S", "3N"]),
        "D": ("1H 1N 2D 2S", ["3C", "3D", "3H", "3S", "3N"]),
        "C": ("1H 1N 2D", ["2N", "3C", "3D", "3H", "3S"]),
    }[short]
    void, singleton, low, middle, high = steps
    if 5 not in longs:
        return start, f"{singleton}+"
    return start, void, (f"{high}+", middle, low)[longs.index(5)]


def by_the_rules(shape):
    """Responder's calls in a few stretches, or None for a shape that has to lie."""
    long = {suit: length for suit, length in zip("SHDC", shape, strict=True) if length >= 4}
    side = {suit: length for suit, length in zip("SHDC", shape, strict=True) if length < 4}
    suits, longs, sides = "".join(long), tuple(long.values()), tuple(side.values())
    if max(longs) >= 8 or (len(longs) == 2 and sum(longs) >= 12):
        return None
    if longs == (4,):
        return "1S", FLATTEST[suits]
    if longs == (4, 4):
        return "1S", FOUR_FOUR[suits], DOUBLETON[min(side, key=side.get)]
    if len(longs) == 1:
        return one_suiter(suits, sides)
    if len(longs) == 2:
        return two_suiter(suits, *longs, sides)
    return three_suiter("".join(side), longs)


@pytest.fixture(scope="module")
def relay():
    return relays_in(bundled("tosr"))[0].relay


def bid_out(relay, hand):
    return "-".join(["1C", *(call.slug for call in relay.bid_out(read_hand(hand)).calls)])


def meanings(auction):
    options = bundled("tosr").position(read_auction(auction)).options
    return {option.call.slug: option.readings[0].meaning for option in options}


def test_every_shape_has_the_sequence_and_the_zoom_that_the_rules_give(relay):
    expected = {shape: " ".join(way).split() for shape in SHAPES if (way := by_the_rules(shape))}
    found = {}
    for shape in SHAPES:
        for sequence in sequences_of(relay.setup, shape):
            assert shape not in found
            found[shape] = [call.slug for call in sequence.calls[::2]]
            found[shape][-1] += "+" * sequence.zooms
    assert found == expected
    assert len(found) == 288


# From the tests of github.com/YkeSmit1/TOSR.
@pytest.mark.parametrize(
    ("hand", "auction"),
    [
        ("K432.Q32.A2.5432", "1C-1S-1N-2D-2H-3D-3H-3S-4C-4H-4S-5C-5D-5H-5S-6C-6D-6H-6S-7C"),
        ("K432.A2.AQ2.5432", "1C-1S-1N-2D-2H-3N-4C-4H-4S-5D-5H-5S-5N-6D"),
        ("AQ5432.KQ32.Q32.", "1C-1H-1S-1N-2C-3S-4C-4D-4H-4N-5C-5S-5N-6S"),
        ("AQ432.K65432.K.K", "1C-1H-1S-1N-2C-2S-2N-3D-3H-3S-4C-4S-4N-5H-5S-6C"),
    ],
)
def test_the_programs_own_auctions_are_bid_to_their_end(relay, hand, auction):
    assert bid_out(relay, hand) == auction


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("", "AK32.KQ4.J52.Q76", None),
        ("", "AK32.KQ4.Q52.Q76", "1C"),
        ("1C", "A5432.K32.432.32", "1D"),
        ("1C", "A5432.K32.J32.32", "1H"),
        ("1C", "KQJ32.QJ2.QJ2.32", "1D"),
        ("1C", "KQ5432.432.432.K", "1H"),
    ],
)
def test_the_opening_and_the_positive(auction, hand, call):
    assert calls("tosr", auction, hand) == call


@pytest.mark.parametrize(
    ("hand", "first", "second"),
    [
        ("AQJ32.QJ2.QJ2.32", "3S", "4D"),
        ("AQJ32.KQ2.QJ2.32", "3S", "4H"),
        ("AQJ32.A32.432.32", "3S", "4S"),
        ("AQ432.AQ2.432.32", "3N", None),
        ("AK432.A32.432.32", "4C", None),
        ("AK432.AK2.432.32", "4D", None),
    ],
)
def test_only_a_minimum_is_asked_for_its_controls_twice(hand, first, second):
    assert calls("tosr", "1C-1H-1S-3D-3H", hand) == first
    openers = meanings(f"1C-1H-1S-3D-3H-{first}").values()
    assert ("Relay: two, three or four controls?" in openers) == bool(second)
    if second:
        assert calls("tosr", "1C-1H-1S-3D-3H-3S-4C", hand) == second


def test_a_zoom_into_controls_passes_3nt():
    assert calls("tosr", "1C-1S-1N", "AK32.A2.K432.432") == "4C"


@pytest.mark.parametrize(
    ("hand", "scan"),
    [
        ("AQ432.KQ2.KQ2.KQ", "6C"),  # Nothing is denied.
        ("AQJ32.KQJ.KQJ.K2", "5N"),  # The last queen is denied, and jacks are not asked for.
        ("AKQ32.AQ2.Q32.Q2", "4H-4S-5C-5D-5H-5S-6S"),  # All five are placed before the minors.
    ],
)
def test_the_scan_takes_every_suit_and_ends_with_the_queens(relay, hand, scan):
    assert bid_out(relay, hand) == f"1C-1H-1S-3D-3H-4C-4D-{scan}"


@pytest.mark.parametrize(("hand", "call"), [("AQ65432.A32.32.2", "5N"), ("AQ65432.A2.432.2", "5S")])
def test_the_two_7321s_share_a_step_and_scan_by_their_real_lengths(hand, call):
    assert calls("tosr", "1C-1H-1S-3N-4C-4D-4H-5C-5D", hand) == call


@pytest.mark.parametrize(
    ("auction", "call", "meaning"),
    [
        ("1C-1H-1S-3S", "3N", "To play"),
        ("1C-1H-1S-3S", "4C", "Relay"),
        ("1C-1H-1S-3S", "4S", "To play"),
        ("1C-1H-1S-3S", "6S", "To play"),
        ("1C-1H-1S-3N", "P", "To play"),
        ("1C-1H-1S-3N", "4D", "Stop signal"),
        ("1C-1H-1S-3D-3H-4C", "4D", "Relay"),
        ("1C-1H-1S-3D-3H-4C", "4N", "To play"),
        ("1C-1H-1S-3D-4D-4H", "P", "To play"),
        ("1C-1H-1S-3D-4D-4H", "4S", "To play"),
    ],
)
def test_openers_ways_to_ask_and_stop(auction, call, meaning):
    assert meanings(auction)[call].startswith(meaning)


def test_an_answer_below_game_is_forcing():
    assert "P" not in meanings("1C-1H-1S-3S")


@pytest.mark.parametrize(("stop", "call"), [("3N", "P"), ("4D", "4H"), ("4S", "P")])
def test_even_a_strong_responder_obeys_a_stop(stop, call):
    assert calls("tosr", f"1C-1H-1S-3D-{stop}", "AKQ32.AQ2.KQ2.32") == call


def test_the_relay_survives_a_double_but_no_bid():
    assert calls("tosr", "1C-1H-1S-(X)", "A5432.K32.J32.32") == "3D"
    assert meanings("1C-1H-1S-(1N)") == {}
