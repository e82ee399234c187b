import pytest

from conventions.auction import EAST
from explorer.models import TableComment
from explorer.together import comments
from tests.together import Player, bid, dealt, small_system, table_in

HTMX = {"HX-Request": "true"}


@pytest.fixture
def pair(db):
    players = [Player(place) for place in table_in(small_system(), [dealt(), dealt(EAST)])]
    bid(players, "1N 3N P")
    return players


def send(player, text, key="k", number=1, **more):
    fields = {"text": text, "form_key": key}
    return player.client.post(f"{player.url}{number}/comments/", fields, **more)


def stored():
    return list(TableComment.objects.values_list("text", flat=True))


def test_partner_gets_a_comment_as_text_and_keeps_what_they_are_typing(pair):
    west, east = pair
    watch = east.watch()
    send(west, " <b>Why</b>\r\nnot 2C? ")
    news = east.client.get(watch, headers=HTMX).text
    assert ">&lt;b&gt;Why&lt;/b&gt;\nnot 2C?<" in news
    assert "<textarea" not in news
    assert "1 comment<" in east.client.get(east.url).text


def test_a_form_sent_twice_counts_once_unless_its_text_has_changed(pair):
    for text in ("Sorry", "Sorry", "Sorry, partner"):
        send(pair[0], text)
    send(pair[0], "Sorry", key="another")
    assert stored() == ["Sorry", "Sorry, partner", "Sorry"]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("x" * 2001, "at most 2,000 characters, and this has 2,001"),
        ("Well\0bid", "NUL character after “Well”"),
        (" \n", "Type a comment first."),
    ],
    ids=["long", "nul", "blank"],
)
def test_a_refused_comment_stays_in_its_box(pair, text, refusal):
    page = send(pair[0], text)
    assert page.status_code == 400
    assert refusal in page.text
    assert f"{text}</textarea>" in page.text
    part = send(pair[0], text, headers=HTMX)
    assert refusal in part.text
    assert "HX-Trigger" not in part.headers
    assert stored() == []


def test_a_line_break_counts_as_one_character(pair):
    send(pair[0], "x\r\n" * 999 + "xx")
    assert list(map(len, stored())) == [2000]


def test_each_player_has_only_so_many(pair, monkeypatch):
    monkeypatch.setattr(comments, "MOST_COMMENTS", 1)
    send(pair[0], "One")
    assert "Delete one to make room" in send(pair[0], "Two").text
    send(pair[1], "Mine")
    assert stored() == ["One", "Mine"]


def test_a_board_that_is_being_bid_takes_no_comment(pair):
    assert "once its auction is over" in send(pair[0], "I have 16", number=2, follow=True).text
    assert stored() == []


def test_a_player_deletes_only_their_own(pair):
    west, east = pair
    send(west, "Oops")
    path = f"1/comments/{TableComment.objects.get().pk}/delete/"
    east.post(path, {})
    west.post(f"1/comments/{10**30}/delete/", {})
    assert stored() == ["Oops"]
    assert "Oops" not in west.post(path, {})
    assert stored() == []
