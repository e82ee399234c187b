"""Drills, dealing and bidding on follow whoever asks, who need not be opener."""

import numpy as np
import pytest

from conventions.auction import EAST, WEST
from conventions.deals.bidding import bid_on
from conventions.deals.dealing import NoSuchAnswer, deal_pairs
from conventions.drills.bidding import BidTheHand
from conventions.drills.exercise import Unanswerable
from conventions.drills.planning import Plan
from conventions.drills.read_partner import ReadPartner
from conventions.notation import read_auction, read_hand
from conventions.system.enquiry import Stage
from tests.responder_asks import responder_asks

SYSTEM = responder_asks()
NOTRUMP = read_auction("1N")
OPENER = read_hand("AQ2.KJ32.K32.QJ2")  # Four hearts, 4 controls and the ♠A.
RESPONDER = read_hand("K43.AQ4.AQ54.K43")
HANDS = {WEST: OPENER, EAST: RESPONDER}
COUNTED = "1N-2C-2H-2S-3C"
WHOLE = f"{COUNTED}-3D-3S"


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def test_the_enquiry_starts_where_it_is_mounted():
    assert [start.auction for start in SYSTEM.enquiry_starts] == [NOTRUMP]


def test_bidding_on_needs_only_the_tellers_hand():
    counted = bid_on(SYSTEM, NOTRUMP, {WEST: OPENER})
    assert counted.slug == COUNTED
    assert bid_on(SYSTEM, counted, {WEST: OPENER}).slug == WHOLE
    assert bid_on(SYSTEM, NOTRUMP, {EAST: RESPONDER}) == NOTRUMP


@pytest.mark.parametrize("given", [{}, {EAST: RESPONDER}])
def test_dealing_gives_opener_the_hand_that_was_told(rng, given):
    deals = deal_pairs(SYSTEM, read_auction(WHOLE), given, rng, 20)
    assert len(deals) == 20
    for hands in deals:
        assert (str(hands[WEST].shape), hands[WEST].controls) == ("3=4=3=3", 4)
        assert str(hands[WEST]).startswith("A")


def test_an_answer_that_opener_never_gives_cannot_be_dealt(rng):
    with pytest.raises(NoSuchAnswer):
        deal_pairs(SYSTEM, read_auction("1N-2C-3C"), {}, rng, 1)


@pytest.mark.parametrize("evenly", [False, True])
@pytest.mark.parametrize(("start", "opener"), [("1N", WEST), ("P-1N", EAST)])
def test_the_player_who_bids_the_hand_is_the_teller(rng, start, opener, evenly):
    plan = Plan(SYSTEM, read_auction(start), evenly=evenly, enquiry_only=True)
    for _ in range(8):
        exercise = plan.bid_the_hand(rng)
        assert (exercise.auction.slug, exercise.auction.player) == (f"{start}-2C", opener)


@pytest.mark.parametrize(
    ("depth", "calls"),
    [(Stage.SHAPE, "2H"), (Stage.CONTROLS, "2H 3C"), (Stage.HONOURS, "2H 3C 3S 4D 4S")],
)
def test_responder_asks_as_far_as_the_player_chose(depth, calls):
    exercise, asked = BidTheHand(SYSTEM, read_auction("1N-2C"), HANDS, depth), []
    while exercise:
        asked.append(exercise.solution.slug)
        exercise = exercise.following()
    assert asked == calls.split()


def test_a_wrong_answer_counts_against_the_relays_note():
    marking = BidTheHand(SYSTEM, read_auction("1N-2C"), HANDS).mark("2D")
    assert (marking.right, marking.answer) == (False, "2♥: Four hearts (3=4=3=3)")
    assert [rule.key for rule in marking.rules] == ["notrump"]


def test_the_player_who_reads_partner_is_the_asker(rng):
    exercise = Plan(SYSTEM, NOTRUMP).read_partner(rng)
    assert list(exercise.hands) == [EAST]
    assert exercise.shown.player == EAST


@pytest.mark.parametrize(
    ("stage", "shown", "right", "wrong"),
    [
        (Stage.SHAPE, "1N-2C-2H", "3433", "4333"),
        (Stage.CONTROLS, COUNTED, "4", "5"),
        (Stage.HONOURS, WHOLE, "SA SQ HK DK CQ", "SA SQ HK CK CQ"),  # Responder has the ♣K.
    ],
)
def test_responder_reads_openers_hand(stage, shown, right, wrong):
    exercise = ReadPartner(SYSTEM, read_auction(WHOLE), {EAST: RESPONDER}, part=stage)
    assert exercise.shown.slug == shown
    assert exercise.mark(right).right
    assert not exercise.mark(wrong).right


def test_a_misread_shape_names_the_call_that_opener_would_have_made():
    marking = ReadPartner(SYSTEM, read_auction(WHOLE), part=Stage.SHAPE).mark("4333")
    assert marking.reasons == ["With your answer, partner would have bid 2♦, not 2♥."]


def test_the_teller_has_nothing_to_read():
    with pytest.raises(Unanswerable):
        ReadPartner(SYSTEM, read_auction("1N-2C-2H-2S"), part=Stage.CONTROLS).mark("4")
