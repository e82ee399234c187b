"""Reviewing played boards: the whole command, the page, and files at the size limit."""

import random
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from conventions.auction import EAST, SEATS, WEST, Auction
from conventions.call import PASS
from conventions.deals.bidding import bid_on
from conventions.formats.boards import MAX_BOARDS, read_boards
from conventions.hand import RANKS, Hand
from tests.bench.tools import report, serving, timed
from tests.servers import MANAGE
from tests.systems import bundled


def played(slug, count):
    """Seeded deals that East-West bid by the system, so that every call has to be checked."""
    rng, games = random.Random(1), []
    for number in range(1, count + 1):
        pack = rng.sample([(suit, rank) for suit in range(4) for rank in RANKS], 52)
        hands = [
            Hand(tuple("".join(r for s, r in pack[seat::4] if s == suit) for suit in range(4)))
            for seat in SEATS
        ]
        auction = bid_on(bundled(slug), Auction(), {WEST: hands[WEST], EAST: hands[EAST]})
        while not auction.finished:
            auction = auction.then(PASS)
        deal, calls = " ".join(map(str, hands)), " ".join(call.slug for call in auction.calls)
        games.append(f'[Board "{number}"]\n[Deal "W:{deal}"]\n[Auction "W"]\n{calls}\n\n')
    return "".join(games)


def upload(server, slug, text):
    connection = server.visitor().connection
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST", f"/s/{slug}/review/", urlencode({"text": text, "seats": "EW"}), form)
    if b"Review of 1000 boards" not in connection.getresponse().read():
        raise RuntimeError("The page did not review every board.")


def command(slug, path):
    subprocess.check_output([*MANAGE, "review", slug, path, "--json", "--seats", "EW"])


def run(options):
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        for slug in ("strong-club", "wbridge5"):
            (path := Path(folder, "set.pbn")).write_text(text := played(slug, 1000))
            took, page = timed(command, slug, path) / 1000, timed(upload, server, slug, text) / 1000
            figure = f"command {took:.1f} s, page {page:.1f} s"
            report(f"1,000 boards reviewed in {slug}", figure, "10 s")
    games = text.split("\n\n")[: MAX_BOARDS // 10]
    small, large = (timed(read_boards, "\n\n".join(games * n)) / 1000 for n in (1, 10))
    figure = f"{large:.1f} s, {large / small:.1f} times"
    report(f"Reading {MAX_BOARDS:,} boards, against a tenth of them", figure, "about 10 times")
