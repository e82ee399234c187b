"""A restore brings back what was lost, and lets in nobody who has been shut out."""

from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from explorer.models import FormerMember, Invitation, Member, Notebook, Role, ShareLink, Standing
from explorer.notebooks import history, recovery
from explorer.storage import restore
from tests.factories import MemberFactory, NotebookFactory, UserFactory


def run(*args):
    call_command(*map(str, args), stdout=(said := StringIO()))
    return said.getvalue()


@pytest.fixture(autouse=True)
def no_safety_copy(monkeypatch):
    """It is slow, and tested with the other backups."""
    monkeypatch.setattr(restore, "automatic_backup", lambda _: None)


@pytest.fixture
def ours(stored):
    system = NotebookFactory(name="Ours", public=True)
    for name, role in [("ann", 3), ("bob", 3), ("cy", 2), ("di", 2), ("ed", 1)]:
        user = UserFactory(username=name, is_superuser=name in ("ann", "bob"))
        MemberFactory(notebook=system, user=user, role=role)
    system.invitations.create(sender=User.objects.get(username="ann"))
    for label in ("Coach", "Club"):
        system.share_links.create(label=label)
    return system


def change(row, **values):
    for name, value in values.items():
        setattr(row, name, value)
    row.save()


def shut_out(system):
    change(system, public=False)
    ShareLink.objects.get(label="Coach").delete()
    Invitation.objects.all().delete()
    change(Member.objects.get(user__username="bob"), role=Role.READER)
    change(User.objects.get(username="bob"), is_superuser=False, password="new")
    Member.objects.get(user__username="cy").delete()
    change(User.objects.get(username="di"), is_active=False)
    User.objects.get(username="ed").delete()


def who_gets_in():
    return [
        list(
            User.objects.order_by("pk").values("username", "is_active", "is_superuser", "password")
        ),
        list(Member.objects.values("user", "role")),
        list(Notebook.objects.values("public")),
        list(ShareLink.objects.values("token")),
        list(Invitation.objects.values("token")),
    ]


@pytest.mark.parametrize("by_first_release", [False, True])
def test_what_was_taken_away_stays_away_and_is_listed(stored, ours, by_first_release):
    forgotten = Standing.objects.all() if by_first_release else Standing.objects.none()
    forgotten.delete()
    run("backup", backup := stored / "backup")
    before = who_gets_in()
    shut_out(ours)
    forgotten.delete()
    since = who_gets_in()
    for _ in range(2):
        said = run("restore", backup, "--overwrite")
        assert who_gets_in() == since
        assert [line.strip() for line in said.splitlines() if line.startswith("  ")] == [
            "The system Ours stays private.",
            "The share link “Coach” to Ours is left out.",
            "The invitation to join Ours as editor is left out.",
            "bob’s place in Ours stays reader.",
            "cy’s place in Ours is left out.",
            "ed’s place in Ours is left out.",
            "The account bob is not made an admin again.",
            "The account bob keeps its latest password.",
            "The account di stays inactive.",
            "The account ed is left out.",
        ]
    run("restore", backup, "--overwrite", "--old-access")
    assert who_gets_in() == before


def test_a_deleted_system_comes_back_as_it_was_last_shared(stored, ours):
    Standing.objects.all().delete()
    run("backup", backup := stored / "backup")
    shut_out(ours)
    since = who_gets_in()
    history.delete([ours], None)
    run("restore", backup, "--overwrite")
    assert who_gets_in() == since


def test_a_site_that_was_started_again_from_nothing_gets_everything(stored, ours):
    run("backup", backup := stored / "backup")
    before, id_of_ann = who_gets_in(), User.objects.get(username="ann").pk
    run("flush", "--no-input")
    UserFactory(pk=id_of_ann, username="ann", password="another")
    NotebookFactory(pk=ours.pk)
    assert "Held back" not in run("restore", backup, "--overwrite")
    assert who_gets_in() == before


def test_restoring_too_old_a_backup_first_loses_nothing_and_revives_nothing(stored, ours):
    run("backup", older := stored / "older")
    change(Member.objects.get(user__username="ed"), role=Role.OWNER)
    MemberFactory(notebook=ours)
    leaked = ours.share_links.create(label="Leaked")
    run("backup", newer := stored / "newer")
    leaked.delete()
    since = who_gets_in()
    run("restore", older, "--overwrite")
    assert Member.objects.get(user__username="ed").role == Role.READER
    run("restore", newer, "--overwrite")
    assert who_gets_in() == since


def test_a_removed_member_does_not_wait_in_a_deleted_system(stored, ours):
    history.delete([Notebook.objects.get()], None)
    run("backup", backup := stored / "backup")
    ann = User.objects.get(username="ann")
    recovery.recover(recovery.deletions(Notebook, ann).get(), ours, ann)
    Member.objects.get(user__username="cy").delete()
    assert "cy’s place in the deleted system Ours" in run("restore", backup, "--overwrite")
    assert FormerMember.objects.count() == 4


def test_a_removed_owner_does_not_get_back_links_that_went_with_a_deletion(stored):
    ann = MemberFactory(role=Role.OWNER)
    bob = MemberFactory(notebook=ann.notebook, role=Role.OWNER).user
    ann.notebook.invitations.create(sender=bob, role=Role.OWNER)
    run("backup", backup := stored / "backup")
    history.delete([Notebook.objects.get()], None)
    recovery.recover(recovery.deletions(Notebook, ann.user).get(), ann.notebook, ann.user)
    bob.memberships.get().delete()
    assert "as owner no longer works" in run("restore", backup, "--overwrite")
    assert not Invitation.objects.exists()


def test_a_restore_that_leaves_nobody_in_charge_says_so(stored):
    owner = MemberFactory(role=Role.OWNER, user__admin=True)
    run("backup", backup := stored / "backup")
    MemberFactory(notebook=owner.notebook, role=Role.OWNER, user__admin=True)
    owner.user.delete()
    said = run("restore", backup, "--overwrite")
    assert f"{owner.notebook} has no active owner" in said
    assert "No admin can sign in" in said
