import pytest
from django.apps import apps
from django.core import serializers
from django.utils import timezone

from explorer.models import Attempt, Edit, Notebook, Role, RuleCard
from explorer.notebooks import history, recovery
from tests.abridged import load_abridged
from tests.editing import admin_url, delete, edit, signed_in
from tests.factories import ExampleFactory, MemberFactory, NoteFactory

pytestmark = pytest.mark.django_db


def erase_url():
    return f"/admin/explorer/notebook/erase/{Edit.objects.first().before_id}/"


def whole_database():
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    return serializers.serialize("json", rows).lower()


def test_an_owner_erases_every_trace_of_a_system_and_nothing_of_another():
    note = NoteFactory(notebook__name="Zebra club", title="Zebra", body="Zebra")
    system = note.notebook
    ann, bob = signed_in(system, Role.OWNER), signed_in(system)
    other = MemberFactory(user=bob.member.user).notebook
    edit(bob, note, body="Zebra again")
    edit(bob, ExampleFactory(notebook=system, commentary="Zebra"), title="Zebra")
    delete(bob, NoteFactory(notebook=system, title="Zebra deleted"))
    moved = NoteFactory(notebook=system, body="Zebra moved")
    edit(bob, moved, notebook=other.pk, body=f'"fields": {{"notebook": {system.pk}, kept')
    practised = {"user": bob.member.user, "notebook": system}
    RuleCard.objects.create(key="zebra", due=timezone.now(), **practised)
    Attempt.objects.create(question="zebra", right=True, at=timezone.now(), **practised)
    delete(ann, system)

    url = erase_url()
    assert bob.post(url).status_code == 404
    assert url in ann.get("/admin/explorer/notebook/recover/").text
    assert "Backups made before now still hold it" in ann.get(url).text
    assert "zebra" in whole_database()
    assert "Erased" in ann.post(url, follow=True).text
    assert "zebra" not in whole_database()
    assert "kept</ins>" in bob.get(admin_url(moved, "history")).text


def test_an_erased_bundled_system_does_not_come_back(admin_client, strong_club):
    history.delete([strong_club], None)
    url = erase_url()
    assert [admin_client.post(url).status_code for _ in range(2)] == [302, 302]
    load_abridged()
    assert not Notebook.objects.filter(slug="strong-club").exists()
    assert not recovery.losses().exists()
