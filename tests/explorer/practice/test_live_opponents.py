import re
from html import unescape
from urllib.parse import unquote

import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.notation import read_hand
from explorer.practice.sealing import sealed
from tests.factories import NotebookFactory, NoteFactory
from tests.pages import shows, text_of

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


def link(theirs=THEIRS, calls=""):
    hands = f"west={OURS[WEST]}&east={OURS[EAST]}"
    return f"/s/ours/practice/bid/{calls}?{hands}&them=theirs&n=a&deal={sealed(theirs, OURS, 'a')}"


def action_of(page):
    return unescape(re.search(r'ask" method="post" action="(.*?)"', page.text)[1])


def test_the_opponents_bid_their_own_hands_and_show_them_only_at_the_end(client):
    page = client.get(f"{link()}&answer=1C")
    assert "/bid/1C-(1S)-X-(2S)/" in action_of(page)
    assert not any(str(hand) in page.text or shows(page, hand) for hand in THEIRS.values())
    assert not shows(page, OURS[EAST])
    end = client.get(f"{action_of(page)}&answer=3H")
    assert "Right." in text_of(end)
    assert all(shows(end, hand) for hand in (OURS | THEIRS).values())
    explorer = unescape(re.search('href="([^"]*)">Open in the explorer', end.text)[1])
    assert f"north={THEIRS[NORTH]}&south={THEIRS[SOUTH]}&them=theirs" in explorer


def test_suggestions_carry_the_drill_past_the_notes_to_the_contract(client):
    # With 25 points and eight hearts, someone must bid the game that the notes do not.
    end = client.get(f"{link(calls='1C-(1S)-X-(2S)/')}&answer=3H")
    assert "For partner: 4♥" in text_of(end)
    assert "4♥ by West" in text_of(end)


def test_a_link_with_no_cards_for_them_is_dealt_some_and_always_the_same(client):
    typed = f"/s/ours/practice/bid/?west={OURS[WEST]}&east={OURS[EAST]}&them=theirs&drill="
    assert "deal=" in action_of(client.get(f"{typed}bid"))
    assert action_of(client.get(f"{typed}bid")) == action_of(client.get(f"{typed}bid"))
    assert "deal=" not in action_of(client.get(f"{typed}relay"))


@pytest.mark.parametrize(
    ("calls", "answer", "ending"),
    [
        ("", "1C", "Your notes end here: they choose no call for your hand."),
        ("1C/", "1D", "Your notes end here: they choose no call for partner’s hand."),
    ],
)
def test_a_drill_with_silent_opponents_says_why_it_ends(client, calls, answer, ending):
    url = f"/s/ours/practice/bid/{calls}?west={OURS[WEST]}&east={OURS[EAST]}&answer={answer}"
    assert ending in text_of(client.get(url))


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
    page = client.get(link().replace(old, new))
    assert "copy it again" in text_of(page)
    assert str(OURS[EAST]) not in re.sub(r'href="/[^"]*next=[^"]*"', "", page.text)


def test_opponents_who_cannot_be_read_show_no_hand_and_lead_back_to_the_drill(client):
    NotebookFactory(slug="secret")
    url = f"{link().replace('them=theirs', 'them=secret')}&drill=bid&to=shape"
    page = client.get(url)
    assert page.status_code == 404
    assert "The opponents cannot play" in text_of(page)
    assert "<input" not in page.text
    assert unquote(re.search(r'next=([^"]*)">sign in</a>', page.text)[1]) == url
    assert 'href="/s/ours/practice/next/?drill=bid&amp;to=shape"' in page.text


def test_the_menu_offers_only_systems_that_the_visitor_may_read(client):
    NotebookFactory(slug="secret")
    page = client.get("/s/ours/practice/").text
    assert 'value="theirs"' in page
    assert "secret" not in page
