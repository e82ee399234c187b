"""Which contract: the wait for figures, and what solving costs other visitors."""

import gzip
import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

from conventions.deals.forecast import forecast
from conventions.notation import read_auction
from tests.bench.relay import prefixes
from tests.bench.tools import megabytes, report, serving, spread, timed
from tests.systems import bundled

AUCTIONS = [
    "strong-club/contract/1C-1N-2C-2D-2H-2N-3C-3D/?west=AK2.AJ32.AK2.K32",
    "strong-club/contract/1C-1H/",
    "wbridge5/contract/1S-2S/",
    "wbridge5/contract/1N-2C-2H/",
    "gerber/contract/1N-4C/",
]


def batch(visitor, path):
    """Asks as the panel does. Returns the next batch's path, or None at the end of the run."""
    page = gzip.decompress(
        visitor.send(path, headers={"HX-Trigger": "contract-next"}).body
    ).decode()
    if "Chance to make" not in page:
        raise RuntimeError(f"{path} gave no figures")
    onward = re.search(r'id="contract-next" hidden hx-get="([^"]*)"', page)
    return onward and html.unescape(onward[1])


def whole_run(visitor, path):
    while path := batch(visitor, path):
        time.sleep(0.06)


def estimate():
    system = bundled("wbridge5")
    slugs = ["1S-2S", "1N-2C-2H", "1N-(2H)", "1S-(2H)-2S-(3H)", "(1H)-1S-(2H)-2S", "(3S)-X"]
    forecast(system, read_auction("1N"), {})
    times = [
        timed(forecast, system, read_auction(slug), {}, them)
        for slug in slugs
        for them in (None, system)
    ]
    report("The estimate, with no solver", f"{spread(times)}, worst {max(times):.0f}", "1 s")


def run(options):
    estimate()
    first, *others = (f"/s/{auction}" for auction in AUCTIONS)
    with serving() as server, ThreadPoolExecutor(1) as pool:
        solving, clicking = server.visitor(), server.visitor()
        clicks = [f"/s/strong-club/auction/{slug}/" for slug in prefixes(3000, seed=5)]
        clicking.get(clicks.pop())
        alone = [timed(clicking.get, clicks.pop()) for _ in range(100)]
        before = megabytes(server)
        report("First contract figures, cold", f"{timed(batch, solving, first):.0f} ms", "2 s")
        worst = max(timed(batch, solving, path) for path in others)
        report("First contract figures, worst of four more auctions", f"{worst:.0f} ms", "2 s")
        running, meanwhile = pool.submit(timed, whole_run, solving, first), []
        while not running.done() and clicks:
            meanwhile.append(timed(clicking.get, clicks.pop()))
            time.sleep(0.02)
        report("A run of 200 deals", f"{running.result() / 1000:.1f} s")
        report("Another visitor's click, solver idle", spread(alone))
        report("Another visitor's click, solver running", spread(meanwhile))
        report("Memory, before and after solving", f"{before:.0f} MB, {megabytes(server):.0f} MB")
