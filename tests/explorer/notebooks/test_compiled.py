import gc
import weakref

import pytest
from django.test import RequestFactory

from conventions.auction import Auction
from explorer.models import Note, Notebook
from explorer.notebooks.caches import SizedCache
from explorer.notebooks.compiled import compiled, system_of
from tests.factories import ExampleFactory, MemberFactory, NotebookFactory, NoteFactory

pytestmark = pytest.mark.django_db


def openings():
    system = compiled(Notebook.objects.get()).system
    return [option.meaning for option in system.position(Auction()).options]


def test_an_edit_shows_on_the_next_request():
    NoteFactory(body="```bids\n1N = Weak\n```")
    assert openings() == ["Weak"]
    Note.objects.update(body="```bids\n1N = Strong\n```")
    assert openings() == ["Strong"]


def test_a_second_request_needs_no_query_even_for_links(django_assert_num_queries):
    notebook = NotebookFactory(slug="ours")
    NoteFactory(notebook=notebook, slug="later", order=2)
    NoteFactory(notebook=notebook, slug="sooner", order=1)
    example = ExampleFactory(notebook=notebook)
    compiled(notebook)
    notebook = Notebook.objects.get()
    with django_assert_num_queries(0):
        again = compiled(notebook)
        assert list(again.notes) == ["sooner", "later"]
        assert again.notes["later"].get_absolute_url() == "/s/ours/notes/later/"
        assert again.examples == [example]


def test_the_system_unused_for_longest_makes_room(monkeypatch):
    busy, idle, newcomer = (NoteFactory(body="x" * 1000).notebook for _ in range(3))
    monkeypatch.setattr(
        "explorer.notebooks.compiled._by_slug", SizedCache(2 * compiled(busy).memory)
    )
    kept, dropped = compiled(busy), compiled(idle)
    compiled(busy)
    compiled(newcomer)
    assert compiled(busy) is kept
    assert compiled(idle) is not dropped


def test_the_system_that_visitors_use_is_not_compiled_again_for_an_editor(monkeypatch):
    monkeypatch.setattr("explorer.notebooks.compiled._latest", SizedCache(3))  # Room for one.
    ours, theirs = (NoteFactory(body=f"```bids\n1N = {text}\n```") for text in ("Weak", "Strong"))
    in_use = compiled(ours.notebook).system
    compiled(theirs.notebook)
    assert system_of([ours])[0] is in_use


def test_a_rewording_keeps_the_rows_that_it_leaves_alone(monkeypatch):
    monkeypatch.setattr("explorer.notebooks.compiled._latest", SizedCache(3))  # Room for one.
    note = NoteFactory(body="```bids\n1C = Clubs\n1N = Weak\n```")
    clubs, _ = compiled(Notebook.objects.get()).system.root.rows
    system_of([Note(slug="another", body="")])
    note.body = note.body.replace("Weak", "Strong")
    note.save()
    assert openings() == ["Clubs", "Strong"]
    assert compiled(Notebook.objects.get()).system.root.rows[0] is clubs


def test_a_replaced_system_is_freed_without_the_garbage_collector(client):
    note = NoteFactory(notebook__slug="ours", notebook__public=True, body="```bids\n1N = Old\n```")
    old = weakref.ref(compiled(Notebook.objects.get()))
    gc.disable()
    try:
        # The test client would itself keep the page's context.
        assert b"Old" in client.handler(RequestFactory().get("/s/ours/auction/").environ).content
        note.save()
        compiled(Notebook.objects.get())
        assert old() is None
    finally:
        gc.enable()


def test_one_large_system_takes_the_room_of_several_small_ones(monkeypatch):
    monkeypatch.setattr("explorer.notebooks.compiled._by_slug", SizedCache(300_000))
    small = [NoteFactory(body="x" * 8000).notebook for _ in range(5)]
    kept = [compiled(notebook) for notebook in small]
    assert [compiled(notebook) for notebook in small] == kept
    large = NoteFactory(body="```bids\n1CDHSN-2CDHSN-3CDHSN-4CDHSN = x\n```").notebook
    assert compiled(large) is compiled(large)
    assert compiled(small[0]) is not kept[0]


@pytest.mark.parametrize(
    "path", ["notes/ours/", "print/", "export/bml/", "export/bboalert/", "tree/?open=all"]
)
def test_a_heavy_page_is_worked_out_once_for_each_revision(client, monkeypatch, path):
    body = "```steps\n```\n```bids\n1N = Weak\n```"
    note = NoteFactory(notebook__slug="ours", notebook__public=True, slug="ours", body=body)
    assert b"Weak" in client.get(f"/s/ours/{path}").content
    with monkeypatch.context() as patched:
        patched.delattr("conventions.system.Position.options")
        assert b"Weak" in client.get(f"/s/ours/{path}").content
    note.body = body.replace("Weak", "Strong")
    note.save()
    assert b"Weak" not in client.get(f"/s/ours/{path}").content


@pytest.mark.parametrize("path", ["notes/ours/", "print/", "tree/?open=all"])
def test_a_kept_page_holds_nothing_of_the_visitor_who_came_first(client, path):
    note = NoteFactory(notebook__slug="ours", notebook__public=True, slug="ours")
    client.force_login(MemberFactory(notebook=note.notebook, user__username="roberta").user)
    assert b"roberta" in client.get(f"/s/ours/{path}").content
    client.logout()
    second = client.get(f"/s/ours/{path}").content
    assert b"roberta" not in second
    assert b"/admin/" not in second
