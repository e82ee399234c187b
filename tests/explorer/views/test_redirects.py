"""No redirect, link or form drops a share link's key, the hands or the vulnerability."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from explorer.models import ShareLink
from tests.factories import NotebookFactory

ROOT = "/s/strong-club/"
WEST, EAST = "AKQ2.A4.KJ52.A32", "6.KQT32.T63.KQ94"
HELD = f"west={WEST}&east={EAST}&vul=we"


def fields_of(response):
    """What the error page's form sends if nothing is changed."""
    assert response.status_code == 400
    page = response.text
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page)
    found += re.findall(r'<textarea name="(\w+)"[^>]*>([^<]*)<', page)
    found += [("vul", vul) for vul in re.findall(r'<option value="(\w+)" selected', page)]
    return {name: html.unescape(value) for name, value in found}


def link_named(response, text):
    return html.unescape(re.search(f'href="([^"]*)">{text}<', response.text)[1])


@pytest.mark.parametrize(
    ("mistyped", "corrected"),
    [
        (f"go/?q=1C-8N&{HELD}", f"auction/1C-1N/?{HELD}"),
        (f"auction/1C-8N/?{HELD}&box=theirs", f"auction/1C-1N/?{HELD}&box=theirs"),
        (f"tree/1C-8N/?{HELD}&open=all", f"tree/1C-1N/?{HELD}&open=all"),
        (f"contract/1C-8N/?{HELD}", f"contract/1C-1N/?{HELD}"),
        ("deals/1C-8N/?vul=BOTH", "auction/1C-1N/?vul=both"),
        ("auction/1C-8N/?vul=red", "auction/1C-1N/"),
        ("go/?q=1C-8N&page=../../admin", "auction/1C-1N/"),
    ],
)
def test_correcting_the_auction_keeps_the_rest(client, strong_club, mistyped, corrected):
    fields = fields_of(client.get(ROOT + mistyped))
    assert fields["q"] == "1C-8N"
    again = fields_of(client.get(f"{ROOT}go/", fields | {"q": "1C-9N"}))
    assert client.get(f"{ROOT}go/", again | {"q": "1C-1N"}).url == ROOT + corrected


def test_correcting_a_hand_keeps_the_auction_and_the_other_hand(client, strong_club):
    response = client.get(f"{ROOT}auction/1C-1N/?west=AKQ2.A4&east={EAST}&vul=we")
    fields = fields_of(response)
    assert fields["west"] == "AKQ2.A4"
    assert client.get(f"{ROOT}go/", fields | {"west": WEST}).url == f"{ROOT}auction/1C-1N/?{HELD}"
    assert link_named(response, "Back to the start") == f"{ROOT}auction/?east={EAST}&vul=we"


def test_another_spelling_of_an_auction_is_shown_in_the_same_way(client, strong_club):
    assert client.get(f"{ROOT}tree/1c/?{HELD}&open=all").url == f"{ROOT}tree/1C/?{HELD}&open=all"
    assert client.get(f"{ROOT}auction/1c/?box=theirs").url == f"{ROOT}auction/1C/?box=theirs"


def test_the_top_of_the_tree_keeps_the_hands(client, strong_club):
    assert link_named(client.get(f"{ROOT}tree/1C/?{HELD}"), "From the top") == f"{ROOT}tree/?{HELD}"


@pytest.mark.parametrize(
    "path", ["?", "/?", "/auction/1c?", "/tree/1c/?", "/branch/1C/?", "/go/?q=1C&", "/bid-out/?"]
)
def test_a_share_link_opens_through_every_redirect_even_without_cookies(db, path):
    link = ShareLink.objects.create(notebook=NotebookFactory(slug="ours"), label="Coach")
    url = f"/s/ours{path}vul=we&key={link.token}"
    while (response := Client().get(url)).status_code in (301, 302):
        url = response["Location"]
    assert response.status_code == 200
    assert parse_qs(urlsplit(url).query) == {"vul": ["we"], "key": [link.token]}


def way_back(response):
    return parse_qs(urlsplit(link_named(response, "Sign in")).query)["next"][0]


def test_signing_in_returns_to_the_same_hands(client, strong_club):
    address = f"{ROOT}auction/1C/?{HELD}"
    assert way_back(client.get(address)) == address


def test_signing_in_after_a_refused_form_returns_to_its_page(client, strong_club):
    page = f"http://testserver{ROOT}members/"
    assert way_back(client.post(f"{ROOT}shares/", headers={"Referer": page})) == page
