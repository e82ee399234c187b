"""The notes that a new system starts with, and those that the manual has a new owner type."""

import re
from functools import cache

import pytest

from conventions.auction import Auction, Seat
from conventions.audit import audit_notes
from conventions.deals.bidding import bid_on
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system
from explorer.models import Notebook
from explorer.notebooks.bundled import starter_notes
from tests.factories import UserFactory
from tests.servers import ROOT

NOTES = {note.slug: note.body for note in starter_notes()}
FIRST_SYSTEM = (ROOT / "docs/first-system.md").read_text("utf-8")


@cache
def system_of(*bodies):
    system, mistakes = compile_system([(f"note-{n}", body) for n, body in enumerate(bodies)])
    assert not mistakes
    return system


def check_bidding(system, hands, calls):
    """Each of our calls in the auction is the one that its player's hand makes."""
    held = dict(zip((Seat.WEST, Seat.EAST), map(read_hand, hands), strict=False))
    auction = read_auction(calls)
    for index, call in enumerate(auction.calls):
        if auction.seat_of(index).is_ours:
            before = auction.until(index)
            assert system.bid(before, held[before.player]) == call, (hands, calls, index)


def test_the_starter_has_a_clean_audit():
    assert audit_notes(NOTES) == []


@pytest.mark.parametrize(
    ("west", "east", "calls"),
    [
        ("AQ4.KJ73.A92.Q65", "K5.Q842.KQ43.J82", "1N-2C-2H-4H-P"),
        ("AQ42.KJ73.A9.Q65", "KJ53.Q8.KQ43.982", "1N-2C-2H-3N-4S-P"),
        ("AQ4.KJ73.A92.Q65", "KJ953.Q8.KQ4.982", "1N-2H-2S-3N-4S-P"),
        ("AQ4.KJ73.A92.Q65", "J9753.82.743.982", "1N-(X)-2H-2S-P"),
        ("AQ4.KJ73.A92.K65", "K53.Q8.QJ43.9872", "1N-2N-3N-P"),
        ("AQ853.K74.KQ2.62", "K74.A83.A943.875", "1S-3S-4S-P"),
        ("AQ853.K74.KJ2.62", "K74.A83.A943.875", "1S-3S-P"),
        ("AQ853.K74.KJ2.62", "K7.A83.Q94.AJ875", "1S-2C-2N-3N-P"),
        ("AQ85.74.KJ32.K62", "K742.AQ83.Q4.Q75", "1D-1H-1S-4S-P"),
        ("A8.74.AKJ32.Q762", "K7432.Q83.Q94.85", "1D-1S-2C-2D-P"),
        ("A85.74.KJ32.KQ62", "K742.Q83.Q94.875", "1D-1S-1N-P"),
        ("AKJ52.AKJ43.A2.2", "3.Q8652.K43.J543", "1S-1N-3H-4H-P"),
        ("AKJ52.KJ43.82.72", "3.Q8652.K43.J543", "1S-1N-2H-P"),
        ("AKJ52.82.KJ43.72", "83.Q865.Q65.KJ43", "1S-1N-2D-2S-P"),
        ("AKQ.KQ74.AJ2.KJ2", "742.J83.Q943.875", "2C-2D-2N-3N-P"),
        ("AQ853.K74.KQ2.62", "K74.A83.A943.875", "1S-(2C)-3C-4S-P"),
        ("AQ853.AK4.KQJ2.6", "K742.Q83.A4.KQ75", "1S-2N-4N-5H-6S-P"),
    ],
)
def test_the_starter_bids_as_a_natural_pair_would(west, east, calls):
    check_bidding(system_of(*NOTES.values()), (west, east), calls)


def test_the_starter_follows_a_change_to_a_weak_notrump():
    system = system_of(*(body.replace("{hcp 15-17,", "{hcp 12-14,") for body in NOTES.values()))
    hands = {Seat.WEST: read_hand("K84.QJ3.A92.KJ65"), Seat.EAST: read_hand("A53.K82.KJ743.92")}
    assert bid_on(system, Auction(), hands).slug == "1N-2N-3N-P"


def test_each_step_of_the_first_system_bids_as_the_manual_says():
    typed, checked = [], 0
    for step in FIRST_SYSTEM.split("\n## "):
        typed += re.findall(r"(?s)````markdown\n(.*?)````", step)
        for hands, calls in re.findall(r"(?m)^\| (`.*`) \| (\S+) \|$", step):
            check_bidding(system_of(*typed), re.findall("`(.*?)`", hands), calls)
            checked += 1
    assert checked == FIRST_SYSTEM.count("\n| `") > 0


def test_the_first_system_has_just_the_gap_that_the_manual_names():
    typed = re.findall(r"(?s)````markdown\n(.*?)````", FIRST_SYSTEM)
    findings = audit_notes({f"note-{n}": body for n, body in enumerate(typed)})
    assert {finding.auction.slug for finding in findings} in ({"1H"}, {"1S"}, {"1H", "1S"})


def test_an_owner_starts_with_the_starter_or_with_nothing_and_is_told_what_next(db, client):
    client.force_login(UserFactory())
    assert re.search(r'name="starter"[^>]* checked', client.get("/new/").text)
    for _ in range(2):  # A double click.
        landing = client.post("/new/", {"name": "Ours", "starter": "on"}, follow=True)
        assert "Make it yours" in landing.text
    assert dict(Notebook.objects.get().notes.values_list("slug", "body")) == NOTES
    assert "is taken" in client.post("/new/", {"name": "Ours"}).text
    assert "Write your openings" in client.post("/new/", {"name": "Bare"}, follow=True).text
    assert not Notebook.objects.get(slug="bare").notes.exists()
