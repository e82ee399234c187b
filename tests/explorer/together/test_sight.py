import re

import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from explorer.models import BiddingTable
from tests.pages import text_of
from tests.together import HANDS, Player, bid, dealt, small_system, table_in

THEIRS = "```bids\n(1N)\n  2H = A zebra overcall {any}\n```"
_RANDOM = r'(?<=value=")[\w-]{16,}|(?<=/table/)[\w-]+|(?<=seen=)\w+|(?<=shown=)\w+'


def all_that_west_is_sent(notebook, hands, **fields):
    """Every page of West's seat, before and after each call, less the random tokens."""
    places = table_in(notebook, [dealt(), dealt(hands=hands)], **fields)
    pair, sent = [Player(place) for place in places], []
    west = pair[0]
    bid(pair, "1N 3N P", 1)
    for turn, call in enumerate(["1N", "2C", "2S", "4S"]):
        pair[turn % 2].call(call, 2)
        paths = ["", "news/", "1/", "2/", "2/news/", "delete/", "pbn/"]
        for url in ["/", *(west.url + path for path in paths)]:
            sent.append(re.sub(_RANDOM, "", west.client.get(url).content.decode()))
    BiddingTable.objects.all().delete()
    return sent


@pytest.mark.parametrize("may_look", [False, True])
def test_nothing_that_a_player_is_sent_depends_on_the_other_hands(db, may_look):
    ours = small_system()
    others = {**HANDS, NORTH: HANDS[EAST], EAST: HANDS[SOUTH], SOUTH: HANDS[NORTH]}
    one, other = (all_that_west_is_sent(ours, each, may_look=may_look) for each in (HANDS, others))
    assert one == other


def test_each_seat_is_shown_its_own_hand(db):
    west, east = (
        text_of(player.client.get(f"{player.url}1/")).replace(" ", "")
        for player in map(Player, table_in(small_system()))
    )
    assert ("♠AQ74" in west, "♠KJ63" in west) == (True, False)
    assert ("♠AQ74" in east, "♠KJ63" in east) == (False, True)


@pytest.mark.parametrize("may_look", [False, True])
def test_meanings_are_hidden_unless_the_set_allows_a_look(db, may_look):
    west, east = map(Player, table_in(small_system(), may_look=may_look))
    west.call("1N")
    page = east.page()
    assert ("Strong notrump" in page, "Stayman" in page) == (may_look, may_look)


@pytest.mark.parametrize("public", [False, True])
def test_their_calls_are_explained_only_to_one_who_may_read_their_system(db, public):
    theirs = small_system(THEIRS, name="The zebra club", public=public)
    west, _ = map(Player, table_in(small_system(), opponents=theirs))
    page = west.call("1N") + west.client.get(west.url).content.decode()
    assert ("zebra" in page) == public


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("", "Taken as natural: 15–17 HCP, balanced"),
        ("(1N) = Weak", "Weak. Taken as natural: 12–14 HCP, balanced"),
    ],
)
def test_a_call_made_for_the_opponents_is_told_as_it_was_dealt(db, row, said):
    ours = small_system(f"```bids\n1H = Hearts {{H 5+}}\n{row}\n```")
    pair = [*map(Player, table_in(ours, [dealt(SOUTH, given="1N")]))]
    assert said in text_of(pair[0].client.get(f"{pair[0].url}1/"))
    assert "unless a board was dealt for a call" in pair[0].client.get(pair[0].url).text
    bid(pair, "P P")
    result = text_of(pair[0].client.get(f"{pair[0].url}1/"))
    assert "Open in the explorer" in result
    assert said in result


@pytest.mark.parametrize(
    ("seats", "said"),
    [((WEST, EAST), "We are vulnerable"), ((NORTH, SOUTH), "They are vulnerable")],
)
def test_vulnerability_is_told_from_the_players_side(db, seats, said):
    places = table_in(small_system(), [dealt(vulnerable=(WEST, EAST))], seats)
    assert said in Player(places[0]).page()
