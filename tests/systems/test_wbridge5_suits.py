"""Wbridge5's openings, and its auctions after one of a suit, on both sides of each boundary."""

import random

import pytest

from conventions.auction import Auction, Vulnerability
from conventions.notation import read_auction, read_hand
from tests.systems import bundled, calls


def cases(table):
    """Each line is an auction (- for none), a hand, the call, and the reason for it."""
    rows = [line.split(maxsplit=3) for line in table.strip().splitlines()]
    params = [pytest.param(a.strip("-"), hand, call, id=why) for a, hand, call, why in rows]
    return pytest.mark.parametrize(("auction", "hand", "call"), params)


def bid(auction, hand, vul="none"):
    return calls("wbridge5", auction, hand, vul)


@cases("""
    -        AQ84.K73.Q92.863   P   a flat 11 passes
    -        AQ84.K73.Q92.J63   1C  a flat 12 opens
    -        AQ842.K732.Q92.8   1S  11 with shape opens
    -        AQ84.K732.QJ2.86   1D  4=4=3=2 opens diamonds
    -        AQ842.K73.K92.Q6   1S  14 balanced
    -        AQ842.K73.KJ2.Q6   1N  15 balanced, with a major
    -        AQ84.KQ3.KJ2.Q63   1N  17 balanced
    -        AQ84.KQ3.KJ2.K63   1C  18 balanced
    -        AQ84.KQ3.KJ2.AJ3   2N  20 balanced
    -        AQ84.KQ3.AQ2.AJ3   2C  22 balanced
    -        AK84.KQ3.AK2.AJ3   2D  24 balanced
    -        84.73.AKQ9652.86   3N  a solid minor alone
    -        AQ842.K73.Q92.86   P   a balanced 11 in first seat
    P        AQ842.K73.Q92.86   1S  the same in third seat
    -        KQ9842.J732.9.86   P   no weak two with the other major
    P        KQ9842.J732.9.86   2S  but third seat may
    (P)-P    KQ9842.732.92.86   P   fourth seat needs a sound hand
""")
def test_the_opening_bid(auction, hand, call):
    assert bid(auction, hand) == call


@pytest.mark.parametrize(("vul", "call"), [("they", "2S"), ("none", "2S"), ("both", "P")])
def test_a_weak_two_needs_more_when_vulnerable(vul, call):
    assert bid("", "KJ9842.732.92.86", vul) == call


@cases("""
    1C       K84.Q73.J86.J952   2C  a poor seven raises
    1C       KT4.QT3.J86.J952   1N  seven with two tens
    1C       A84.K73.986.9752   1N  seven in an ace and a king
    1C       K84.Q73.KJ6.J952   1N  ten
    1C       K84.Q73.KQ6.J952   2N  eleven
    1C       K842.Q73.KJ6.J95   1S  a major comes first
    1C       K84.7.KJ62.Q9532   3C  not balanced
    1D-(1S)  KJ5.Q84.J73.J962   1N  eight with a stopper
    1D-(1S)  K75.Q84.J73.J962   P   a poor seven passes the overcall
    1D-(1S)  975.KQ4.J73.K962   P   no stopper
    1D-(1S)  KJ5.Q842.J73.Q96   X   four hearts
    1D-(1S)  KJ5.Q84.K73.Q962   2N  eleven after the overcall
    1C-(1H)  J75.KJ4.Q73.Q962   1N  a heart stopper
    1H-(1S)  KJ5.73.Q942.QT85   1N  over our major too
""")
def test_the_constructive_1nt(auction, hand, call):
    assert bid(auction, hand) == call


@cases("""
    1S  84.Q73.Q862.9752   P   five points
    1S  84.Q73.K862.9752   1N  six points
    1S  4.Q83.KJ8642.J73   1N  a long lower suit
    1S  84.KJ3.KQ62.J952   1N  ten HCP
    1S  84.KJ3.KQ62.K952   2C  twelve HCP
    1S  Q84.73.K862.J952   2S  support raises
    1H  Q842.73.K86.J952   1S  spades are biddable
    1D  K84.Q73.986.J952   1N  six over diamonds
    1D  K84.Q73.9862.J95   2D  diamond support raises
""")
def test_the_dustbin_1nt(auction, hand, call):
    assert bid(auction, hand) == call


@cases("""
    1S-1N       KQ842.A7.J63.K95   2C  three clubs
    1S-1N       KQ842.A73.J63.K9   P   two clubs
    1S-1N       KQ842.A7.J632.K9   2D  a real suit first
    1S-1N       KQ8432.A7.J6.K95   2S  six spades first
    1H-1N       KQ84.AJ732.Q63.9   P   too weak to reverse
    1H-1N       AKJ4.AKJ32.863.9   2S  strong enough to reverse
    1H-(1S)-1N  74.AQJ85.K63.K92   2C  an overcall of the opening changes nothing
    1H-1N-(2D)  74.AQJ85.K63.K92   P   free to pass over an overcall
    1H-1N-(X)   74.AQJ85.K63.K92   P   three clubs are no longer enough
    1H-1N-(X)   74.AQJ85.K6.K932   2C  four are
""")
def test_opener_after_the_semiforcing_1nt(auction, hand, call):
    assert bid(auction, hand) == call


@cases("""
    1C-1H-1N  4.AK85.962.AT974   3C  game values raise directly
    1C-1H-1N  4.AJ85.962.AT974   2C  an invitation goes through Roudy
    1C-1H-2C  84.AK85.962.KJ74   3C  a plain invitation
    1C-1H-2C  84.AJ85.962.QJ74   P   less than an invitation
    1C-1H-2C  K4.AK85.962.KJ74   3N  more than an invitation
    1D-2C-2N  A4.85.KQ62.AQ974   3D  slam interest over 2NT
    1D-2C-2N  A4.85.KJ62.AQ974   3N  one point short of it
    1D-2C-2D  A4.85.QJ62.AQ974   3D  a fit with fifteen
    1D-2C-2D  A4.85.KJ62.AQ974   4D  a fit with sixteen
    1S-2C-2S  Q84.7.K952.AKJ63   4S  a sound game with fifteen
    1S-2C-2S  K84.7.K952.AKJ63   3S  a slam try with sixteen
""")
def test_delayed_raises(auction, hand, call):
    assert bid(auction, hand) == call


@pytest.mark.parametrize(
    ("opening", "hand", "response"),
    [
        ("1C", "4.AK85.962.AT974", "1H"),
        ("1C", "84.AK85.962.KJ74", "1H"),
        ("1D", "A4.85.KQ62.AQ974", "2C"),
        ("1D", "A4.85.QJ62.AQ974", "2C"),
        ("1S", "Q84.7.K952.AKJ63", "2C"),
        ("1S", "K84.7.K952.AKJ63", "2C"),
    ],
)
def test_a_hand_for_a_delayed_raise_starts_with_a_new_suit(opening, hand, response):
    assert bid(opening, hand) == response


@cases("""
    1C-1S-1N        AQ873.K84.85.963   2C  ten points and five spades ask
    1C-1S-1N        AJ873.K84.85.963   2S  nine sign off
    1C-1S-1N        AQ87.K84.K52.963   3N  four spades do not ask
    1C-1S-1N-2C     84.A73.KJ92.AT62   2D  minimum and short
    1C-1S-1N-2C     K84.A73.Q92.AT62   2H  minimum and long
    1C-1S-1N-2C     K84.A73.Q92.AJ62   2S  maximum and long
    1C-1S-1N-2C     84.AK3.Q92.AJ632   2N  maximum and short
    1C-1S-1N-2C     K84.A7.Q92.AJ632   3C  the program's extra answer
    1D-1S-2N        KQ763.84.Q52.863   3C  five spades ask over 2NT
    1D-1S-2N        KQ76.842.Q52.863   3N  four do not
    1D-1S-2N-3C     A9.AK95.K873.A74   3D  eighteen and short
    1D-1S-2N-3C     A94.AK95.K873.A7   3H  eighteen and long
    1D-1S-2N-3C     AQ9.AK95.K873.QJ   3S  nineteen and long
    1D-1S-2N-3C     A9.AK95.K873.AJ4   3N  nineteen and short
    1S-2N           AQ9752.K4.KJ3.85   3C  opener asks over the special raise
    1S-2N-3C        K84.A73.Q962.K74   3D  minimum with three trumps
    1S-2N-3C        K842.A73.Q96.K74   3H  minimum with four
    1S-2N-3C        K842.A73.A96.K74   3S  maximum with four
    1S-2N-3C        K84.A73.A962.K74   3N  maximum with three
    1S-2D-2N        K4.A73.AQJ62.K74   3C  asking about diamonds
    1S-2D-2N-3C     AQ852.K84.73.QJ5   3D  minimum with two diamonds
    1S-2D-2N-3C     AQ852.K8.743.QJ5   3H  minimum with three diamonds
    1S-2D-2N-3C     AQ852.K8.743.AJ5   3S  maximum with three diamonds
    1S-2D-2N-3C     AQ852.K84.73.AJ5   3N  maximum with two diamonds
    1S-2H-2N        K4.AQJ62.A73.Q74   3C  asking after hearts
    1S-2H-2N-3C     AQ852.84.K73.AJ5   3N  maximum with two hearts
""")
def test_roudy(auction, hand, call):
    assert bid(auction, hand) == call


@cases("""
    1C    AQJ84.K73.AJ3.84   1S  sixteen points
    1C    AQJ84.K73.AQ3.84   2S  seventeen points
    1C    AQJ8.K73.AQ3.J84   2S  four cards are enough
    1H    AQJ84.7.AKJ53.84   2S  a side suit is allowed
    1S    K2.AKJ63.AQ2.863   3H  hearts over spades
    1S    82.AKJ63.AQ2.863   2H  not strong enough for it
    1D    A4.K7.853.AKJ962   3C  clubs alone
    1D    A4.87.853.AKJ962   2C  clubs without the strength
    1D    AK74.7.85.AKJ962   2C  clubs with a side suit
    1D    A.73.AQ8532.AQ96   3C  clubs with long diamonds
    1S    KT76.76.KJ874.83   3C  a constructive Bergen raise
    1S    KT76.76.AJ874.J3   3D  an invitational Bergen raise
    1S    KT76.7.J8743.832   3S  a weak Bergen raise
    P-1S  K76.76.KQJ74.832   3D  a passed hand's jump shows a fit
""")
def test_strong_jump_shifts_and_bergen_raises(auction, hand, call):
    assert bid(auction, hand) == call


@cases("""
    1S-2S-4N  KQ7.42.A743.T432   5S  two key cards and the queen
    1S-2H-4N  AT.A8742.AKT74.4   5C  three key cards for hearts
    1D-1H-3H  T52.A543.AK5.Q43   4D  the cheapest control
""")
def test_slam_bidding_once_a_major_is_agreed(auction, hand, call):
    assert bid(auction, hand) == call


def test_opener_responder_and_opener_again_always_have_a_call():
    system, dealer = bundled("wbridge5"), random.Random(5)
    deck = [(suit, rank) for suit in range(4) for rank in "AKQJT98765432"]

    def hand(cards):
        return read_hand(".".join("".join(r for s, r in cards if s == suit) for suit in range(4)))

    for _ in range(1000):
        cards = dealer.sample(deck, 26)
        hands = [hand(sorted(half, key=deck.index)) for half in (cards[:13], cards[13:])]
        vul = dealer.choice(list(Vulnerability))
        auction = dealer.choice([Auction(vul=vul), read_auction("(P)", vul)])
        for turn in range(4):
            if auction.finished or len(auction.sequence) == 3:
                break
            call = system.bid(auction, hands[turn % 2])
            assert call is not None, f"{hands[turn % 2]} after {auction}"
            auction = auction.then(call)


def test_a_huge_responder_with_only_clubs_drives_to_slam():
    assert calls("wbridge5", "1C", "AK2.AQ2.32.AKJ32") == "1D"
    assert calls("wbridge5", "1C-1D-2C", "AK2.AQ2.32.AKJ32") == "6N"
    assert calls("wbridge5", "1C-1D-2C", "AK2.AQ2.32.AK432") == "4N"


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1C-2S-2N", "AJ742.KQ763.A7.K", "3H"),
        ("1C-2S-2N-3H", "KT9.A982.K84.K94", "4H"),
        ("1C-2H-2N", "A32.AQJ32.KQ2.32", "3H"),
        ("1C-2H-2N-3H", "KQ4.K54.J43.A654", "4H"),
        ("1C-2H-2N-3H", "KQ54.K5.J43.A654", "3N"),
    ],
)
def test_a_jump_shift_still_looks_for_a_major_fit_over_2nt(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


def test_a_shapely_eleven_count_invites_in_openers_minor_through_roudy():
    assert calls("wbridge5", "1C-1H-1N", "32.AQ32.J2.KJ432") == "2C"
