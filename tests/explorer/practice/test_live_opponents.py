import re
from html import unescape

import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.notation import read_hand
from explorer.practice.sealing import sealed
from tests.factories import NotebookFactory, NoteFactory
from tests.pages import text_of

OUR_ROWS = """
1C = Strong {hcp 13+}
  1D = Waiting {any}
  (1S)
    X = Values {hcp 6+}
      (2S)
        3H = Hearts {H 4+}
        P = The rest {any}
    P = Weak {any}
"""
THEIR_ROWS = """
(1C)
  1S = Spades {S 5+}
    (X)
      2S = Raise {S 3+}
  P = The rest {any}
"""
OURS = {WEST: read_hand("2.AKJ2.AK32.5432"), EAST: read_hand("543.Q543.QJ4.KQ6")}
THEIRS = {NORTH: read_hand("AKQJT.T9.T98.AJT"), SOUTH: read_hand("9876.876.765.987")}


@pytest.fixture(autouse=True)
def systems(db):
    for slug, rows in (("ours", OUR_ROWS), ("theirs", THEIR_ROWS)):
        NoteFactory(notebook=NotebookFactory(slug=slug, public=True), body=f"```bids{rows}```")


def link(theirs=THEIRS):
    hands = f"west={OURS[WEST]}&east={OURS[EAST]}"
    return f"/s/ours/practice/bid/?{hands}&them=theirs&n=a&deal={sealed(theirs, OURS, 'a')}"


def action_of(page):
    return unescape(re.search(r'ask" method="post" action="(.*?)"', page.text)[1])


def test_the_opponents_bid_their_own_hands_and_never_show_them(client):
    page = client.get(f"{link()}&answer=1C")
    assert "/bid/1C-(1S)-X-(2S)/" in action_of(page)
    end = client.get(f"{action_of(page)}&answer=3H")
    assert "Right." in text_of(end)
    assert not any(str(hand) in page.text + end.text for hand in THEIRS.values())


def test_the_drill_ends_where_our_notes_give_no_call(client):
    swapped = {NORTH: THEIRS[SOUTH], SOUTH: THEIRS[NORTH]}
    url = link(swapped)
    page = client.get(f"{url}&answer=1C")
    assert "Right." in text_of(page)
    assert "Your call" not in page.text


def test_a_call_that_was_only_suggested_for_them_is_named(client):
    freak = {NORTH: read_hand("AKQJT9876..T9.AJ"), SOUTH: read_hand(".T9876.8765.T987")}
    NoteFactory(notebook=NotebookFactory(slug="bare", public=True))
    page = client.get(f"{link(freak).replace('them=theirs', 'them=bare')}&answer=1C")
    assert re.search("not from their notes: [1-4]♠", text_of(page))


def test_a_dealt_question_has_a_link_of_its_own_and_next_keeps_the_opponents(client):
    url = client.get("/s/ours/practice/next/?drill=bid&them=theirs&from=1C-(1S)")["Location"]
    page = client.get(url)
    assert "deal=" in url
    assert action_of(page) == url
    assert re.search(r'practice/next/[^"]*them=theirs', page.text)


@pytest.mark.parametrize(("old", "new"), [("deal=", "deal=z"), ("deal=", "deal=1"), ("n=a", "n=b")])
def test_a_damaged_link_is_refused(client, old, new):
    assert "copy it again" in text_of(client.get(link().replace(old, new)))


def test_the_menu_offers_only_systems_that_the_visitor_may_read(client):
    NotebookFactory(slug="secret")
    page = client.get("/s/ours/practice/").text
    assert 'value="theirs"' in page
    assert "secret" not in page
