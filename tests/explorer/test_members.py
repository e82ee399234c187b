from datetime import timedelta

import pytest
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from explorer.models import Invitation, Notebook, Role, ShareLink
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
