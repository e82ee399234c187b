"""The relay over strong-club's weak 1NT. The steps are its author's."""

import pytest

from tests.relays import bid_out, steps
from tests.systems import bundled, calls

CLUB = bundled("strong-club")
OPENERS_CALLS = {
    "5323": "2H 2N 3D",
    "5233": "2H 2N 3H",
    "5332": "2H 2N 3S",
    "4342": "2H 3C 3H",
    "3352": "2H 3C 3S",
    "3325": "2H 3D 3S",
    "4324": "2H 3D 3N",
    "4234": "2H 3H",
    "4243": "2H 3S",
    "4333": "2H 3N",
    "3523": "2S 3C 3H",
    "2533": "2S 3C 3S",
    "3532": "2S 3C 3N",
    "3424": "2S 3D",
    "2434": "2S 3H",
    "2443": "2S 3S",
    "3442": "2S 3N",
    "4423": "2N 3D",
    "4432": "2N 3N",
    "3235": "2N 3H 3N",
    "3253": "2N 3H 4C",
    "3244": "2N 3H 5C",  # With four controls, from 4♦ for none.
    "2335": "2N 3S 4D",
    "2353": "2N 3S 4H",
    "2344": "2N 3S 5H",
    "3343": "3C 3H",
    "3433": "3C 3S",
    "3334": "3D",
    "2245": "3H",
    "2254": "3S",
}


def twelve_count(shape):
    """Two aces and two queens."""
    return ".".join(top.ljust(int(length), "x") for top, length in zip("AAQQ", shape, strict=True))


@pytest.mark.parametrize(("shape", "told"), OPENERS_CALLS.items())
def test_each_shape_opens_1nt_and_has_its_sequence(shape, told):
    hand, told = twelve_count(shape), told.split()
    assert calls("strong-club", "", hand) == "1N"
    assert bid_out(CLUB, hand, "1N-2D").split("-")[2::2][: len(told)] == told


@pytest.mark.parametrize(
    ("hand", "auction"),
    [
        # Three controls. The ♠A and ♥K are all of them, so queens come next: the ♠Q, no ♥Q.
        ("AQ432.K32.Q2.J32", "1N-2D-2H-2S-2N-3C-3D-3H-3N-4C-4N"),
        # At most two, then two: no club honour.
        ("KQ2.KJ2.QJ2.5432", "1N-2D-3D-3H-3S-4C-4H"),
        # None, which bids as one.
        ("QJ2.QJ2.QJ2.QJ32", "1N-2D-3D-3H-3S-4C-4D-4H-4S"),
        # None in the zoom, so queens come at once: all four, and the ♦J, ♣J, ♠J and ♥J.
        ("QJ2.QJ.QJ32.QJ32", "1N-2D-2N-3C-3H-3S-4D-4H-6D"),
    ],
)
def test_controls_and_denial_cue_bids(hand, auction):
    assert bid_out(CLUB, hand, "1N-2D").startswith(auction)


def test_a_2425_shows_its_major_and_a_flat_shape():
    auction = bid_out(CLUB, twelve_count("2425"), "1N-2D")
    assert auction.startswith("1N-2D-2S-2N-3H")


def test_responder_stops_in_any_game_and_there_is_no_signal():
    offered = steps(CLUB, "1N-2D-3D")
    assert {offered[call] for call in ("3N", "4H", "4S", "5C", "5D")} == {"To play"}
    assert "4D" not in offered
    assert steps(CLUB, "1N-2D-2H-2S-3N")["P"] == "To play"
    assert calls("strong-club", "1N-2D-3D-3N", "AK2.A32.432.Q432") == "P"
