"""The decoder, and dealing."""

from contextlib import suppress

import numpy as np

from conventions.auction import WEST, Auction
from conventions.bidding import Bidding
from conventions.deals.dealing import NoFit, deal_pairs, full_deals
from conventions.deals.estimates import estimates
from conventions.deals.table import Table
from conventions.notation import read_auction
from conventions.system.seats import have_called
from tests.bench.relay import prefixes
from tests.bench.tools import report, serving, spread, timed
from tests.systems import bundled


def contested_auctions(system, count):
    """Whole auctions in which the opponents called, from random deals."""
    rng, table = np.random.default_rng(2), Table(system, system)
    while count:
        (hands,) = full_deals(system, Auction(), {}, rng, 1)
        auction = table.bid_on(Bidding(WEST), hands).bidding.seen_by(WEST)
        if have_called(auction):
            count -= 1
            yield auction


def contested():
    system, rng = bundled("wbridge5"), np.random.default_rng(1)
    auctions = list(contested_auctions(system, 50))

    def deal(auction, them, counts):
        with suppress(NoFit):
            counts.append(len(full_deals(system, auction, {}, rng, 16, them)))

    for name, them in (("no system named", None), ("their system named", system)):
        counts = []
        times = [timed(deal, auction, them, counts) for auction in auctions]
        report(f"16 contested deals, {name}", f"{spread(times)}, worst {max(times):.0f}", "1 s")
        found = f"{counts.count(16)}, {len(counts) - counts.count(16)}, {len(times) - len(counts)}"
        report("  Auctions with all 16, fewer and none", found)
        times = [timed(estimates, system.position(a.through(3)), {}, them) for a in auctions]
        report("  Estimated odds after three calls", spread(times))


def run(options):
    contested()
    system, rng, openers, times = bundled("strong-club"), np.random.default_rng(1), {}, []

    def deal(slug):
        with suppress(NoFit):
            openers[slug] = deal_pairs(system, read_auction(slug), {}, rng, 1)[0][WEST]

    deal("1C")
    times = [timed(deal, slug) for slug in prefixes(1000, seed=3)]
    report("A deal for a relay node", f"{spread(times)}, worst {max(times):.0f}", "under 50 ms")
    with serving() as server:
        visitor = server.visitor()
        paths = [f"/s/strong-club/auction/{slug}/?west={hand}" for slug, hand in openers.items()]
        visitor.get(paths.pop(0))
        times = [timed(visitor.get, path) for path in paths]
        report("A click with the decoder on", spread(times), "25 ms, 100 ms")
