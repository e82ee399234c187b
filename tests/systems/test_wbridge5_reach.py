"""Every hand has a call as opener, as responder and at opener's rebid."""

import random

import numpy as np

from conventions.auction import Auction, Vulnerability
from conventions.call import PASS, Call
from conventions.sets.batch import Batch
from conventions.system.position import NO_CALL
from conventions.tables import compile_system
from tests.hands import random_pair
from tests.systems import bundled

DEALS = 20_000
STARTS = [
    Auction((PASS,) * passes, passes % 2 == 0, vul) for passes in range(4) for vul in Vulnerability
]


def deal(count, rng):
    first, second = zip(*(random_pair(rng) for _ in range(count)), strict=True)
    return Batch.of(first), Batch.of(second)


def holes(system, auction, player, partner, rounds=3):
    """Each auction in the next `rounds` calls where a hand has no call, with one such hand."""
    ranks = system.position(auction).choose_all(player)
    for rank in np.unique(ranks):
        chosen = ranks == rank
        if rank == NO_CALL:
            yield f"{auction.slug} ({auction.vul}): {player.where(chosen).hand(0)}"
        elif rounds > 1 and (call := Call(int(rank))) != PASS:
            after = auction.then(call)
            yield from holes(system, after, partner.where(chosen), player.where(chosen), rounds - 1)


def passed_hands_only(system, start, opener, responder):
    """In third and fourth seat, the deals where responder would really have passed."""
    if len(start.calls) < 2:
        return opener, responder
    earlier = start.until(len(start.calls) - 2)
    passed = system.position(earlier).choose_all(responder) == PASS.rank
    return opener.where(passed), responder.where(passed)


def test_no_hand_is_stuck_in_the_first_three_calls_of_20000_deals():
    system, rng = bundled("wbridge5"), random.Random(5)
    each = DEALS // len(STARTS)
    found = []
    for start in STARTS:
        opener, responder = passed_hands_only(system, start, *deal(2 * each, rng))
        assert len(opener) >= each
        kept = np.arange(each)
        found += holes(system, start, opener.where(kept), responder.where(kept))
    assert found == []


def test_a_missing_rebid_is_found():
    table = "```bids\n1C = Any hand {any}\n  1D = Any hand {any}\n    1H = Hearts {H 4+}\n```"
    system, _ = compile_system([("gap", table)])
    (hole,) = holes(system, STARTS[0], *deal(50, random.Random(5)))
    assert hole.startswith("1C-1D ")
