"""The downloads, the command that writes them, and the printable page."""

import io
import re

from django.core.management import call_command

from tests.factories import ExampleFactory, NotebookFactory, NoteFactory


def test_the_command_writes_the_download_in_utf8_whatever_the_locale(client, db):
    ours = NotebookFactory(slug="ours", name='Żółw "1"\n#SEAT 4', public=True)
    NoteFactory(notebook=ours, body="```bids\n1C = Słabe\n```")
    for kind, name in [("bml", "ours.bml"), ("bboalert", "ours-bboalert.txt")]:
        response = client.get(f"/s/ours/export/{kind}/")
        assert response["Content-Disposition"] == f'attachment; filename="{name}"'
        output = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
        call_command("export_system", "ours", format=kind, stdout=output)
        assert output.buffer.getvalue() == response.content
        assert "Słabe".encode() in response.content
        assert b"\n#SEAT" not in response.content
    assert client.get("/s/ours/export/pdf/").status_code == 400


def test_the_menu_leads_to_the_printable_page_and_every_download(client, db):
    NotebookFactory(slug="ours", public=True)
    assert '"/s/ours/export/">Print or download' in client.get("/s/ours/notes/").text
    offered = re.findall(r'offer".* href="/s/ours/(.*?)/"', client.get("/s/ours/export/").text)
    assert offered == ["print", "export/html", "export/bboalert", "export/bml"]


def test_the_printable_page_has_everything_in_order_and_its_links_stay_on_it(client, db):
    ours = NotebookFactory(slug="ours", public=True)
    NoteFactory(notebook=ours, slug="b", order=2, body="```bids\n1C = Second words\n```")
    NoteFactory(notebook=ours, slug="a", order=1, body="## Inner\nFirst words: [see](../b/)")
    ExampleFactory(notebook=ours, slug="a", commentary="Third words")
    html = client.get("/s/ours/print/").text
    assert html.index("First words") < html.index("Second words") < html.index("Third words")
    targets = ["note-a", "note-b", "example-a"]
    assert re.findall(r'<a href="#([^"]*)"', html) == [*targets, "note-b"]
    assert re.findall(r'<article id="([^"]*)"', html) == targets
    assert "<h3>Inner</h3>" in html


def test_a_relay_system_prints_its_relay_to_exact_shape(client, strong_club):
    assert "1=5=3=4" in client.get("/s/strong-club/print/").text.partition('id="crib-sheet-1"')[2]
