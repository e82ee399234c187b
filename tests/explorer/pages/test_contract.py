import html
import re
import subprocess
import sys

import pytest

from conventions.deals import solver
from explorer.pages.contract import ContractPanel
from explorer.views import contract

pytestmark = pytest.mark.usefixtures("strong_club")
# Thirteen top tricks in notrump.
HANDS = "west=AKQJ.AKQ.AKQ.AKQ&east=5432.432.432.432"
START = f"/s/strong-club/contract/1C-1D/?{HANDS}&vul=we"
BUTTON, NEXT = {"HX-Trigger": "contract-button"}, {"HX-Trigger": "contract-next"}


@pytest.fixture(autouse=True)
def one_deal_a_batch(monkeypatch):
    monkeypatch.setattr(contract, "BATCH_SECONDS", 0)
    monkeypatch.setattr(contract, "PAGE_SECONDS", 0)


def onward(response):
    return html.unescape(re.search(r'"(/[^"]*tally=[^"]*)"', response.text)[1])


def test_without_javascript_each_click_adds_deals(client, monkeypatch):
    monkeypatch.setattr(ContractPanel, "enough", 2)
    first = client.get(START)
    assert "1 of 200 deals" in first.text
    assert "More deals" in first.text
    assert "This is an estimate" in first.text
    assert "1/1" not in first.text
    second = client.get(onward(first))
    assert "2 of 200 deals" in second.text
    best = second.text.split('class="best"')[1].split("</tr>")[0]
    assert all(part in best for part in ("7NT", "by West", "&gt;50%", "+2220"))
    assert "This is an estimate" not in second.text


def test_the_panel_asks_for_batches_until_the_run_is_done(client, monkeypatch):
    monkeypatch.setattr(contract, "DEALS_A_RUN", 2)
    first = client.get(START, headers=BUTTON)
    assert "contract-next" in first.text
    last = client.get(onward(first), headers=NEXT)
    assert "contract-next" not in last.text
    assert "More deals" in last.text


def test_stopping_keeps_the_figures_and_solves_nothing(client):
    stopped = client.get(onward(client.get(START)) + "&stop=1", headers=BUTTON)
    assert "1 of 200 deals, stopped" in stopped.text
    assert "contract-next" not in stopped.text


@pytest.mark.parametrize(
    ("old", "new"), [("1C-1D", "1C-1D-7S"), ("east=5432", "east=6432"), ("tally=", "tally=x")]
)
def test_a_tally_counts_only_where_it_was_made(client, old, new):
    page = client.get(onward(client.get(START)).replace(old, new)).text
    assert "starts again" in page
    assert "1 of 200 deals" in page


def test_an_edit_to_the_notes_starts_the_count_again(client, strong_club):
    url, note = onward(client.get(START)), strong_club.notes.first()
    note.body += "\n\nOne more thing."
    note.save()
    assert "starts again" in client.get(url).text


def test_a_busy_solver_is_tried_again_with_the_same_tally(client):
    url = onward(client.get(START))
    with solver.solver():
        busy = client.get(url, headers=NEXT)
    assert "Trying again" in busy.text
    assert "2 of 200 deals" in client.get(onward(busy), headers=NEXT).text


@pytest.mark.parametrize("enough", [2, 1], ids=["estimated", "solved"])
def test_defending_is_ranked_with_our_own_contracts(client, monkeypatch, enough):
    monkeypatch.setattr(ContractPanel, "enough", enough)
    hands = "west=AKQ.AK32.A32.A32&east=432.654.654.7654"
    page = client.get(f"/s/strong-club/contract/1C-(7S)/?{hands}").text
    best = page.split('class="best"')[1].split("</tr>")[0]
    assert all(part in best for part in ("Defend", " X", "by North", "+"))
    assert "Chance to make or beat" in page


def test_defending_is_left_out_if_no_hands_fit_their_calls(client):
    page = client.get(f"/s/strong-club/contract/1C-(2S)/?{HANDS}").text
    assert "Defending is left out" in page
    assert "7NT" in page


def test_the_panel_says_when_there_is_nothing_to_solve(client):
    positive = "/s/strong-club/contract/1C-1N/?west=AKQJ.AKQ.AKQ.AKQ"
    assert "No deal was found" in client.get(positive).text


def test_without_the_solver_the_panel_gives_the_estimate_and_its_error(client, monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    solver._load.cache_clear()
    page = client.get(START).text
    assert all(part in page for part in ("This is an estimate", "typically out by", "make solver"))
    best = page.split('class="best"')[1].split("</tr>")[0]
    assert all(part in best for part in ("7NT", "by West", "&gt;90%"))
    assert client.get("/s/strong-club/auction/1C-1D/").status_code == 200


def test_the_site_starts_without_importing_the_solver():
    code = "import django, sys; django.setup(); import explorer.urls; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "conventions.deals.solver" in modules
    assert "endplay" not in modules
