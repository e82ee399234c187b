import re
from html import unescape

import numpy as np
import pytest
from django.test import Client

from conventions.auction import EAST, WEST
from conventions.drills.syllabus import note_targets
from conventions.notation import read_hand
from explorer.models import Attempt
from explorer.notebooks.compiled import compiled
from tests import responder_asks
from tests.factories import NoteFactory, UserFactory
from tests.pages import text_of

SHAPE = "1C-1N-2C-2D-2H-2N-3C-3D"
HANDS = {WEST: read_hand("J752.AJ84.AK.AJ8"), EAST: read_hand("6.KQT32.T63.KQ94")}


@pytest.mark.parametrize(
    ("drill", "heading"), [("relay", "Answer the relay"), ("bid", "Bid the hand")]
)
def test_an_exercise_is_headed_by_its_drill(client, strong_club, drill, heading):
    page = client.get(f"/s/strong-club/practice/next/?drill={drill}", follow=True)
    assert f">{heading}</h1>" in page.text


@pytest.mark.parametrize(
    ("query", "offered"),
    [("", True), ("from=1C-1H", True), ("note=zoom", True)]
    + [(query, False) for query in ("from=1H", "from=1C-1D", "from=1C-(1S)", "note=weak-twos")],
)
def test_reading_partner_is_offered_only_where_a_relay_can_follow(
    client, strong_club, query, offered
):
    menu = client.get(f"/s/strong-club/practice/?{query}").text
    assert ("Read partner" in menu) is offered
    assert ("Follow a relay as far as" in menu) is offered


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
    return NoteFactory(notebook__slug="ours", notebook__public=True, body=responder_asks.NOTE)


def test_the_relay_drills_start_where_the_systems_enquiry_does(client, responder_asking):
    menu = text_of(client.get("/s/ours/practice/"))
    assert "After 1NT, partner keeps asking." in menu
    assert "Read partner" in menu
    for drill, start in {"relay": "bid/1N-2C/?west=", "read": "read/1N-2C-"}.items():
        url = client.get(f"/s/ours/practice/next/?drill={drill}")["Location"]
        assert url.startswith(f"/s/ours/practice/{start}")
        assert form_of(client.get(url))[0] == url


def test_a_notes_drill_takes_a_row_in_each_auction_that_it_covers(db):
    body = "```bids\n1N-(2D to 2S)-\nX = Takeout {hcp 8+}\n```"
    system = compiled(NoteFactory(slug="over", body=body).notebook).system
    rng = np.random.default_rng(0)
    met = {target.before.slug for _ in range(20) for target in note_targets(system, "over", rng)}
    assert met == {"1N-(2D)", "1N-(2H)", "1N-(2S)"}


def test_a_drill_of_the_relays_note_is_not_of_rows_that_are_only_tagged_relay(db):
    body = "```bids\n1N = Strong {hcp 15-17}\n  2C = Asks @relay {any}\n```"
    system = compiled(NoteFactory(slug="notrump", body=body).notebook).system
    rng = np.random.default_rng(0)
    assert [target.call.slug for target in note_targets(system, "notrump", rng)] == ["1N", "2C"]
    assert not note_targets(system, "relay", rng)
