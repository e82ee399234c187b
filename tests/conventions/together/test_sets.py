"""Each way of dealing a set, checked against what the small notes below say."""

import numpy as np
import pytest

from conventions.auction import EAST, NORTH, SEATS, SOUTH, WEST, Vulnerability
from conventions.board import EAST_WEST, EVERYBODY, NOBODY, NORTH_SOUTH
from conventions.call import PASS
from conventions.deals.dealing import NoFit
from conventions.deals.table import Table
from conventions.drills.syllabus import rule_named
from conventions.notation import read_auction
from conventions.tables import compile_system
from conventions.together import aiming
from conventions.together.aiming import boards_for_note, boards_for_rules
from conventions.together.dealing import our_boards, random_boards, slam_boards
from conventions.together.fitting import Fitting
from conventions.together.positions import boards_from
from conventions.together.turns import robots_call
from tests.abridged import abridged
from tests.responder_asks import NOTE as FLAT_RELAY
from tests.together import NOTES, calls

DEFENCE = """```bids
(1N)-
2C = Both majors {hcp 9+, S 4+, H 4+}
2S = Spades {hcp 9+, S 5+}
P = Nothing {any}
```"""
RAISES = """```bids
1H-
2H = A raise {hcp 6-9, H 3+}
4H = To game {hcp 0-9, H 5+}
```"""
ONLY_WORDS = """```bids
1N = 12-14, balanced
  2C = Stayman
1S = Five spades or more
```"""


def system_of(*bodies, **named):
    system, mistakes = compile_system([*zip("abc", bodies, strict=False), *named.items()])
    assert not mistakes
    return system


SYSTEM = system_of(openings=NOTES, defence=DEFENCE, raises=RAISES)


@pytest.fixture
def rng():
    return np.random.default_rng(17)


def our_hcp(board):
    return board.hands[NORTH].hcp + board.hands[SOUTH].hcp


def is_notrump(hand, least=15, most=17):
    patterns = [(4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2)]
    return least <= hand.hcp <= most and hand.shape.pattern in patterns


def for_note(system, slug, count, rng, pinned="", them=None):
    return boards_for_note(system, slug, "The note", read_auction(pinned), count, rng, them)


def test_random_boards_are_whole_packs_with_the_dealers_and_vulnerabilities_of_law_two(rng):
    boards = random_boards(32, rng).boards
    assert [board.start.dealer for board in boards] == [NORTH, EAST, SOUTH, WEST] * 8
    vulnerable = [boards[number - 1].start.vulnerable for number in (1, 2, 3, 4, 5, 8, 13, 17)]
    assert vulnerable[:4] == [NOBODY, NORTH_SOUTH, EAST_WEST, EVERYBODY]
    assert vulnerable[4:] == [NORTH_SOUTH, NOBODY, EVERYBODY, NOBODY]
    for board in boards:
        by_suit = zip(*(board.hands[seat].holdings for seat in SEATS), strict=True)
        assert all(sorted("".join(suit)) == sorted("AKQJT98765432") for suit in by_suit)
    assert len({board.hands[SOUTH] for board in boards}) == 32
    assert min(map(our_hcp, boards)) < 17


def test_with_silent_opponents_we_have_half_the_points_and_an_opening(rng):
    for board in our_boards(SYSTEM, 32, rng).boards:
        hands = board.hands[NORTH], board.hands[SOUTH]
        assert our_hcp(board) >= 20
        assert any(is_notrump(h) or (h.hcp >= 11 and h.shape.hearts >= 5) for h in hands)


@pytest.mark.parametrize("notes", ["", ONLY_WORDS, "```bids\nP = Always {any}\n```"])
def test_notes_that_choose_no_opening_still_get_boards(notes, rng):
    assert len(our_boards(system_of(notes), 4, rng).boards) == 4


def test_slam_going_boards_have_the_values(rng):
    points = [our_hcp(board) for board in slam_boards(32, rng).boards]
    assert min(points) >= 27
    assert 28 <= np.mean(points) <= 33


def test_from_a_position_the_hands_fit_and_the_players_take_turns(rng):
    dealt = boards_from(SYSTEM, read_auction("1N-2C"), 6, rng)
    assert (dealt.title, dealt.remarks + dealt.caveats) == ("From 1NT-2♣", ())
    assert [board.start.player for board in dealt.boards] == [SOUTH, NORTH] * 3
    for board in dealt.boards:
        opener, responder = (board.hands[board.start.dealer.after(n)] for n in (0, 2))
        assert board.start.calls == calls("1N P 2C P")
        assert is_notrump(opener)
        assert responder.hcp >= 8
        assert responder.shape.spades == 4


def test_over_their_notrump_we_mostly_have_something_to_say(rng):
    system = system_of(DEFENCE, DEFENCE.replace("(1N)-", "(1N)-P-"))
    boards = boards_from(system, read_auction("(1N)"), 24, rng).boards
    assert all(is_notrump(board.hands[board.start.dealer]) for board in boards)
    ours = [board.hands[seat] for board in boards for seat in NORTH_SOUTH]
    acting = [h for h in ours if h.hcp >= 9 and (h.shape[0] >= 5 or min(h.shape[:2]) >= 4)]
    # As they come, about one hand in six does, which would be eight of these.
    assert len(acting) >= 15
    assert sum(our_hcp(board) >= 18 for board in boards) >= 18


def test_live_opponents_hold_what_their_own_system_shows(rng):
    weak = system_of("```bids\n1N = Weak {hcp 10-12, balanced}\n```")
    for board in boards_from(SYSTEM, read_auction("(1N)"), 4, rng, weak).boards:
        assert is_notrump(board.hands[board.start.dealer], 10, 12)


def test_live_opponents_may_come_in_after_a_quiet_start(rng):
    (board,) = boards_from(SYSTEM, read_auction("1N"), 1, rng, SYSTEM).boards
    assert board.start.calls == calls("1N")


def test_the_vulnerability_varies_only_if_asked_and_where_the_calls_mean_the_same(rng):
    def vulnerable(system, vul="none", **kept):
        boards = boards_from(system, read_auction("1N", Vulnerability(vul)), 4, rng, **kept).boards
        return [board.start.vulnerable for board in boards]

    assert vulnerable(SYSTEM, "we") == [NORTH_SOUTH] * 4
    assert vulnerable(SYSTEM, keeps_vul=False) == [NOBODY, NORTH_SOUTH, EAST_WEST, EVERYBODY]
    varying = system_of(
        "```bids\n#VUL N0\n1N = Weak {hcp 12-14}\n\n#VUL Y0\n1N = Strong {hcp 15-17}\n```"
    )
    assert vulnerable(varying, keeps_vul=False) == [NOBODY, NOBODY, EAST_WEST, NOBODY]


def test_a_passed_hand_has_no_opening(rng):
    for board in boards_from(system_of(ONLY_WORDS), read_auction("P-1S"), 8, rng).boards:
        passed, opener = (board.hands[board.start.dealer.after(n)] for n in (0, 2))
        assert passed.hcp <= 13
        assert opener.hcp >= 11
        assert opener.shape.spades >= 5


def test_calls_with_only_words_are_dealt_by_them_and_the_set_says_so(rng):
    dealt = boards_from(system_of(ONLY_WORDS), read_auction("1N-2C"), 12, rng)
    assert all(is_notrump(board.hands[board.start.dealer], 12, 14) for board in dealt.boards)
    # Stayman is not taken to show clubs.
    assert min(board.hands[board.start.dealer.partner].shape.clubs for board in dealt.boards) < 4
    assert "give 1NT and 2♣ no condition" in dealt.caveats[0]


@pytest.mark.parametrize(
    ("notes", "auction", "cause"),
    [
        (NOTES, "1N-P", "finished auction"),
        ("```bids\n2C = Huge {hcp 25+}\n  2N = Huge too {hcp 20+}\n```", "2C-2N", "No deal"),
        (FLAT_RELAY, "1N-2C-7S", "No truthful hand answers 7♠"),
    ],
)
def test_a_position_that_cannot_be_bid_is_refused_with_the_cause(notes, auction, cause, rng):
    with pytest.raises(NoFit, match=cause):
        boards_from(system_of(notes), read_auction(auction), 2, rng)


def test_a_notes_boards_are_bid_from_the_start_and_each_player_gets_half_its_calls(rng):
    boards = for_note(SYSTEM, "raises", 8, rng).boards
    assert sum(board.start.dealer == SOUTH for board in boards) == 4
    assert {board.script for board in boards} == {calls("1H P 2H"), calls("1H P 4H")}
    for board in boards:
        opener, responder = (board.hands[board.start.dealer.after(n)] for n in (0, 2))
        assert not board.start.calls
        assert opener.hcp >= 11
        assert opener.shape.hearts >= 5
        assert responder.hcp <= 9
        assert responder.shape.hearts >= 3


def test_silent_opponents_make_the_calls_that_a_note_needs(rng):
    for board in for_note(SYSTEM, "defence", 4, rng).boards:
        waiting = robots_call(Table(SYSTEM, None), board, board.start, NORTH_SOUTH)
        assert waiting.calls == calls("1N")
        assert board.hands[waiting.player].shape.spades >= 4


@pytest.mark.parametrize("row", ["X = Takeout {hcp 8+}", "cue = Strong {hcp 10+}"])
def test_a_row_for_many_auctions_has_its_boards_spread_over_them(row, rng):
    system = system_of(NOTES, over=f"```bids\n1N-(2D to 2S)-\n{row}\n```")
    overcalls = [board.script[1].slug for board in for_note(system, "over", 6, rng).boards]
    assert sorted(overcalls) == ["2D", "2D", "2H", "2H", "2S", "2S"]


def test_a_notes_boards_keep_out_of_auctions_that_only_link_to_it(rng):
    system = system_of(NOTES, "```bids\n1H-(X)-\n#SYSTEM ON\n```", raises=RAISES)
    assert {board.script[1] for board in for_note(system, "raises", 8, rng).boards} == {PASS}


def test_a_call_of_theirs_that_nothing_explains_is_dealt_only_for_want_of_others(rng):
    def dealt(theirs):
        system = system_of(NOTES, over=f"```bids\n1N-{theirs}-\nX = Values {{hcp 6+}}\n```")
        return for_note(system, "over", 4, rng)

    some, only = dealt("(2N)/(3N)"), dealt("(3N)")
    assert ({board.script[1].slug for board in some.boards}, some.caveats) == ({"2N"}, ())
    for board in some.boards:
        assert min(board.hands[board.start.dealer.after()].shape[2:]) >= 5
    assert len(only.boards) == 4
    assert "which hands make the opponents’ 3NT" in only.caveats[0]
    assert boards_from(SYSTEM, read_auction("1N-(3N)"), 1, rng).caveats == only.caveats


def test_a_call_that_live_opponents_have_no_row_for_is_dealt_a_sound_hand(rng):
    for board in boards_from(SYSTEM, read_auction("1N-(2D)"), 8, rng, SYSTEM).boards:
        assert board.hands[board.start.dealer.after()].shape.diamonds >= 6


@pytest.mark.parametrize("slug", ["relay", "a"])
def test_our_relay_is_the_one_that_asks_and_not_any_row_with_that_tag(slug, rng):
    asks, definition = FLAT_RELAY.split("\n\n", 1)
    system = system_of(definition, asks, "```bids\n1S = Spades {S 5+}\n  2C = Ask (R) {any}\n```")
    for board in for_note(system, slug, 3, rng).boards:
        assert board.script[:3] == calls("1N P 2C")
        assert board.hands[board.start.dealer].shape.pattern == (4, 3, 3, 3)
        assert our_hcp(board) >= 24


def test_a_note_that_explains_a_computed_convention_leads_to_it(rng):
    system = system_of("```bids\n1N = Strong {hcp 15-17, balanced}\n  #USE gerber\n```", gerber="")
    (board,) = for_note(system, "gerber", 1, rng).boards
    assert board.script == calls("1N P 4C")


def test_a_note_of_prose_goes_by_its_auction_or_is_refused(rng):
    system = system_of(NOTES, prose="Think first.")
    for board in for_note(system, "prose", 3, rng, pinned="1N-2C").boards:
        assert board.script[:3] == calls("1N P 2C")
    with pytest.raises(NoFit, match="defines no calls"):
        for_note(system, "prose", 3, rng)


def test_a_note_with_only_words_gets_boards_and_a_warning(rng):
    dealt = for_note(system_of(ONLY_WORDS), "a", 6, rng)
    assert len(dealt.boards) == 6
    assert "may not suit" in dealt.caveats[0]


def test_a_robot_is_never_told_which_stop_to_make(rng):
    fitting = Fitting(system_of(FLAT_RELAY), None, read_auction("1N-2C-2D-4S"))
    (hands,) = fitting.deals(rng, 1)
    assert fitting.board(hands, EAST, is_given=False).script == calls("1N P 2C P 2D P")


def test_a_set_that_runs_out_of_time_says_how_many_boards_it_has(rng, monkeypatch):
    clock = iter([0, 0, 0])
    monkeypatch.setattr(aiming, "thread_time", lambda: next(clock, 99))
    dealt = for_note(SYSTEM, "raises", 8, rng)
    assert len(dealt.boards) == 2
    assert "2 of the 8" in dealt.remarks[0]


def rule(before, call):
    return rule_named(SYSTEM, f"none {before} {call}")


def test_whoever_has_a_rule_due_gets_the_hand_for_it(rng):
    own = [rule("1N-2C", "2S"), rule("1H", "4H")]
    boards = boards_for_rules(SYSTEM, own, None, 4, rng).boards
    by_script = sorted((len(board.script), board.start.dealer) for board in boards)
    assert by_script == [(3, NORTH), (3, NORTH), (5, SOUTH), (5, SOUTH)]
    for board in boards:
        south = board.hands[SOUTH]
        if board.start.dealer == SOUTH:
            assert is_notrump(south)
            assert south.shape.spades >= 4
        else:
            assert south.shape.hearts >= 5


def test_partners_rule_comes_once_among_other_calls_and_is_partners_to_bid(rng, monkeypatch):
    stayman = rule("1N", "2C").target
    monkeypatch.setattr(aiming, "any_target", lambda *_: stayman)
    own, partners = [rule("1H", "2H")], [rule("1H", "4H")]
    boards = boards_for_rules(SYSTEM, own, partners, 16, rng).boards
    made_by = [(board.start.dealer.partner, board.script[-1].slug) for board in boards]
    assert sorted(made_by) == [(NORTH, "2C")] * 7 + [(NORTH, "4H")] + [(SOUTH, "2H")] * 8


def test_boards_for_lies_give_the_teller_a_positive_with_a_shape_that_has_no_step(rng):
    system = abridged("strong-club")
    for board in for_note(system, "lies", 2, rng).boards:
        teller = board.hands[board.start.dealer.partner]
        assert board.script == calls("1C P")
        assert teller.hcp >= 8
        pattern = teller.shape.pattern
        assert pattern[0] >= 8 or sum(pattern[:2]) >= 12 or pattern == (6, 5, 2, 0)
