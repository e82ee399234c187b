from conventions.auction import WEST
from explorer.models import TableBoard
from tests.together import Player, bid, small_system, table_in


def test_two_players_bid_a_board_to_its_end(db):
    bid([Player(place) for place in table_in(small_system())], "1N 2C 2S 4S P")
    assert TableBoard.objects.get().calls == "1N P 2C P 2S P 4S P P P"


def test_the_system_answers_from_the_other_seat(db):
    [west] = table_in(small_system(), seats=[WEST])
    Player(west).call("1N")
    assert TableBoard.objects.get().calls == "1N P 2C P"
