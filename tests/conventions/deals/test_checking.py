import pytest

from conventions.auction import EAST, WEST
from conventions.deals.checking import Doubt, Verdict, replay
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system
from tests.systems import bundled

NOTES = """```bids
1N = Strong {hcp 15-17, balanced}
  2C! = Stayman {hcp 9+, S 4}
  2C! = Garbage Stayman
  2D! = Transfer {H 5+}
    2H = As asked {any}
      P = Weak {hcp 0-7}
  4D! = Texas {H 6+}
  3N = To play {hcp 10-15}
  2N = Invites {hcp 9}
  3C = Asks @relay {hcp 16+}
    #USE judgement
  3D = Natural
1S = Five cards
P = Weak {hcp 0-11}

1N-
3N = To play
```"""
SYSTEM, _ = compile_system([("notes", NOTES)])
STRONG, WEAK, GAME = "K84.AQ3.KJ72.Q53", "972.JT9652.85.72", "A72.KT962.Q85.K7"
FLAT, SLAM = "A72.K96.Q85.KT72", "AQ2.K96.AQ5.KT72"


def replayed(auction, west=STRONG, east=GAME, system=SYSTEM):
    hands = {seat: read_hand(hand) for seat, hand in ((WEST, west), (EAST, east)) if hand}
    return replay(system, read_auction(auction), hands)


@pytest.mark.parametrize(
    ("auction", "east"), [("1N-2D-2H-P", WEAK), ("1N-3N-P", FLAT), ("1N-2D", GAME)]
)
def test_an_auction_whose_calls_the_notes_confirm_is_within_the_system(auction, east):
    assert str(replayed(auction, east=east)) == "The auction stays within the system."


@pytest.mark.parametrize(
    ("auction", "east", "cause"),
    [
        ("1S", GAME, Doubt.NO_CONDITION),
        ("1N-3D", GAME, Doubt.NO_CONDITION),
        ("1N-2C", WEAK, Doubt.NO_CONDITION),
        ("1N-2D", None, Doubt.NO_HAND),
        ("1N-3N-(4S)-P", FLAT, Doubt.CONTESTED),
        ("1N-2D-(X)-P", GAME, Doubt.CONTESTED),
        ("(1H)-P", GAME, Doubt.CONTESTED),
        ("1N-P", "972.T96.852.T972", Doubt.NO_CALL),
        ("1N-2C-P", "AJ72.K96.Q85.T72", Doubt.ARTIFICIAL),
        ("1N-2N-P", "A72.K96.Q85.T972", Doubt.NOTES_END),
        ("1N-3C-7N", SLAM, Doubt.JUDGEMENT),
    ],
)
def test_a_call_that_the_notes_cannot_confirm_is_unchecked(auction, east, cause):
    found = replayed(auction, east=east)
    (unchecked,) = found.unchecked
    assert (found.verdict, unchecked.cause) == (Verdict.UNCHECKED, cause)
    assert unchecked.before.then(unchecked.call).slug == auction


def test_the_finding_names_the_call_and_the_cause():
    assert str(replayed("1S", west="9876543.32.32.32")) == (
        "As dealer, West’s 1♠ could not be checked: "
        "the notes give it no condition or promise to test the hand against."
    )


def test_a_departure_outranks_an_earlier_unchecked_call():
    found = replayed("1N-3D-7N")
    assert (found.verdict, len(found.unchecked)) == (Verdict.NO_AGREEMENT, 1)


def test_a_row_that_only_repeats_a_call_does_not_excuse_a_wrong_hand():
    assert replayed("1N-3N", east=WEAK).verdict is Verdict.LEFT


def test_an_auction_without_our_calls_is_no_all_clear():
    assert str(replayed("(1H)")) == "No calls to check."


def test_passing_a_doubled_transfer_is_not_within_wbridge5():
    assert replayed("1N-2D-(X)-P-P", system=bundled("wbridge5")).verdict is Verdict.LEFT


def test_the_relayers_agreed_stops_are_within_the_system():
    hands = "AKQ2.A4.K852.J32", "6.KQT32.T63.KQ94"
    found = replayed("1C-1N-2C-2D-2H-2N-3C-3D-4D-4H-P", *hands, bundled("strong-club"))
    assert found.verdict is Verdict.WITHIN
