"""The relay: in process, through the server, and on the command line."""

import gzip
import random
import re
import statistics
import subprocess

from conventions.notation import read_auction
from conventions.relay import Relay
from conventions.tables import compile_system
from tests.bench.tools import megabytes, report, serving, spread, timed
from tests.hands import random_hand
from tests.servers import MANAGE


def prefixes(count, seed=1):
    """Different random prefixes of seeded hands' auctions, each with its hand."""
    rng, found = random.Random(seed), {}
    while len(found) < count:
        hand = random_hand(rng)
        calls = Relay().bid_out(hand).calls
        found["-".join(call.slug for call in calls[: rng.randint(1, len(calls))])] = hand
    return found


def in_process(slugs):
    system, _ = compile_system([("relay", "```bids\n1C = Strong\n  #USE relay\n```")])

    def next_calls(auction):
        position = system.position(auction)
        return [(option.meaning, position.chance(*option.readings)) for option in position.options]

    next_calls(read_auction("1C"))
    times = [timed(next_calls, read_auction(slug)) for slug in slugs]
    report("All next calls with meanings and odds, in process", spread(times), "1.5 ms, 20 ms")


def clicks(visitor, paths, measure):
    """Each click is paired with Django's login page, so both meet the same machine."""
    visitor.get("/admin/login/")
    visitor.get(paths[0].partition("/auction/")[0] + "/auction/")
    pairs = [(timed(visitor.get, path), timed(visitor.get, "/admin/login/")) for path in paths]
    times, logins = zip(*pairs, strict=True)
    login = statistics.median(logins)
    report(measure, spread(times), "p99 50 ms")
    ratio = f"{statistics.median(times) / login:.1f} times {login:.1f} ms"
    report("  against the admin login page", ratio, "4 times")


def first_page(visitor):
    page = visitor.get("/s/strong-club/auction/").body
    assets = re.findall(r'"(/static/[^"]+)"', gzip.decompress(page).decode())
    size = len(page) + sum(len(visitor.get(asset).body) for asset in assets)
    report(f"First page with its {len(assets)} assets", f"{size / 1000:.0f} KB compressed", "60 KB")


def command_line():
    rng, count = random.Random(2), 50_000
    hands = "".join(f"{random_hand(rng)}\n" for _ in range(count)).encode()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    took = timed(lambda: subprocess.run([*MANAGE, "relay", "-"], input=hands, check=True, **quiet))
    report(
        f"manage.py relay -, {count:,} hands with start-up",
        f"{count / took * 1000:,.0f} a second",
        "5,000",
    )


def run(options):
    slugs = list(prefixes(10_000))
    in_process(slugs[:1000])
    paths = [f"/s/strong-club/auction/{slug}/" for slug in slugs]
    with serving() as server:
        visitor = server.visitor()
        clicks(visitor, paths[:1000], "One click, through the server")
        first_page(visitor)
        for path in paths[1000:]:
            visitor.get(path)
        report(
            "Server memory after 10,000 different nodes", f"{megabytes(server):.0f} MB", "150 MB"
        )
    command_line()
