import random
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

from conventions.auction import EAST, WEST, Auction, Turn
from conventions.call import CALL, HEARTS
from conventions.deals.bidding import bid_on
from conventions.deals.checking import replay
from conventions.deals.dealing import NoFit, deal_pairs, full_deals
from conventions.deals.estimates import estimated_odds
from conventions.hand import RANKS
from conventions.notation import read_auction, read_hand
from conventions.relay.decoder import none_or_both, risk_of_asking, untrue_call
from conventions.sets.layouts import layouts
from conventions.sets.picture import Picture
from conventions.system.reasons import mismatch
from conventions.tables import compile_system
from tests.conventions.relay import oracle
from tests.hands import random_hand
from tests.relays import calls_of
from tests.systems import bundled

CLUB = bundled("strong-club")
SHAPE = "1C-1N-2C-2D-2H-2N-3C-3D"
CLUBS_ALONE = "1C-2D-2H-2S-2N-3D"
HEART_DENIAL = f"{SHAPE}-3H-3N-4C-4D"
# Long where responder is long, so that every hand that responder can hold can be tried.
RELAYER = read_hand("A.QJ8765.AK98.87")


def picture(slug, relayer):
    return Picture(CLUB.position(read_auction(slug)).enquiry.known, relayer)


def every_responder(relayer):
    """Each 1=5=3=4 hand, up to which low spade or diamonds it holds, with how many there are."""
    suits = []
    for length, theirs, scanned in zip((1, 5, 3, 4), relayer.holdings, (0, 1, 0, 0), strict=True):
        holdings = combinations([rank for rank in RANKS if rank not in theirs], length)
        alike = {}
        for holding in holdings:
            key = holding if scanned else tuple(rank for rank in holding if rank in "AKQJ")
            alike.setdefault(key, []).append("".join(holding))
        suits.append([(same[0], len(same)) for same in alike.values()])
    for (s, a), (h, b), (d, c), (k, e) in product(*suits):
        yield f"{s}.{h}.{d}.{k}", a * b * c * e


@pytest.mark.parametrize("slug", [SHAPE, HEART_DENIAL, f"{HEART_DENIAL}-4H-4S"])
def test_layouts_and_honour_odds_match_brute_force(slug):
    calls, counts = slug.split("-"), Counter()
    for hand, ways in every_responder(RELAYER):
        if oracle.bid_out(hand)[: len(calls)] == calls:
            counts["".join(card if card in "AKQJ." else "x" for card in hand)] += ways
    decoded = picture(slug, RELAYER)
    assert dict(layouts(decoded)) == pytest.approx(
        {k: n / counts.total() for k, n in counts.items()}
    )
    chances = [chance for _, chance in layouts(decoded)]
    assert chances == pytest.approx(sorted(chances, reverse=True))
    aces = sum(n for layout, n in counts.items() if "A" in layout.split(".")[1])
    assert decoded.honours(HEARTS)["A"] == pytest.approx(aces / counts.total())


@pytest.mark.parametrize(
    ("relayer", "said"),
    [
        ("AKQ2.A4.KJ52.832", "You hold the ♥A"),
        ("AKQ2.J4.AKJ5.A32", "must have both the ♥A and the ♥K"),  # One king is all that is left.
        ("AKQ2.J4.AKJ5.832", "do not settle"),
    ],
)
def test_none_or_both_is_settled_where_the_cards_allow(relayer, said):
    position = CLUB.position(read_auction(HEART_DENIAL))
    (doubt,) = none_or_both(position, picture(HEART_DENIAL, read_hand(relayer)))
    assert said in str(doubt)


def test_the_first_call_that_cannot_be_true_is_named():
    relayer = read_hand("AK32.AK.AK32.K32")  # Only the ♣A is missing.
    position = CLUB.position(read_auction(HEART_DENIAL))
    assert untrue_call(position, relayer).call == CALL["3N"]


def test_the_risk_of_asking_for_controls():
    relayer = read_hand("AK32.A32.AK32.K2")  # Responder has the ♥K, the ♣A or both.
    auction = read_auction(SHAPE)
    risk = risk_of_asking(CLUB.position(auction), picture(SHAPE, relayer))
    assert (risk.relay.slug, risk.highest.slug, risk.past_3nt) == ("3H", "3N", 0)
    assert risk.trumps == [(HEARTS, (8, 1), 0, 0)]
    later = risk_of_asking(
        CLUB.position(read_auction(f"{SHAPE}-3H-3N")), picture(f"{SHAPE}-3H-3N", relayer)
    )
    # With the ♥K and ♣A, the first denial is the ♥Q at 4♠.
    assert later.trumps[0].past_game == pytest.approx(1)


def test_a_deal_fits_any_relay_node():
    rng, dealer = random.Random(1), np.random.default_rng(1)
    slugs = [f"{SHAPE}-3H-3S-4C-6N", "1C-5C", "1C-1H-3N-5D", "1C-(X)-1D"]
    for _ in range(40):
        calls = calls_of(hand := random_hand(rng))
        if hand.hcp < 18 and hand.shape.pattern[0] < 6:
            slugs.append(Auction.of(map(Turn, calls)).slug)
    for auction in map(read_auction, slugs):
        (deal,) = full_deals(CLUB, auction, {}, dealer, 1)
        assert replay(CLUB, auction, deal).departure is None
        assert (
            len({(s, r) for h in deal.values() for s, cs in enumerate(h.holdings) for r in cs})
            == 52
        )


def test_deals_opposite_a_hand_come_at_the_decoders_odds():
    auction, rng = read_auction(HEART_DENIAL), np.random.default_rng(1)
    relayer = read_hand("AKQx.Jx.AKJx.xxx")
    pairs = deal_pairs(CLUB, auction, {WEST: relayer}, rng, 1500)
    both = sum(pair[EAST].holdings[1].startswith("AK") for pair in pairs) / len(pairs)
    assert both == pytest.approx(picture(HEART_DENIAL, relayer).honours(HEARTS)["A"], abs=0.04)
    assert pairs[0][WEST].hcp == relayer.hcp


ROWS = """
1N = x {hcp 15-17}
  2C = y {hcp 25}
  3N = z {hcp 26+}
  2H = Hearts {H 5+, hcp 0-7}
  2S = Spades {(S 4+, hcp 8+) or has SA}
  P = w {any}
P = v {any}
"""
TABLE, _ = compile_system([("note", f"```bids{ROWS}```")])


def test_no_deal_is_made_up():
    with pytest.raises(NoFit):
        deal_pairs(TABLE, read_auction("1N-3N"), {}, np.random.default_rng(1), 1)


def test_a_passed_hand_is_never_dealt_an_opening_bid():
    with pytest.raises(NoFit):
        deal_pairs(CLUB, read_auction(f"P-{SHAPE}-3H-4H"), {}, np.random.default_rng(1), 1)


def test_estimates_are_near_the_published_odds_and_absent_where_thin():
    # 15, 16 and 17 HCP are 4.42%, 3.31% and 2.36% of hands.
    assert estimated_odds(TABLE.position(Auction()), {})[CALL["1N"]] == pytest.approx(
        0.1009, abs=0.012
    )
    after_1nt = TABLE.position(read_auction("1N"))
    assert estimated_odds(after_1nt, {WEST: read_hand("AKQ.AKJ.5432.432")})[CALL["2C"]] == 0
    rare, _ = compile_system(
        [("n", "```bids\n1C = x {tens 4, queens 4, aces 0}\n  1D = y\n    1H = z {any}\n```")]
    )
    assert estimated_odds(rare.position(read_auction("1C-1D")), {}) == {}


@pytest.mark.parametrize(
    ("system", "slug", "hand", "call", "said"),
    [
        (TABLE, "1N", "Q432.5432.432.32", "2H", "Hearts (5+ ♥, 0–7 HCP). This hand has 4 ♥."),
        (TABLE, "1N", "Q43.65432.432.32", "P", "Pass denies a hand for 2♥"),
        (CLUB, SHAPE[:-3], "6.KQT32.T63.KQ94", "3H", "1=6=2=4. This hand has the shape 1=5=3=4."),
        (CLUB, f"{SHAPE}-3H", "6.KQT32.T63.KQ94", "3N", "This hand has 2 controls."),
        (CLUB, "1C", "6.KJT32.T63.K942", "1N", "This hand has 7 HCP."),
        (CLUB, f"{SHAPE}-3H-3S-4C", "6.KQT32.T63.KQxx", "5H", "This hand has no ♦Q"),
        (CLUB, f"{CLUBS_ALONE}-3H-4D-4H", "65.A32.432.AKQ42", "5C", "hand has the ♣AK."),
        # It lies and shows 6=5=2=0, so its shape is not what is wrong.
        (CLUB, "1C-1H-1S-1N-2C-2S-2N", "AKQ32.AK5432.32.", "3N", "This hand has 6 controls."),
        (TABLE, "1N", "Q432.5432.K32.32", "2S", "This hand has 5 HCP and no ♠A."),
        (CLUB, f"{SHAPE}-3H-3S-4C", "6.KQT32.T63.KQ94", "5C", "This hand has the ♣Q."),
    ],
)
def test_a_wrong_call_is_explained(system, slug, hand, call, said):
    assert said in mismatch(system.position(read_auction(slug)), read_hand(hand), CALL[call])


def test_bidding_out_stops_where_the_relayer_must_decide():
    hands = {WEST: read_hand("J752.AJ84.AK.AJ8"), EAST: read_hand("6.KQT32.T63.KQ94")}
    first = bid_on(CLUB, Auction(), hands)
    assert first.slug == f"{SHAPE}-3H-3S"
    assert bid_on(CLUB, first, hands).slug == f"{first.slug}-4C-5D"
