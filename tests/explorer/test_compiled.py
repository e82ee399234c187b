import gc
import weakref

import pytest
from django.test import RequestFactory

from conventions.auction import Auction
from explorer.compiled import compiled
from explorer.models import Note, Notebook
from tests.factories import ExampleFactory, NotebookFactory, NoteFactory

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
    monkeypatch.setattr("explorer.compiled.MAX_SYSTEMS", 2)
    busy, idle, newcomer = NotebookFactory.create_batch(3)
    kept, dropped = compiled(busy), compiled(idle)
    compiled(busy)
    compiled(newcomer)
    assert compiled(busy) is kept
    assert compiled(idle) is not dropped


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
