"""Key cards with named kings, and exclusion key cards."""

from random import Random

import pytest

from conventions.call import CALL, SUITS
from conventions.computed.keycard import Keycard
from conventions.notation import read_auction, read_hand
from tests.conventions.computed.test_keycard import bid_out, compiled, holding

SYSTEM, _ = compiled("""
#USE keycard trumps=agreed answers=1430 kings=named

1S-3S-
5D! = Exclusion
  #USE keycard trumps=S ask=this answers=exclusion

1C-2C-
4C! = Minorwood
  #USE keycard trumps=C ask=this answers=1430 kings=named
""")


@pytest.mark.parametrize(
    ("auction", "honours", "call"),
    [
        ("1S-3S-4N-5C-5D", "HA CK", "5S"),
        ("1S-3S-4N-5C-5D", "HA SQ HK CK", "5H"),
        ("1S-3S-4N-5C-5D", "HA SQ DK", "6D"),
        ("1S-3S-4N-5C-5D", "HA SQ", "5N"),
        ("1S-3S-4N-5C", "SA SK DA", "5D"),
        ("1S-3S-4N-5C-5D-5S", "SA SK DA", "P"),
        ("1S-3S-4N-5C-5D-5S", "SA SK DA CA", "6S"),
        ("1S-3S-4N-5C-5D-5H", "SA SK DA DK CK", "6S"),
        ("1S-3S-4N-5C-5D-5H", "SA SK DA CA DK CK", "7S"),
        ("1S-3S-4N-5S", "SA SK DA", "5N"),
        ("1S-3S-4N-5S-5N", "HA CA SQ HK DK", "6D"),
        ("1S-3S-4N-5S-5N", "HA CA SQ", "6S"),
        ("1S-3S-4N-5S-5N-6D", "SA SK DA CK", "6H"),
        ("1S-3S-4N-5S-5N-6D-6H", "HA CA SQ HK DK", "7S"),
        ("1S-3S-4N-5S-6C", "HA CA SQ CQ", "7S"),
        ("1S-3S-4N-5S-6C", "HA CA SQ HQ", "6H"),
        ("1S-3S-4N-5S-6C", "HA CA SQ", "6S"),
        ("1C-2C-4C-4N", "SA HA CK", "5D"),
        ("1C-2C-4C-4N-5D", "DA CA CQ DK", "5N"),
        ("1C-2C-4C-4D-4N", "DA", "P"),
        ("1S-3S-5D", "DA SQ", "5H"),
        ("1S-3S-5D", "DA HA", "5S"),
        ("1S-3S-5D", "SK SQ", "5N"),
        ("1S-3S-5D", "SK CA", "6C"),
        ("1S-3S-5D", "SK CA DA SQ", "6D"),
        ("1S-3S-5D-5H", "SA SK", "5S"),
        ("1S-3S-5D-5S", "SA SK", "6S"),
        ("1S-3S-5D-6D", "SA HA HK CK", "7S"),
    ],
)
def test_the_call(auction, honours, call):
    assert SYSTEM.bid(read_auction(auction), holding(honours)).slug == call


def test_a_singleton_is_as_good_as_a_king_for_seven():
    assert SYSTEM.bid(read_auction("1S-3S-4N-5S"), read_hand("AK432.KQ43.A.K32")).slug == "7S"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("trumps=S kings=some", "counted or named, not “some”"),
        ("trumps=none kings=named", "needs a trump suit"),
        ("trumps=S answers=exclusion", "an ask in another suit"),
        ("trumps=S ask=5S answers=exclusion", "an ask in another suit"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_cause(settings, cause):
    _, (mistake,) = compiled(f"1S-3S-\n#USE keycard {settings}")
    assert cause in str(mistake)


@pytest.mark.parametrize("trumps", SUITS)
def test_named_kings_never_reach_seven_with_a_card_missing(trumps):
    random = Random(1430)
    keys = [*(f"{suit.letter}A" for suit in SUITS), f"{trumps.letter}K"]
    others = [f"{trumps.letter}Q", *(f"{suit.letter}K" for suit in SUITS if suit != trumps)]
    for ask in ("3D", "4C", "4D", "4S", "4N", "5C", "5N"):
        keycard = Keycard(trumps, CALL[ask], "1430", names_kings=True)
        for _ in range(20):
            asker, teller, theirs = cards = [], [], []
            for card in keys + others:
                random.choices(cards, weights=(3, 2, 1))[0].append(card)
            auction = bid_out(keycard, holding(" ".join(asker)), holding(" ".join(teller)))
            if auction.finished:
                assert auction.last_bid.suit in (trumps, None), auction
                assert auction.last_bid.level < 7 or not theirs, auction
                assert auction.last_bid.level > 5 or set(theirs) & set(keys), auction
