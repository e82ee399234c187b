from time import monotonic

import pytest
from django.db import OperationalError

from bridgesite.waiting_room import HOLD_SECONDS, MOST_HELD, WaitingRoom
from tests.together import small_system, table_in


@pytest.fixture
def waiting(db):
    """A room that holds a seat at each of two tables, and the list of those that it releases."""
    room, ours, released = WaitingRoom(), small_system(), []
    places = [table_in(ours)[0] for _ in range(2)]
    for place in places:
        room.hold(place.token, place.table.stamp, lambda place=place: released.append(place))
    return room, places, released


def test_a_request_waits_for_news_of_its_own_table(waiting, django_assert_num_queries):
    room, places, released = waiting
    with django_assert_num_queries(1):
        room.look(0)
    assert not released
    places[1].table.touch()
    room.look(0), room.look(0)
    assert released == [places[1]]


def test_a_deleted_table_is_news(waiting):
    room, places, released = waiting
    places[0].table.delete()
    room.look(0)
    assert released == [places[0]]


def test_no_request_waits_for_ever(waiting):
    room, places, released = waiting
    room.look(monotonic() + max(HOLD_SECONDS))
    assert released == places


def test_none_waits_on_a_database_that_is_down(waiting, monkeypatch):
    def fail(_):
        raise OperationalError

    room, places, released = waiting
    monkeypatch.setattr("bridgesite.waiting_room.stamps_at", fail)
    room.look(0)
    assert released == places


def test_a_full_room_holds_no_more():
    room, released = WaitingRoom(), []
    for number in range(MOST_HELD + 1):
        room.hold("token", "stamp", lambda number=number: released.append(number))
    assert released == [MOST_HELD]
