"""Wbridge5 after openings of 1NT and higher, and when the opponents open."""

import pytest

from conventions.auction import Seat
from conventions.notation import read_auction
from conventions.system.agreement import Kind
from conventions.system.position import captain
from tests.systems import bundled, calls


def cases(text):
    """Each line is an auction, a hand, its call, and the reason."""
    rows = [line.split(maxsplit=3) for line in text.strip().splitlines()]
    params = [pytest.param(*row[:3], id=f"{row[0]} {row[3]}") for row in rows]
    return pytest.mark.parametrize(("auction", "hand", "call"), params)


@cases("""
    1N 8642.7532.9643.5  2C no points at all
    1N K64.A53.96432.52  P  two clubs
    1N K642.A53.96432.5  2C seven HCP
    1N K64.A53.965432.5  3C six diamonds
    1N 8642.753.96432.5  2C three hearts
    1N 864.7532.96432.5  2C three spades
    1N 8642.7532.96432.  2C a club void
    1N 8642.753.9643.52  P  two clubs and four diamonds
    1N 8642.7532.964.52  P  three diamonds
    1N 86432.753.9643.5  2H five spades
    1N 864.75432.9643.5  2D five hearts
    1N 8642.75.965432.5  3C two hearts
""")
def test_garbage_stayman_needs_its_shape(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    1N-2C-2D K642.A53.96432.5 P  seven HCP pass
    1N-2C-2D K642.AJ3.96432.5 2N eight HCP invite
    1N-2C-2H K642.A53.96432.5 P  three trumps pass
    1N-2C-2S K642.Q53.96432.5 P  five HCP with four trumps pass
    1N-2C-2S K642.K53.96432.5 3S six HCP with four trumps raise
    1N-2C-2N 8642.753.96432.5 3S longer spades
    1N-2C-2N 864.7532.96432.5 3H longer hearts
    1N-2C-2N 8642.7532.9643.5 3H equal majors
    1N-2C-3C 8642.753.96432.5 3H opener has five hearts
    1N-2C-3D 864.7532.96432.5 3S opener has five spades
    1N-2C-3H 8642.753.96432.5 P  a maximum with hearts
    1N-2C-3S 8642.753.96432.5 P  a maximum with spades
    1N-2C-2N-3H AK87.KQ42.K7.Q52 P opener respects the escape
""")
def test_garbage_stayman_passes_or_escapes(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    1N K64.A53.9643.752 P  seven HCP
    1N K64.A53.J643.752 2N eight HCP
    1N K64.A53.Q643.752 3N nine HCP
    1N K64.AQ3.KQ43.J52 3N fifteen HCP
    1N K64.AQ3.KQ43.Q52 4N sixteen HCP
    1N K64.AQ3.KQ43.K52 6N seventeen HCP
    1N KQ4.AQ3.KQ43.A52 5N twenty HCP
    1N KQ4.AQ3.AKQ3.Q52 7N twenty-two HCP
    1N K642.A53.KJ3.752 3N flat with eleven
    1N K642.A53.KQ3.752 2C flat with twelve
    1N KJ642.AJ532.43.5 4D both majors
    1N K4.A3.K43.AQJ752 4C clubs and not Gerber
    1N-2C AK8.KQ4.K752.952 2D no major
    1N-2C AK8.KQ42.K75.952 2H four hearts
    1N-2C AK82.KQ4.K75.952 2S four spades
    1N-2C AK82.KQ42.K7.952 2N both majors
    1N-2C AK8.KQ642.K7.952 3C five hearts and a minimum
    1N-2C AK8.KQ642.K7.Q52 3H five hearts and a maximum
    1N-2D AK8.KQ4.K752.952 2H the transfer is completed
    1N-2D AK8.KQ4.K752.Q52 2N three trumps and seventeen
    1N-2D AK8.KQ42.KQ52.95 3H four trumps and eighteen points
    1N-2C-2H-4N A85.KQ65.KQJ7.83 5S two key cards and the queen
    2N J64.Q53.J643.752 P  four HCP
    2N J64.Q53.Q643.752 3N five HCP
    2N-3C AK82.KQ42.AK.J52 3N both majors
    2N-3C-3D KJ642.Q532.43.52 3H Smolen
""")
def test_the_notrump_structure(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    2C K64.A53.Q643.752 2D nine HCP wait
    2C K64.A53.K643.752 2N ten HCP
    2C K6.53.743.AQJ752 3C a good club suit
    2C-2D AK4.A4.AKQJ74.86 3D a long minor
    2C-2D-2N J64.J53.9643.752 P  two HCP
    2C-2D-2N J64.Q53.9643.752 3N three HCP
    2D K64.Q53.9643.752 2H one king
    2D K64.K53.9643.752 2N two kings
    2D A64.753.9643.752 2S one ace
    2D A64.A53.9643.752 3N two aces
    2D-2H AK4.A.AKQJ74.AQ6 3D diamonds
    2D-2H-2N 864.753.9643.752 3N game is forced
    2S K642.53.9643.752 3S four trumps
    2S K64.AQ53.AJ43.52 2N a fit and fourteen
    3N 642.753.9643.752 4C no stoppers
    4D 642.753.9643.752 4S Namyats
""")
def test_the_higher_openings(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    1N-(2H) Q3.982.AT9832.74 P  six HCP and a lower suit must pass
    1N-(2H) K3.982.AT9832.74 2N seven HCP and a long suit
    1N-(2H) K3.9852.AT98.742 P  seven HCP and no long suit
    1N-(2H) K3.9852.AJ98.742 2N eight HCP and a four-card suit
    1N-(2H) K3.982.AQ9832.74 2N nine HCP
    1N-(2H) K3.982.AK9832.74 3D ten HCP force
    1N-(2S) 982.AK9832.K3.74 3H a major forces too
    1N-(2H) QJ964.982.63.743 2S weak with a higher suit
    1N-(2H) K843.92.AJ98.742 X  the shape for a double
    1N-(2H) K843.9.AQ98.K742 3H short in their suit
    1N-(2H) K3.KJ2.AJ98.7432 3N a stopper
    1N-(2H) K3.982.AKJ8.Q432 P  no stopper waits
    1N-(2H)-P-X K3.982.AKJ8.Q432 3H and then cue-bids
    1N-(2H)-2N AK82.KQ4.K75.952 3C four spades relay
    1N-(2H)-2N AK862.KQ4.K7.952 3S five spades do not
    1N-(2H)-2N-3C K3.982.74.AT9832 P  clubs
    1N-(2H)-2N-3C K3.9852.AJ98.742 3D diamonds
    1N-(2H)-2N-3C K3.982.74.AJ9832 3H a long minor
    1N-(2C)-2N-3C K3.742.AJ98.9852 3D clubs are theirs
    1N-(2H)-2N-3C-3S AK3.K84.KQ72.Q95 4S a maximum accepts
    1N-(2H)-2N-3C-3S AK3.K84.KQ72.952 P  a minimum declines
""")
def test_lebensohl_over_1nt_is_invitational(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    (2H)-X 72.984.KQJ52.T73 2N six HCP
    (2H)-X 72.984.KQJ52.J73 3D seven HCP
    (2S)-X 984.72.T73.KQJ52 2N over spades
    (2D)-X 984.72.T73.KQJ52 2N over diamonds
    (2D)-X 984.72.J73.KQJ52 3C values over diamonds
    (2H)-X AQ53.K64.T94.Q74 2S eleven HCP and four spades
    (2H)-X AQ53.K64.T94.K74 2N twelve HCP and four spades
    (2H)-X Q53.K64.K942.874 3N a stopper
    (2H)-X Q53.864.K942.A74 3H no stopper
    (2H)-X 53.QJ864.942.874 P  five trumps
    (2H)-X-2N KJ76.2.AKJ54.K95 3C fifteen HCP relay
    (2H)-X-2N KJ76.2.AKQ54.K95 3D sixteen HCP break it
    (2H)-X-2N-3C 72.984.T73.KQJ52 P  weak with clubs
    (2H)-X-2N-3C 72.984.KQJ52.T73 3D weak with diamonds
    (2H)-X-2N-3C AQ53.K64.T94.K74 3N strong with four spades
""")
def test_lebensohl_answers_a_double_of_any_weak_two(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


@cases("""
    (1C) KQ964.Q82.743.52 1S eight points
    (1C) KQ964.J82.743.52 P  seven points
    (1H) KQ84.752.AJ7.K62 X  thirteen points with three of their suit
    (1H) KQ84.752.AJ7.Q62 P  twelve points with three of their suit
    (1H) KQ84.5.A973.8642 X  eleven points with a singleton
    (1H) KJ84.5.A973.8642 P  ten points with a singleton
    (1H) AKQ842.75.AQ7.62 1S fifteen HCP overcall
    (1H) AKQ842.75.AK7.62 X  sixteen HCP double first
    (1H) KQ72.AQ5.KJ4.983 1N fifteen with a stopper
    (1H) 7.52.KQJ84.AJ962 2N both minors
    (1H)-X 8642.753.964.752 1S a forced advance
    (1H)-X KJ72.T84.A952.Q3 2S an invitation
    (1H)-1N AJ85.73.AQ62.752 2C systems are on
    (1H)-P K72.AQ5.KJ42.983 1N balancing
    (2H) KQ84.5.AJ73.KJ62 X  over a weak two
    1N-(X) K64.A53.J643.752 XX eight HCP
    1N-(X) 864.75432.964.52 2H no transfer
""")
def test_competition(auction, hand, call):
    assert calls("wbridge5", auction, hand) == call


def test_a_weak_jump_overcall_needs_more_when_vulnerable():
    hand = "KQ9642.82.743.52"
    assert calls("wbridge5", "(1H)", hand, vul="none") == "2S"
    assert calls("wbridge5", "(1H)", hand, vul="both") == "1S"


@pytest.mark.parametrize(
    ("auction", "kind", "in_charge"),
    [
        ("1N-2C", Kind.RELAY, Seat.EAST),
        ("1N-2C-2H-4N", Kind.RELAY, Seat.EAST),
        ("2S-2N", Kind.RELAY, Seat.EAST),
        ("1N-(2H)-2N", Kind.PUPPET, Seat.WEST),
        ("1N-(2H)-2N-3C", Kind.RELAY, Seat.WEST),
        ("(2H)-X-2N", Kind.MARIONETTE, Seat.WEST),
    ],
)
def test_a_relayer_is_captain_and_a_puppet_hands_over(auction, kind, in_charge):
    explained = bundled("wbridge5").explain(read_auction(auction))
    assert explained[-1].option.kind == kind
    assert captain(explained) == in_charge


def test_a_natural_invitation_has_no_label():
    assert bundled("wbridge5").explain(read_auction("1N-2N"))[-1].option.kind is None
