import pytest

from conventions.call import CALL
from conventions.hand import SHAPES, Shape
from conventions.notation import read_hand
from conventions.relay.sequences import mirrors_of
from tests.conventions.relay import oracle
from tests.relays import STANDARD


@pytest.mark.parametrize("slug", ["1C-1H-1S-5N", "1C-7C", "1C-1N-2C-2D-2H-2N-3C-3D-3H-6H"])
def test_an_answer_that_no_hand_gives_ends_the_relay(at, slug):
    assert at(slug).options == []
    assert at(slug).enquiry is None or "No hand bids" in at(slug).remarks[0]


def test_opener_may_ask_again_over_an_answer_that_only_a_liar_gives(at):
    hand = "..KQJT9875.AKQJT"  # The scan passes more of its cards than the shape that it shows has.
    calls = oracle.bid_out(hand)
    position = at("-".join(calls[:-2]))
    assert "Only a hand that has lied" in position.remarks[0]
    assert position.enquiry.ask == CALL[calls[-2]]
    assert at("-".join(calls[:-1])).choose(read_hand(hand)).call == CALL[calls[-1]]


def test_a_shape_that_lies_has_no_mirror():
    assert list(mirrors_of(STANDARD.relay.setup, Shape(5, 6, 2, 0))) == []
    for shape in SHAPES:
        for high, low, mirror in mirrors_of(STANDARD.relay.setup, shape):
            assert mirror == shape.swapped(high, low)
            assert mirror in oracle.SEQUENCES
