import json
import re
from html import unescape
from io import StringIO
from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from conventions.formats.boards import read_boards
from conventions.notation import read_hand
from explorer.models import Notebook, ShareLink
from tests.factories import NoteFactory
from tests.pages import text_of

OURS = """```bids
1N = Strong {hcp 15-17, balanced}
  P = Weak {hcp 0-7}
  (2H) = Our guess
    3N = Game over hearts {hcp 10+}
      P = Content {any}
P = Nothing {any}
```"""
THEIRS = """```bids
1S = Zebra spades {S 5+, hcp 11+}
P = Nothing {any}

(1N)-
2H = Zebra hearts {H 6+}
P = Nothing {any}
```"""
RELAY = "```bids\n1C = Strong {hcp 16+}\n  #USE relay\n```"
# 16 HCP opposite 13, both flat with no major fit: 3NT. North has six hearts.
WEST, NORTH = "AK3.A32.KJ32.J32", "T9.QJT987.T9.T98"
EAST, SOUTH = "Q42.K4.AQ54.Q654", "J8765.65.876.AK7"
PAIR = f"west={WEST}&east={EAST}"
TABLE = f"{PAIR}&north={NORTH}&south={SOUTH}&them=theirs"


@pytest.fixture(autouse=True)
def systems(db):
    for slug, body in (("ours", OURS), ("theirs", THEIRS), ("relay", RELAY)):
        NoteFactory(notebook__slug=slug, notebook__public=True, body=body)
    NoteFactory(notebook__slug="hidden", notebook__name="Zebra club", body=THEIRS)


def link(response, pattern):
    return unescape(re.search(pattern, response.text)[1])


def calls_at(response):
    return response.request["PATH_INFO"].split("/")[4]


def test_a_suggestion_is_labelled_and_one_tap_makes_it(client):
    page = client.get(f"/s/ours/auction/1N/?{PAIR}")
    assert "3NT Suggestion for East An estimate, not an agreement" in text_of(page)
    after = client.get(link(page, r'id="suggestion" href="(.*?)"'))
    assert calls_at(after) == "1N-3N"
    assert "Suggestions, not agreements: 3NT" in text_of(after)
    assert 'class="error"' not in after.text
    assert "no agreement for 3NT" not in text_of(after)
    assert "no agreement for 2NT" in text_of(client.get(f"/s/ours/auction/1N-2N/?{PAIR}"))


def test_the_json_suggests_only_where_the_notes_give_no_bid(client):
    found = client.get(f"/api/ours/auction/1N/?hand={EAST}").json()
    assert (found["bid"], found["suggestion"]["call"]) == (None, "3N")
    assert found["suggestion"].keys() == {"call", "why"}
    assert client.get(f"/api/ours/auction/?hand={WEST}").json()["suggestion"] is None
    assert client.get("/api/ours/auction/1N/").json()["suggestion"] is None


def test_a_suggested_call_that_misses_its_condition_is_no_mistake(client):
    eight = "J42.Q54.Q54.K654"  # One too many for the agreed pass, and far too flat to go on.
    address = f"1N-P/?east={eight}"
    assert 'class="error"' not in client.get(f"/s/ours/auction/{address}").text
    assert client.get(f"/s/ours/deal/{address}").status_code == 302
    assert "does not fit" in text_of(client.get(f"/s/ours/auction/1N-P/?east={EAST}"))


def test_bidding_out_ends_in_a_contract_unless_it_is_by_the_notes_only(client):
    assert calls_at(client.get(f"/s/ours/bid-out/?{PAIR}", follow=True)) == "1N-3N-P"
    assert calls_at(client.get(f"/s/ours/bid-out/?{PAIR}&by=notes", follow=True)) == "1N"
    page = client.get(f"/s/relay/bid-out/?{PAIR}", follow=True)
    assert re.search(r"The auction is over.* 3NT by", text_of(page))
    assert 'class="error"' not in page.text


def test_a_relayer_with_no_hand_asks_but_places_no_contract(client):
    asked = calls_at(client.get(f"/s/relay/bid-out/1C/?east={EAST}", follow=True))
    assert asked.count("-") > 2
    assert not client.get(f"/api/relay/auction/{asked}/").json()["finished"]


def test_their_system_explains_their_calls(client):
    def meaning(query):
        return client.get(f"/api/ours/auction/1N-(2H)/{query}").json()["calls"][1]["meaning"]

    assert (meaning(""), meaning("?them=theirs")) == ("Our guess", "Zebra hearts")
    assert meaning("?them=relay") is None
    for page in ("auction/1N-(2H)", "tree/1N"):
        assert "Zebra hearts" in client.get(f"/s/ours/{page}/?them=theirs").text


def test_opponents_with_hands_answer_a_click_and_bid_it_out(client):
    start = client.get(f"/s/ours/auction/?{TABLE}")
    page = client.get(link(start, r'class="make chosen" href="(.*?)"'), follow=True)
    assert calls_at(page) == "1N-(2H)"
    assert urlsplit(link(page, r'id="undo" href="(.*?)"')).path == "/s/ours/auction/"
    ended = client.get(f"/s/ours/bid-out/?{TABLE}", follow=True)
    assert calls_at(ended) == "1N-(2H)-3N-P"
    assert "North would call 2♥ here" in text_of(client.get(f"/s/ours/auction/1N/?{TABLE}"))


def test_they_interrupt_a_click_that_makes_several_calls(client):
    assert calls_at(client.get(f"/s/ours/reply/1N-3N/?{TABLE}&since=0", follow=True)) == "1N-(2H)"


def test_a_deal_gives_opponents_with_a_system_hands_that_fit(client):
    dealt = parse_qs(urlsplit(client.get("/s/ours/deal/1N-(2H)/?them=theirs").url).query)
    assert dealt.keys() == {"west", "north", "east", "south", "them"}
    assert read_hand(dealt["north"][0]).shape.hearts >= 6
    assert "north" not in client.get("/s/ours/deal/1N/").url


def test_their_system_travels_in_every_link_and_form(client):
    page = client.get(f"/s/ours/auction/1N-(2H)/?{TABLE}").text
    links = re.findall(r'href="(/s/ours/(?!notes|examples|export)\w+/[^"]+)"', page)
    assert [url for url in links if "them=theirs" not in url] == []
    forms = re.findall(r'<form[^>]*action="/s/ours/.*?</form>', page, re.DOTALL)
    assert len(forms) == 3
    assert all('name="them" value="theirs"' in form for form in forms)
    refused = client.get("/s/ours/go/?q=1N-1C&them=theirs")
    assert 'name="them" value="theirs"' in refused.text


def test_four_hands_must_be_one_deal(client):
    response = client.get(f"/s/ours/auction/?{PAIR}&north={WEST}")
    assert response.status_code == 400
    assert "West and North clash" in text_of(response)


@pytest.mark.parametrize("address", ["/s/ours/auction/1N-(2H)/", "/api/ours/auction/1N-(2H)/"])
def test_a_private_system_is_refused_as_one_that_does_not_exist(client, address):
    private, missing = (client.get(f"{address}?them={slug}") for slug in ("hidden", "nosuch"))
    assert private.status_code == missing.status_code == 404
    assert "you can read no such system" in private.text
    assert private.text.replace("hidden", "nosuch") == missing.text.replace("hidden", "nosuch")


def test_a_share_link_opens_their_system_and_its_key_is_in_no_link(client):
    key = ShareLink.objects.create(notebook=Notebook.objects.get(slug="hidden"), label="A").token
    client.get(f"/s/hidden/auction/?key={key}")
    page = client.get("/s/ours/auction/1N-(2H)/?them=hidden")
    assert "Zebra hearts" in page.text
    assert key not in page.text
    assert "private" in page["Cache-Control"]
    for whole in ("export/html", "print"):
        client.get(f"/s/ours/{whole}/?them=hidden")
        assert b"them=hidden" not in Client().get(f"/s/ours/{whole}/").content
    assert "Zebra club" not in Client().get("/s/ours/opponents/").text


def test_our_share_link_is_remembered_when_their_system_is_private_too(client):
    ours, theirs = (NoteFactory().notebook for _ in range(2))
    keys = [ShareLink.objects.create(notebook=each, label="A").token for each in (ours, theirs)]
    client.get(f"/s/{theirs.slug}/auction/?key={keys[1]}")
    client.get(f"/s/{ours.slug}/auction/?them={theirs.slug}&key={keys[0]}")
    assert client.get(f"/s/{ours.slug}/auction/").status_code == 200


@pytest.fixture
def bid(tmp_path):
    def run(*options, hands=f"{WEST} {NORTH} {EAST} {SOUTH}"):
        file, out = tmp_path / "deals.pbn", StringIO()
        file.write_text(f'[Board "4"]\n[Dealer "W"]\n[Deal "W:{hands}"]\n')
        call_command("bid", "ours", file, "--seats", "ew", *options, stdout=out)
        return out.getvalue()

    return run


def test_the_command_prints_pbn_that_labels_its_suggestions(bid):
    pbn = bid()
    assert '[Declarer "W"]\n[Contract "3NT"]' in pbn
    assert 'agreements: call 3 (3N); 1 pass}\n[Auction "W"]\n1NT Pass 3NT Pass\nPass Pass\n' in pbn
    (board,) = read_boards(pbn).boards
    assert (board.number, len(board.vulnerable), len(board.calls)) == (4, 4, 6)


def test_the_command_lets_opponents_bid(bid):
    (board,) = json.loads(bid("--opponents", "theirs", "--json"))
    assert board["calls"] == ["1N", "2H", "3N", "P", "P", "P"]
    assert (board["suggested"], board["seats"], board["verdict"]) == ([3, 5], "EW", "within")


def test_the_command_names_the_hands_that_it_lacks(bid, capsys):
    ours_only = f"{WEST} - {EAST} -"
    assert '[Contract "3NT"]' in bid(hands=ours_only)
    with pytest.raises(CommandError, match="No board could be bid"):
        bid("--opponents", "theirs", hands=ours_only)
    assert "Board 4 is not bid: it has no hand for North or South." in capsys.readouterr().err
