import re
from html import unescape

import pytest

from conventions.auction import EAST, NORTH, SOUTH, WEST
from explorer.models import Role
from tests.factories import MemberFactory
from tests.pages import text_of
from tests.together import HANDS, NOTES, Player, bid, dealt, small_system, table_in

pytestmark = pytest.mark.django_db

TURNED = {seat.after(): hand for seat, hand in HANDS.items()}  # North has the strong notrump.
WORDS = "```bids\n1N = Strong\n  2C = Stayman\n    2S = Spades\n```"
RELAY = "```bids\n1C = Strong {hcp 16+}\n  #USE relay\n```"
THEIRS = "```bids\n(1N)-\n2H = Cunning plan {H 4+}\n```"


def seated(notebook=None, *deals, **more):
    return [Player(place) for place in table_in(notebook or small_system(), list(deals), **more)]


def said(player, number=1):
    return text_of(player.client.get(f"{player.url}{number}/"))


def link(player, words):
    return unescape(re.search(rf'href="([^"]*)"[^>]*{words}', player.page())[1])


def marks(player):
    return re.findall(r'<li class="mark-([\w-]+)"', player.page())


def rewrite(notebook, body):
    note = notebook.notes.get()
    note.body = body
    note.save()


def test_a_board_bid_by_the_notes_shows_the_deal_the_contract_and_each_meaning():
    west, east = seated()
    bid([west, east], "1N 2C 2S 4S P")
    page = said(east)
    assert "4♠ by West Partner" in page
    assert "You kept to the notes." in page
    assert "1NT Partner Strong notrump" in page
    assert "2♣ You Stayman" in page
    assert "North 2 HCP ♠10 8♥J 10 7 2" in page
    assert "South 10 HCP ♠9 5 2" in page


def test_a_departure_says_what_the_notes_call_and_why():
    west, east = seated()
    bid([west, east], "1N 3N P")
    assert "You called 3NT where the notes call 2♣." in said(east)
    page = said(west)
    assert "Partner called 3NT where the notes call 2♣." in page
    assert "The notes call 2♣: Stayman" in page
    assert "3NT denies a hand for 2♣." in page
    assert marks(west) == ["within", "departs", "within"]


def test_the_calls_after_a_departure_are_still_checked():
    pair = seated()
    bid(pair, "1N 2C 2D 3N P")
    assert marks(pair[0]) == ["within", "within", "departs", "no-agreement"]


def test_a_call_beyond_the_notes_is_no_departure():
    pair = seated(small_system(NOTES.replace("      4S = To play {hcp 10+, to play}\n", "")))
    bid(pair, "1N 2C 2S 4S P")
    assert "departs" not in marks(pair[0])
    assert "The notes have no agreement for 4♠." in said(pair[0])


def test_words_alone_confirm_nothing_and_blame_nobody():
    pair = seated(small_system(WORDS))
    bid(pair, "1N 2C 2S P")
    assert marks(pair[0]) == ["unchecked"] * 4
    assert "No departure found. 4 calls could not be checked." in said(pair[0])


def test_a_broken_promise_is_a_departure():
    pair = seated(small_system("```bids\n1N = Weak {promises hcp 12-14}\n```"))
    bid(pair, "1N P")
    assert "You called 1NT, which does not fit the hand." in said(pair[0])


def test_the_relayer_may_stop():
    pair = seated(small_system(RELAY))
    bid(pair, "1C 1H 4S P")
    assert marks(pair[0])[2] == "free"


def test_given_calls_are_nobodys_own():
    west, east = seated(None, dealt(given="1H P"))
    bid([east, west], "4H P")
    assert marks(west)[0] == "given"
    assert "where the notes call" not in said(west)


def test_the_systems_calls_say_whether_they_were_agreed_or_suggested():
    notes = "```bids\n1N = Strong {hcp 15-17}\n  2C = Stayman {S 4}\n    2S = Spades {S 4}\n```"
    (west,) = seated(small_system(notes), seats=(WEST,))
    bid([west], "1N 2S P")
    assert marks(west)[:4] == ["within", "agreed", "within", "suggested"]


def test_a_player_is_not_blamed_for_notes_that_changed_afterwards():
    ours = small_system()
    pair = seated(ours)
    bid(pair, "1N 2C 2S 4S P")
    rewrite(ours, NOTES.replace("hcp 8+, S 4", "hcp 8+, H 4"))
    page = said(pair[1])
    assert "The notes have changed since 2♣ was called." in page
    assert "The notes now call 3NT" in page
    assert "At the time, the notes chose 2♣." in page
    assert "departs" not in marks(pair[1])


def test_a_call_that_was_wrong_and_still_is_stays_a_departure():
    ours = small_system()
    pair = seated(ours)
    bid(pair, "1H P")  # With three hearts.
    rewrite(ours, NOTES.replace("hcp 15-17", "hcp 12-14"))
    assert marks(pair[0])[0] == "departs"
    assert "At the time, the notes chose 1NT." in said(pair[0])


def test_a_later_call_is_not_marked_by_notes_that_a_departure_has_misled():
    pair = seated(small_system(NOTES.replace("hcp 15-17", "hcp 12-14")))
    bid(pair, "1N 2C 2D P")
    assert marks(pair[0])[:3] == ["departs", "within", "follows"]


def test_a_player_is_not_blamed_for_a_promise_that_was_written_afterwards():
    ours = small_system("```bids\n1N = Balanced\n```")
    pair = seated(ours)
    bid(pair, "1N P")
    rewrite(ours, "```bids\n1N = Balanced {promises hcp 12-14}\n```")
    assert marks(pair[0])[0] == "changed"


def test_a_wrong_step_in_a_relay_is_one_departure_whatever_follows():
    pair = seated(small_system(RELAY))
    bid(pair, "1C 1N 2C 2D 3N P")  # East's 1NT shows hearts, and East has two.
    assert marks(pair[0])[:4] == ["within", "departs", "free", "follows"]


def test_a_passed_out_board():
    pair = seated()
    bid(pair, "P P")
    assert "Passed out" in said(pair[0])
    assert "You passed where the notes call 1NT." in said(pair[0])
    assert pair[0].client.get(link(pair[0], ">Open in the explorer")).status_code == 200


@pytest.mark.parametrize("public", [True, False])
def test_the_opponents_meanings_are_only_for_those_who_may_read_them(public):
    theirs = small_system(THEIRS, public=public, slug="rivals")
    pair = seated(None, dealt(script="1N 2H P P P"), opponents=theirs)
    bid(pair, "1N P P")
    assert "2♥ by North The opponents" in said(pair[0])
    assert ("Cunning plan" in pair[0].page()) == ("them=rivals" in pair[0].page()) == public


def test_the_explorer_seats_a_north_south_pair_west_and_east():
    board = dealt(WEST, vulnerable=(NORTH, SOUTH), hands=TURNED)
    north, south = seated(None, board, seats=(NORTH, SOUTH))
    bid([north, south], "1N 3N P")
    assert "3NT by North" in said(south)
    assert "You called 3NT where the notes call 2♣." in said(south)
    there = south.client.get(link(south, ">Open in the explorer")).context["location"]
    assert {seat: str(hand) for seat, hand in there.all_hands.items()} == HANDS
    assert (there.auction.slug, there.auction.vul) == ("(P)-1N-3N-P", "we")


def test_an_editor_is_one_tap_from_the_agreement_and_from_an_example():
    ours = small_system()
    editor, reader = (MemberFactory(notebook=ours, role=r).user for r in (Role.EDITOR, Role.READER))
    west, east = seated(ours, users=(editor, reader))
    bid([west, east], "1N 3N P")
    assert "/admin/" not in east.page()
    form = west.client.get(link(west, ">Edit 2"))
    assert "Stayman" in form.text
    assert f"{west.url}1/" in form.text
    example = west.client.get(link(west, ">Save as example")).text
    assert HANDS[WEST] in example
    assert HANDS[EAST] in example
    assert "1N-3N-P" in example


def test_a_pass_that_the_notes_do_not_have_is_not_said_to_keep_to_them():
    west, _ = seated(None, dealt(given="1N P 4N P"))
    west.call("P")
    assert "No calls to check." in said(west)
