"""The relay on its standard track when they bid. The table is that of docs/relays.md."""

import random

import pytest

from conventions.auction import EAST, Auction
from conventions.call import CALL, DOUBLE, PASS
from conventions.deals.checking import replay
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system
from tests.conventions.relay import oracle
from tests.hands import random_hand
from tests.relays import steps
from tests.systems import bundled

CLUB = bundled("strong-club")
HAND = read_hand("6.KQT32.T63.KQ94")  # In silence: 1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-5D.
COUNTED = "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S"


def surviving(level):
    system, _ = compile_system([("n", f"```bids\n1C\n  #USE relay interference={level}\n```")])
    return system


@pytest.mark.parametrize(
    "auction",
    [
        "1C-1N-(2C)-P-2D",
        "1C-1N-(2D)-P-X",
        "1C-1N-2C-(2D)-P-2H-2N",
        "1C-1N-2C-(2H)-P-X-2N",
        "1C-1N-(2D)-P-X-(XX)-2H-2N",
        "1C-1N-(2C)-P-(2H)-P-(2S)-P-2N",
        "1C-1N-2C-2D-2H-(2N)-X-3C-3D",
        f"{COUNTED}-(3N)-4C-5D",
        "1C-1N-2C-2D-2H-2N-3C-3D-3H-(3N)-P-4C-5D",  # Their 3NT is below the relay.
    ],
)
def test_both_players_keep_to_the_track(auction):
    for made in CLUB.explain(read_auction(auction))[1:]:
        if made.turn.ours:
            assert made.position.choose(HAND).call == made.turn.call
            assert made.option.meaning


@pytest.mark.parametrize("auction", ["1C-1N-(4C)", "1C-1N-2C-(2S)", "1C-1N-2C-2D-4D-(4H)"])
def test_a_higher_bid_ends_it_and_keeps_what_was_shown(auction):
    position = CLUB.position(read_auction(auction))
    assert position.options == []
    assert "ends the relay. What responder has shown still stands." in position.remarks[0]
    assert position.told({}).allows(HAND)


def test_every_other_call_keeps_its_meaning():
    quiet = steps(CLUB, "1C-1N-2C")
    quiet["P"], quiet["X"] = quiet.pop("2D"), quiet.pop("2H")
    assert steps(CLUB, "1C-1N-2C-(2H)") == quiet
    quiet = steps(CLUB, "1C-1N")
    quiet["P"] = quiet.pop("2C")
    assert steps(CLUB, "1C-1N-(2D)") == quiet
    assert steps(CLUB, "1C-1N-(2C)") == quiet | {"X": "For penalty"}


def test_a_double_of_the_first_step_is_allowed_but_never_chosen():
    position = CLUB.position(read_auction("1C-1N-2C-(2D)"))
    assert position.choose(HAND).call == PASS
    doubled = read_auction("1C-1N-2C-(2D)-X-2H-2N")
    assert replay(CLUB, doubled, {EAST: HAND}).departure is None
    one_suiter = read_hand("62.KQT32.T63.KQ4")
    assert replay(CLUB, doubled, {EAST: one_suiter}).departure.call == DOUBLE
    assert steps(CLUB, "1C-1N-2C-(2D)-X")["P"] == "Defends"
    assert "P" not in steps(CLUB, "1C-1N-2C-(2H)-X")
    chances = [position.chance(*option.readings) for option in position.options]
    assert sum(filter(None, chances)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("auction", "lowest"),
    [
        ("1C-1N-(X)", "double"),
        ("1C-1N-(2C)", "relay"),
        ("1C-1N-(2D)", "first"),
        ("1C-1N-2C-(2D)", "first"),
        ("1C-1N-2C-(2H)", "second"),
    ],
)
def test_how_much_it_survives_is_a_setting(auction, lowest):
    levels = ["none", "double", "relay", "first", "second"]
    survived = [level for level in levels if steps(surviving(level), auction)]
    assert survived == levels[levels.index(lowest) :]


def test_a_direct_overcall_of_1c_follows_the_tables_and_one_of_2d_does_not():
    assert steps(CLUB, "1C-(1D)")["P"] == "Nothing to show"
    assert steps(CLUB, "1N-2D-(2H)")["P"] == steps(CLUB, "1N-2D")["2H"]


def test_whatever_they_bid_a_hand_tells_the_same_story_or_the_relay_is_off():
    rng = random.Random(3)
    for _ in range(150):
        hand = random_hand(rng)
        quiet = oracle.bid_out(str(hand))[:12]
        auction = Auction().then(CALL["1C"]).then(CALL[quiet[1]])
        for index, slug in enumerate(quiet[2:], 2):
            theirs = auction.last_bid.above(rng.randint(1, 2))
            if theirs and rng.random() < 0.4:
                auction = auction.then_theirs(theirs)
            call = CLUB.bid(auction, hand)
            if call is None:
                assert CLUB.position(auction).enquiry.is_over
                break
            is_taken = CALL[slug] <= auction.last_bid
            assert call in (PASS, DOUBLE) if is_taken else call.slug == slug, (auction, index)
            auction = auction.then(call)
            assert not auction.finished
