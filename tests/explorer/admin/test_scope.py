import pytest
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType

from explorer.models import Member, Note, Notebook, Role, ShareLink
from explorer.notebooks import history
from explorer.notebooks.versions import versions_of
from tests.editing import admin_url, delete, edit, fields_of, signed_in, submit
from tests.factories import (
    PASSWORD,
    ExampleFactory,
    MemberFactory,
    NotebookFactory,
    NoteFactory,
    UserFactory,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def ours():
    return NoteFactory(title="Stayman", section="Notrump")


@pytest.fixture
def editor(ours):
    return signed_in(ours.notebook)


@pytest.fixture
def theirs(editor):
    """A note in a system that our editor may only read."""
    notebook = NotebookFactory(name="Secret system", public=True)
    MemberFactory(notebook=notebook, user=editor.member.user, role=Role.READER)
    note = NoteFactory.build(notebook=notebook, title="Secret note", section="Secret section")
    history.save(note, None)
    ExampleFactory(notebook=notebook, title="Secret example")
    return note


def test_an_editor_who_is_not_staff_signs_in_at_the_admin(client, editor):
    typed = {"username": editor.member.user.username, "password": PASSWORD, "next": "/admin/"}
    assert "Notes" in client.post("/admin/login/", typed, follow=True).text


def test_readers_and_staff_with_every_permission_stay_outside(client, ours):
    staff = UserFactory(is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    client.force_login(staff)
    for visitor in (client, signed_in(ours.notebook, Role.READER)):
        assert visitor.get(admin_url(ours)).url.startswith("/admin/login/")


def test_lists_filters_search_and_choices_name_no_other_system(editor, theirs):
    MemberFactory(user=editor.member.user)  # With one system there would be no system filter.
    history.delete([NoteFactory(notebook=theirs.notebook, title="Secret too")], None)
    history.delete([NotebookFactory(name="Secret and gone")], None)
    for kind in ("notebook", "note", "example"):
        for page in ("", "?q=secret", "?_facets=True", "add/", "recover/"):
            response = editor.get(f"/admin/explorer/{kind}/{page}")
            assert response.status_code == 200
            assert "Secret" not in response.text
    assert "Stayman" in editor.get("/admin/explorer/note/").text


def test_another_systems_rows_and_versions_are_not_found(editor, ours, theirs):
    version = versions_of(theirs).get().pk
    gone = NoteFactory(notebook=theirs.notebook)
    history.delete([Note.objects.get(pk=gone.pk)], None)
    link = ShareLink.objects.create(notebook=theirs.notebook, label="Coach")
    urls = [
        *(
            admin_url(r, a)
            for r in (theirs, theirs.notebook)
            for a in ("change", "delete", "history")
        ),
        admin_url(theirs, f"history/{version}"),
        admin_url(ours, f"history/{version}"),
        f"/admin/explorer/note/recover/{version}/",
        f"/admin/explorer/note/recover/{versions_of(gone).get().pk}/",
        f"/admin/r/{ContentType.objects.get_for_model(link).pk}/{link.pk}/",
    ]
    for url in urls:
        assert (editor.get(url).status_code, editor.post(url).status_code) == (404, 404), url


def test_a_bulk_delete_and_the_preview_stay_within_own_systems(editor, ours, theirs):
    Note.objects.filter(pk=theirs.pk).update(body="```bids\n#CUT x\n1C = Secret\n#ENDCUT\n```")
    typed = {"notebook": theirs.notebook_id, "body": "```bids\n#PASTE x\n```"}
    assert "Secret" not in editor.post("/admin/explorer/note/preview/", typed).text
    action = {"action": "delete_selected", "_selected_action": [ours.pk, theirs.pk], "post": "yes"}
    editor.post("/admin/explorer/note/", action)
    assert list(Note.objects.all()) == [theirs]


def test_moving_a_note_needs_both_systems(editor, ours, theirs):
    response = submit(editor, admin_url(ours), notebook=theirs.notebook_id)
    assert "notebook" in response.context["adminform"].form.errors
    other = MemberFactory(user=editor.member.user).notebook
    edit(editor, ours, notebook=other.pk)
    assert other.notes.get() == ours


def test_only_an_owner_changes_or_deletes_the_system_itself(editor, ours):
    system, typed = ours.notebook, {"name": "Ours", "slug": "ours", "public": "on"}
    action = {"action": "delete_selected", "_selected_action": system.pk, "post": "yes"}
    assert editor.get(admin_url(system)).status_code == 200
    assert editor.post(admin_url(system), typed).status_code == 403
    assert editor.post(admin_url(system, "delete"), {"post": "yes"}).status_code == 403
    assert editor.post("/admin/explorer/notebook/", action).status_code == 403
    owner = signed_in(system, Role.OWNER)
    edit(owner, system, **typed)
    assert Notebook.objects.get().public
    delete(owner, system)
    assert not Notebook.objects.exists()


def test_whoever_adds_a_system_owns_it(editor):
    submit(editor, "/admin/explorer/notebook/add/", name="Acol", slug="acol")
    member = Member.objects.get(notebook__slug="acol")
    assert (member.user, member.role) == (editor.member.user, Role.OWNER)


def test_recent_actions_forget_a_system_that_the_editor_has_left(editor, ours):
    edit(editor, ours, body="New.")
    assert "Stayman" in editor.get("/admin/").text
    MemberFactory(user=editor.member.user)
    editor.member.delete()
    assert "Stayman" not in editor.get("/admin/").text


def test_users_and_lock_outs_are_for_superusers(admin_client, editor):
    user = editor.member.user
    user.user_permissions.set(Permission.objects.all())
    for page in ("auth/user/", f"auth/user/{user.pk}/password/", "axes/accessattempt/"):
        assert editor.get(f"/admin/{page}").status_code == 403
        assert admin_client.get(f"/admin/{page}").status_code == 200
    assert "/admin/auth/" not in editor.get("/admin/").text
    assert "Groups" not in admin_client.get("/admin/").text


def test_a_link_fills_in_a_new_note_and_save_leads_back(editor, ours):
    NoteFactory(notebook=ours.notebook, slug="1c-1nt")
    back = f"/s/{ours.notebook.slug}/auction/1C-1N/"
    url = f"/admin/explorer/note/add/?notebook={ours.notebook_id}&auction=1C-1N&title=1♣-1NT"
    url += f"&body=Hearts&next={back}"
    assert f'<a href="{back}">← Back</a>' in editor.get(url).text
    assert submit(editor, url).url == back
    assert Note.objects.values_list("slug", "body").get(auction="1C-1N") == ("1c-1nt-2", "Hearts")


def test_the_way_back_follows_a_new_slug_and_survives_save_and_continue(editor, ours):
    stayed = submit(editor, f"{admin_url(ours)}?next={ours.get_absolute_url()}", _continue="1")
    assert submit(editor, stayed.url, slug="puppet").url.endswith("/notes/puppet/")


@pytest.mark.parametrize("target", ["https://example.com/", "//example.com", "/\\example.com", "x"])
def test_the_way_back_never_leaves_the_site(editor, ours, target):
    url = f"{admin_url(ours)}?next={target}"
    opened = editor.get(url)
    assert "← Back" not in opened.text
    assert editor.post(url, fields_of(opened)).url == "/admin/explorer/note/"


def test_the_admin_refuses_what_only_sqlite_would_take(admin_client):
    assert admin_client.get("/admin/explorer/note/?section=a%00b").status_code == 400
    refused = submit(admin_client, admin_url(NoteFactory()), order=202612310648)
    assert "less than or equal to 1000000000" in refused.text
