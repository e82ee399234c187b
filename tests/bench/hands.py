"""The decoder, and dealing."""

from contextlib import suppress

import numpy as np

from conventions.auction import WEST
from conventions.deals.dealing import NoFit, deal_pairs
from conventions.notation import read_auction
from tests.bench.relay import prefixes
from tests.bench.tools import report, serving, spread, timed
from tests.systems import bundled


def run(options):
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
