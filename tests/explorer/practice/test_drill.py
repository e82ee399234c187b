import re
from html import unescape

import numpy as np
import pytest
from django.test import Client

from conventions.auction import EAST, WEST
from conventions.drills.bidding import BidTheHand
from conventions.drills.meanings import WhatDoesItMean, WhichCall
from conventions.drills.planning import Plan
from conventions.drills.read_partner import ReadPartner
from conventions.drills.rules import digest
from conventions.drills.syllabus import rule_named, rule_targets, rules_behind
from conventions.drills.targets import Target
from conventions.notation import read_auction, read_call, read_hand
from conventions.relay.topics import Topic
from conventions.system.enquiry import Stage
from conventions.tables import compile_system
from explorer.models import Attempt
from tests import responder_asks
from tests.factories import NoteFactory, UserFactory
from tests.pages import text_of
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
    sorted(set(Topic) - {Topic.RELAY, Topic.LIES, Topic.SIGN_OFF, Topic.INTERFERENCE}),
)
def test_each_relay_rule_comes_back_with_a_hand_that_needs_it(topic):
    plan = Plan(CLUB, targets=rule_targets(CLUB, rule_named(CLUB, topic)))
    if exercise := plan.bid_the_hand(rng()):
        answer = exercise.solution.slug
    else:  # Stopping is opener's judgement, so no hand decides it.
        assert topic in (Topic.STOPPING, Topic.SLAM_TRY, Topic.STOP_SIGNAL)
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


@pytest.mark.parametrize(
    ("drill", "heading"), [("relay", "Answer the relay"), ("bid", "Bid the hand")]
)
def test_an_exercise_is_headed_by_its_drill(client, strong_club, drill, heading):
    page = client.get(f"/s/strong-club/practice/next/?drill={drill}", follow=True)
    assert f">{heading}</h1>" in page.text


def test_dealing_evenly_takes_the_zoom_of_one_shape_as_one_branch():
    plan, dealer = Plan(CLUB, read_auction("1C"), evenly=True), rng()
    shapes = [str(plan.bid_the_hand(dealer).hands[EAST].shape) for _ in range(60)]
    assert shapes.count("2=0=7=4") < 10


@pytest.mark.parametrize(
    ("query", "offered"),
    [("", True), ("from=1C-1H", True), ("note=zoom", True)]
    + [(query, False) for query in ("from=1H", "from=1C-1D", "from=1C-(1S)", "note=weak-twos")],
)
def test_reading_partner_is_offered_only_where_a_relay_can_follow(
    client, strong_club, query, offered
):
    assert ("Read partner" in client.get(f"/s/strong-club/practice/?{query}").text) is offered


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


def form_of(response):
    action, stamp = re.search(
        r'ask" method="post" action="(.*?)".*?name="stamp" value="(\w+)"', response.text, re.S
    ).groups()
    return unescape(action), stamp


@pytest.mark.parametrize(
    "query",
    [
        "drill=relay",
        "drill=bid&hands=even",
        "drill=read",
        "drill=meaning",
        "rule=lies",
        "drill=bid&note=zoom",
        "drill=bid&note=slam-try",
        "drill=bid&note=sign-off",
        "drill=read&from=P-1C-1H",
    ],
)
def test_each_drill_leads_to_an_exercise_with_a_link_of_its_own(client, strong_club, query):
    url = client.get(f"/s/strong-club/practice/next/?{query}")["Location"]
    assert form_of(client.get(url))[0] == url


def test_an_answer_from_before_a_sign_in_is_refused_in_plain_words(strong_club):
    exercise = "/s/strong-club/practice/bid/1C/?east=6.KQT32.T63.KQ94"
    response = Client(enforce_csrf_checks=True).post(exercise, {"answer": "1N"})
    assert response.status_code == 403
    assert "Go back, reload the page" in response.text


def test_the_answer_is_not_in_the_page(client, strong_club):
    page = client.get(f"/s/strong-club/practice/read/{SHAPE}/?west={HANDS[WEST]}").text
    assert not re.search(r"1=?5=?3=?4|[Ss]hort in|Hearts", re.sub(r'value="\w+"', "", page))


@pytest.fixture
def table(db, client):
    client.force_login(UserFactory())
    body = "```bids\n1N = Strong {hcp 15-17}\n1C = The rest {any}\n```"
    return NoteFactory(notebook__slug="ours", notebook__public=True, body=body)


ASK = "/s/ours/practice/bid/?west={}&n=1"


def test_a_double_click_a_reload_and_a_second_try_count_once(client, table):
    action, stamp = form_of(client.get(ASK.format("AK32.KQ2.K32.432")))
    for call in ("1C", "1C", "1N"):
        shown = client.post(action, {"stamp": stamp, "answer": call})["Location"]
    assert "that answer stands" in client.get(shown).text
    assert list(Attempt.objects.values_list("right", flat=True)) == [False]


def test_a_stale_tab_is_marked_against_the_exercise_that_it_showed(client, table):
    action, stamp = form_of(client.get(ASK.format("AK32.KQ2.K32.432")))
    client.get(ASK.format("5432.432.432.432"))
    assert "Right. 1NT" in text_of(
        client.post(action, {"stamp": stamp, "answer": "1N"}, follow=True)
    )


def test_an_answer_is_not_counted_once_an_edit_has_changed_the_exercise(client, table):
    action, stamp = form_of(client.get(ASK.format("AK32.KQ2.K32.432")))
    table.body = table.body.replace("15-17", "12-14")
    table.save()
    assert "not counted" in text_of(client.post(action, {"stamp": stamp, "answer": "1N"}))
    assert not Attempt.objects.exists()


def test_a_missed_rule_that_is_due_comes_back_with_a_new_hand(client, table):
    action, stamp = form_of(client.get(ASK.format("AK32.KQ2.K32.432")))
    client.post(action, {"stamp": stamp, "answer": "1C"})
    table.body = table.body.replace("15-17", "20-21")  # An edit makes it due at once.
    table.save()
    url = client.get("/s/ours/practice/next/?drill=due")["Location"]
    assert read_hand(re.search(r"west=([\w.]+)", url)[1]).hcp in (20, 21)


@pytest.fixture
def responder_asking(db):
    with responder_asks.registered():
        yield NoteFactory(notebook__slug="ours", notebook__public=True, body=responder_asks.NOTE)


def test_the_relay_drills_start_where_the_systems_enquiry_does(client, responder_asking):
    menu = text_of(client.get("/s/ours/practice/"))
    assert "After 1NT, partner keeps asking." in menu
    assert "Read partner" in menu
    for drill, start in {"relay": "bid/1N-2C/?west=", "read": "read/1N-2C-"}.items():
        url = client.get(f"/s/ours/practice/next/?drill={drill}")["Location"]
        assert url.startswith(f"/s/ours/practice/{start}")
        assert form_of(client.get(url))[0] == url
