"""What repeats is drawn once, and only where it is the same."""

import re
from html import unescape

from conventions.call import BIDS
from tests.factories import NoteFactory


def words(response):
    html = response.text.partition("<main")[2].replace("</span><span>", " ")
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def sheet_of(client, *tables, page="tree/?open=all"):
    body = "\n".join(f"```bids\n{table}\n```" for table in tables)
    note = NoteFactory(notebook__public=True, body=body)
    return client.get(f"/s/{note.notebook.slug}/{page}")


def test_the_relay_is_given_once_from_the_top(client, strong_club, monkeypatch):
    # However little is left for comparing tables.
    monkeypatch.setattr("explorer.pages.sheet_lines.MOST_TABLES_COMPARED", 0)
    response = client.get("/s/strong-club/tree/?open=all")
    text = words(response)
    assert text.count("1=5=3=4") == 1
    assert "as after 1♣" in text
    cut = re.findall(r'class="sheet-more" href="/s/strong-club/tree/([^/]*)/', response.text)
    assert any("(" in slug for slug in cut)
    assert not [slug for slug in cut if re.fullmatch(r"1C(?!-1D)(-\d\w)*", slug)]
    assert set(re.findall(r'href="#(after[^"]*)"', response.text)) <= set(
        re.findall(r'id="([^"]*)"', response.text)
    )


def test_a_table_that_differs_only_deep_down_is_not_called_the_same(client, db):
    answers = "\n  2C = Ask\n    2D = {}\n  2H = Hearts\n  2S = Spades\n  2N = Invites"
    tables = [f"{bid} = Opens{answers.format(no)}" for bid, no in
              (("1C", "None"), ("1D", "None"), ("1H", "Five"))]  # fmt: skip
    text = words(sheet_of(client, *tables))
    assert "1♦ Opens as after 1♣ 1♥ Opens as after 1♣, except: 2♣ Ask 2♦ Five" in text


def test_a_passed_hand_has_its_own_agreements_drawn(client, db):
    common = "P = Nothing\n1H = Hearts\n  1S = Spades\n  1N = Forcing\n  2H = Raise"
    seats = "#SEAT 12\n1H-\n2C = Clubs\n2D = Diamonds", "#SEAT 34\n1H-\n2C = Drury"
    text = words(sheet_of(client, common, *seats))
    assert "as after 1♥, within the limits of the pass, without 2♦, except: 2♣ Drury" in text


def test_the_openings_share_the_room(client, db, monkeypatch):
    monkeypatch.setattr("explorer.pages.crib_sheet.MOST_TABLE_CALLS", 7)
    answers = "\n  2C = {0} first\n    3C = {0} deep\n  2D = {0} second\n    3C = {0} deeper"
    tables = [f"{bid} = Opens{answers.format(bid[1])}" for bid in ("1C", "1D")]
    text = words(sheet_of(client, *tables, "P = Nothing"))
    assert "C second" in text
    assert "D second" in text
    assert "deep" not in text
    assert "no room for what follows 5 calls" in text


def test_our_own_third_round_comes_before_competition(client, db, monkeypatch):
    monkeypatch.setattr("explorer.pages.crib_sheet.MOST_TABLE_CALLS", 5)
    theirs = "1C = Opens\n  (1D)\n    X = Contested"
    ours = "1C-\n1H = Answer\n  1S = Rebid\n    2C = Constructive"
    text = words(sheet_of(client, theirs, ours))
    assert "Constructive" in text
    assert "Contested" not in text


def test_the_longest_table_is_cut_short(client, db):
    rows = [f"{' ' * n}{bid.slug} = Step {n}" for n, bid in enumerate(BIDS)]
    assert "no room for what follows 1 call," in words(sheet_of(client, "\n".join(rows)))


def test_a_relay_below_another_is_printed_only_on_its_own_sheet(client, db):
    tables = "1C = Strong\n  #USE relay", "1C-1D-\n1H = Stronger\n  #USE relay"
    text = words(sheet_of(client, *tables, page="print/"))
    first = text.rpartition("After 1♣, to exact shape")[2].partition("Crib sheet")[0]
    assert "see the sheet for 1♣ 1♦ 1♥" in first
    assert "asks, after 1♣ 1♦" not in first
