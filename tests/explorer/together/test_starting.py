"""The form that starts a table."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.drills.syllabus import rule_named
from conventions.notation import read_hand
from explorer.models import BiddingTable, Role, ShareLink
from explorer.notebooks.compiled import compiled
from explorer.practice import progress
from explorer.together import opening
from tests.editing import signed_in
from tests.factories import MemberFactory, NoteFactory, UserFactory
from tests.pages import shows, text_of
from tests.together import HANDS, calls, small_system, start

pytestmark = pytest.mark.django_db

URL = "/s/ours/table/"
PBN = f'[Board "7"]\n[Dealer "W"]\n[Vulnerable "All"]\n[Deal "W:{" ".join(HANDS.values())}"]\n'


@pytest.fixture(autouse=True)
def ours():
    return small_system(slug="ours")


def upload(text=PBN, encoding="utf-8", name="club.pbn"):
    return {"source": "file", "file": SimpleUploadedFile(name, text.encode(encoding))}


def chosen(page):
    """What the form would send as it stands."""
    form = page.context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, "")}


def test_the_defaults_are_eight_boards_for_a_partner_by_link(client):
    page = client.post(URL, chosen(client.get(URL)) | {"name": " Ann\u200b "}, follow=True)
    table = BiddingTable.objects.get()
    own, partners = table.seats.all()
    assert (table.boards.count(), table.opponents, table.may_look) == (8, None, False)
    assert (own.name, own.is_taken, partners.is_taken) == ("Ann", True, False)
    assert partners.seat == own.seat.partner
    assert page.redirect_chain == [(own.get_absolute_url(), 302)]
    assert partners.get_absolute_url() in page.text
    assert own.get_absolute_url() in client.get(URL).text
    assert own.get_absolute_url() not in Client().get(URL).text


def test_the_form_tells_a_guest_of_the_limit_and_the_expiry(client):
    assert re.search("20 unfinished tables.*30 days", text_of(client.get(URL)))


def test_opposite_the_system_the_first_board_is_ready(client):
    page = start(client, partner="system", them="ours", may_look="on", source="slam")
    table = BiddingTable.objects.get()
    assert (table.seats.count(), table.opponents.slug, table.may_look) == (1, "ours", True)
    assert shows(page, table.boards.first().hands[SOUTH])
    assert "Your turn" in page.text


def test_a_void_is_drawn_as_a_dash(client):
    void = "AQ74..KJ52.K8632"
    deal = f'[Dealer "S"]\n[Deal "S:{void} KJ63.A5.Q87.QT94 T8.JT732.T964.J7 952.KQ9864.A3.A5"]\n'
    page = start(client, **upload(deal), partner="system")
    assert shows(page, read_hand(void))


def test_the_systems_pass_never_ends_a_board_before_the_player_has_called(client):
    start(client, partner="system", source="position", calls="1N-3N", count=4)
    assert [board.to_call for board in BiddingTable.objects.get().boards.all()] == [SOUTH] * 4


def test_a_members_seat_is_kept_and_only_members_see_the_names(ours, client):
    ann, bob = signed_in(ours, Role.READER), MemberFactory(notebook=ours, user__username="bob").user
    stranger = Client()
    stranger.force_login(UserFactory())
    assert ["bob" in each.get(URL).text for each in (ann, stranger, client)] == [True, False, False]
    assert start(stranger, partner=bob.pk).status_code == 400
    assert start(ann, partner=UserFactory().pk).status_code == 400
    start(ann, partner=bob.pk)
    seats = BiddingTable.objects.get().seats.all()
    assert [(s.user, s.is_taken) for s in seats] == [(ann.member.user, True), (bob, False)]


def test_the_opponents_play_only_a_system_that_the_starter_may_read(client):
    theirs = small_system(slug="theirs", name="Zebra", public=False)
    page = client.get(URL, {"them": "theirs"})
    assert "so they are silent" in page.text
    refused = start(client, them="theirs")
    assert refused.status_code == 400
    assert "Zebra" not in page.text + refused.text
    client.get(ShareLink.objects.create(notebook=theirs, label="Us").get_absolute_url())
    assert chosen(client.get(URL, {"them": "theirs"}))["them"] == "theirs"
    assert start(client, them="theirs").status_code == 200


def test_a_form_sent_twice_makes_one_table(client):
    first, again = (start(client, form_key="k") for _ in range(2))
    assert BiddingTable.objects.count() == 1
    assert first.redirect_chain == again.redirect_chain
    assert "already" not in again.text
    BiddingTable.objects.update(created=timezone.now() - timedelta(minutes=1))
    assert "had started this table already" in start(client, form_key="k").text


def test_two_taps_that_deal_at_once_make_one_table(client, monkeypatch):
    deal_set = opening.deal_set

    def overtaken(form):
        monkeypatch.setattr(opening, "deal_set", deal_set)
        start(client, form_key="k")
        return deal_set(form)

    client.get(URL)
    monkeypatch.setattr(opening, "deal_set", overtaken)
    page = start(client, form_key="k")
    assert page.context["sitting"].table == BiddingTable.objects.get()


def test_a_form_whose_choices_have_changed_makes_the_table_now_asked_for(client):
    for changes in ({}, {"count": 2}, upload(), upload(PBN.replace("7", "8", 1))):
        start(client, form_key="k", **changes)
    tables = BiddingTable.objects.order_by("pk")
    assert [table.boards.count() for table in tables] == [1, 2, 1, 1]
    assert tables.last().title == "Board 8 of club.pbn"


def test_a_form_key_never_leads_to_another_visitors_seat(ours):
    visitors = [Client(), Client(), signed_in(ours), signed_in(ours)]
    seats = {start(each, form_key="k").redirect_chain[0] for each in visitors}
    assert len(seats) == 4


def test_no_two_sets_are_alike(client):
    start(client)
    start(client)
    assert len({table.boards.get().deal for table in BiddingTable.objects.all()}) == 2


def test_an_explorer_link_carries_its_position_but_none_of_its_cards(client):
    query = {"west": HANDS[WEST], "east": HANDS[EAST], "vul": "we", "them": "ours"}
    explorer = client.get("/s/ours/auction/1N/", query).text
    link = unescape(re.search(r'href="([^"]*)">Bid together', explorer)[1])
    assert link == f"{URL}?from=1N&vul=we&them=ours"
    page = client.get(f"{link}&west={HANDS[WEST]}&east={HANDS[EAST]}")
    client.post(f"{URL}?west={HANDS[WEST]}", chosen(page) | query)
    for board in BiddingTable.objects.get().boards.all():
        assert (board.dealt.start.calls, board.vulnerable) == (calls("1N"), "NS")
        assert not any(hand in board.deal for hand in HANDS.values())


def test_a_note_and_the_practice_page_lead_to_the_form(ours, client):
    link = f"{URL}?note=openings"
    assert f'href="{URL}"' in client.get("/s/ours/practice/").text
    assert link in client.get("/s/ours/practice/?note=openings").text
    assert link in client.get("/s/ours/notes/openings/").text
    client.post(URL, chosen(client.get(link)) | {"count": 2})
    table = BiddingTable.objects.get()
    assert table.title == "Openings"
    assert all(board.script and not board.given for board in table.boards.all())
    NoteFactory(notebook=ours, slug="prose")
    assert "defines no calls" in client.get(f"{URL}?note=prose").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"count": 33}, "1 to 32 boards"),
        ({"source": "position"}, "Type the calls"),
        ({"source": "position", "calls": "1N-1C"}, "1♣ is lower than 1NT"),
        ({"source": "position", "calls": "1N-P"}, "finished auction"),
        ({"source": "note", "note": "gone"}, "That note has gone"),
        ({"source": "due"}, "need a sign-in"),
        ({"source": "file"}, "Choose a PBN or LIN file"),
        (upload("Dear partner"), "No board was found"),
        (upload() | {"first": "8"}, "There is no board 8"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(client, fields, cause):
    page = start(client, **fields)
    assert page.status_code == 400
    assert cause in text_of(page)
    assert not BiddingTable.objects.exists()


def test_fields_for_another_kind_of_boards_are_ignored(client):
    start(client, calls="nonsense", first="x", note="gone", side="EW")
    assert BiddingTable.objects.get().seats.first().seat == SOUTH


def test_a_file_as_windows_saves_it_seats_the_pair_east_west(client):
    page = start(client, **upload(PBN.replace("\n", "\r\n"), "utf-16", "<b>.pbn"), side="EW")
    table = BiddingTable.objects.get()
    board = table.boards.get()
    assert [place.seat for place in table.seats.all()] == [WEST, EAST]
    assert (board.number_in_file, board.dealer, board.vulnerable) == (7, WEST, "WNES")
    assert board.deal == " ".join(HANDS.values())
    assert "Board 7 of &lt;b&gt;.pbn" in page.text


def miss(user, notebook, key):
    rule = rule_named(compiled(notebook).system, key)
    progress.record(user, notebook, key, [rule], False, timezone.now())


def test_due_rules_are_dealt_for_the_starter_who_is_told_if_there_are_none(ours):
    ann = signed_in(ours)
    assert "You have no rules due" in start(ann, source="due").text
    assert not BiddingTable.objects.exists()
    miss(ann.member.user, ours, "none 1N 3N")
    start(ann, source="due", count=2)
    for board in BiddingTable.objects.get().boards.all():
        assert (board.dealer, board.script) == (NORTH, "1N P 3N")


def test_the_starter_is_told_the_same_whatever_partner_has_due(ours):
    ann, bob = signed_in(ours), MemberFactory(notebook=ours).user

    def told():
        page = start(ann, source="due", partner=bob.pk, count=4)
        table = page.context["sitting"].table
        return [*map(str, page.context["messages"]), table.title, table.boards.count()]

    with_nothing = told()
    miss(bob, ours, "none 1N 3N")
    assert told() == with_nothing
    assert "You have no rules due" in with_nothing[0]


def test_both_players_are_told_for_good_that_hands_may_not_suit(client):
    small_system("```bids\n1N = 12-14 balanced\n  2C = Stayman\n```", slug="words")
    url = "/s/words/table/"
    asked = chosen(client.get(url)) | {"source": "position", "calls": "1N-2C", "count": 2}
    assert client.post(url, asked, follow=True).text.count("may not suit") == 1
    own, partners = (seat.get_absolute_url() for seat in BiddingTable.objects.get().seats.all())
    guest = Client()
    before = guest.get(partners)
    guest.post(partners)
    for page in (client.get(own), before, guest.get(partners)):
        assert "may not suit" in page.text
    alone = client.post(url, asked | {"partner": "system"}, follow=True)
    assert "may not suit" in alone.text


@pytest.mark.parametrize(
    ("openings", "is_warned"),
    [
        ("1C = Strong {hcp 16+}", True),
        ("1N = 15-17 balanced", False),
        ("1C = Strong {hcp 16+}\n1HS = Five {hcp 11-15, suit 5+}", True),
        ("1C = Strong {hcp 16+}\n1D = The rest {hcp 11-15}", False),
    ],
)
def test_the_set_says_if_the_system_has_too_few_openings(client, openings, is_warned):
    small_system(f"```bids\n{openings}\n```", slug="few")
    asked = chosen(client.get("/s/few/table/")) | {"partner": "system", "count": 1}
    page = client.post("/s/few/table/", asked, follow=True)
    assert page.redirect_chain
    assert ("too few openings" in page.text) == is_warned
