import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from explorer.models import TableBoard
from explorer.together import calling
from tests.pages import text_of
from tests.together import HANDS, NOTES, Player, bid, dealt, small_system, table_in

NOT_MADE = "was not made"


@pytest.fixture
def ours(db):
    return small_system()


@pytest.fixture
def pair(ours):
    return [Player(place) for place in table_in(ours, [dealt(), dealt(EAST)])]


def made(number=1):
    return TableBoard.objects.get(number=number).calls


def test_two_players_bid_a_board_to_its_end(pair):
    bid(pair, "1N 2C 2S 4S P")
    assert made() == "1N P 2C P 2S P 4S P P P"


def test_each_bids_on_wherever_it_is_their_turn(pair):
    west, east = pair
    assert "Your turn on board 2" in east.page(1)
    east.call("1D", 2)
    west.call("1N", 1)
    west.call("1S", 2)
    assert (made(1), made(2)) == ("1N P", "1D P 1S P")


def test_the_system_answers_from_the_other_seat(ours):
    [west] = map(Player, table_in(ours, seats=[WEST]))
    bid([west], "1N 2S")
    assert made() == "1N P 2C P 2S P 4S P"


def test_a_pair_that_sits_north_south_plays_its_own_system(ours):
    turned = {seat.after(): hand for seat, hand in HANDS.items()}
    [south] = map(Player, table_in(ours, [dealt(NORTH, hands=turned)], seats=[SOUTH]))
    south.call("2C")
    assert made() == "1N P 2C P 2S P"


def test_opponents_with_a_system_bid_their_own_cards(ours):
    theirs = small_system("```bids\n(1N)\n  2H = Four hearts {H 4+}\n  P = Other {any}\n```")
    west, _ = map(Player, table_in(ours, opponents=theirs))
    west.call("1N")
    assert made() == "1N 2H"


def test_a_double_tap_calls_once_and_without_complaint(ours):
    [west] = map(Player, table_in(ours, seats=[WEST]))
    form = west.form()
    pages = [west.call("1N", form=form) for _ in range(2)]
    assert made() == "1N P 2C P"
    assert NOT_MADE not in pages[1]


def test_a_call_from_a_stale_tab_is_not_put_at_a_later_turn(pair):
    west, _ = pair
    stale = west.form()
    bid(pair, "1N 2C")
    assert NOT_MADE in west.call("2H", form=stale)
    assert made() == "1N P 2C P"


def test_an_answer_to_a_call_that_was_taken_back_is_not_made(pair):
    west, east = pair
    west.call("1N")
    over_notrump = east.form()
    west.take_back()
    west.call("1C")
    assert NOT_MADE in east.call("2C", form=over_notrump)
    assert made() == "1C P"


def test_nobody_calls_for_partner(pair):
    west, east = pair
    east.call("1S", form=west.form())
    assert made() == ""


def test_one_boards_form_does_nothing_to_another(ours):
    west, _ = map(Player, table_in(ours, [dealt(), dealt()]))
    west.call("1N", 2, form=west.form(1))
    assert (made(1), made(2)) == ("", "")


@pytest.mark.parametrize("typed", ["1C", "X", "XX", "8S", "", "\0"])
def test_an_illegal_call_is_refused(pair, typed):
    west, east = pair
    west.call("1N")
    assert "not a legal call" in east.call(typed)
    assert made() == "1N P"


def test_a_call_is_taken_back_once_however_often_it_is_tapped(pair):
    west, _ = pair
    bid(pair, "1N 2C 2D")
    form = west.form()
    pages = [west.take_back(form=form) for _ in range(2)]
    assert made() == "1N P 2C P"
    assert "Nothing was taken back" not in pages[1]


def test_a_call_stays_once_partner_has_answered(pair):
    west, east = pair
    west.call("1N")
    before_the_answer = west.form()
    east.call("2C")
    assert "Nothing was taken back" in west.take_back(form=before_the_answer)
    assert "Nothing was taken back" in west.take_back()
    assert made() == "1N P 2C P"


def test_given_calls_cannot_be_taken_back(ours):
    west, east = map(Player, table_in(ours, [dealt(given="1N P")]))
    west.take_back(form=east.form())
    assert made() == "1N P"


def test_a_take_back_that_overtakes_an_answer_wins(pair, monkeypatch):
    west, east = pair
    west.call("1N")
    robots_call = calling.robots_call

    def meanwhile(*args):
        west.take_back()
        return robots_call(*args)

    monkeypatch.setattr(calling, "robots_call", meanwhile)
    assert NOT_MADE in east.call("2C")
    assert made() == ""


def test_an_edit_in_mid_board_moves_no_call(ours):
    [west] = map(Player, table_in(ours, seats=[WEST]))
    west.call("1N")
    form, note = west.form(), ours.notes.get()
    note.body = NOTES.replace("2C!", "3C!").replace("2S =", "3S =").replace("2D =", "3D =")
    note.save()
    west.call("2S", form=form)
    assert made().startswith("1N P 2C P 2S P")


def test_news_costs_one_query_until_there_is_some(pair, django_assert_num_queries):
    west, east = pair
    watch = east.watch()
    with django_assert_num_queries(1):
        assert east.client.get(watch).status_code == 204
    west.call("1N")
    assert "1NT. North: Pass. It is your turn." in text_of(east.client.get(watch))


def test_news_of_another_board_leaves_this_one_alone(pair):
    west, east = pair
    watch = west.watch(1)
    east.call("1D", 2)
    news = west.client.get(watch).content.decode()
    assert "Board 2, your turn" in news
    assert 'id="board"' not in news
