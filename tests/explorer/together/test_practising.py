import pytest
from django.db import connection

from conventions.auction import NORTH, SOUTH, WEST
from explorer.models import Attempt, Member, RuleCard, TableBoard
from explorer.practice import progress
from explorer.together import calling, practising
from tests.factories import MemberFactory
from tests.together import HANDS, NOTES, Player, bid, dealt, small_system, table_in

pytestmark = pytest.mark.django_db

STAYMAN, ADDED = "none 1N 2C", "your practice</a>"


def members_at(ours, deals=None, **more):
    users = [MemberFactory(notebook=ours).user for _ in range(2)]
    return [Player(place) for place in table_in(ours, deals, users=users, **more)]


def cards(player):
    own = RuleCard.objects.filter(user=player.place.user)
    return {card.key: (card.asked, card.missed) for card in own}


def test_a_departure_counts_for_its_player_when_partner_ends_the_board():
    west, east = members_at(small_system())
    bid([west, east], "1N 3N")
    assert cards(east) == {}
    last = west.form()
    west.call("P", form=last)
    west.call("P", form=last)
    assert (cards(west), cards(east)) == ({}, {STAYMAN: (1, 1)})
    assert ADDED in east.page()
    assert ADDED not in west.page()


def test_of_two_last_calls_at_once_only_one_counts(monkeypatch):
    west, east = members_at(small_system())
    bid([west, east], "1N 3N")
    form, stale = west.form(), TableBoard.objects.get()
    west.call("P", form=form)
    monkeypatch.setattr(calling, "_as_shown", lambda *_: stale)
    west.call("P", form=form)
    assert cards(east) == {STAYMAN: (1, 1)}


def test_only_each_players_first_departure_counts():
    rows = "  1S = Spades {S 4+}\n  2H = Raise {H 3+}\n    4H = Game {hcp 16+}\n"
    notes = NOTES.replace("P = Weak", f"{rows}P = Weak")
    turned = {seat.after(): hand for seat, hand in HANDS.items()}
    pair = members_at(small_system(notes), [dealt(NORTH, hands=turned)], seats=(NORTH, SOUTH))
    bid(pair, "1H 2H P")
    assert pair[0].page().count("mark-departs") == 2
    assert list(map(cards, pair)) == [{"none  1N": (1, 1)}, {"none 1H 1S": (1, 1)}]


@pytest.mark.parametrize(("may_look", "asked"), [(False, 2), (True, 1)])
def test_a_right_call_counts_only_for_a_known_rule_and_without_a_look(may_look, asked):
    pair = members_at(small_system(), [dealt(), dealt()], may_look=may_look)
    bid(pair, "1N 3N P", 1)
    bid(pair, "1N 2C 2S 4S P", 2)
    assert list(map(cards, pair)) == [{}, {STAYMAN: (asked, 1)}]


def test_a_call_that_was_taken_back_does_not_count():
    west, east = members_at(small_system())
    west.call("1H")
    west.take_back()
    bid([west, east], "1N 2C 2S 4S P")
    assert not Attempt.objects.exists()


def test_nothing_counts_against_notes_that_changed_in_mid_board():
    ours = small_system()
    west, east = members_at(ours)
    bid([west, east], "1N 2C")
    note = ours.notes.get()
    note.body = NOTES.replace("hcp 8+, S 4", "hcp 8+, H 4")
    note.save()
    bid([west, east], "2S 4S P")
    assert cards(east) == {}


def test_a_wrong_step_in_a_relay_counts_against_topics():
    pair = members_at(small_system("```bids\n1C = Strong {hcp 16+}\n  #USE relay\n```"))
    bid(pair, "1C 2D 3N P")
    assert cards(pair[1])
    assert not any("1C" in key for key in cards(pair[1]))


def test_a_player_opposite_the_system_is_counted():
    (west,) = members_at(small_system(), seats=(WEST,))
    bid([west], "1N 2D")
    while not TableBoard.objects.get().is_over:
        west.call("P")
    assert cards(west) == {"none 1N-2C 2S": (1, 1)}


def test_one_who_has_left_a_private_system_gets_no_cards():
    west, east = members_at(small_system(public=False))
    bid([west, east], "1N 3N")
    Member.objects.get(user=east.place.user).delete()
    west.call("P")
    assert cards(east) == {}


@pytest.mark.parametrize("step", [(practising, "first_miss"), (progress, "_review")])
def test_a_failure_in_practice_does_not_lose_the_call(monkeypatch, caplog, step):
    def fail(*_):
        if step[0] is practising:
            raise ValueError
        connection.cursor().execute("SELECT * FROM no_such_table")

    monkeypatch.setattr(*step, fail)
    pair = members_at(small_system())
    bid(pair, "1N 3N P")
    assert TableBoard.objects.get().is_over
    assert not Attempt.objects.exists()
    assert "could not be counted" in caplog.text
