"""4NT and other asks, for key cards in each suit and for plain aces."""

from itertools import product
from random import Random

import pytest

from conventions.auction import Auction, Turn
from conventions.call import BIDS, CALL, DOUBLE, HEARTS, PASS, STRAINS, SUIT_BY_LETTER, SUITS
from conventions.computed.keycard import ANSWER_ORDERS, HIGHEST_ASK, Keycard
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
        ("1S-4S-\n#USE keycard trumps=S ask=4D", "under our 4♦"),
        ("1S-(4D)-\n#USE keycard trumps=S ask=4D", "under our 4♦"),
        ("1S-(4D)-\n#USE keycard trumps=S ask=this", "under the row of our bid"),
        ("1S-(4D)-X-\n#USE keycard trumps=S ask=this", "only a bid can ask"),
        ("1S-3S-\n#USE keycard trumps=S ask=P", "only a bid can ask"),
        ("1S-3S-\n#USE keycard trumps=S ask=8C", "levels run from 1 to 7"),
        ("1S-3S-\n#USE keycard trumps=S ask=4M", "ask is a bid such as 4D"),
        ("1S-3S-\n#USE keycard trumps=S ask=6C", "the highest ask is 5NT"),
        ("1S-3S-\n#USE keycard trumps=S answers=3041", "0314, 1430 or exclusion, not “3041”"),
    ],
)
def test_a_wrong_place_or_setting_is_refused_with_its_cause(table, cause):
    _, (mistake,) = compiled(table)
    assert cause in mistake.cause


@pytest.mark.parametrize(
    ("table", "auction", "call"),
    [
        ("1H-3H-\n4S = Kickback\n  #USE keycard trumps=H ask=this", "1H-3H-4S", "5C"),
        ("1H-3H-\n4S = Kickback\n  #USE keycard trumps=H ask=4♠", "1H-3H-4S-(X)", "5C"),
        ("1H-3H-\n#USE keycard trumps=H ask=4S answers=1430", "1H-3H-4S", "4N"),
        ("1H-3H-\n#USE keycard trumps=H ask=4S", "1H-3H-4N", None),
        ("1m-3m-\n#USE keycard trumps=m ask=4m", "1D-3D-4D", "4S"),
    ],
)
def test_the_ask_is_any_bid_mounted_under_its_row_or_before_it(table, auction, call):
    system, mistakes = compiled(table)
    assert not mistakes
    assert system.bid(read_auction(auction), holding("SA")) == CALL.get(call)


def next_call(setup, after, honours):
    """The call with these honours. `setup` is the trumps, the ask and perhaps the order."""
    trumps, ask, *order = setup.split()
    keycard = Keycard(SUIT_BY_LETTER.get(trumps), CALL[ask], *order)
    said = keycard.following([Turn(CALL[slug]) for slug in after.split("-") if slug])
    choice = said and said.choose(holding(honours))
    return choice and choice.call.slug


@pytest.mark.parametrize(
    ("after", "honours", "call"),
    [
        ("", "SK", "4N"),
        ("", "HK", "5C"),
        ("", "HK SA", "5D"),
        ("", "HK SA HQ", "5H"),
        ("", "SA HA DA CA HK", "5S"),
        ("5C", "SA HA", "5H"),
        ("5C-5H", "SA HA DA CA", "6H"),
        ("5C", "SA HA DA", "6H"),
        ("5C", "SA HA DA CA", "5D"),
        ("5C-5D", "HK", "5H"),
        ("5C-5D", "HK HQ", "5S"),
        ("5C-5D-5S", "SA HA DA CA", "5N"),
        ("5H", "SA", "P"),
        ("5H", "SA HA DA", "5S"),
        ("5H-5S", "CA HK HQ DK", "6C"),
        ("5H-5S-6C", "SA HA DA SK CK", "7H"),
        ("5H-5S-6C", "SA HA DA SK", "6H"),
        ("4N-5H-6H", "SA HA HQ SK DK CK", "7H"),
        ("4N-5H-6H", "SA HA HQ SK DK", "P"),
    ],
)
def test_kickback_for_hearts(after, honours, call):
    assert next_call("H 4S", after, honours) == call


@pytest.mark.parametrize(
    ("after", "honours", "call"),
    [
        ("", "SK", "4D"),
        ("", "SA CK CQ", "4N"),
        ("4N", "HA", "5C"),
        ("4N-5C", "SA CK CQ", "P"),
        ("4H", "SA HA DA CA", "4S"),
        ("4H-4S", "CK", "4N"),
        ("4H-4S", "CK CQ", "5C"),
        ("4N", "HA DA CA", "5D"),
        ("4N-5D", "SA CK CQ SK HK DK", "6C"),
        ("4N-5D-6C", "HA DA CA", "7C"),
        ("4N-5D-5N", "HA DA CA", "6C"),
    ],
)
def test_minorwood_for_clubs(after, honours, call):
    assert next_call("C 4C", after, honours) == call


@pytest.mark.parametrize(
    ("after", "honours", "call"),
    [
        ("", "HK", "3S"),
        ("", "SK", "3N"),
        ("", "SA SK", "4C"),
        ("3N", "HA DA", "4S"),
        ("3S", "SA SK HA DA CA", "4C"),
        ("3S-4S", "HK", "P"),
        ("3S-4S", "SA SK HA", "5S"),
        ("3S-4S-5S", "HK", "P"),
        ("3S-4S-5S", "DA", "6S"),
        ("3S-4S-5S", "DA CA SQ HK DK CK", "7S"),
        ("4D", "HA DA CA", "4H"),
        ("4D-4H", "SA SK SQ", "4S"),
        ("4D-4H-4S", "HA DA CA", "6S"),
        ("4D-4N", "SA SK SQ", None),
        ("4D-6N", "SA SK SQ", "P"),
    ],
)
def test_a_low_ask_for_spades_stops_in_game(after, honours, call):
    assert next_call("S 3H", after, honours) == call


@pytest.mark.parametrize(
    ("setup", "after", "honours", "call"),
    [
        ("S 4N 1430", "", "SK", "5C"),
        ("S 4N 1430", "", "SK HA DA", "5D"),
        ("S 4N 1430", "", "SK HA", "5H"),
        ("S 4N 1430", "5C", "SA HA DA", "6S"),
        ("S 4N 1430", "5D", "SA HA DA", "5S"),
        ("S 4N 1430", "5D-5S", "SA HA DA", "6S"),
        ("H 4N 1430", "5C", "SA HA DA CA", "5D"),
        ("none 4C 1430", "", "SA", "4D"),
        ("none 4C 1430", "4D", "HA", "4N"),
    ],
)
def test_1430_swaps_the_first_two_steps(setup, after, honours, call):
    assert next_call(setup, after, honours) == call


@pytest.mark.parametrize(
    ("setup", "after", "honours", "call"),
    [
        ("H 5C", "5S", "SA", "5N"),
        ("H 5C", "5N", "SA", "P"),
        ("H 5D", "5S", "SA HA DA CA", "6H"),  # 5NT would stop, so there is no queen ask.
        ("S 5N", "6H", "SA HA DA SQ", "6S"),
        ("S 5N", "6N", "SQ HK DK CK", "7S"),
        ("C 5N", "6H", "SA HA", "6N"),
    ],
)
def test_a_high_ask_leaves_out_what_has_no_room(setup, after, honours, call):
    assert next_call(setup, after, honours) == call


@pytest.mark.parametrize(
    ("setup", "after", "honours", "call"),
    [
        ("H 4D", "4H", "SA HA DA", "P"),
        ("H 4D", "4H", "SA HA", None),  # A pass could miss a slam, and 5♥ could be too high.
        ("H 4D", "4H-5H", "DA CA HK", "6H"),
        ("H 4S", "4N", "HQ", None),  # Partner would raise 5♥ with three.
        ("S 2C", "2D-3S", "HK", None),
    ],
)
def test_no_call_is_claimed_for_a_matter_of_judgement(setup, after, honours, call):
    assert next_call(setup, after, honours) == call


def test_the_ask_has_a_reading_and_only_their_bid_ends_it():
    keycard = Keycard(HEARTS, CALL["4S"])
    assert (keycard.asking().call, keycard.asking().shows) == (CALL["4S"], None)
    assert keycard.following([Turn(DOUBLE, ours=False)]).readings()[0].call == CALL["4N"]
    assert keycard.following([Turn(CALL["5C"], ours=False)]).remark == (
        "Their 5♣ ends the 4♠ enquiry."
    )
    assert keycard.following([Turn(CALL["5C"], ours=False), Turn(PASS)]) is None


def bid_out(keycard, asker, teller):
    """The auction from the ask, as far as the hands have calls. Raises Illegal."""
    auction, hands = Auction().then(keycard.ask), (asker, teller)
    while not auction.finished:
        said = keycard.following(auction.sequence[1:])
        assert all(auction.allows(reading.call) for reading in said.readings()), auction
        turn = len(auction.sequence) % 2
        fits = [r.call for r in said.readings() if r.shows and r.shows.allows(hands[turn])]
        assert len(fits) == len(set(fits)), auction
        if len(auction.sequence) == 1:
            assert len(fits) == 1, auction
        if not fits:
            assert len(auction.sequence) == 2, auction  # Only the asker's stop is ever in doubt.
            break
        auction = auction.then(fits[0])
    return auction


@pytest.mark.parametrize("trumps", STRAINS)
def test_every_ask_reaches_a_sound_contract(trumps):
    random = Random(1430)
    keys = [f"{suit.letter}A" for suit in SUITS]
    others = [f"{suit.letter}K" for suit in SUITS if suit != trumps]
    if trumps is not None:
        keys.append(f"{trumps.letter}K")
        others.append(f"{trumps.letter}Q")
    for ask in BIDS[CALL["2C"].rank : HIGHEST_ASK.rank + 1]:
        keycard = Keycard(trumps, ask, random.choice(ANSWER_ORDERS))
        for _ in range(20):
            asker, teller, theirs = cards = [], [], []
            for card in keys + others:
                random.choices(cards, weights=(2, 2, 1))[0].append(card)
            auction = bid_out(keycard, holding(" ".join(asker)), holding(" ".join(teller)))
            if not auction.finished:
                continue
            missing, contract = len(set(keys) & set(theirs)), auction.last_bid
            assert contract.suit in (trumps, None), auction
            assert contract.level < 7 or not theirs, auction
            if missing < 2:
                assert contract.level >= 6, auction
            # 4NT promises slam values, and an answer at the six level is in slam already.
            elif ask != CALL["4N"] and auction.sequence[1].call.level < 6:
                assert contract.level < 6, auction
