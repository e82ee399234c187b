import numpy as np
import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.board import EAST_WEST, NORTH_SOUTH
from conventions.errors import Unreadable
from conventions.formats.boards import read_boards
from conventions.together.files import Side, boards_in_file
from tests.together import HANDS

# East-West have 28 of the points.
DEAL = [HANDS[seat] for seat in (WEST, NORTH, EAST, SOUTH)]


def pbn(number, hands=DEAL, first="W", tags='[Dealer "S"]\n[Vulnerable "EW"]'):
    return f'[Board "{number}"]\n{tags}\n[Deal "{first}:{" ".join(hands)}"]\n\n'


def four_deals(numbers):
    return "".join(pbn(n, first=first) for n, first in zip(numbers, "WNES", strict=True))


def dealt(text, side=Side.NORTH_SOUTH, first=None, most=32):
    return boards_in_file(
        read_boards(text), "club.pbn", side, first, most, np.random.default_rng(1)
    )


def test_a_board_keeps_its_cards_dealer_vulnerability_and_number_but_not_its_calls():
    found = dealt(pbn(9).rstrip() + '\n[Auction "S"]\nPass 1NT Pass 3NT Pass Pass Pass\n')
    (board,) = found.boards
    assert (found.title, found.remarks) == ("Board 9 of club.pbn", ())
    assert {seat: str(hand) for seat, hand in board.hands.items()} == HANDS
    assert (board.start.dealer, board.start.vulnerable, board.start.calls) == (SOUTH, EAST_WEST, ())
    assert (board.number_in_file, board.script) == (9, ())


def test_lin_with_three_hands_gets_the_fourth():
    text = "md|3S952HQ864DA3CA653,SAQ74HK93DKJ5CK82,ST8HJT72DT964CJ97,|ah|Board 5|sv|n|"
    (board,) = dealt(text).boards
    assert str(board.hands[EAST]) == HANDS[EAST]
    assert (board.start.dealer, board.start.vulnerable) == (NORTH, NORTH_SOUTH)


def test_spots_written_as_x_are_named():
    hands = ["".join("x" if card.isdigit() else card for card in hand) for hand in DEAL]
    (board,) = dealt(pbn(1, hands)).boards
    spades = "".join(hand.holdings[0] for hand in board.hands.values())
    assert sorted(spades) == sorted("AKQJT98765432")


def test_the_stronger_side_takes_its_dealer_and_vulnerability_along():
    turned, kept = dealt(pbn(1) + pbn(2, first="N"), Side.STRONGER).boards
    assert [str(turned.hands[seat]) for seat in (NORTH, SOUTH)] == [HANDS[WEST], HANDS[EAST]]
    assert (turned.start.dealer, turned.start.vulnerable) == (WEST, NORTH_SOUTH)
    assert (kept.start.dealer, kept.start.vulnerable) == (SOUTH, EAST_WEST)


def test_a_deal_from_both_rooms_comes_once():
    found = dealt(pbn(1) + pbn(1))
    assert (len(found.boards), found.remarks) == (1, ())


def test_a_deal_under_a_second_number_is_named_as_left_out():
    assert dealt(pbn(1) + pbn(2)).remarks == ("A deal is bid only once, which leaves out board 2.",)


def test_a_long_file_says_what_is_left_and_goes_on_from_there():
    text = four_deals([11, 12, 13, 14])
    (remark,) = dealt(text, most=2).remarks
    assert "leaves out boards 13–14" in remark
    assert "another table at 13" in remark
    rest = dealt(text, first=13, most=2)
    assert ([board.number_in_file for board in rest.boards], rest.remarks) == ([13, 14], ())
    with pytest.raises(Unreadable, match="no board 15: the file has boards 11–14"):
        dealt(text, first=15)


def test_where_numbers_repeat_a_start_goes_by_place():
    found = dealt(four_deals([1, 2, 1, 2]), first=3)
    assert found.title == "Deals 3–4 of club.pbn"
    assert [str(found.boards[0].hands[EAST])] == [HANDS[WEST]]


def test_boards_that_cannot_be_used_are_named():
    two_hands, short = [DEAL[0], "-", DEAL[2], "-"], ["AQ7.K93.KJ5.K82", *DEAL[1:]]
    (remark,) = dealt(pbn(1) + pbn(2, two_hands) + pbn(3, short)).remarks
    assert "missing from board 2" in remark
    assert "Board 3: West’s hand" in remark
    with pytest.raises(Unreadable, match=r"No board has all four hands.*board 2"):
        dealt(pbn(2, two_hands))
