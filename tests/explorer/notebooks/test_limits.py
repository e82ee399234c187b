import re
from html import unescape

import pytest

from conventions.errors import Unreadable
from explorer.models import Notebook
from explorer.notebooks.importing import import_system
from tests.editing import admin_url, edit, fields_of, submit
from tests.factories import ExampleFactory, NoteFactory

pytestmark = pytest.mark.django_db

LINKS = "[a]: https://example.org/" + "x" * 40_000 + "\n\n" + "[a] " * 4000
SEVEN_ROUNDS = "-".join(f"{level}CDHSN" for level in range(1, 8)) + " = Natural"
FOUR_ROUNDS = "```bids\n1CDHSN-2CDHSN-3CDHSN-4CDHSN = Natural\n```"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        pytest.param(LINKS, "too much for one page", id="links"),
        pytest.param(f"```bids\n{SEVEN_ROUNDS}\n```", "too large for one note", id="tables"),
    ],
)
def test_a_note_past_a_limit_is_refused_with_the_cause(admin_client, body, cause):
    note = NoteFactory(body="As it was")
    response = submit(admin_client, admin_url(note), body=body)
    assert cause in response.context["adminform"].form.errors["body"][0]
    typed = fields_of(response) | {"note": note.pk}
    assert cause in admin_client.post("/admin/explorer/note/preview/", typed).text
    note.refresh_from_db()
    assert note.body == "As it was"


def test_so_is_an_example_s_commentary(admin_client):
    response = submit(admin_client, admin_url(ExampleFactory()), commentary=LINKS)
    assert "too much for one page" in response.context["adminform"].form.errors["commentary"][0]


def test_so_is_an_import(monkeypatch):
    monkeypatch.setattr("conventions.tables.effort.MOST_IN_NOTE", 100)
    with pytest.raises(Unreadable, match=r"Note “long”.*too large for one note"):
        import_system("ours", {"ours.bml": b"* Long\n\n1CDHSN-2CDHSN-3CDHSN = Natural"})
    assert not Notebook.objects.exists()


def test_a_system_stored_past_the_limit_on_tables_can_still_be_edited(admin_client, monkeypatch):
    monkeypatch.setattr("conventions.tables.effort.MOST_IN_NOTE", 100)
    note = NoteFactory(body=FOUR_ROUNDS.replace("Natural", "Stored"))
    edit(admin_client, note, body=FOUR_ROUNDS.replace("Natural", "Edited"))
    assert "Edited" in admin_client.get(f"/s/{note.notebook.slug}/auction/1C-2C-3C/").text


def test_a_stored_note_that_is_too_much_to_lay_out_still_opens_and_bids(client):
    body = LINKS + "\n\nFindable\n\n```bids\n1N = Weak\n```"
    NoteFactory(notebook__slug="ours", notebook__public=True, slug="long", body=body)
    for page, words in [
        ("notes/long/", "Findable"),
        ("print/", "Findable"),
        ("search/?q=findable", "1 match"),
        ("export/bml/", "\n1N = Weak"),
        ("auction/", "Weak"),
    ]:
        text = client.get(f"/s/ours/{page}").content.decode()
        assert words in text
        assert len(text) < 2 * len(body)


def test_the_preview_warns_of_a_variable_that_skips_an_artificial_bid(admin_client):
    body = "```bids\n1C! = 16+, any shape\n  2m = Five cards\n```"
    page = admin_client.post("/admin/explorer/note/preview/", {"slug": "a", "body": body}).text
    assert "Line 3: 2m skips 2" in page


def test_what_changed_links_to_the_edits_that_it_has_no_time_to_compare(admin_client, monkeypatch):
    monkeypatch.setattr("explorer.pages.changes.COMPARING_SECONDS", -1)
    note = NoteFactory(notebook__slug="ours", body="Start")
    for word in ("Earlier", "Middle", "Latest"):
        edit(admin_client, note, body=word)
    page = admin_client.get("/s/ours/changes/").text
    assert re.findall("<ins>(.*?)</ins>", page) == ["Latest"]
    links = re.findall(r'href="([^"]*)">Show this edit', page)
    pages = [admin_client.get(f"/s/ours/changes/{unescape(link)}").text for link in links]
    assert [re.findall("<ins>(.*?)</ins>", each) for each in pages] == [["Middle"], ["Earlier"]]
