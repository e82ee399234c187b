import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from conventions.bidding import Bidding
from conventions.deals.table import Table
from conventions.together.turns import calls_imposed, robots_call, taken_back
from tests.together import calls, dealt

SILENT, PEOPLE = Table(None, None), {WEST, EAST}


def from_west(text):
    return Bidding(WEST, frozenset(), calls(text))


@pytest.mark.parametrize(
    ("made", "seat", "given", "left"),
    [
        ("1N P", WEST, 0, ""),
        ("1N 2H", WEST, 0, ""),
        ("1N P 2C P", EAST, 0, "1N P"),
        ("1N P 2C P 2S P", WEST, 4, "1N P 2C P"),
        ("1N P", EAST, 0, None),
        ("1N P 2C P", WEST, 0, None),
        ("1N P", WEST, 1, None),
        ("1N P P P", EAST, 0, None),
        ("", EAST, 0, None),
    ],
)
def test_a_call_comes_back_until_partner_has_answered(made, seat, given, left):
    expected = None if left is None else from_west(left)
    assert taken_back(from_west(made), seat, given) == expected


@pytest.mark.parametrize(("dealer", "made"), [(WEST, ""), (NORTH, "P"), (EAST, ""), (SOUTH, "P")])
def test_robots_stop_at_a_persons_turn(dealer, made):
    board = dealt(dealer)
    assert robots_call(SILENT, board, board.start, PEOPLE).calls == calls(made)


@pytest.mark.parametrize(("opening", "made"), [("1N", "1N 2H"), ("1C", "1C P")])
def test_robots_keep_to_the_script_while_the_players_do(opening, made):
    board = dealt(script="1N 2H 3N")
    assert robots_call(SILENT, board, from_west(opening), PEOPLE).calls == calls(made)


@pytest.mark.parametrize(
    ("made", "given", "script", "people", "imposed"),
    [
        ("1N P 3N P P P", "", "", PEOPLE, 0),
        ("1N P 3N P P P", "1N P", "", PEOPLE, 2),
        ("2H P 2N P 3C P P P", "", "2H P 2N", PEOPLE, 1),
        ("1H P 2N P P P", "", "2H P 2N", PEOPLE, 0),
        ("2H P 2N P 3C P P P", "", "2H P 2N", {WEST}, 3),
        ("1H P 2N P P P", "", "2H P 2N", {WEST}, 0),
        ("P P 2H P P P", "", "", {WEST}, 3),
        ("P 1S 2H P P P", "", "P 1S", {WEST}, 0),
    ],
)
def test_the_calls_in_which_people_had_no_say(made, given, script, people, imposed):
    board = dealt(given=given, script=script)
    assert calls_imposed(board, from_west(made), frozenset(PEOPLE), people) == imposed
