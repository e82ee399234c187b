from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from conventions.auction import EAST
from explorer.models import BiddingTable, Role, ShareLink, TableBoard, TableSeat
from tests.factories import MemberFactory, UserFactory
from tests.pages import text_of
from tests.together import Player, bid, dealt, small_system, table_in

A_HAND = "Your hand"


@pytest.fixture
def ours(db):
    return small_system()


def test_a_preview_of_the_link_takes_no_seat_and_sees_no_cards(ours):
    west, east = map(Player, table_in(ours, taken=False))
    for path in ("", "1/", "1/news/"):
        assert A_HAND not in text_of(Client().get(east.url + path, follow=True))
    assert east.place.token in west.client.get(west.url).content.decode()


def test_partners_link_is_shown_only_until_they_sit_down(ours):
    west, east = map(Player, table_in(ours, taken=False))
    east.post("", {"name": "  <b>Kay</b>\0 "})
    overview = west.client.get(west.url).content.decode()
    assert east.place.token not in overview
    assert "opposite &lt;b&gt;Kay&lt;/b&gt;" in overview
    assert A_HAND in Player(east.place).page(), "The link works on another device too."


def test_a_tap_on_the_link_sent_to_partner_shows_no_cards(ours):
    west, east = map(Player, table_in(ours))
    west.page()
    page = text_of(west.client.get(f"{east.url}1/", follow=True))
    assert "your partner’s seat" in page
    assert A_HAND not in page


def test_a_members_seat_is_kept_for_them(ours):
    kay = UserFactory()
    _, place = table_in(ours, users=(None, kay), taken=False)
    assert "is kept for" in Player(place, Client()).post("", {})
    Player(place, Client()).post("delete/", {})
    assert not TableSeat.objects.get(pk=place.pk).is_taken
    Player(place).post("", {})
    assert TableSeat.objects.get(pk=place.pk).is_taken


def test_a_private_system_still_needs_the_right_to_read_it(db):
    ours = small_system(public=False, name="The zebra club")
    _, place = table_in(ours, [dealt(EAST)])
    guest = Player(place)
    refused = guest.client.get(f"{guest.url}1/")
    assert refused.status_code == 404
    assert "zebra" not in text_of(refused)
    share = ShareLink.objects.create(notebook=ours, label="Kay")
    guest.client.get(guest.url, {"key": share.token})
    form = guest.form()
    assert "stamp" in form
    share.delete()
    guest.call("1D", form=form)
    assert TableBoard.objects.get().calls == ""
    assert "zebra" not in text_of(guest.client.get("/"))


def test_a_new_link_ends_the_old_one_and_keeps_the_calls(ours):
    west, east = pair = [Player(place) for place in table_in(ours)]
    bid(pair, "1N 2C")
    west.post("new-link/", {})
    assert east.client.get(east.url).status_code == 404
    again = Player(TableSeat.objects.get(pk=east.place.pk))
    again.post("", {})
    bid([west, again], "2S 4S")
    assert TableBoard.objects.get().calls == "1N P 2C P 2S P 4S P"


def test_the_home_page_says_whose_turn_it_is(db):
    ours = small_system(public=False)
    users = [MemberFactory(notebook=ours, role=Role.READER).user for _ in range(3)]
    west, east = map(Player, table_in(ours, [dealt(), dealt()], users=users))
    assert "Your turn: 2 to bid" in text_of(west.client.get("/"))
    assert "Partner’s turn" in text_of(east.client.get("/"))
    west.call("1N")
    assert "Your turn: 1 to bid" in text_of(east.client.get("/"))
    third = Client()
    third.force_login(users[2])
    assert "Your tables" not in text_of(third.get("/"))


@pytest.mark.parametrize("who", [0, 1])
def test_either_player_can_delete_the_table(ours, who):
    pair = [Player(place) for place in table_in(ours)]
    watch = pair[1 - who].watch()
    pair[who].post("delete/", {})
    assert not TableBoard.objects.exists()
    told = pair[1 - who].client.get(watch, headers={"HX-Request": "true"})
    assert "has been deleted" in told.content.decode()


@pytest.mark.parametrize(
    ("days", "has_account", "status"), [(29, False, 200), (31, False, 404), (400, True, 200)]
)
def test_only_a_table_with_no_account_expires(ours, days, has_account, status):
    west, _ = map(Player, table_in(ours, users=(None, UserFactory() if has_account else None)))
    assert ("will be deleted on" in text_of(west.client.get(west.url))) != has_account
    BiddingTable.objects.update(touched=timezone.now() - timedelta(days=days))
    assert west.client.get(west.url).status_code == status


def test_a_link_outlasts_a_new_address_for_its_system(ours):
    west, _ = map(Player, table_in(ours))
    ours.slug = "renamed"
    ours.save()
    assert A_HAND in west.page()


def test_deleting_a_system_says_that_its_tables_go(ours, admin_client):
    table_in(ours)
    page = text_of(admin_client.get(f"/admin/explorer/notebook/{ours.pk}/delete/"))
    assert "until it is recovered: 1" in page
