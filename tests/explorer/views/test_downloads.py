import re

import pytest
from endplay.parsers import lin, pbn
from endplay.types import Player, Vul

from conventions.auction import SEATS
from conventions.formats.boards import read_boards
from tests.factories import NotebookFactory, NoteFactory
from tests.pages import text_of

pytestmark = pytest.mark.django_db

TABLE = "```bids\n1C = Strong {hcp 16+}\n  1N = Hearts {H 5+}\n```"


@pytest.fixture(autouse=True)
def ours():
    notebook = NotebookFactory(slug="ours", public=True, name='Zoë\'s "club"]\r\n[Deal \\')
    NoteFactory(notebook=notebook, body=TABLE)


@pytest.mark.parametrize(("kind", "parser"), [("pbn", pbn), ("lin", lin)])
@pytest.mark.parametrize(
    ("calls", "vul", "dealer", "vulnerable"),
    [("1C-1N", "we", Player.west, Vul.ew), ("(P)-1C-1N", "they", Player.south, Vul.ns)],
)
def test_endplay_reads_back_deals_that_fit(client, kind, parser, calls, vul, dealer, vulnerable):
    response = client.get(f"/s/ours/deals/{calls}/?format={kind}&count=12&vul={vul}")
    assert response["Content-Disposition"] == f'attachment; filename="ours-{calls}.{kind}"'
    text = response.content.decode("latin-1")
    boards = parser.loads(text.replace("\r\n", "\n"))
    assert [board.board_num for board in boards] == list(range(1, 13))
    for theirs, own in zip(boards, read_boards(text).boards, strict=True):
        assert (theirs.dealer, theirs.vul) == (dealer, vulnerable)
        assert sum(" JQKA".find(rank) for rank in str(theirs.deal.west) if rank in "JQKA") >= 16
        assert len(theirs.deal.east.hearts) >= 5
        for seat in SEATS:
            assert theirs.deal[Player[seat.name.lower()]].to_pbn() == str(own.hands[seat])


def test_pbn_is_in_export_format_and_the_name_stays_text(client):
    lines = client.get("/s/ours/deals/1C/?count=1&west=AKQ2.A4.KJ52.A32").content.split(b"\r\n")
    tags = "Event Site Date Board West North East South Dealer Vulnerable Deal"
    tags += " Scoring Declarer Contract Result"
    assert [line.split()[0][1:].decode() for line in lines[2:-1]] == tags.split()
    assert lines[2] == b'[Event "Deals for Zo\xeb\'s \\"club\\"]  [Deal \\\\ 1C"]'
    assert lines[12].startswith(b'[Deal "W:AKQ2.A4.KJ52.A32 ')


@pytest.mark.parametrize("query", ["count=0", "count=101", "count=many", "format=dup"])
def test_a_bad_count_or_format_is_refused(client, query):
    response = client.get(f"/s/ours/deals/1C/?{query}")
    assert (response.status_code, f"“{query.split('=')[1]}”" in response.text) == (400, True)


STRONG, HEARTS, CLUBS = "AQ93.A7.K7.AJT95", "874.KQT62.Q64.Q8", "874.T62.Q64.Q864"


@pytest.mark.parametrize("page", ["deals", "deal", "contract", "auction"])
def test_a_hand_that_does_not_make_its_call_is_refused_everywhere(client, page):
    response = client.get(f"/s/ours/{page}/1C-1N/?west={STRONG}&east={CLUBS}")
    assert "After 1♣, East’s 1NT does not fit the hand" in text_of(response)
    assert response.status_code == (400 if page == "deals" else 200)


@pytest.mark.parametrize(
    ("query", "boxes"),
    [
        (f"west={STRONG}", [("west", " checked")]),
        (f"west={STRONG}&east={HEARTS}", [("west", ""), ("east", "")]),
        (f"west={STRONG}&east={CLUBS}", []),
    ],
)
def test_the_form_keeps_a_hand_only_where_it_says_so(client, query, boxes):
    page = client.get(f"/s/ours/auction/1C-1N/?{query}").text
    form = page.split('class="download"')[1].split("</form>")[0]
    assert re.findall(r'name="(west|east)" value="[^"]*"( checked)?', form) == boxes
    assert form.count("same cards on every board") == len(boxes)
