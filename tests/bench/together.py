"""A pair bids a set in two browsers, and visitors click, while a hundred other tables wait."""

import random
import re
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from itertools import count, islice
from threading import Event

from playwright.sync_api import sync_playwright

from conventions.auction import SOUTH
from conventions.bidding import Bidding
from conventions.board import NORTH_SOUTH, Board, usual_dealer, usual_vulnerable
from conventions.deals.table import Table
from conventions.formats.pbn import write_pbn
from conventions.together.aiming import OUR_RELAY
from tests.bench.load import VISITORS, clicked_paths, one_round, warm_server
from tests.bench.tools import databases, report, spread, timed
from tests.browser.tools import PHONE
from tests.solved import deal
from tests.systems import bundled

TABLES, BOARDS = 100, 12
OURS, THEIRS = "strong-club", "wbridge5"
START = f"/s/{OURS}/table/"


def open_pages(server, admin):
    """Both players of a new table, each with the address and the pace of their page's requests."""
    own = admin.submit(START, source="random", count=8, partner="link")
    link = re.search(r'link" value="http://[^/]*([^"]*)"', admin.text(own))[1]
    one, other = server.visitor(), server.visitor()
    one.cookies = admin.cookies
    other.submit(link)
    for player, seat in ((one, own), (other, link)):
        watch = re.search(r'(?s)every (\d+)ms.*?hx-get="([^"]*)"', player.text(f"{seat}1/"))
        yield player, unescape(watch[2]), int(watch[1]) / 1000


def keep_asking(player, watch, seconds, stopping):
    """As a page does, which skips the ticks of its clock while a request is out."""
    start = time.monotonic() + random.uniform(0, seconds)
    while not stopping.wait((start - time.monotonic()) % seconds):
        if (status := player.send(watch, headers={"HX-Request": "true"}).status) != 204:
            raise RuntimeError(f"A waiting table was answered {status}.")


@contextmanager
def waiting_tables(server, admin):
    pages, stopping = [page for _ in range(TABLES) for page in open_pages(server, admin)], Event()
    with ThreadPoolExecutor(len(pages)) as pool:
        jobs = [pool.submit(keep_asking, *page, stopping) for page in pages]
        try:
            yield
        finally:
            stopping.set()
    for job in jobs:
        job.result()


def bid_boards():
    """Seeded deals that are North-South's, as the two systems bid them."""
    table, boards = Table(bundled(OURS), bundled(THEIRS)), []
    ours = (d for d in map(deal, count()) if sum(d[seat].hcp for seat in NORTH_SOUTH) >= 22)
    for number, hands in enumerate(islice(ours, BOARDS), 1):
        start = Bidding(usual_dealer(number), usual_vulnerable(number))
        calls = table.bid_on(start, hands).bidding.calls
        boards.append(Board(number, start.dealer, start.vulnerable, hands, calls))
    return boards


def sit_down(server, browser, boards):
    """A page for each seat."""
    south, north = (browser.new_context(viewport=PHONE).new_page() for _ in range(2))
    south.goto(f"{server.url}{START}?them={THEIRS}")
    south.get_by_role("radio", name="A file").check()
    upload = {"name": "set.pbn", "mimeType": "text/plain", "buffer": write_pbn(boards, "Bench")}
    south.locator("[type=file]").set_input_files(upload)
    south.get_by_role("button", name="Deal the boards").click()
    north.goto(south.get_by_label("Partner’s link").input_value())
    north.get_by_role("button", name="Take your seat").click()
    south.get_by_text(f"You sit {SOUTH}").wait_for()
    return {SOUTH: south, SOUTH.partner: north}


def until_shown(page, selector):
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)


def play(pages, board, rng):
    """The milliseconds from each tap until partner sees it, and from the last until the result."""
    for page in pages.values():
        page.goto(re.match(r".*/table/[^/]+/", page.url)[0] + f"{board.number}/")
    turns = [(board.dealer.after(index), call) for index, call in enumerate(board.calls)]
    ours = [turn for turn in turns if turn[0] in pages]
    seen = []
    for seat, call in ours:
        time.sleep(rng.uniform(0, 1.5))  # So that calls fall anywhere between two requests.
        began = time.perf_counter()
        pages[seat].locator(f"button[value='{call.slug}']").dispatch_event("click")
        if len(seen) == len(ours) - 1:
            until_shown(pages[seat], "#result-title")
            result = 1000 * (time.perf_counter() - began)
        until_shown(pages[seat.partner], "form.ask, #result-title")
        seen.append(1000 * (time.perf_counter() - began))
    return seen, result


def with_worst(times):
    return f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"


def time_a_pair(name, server, boards):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages, rng = sit_down(server, browser, boards), random.Random(0)
        played = [play(pages, board, rng) for board in boards]
    seen = [took for times, _ in played for took in times]
    report(f"{name}: partner sees a call, over {len(seen)}", with_worst(seen), "2 s")
    report(f"{name}: a board's result", with_worst([result for _, result in played]), "1 s")


def time_dealing(admin):
    for label, choices in {
        "random boards": {"source": "random"},
        "slam-going boards": {"source": "slam"},
        "boards for the relay": {"source": "note", "note": OUR_RELAY},
        "boards over their 1NT": {"source": "position", "calls": "(1N)"},
    }.items():
        form = {"count": 32, "partner": "link", "them": THEIRS, **choices}
        took = timed(lambda form=form: admin.submit(START, **form))
        report(f"Dealing 32 {label}", f"{took:.0f} ms")


def run(options):
    paths, boards = clicked_paths(), bid_boards()
    for name, url in databases(options):
        with warm_server(url, paths) as (server, admin):
            if not url:
                time_dealing(admin)
            with waiting_tables(server, admin):
                clicks, _ = one_round(server, [], paths, seed=0, pause=1)
                report(f"{name}: clicks of {VISITORS} visitors", spread(clicks), "p99 250 ms")
                time_a_pair(name, server, boards)
