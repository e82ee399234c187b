"""The offline copy says what the explorer says, or that it has left something out."""

import io
import json
import re

import pytest
from django.core.management import call_command

from conventions.auction import Auction
from conventions.system import SITUATIONS
from conventions.tables import compile_system
from explorer.location import Location
from explorer.models import Edit, Notebook
from explorer.pages.offline import offline_copy
from explorer.pages.offline.positions import Beyond, Positions, meaning_of
from tests.editing import edit, signed_in
from tests.factories import ExampleFactory, NotebookFactory, NoteFactory

BY_SEAT = """```bids
#VUL N0
1N = Weak {hcp 12-14}
#VUL Y0
1N = Strong {hcp 15-17}
#VUL 00
1H = Hearts {hcp 11+, h 5+}
P = Nothing {hcp 0-11}

1N-
2C = Asks {hcp 8+}
  2D = Minimum {hcp 0-15}
(2H)
  X = Takeout {hcp 6+}

(1S)-
X = Takeout {hcp 9+}
```"""


def bids(tables):
    return f"```bids\n{tables}\n```"


def data_in(html):
    return json.loads(re.search(r'id="positions">(.*?)</script>', html, re.DOTALL)[1])


def test_every_seat_and_vulnerability_has_its_own_meanings():
    system, mistakes = compile_system([("note", BY_SEAT)])
    assert not mistakes
    openings, summaries = Positions(system).openings, set()
    for visit in list(system.walk())[1:]:
        place = openings[visit.sequence[0].slug]
        for turn in visit.sequence[1:]:
            place = place.onward[turn.slug]
        for situation in SITUATIONS:
            (page,) = (page for page, where in place.pages.items() if situation in where)
            position = system.position(Auction.of(visit.sequence).at_table(*situation))
            ours = {slug: meaning for slug, meaning in page.calls if "(" not in slug}
            assert ours == {o.call.slug: meaning_of(position, o) for o in position.options}
            summaries |= {meaning.summary for meaning in ours.values()}
    assert {"Asks: 8+ HCP", "Asks: 8–11 HCP"} <= summaries


def test_a_huge_system_loses_its_last_rounds_and_says_so(client, db, monkeypatch):
    monkeypatch.setattr("explorer.pages.offline.positions.MOST_CALLS", 0)
    monkeypatch.setattr("explorer.pages.offline.page.MOST_FOR_ARTICLES", 1)
    note = NoteFactory(notebook__slug="ours", notebook__public=True, body=BY_SEAT)
    NoteFactory(notebook=note.notebook, body="Last words")
    html = client.get("/s/ours/export/html/").text
    data = data_in(html)
    assert data["places"][data["openings"]["1N"]] == [[], {}, Beyond.CUT]
    assert "too large for one file" in html
    assert "no room for 2 of the notes" in html
    assert "Last words" not in html


def test_the_file_keeps_within_its_size_by_cutting_the_tree(db, monkeypatch):
    rows = (f"1{a}-2{b}-\n3N = {'♠' * 300} {a}{b}" for a in "CDHS" for b in "CDHS")
    NoteFactory(notebook__slug="ours", notebook__public=True, body=bids("\n\n".join(rows)))
    location = Location(Notebook.objects.get())
    whole = offline_copy(location)
    assert "too large for one file" not in whole
    room = len(whole.encode()) - 3000  # Each meaning takes 900 bytes, but only 300 characters.
    monkeypatch.setattr("explorer.pages.offline.page.MOST_BYTES", room)
    html = offline_copy(location)
    assert len(html.encode()) <= room
    kept = {text[-2:] for text in data_in(html)["texts"] if len(text) > 300}
    assert "CC" in kept
    assert f"{16 - len(kept)} branches of the tree had no room, the earliest after 2 calls" in html


def test_a_crib_sheet_with_no_room_is_left_out(client, db, monkeypatch):
    monkeypatch.setattr("explorer.pages.offline.page.MOST_FOR_SHEET", 10)
    NoteFactory(notebook__slug="ours", notebook__public=True, body=BY_SEAT)
    assert "no room for the crib sheet" in client.get("/s/ours/export/html/").text


def test_deep_competition_is_cut_before_a_relay(monkeypatch):
    contested = "1C-(1S)-X-(2S)-\n3C = Competes"
    tables = f"```bids\n1C = Strong {{hcp 16+}}\n  #USE relay\n\n{contested}\n```"
    system, mistakes = compile_system([("note", tables)])
    assert not mistakes
    monkeypatch.setattr("explorer.pages.offline.positions.MOST_CALLS", 400)
    tight = Positions(system).openings["1C"].onward
    assert tight["1H"].pages
    assert tight["(1S)"].onward["X"].pages
    assert tight["(1S)"].onward["X"].onward["(2S)"].beyond is Beyond.CUT


def test_the_same_rows_are_summed_up_afresh_after_other_calls():
    openings = "1C = Weak {hcp 10-12}\n1D = Strong {hcp 13-16}"
    rebids = "1m-1H-\n1S = Rebid {hcp 11-14}"
    system, mistakes = compile_system([("note", f"```bids\n{openings}\n\n{rebids}\n```")])
    assert not mistakes
    openings = Positions(system).openings
    for opening, summary in (("1C", "Rebid: 11–12 HCP"), ("1D", "Rebid: 13–14 HCP")):
        (page,) = openings[opening].onward["1H"].pages
        assert dict(page.calls)["1S"].summary == summary


def test_it_names_its_revision_and_follows_an_edit(db):
    note = NoteFactory(notebook__slug="ours", body="Before")
    editor = signed_in(note.notebook)
    assert "last changed" not in editor.get("/s/ours/export/html/").text
    edit(editor, note, body="Afterwards")
    note.notebook.refresh_from_db()
    response = editor.get("/s/ours/export/html/")
    assert response["Content-Disposition"] == 'attachment; filename="ours.html"'
    assert note.notebook.revision in response.text
    assert f"{Edit.objects.first().when:%B %Y}" in response.text
    assert "Afterwards" in response.text
    output = io.StringIO()
    call_command("export_system", "ours", format="html", stdout=output)
    assert output.getvalue() == response.text


def test_a_stranger_cannot_download_it(client, db):
    NotebookFactory(slug="ours", public=False)
    assert client.get("/s/ours/export/html/").status_code == 404


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("[x](../a/)", '<a href="#note-a">'),
        ("[x](../../examples/e/)", '<a href="#example-e">'),
        ("[x](/s/ours/auction/1c-1n/?vul=we&key=abc)", '<a href="#/1C-1N?vul=we">'),
        ("[x](../missing/)", "<a>"),
        ("[x](/s/ours/auction/9Z/)", "<a>"),
        ("[x](/s/other/notes/a/)", "<a>"),
        ("[x](https://example.com/)", '<a href="https://example.com/">'),
    ],
)
def test_links_stay_inside_the_file(client, db, typed, link):
    note = NoteFactory(notebook__slug="ours", notebook__public=True, slug="a", body=typed)
    ExampleFactory(notebook=note.notebook, slug="e")
    html = client.get("/s/ours/export/html/").text
    assert f"{link}x</a>" in html
    assert not re.search(r'(href|src)="/', html)


def test_the_command_writes_a_bundled_system_that_is_not_stored(db):
    output = io.StringIO()
    call_command("export_system", "gerber", format="html", stdout=output, stderr=io.StringIO())
    assert "1N" in data_in(output.getvalue())["openings"]
