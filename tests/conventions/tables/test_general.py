"""Ranges of their calls, calls in words, links and priority."""

import pytest

from conventions.tables import compile_system
from conventions.tables.effort import TooLarge
from tests.conventions.tables.tools import at, bid, meanings, mistakes_in, system_of

NOTRUMP = """
    1N = 15-17 {hcp 15-17, balanced}
      2C! = Stayman {hcp 8+, S 4 or H 4}
        2D! = No major {S 0-3, H 0-3}
        2M = Four cards {M 4}
      2D! = Hearts {H 5+}
        2H = As asked {any}
      3N = Game {hcp 10+}
      P = Weak {any}
"""


@pytest.mark.parametrize(
    ("theirs", "calls"),
    [
        ("any up to 2C", "X 1S 1N 2C"),
        ("bid up to 2C", "1S 1N 2C"),
        ("suit up to 2S", "1S 2C 2D 2S"),
        ("any overcall up to 2♠", "1S 2C 2D 2S"),
        ("2D to 2N", "2D 2H 2S 2N"),
        ("suit from 6S", "6S 7C 7D 7S"),
        ("jump new suit", "2S 3C 3D"),
        ("cue-bid", "2H"),
    ],
)
def test_a_range_of_their_calls(theirs, calls):
    system = system_of(f"1H-({theirs})-\nP = Waiting")
    found = system.their_options(at(system, "1H").auction)
    assert [option.call.slug for option in found] == calls.split()
    assert meanings(system, f"1H-({calls.split()[-1]})") == {"P": "Waiting"}


@pytest.mark.parametrize(
    ("auction", "words", "calls"),
    [
        ("1H-(2C)", "raise", "2H"),
        ("1H-(2S)", "raise", "3H"),
        ("1H-(2S)", "Jump Raise", "4H"),
        ("1H-(2C)", "cue bid", "3C"),
        ("1H-(2C)", "jump cue", "4C"),
        ("1H-(2C)", "new suit", "2D 2S"),
        ("1D-(1S)", "new major", "2H"),
        ("1D", "jump shift", "2H 2S 3C"),
        ("1H-(1S)", "cheapest no-trump", "1N"),
        ("1H-(2S)", "jump NT", "3N"),
        ("1H-1S", "rebid", "2H"),
        ("1H-1S-2C", "preference", "2H"),
        ("1H-1S-2C", "raise", "3C"),
        ("1D-2D", "game", "5D"),
        ("1S-2S-3C", "game", "4S"),
        ("1S-2C-2N", "game", "3N"),
        ("1S-2C-2N", "major game/notrump game", "3N"),
        ("1H-(1S)-2S", "game", "4H"),
        ("(1C)-1S", "slam", "6S"),
        ("1H-(2C)-3C", "new suit", "3D 3S"),
    ],
)
def test_a_call_in_words(auction, words, calls):
    system = system_of(f"{auction}-\n{words} = Meant")
    assert meanings(system, auction) == dict.fromkeys(calls.split(), "Meant")


def test_an_alerted_bid_names_no_suit_whichever_note_alerts_it():
    system = system_of("1N-2D-2H-\nraise = Invites\nnew suit = Natural", NOTRUMP)
    assert meanings(system, "1N-2D-2H") == {
        "2S": "Natural",
        "3C": "Natural",
        "3D": "Natural",
        "3H": "Invites",
    }


@pytest.mark.parametrize("also", ["", ", combined 8+"])
@pytest.mark.parametrize(
    ("opening", "hand", "call"),
    [
        ("1S", "7.A8632.KQ94.Q98", "2H"),
        ("1C", "KJ742.AJ863.9.98", "1S"),
        ("1C", "KJ74.AJ86.932.98", "1H"),
        ("1H", "KJ74.32.AJ86.932", "1S"),
        ("1C", "KJ74.A2.QJ8632.9", "1D"),
        ("1C", "KJ74.A2.Q2.98632", "1S"),
    ],
)
def test_a_natural_new_suit_is_the_longest(opening, hand, call, also):
    system = system_of(f"1X-\nnew suit = Natural {{hcp 6+, suit 4+{also}}}")
    assert bid(system, opening, hand) == call


def test_notrump_stops_at_game():
    system = system_of("1H-(suit)-\nnotrump = Natural")
    assert [meanings(system, f"1H-({b})") for b in ("3S", "4D")] == [{"3N": "Natural"}, {}]


def test_their_raise_follows_our_pass():
    system = system_of("(1M)-P-(raise)-\ncue = Two suits")
    assert meanings(system, "(1S)-P-(2S)") == {"3S": "Two suits"}


def test_an_exact_row_replaces_a_general_one_and_is_tried_first():
    general = """
        1M-(suit up to 2S)-
        raise = Raise {partners 3+, hcp 6+}
          P = Content {any}
        X = Negative {hcp 8+}
        P = Weak {any}
    """
    system = system_of(general, "1H-(1S)-\n2H! = Clubs {C 6+}")
    assert meanings(system, "1H-(1S)") == {"P": "Weak", "X": "Negative", "2H": "Clubs"}
    assert meanings(system, "1H-(1S)-2H") == {}
    assert bid(system, "1H-(1S)", "32.432.K2.AQ7654") == "2H"
    assert bid(system, "1H-(2D)", "32.432.K2.AQ7654") == "2H"
    assert bid(system, "1H-(2D)", "432.32.K2.AQ7654") == "X"
    assert meanings(system, "1H-(2D)-2H") == {"P": "Content"}


def test_an_exception_for_some_seats_leaves_the_general_row_to_the_others():
    system = system_of("1S-\nnew minor = Natural\n  P = Fine\n#SEAT 34\n2C! = Drury")
    assert meanings(system, "1S")["2C"] == "Natural"
    assert meanings(system, "P-1S")["2C"] == "Drury"
    assert meanings(system, "1S-2C") == {"P": "Fine"}
    assert meanings(system, "P-1S-2C") == {}


def test_system_on_brings_every_legal_call_and_what_follows():
    system = system_of("1N-(X)/(2C)-\n#SYSTEM ON\n\n(1X)-1N-\n#systems on", NOTRUMP)
    for auction in ("1N-(X)", "(1S)-1N"):
        assert meanings(system, auction) == meanings(system, "1N")
        assert bid(system, f"{auction}-2C", "AQ32.K32.KJ2.K32") == "2S"
    assert set(meanings(system, "1N-(2C)")) == {"P", "2D", "3N"}


def test_system_on_ends_when_they_call_again_but_a_named_link_does_not():
    links = "(1H)-1N-\n#SYSTEM ON\n\n(1S)-1N-\n#AS AFTER 1N"
    system = system_of(NOTRUMP, "1N-(2C)-\nX = Values", links)
    assert meanings(system, "(1H)-1N-(2C)") == {}
    assert meanings(system, "(1S)-1N-(2C)") == {"X": "Values"}


def test_a_row_beside_a_link_replaces_its_call_and_keeps_its_place():
    link = """
        1N-(2C)-
        X! = Stayman {hcp 8+, S 4 or H 4}
          #AS AFTER 1N-2C
        2D = To play {D 5+}
        #SYSTEM ON
    """
    system = system_of(NOTRUMP, link)
    assert bid(system, "1N-(2C)", "AQ32.K32.J32.432") == "X"
    assert bid(system, "1N-(2C)-X", "K32.AQ32.KJ2.K32") == "2H"
    assert meanings(system, "1N-(2C)")["2D"] == "To play"
    assert meanings(system, "1N-(2C)-2D") == {}


def test_links_chain_in_any_order_and_carry_conventions_and_priority():
    later = "2C-2D-2N-\n#AS AFTER a 2N opening\n\n2D-2H-2N-\n#AS AFTER 2C-2D-2N"
    model = "2N-\n#USE gerber min_hcp=12\n#PRIORITY 3D\n3C = Ask {hcp 4+}\n3D = Hearts {H 5+}"
    system = system_of(later, model)
    assert bid(system, "2D-2H-2N", "32.KQ432.432.432") == "3D"
    assert bid(system, "2D-2H-2N", "A32.KQ32.K32.432") == "4C"
    assert bid(system, "2D-2H-2N-4C", "KQ4.AJ4.AQJ4.KQJ") == "4S"


def test_a_link_uses_the_suit_that_is_bound():
    system = system_of("1M-1N-\n2M = Six {M 6}\n\n1M-(X)-1N-\n#AS AFTER 1M-1N")
    assert meanings(system, "1S-(X)-1N") == {"2S": "Six"}


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        ("1C-\n#AS AFTER 1D\n\n1D-\n#AS AFTER 1C", 5, "circle: 1♣ → 1♦ → 1♣"),
        ("1C-\n1D = x\n#AS AFTER 1C", 3, "circle: 1♣ → 1♣"),
        ("1C-\n#AS AFTER 1C-1D", 2, "circle"),
        ("1C-\n#AS AFTER 2N", 2, "nothing is written after 2NT"),
        ("1C-\n#AS AFTER 1M", 2, "one auction"),
        ("1C-\n#SYSTEM ON", 2, "after a call by the opponents"),
        ("(1C)-X-\n#SYSTEM ON", 2, "name the auction"),
        ("1N-(X)-\nsystem on", 2, "Start the line with #"),
        ("1N-\nraise = Invites", 2, "“raise” stands for no call after 1NT"),
        ("1H-\nraise weak", 2, "Put = between"),
        ("1H-(any)-\n1C = Low", 2, "lower than"),
        ("1H-\n1N = x {suit 4+}", 2, "1NT has none"),
        ("1H-\n1N = x {stopper theirs}", 2, "they have not bid one"),
        ("#PRIORITY 1N hearts", 1, "“hearts” is not one of our calls"),
        ("1H-invitation-\nP = No", 1, "stands alone"),
    ],
)
def test_a_mistake_has_its_line_and_cause(table, line, cause):
    assert any(found == line and cause in text for found, text in mistakes_in(table))


def test_words_below_a_meaning_are_still_more_of_it():
    system = system_of(
        "X = Takeout of a\n    raise\n    game-\n    new suit = five cards".replace("X", "(1H)-\nX")
    )
    assert meanings(system, "(1H)") == {"X": "Takeout of a\nraise\ngame-\nnew suit = five cards"}


def test_ranges_that_multiply_are_refused():
    with pytest.raises(TooLarge, match="line 2"):
        compile_system(
            [("big", "```bids\n1C-(any)-any-(any)-any-(any)-\nP = x\n```")], limited=True
        )


POLISH = """
    1C! = Polish {hcp 12+}
    1D = Diamonds {hcp 12-17, D 4+}
    1M = Five cards {hcp 12-17, M 5+}
    1N = Balanced {hcp 15-17, balanced}
"""


@pytest.mark.parametrize("order", ["1N 1S 1H 1D", "1NT, 1♠, 1♥, others, 1♣", "1N > 1M > 1D"])
def test_priority_is_apart_from_the_order_on_the_page(order):
    system = system_of(POLISH, f"#PRIORITY {order}")
    hands = {
        "AQ432.K32.KJ2.K2": "1N",
        "AQ432.2.KQJ2.432": "1S",
        "AQ32.2.KQJ32.432": "1D",
        "AQ32.K32.K32.432": "1C",
        "AKQ32.2.AKQ2.K32": "1C",
    }
    assert {hand: bid(system, "", hand) for hand in hands} == hands
    assert bid(system_of(POLISH), "", "AQ432.K32.KJ2.K2") == "1C"


def test_priority_may_name_a_call_that_only_some_of_its_auctions_allow():
    system = system_of("1M-\n#PRIORITY 1S\n1N = Dustbin {any}\n1S = Spades {S 4+}")
    assert [bid(system, a, "AQ32.32.5432.432") for a in ("1H", "1S")] == ["1S", "1N"]


def test_priority_holds_only_in_its_seats_and_shapes_what_a_call_shows():
    system = system_of(POLISH, "#SEAT 34\n#PRIORITY 1M")
    assert bid(system, "", "AQ432.2.KQJ2.432") == "1C"
    assert bid(system, "P", "AQ432.2.KQJ2.432") == "1S"
    position = at(system, "P-1S")
    assert position.inference(position.auction.player.partner).ranges.hcp == (12, 17)
