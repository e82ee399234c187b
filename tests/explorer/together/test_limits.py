"""How many tables there may be, and when they go."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from explorer.models import BiddingTable, Edit, TableBoard, TableComment
from explorer.notebooks import history
from explorer.notebooks.erasing import erase
from explorer.storage import routine
from explorer.together import limits
from tests.editing import signed_in
from tests.factories import UserFactory
from tests.together import Player, bid, small_system, start, table_in

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def ours():
    return small_system(slug="ours")


def days_ago(days):
    return timezone.now() - timedelta(days)


def guest_at(address):
    return Client(REMOTE_ADDR=address)


def is_refused(client, cause, **fields):
    before = BiddingTable.objects.count()
    page = start(client, **fields)
    assert BiddingTable.objects.count() == before + (page.status_code == 200)
    assert (cause in page.text) == (page.status_code == 400)
    return page.status_code == 400


def test_a_browser_has_only_so_many_unfinished_tables(client, monkeypatch):
    monkeypatch.setattr(limits, "UNFINISHED_IN_A_BROWSER", 2)
    cause = "Finish or delete one"
    assert [is_refused(client, cause, form_key=key) for key in "abc"] == [False, False, True]
    assert start(client, form_key="b").status_code == 200
    assert not is_refused(Client(), cause)
    TableBoard.objects.update(to_call=None)
    assert not is_refused(client, cause)


def test_an_address_is_not_held_back_by_finished_tables_or_yesterdays(monkeypatch):
    monkeypatch.setattr(limits, "UNFINISHED_A_DAY_AT_AN_ADDRESS", 1)

    def refuses(address):
        return is_refused(guest_at(address), "on your network")

    assert [refuses(f"192.0.2.{host}") for host in (1, 1, 2)] == [False, True, False]
    TableBoard.objects.update(to_call=None)
    assert [refuses("192.0.2.1") for _ in range(2)] == [False, True]
    BiddingTable.objects.update(created=days_ago(2))
    assert not refuses("192.0.2.1")
    homes = ["2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"]
    assert [refuses(address) for address in homes] == [False, True, False]
    assert not BiddingTable.objects.filter(origin__contains="192.0.2").exists()


def test_one_address_cannot_fill_the_site(monkeypatch):
    monkeypatch.setattr(limits, "KEPT_FOR_AN_ADDRESS", 1)
    start(guest_at("192.0.2.1"))
    TableBoard.objects.update(to_call=None)
    assert is_refused(guest_at("192.0.2.1"), "wait for some to expire")


def test_a_full_site_refuses_guests_but_not_members_until_a_table_expires(ours, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_FOR_ALL_GUESTS", 1)
    old, _ = table_in(ours, touched=days_ago(29))
    assert is_refused(Client(), "no room")
    assert not is_refused(signed_in(ours), "no room")
    BiddingTable.objects.filter(pk=old.table_id).update(touched=days_ago(31))
    assert start(Client()).status_code == 200
    assert not BiddingTable.objects.filter(pk=old.table_id).exists()


def test_seats_that_others_keep_for_a_member_do_not_use_up_their_room(ours, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_FOR_AN_ACCOUNT", 1)
    ann = signed_in(ours)
    table_in(ours, users=(UserFactory(), ann.member.user), taken=False)
    assert [is_refused(ann, "Delete one first") for _ in range(2)] == [False, True]


def test_the_hourly_round_deletes_only_guests_tables_that_have_expired(ours, monkeypatch):
    monkeypatch.setattr(routine, "has_data", lambda: False)
    table_in(ours, touched=days_ago(31))
    recent, _ = table_in(ours, touched=days_ago(29))
    members, _ = table_in(ours, users=(None, UserFactory()), touched=days_ago(400))
    routine.daily_backup(timezone.now().date())
    assert set(BiddingTable.objects.all()) == {recent.table, members.table}


def test_erasing_a_system_leaves_no_table_with_its_id(ours):
    theirs = small_system(slug="theirs")
    erased = theirs.pk
    table_in(theirs)
    against, _ = table_in(ours, opponents=theirs)
    history.delete([theirs], None)
    assert BiddingTable.objects.count() == 2
    assert erase(Edit.objects.first())
    small_system(pk=erased, name="Newcomer")
    assert list(BiddingTable.objects.values_list("pk", "opponents")) == [(against.table_id, None)]
    assert TableBoard.objects.count() == 1


def test_a_deleted_account_leaves_partner_the_table_and_its_comments_with_no_name(ours):
    user = UserFactory(username="zebra")
    places = table_in(ours, users=(user, None))
    players = [Player(place) for place in places]
    bid(players, "1N 3N P")
    TableComment.objects.create(board=TableBoard.objects.get(), author=places[0], text="Sorry")
    places[0].guest_name = "Zebra"
    places[0].save()
    BiddingTable.objects.update(touched=days_ago(400))
    user.delete()
    page = players[1].page()
    assert "Sorry" in page
    assert "zebra" not in page.lower()


def test_a_seat_kept_for_a_deleted_account_is_open_to_whoever_has_its_link(ours, client):
    user = UserFactory()
    _, kept = table_in(ours, users=(UserFactory(), user), taken=False)
    user.delete()
    assert "Take your seat" in client.get(kept.get_absolute_url()).text
