import re
from datetime import timedelta

import pytest
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from explorer.models import Invitation, Member, Notebook, Role, ShareLink
from tests.factories import PASSWORD, MemberFactory, NoteFactory, UserFactory
from tests.pages import text_of

SIGN_UP = {"username": "partner", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def owner(db, client):
    member = MemberFactory(notebook__slug="ours", role=Role.OWNER)
    NoteFactory(notebook=member.notebook, body="```bids\n1N = Our secret\n```")
    client.force_login(member.user)
    return member


@pytest.fixture
def invitation(owner, client):
    client.post("/s/ours/invitations/", {"role": Role.EDITOR})
    return Invitation.objects.get()


def test_an_invitation_makes_one_member_and_is_not_spent_by_looking(invitation, client):
    link, partner = invitation.get_absolute_url(), Client()
    assert link in client.get("/s/ours/members/").text
    assert "already" in text_of(client.post(link))
    assert partner.get(link).status_code == 200
    assert "Our secret" in text_of(partner.post(link, SIGN_UP, follow=True))
    assert User.objects.get(username="partner").memberships.get().role == Role.EDITOR
    assert Client().post(link, SIGN_UP | {"username": "third"}).status_code == 404
    assert not User.objects.filter(username="third").exists()


def test_an_old_invitation_is_refused(invitation):
    Invitation.objects.update(created=timezone.now() - timedelta(days=15))
    assert Client().post(invitation.get_absolute_url(), SIGN_UP).status_code == 404


def test_the_last_owner_cannot_leave_and_a_former_owner_has_no_invitations(
    invitation, owner, client
):
    url = f"/s/ours/members/{owner.pk}/"
    assert "needs an owner" in text_of(client.post(url, {"remove": ""}, follow=True))
    MemberFactory(notebook=owner.notebook, role=Role.OWNER)
    client.post(url, {"role": Role.READER})
    assert not Invitation.objects.exists()
    assert client.post(url, {"role": Role.OWNER}).status_code == 404
    client.post(url, {"remove": ""})
    assert client.get("/s/ours/auction/").status_code == 404


@pytest.fixture
def co_owner(owner):
    member, browser = MemberFactory(notebook=owner.notebook, role=Role.OWNER), Client()
    browser.force_login(member.user)
    browser.post("/s/ours/invitations/", {"role": Role.OWNER})
    browser.post("/s/ours/shares/", {"label": "His coach"})
    return member, browser


@pytest.mark.parametrize("change", [{"remove": ""}, {"role": Role.EDITOR}])
def test_every_link_that_an_owner_was_shown_ends_with_his_place(owner, co_owner, client, change):
    member, browser = co_owner
    client.post("/s/ours/invitations/", {"role": Role.OWNER})
    client.post("/s/ours/shares/", {"label": "Our coach"})
    owner.notebook.share_links.create(label="Old", shown_to_all=True)
    owner.notebook.invitations.create(sender=owner.user, shown_to_all=True)
    links = [*Invitation.objects.all(), *ShareLink.objects.all()]
    seen = browser.get("/s/ours/members/").text + browser.get("/s/ours/auction/").text
    assert "Our coach" in seen

    url = f"/s/ours/members/{member.pk}/"
    for page in (client.get(url, change), client.post(url, change, follow=True)):
        assert "“His coach”" in text_of(page)
        assert "“Old”" in text_of(page)
        assert "“Our coach”" not in text_of(page)
    working = [link for link in links if Client().get(link.get_absolute_url()).status_code == 200]
    assert working == [link for link in links if link.token not in seen]
    assert [link.sender for link in working] == [owner.user, owner.user]


def test_an_editor_who_leaves_ends_no_link(owner, client):
    owner.notebook.share_links.create(label="Old", shown_to_all=True)
    client.post(f"/s/ours/members/{MemberFactory(notebook=owner.notebook).pk}/", {"remove": ""})
    assert (Member.objects.count(), ShareLink.objects.count()) == (1, 1)


def test_an_inactive_owner_does_not_let_the_other_one_leave(owner, client):
    MemberFactory(notebook=owner.notebook, role=Role.OWNER, user__is_active=False)
    for send in (client.get, client.post):
        page = send(f"/s/ours/members/{owner.pk}/", {"remove": ""}, follow=True)
        assert "needs an owner" in text_of(page)


def test_remove_leave_revoke_and_demoting_an_owner_only_ask(owner, co_owner, client):
    page = client.get("/s/ours/members/").text
    forms = re.findall(r'<form([^>]*action="/s/ours/\w+/\d+/"[^>]*)>', page)
    assert len(forms) == 6
    assert not [form for form in forms if "post" in form]
    member, link = co_owner[0], ShareLink.objects.get()
    for address, question in {
        f"members/{owner.pk}/?remove=": f"Leave {owner.notebook}?",
        f"members/{owner.pk}/?role=1": "Change your role to reader?",
        f"members/{member.pk}/?remove=": f"Remove {member.user} from {owner.notebook}?",
        f"shares/{link.pk}/": "“His coach”",
    }.items():
        assert question in text_of(client.get(f"/s/ours/{address}"))
    assert (Member.objects.filter(role=Role.OWNER).count(), ShareLink.objects.count()) == (2, 1)


def test_a_second_tap_is_no_error_and_each_tap_says_how_things_stand(owner, co_owner, client):
    editor = MemberFactory(notebook=owner.notebook)
    for address, form, first, second in [
        (f"shares/{ShareLink.objects.get().pk}/", {}, "no longer works", "no longer works"),
        (f"members/{editor.pk}/", {"remove": ""}, f"{editor.user} is no longer", "no longer a"),
        (f"members/{owner.pk}/", {"role": 1}, "is now reader", "is reader"),
        (f"members/{owner.pk}/", {"remove": ""}, "You have left", "not a member"),
    ]:
        for said in (first, second):
            assert said in text_of(client.post(f"/s/ours/{address}", form, follow=True))


@pytest.mark.parametrize(("address", "model"), [("invitations", Invitation), ("shares", ShareLink)])
def test_a_form_sent_twice_makes_one_link_and_a_new_form_another(owner, client, address, model):
    for made in (1, 2):
        key = re.search(r'name="form_key" value="(.+?)"', client.get("/s/ours/members/").text)[1]
        for _ in range(2):
            client.post(f"/s/ours/{address}/", {"form_key": key, "role": 2, "label": "Coach"})
        assert model.objects.count() == made


def test_a_share_link_need_not_say_who_it_is_for(owner, client):
    client.post("/s/ours/shares/", {"label": " "})
    assert ShareLink.objects.get().label == "Unnamed"


def test_a_share_link_opens_any_auction_until_it_alone_is_revoked(owner, client):
    for label in ("Coach", "Club"):
        client.post("/s/ours/shares/", {"label": label})
    club, coach = ShareLink.objects.all()
    assert f"/auction/1N/?key={coach.token}" in client.get("/s/ours/auction/1N/").text
    visitors = {link: Client() for link in (club, coach)}
    for link, visitor in visitors.items():
        response = visitor.get(f"/s/ours/auction/1N/?key={link.token}")
        assert "Our secret" in response.text
        assert response["Referrer-Policy"] == "same-origin"
        assert "private" in response["Cache-Control"]
        assert response.text.count(link.token) == 1  # In "Copy link", and in no href.
    client.post(f"/s/ours/shares/{coach.pk}/")
    assert visitors[club].get("/api/ours/auction/").status_code == 200
    assert visitors[coach].get("/api/ours/auction/").status_code == 404


def test_a_share_link_opens_no_other_system(owner):
    other = ShareLink.objects.create(notebook=MemberFactory().notebook, label="Theirs")
    assert Client().get(f"/s/ours/auction/?key={other.token}").status_code == 404


def test_copy_link_says_who_can_open_it(owner, client):
    assert "Only members can open it" in client.get("/s/ours/auction/").text


def test_a_copy_is_private_whole_and_apart(strong_club, client):
    client.force_login(user := UserFactory())
    assert "is taken" in text_of(client.post("/s/strong-club/copy/", {"name": "Strong club"}))
    client.post("/s/strong-club/copy/", {"name": "Our club"})
    copy = Notebook.objects.get(slug="our-club")
    assert (copy.public, copy.members.get().user) == (False, user)
    for pages in ("notes", "examples"):
        ours, theirs = (
            getattr(system, pages).values_list("slug", "title") for system in (copy, strong_club)
        )
        assert list(ours) == list(theirs) != []
    assert client.get("/api/our-club/auction/1C/?hand=6.KQT32.T63.KQ94").json()["bid"] == "1N"


def test_failed_sign_ins_are_throttled_but_partner_still_gets_in(db, client):
    one, other = UserFactory(), UserFactory()
    for _ in range(5):
        client.post("/sign-in/", {"username": one.username, "password": "wrong"})
    assert (
        client.post("/sign-in/", {"username": one.username, "password": PASSWORD}).status_code
        == 429
    )
    assert (
        client.post("/sign-in/", {"username": other.username, "password": PASSWORD}).status_code
        == 302
    )


def test_a_name_that_is_taken_at_the_last_moment_keeps_the_invitation(client, db, monkeypatch):
    owner, save = MemberFactory(role=Role.OWNER), UserCreationForm.save

    def save_second(form, commit):
        UserFactory(username="east")
        return save(form, commit)

    monkeypatch.setattr(UserCreationForm, "save", save_second)
    invitation = owner.notebook.invitations.create(sender=owner.user)
    typed = {"username": "east", "password1": PASSWORD, "password2": PASSWORD}
    assert "just taken" in client.post(invitation.get_absolute_url(), typed).text
    assert owner.notebook.invitations.exists()
