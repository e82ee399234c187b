import re

import pytest
from reversion.models import Revision

from explorer.models import Edit, Example, Invitation, Note, Notebook, Role, ShareLink
from explorer.notebooks import recovery
from explorer.notebooks.creating import create_system
from explorer.notebooks.merging import BETWEEN, MINE, THEIRS
from explorer.notebooks.versions import versions_of
from tests.editing import admin_url, delete, edit, fields_of, signed_in, submit
from tests.factories import ExampleFactory, MemberFactory, NotebookFactory, NoteFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def note():
    """One of two notes in an imported system."""
    notes = [NoteFactory.build(notebook=None, body=body) for body in ("One\nTwo", "Other")]
    create_system(NotebookFactory.build(public=True), None, "Imported", notes)
    return notes[0]


@pytest.fixture
def ann(note):
    return signed_in(note.notebook, Role.OWNER, username="ann")


@pytest.fixture
def bob(note):
    return signed_in(note.notebook, username="bob")


def links(client, url, pattern):
    return re.findall(rf'href="([^"]*/{pattern}/\d+/)"', client.get(url).text)


def restore_first(client, row):
    return submit(client, links(client, admin_url(row, "history"), "history")[-1])


def recoverable(client, kind):
    return links(client, f"/admin/explorer/{kind}/recover/", "recover")


def stored(row):
    return type(row).objects.get(pk=row.pk)


def test_history_shows_who_changed_which_lines(bob, note):
    edit(bob, note, body="One\n<b>Three</b>")
    page = bob.get(admin_url(note, "history")).text
    assert "<span>One</span><del>Two</del><ins>&lt;b&gt;Three&lt;/b&gt;</ins>" in page
    assert "· bob" in page
    assert Revision.objects.first().version_set.count() == 1


def test_a_restore_brings_back_one_note_and_nothing_else_of_its_import(ann, note):
    other = note.notebook.notes.last()
    edit(ann, note, body="Changed")
    edit(ann, other, body="Changed too")
    Notebook.objects.update(public=False)
    revision = Notebook.objects.get().revision
    assert restore_first(ann, note).status_code == 302
    assert (stored(note).body, stored(other).body) == ("One\nTwo", "Changed too")
    assert not Notebook.objects.get().public
    assert Notebook.objects.get().revision != revision


def test_restoring_a_systems_old_name_leaves_it_private(ann, note):
    system = note.notebook
    edit(ann, system, name="Renamed", public="")
    restore_first(ann, system)
    assert (stored(system).name, stored(system).public) == (system.name, False)


def test_a_restore_that_would_break_another_note_is_refused(ann, note):
    edit(ann, note, body="```bids\n#DEFINE weak {hcp 0-7}\n```")
    edit(ann, note.notebook.notes.last(), body="```bids\n2H = Weak {weak}\n```")
    assert "would break another note" in restore_first(ann, note).text
    assert "#DEFINE" in stored(note).body


def test_a_row_that_had_no_version_keeps_its_first_text(bob, note):
    example = ExampleFactory(notebook=note.notebook, commentary="First")
    edit(bob, example, commentary="Second")
    restore_first(bob, example)
    assert stored(example).commentary == "First"


def test_bundled_rows_have_a_first_version_and_each_system_one_edit(strong_club):
    for row in (strong_club, strong_club.notes.first(), strong_club.examples.first()):
        assert versions_of(row).count() == 1
    assert Edit.objects.count() == Notebook.objects.count()


def test_a_moved_note_hides_what_it_said_in_its_old_system(ann, note):
    other = MemberFactory(user=ann.member.user).notebook
    edit(ann, note, notebook=other.pk, body="Fit to show")
    partner = signed_in(other)
    for url in (admin_url(note, "history"), f"/s/{other.slug}/changes/"):
        assert "Fit to show" in partner.get(url).text
        assert "Two" not in partner.get(url).text


def test_a_deleted_note_is_recovered_with_its_history(ann, bob, note):
    edit(ann, note, body="Latest")
    delete(ann, note)
    (url,) = recoverable(bob, "note")
    assert submit(bob, url).status_code == 302
    assert stored(note).body == "Latest"
    assert recoverable(bob, "note") == []
    restore_first(bob, note)
    assert stored(note).body == "One\nTwo"


def test_recovery_never_overwrites_a_note_that_took_the_slug(ann, note):
    delete(ann, note)
    NoteFactory(notebook=note.notebook, slug=note.slug)
    assert "already exists" in submit(ann, recoverable(ann, "note")[0]).text


def test_an_owner_recovers_a_whole_system_but_not_its_links(ann, bob, note):
    system = note.notebook
    ExampleFactory(notebook=system)
    ShareLink.objects.create(notebook=system, label="Coach")
    Invitation.objects.create(notebook=system, sender=ann.member.user)
    MemberFactory(user=bob.member.user)
    edit(bob, note, body="Latest")
    delete(ann, system)
    (url,) = recoverable(ann, "notebook")
    assert bob.get(url).status_code == 404
    assert submit(ann, url).status_code == 302
    assert [note.body for note in system.notes.all()] == ["Latest", "Other"]
    assert Example.objects.get().notebook == system
    assert list(map(str, system.members.all())) == ["ann, owner", "bob, editor"]
    assert not ShareLink.objects.exists()
    assert not Invitation.objects.exists()


def test_edits_to_different_lines_and_fields_are_merged(ann, bob, note):
    typed = fields_of(bob.get(admin_url(note))) | {"body": "One\r\nBob’s", "auction": "1c 1n"}
    edit(ann, note, title="Ann’s title", body="Ann’s\nTwo")
    assert "merged with one that ann made" in bob.post(admin_url(note), typed, follow=True).text
    assert (stored(note).title, stored(note).body) == ("Ann’s title", "Ann’s\nBob’s")


def test_a_clash_is_held_back_until_it_is_settled_and_the_rest_is_merged(ann, bob, note):
    typed = fields_of(bob.get(admin_url(note))) | {"body": "One\nBob’s"}
    edit(ann, note, title="Ann’s title", body="Zero\nOne\nAnn’s")
    refused = bob.post(admin_url(note), typed)
    assert "Not saved: ann changed this note" in refused.text
    assert "<del>Two</del><ins>Ann’s</ins>" in refused.text
    both = ["Zero", "One", MINE, "Bob’s", BETWEEN, "Ann’s", THEIRS]
    assert fields_of(refused)["body"].split("\n") == both
    again = bob.post(admin_url(note), fields_of(refused))
    assert "Line 3 marks a clash" in again.text
    assert stored(note).body == "Zero\nOne\nAnn’s"
    assert bob.post(admin_url(note), fields_of(again) | {"body": "Agreed"}).status_code == 302
    assert (stored(note).title, stored(note).body) == ("Ann’s title", "Agreed")


def test_merged_tables_are_checked(ann, bob, note):
    table = "```bids\n1H = Major\n  2C = Clubs\n  1S = Spades\n```"
    edit(ann, note, body=table.replace("1S", "2D"))
    typed = fields_of(bob.get(admin_url(note))) | {"body": table}
    edit(ann, note, body=table.replace("1S", "2D").replace("1H", "1N"))
    assert "Line 4: " in bob.post(admin_url(note), typed).text
    assert "2D" in stored(note).body


def test_a_systems_description_is_merged_too(ann, note):
    url = admin_url(note.notebook)
    edit(ann, note.notebook, description="One\r\nTwo")
    typed = fields_of(ann.get(url)) | {"description": "One\r\n2"}
    edit(ann, note.notebook, description="1\r\nTwo")
    ann.post(url, typed)
    assert Notebook.objects.get().description == "1\n2"


def test_a_form_without_its_base_overwrites_nothing(bob, note):
    typed = fields_of(bob.get(admin_url(note))) | {"body": "Mine", "opened": ""}
    assert "<del>Mine</del><ins>One</ins>" in bob.post(admin_url(note), typed).text
    assert stored(note).body == "One\nTwo"


def test_a_note_changed_and_then_deleted_comes_back_with_both_edits(ann, bob, note):
    typed = fields_of(bob.get(admin_url(note))) | {"body": "One\nBob’s"}
    edit(ann, note, body="Ann’s\nTwo", section="Ann’s")
    delete(ann, note)
    bob.post(admin_url(note), fields_of(bob.post(admin_url(note), typed)))
    assert (stored(note).section, stored(note).body) == ("Ann’s", "Ann’s\nBob’s")


@pytest.mark.parametrize("by_recovering", [False, True])
@pytest.mark.parametrize("kind", ["note", "example"])
def test_a_page_taken_to_another_system_leaves_its_history(ann, bob, note, kind, by_recovering):
    page = note if kind == "note" else ExampleFactory(notebook=note.notebook)
    edit(ann, page, title="First")
    edit(ann, page, title="Second")
    own = MemberFactory(user=bob.member.user, role=Role.OWNER).notebook
    if by_recovering:
        delete(bob, page)
        submit(bob, recoverable(bob, kind)[0], notebook=own.pk, title="Private")
    else:
        edit(bob, page, notebook=own.pk, title="Private")
    assert "<del>First</del><ins>Second</ins>" in ann.get(admin_url(page, "history")).text
    (url,) = recoverable(ann, kind)
    assert f'href="{url}?next=' in ann.get(f"/s/{note.notebook.slug}/changes/").text
    assert "Recovered “Second”" in ann.get(submit(ann, url).url).text

    back = type(page).objects.get(notebook=note.notebook, slug=page.slug)
    past = ann.get(admin_url(back, "history")).text
    assert "<del>First</del><ins>Second</ins>" in past
    assert "Private" not in past
    assert (stored(page).title, stored(page).notebook) == ("Private", own)
    assert recoverable(ann, kind) == []
    assert Edit.objects.first().action == "recovered"


def test_a_note_that_was_moved_back_is_not_lost(ann, note):
    edit(ann, note, notebook=MemberFactory(user=ann.member.user).notebook.pk)
    edit(ann, note, notebook=note.notebook_id)
    assert not recovery.losses().filter(notebook=note.notebook).exists()


def test_examples_are_guarded_too_even_from_a_change_made_outside_the_admin(bob, note):
    example = ExampleFactory(notebook=note.notebook)
    typed = fields_of(bob.get(admin_url(example))) | {"commentary": "Mine"}
    Example.objects.update(commentary="Theirs")
    assert "<ins>Theirs</ins>" in bob.post(admin_url(example), typed).text


def test_a_stale_form_does_not_make_a_system_public_again(ann, note):
    url = admin_url(note.notebook)
    typed = fields_of(ann.get(url)) | {"name": "Renamed"}
    edit(ann, note.notebook, public="")
    ann.post(url, typed)
    assert Notebook.objects.values_list("name", "public").get() == ("Renamed", False)


def test_a_double_click_on_save_is_no_conflict(bob, note):
    typed = fields_of(bob.get(admin_url(note))) | {"body": "Mine"}
    assert [bob.post(admin_url(note), typed).status_code for _ in range(2)] == [302, 302]


def test_text_typed_into_a_note_deleted_meanwhile_is_kept(ann, bob, note):
    typed = fields_of(bob.get(admin_url(note))) | {"body": "Mine"}
    delete(ann, note)
    refused = bob.post(admin_url(note), typed)
    assert "was deleted" in refused.text
    assert "Mine</textarea>" in refused.text
    assert not Note.objects.filter(slug=note.slug).exists()
    assert bob.post(admin_url(note), fields_of(refused)).status_code == 302
    assert stored(note).body == "Mine"


def test_text_is_kept_even_if_the_editors_only_system_was_deleted(ann, bob, note):
    typed = fields_of(bob.get(admin_url(note))) | {"body": "Mine"}
    delete(ann, note.notebook)
    assert "Mine</textarea>" in bob.post(admin_url(note), typed).text


def test_history_names_fields_as_the_form_does(ann, note):
    edit(ann, note, slug="renamed")
    page = ann.get(admin_url(note, "history")).text
    assert "Name in links" in page
    assert "Slug" not in page
