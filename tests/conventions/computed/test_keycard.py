"""4NT, for key cards in each suit and for plain aces."""

from itertools import product

import pytest

from conventions.call import PASS, SUITS
from conventions.hand import Hand
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system

TABLE = """
1X-3X-
4N! = Key cards {hcp 18+}
  #USE keycard trumps=X

1S-2H-
#USE keycard trumps=none
"""


def compiled(table):
    return compile_system([("slam", f"```bids\n{table}\n```")])


SYSTEM, _ = compiled(TABLE)


def holding(honours):
    """A 4=3=3=3 hand with just these honours, such as "SA SQ HK"."""
    suits = ("".join(card[1] for card in honours.split() if card[0] == s.letter) for s in SUITS)
    return Hand(tuple(cards.ljust(n, "x") for cards, n in zip(suits, (4, 3, 3, 3), strict=True)))


def bid(trumps, after, honours):
    start = f"1{trumps}-3{trumps}" if trumps else "1S-2H"
    call = SYSTEM.bid(read_auction(f"{start}-4N-{after}".rstrip("-")), holding(honours))
    return call and call.slug


@pytest.mark.parametrize(
    ("trumps", "honours", "call"),
    [
        ("S", "HK SQ", "5C"),
        ("S", "SK", "5D"),
        ("S", "SK HA HQ", "5H"),
        ("S", "DA HA SQ", "5S"),
        ("S", "SK HA DA", "5C"),
        ("S", "SA HA DA CA", "5D"),
        ("S", "SA SK HA DA CA", "5N"),
        ("H", "SK", "5C"),
        ("", "SK HK", "5C"),
        ("", "SA", "5D"),
        ("", "SA HA HQ SQ", "5H"),
        ("", "SA HA DA", "5C"),
        ("", "SA HA DA CA", "5D"),
    ],
)
def test_the_answers_are_0314(trumps, honours, call):
    assert bid(trumps, "", honours) == call


@pytest.mark.parametrize(
    ("trumps", "after", "honours", "call"),
    [
        ("S", "5C-5D", "HK", "5H"),
        ("S", "5C-5D", "SQ HK", "5S"),
        ("S", "5D-5H", "CA DK", "5S"),
        ("S", "5D-5H", "SK SQ", "5N"),
        ("S", "5D-5H", "CA SQ DK", "6C"),
        ("H", "5D-5S", "CA", "5N"),
        ("D", "5C-5H", "DQ", "5N"),
        ("S", "5H-5N", "SK HA", "6C"),
        ("S", "5H-5N", "SK HA HK", "6D"),
        ("S", "5H-5N", "SA HA HK DK", "6H"),
        ("S", "5H-5N", "SA SK HK DK CK", "6S"),
        ("", "5D-5N", "SA SK HK", "6H"),
    ],
)
def test_the_answers_about_the_queen_and_kings(trumps, after, honours, call):
    assert bid(trumps, after, honours) == call


@pytest.mark.parametrize(
    ("trumps", "after", "honours", "call"),
    [
        ("S", "5D", "SA HA", "5S"),
        ("S", "5D", "SA HA DA", "6S"),
        ("S", "5D", "SA HA DA CA", "5H"),
        ("S", "5D", "SA HA DA CA SQ", "5N"),
        ("S", "5S", "SA HA DA", "5N"),
        ("S", "5S", "SA HA DA HK DK CK", "7S"),
        ("S", "5H", "SA HA DA HK DK CK", "6S"),
        ("S", "5S", "SA", "P"),
        ("S", "5C", "SA HA", "5S"),
        ("S", "5S-5N-6H", "SA HA DA HK", "7S"),
        ("S", "5S-5N-6D", "SA HA DA HK", "6S"),
        ("H", "5S-5N-6H", "SA HA DA", "P"),
        ("S", "5D-5H-5S", "SA HA DA CA", "6S"),
        ("S", "5D-5H-6C", "SA HA DA CA HK DK", "7S"),
        ("S", "5D-5H-6C", "SA HA DA CA HK", "6S"),
        ("", "5H", "SA", "6N"),
        ("", "5H", "SA HA", "5N"),
        ("", "5D", "SA", "5S"),
    ],
)
def test_the_asker_stops_missing_two_and_bids_six_missing_one(trumps, after, honours, call):
    assert bid(trumps, after, honours) == call


@pytest.mark.parametrize(
    ("trumps", "after", "honours", "call"),
    [
        ("S", "5C-5S", "HK", "P"),
        ("S", "5C-5S", "SK DA CA", "6S"),
        ("S", "5C-5S-6S", "SA HA", "P"),
        ("H", "5D-5H", "SA", "P"),
        ("H", "5D-5H", "SA HA DA CA", "6H"),
        ("S", "5D-6S", "SA", "P"),
        ("S", "5D-6N", "SA", "P"),
        ("S", "5D-6D", "SA", None),
    ],
)
def test_only_the_higher_count_goes_on_over_a_sign_off(trumps, after, honours, call):
    assert bid(trumps, after, honours) == call


@pytest.mark.parametrize(
    ("trumps", "after", "honours", "call"),
    [
        ("C", "5C", "SA HA DA", "P"),
        ("C", "5C", "SA HA", "6C"),
        ("D", "5D", "SA HA", "P"),
        ("C", "5D", "SA HA", "5S"),
        ("C", "5D-5S", "DA", "5N"),
        ("C", "5D-5S-5N", "SA HA", "P"),
        ("D", "5H", "SA", "5S"),
        ("D", "5S", "SA", "6D"),
        ("C", "5S", "SA HA DA SK", "6C"),
        ("C", "5S", "SA HA DA SK HK", "5N"),
        ("C", "5S-5N-6H", "SA HA DA", "6N"),
    ],
)
def test_a_minor_has_less_room(trumps, after, honours, call):
    assert bid(trumps, after, honours) == call


@pytest.mark.parametrize("trumps", "SHDC")
def test_an_asker_with_two_key_cards_or_more_reaches_the_right_level(trumps):
    keys = ["SA", "HA", "DA", "CA", f"{trumps}K"]
    for asker, teller, queen in product(range(2, 6), range(4), (0, 1, None)):
        # Holding two, the asker takes a 5♣ that is also trumps for three.
        if asker + teller > 5 or (trumps, asker, teller) == ("C", 2, 0):
            continue
        cards = [keys[:asker], keys[asker : asker + teller]]
        if queen is not None:
            cards[queen].append(f"{trumps}Q")
        auction, turn = read_auction(f"1{trumps}-3{trumps}-4N"), 1
        while (call := SYSTEM.bid(auction, holding(" ".join(cards[turn])))) != PASS:
            auction, turn = auction.then(call), 1 - turn
        assert auction.last_bid.level == (6 if asker + teller >= 4 else 5), auction


def test_a_double_changes_nothing():
    assert bid("S", "(X)", "SA") == "5D"
    assert bid("S", "5D-(X)-5H-(X)", "SA") == "5S"


def test_their_bid_turns_it_off():
    position = SYSTEM.position(read_auction("1S-3S-4N-(5C)"))
    assert (position.options, position.remarks) == ([], ["Their 5♣ ends the 4NT enquiry."])


def test_without_a_row_of_its_own_4nt_is_offered_but_never_chosen():
    auction = read_auction("1S-2H")
    assert [option.call.slug for option in SYSTEM.options(auction)] == ["4N"]
    assert SYSTEM.bid(auction, read_hand("AKQ32.AK2.AK2.32")) is None


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("1S-3S-\n#USE keycard", "needs its trumps"),
        ("1S-3S-\n#USE keycard trumps=M", "not “M”"),
        ("1S-3S-\n#USE keycard trumps=S order=1430", "no setting “order”"),
        ("1S-5S-\n#USE keycard trumps=S", "under our 4NT"),
    ],
)
def test_a_wrong_place_or_setting_is_refused_with_its_cause(table, cause):
    _, (mistake,) = compiled(table)
    assert cause in mistake.cause
