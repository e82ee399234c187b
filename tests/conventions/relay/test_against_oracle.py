"""The engine and a separate working of the rules must bid every shape alike."""

import random
from math import comb, prod

import pytest

from conventions.hand import Hand
from conventions.relay import relays_in
from tests.conventions.relay import oracle
from tests.relays import STANDARD, calls_of
from tests.systems import bundled

WORKED_BY_THE_RULES = {
    "6.KQT32.T63.KQ94": "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-5D",
    "KQ54.AJ54.Q32.32": "1C-1S-1N-2D-2H-2S-2N-3H-3S-4H-4S-5C",
    "AK54.A32.432.432": "1C-1S-1N-2S-2N-4D-4H-4S-4N-5D",
    "AQ2.A32.5432.432": "1C-1S-1N-3N-4C-4D-4H-5C",
    "AQ2.AQ54.J32.432": "1C-1S-1N-2S-2N-3C-3D-3N-4C-5C",
    "32..AQ96543.KJ32": "1C-3N-4C-4H-4S-5H",
    "AKQ9654.K32.432.": "1C-1H-1S-4C-4D-4N-5C-5S",
    "AQ5432.K32.432.2": "1C-1H-1S-3H-3S-4C-4D-5C",
    "A432.A5432.Q2.32": "1C-1H-1S-1N-2C-2H-2S-3C-3D-3N-4C-4N",
    "K.KQT32.T63.Q954": "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-4D-4H-5D",
    "A.QJT32.QJ3.Q954": "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-4H-4S-4N-5C-6C",
    "6.QJT32.AQJ.Q954": "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-4H-4S-4N-5C-6C",
    "6.AKT32.T63.Q954": "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4D-4H-4S",
    "6.QJT32.T63.AK54": "1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4D-4H-4S",
}
# How far honours are favoured in the deal: from poor hands to ones with nearly every top card.
TILTS = [-0.2, 0, 0, 0.1, 0.2, 0.3, 0.5, 1.5]


def deal(shape, tilt, rng):
    def holding(length):
        drawn = sorted(range(13), key=lambda card: rng.random() - tilt * (card < 4))[:length]
        return "".join(oracle.RANKS[card] for card in sorted(drawn))

    return ".".join(map(holding, shape))


@pytest.mark.parametrize(("hand", "auction"), WORKED_BY_THE_RULES.items())
def test_the_oracle_bids_the_auctions_worked_out_in_the_rules(hand, auction):
    calls = auction.split("-")
    assert oracle.bid_out(hand)[: len(calls)] == calls


def test_the_oracle_has_a_sequence_of_its_own_for_276_shapes():
    assert len({tuple(bids) for bids in oracle.SEQUENCES.values()}) == 276
    hands = sum(prod(comb(13, length) for length in shape) for shape in oracle.SEQUENCES)
    assert hands / comb(52, 13) == pytest.approx(0.9898, abs=0.00005)


def test_the_oracle_swaps_the_long_suits_of_a_six_five_with_no_sequence():
    assert oracle.shape_to_show((5, 6, 2, 0)) == (6, 5, 2, 0)


@pytest.mark.parametrize("truthful", [True, False], ids=["with a sequence", "that must lie"])
def test_the_engine_agrees_with_the_oracle_on_every_shape(truthful):
    rng, in_the_notes = random.Random(1), relays_in(bundled("strong-club"))[0]
    shapes = [shape for shape in oracle.ALL_SHAPES if (shape in oracle.SEQUENCES) == truthful]
    assert len(shapes) == (276 if truthful else 284)
    for hand in (deal(shape, tilt, rng) for shape in shapes for tilt in TILTS):
        for mounted in (STANDARD, in_the_notes):
            calls = calls_of(Hand(tuple(hand.split("."))), mounted)
            assert [call.slug for call in calls] == oracle.bid_out(hand), hand
