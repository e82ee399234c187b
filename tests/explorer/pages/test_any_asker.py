"""The pages follow whoever is asking. Here responder asks, over 1NT, and opener tells."""

import pytest

from tests.factories import NoteFactory
from tests.pages import text_of
from tests.responder_asks import NOTE

RESPONDER = "east=AK2.KQ2.J432.432"


@pytest.fixture(autouse=True)
def ours(db):
    return NoteFactory(notebook__slug="ours", notebook__public=True, body=NOTE)


def test_the_explorer_shows_what_opener_has_told(client):
    page = text_of(client.get(f"/s/ours/auction/1N-2C-2H/?{RESPONDER}"))
    assert "Opener has shown" in page
    assert "3=4=3=3" in page
    assert "Responder has shown" not in page


def test_it_asks_for_the_asker_s_hand(client):
    assert "Add responder’s hand" in text_of(client.get("/s/ours/auction/1N-2C-2H/"))


def test_the_json_counts_opener_s_hands_given_responder_s(client):
    found = client.get(f"/api/ours/auction/1N-2C-2H/?{RESPONDER}").json()
    assert found["shapes"] == [{"shape": "3=4=3=3", "probability": 1}]
    spades = [layout["hand"].split(".")[0] for layout in found["layouts"]]
    assert spades
    assert not {"A", "K"} & set("".join(spades))


def test_the_crib_sheet_starts_where_the_asking_does(client):
    assert "After 1NT, to exact shape" in text_of(client.get("/s/ours/print/"))


@pytest.mark.parametrize("path", ["export/bml/", "export/bboalert/", "tree/?open=all"])
def test_the_answers_are_written_out(client, path):
    assert b"Four hearts" in client.get(f"/s/ours/{path}").content


def test_the_audit_finds_no_fault_in_the_asking(admin_client):
    assert "After 1NT" not in text_of(admin_client.get("/s/ours/audit/"))
