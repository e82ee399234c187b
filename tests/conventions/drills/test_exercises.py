import numpy as np
import pytest

from conventions.auction import EAST, WEST
from conventions.drills.bidding import BidTheHand
from conventions.drills.meanings import WhatDoesItMean, WhichCall
from conventions.drills.planning import Plan
from conventions.drills.read_partner import ReadPartner
from conventions.drills.rules import digest
from conventions.drills.syllabus import rule_named, rule_targets, rules_behind
from conventions.drills.targets import Target
from conventions.notation import read_auction, read_call, read_hand
from conventions.system.enquiry import Stage
from conventions.tables import compile_system
from tests.systems import bundled

CLUB = bundled("strong-club")
SHAPE = "1C-1N-2C-2D-2H-2N-3C-3D"
HANDS = {WEST: read_hand("J752.AJ84.AK.AJ8"), EAST: read_hand("6.KQT32.T63.KQ94")}
PLAIN = "1N-\n2C = Stayman\n2D = Hearts\n2H = Spades\n2S = Clubs\n2N = Invitation\n3N = To play"


def rng():
    return np.random.default_rng(1)


@pytest.mark.parametrize(
    ("depth", "calls"),
    [
        ("shape", "1N 2D 2N 3D"),
        ("controls", "1N 2D 2N 3D 3S 5D"),
        ("honours", "1N 2D 2N 3D 3S 5D 5S 6C"),
    ],
)
def test_the_relay_is_asked_as_far_as_the_player_chose(depth, calls):
    exercise, asked = BidTheHand(CLUB, read_auction("1C"), HANDS, Stage(depth)), []
    while exercise:
        asked.append(exercise.solution.slug)
        exercise = exercise.following()
    assert asked == calls.split()


def test_a_wrong_call_is_explained():
    exercise = BidTheHand(
        CLUB, read_auction("1C-1H-1S-2C-2D"), {EAST: read_hand("KQ32.6.KQT32.T63")}
    )
    marking = exercise.mark("2N")
    assert (marking.right, marking.answer[:2]) == (False, "2♥")
    assert "2NT promises" in marking.reasons[0]
    assert "the order is the reverser, 5–5" in marking.reasons[1]


@pytest.mark.parametrize(
    ("hand", "slip", "rules"),
    [
        ("KQ32.6.KQT32.T63", "2N", ["reverser"]),
        ("KQT32.T63.KQ32.6", "2H", ["reverser"]),  # 5=3=4=1 bids 3♦, by way of three rules.
        ("KQT32.T63.KQ32.6", "2N", ["shortness"]),
        ("KQT32.T63.KQ32.6", "3H", ["two-suiters"]),
    ],
)
def test_a_miss_counts_against_the_rule_at_which_it_went_wrong(hand, slip, rules):
    exercise = BidTheHand(CLUB, read_auction("1C-1H-1S-2C-2D"), {EAST: read_hand(hand)})
    assert [rule.key for rule in exercise.mark(slip).rules] == rules


def test_a_misread_shape_names_the_call_that_denied_it():
    marking = ReadPartner(CLUB, read_auction(SHAPE), part="shape").mark("3514")
    assert "would have bid 3♦, not 2NT" in marking.reasons[-1]
    assert [rule.key for rule in marking.rules] == ["shortness"]


@pytest.mark.parametrize(("shape", "call"), [("4333", "1♠"), ("5332", "1♥"), ("2533", "1NT")])
def test_a_misread_first_response_is_not_taken_for_the_negative(shape, call):
    marking = ReadPartner(CLUB, read_auction("1C-2C-2D-2H-2S-3C"), part="shape").mark(shape)
    assert f"would have bid {call}, not 2♣" in marking.reasons[-1]


def test_the_marking_on_shape_keeps_back_the_controls_of_a_zoom():
    marking = ReadPartner(CLUB, read_auction("1C-4H-4S-5D"), part="shape").mark("4333")
    assert marking.answer == "2=0=7=4"
    assert "control" not in " ".join([*marking.reasons, *marking.topics])


@pytest.mark.parametrize(
    ("part", "answer", "right"),
    [
        ("shape", "1534", True),
        ("shape", "1=5=3=4", True),
        ("shape", "3514", False),
        ("controls", "3", True),
        ("controls", "2", False),
        ("honours", "HA HK", True),
        ("honours", "CA CK HQ", True),  # The other reading of "none or both".
        ("honours", "HA CK", False),
        ("honours", "HA HK SQ", False),  # The relayer holds that queen.
    ],
)
def test_every_reading_that_the_auction_allows_is_right(part, answer, right):
    auction, hands = read_auction(f"{SHAPE}-3H-3N-4C-4D"), {WEST: read_hand("AKQ2.J4.AKJ5.832")}
    exercise = ReadPartner(CLUB, auction, hands, part=part)
    assert exercise.mark(answer).right is right
    assert exercise.shown.slug == {"shape": SHAPE, "controls": f"{SHAPE}-3H-3N"}.get(
        part, auction.slug
    )


def test_meanings_need_no_conditions_and_the_wrong_choices_are_neighbours():
    system, _ = compile_system([("note", f"```bids\n{PLAIN}\n```")])
    exercise = WhatDoesItMean(system, read_auction("1N-2C"))
    marks = {text: exercise.mark(value).right for value, text in exercise.choices}
    assert marks == {"Stayman": True, "Hearts": False, "Spades": False, "Clubs": False}
    reverse = WhichCall(system, read_auction("1N"), part=digest("Spades"))
    assert [call.slug for call in reverse.choices if reverse.mark(call.slug).right] == ["2H"]
    assert Plan(system).know_the_meaning(rng()).auction.slug.startswith("1N")
    assert Plan(system).bid_the_hand(rng()) is None


@pytest.mark.parametrize(
    "topic",
    sorted({"zoom", *CLUB.relays.definitions[0].tags} - {"sign-off", "relay-definition"}),
)
def test_each_relay_rule_comes_back_with_a_hand_that_needs_it(topic):
    plan = Plan(CLUB, targets=rule_targets(CLUB, rule_named(CLUB, topic)))
    if exercise := plan.bid_the_hand(rng()):
        answer = exercise.solution.slug
    else:  # Stopping is opener's judgement, so no hand decides it.
        assert topic in ("stopping", "slam-try", "stop-signal")
        exercise = WhatDoesItMean(CLUB, plan.targets[0].after)
        answer = next(value for value, text in exercise.choices if text == exercise.solution)
    assert topic in [rule.key for rule in exercise.mark(answer).rules]


def test_dealing_evenly_brings_up_rare_steps():
    def both_minors(evenly):
        plan, dealer = Plan(CLUB, read_auction("1C"), evenly=evenly), rng()
        return sum(plan.bid_the_hand(dealer).solution >= read_call("2H") for _ in range(40))

    assert both_minors(evenly=False) < 6 < both_minors(evenly=True)  # They are 4% of hands.


@pytest.mark.parametrize("evenly", [False, True])
def test_answering_the_relay_always_deals_responder_a_positive(evenly):
    plan, dealer = Plan(CLUB, read_auction("1C"), evenly=evenly, enquiry_only=True), rng()
    for _ in range(12):
        exercise = plan.bid_the_hand(dealer)
        assert exercise.auction.slug == "1C"
        assert exercise.hands[EAST].hcp >= 8
        assert exercise.solution > read_call("1D")


def test_dealing_evenly_takes_the_zoom_of_one_shape_as_one_branch():
    plan, dealer = Plan(CLUB, read_auction("1C"), evenly=True), rng()
    shapes = [str(plan.bid_the_hand(dealer).hands[EAST].shape) for _ in range(60)]
    assert shapes.count("2=0=7=4") < 10


def test_a_table_rule_is_one_rule_in_every_seat_and_knows_when_it_is_edited():
    before, after = (
        compile_system([("n", f"```bids\n{PLAIN.replace('Hearts', t)}\n```")])[0]
        for t in ("Hearts", "Transfer")
    )
    first, third = (
        rules_behind(before, Target(read_auction(s), read_call("2D"))) for s in ("1N", "P-1N")
    )
    assert first == third
    assert rule_named(after, first[0].key).fingerprint != first[0].fingerprint
    assert rule_named(compile_system([])[0], first[0].key) is None
