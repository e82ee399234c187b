import pytest
from django.contrib.auth.models import User

from explorer.models import Invitation, Role, ShareLink
from tests.factories import MemberFactory, NotebookFactory, UserFactory
from tests.pages import text_of

WAYS_OUT = {
    "deactivate": ("{}/change/", {"is_superuser": "on"}),
    "demote": ("{}/change/", {"is_active": "on"}),
    "delete": ("{}/delete/", {"post": "yes"}),
    "bulk delete": ("", {"action": "delete_selected", "post": "yes"}),
    "no password": ("{}/password/", {"usable_password": "false", "unset-password": ""}),
}


@pytest.fixture
def admin(db, client):
    client.force_login(user := UserFactory(admin=True))
    return user


def shut_out(client, way, *users):
    address, form = WAYS_OUT[way]
    form = {**form, "username": users[0].username, "_selected_action": [user.pk for user in users]}
    return client.post("/admin/auth/user/" + address.format(users[0].pk), form, follow=True)


def is_admin(user):
    unchanged = User.objects.filter(pk=user.pk, password=user.password)
    return unchanged.filter(is_active=True, is_superuser=True).exists()


@pytest.mark.parametrize("way", WAYS_OUT)
def test_the_last_admin_stays_until_another_can_sign_in(admin, client, way):
    UserFactory(admin=True, is_active=False)
    assert "needs an admin" in text_of(shut_out(client, way, admin))
    assert is_admin(admin)
    UserFactory(admin=True)
    assert shut_out(client, way, admin).status_code == 200
    assert not is_admin(admin)


def test_the_admins_cannot_all_be_deleted_at_once(admin, client):
    shut_out(client, "bulk delete", admin, UserFactory(admin=True))
    assert User.objects.count() == 2


@pytest.mark.parametrize("way", ["delete", "bulk delete"])
def test_a_systems_only_owner_is_not_deleted(admin, client, way):
    owner = MemberFactory(role=Role.OWNER)
    assert f"{owner.notebook} needs an owner" in text_of(shut_out(client, way, owner.user))
    assert User.objects.count() == 2


def test_deactivating_a_systems_only_owner_says_so(admin, client):
    owner = MemberFactory(role=Role.OWNER)
    said = text_of(shut_out(client, "deactivate", owner.user))
    assert f"{owner.notebook} has no active owner" in said


@pytest.mark.parametrize("way", ["deactivate", "delete", "bulk delete"])
def test_an_owners_links_end_with_the_account(admin, client, way):
    system = NotebookFactory()
    going, staying = (MemberFactory(notebook=system, role=Role.OWNER).user for _ in range(2))
    system.invitations.create(sender=going)
    system.share_links.create(label="Hers", sender=staying)
    system.share_links.create(label="His", sender=going)
    system.share_links.create(label="Old", shown_to_all=True)
    assert f"“Old” to {system} no longer works" in text_of(shut_out(client, way, going))
    assert (ShareLink.objects.get().label, Invitation.objects.count()) == ("Hers", 0)


def test_a_former_admin_keeps_links_only_to_his_own_systems(admin, client):
    owner = MemberFactory(user__admin=True, role=Role.OWNER)
    owner.notebook.share_links.create(label="His", sender=owner.user)
    NotebookFactory().share_links.create(label="Theirs", sender=owner.user)
    shut_out(client, "demote", owner.user)
    assert ShareLink.objects.get().label == "His"
