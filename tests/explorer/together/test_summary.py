from contextlib import nullcontext
from dataclasses import replace

import pytest
from endplay.parsers import pbn

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.formats.boards import read_boards
from conventions.formats.encoding import decoded
from explorer.models import TableSeat
from explorer.together import finished
from tests.pages import text_of
from tests.together import HANDS, Player, bid, calls, dealt, small_system, table_in

TURNED = {seat.after(): hand for seat, hand in HANDS.items()}  # North has the strong notrump.
UNBID = {WEST: "AKQJT98765432...", NORTH: ".AKQJT98765432..", EAST: "..AKQJT98765432."}
UNBID[SOUTH] = "...AKQJT98765432"
AWKWARD = (
    'Zażółć ♠ } {\n\n[Board "9"]\n% x\n; y\nmd|1SAKQ,,,|\n"a" \\\n'
    "https://www.bridgebase.com/tools/handviewer.html?n=sakq\n" + "long " * 100
)


@pytest.fixture
def pair(db):
    """North and South have bid three boards of four. South forgot Stayman on the second."""
    board = dealt(NORTH, vulnerable=(NORTH, SOUTH), hands=TURNED)
    deals = [board, board, board, dealt(NORTH, hands=UNBID)]
    players = [Player(place) for place in table_in(small_system(), deals, (NORTH, SOUTH))]
    name(NORTH, "Ann")
    name(SOUTH, "Łukasz")
    for number, auction in enumerate(["1N 2C 2S 4S P", "1N 3N P", "P P", "7H"], 1):
        bid(players, auction, number)
    return players


def name(seat, text):
    TableSeat.objects.filter(direction=seat).update(guest_name=text)


def download(player):
    return decoded(player.client.get(f"{player.url}pbn/").content, "set.pbn")


def test_the_summary_has_a_row_for_each_finished_board(pair, monkeypatch):
    page = pair[0].client.get(pair[0].url)
    rows = page.context["summary"].rows
    assert [str(row.contract) for row in rows] == ["4♠ by North", "3NT by North", "None"]
    assert [row.departed for row in rows] == [[], ["Łukasz"], ["You"]]
    # With 27 points, passing out misses a vulnerable game.
    assert rows[2].outcome.best.declarer in (NORTH, SOUTH)
    assert rows[2].outcome.imps_lost > 7
    assert "Good contracts: ≈2 of 3" in text_of(page)
    assert page.context["summary"].departures == [("You", 1), ("Łukasz", 1)]
    assert "7♥" not in text_of(page)

    pair[0].client.get(pair[0].url)  # The first look stored the scores, and this one reads them.
    for work in ("marks_of", "placing_of"):
        monkeypatch.setattr(finished, work, None)
    assert "Ann: 1 departure" in text_of(pair[1].client.get(pair[1].url))


def test_an_open_summary_has_every_board_solved(pair, monkeypatch):
    """With a solver by which every contract takes nine tricks."""
    monkeypatch.setattr("conventions.deals.trial.solver", lambda: nullcontext(lambda *_: 9))
    north, asks = pair[0], f"{pair[0].url}summary/"
    page = north.client.get(north.url).text
    for _ in range(20):
        if asks in page:
            page = north.client.get(asks, headers={"HX-Request": "true"}).text
    assert asks not in page
    assert "≈" not in page
    # 3NT scores 600 and 4♠ loses 100. A swing of 700 is 12 IMPs, and so is one of 600.
    rows = north.client.get(north.url).context["summary"].rows
    assert [row.outcome.imps_lost for row in rows] == [12, 0, 12]


def test_a_files_boards_keep_their_numbers(db):
    pair = [Player(p) for p in table_in(small_system(), [replace(dealt(), number_in_file=46)])]
    assert "the file’s 46" in pair[0].page()
    bid(pair, "1N P")
    assert [board.number for board in read_boards(download(pair[0])).boards] == [46]


def test_the_file_has_the_finished_boards_and_a_review_of_it_agrees(pair):
    text = download(pair[1])
    boards, corrupt = read_boards(text)
    assert ([board.number for board in boards], corrupt) == ([1, 2, 3], [])
    assert "AKQJT98765432" not in text
    first = boards[0]
    assert {seat: str(hand) for seat, hand in first.hands.items()} == TURNED
    assert first.calls == calls("1N P 2C P 2S P 4S P P P")
    assert (first.dealer, first.vulnerable) == (NORTH, {NORTH, SOUTH})
    assert first.players == {NORTH: "Ann", SOUTH: "Łukasz"}
    assert list(first.alerts) == [2]
    assert first.alerts[2].startswith("Stayman")
    url = f"/s/{pair[0].place.table.notebook.slug}/review/"
    sheets = pair[0].client.post(url, {"text": text, "player": "Ann"}).context["sheets"]
    assert [sheet.review.verdict for sheet in sheets] == ["within", "left", "left"]
    assert "South called 3NT. The system calls 2♣" in sheets[1].review.finding


def test_comments_and_names_stay_text_in_both_readers(pair):
    pair[1].post("1/comments/", {"text": AWKWARD})
    for awkward in ('a"]{ ”] \\', "#", "##x"):
        name(NORTH, awkward)
        text = download(pair[0])
        boards, corrupt = read_boards(text)
        assert ([len(board.calls) for board in boards], corrupt) == ([10, 6, 4], [])
        theirs = pbn.loads(text)
        assert [len(board.auction) for board in theirs] == [10, 6, 4]
    assert theirs[0].auction[2].announcement.startswith("Stayman")
    assert (theirs[0].contract.level, theirs[0].contract.declarer.name) == (4, "north")
    assert theirs[2].contract.is_passout()
    assert '{Łukasz: Zażółć ♠ ) (}\n{[Board "9"]}\n{% x}\n{; y}' in text
    assert text.count("long") == 100
    assert max(len(line.encode()) for line in text.splitlines()) <= 255


def test_there_is_no_file_before_a_board_is_finished(db):
    west = Player(table_in(small_system())[0])
    page = west.client.get(f"{west.url}pbn/", follow=True)
    assert "nothing to download" in page.text
