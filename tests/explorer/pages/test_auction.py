import re

import pytest
from django.core.management import CommandError, call_command

from tests.factories import NotebookFactory, NoteFactory
from tests.pages import text_of

pytestmark = pytest.mark.usefixtures("strong_club")
CLUB = "/s/strong-club"
DEEP = "1C-1N-2C-2D-2H-2N-3C-3D-3H-3S-4C-5D"


@pytest.mark.parametrize(
    "path",
    ["auction/", f"auction/{DEEP}/", "auction/1C-P/", "auction/(1H)-X/", "tree/",
     "tree/1C-2D/?open=all", "notes/", "notes/zoom/", "examples/", "shapes/", "shapes/?q=5431",
     "shapes/?q=13=0=0=0"],
)  # fmt: skip
def test_every_page_has_one_heading(client, path):
    response = client.get(f"{CLUB}/{path}")
    assert (response.status_code, response.text.count("<h1")) == (200, 1)


def test_every_note_and_example_opens(client, strong_club):
    for page in (*strong_club.notes.all(), *strong_club.examples.all()):
        assert page.title in text_of(client.get(page.get_absolute_url()))


def test_a_link_says_what_it_shows(client):
    html = client.get(f"{CLUB}/auction/1C-1N-2C-2D/").text
    assert "<title>1♣-1NT-2♣-2♦: 5+ hearts and 4+ clubs" in html
    assert 'og:description" content="Responder has shown 0–3 ♠, 5–7 ♥, 0–3 ♦, 4–6 ♣' in html


def test_the_relay_is_open_so_one_click_plays_a_round(client):
    assert f'href="{CLUB}/auction/1C-1N-2C-2D/"' in client.get(f"{CLUB}/auction/1C-1N/").text


@pytest.mark.parametrize("url", ["auction/1c-p-1nt/?vul=we", "go/?q=1♣+Pass+1NT&vul=we"])
def test_any_spelling_leads_to_the_one_url(client, url):
    assert client.get(f"{CLUB}/{url}")["Location"] == f"{CLUB}/auction/1C-1N/?vul=we"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("auction/1S-1D/", "1♦ is lower than 1♠"),
        ("tree/8C/", "8C"),
        ("go/?q=<b>", "<b>"),
        ("auction/1C/?east=6.KQT32.T63.KQ9", "12 cards"),
        ("auction/1C/?vul=red", "red"),
        ("auction/?west=AK54.A32.432.432&east=AQ2.K54.765.8765", "Both hands hold the ♠A"),
        ("shapes/?q=5555", "5555"),
    ],
)
def test_bad_input_is_quoted_with_its_cause(client, url, cause):
    response = client.get(f"{CLUB}/{url}")
    assert response.status_code == 400
    assert cause in text_of(response)


def test_a_legal_call_with_no_agreement_says_so(client):
    assert "no agreement for 2♠" in text_of(client.get(f"{CLUB}/auction/1C-1N-2S/"))


def test_the_crib_sheet_lists_all_276_shapes(client):
    text = text_of(client.get(f"{CLUB}/tree/1C/?open=all"))
    assert len(set(re.findall(r"\d=\d=\d=\d", text))) == 276


def test_a_shape_gives_its_auction_frequency_and_mirror(client):
    response = client.get(f"{CLUB}/shapes/?q=1=5=3=4")
    assert f"{CLUB}/auction/1C-1N-2C-2D-2H-2N-3C-3D/" in response.text
    assert "0.54%" in text_of(response)  # 12.93% of hands are 5431, in 24 orders.
    assert "1=4=3=5" in text_of(response)


def test_a_pinned_note_and_the_examples_through_here_are_shown(client, strong_club):
    NoteFactory(notebook=strong_club, auction="1C-1N", body="Mind the <i>gap</i>.")
    response = client.get(f"{CLUB}/auction/1C-1N/")
    assert "Mind the <i>gap</i>." in text_of(response)
    linked = set(re.findall(r"/examples/([\w-]+)/", response.text))
    through = strong_club.examples.filter(auction__startswith="1C-1N")
    assert linked == {example.slug for example in through[:4]} != set()


def test_a_meaning_stays_text(client):
    note = NoteFactory(notebook__public=True, body='```bids\n1C = <script>"\n```')
    for page in ("auction/", "auction/1C/", "tree/"):
        assert "<script>" not in client.get(f"/s/{note.notebook.slug}/{page}").text


@pytest.mark.parametrize("calls", ["1C", DEEP])
def test_a_click_is_one_query_at_any_depth(client, django_assert_num_queries, calls):
    client.get(f"{CLUB}/auction/")
    with django_assert_num_queries(1):
        client.get(f"{CLUB}/auction/{calls}/")


def test_a_private_system_is_not_found(client):
    slug = NotebookFactory().slug
    assert client.get(f"/s/{slug}/auction/").status_code == 404
    assert client.get(f"/api/{slug}/auction/").status_code == 404


def test_copy_link_says_how_far_the_address_reaches(client, settings):
    page = f"{CLUB}/auction/1C/"
    assert "only on this computer" in client.get(page, headers={"host": "127.0.0.1:8000"}).text
    settings.LAN_ORIGIN = "http://192.168.1.20:8000"
    html = client.get(page, headers={"host": "127.0.0.1:8000"}).text
    assert f'value="http://192.168.1.20:8000{page}"' in html
    assert "only on this network" in html


def test_the_json_describes_an_auction(client):
    data = client.get("/api/strong-club/auction/1C-(X)-1N/").json()
    assert (data["auction"], data["finished"], data["bid"]) == ("1C-(X)-1N", False, None)
    assert [(c["call"], c["side"]) for c in data["calls"]] == [
        ("1C", "we"),
        ("X", "they"),
        ("1N", "we"),
    ]
    assert data["calls"][1]["meaning"] is None
    assert (data["next"][0]["call"], data["next"][0]["probability"]) == ("2C", None)


@pytest.mark.parametrize(
    ("query", "bid"),
    [
        ("1C/?hand=6.KQT32.T63.KQ94", "1N"),
        ("1C/?east=6.KQT32.T63.KQ94", "1N"),
        ("1C/?west=6.KQT32.T63.KQ94", None),
        ("P-1C/?west=6.KQT32.T63.KQ94", "1N"),
        ("1C-1N/?hand=AKQ2.A4.KJ52.A32", "2C"),
    ],
)
def test_the_json_bids_the_hand_that_is_to_call(client, query, bid):
    assert client.get(f"/api/strong-club/auction/{query}").json()["bid"] == bid


def test_the_json_names_the_cause_of_an_error(client):
    response = client.get("/api/strong-club/auction/1C/?hand=AKQ.432.432.432")
    assert response.status_code == 400
    assert "12 cards" in response.json()["error"]


def test_the_relay_command_prints_a_line_a_hand(capsys):
    with pytest.raises(CommandError):
        call_command("relay", "6.KQT32.T63.KQ94", "AKQ", "5432.432.432.432", "AQ432.K65432.32.")
    out, err = capsys.readouterr()
    worked, unread, negative, liar = out.splitlines()
    assert worked.startswith(f"{DEEP}-")
    assert (unread, negative) == ("", "1C-1D")
    assert liar.startswith("1C-1H-1S-1N-2C-2S-2N-3N")
    assert "“AKQ”" in err
    assert "shows 6=5=2=0" in err
