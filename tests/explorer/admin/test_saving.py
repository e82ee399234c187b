"""Saves that fail, come twice, or are overtaken."""

import pytest
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db import OperationalError, connection
from django.test import Client

from explorer.admin import drafts
from explorer.models import Edit, Note, Notebook, Role
from explorer.notebooks import history
from tests.editing import admin_url, delete, fields_of, signed_in, submit
from tests.factories import PASSWORD, ExampleFactory, NoteFactory, UserFactory

pytestmark = pytest.mark.django_db

MINE = "\nMy <b>own</b> words"
SHOWN = "\n\nMy &lt;b&gt;own&lt;/b&gt; words</textarea>"
ADD = "/admin/explorer/note/add/"


@pytest.fixture
def note():
    return NoteFactory(body="Old")


@pytest.fixture
def ann(note):
    """Her requests are checked for CSRF."""
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.member = signed_in(note.notebook, Role.OWNER, username="ann").member
    client.force_login(client.member.user)
    return client


@pytest.fixture
def bob(note):
    return signed_in(note.notebook)


def filled(client, url, **typed):
    page = client.get(url)
    return fields_of(page) | {"csrfmiddlewaretoken": str(page.context["csrf_token"])} | typed


def handed_back(response):
    context = response.context[-1]
    shown = [(name, value) for name, _, value in context["shown"]]
    return dict(shown + context["hidden"], csrfmiddlewaretoken=context["csrf_token"])


def body():
    return Note.objects.get().body


@pytest.mark.parametrize("cookies_lost", [False, True])
def test_after_the_sign_in_ends_the_text_is_saved_by_signing_in(ann, note, cookies_lost):
    url = admin_url(note)
    typed = filled(ann, url, body=MINE)
    ann.session.flush()
    if cookies_lost:
        ann.cookies.clear()
    page = ann.post(url, typed)
    assert "sign-in has ended" in page.text
    for name, password in (("ann", "a wrong one"), (UserFactory(admin=True).username, PASSWORD)):
        page = ann.post(url, handed_back(page) | {"username": name, "password": password})
        assert SHOWN in page.text
        assert password not in page.text
        assert body() == "Old"
    ann.post(url, handed_back(page) | {"username": "ann", "password": PASSWORD})
    assert body() == MINE


def test_after_a_new_sign_in_the_text_is_saved_by_one_more_press(ann, note):
    typed = filled(ann, admin_url(note), body=MINE)
    ann.cookies[settings.CSRF_COOKIE_NAME] = "x" * 32
    page = ann.post(admin_url(note), typed)
    assert body() == "Old"
    ann.post(admin_url(note), handed_back(page))
    assert body() == MINE


def test_another_user_of_the_browser_neither_sees_nor_saves_the_text(ann, note):
    typed = filled(ann, admin_url(note), body=MINE)
    ann.force_login(UserFactory(admin=True))
    page = ann.post(admin_url(note), typed)
    assert "another account" in page.text
    assert "own&lt;" not in page.text
    assert body() == "Old"


def test_a_post_from_another_site_is_neither_saved_nor_offered(ann, note):
    typed = filled(ann, admin_url(note), body=MINE)
    page = ann.post(admin_url(note), typed, headers={"Origin": "https://example.com"})
    assert page.status_code == 403
    assert "<form" not in page.text
    assert body() == "Old"


@pytest.mark.parametrize("field", ["body", "commentary", "description"])
@pytest.mark.parametrize("role", [Role.READER, None])
@pytest.mark.parametrize("edits_elsewhere", [False, True])
def test_a_demoted_or_removed_editor_keeps_the_text(ann, note, field, role, edits_elsewhere):
    rows = {"body": note, "description": note.notebook}
    row = rows.get(field) or ExampleFactory(notebook=note.notebook)
    typed = filled(ann, admin_url(row), **{field: MINE})
    if edits_elsewhere:
        NoteFactory().notebook.members.create(user=ann.member.user, role=Role.OWNER)
    ann.member.delete()
    if role:
        note.notebook.members.create(user=ann.member.user, role=role)
    page = ann.post(admin_url(row), typed)
    assert SHOWN in page.text
    assert "ask an owner" in page.text
    assert ("Pinned to" in page.text) == (field == "body")
    assert not Edit.objects.exists()

    note.notebook.members.update_or_create(user=ann.member.user, defaults={"role": Role.OWNER})
    assert ann.post(admin_url(row), typed | dict(page.context["hidden"])).status_code == 302


def test_a_save_that_the_database_refuses_keeps_the_text_for_another_try(ann, note):
    def full_disk(execute, sql, *args):
        if sql.startswith('INSERT INTO "django_admin_log"'):  # The last write of a save.
            raise OperationalError("database or disk is full")
        return execute(sql, *args)

    typed = filled(ann, admin_url(note), body=MINE)
    with connection.execute_wrapper(full_disk):
        page = ann.post(admin_url(note), typed)
    assert SHOWN in page.text
    assert body() == "Old"
    ann.post(admin_url(note), handed_back(page))
    assert body() == MINE


def test_the_text_is_kept_even_if_the_database_cannot_be_read(ann, note):
    def gone(*_):
        raise OperationalError("the connection is closed")

    typed = filled(ann, admin_url(note), body=MINE)
    with connection.execute_wrapper(gone):
        assert SHOWN in ann.post(admin_url(note), typed).text


def test_titles_get_distinct_names_in_links(bob, note):
    for number, title in enumerate(["1♥ opening", "1♠ opening", "1♠ opening", "Трефы"]):
        submit(bob, ADD, title=title, body=f"Take {number}")
    slugs = [note.slug for note in Note.objects.exclude(pk=note.pk)]
    assert slugs == ["1h-opening", "1s-opening", "1s-opening-2", "note"]
    assert "name in links already exists" in submit(bob, ADD, title="More", slug="note").text


@pytest.mark.parametrize("slug", ["", "mine", "chosen"])
@pytest.mark.parametrize("kind", ["note", "example", "notebook"])
def test_a_double_click_adds_one_row(bob, kind, slug):
    url = f"/admin/explorer/{kind}/add/"
    typed = fields_of(bob.get(url)) | {"title": "Mine", "name": "Mine", "slug": slug}
    typed |= {"west": "akq2.a4.kj52.a32", "east": "6.KQT32.T63.KQ94", "auction": "1c 1n"}
    assert [bob.post(url, typed).status_code for _ in range(2)] == [302, 302]
    assert [edit.action for edit in Edit.objects.all()] == ["added"]


def test_a_double_click_deletes_and_recovers_once(bob, note):
    delete(bob, note)
    delete(bob, note)
    url = f"/admin/explorer/note/recover/{Edit.objects.get().before_id}/"
    typed = fields_of(bob.get(url))
    assert [bob.post(url, typed).status_code for _ in range(2)] == [302, 302]
    assert [edit.action for edit in Edit.objects.all()] == ["recovered", "deleted"]


def test_a_double_click_makes_one_copy(bob, note):
    url = f"/s/{note.notebook.slug}/copy/"
    assert [bob.post(url, {"name": "Big ♣"}).url for _ in range(2)] == ["/s/big-c/notes/"] * 2
    assert Notebook.objects.count() == 2


def test_another_start_under_the_same_name_is_no_double_click(bob, note):
    copy_url = f"/s/{note.notebook.slug}/copy/"
    assert [bob.post("/new/", {"name": "Empty"}).url for _ in range(2)] == ["/s/empty/notes/"] * 2
    assert "is taken" in bob.post(copy_url, {"name": "Empty"}).text
    bob.post(copy_url, {"name": "Copy"})
    assert "is taken" in bob.post("/new/", {"name": "Copy"}).text


@pytest.mark.parametrize("how", ["edit", "delete"])
def test_tables_are_checked_without_the_lock_and_again_if_overtaken(bob, note, monkeypatch, how):
    Note.objects.update(body="```bids\n#DEFINE weak {hcp 0-7}\n```")
    other = NoteFactory(notebook=note.notebook)
    depth, system_of = len(connection.atomic_blocks), drafts.system_of

    def overtaken(notes, **options):
        assert len(connection.atomic_blocks) == depth
        if "weak" not in other.body:
            other.body = "```bids\n2H = Weak {weak}\n```"
            history.save(other, None)
        return system_of(notes, **options)

    monkeypatch.setattr(drafts, "system_of", overtaken)
    if how == "edit":
        response = submit(bob, admin_url(note), body="No names")
    else:
        response = bob.post(admin_url(note, "delete"), {"post": "yes"})
    assert "would break another note" in response.text
    assert "#DEFINE" in Note.objects.get(pk=note.pk).body
    assert not LogEntry.objects.exists()
