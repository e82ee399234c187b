"""The bundled relays: in process, through the server, and on the command line."""

import gzip
import random
import re
import statistics
import subprocess

import numpy as np

from conventions.notation import read_auction
from conventions.relay import relays_in
from conventions.tables import compile_system
from explorer.notebooks.bundled import bundled_systems
from tests.bench.tools import megabytes, report, serving, spread, timed
from tests.hands import random_hand
from tests.relays import STANDARD
from tests.servers import MANAGE
from tests.systems import bundled


def tellers_hands(slug, mounted, count, seed):
    """Seeded hands that fit the teller's calls before the relay."""
    position = bundled(slug).position(mounted.auction)
    shown = position.inference(position.enquiry.teller)
    batch = shown.sample(np.random.default_rng(seed), count, None)
    return [batch.hand(index) for index in range(len(batch))]


def prefixes(count, mounted=STANDARD, hands=None, seed=1):
    """Different random prefixes of seeded hands' auctions, each with its hand."""
    rng, found = random.Random(seed), {}
    while len(found) < count:
        hand = rng.choice(hands) if hands else random_hand(rng)
        calls = mounted.relay.bid_out(hand).calls
        found[mounted.after(calls[: rng.randint(0, len(calls))]).slug] = hand
    return found


def next_calls(system, auction):
    position = system.position(auction)
    return [(option.meaning, position.chance(*option.readings)) for option in position.options]


def in_process(system, slugs):
    next_calls(system, read_auction(slugs[0]))
    times = [timed(next_calls, system, read_auction(slug)) for slug in slugs]
    report("  All next calls with meanings and odds, in process", spread(times), "1.5 ms, 20 ms")


def after_an_edit(slug, mounted):
    """Every relay is read and built again, and the first answers are worked out."""
    (notes,) = [system.notes for system in bundled_systems() if system.slug == slug]
    edited = f"```relay\n// After {mounted.auction.slug}\n"
    texts = [(note.slug, note.body.replace("```relay\n", edited)) for note in notes]
    took = timed(lambda: next_calls(compile_system(texts)[0], mounted.auction))
    report("  Ready again after an edit to its definition", f"{took / 1000:.2f} s", "1 s")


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
    report(f"First page with its {len(assets)} assets", f"{size / 1000:.0f} KB compressed", "45 KB")


def command_line(slug, mounted, hands):
    lines = "".join(f"{hand}\n" for hand in hands).encode()
    command = [*MANAGE, "relay", "--system", slug, "--after", mounted.auction.slug, "-"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    took = timed(lambda: subprocess.run(command, input=lines, check=True, **quiet))
    report(
        f"  manage.py relay, {len(hands):,} hands with start-up",
        f"{len(hands) / took * 1000:,.0f} a second",
        "10,000",
    )


def one_relay(server, slug, mounted):
    report(f"{slug}, after {mounted.auction.slug}", "")
    hands = tellers_hands(slug, mounted, 50_000, seed=2)
    slugs = list(prefixes(1000, mounted, hands))
    in_process(bundled(slug), slugs)
    clicks(server.visitor(), [f"/s/{slug}/auction/{each}/" for each in slugs], "  One click")
    command_line(slug, mounted, hands)
    after_an_edit(slug, mounted)


def run(options):
    with serving() as server:
        for system in bundled_systems():
            for mounted in relays_in(bundled(system.slug)):
                one_relay(server, system.slug, mounted)
    with serving() as server:
        visitor = server.visitor()
        first_page(visitor)
        for slug in prefixes(10_000):
            visitor.get(f"/s/strong-club/auction/{slug}/")
        report(
            "Server memory after 10,000 different nodes", f"{megabytes(server):.0f} MB", "150 MB"
        )
