import re
from html import unescape

import pytest

from explorer.models import Note
from explorer.notebooks.delivery import load_bundled
from tests.factories import ExampleFactory, NoteFactory

pytestmark = pytest.mark.django_db

NESTED = re.compile(r"[(\[][^()\[\]]*[(\[]")


def note(body, slug="mine", **more):
    return NoteFactory(notebook__slug="ours", notebook__public=True, slug=slug, body=body, **more)


def test_no_bundled_note_reads_as_source(client, db):
    load_bundled()
    for each in Note.objects.select_related("notebook"):
        page = client.get(each.get_absolute_url()).text
        text = unescape(re.sub(r"<[^>]*>", "", page))
        assert not NESTED.search(text), each.slug
        assert "[J]" not in text, each.slug
        assert "#DEFINE" not in text, each.slug
        assert text.count("left to judgement") <= 1, each.slug


@pytest.mark.parametrize(
    ("body", "pinned", "start"),
    [
        ("```bids\n1N-\n2C = a\n```", "1S", "1S/"),
        ("```bids\n#DEFINE a {any}\n\n1N-\n2C = a\n```", "", "1N/"),
        ("```bids\n1N = a\n2N = b\n```", "", ""),
        ("```bids\n#PRIORITY 2N\n1N = a\n2N = b\n```", "", ""),
        ("```bids\n#VUL YN\n1N-\n2C = a\n```", "", "1N/?vul=we"),
        ("```bids\n#HIDE\n1C-\n1D = a\n```\n```steps\n2N\n```", "", "2N/"),
    ],
)
def test_a_note_opens_the_explorer_where_it_starts(client, body, pinned, start):
    page = client.get(note(body, auction=pinned).get_absolute_url())
    assert f'href="/s/ours/auction/{start}"><span>Explore' in page.text


@pytest.mark.parametrize("explained", [500, 0])
def test_a_note_lists_the_examples_of_its_calls_and_topics(client, monkeypatch, explained):
    monkeypatch.setattr("explorer.pages.note_examples.MOST_CALLS_EXPLAINED", explained)
    notebook = note("```bids\n1N-\n2C = Asks @stayman\n2D = Hearts\n```").notebook
    for slug in ("stayman", "other"):
        NoteFactory(notebook=notebook, slug=slug, body="Words")
    for title, auction in [("Asking", "1N-2C-2D"), ("Transfer", "1N-2D"), ("Suit", "1S-2C")]:
        ExampleFactory(notebook=notebook, title=title, auction=auction)

    def shown(slug):
        context = client.get(f"/s/ours/notes/{slug}/").context
        return [example.title for example in context["examples"]], context["start_url"]

    assert shown("mine") == (["Transfer", "Asking"], "/s/ours/auction/1N/")
    assert shown("stayman") == (["Asking"], "/s/ours/auction/1N-2C/")
    assert shown("other") == ([], "")
