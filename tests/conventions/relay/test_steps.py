"""From an auction to its next calls. The expected steps are those of the published method."""

import pytest

from conventions.call import CALL
from conventions.hand import SHAPES, Shape
from conventions.notation import read_auction, read_hand
from conventions.relay.sequences import mirrors_of, sequences_of
from tests.relays import STANDARD

SHOWN_1534 = "1C-1N-2C-2D-2H-2N-3C-3D"


@pytest.mark.parametrize(
    ("auction", "shapes"),
    [
        (
            "1C-1H-1S-1N-2C-2D-2H",
            {"2N": "4=4=4=1", "3C": "4=4=5=0", "3D": "4=5=4=0", "3H": "5=4=4=0"},
        ),
        ("1C-1H-1S-1N-2C-2D-2H-2S-2N", {"3C": "4=4=1=4", "3D": "4=4=0=5", "3S": "5=4=0=4"}),
        ("1C-2C-2D-2H-2S-2N-3C", {"3D": "1=4=4=4", "3N": "0=5=4=4"}),
        ("1C-1S-1N", {"2N": "2=3=4=4", "3C": "3=2=4=4", "3D": "3=3=3=4", "3H": "3=3=4=3"}),
        ("1C-1S-1N-2D-2H", {"2N": "2=4=3=4", "3C": "2=4=4=3", "3D": "3=4=2=4", "3H": "3=4=4=2"}),
        ("1C-1N-2C-2S-2N", {"3D": "2=5=3=3", "3S": "1=7=2=3", "3N": "1=7=3=2", "4C": "0=7=3=3"}),
        ("1C-1N-2C-2S-2N-3C-3D", {"3H": "2=6=2=3", "3S": "2=6=3=2"}),
        ("1C-2S-2N-3D-3H", {"3S": "1=1=5=6", "3N": "1=1=6=5"}),
        ("1C-1H-1S-1N-2C-2H-2S-3C-3D", {"3H": "4=7=1=1", "3S": "4=5=2=2"}),
    ],
)
def test_each_shape_has_its_step(steps, auction, shapes):
    offered = steps(auction)
    assert {call: offered[call][:7] for call in shapes} == shapes


@pytest.mark.parametrize(
    ("auction", "counts"),
    [
        ("1C-1S-1N-2S-2N", {"3D": "0–2", "3H": "3", "3S": "4", "4C": "4", "4D": "5"}),
        ("1C-1S-1N", {"3H": "0–2", "3S": "3", "3N": "4", "4C": "4", "4D": "5"}),
        ("1C-3C-3D", {"3S": "0–2", "3N": "3–4", "4C": "4", "4D": "5"}),
        ("1C", {"3N": "0–4", "4C": "4", "4D": "5"}),
        ("1C-2D-2H", {"4C": "0–4", "4D": "4", "4H": "5"}),
    ],
)
def test_only_a_super_positive_zooms_past_3nt(steps, auction, counts):
    offered = steps(auction)
    assert {call: offered[call].split(", ")[1].split()[0] for call in counts} == counts
    *ordinary, four, five = counts
    assert all("(super-positive)" in offered[call] for call in (four, five))
    assert not any("(super-positive)" in offered[call] for call in ordinary)


def test_3nt_is_unused_when_the_zoom_starts_at_3d(steps):
    assert "3N" not in steps("1C-1S-1N-2S-2N")


def test_a_relay_over_a_shared_bid_asks_among_the_counts_left(steps):
    offered = steps("1C-3C-3D-3N-4C")
    assert offered["4D"] == "3 controls"
    assert offered["4H"].startswith("4 controls, no ♦A or ♦K")


def test_one_auction_has_every_reading_of_the_scan(at):
    option = at(f"{SHOWN_1534}-3H-3N-4C-4D-4H").option(CALL["4S"])
    readings = {reading.meaning: reading.shows for reading in option.readings}
    assert readings["No ♥Q (with ♥AK)"].allows(read_hand("6.AKT32.T63.Q954"))
    both = readings["Both ♣A and ♣K (with no ♥A or ♥K)"]
    assert both.allows(read_hand("6.QJT32.T63.AK54"))
    assert not both.allows(read_hand("6.AKT32.T63.Q954"))
    assert len(readings) == 3


def test_an_answer_that_no_hand_can_give_is_not_offered(steps):
    # 7=4=2=0 holds at most three aces and three kings.
    assert max(steps("1C"), key=CALL.get) == "5C"


def test_a_step_says_why_it_is_that_step(at):
    assert (
        at("1C-2D-2H").option(CALL["3C"]).why == "Third step: high and middle shortness come first."
    )
    assert at("1C-2H-2S").option(CALL["3S"]).why == (
        "Fifth step. The last answer (low shortness) zooms into the pattern from 3♦: "
        "5431 and 6421 come first."
    )


def test_276_shapes_have_a_sequence():
    truthful = [shape for shape in SHAPES if STANDARD.relay.setup.tree.lies.shown(shape) == shape]
    assert len(truthful) == 276
    assert sum(shape.frequency for shape in truthful) == pytest.approx(0.9898, abs=5e-5)


def test_a_mirror_ends_on_the_same_bid():
    def auction_of(shape):
        (sequence,) = sequences_of(STANDARD.relay.setup, shape)
        return STANDARD.after(sequence.calls).slug

    found = mirrors_of(STANDARD.relay.setup, Shape(1, 5, 3, 4))
    mirrors = {str(shape): auction_of(shape) for *_, shape in found}
    assert auction_of(Shape(1, 5, 3, 4)) == SHOWN_1534
    assert mirrors == {"1=4=3=5": "1C-1N-2C-2H-2S-2N-3C-3D", "3=5=1=4": "1C-1N-2C-2D-2H-3D"}


def test_a_passed_hand_and_a_double_change_nothing(steps):
    assert steps("P-1C-1N-2C") == steps("1C-(X)-1N-(X)-2C-(X)") == steps("1C-1N-2C") != {}


def test_their_bid_ends_the_relay_but_keeps_what_was_shown(at):
    position = at("1C-1N-(2S)")
    assert position.options == []
    assert "ends the relay" in position.remarks[0]
    assert position.enquiry.known == at("1C-1N").enquiry.known != ()


def test_an_answer_past_7nt_has_no_room(at):
    auction = "1C-1S-1N-2D-2H-2S-2N-3H-3S-4H-4S-5C-5D-5H-5S-6C-6D-6H-6S-6N-7C-7D-7H-7S"
    assert [option.call.slug for option in at(auction).options] == ["P", "7N"]
    assert all(option.kind == "stop" for option in at(auction).options)
    high = at(auction.removesuffix("-7S"))
    assert 0 < high.no_room() < 1


def test_the_scan_stops_where_an_x_would_matter():
    calls, remarks = STANDARD.relay.bid_out(read_hand("x.KQJTx.QJT.QJTx"))
    # One control, then the king, three queens, three jacks and three tens fill ten steps.
    assert read_auction(f"{SHOWN_1534}-3H-3S-4C-4D").calls[2::2] == tuple(calls)
    assert "an x" in remarks[0]


def test_a_lie_is_labelled(at):
    liar = read_hand("AQ432.K65432.32.")
    assert STANDARD.relay.bid_out(liar).remarks[0].endswith("lies and shows 6=5=2=0.")
    assert "lies" in at("1C").choose(liar).remark
    assert at("1C").choose(read_hand("65432.765432.32.")).remark == ""
