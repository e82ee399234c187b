import pytest

from conventions.auction import EAST
from conventions.deals.checking import replay
from conventions.notation import read_auction, read_hand

SHAPE = "1C-1N-2C-2D-2H-2N-3C-3D"
ORDINARY = "6.KQT32.T63.KQ94"
FOUR_AND_12 = "6.AQT32.T63.AQ94"
FOUR_AND_13 = "6.AQJ32.T63.AQ94"
FIVE = "6.AKT32.T63.A954"
SLAMS = [f"{level}{strain}" for level in "67" for strain in "CDHSN"]


def test_opener_has_these_calls_below_3nt(steps):
    assert list(steps(SHAPE)) == ["3H", "3N", "4D", "4H", "4S", "5C", "5D", *SLAMS]


def test_over_3s_the_relay_is_4c(steps):
    offered = steps(f"{SHAPE}-3H-3S")
    assert offered["3N"] == "To play"
    assert offered["4C"].startswith("Relay")


def test_opener_may_pass_3nt_unless_it_shows_7321(steps, at):
    assert "P" in steps("1C-3N")
    assert "P" not in steps("1C-2D-2H-3N")
    assert "forcing" in at("1C-2D-2H-3N").remarks[0]


def test_a_stop_before_exact_shape_is_unwise(steps):
    assert "unwise" in steps("1C-1N")["3N"]
    assert "unwise" not in steps(SHAPE)["3N"]


def test_above_3nt_all_but_the_cheapest_bid_is_to_play(steps):
    offered = steps(f"{SHAPE}-3H-4D")
    assert offered.pop("4H").startswith("Relay")
    assert set(offered.values()) == {"To play"}
    assert list(offered) == ["P", "4S", "4N", "5C", "5D", "5H", "5S", "5N", *SLAMS]


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        (f"{SHAPE}-3N", ORDINARY, "P"),
        (f"{SHAPE}-3N", FOUR_AND_12, "P"),
        (f"{SHAPE}-3N", FOUR_AND_13, "4C"),
        (f"{SHAPE}-3N", FIVE, "4D"),
        (f"{SHAPE}-4D", FOUR_AND_12, "4H"),
        (f"{SHAPE}-4D", FOUR_AND_13, "4S"),
        (f"{SHAPE}-4D", FIVE, "4N"),
        (f"{SHAPE}-4D-4H-5C", ORDINARY, "P"),
        (f"{SHAPE}-4H", FOUR_AND_12, "P"),
        (f"{SHAPE}-6C", FIVE, "P"),
        # Controls are not asked twice: hearts have both, so the first step denies.
        (f"{SHAPE}-3N-4D-4H", FIVE, "4S"),
        # After an early run the open question is "is there another suit?", and clubs come first.
        ("1C-1N-3N-4D-4H", FIVE, "4S"),
        ("1C-1N-3N-4D-4H-4S-4N", FIVE, "5D"),
    ],
)
def test_responder_obeys_or_runs(at, auction, hand, call):
    assert at(auction).choose(read_hand(hand)).call.slug == call


@pytest.mark.parametrize("reply", ["P", "4N", "6H"])
def test_a_super_positive_is_never_wrong_over_a_slam_try(system, at, reply):
    assert at(f"{SHAPE}-4H").choose(read_hand(FIVE)).call is None
    auction = read_auction(f"{SHAPE}-4H-{reply}")
    assert replay(system, auction, {EAST: read_hand(FIVE)}).departure is None


def test_an_ordinary_hand_must_pass_a_slam_try(system):
    auction = read_auction(f"{SHAPE}-4H-6H")
    departure = replay(system, auction, {EAST: read_hand(ORDINARY)}).departure
    assert (departure.call.slug, departure.choice.call.slug) == ("6H", "P")


def test_a_hand_that_left_the_relay_earlier_has_no_call(at):
    choice = at("1C-1H-1S").choose(read_hand(ORDINARY))
    assert choice.call is None
    assert "1NT, not 1♥" in choice.remark


def test_moving_over_a_slam_try_shows_a_super_positive(system):
    option = system.explain(read_auction(f"{SHAPE}-4H-6H"))[-1].option
    (reading,) = option.readings
    assert reading.shows.allows(read_hand(FIVE))
    assert not reading.shows.allows(read_hand(ORDINARY))
