import html
import re

import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.deals.solver import solver
from conventions.deals.trial import read_trial
from explorer.location import Location
from explorer.models import BiddingTable, TableBoard
from explorer.pages.placing import Carried
from explorer.together.scoring import keep, placing_of
from explorer.together.sitting import Sitting
from tests.together import HANDS, Player, bid, dealt, small_system, table_in

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def nine_tricks(monkeypatch):
    """A solver that takes no time, so a batch is one deal unless a test allows more."""
    monkeypatch.setattr("conventions.deals.solver._load", lambda: lambda *_: 9)
    monkeypatch.setattr("explorer.views.placing.BATCH_SECONDS", 0)


@pytest.fixture
def players(db):
    both = [Player(place) for place in table_in(small_system())]
    bid(both, "1N P")
    return both


def refine(player):
    return player.client.get(f"{player.url}1/score/", headers=HTMX)


def words(response):
    return " ".join(re.sub(r"<[^>]*>", " ", response.content.decode()).split())


def next_url(response):
    found = re.search(r'hx-get="([^"]*)"', response.content.decode())
    return found and html.unescape(found[1])


def stored():
    return read_trial(TableBoard.objects.get().score)


def placing_for(player):
    sitting = Sitting(player.place, Location(player.place.table.notebook), None)
    return placing_of(sitting, TableBoard.objects.get())


def test_both_players_add_to_one_count_and_get_the_same_figures(players, monkeypatch):
    assert "An estimate" in words(refine(players[0]))
    assert "Solving: 2 of 60" in words(refine(players[1]))
    monkeypatch.setattr("explorer.views.placing.BATCH_SECONDS", 60)
    west, east = map(refine, players)
    # 400 against 150.
    assert "Missed a game 3NT gains 6.0 IMPs" in words(west)
    assert "Solved double dummy on 60 deals" in words(west)
    assert re.sub("by (you|partner)", "", words(west)) == re.sub(
        "by (you|partner)", "", words(east)
    )
    assert ("1NT by you" in words(west), "1NT by partner" in words(east)) == (True, True)
    assert (next_url(west), next_url(east)) == (None, None)


def test_a_pair_that_sits_north_south_is_scored_on_its_own_hands(db):
    turned = {seat.after(): hand for seat, hand in HANDS.items()}
    places = table_in(small_system(), [dealt(NORTH, hands=turned)], seats=(NORTH, SOUTH))
    both = [Player(place) for place in places]
    bid(both, "1N P")
    assert "1NT by you" in words(refine(both[0]))
    assert [str(stored().hands[seat]) for seat in (WEST, EAST)] == [HANDS[WEST], HANDS[EAST]]


def test_a_slower_request_does_not_undo_a_faster_one(players):
    behind = placing_for(players[0]).trial.solve_more(0)
    refine(players[1]), refine(players[1])
    assert keep(TableBoard.objects.get(), behind).trial.solved == stored().solved == 2


def test_scoring_is_no_news_and_does_not_keep_a_table_alive(players):
    def marks():
        return [*BiddingTable.objects.values("stamp", "touched"), TableBoard.objects.get().stamp]

    TableBoard.objects.update(score=None)
    before = marks()
    refine(players[0])
    assert (marks(), stored().solved) == (before, 1)


def test_a_score_outlasts_an_edit_of_the_notes(players):
    refine(players[0])
    before, note = stored(), players[0].place.table.notebook.notes.get()
    note.body = "```bids\nP = Always {any}\n```"
    note.save()
    refine(players[0])
    assert (stored().contracts, stored().solved) == (before.contracts, 2)


@pytest.mark.parametrize("score", [None, {}, [], "lost", {"version": 99}], ids=str)
def test_a_score_that_cannot_be_read_is_worked_out_again(players, score):
    before = placing_for(players[0]).trial
    TableBoard.objects.update(score=score)
    assert placing_for(players[1]).trial == stored() == before


def test_a_board_that_is_still_being_bid_has_no_score(db):
    player = Player(table_in(small_system())[0])
    assert refine(player).status_code == 404
    assert player.client.get(f"{player.url}1/score/").url == f"{player.url}1/"
    assert TableBoard.objects.get().score is None


def test_a_busy_solver_is_asked_again(players):
    with solver():
        response = refine(players[0])
    assert "Waiting for the solver" in words(response)
    assert next_url(response) == f"{players[0].url}1/score/"


def test_with_no_solver_the_estimate_asks_for_no_more(players, monkeypatch):
    monkeypatch.setattr("explorer.pages.placing.is_installed", lambda: False)
    response = refine(players[0])
    assert ("An estimate" in words(response), next_url(response)) == (True, None)


def test_a_signed_link_carries_the_count_and_stores_nothing(players, client):
    location, placing = Location(players[0].place.table.notebook), placing_for(players[0])
    first = client.get(Carried(placing, {WEST: "<b>Ann", EAST: "Bob"}).url(location))
    second = client.get(next_url(first))
    assert "Solving: 2 of 60" in words(second)
    assert "by &lt;b&gt;Ann" in words(second)
    assert stored().solved == 0
    assert client.get(next_url(first) + "x").status_code == 204


def test_no_alternative_is_below_a_bid_that_the_system_was_given(db):
    (place,) = table_in(small_system(), [dealt(script="1N P 4N")], seats=(WEST,))
    bid([player := Player(place)], "1N P")
    assert min(each.bid for each in placing_for(player).trial.contracts).slug == "4N"
