import json
from dataclasses import replace

import pytest

from conventions.auction import EAST, NORTH, WEST, Contract, Vulnerability
from conventions.call import CALL, HEARTS, SPADES
from conventions.deals.alternatives import alternatives_among
from conventions.deals.placing import Placing, place
from conventions.deals.trial import read_trial
from conventions.notation import read_auction, read_hand
from tests.conventions.tables.tools import system_of

NO_NOTES = system_of("")

THIRTEEN_ON_TOP = "AKQJ.AKQ.432.432", "432.432.AKQ.AKQ5"
OFF_TWO_ACES = "AKQJT9.KQJ.KQJ.2", "8765.T98.T98.AKQ"
# The club ace is lost, and the hands have the same shape, so there is only the diamond finesse.
ON_A_FINESSE = "AKQJ2.AKQ.AQ.KQJ", "T9876.432.32.432"
OPEN_DIAMONDS = "AKQJ.AK32.32.Q32", "T987.QJ4.54.AKJ4"
# Eight tricks in spades, and hardly one in defence.
SACRIFICE = "KQJT98.2.QJT9.32", "7654.3.K876.7654"
FLAT_AND_WEAK = "K432.Q32.J32.Q32", "Q65.K654.Q54.J54"


def placed(auction, hands, vul=Vulnerability.NONE, system=NO_NOTES, **more):
    ours = dict(zip((WEST, EAST), map(read_hand, hands), strict=True))
    return place(system, replace(read_auction(auction), vul=vul), ours, **more)


def solved(placing, deals=20):
    trial = replace(placing.trial, norths=placing.trial.norths[:deals])
    return Placing(trial.solve_more(seconds=60))


def with_tricks(placing, **tricks):
    """As if the solver had found these `spades` and `notrump`, whichever of us declares."""
    by_strain = {SPADES: tricks["spades"], None: tricks["notrump"]}
    found = {play: by_strain[play[0]] for play in placing.trial.tricks}
    if "by_east" in tricks:
        found[SPADES, EAST] = tricks["by_east"]
    norths = placing.trial.norths[: len(tricks["spades"])]
    return Placing(replace(placing.trial, norths=norths, tricks=found))


def choices(*args, **more):
    return [str(each).split(" by ")[0] for each in placed(*args, **more).trial.contracts]


def test_game_with_thirteen_top_tricks_loses_fourteen_imps():
    estimate = placed("1N-3N-P", THIRTEEN_ON_TOP)
    found = solved(estimate, 4)
    assert (found.reached.score, found.best.score, found.imps_lost) == (520, 1520, 14)
    assert (found.verdict, estimate.verdict) == (
        "Missed a grand slam",
        "Probably missed a grand slam",
    )
    assert str(estimate.best.contract) == "7NT by West"
    assert estimate.imps_lost == pytest.approx(14, abs=1.5)


def test_the_grand_slam_on_thirteen_top_tricks_loses_nothing():
    found = placed("1N-7N-P", THIRTEEN_ON_TOP)
    assert (found.best, found.imps_lost, found.is_good) == (found.reached, 0, True)


def test_a_slam_off_two_aces_never_makes():
    estimate = placed("1S-6S-P", OFF_TWO_ACES)
    for found in (estimate, solved(estimate, 6)):
        assert (found.reached.chance, found.is_good) == (0, False)
        assert found.verdict.lower().endswith("too high")
        assert found.imps_lost == pytest.approx(11, abs=1)  # 450 or 460, and 50.


def test_a_slam_on_a_finesse_makes_just_when_the_king_is_onside_and_is_as_good_as_game():
    found = solved(placed("1S-6S-P", ON_A_FINESSE))
    kings = ["K" in found.trial.deal(n)[NORTH].holdings[2] for n in range(20)]
    singletons = [found.trial.deal(n)[NORTH].shape[2] == 1 for n in range(20)]
    for offside, drops, taken in zip(
        kings, singletons, found.trial.tricks[SPADES, WEST], strict=True
    ):
        assert taken < 12 or not offside or drops
    assert 0.25 <= found.reached.chance <= 0.75
    assert found.is_good


def test_the_four_four_fit_beats_notrump_with_an_open_suit():
    estimate = placed("1N-3N-P", OPEN_DIAMONDS)
    found = solved(estimate, 8)
    assert found.reached.chance <= 1 / 8  # They have nine diamonds, which seldom block.
    assert (found.verdict, found.best.contract.bid.slug) == ("Better in spades", "4S")
    assert (estimate.best.contract.bid.slug, estimate.is_good) == ("4S", False)


def test_a_cheap_sacrifice_beats_defending_and_is_doubled():
    estimate = placed("(1H)-2S-(4H)-P-P", SACRIFICE, Vulnerability.THEY)
    found = solved(estimate, 8)
    assert (found.verdict, found.best.contract.bid.slug) == ("Better to sacrifice", "4S")
    assert -500 < found.best.score <= -300
    assert found.reached.score <= -620
    assert (estimate.best.contract.bid.slug, estimate.is_good) == ("4S", False)


def test_the_same_sacrifice_is_right_once_it_is_made():
    found = placed("(1H)-2S-(4H)-4S-(X)-P-P", SACRIFICE, Vulnerability.THEY)
    assert found.best.is_reached


def test_passing_out_is_right_with_sixteen_points_and_wrong_with_thirty():
    weak, strong = placed("P-P", FLAT_AND_WEAK), placed("P-P", OPEN_DIAMONDS)
    assert (weak.best.contract, weak.reached.score, weak.is_good) == (None, 0, True)
    assert strong.verdict == "Probably better to open"
    assert strong.imps_lost == pytest.approx(10, abs=1)  # 450.


def test_imps_are_averaged_deal_by_deal():
    # Ten times 620 against 170, for 10 IMPs, and ten times -100 against 140, for -6.
    start = placed("1S-2S-P", ON_A_FINESSE, Vulnerability.WE)
    found = with_tricks(start, spades=[10, 9] * 10, notrump=[6] * 20)
    assert (found.best.score, found.reached.score) == (260, 155)  # Which would be 3 IMPs.
    assert found.imps_lost == 2


def test_a_gain_within_the_luck_of_the_sample_is_not_held_against_the_pair():
    start = placed("1S-2S-P", ON_A_FINESSE, Vulnerability.WE)
    close = with_tricks(start, spades=[10, 9] * 10, notrump=[6] * 20)
    clear = with_tricks(start, spades=[10, 10, 10, 9] * 5, notrump=[6] * 20)
    assert (close.is_good, close.verdict) == (True, "Too close to call")
    assert (clear.is_good, clear.verdict) == (False, "Missed a game")


def test_the_verdict_is_about_the_contract_that_is_named_as_best():
    # 2♠ wins 4 IMPs every time. 3NT wins 10 or loses 9, which averages more, but may be luck.
    start = placed("1S-3S-P", ON_A_FINESSE)
    found = with_tricks(start, spades=[8] * 10, notrump=[9] * 7 + [0] * 3)
    assert found.compared[0].gain == pytest.approx(4.3)
    assert (found.verdict, found.best.contract.bid.slug, found.imps_lost) == ("Too high", "2S", 4)


def test_their_contract_is_not_called_a_good_one():
    no_tricks = "32.5432.5432.432", "54.876.9876.8765"
    assert placed("(1S)-P-(4S)-P-P", no_tricks).verdict == "Probably right to defend"


def test_a_grand_slam_against_the_odds_is_never_the_best():
    start = placed("1S-6S-P", ON_A_FINESSE, Vulnerability.WE)
    found = with_tricks(start, spades=[13, 13, 13, 12, 12] * 4, notrump=[6] * 20)
    assert found.best.is_reached  # Though 60% of 13 IMPs is more than 40% of 17.


def test_a_hopeless_overbid_of_their_part_score_is_never_the_best():
    start = placed("(1H)-P-(2H)-P-P", SACRIFICE)
    taken = {HEARTS: 11, SPADES: 7}  # They score 200, and we would lose 50 if they let us.
    tricks = {play: [taken.get(play[0], 0)] * 60 for play in start.trial.tricks}
    assert "2♠ by West" in map(str, start.trial.contracts)
    assert Placing(replace(start.trial, tricks=tricks)).best.is_reached


def test_only_the_cheapest_hopeless_contract_in_a_strain_is_listed():
    found = with_tricks(placed("1S-2S-P", ON_A_FINESSE), spades=[8] * 20, notrump=[5] * 20)
    assert [each.contract.bid.slug for each in found.ranked] == ["2S", "1N", "4S"]


def test_the_other_declarer_is_listed_only_where_it_matters():
    start = placed("1S-4S-P", ON_A_FINESSE)
    same = with_tricks(start, spades=[10] * 20, notrump=[6] * 20)
    wrong = with_tricks(start, spades=[9] * 20, by_east=[10] * 20, notrump=[6] * 20)
    assert {each.contract.declarer for each in same.compared} == {WEST}
    assert (wrong.verdict, str(wrong.best.contract)) == ("Wrong way up", "4♠ by East")


def test_the_list_is_short_and_has_the_contract_reached_however_bad():
    found = placed("7C-P", OPEN_DIAMONDS)
    assert len(found.ranked) == 5
    assert (found.ranked[0], found.ranked[-1]) == (found.best, found.reached)


def test_lower_contracts_are_alternatives():
    assert choices("1S-6S-P", ON_A_FINESSE) == ["6♠", "1NT", "3NT", "6NT", "7NT", "2♠", "4♠", "7♠"]


def test_no_alternative_is_below_their_last_bid_which_may_be_defended():
    assert choices("(1H)-2S-(4H)-4S-P", SACRIFICE)[:5] == ["4♠", "4♥", "4♥ doubled", "4NT", "6NT"]


def test_their_cue_bid_cannot_be_defended():
    notes = system_of("1S = Spades {S 5+}\n  (2S) = Michaels {H 5+, S 0-2}")
    assert not {"2♠", "2♠ doubled"} & set(choices("1S-(2S)-4S-P", ON_A_FINESSE, system=notes))


def test_no_alternative_is_below_an_opening_that_the_notes_call_for():
    notes = system_of("3S = Preempt {S 6+, hcp 5-10}")
    assert not {"None", "2♠", "1NT"} & set(choices("3S-P", SACRIFICE, system=notes))
    assert {"None", "2♠", "1NT"} <= set(choices("3S-P", SACRIFICE))


@pytest.mark.parametrize("row", ["3S = Preempt {~ S 6+}", "3S = Preempt"])
def test_nor_below_one_that_they_have_nothing_against(row):
    assert not {"None", "2♠", "1NT"} & set(choices("3S-P", SACRIFICE, system=system_of(row)))


def test_an_opening_that_breaks_its_promise_is_compared_with_passing():
    assert "None" in choices("3S-P", SACRIFICE, system=system_of("3S = Preempt {~ S 7+}"))


def test_no_alternative_is_below_the_calls_that_were_given():
    assert choices("1S-4N-5C-6S-P", ON_A_FINESSE, given=6) == [
        "6♠",
        "5NT",
        "6NT",
        "7NT",
        "5♠",
        "7♠",
    ]


def test_calls_that_were_given_settle_the_declarer_and_a_double():
    assert (SPADES, EAST) not in placed("1S-4S-P", ON_A_FINESSE, given=2).trial.tricks
    assert "4♥" not in choices("(4H)-X-P", SACRIFICE, given=3)


def test_a_rescue_from_a_double_is_doubled_too():
    found = with_tricks(placed("3N-(X)-P-P", ON_A_FINESSE), spades=[7] * 20, notrump=[7] * 20)
    scores = {each.contract.bid.slug: each.score for each in found.compared}
    assert (scores["3N"], scores["4S"], scores["2S"]) == (-300, -500, -50)


def test_a_strong_four_three_major_is_an_alternative_and_a_weak_one_is_not():
    assert "4♥" in choices("1N-3N-P", ("K32.AKQ2.32.AQ32", "Q654.J43.54.KJ54"))
    assert "4♠" not in choices("1N-3N-P", ("K32.AKQ2.32.AQ32", "Q654.J43.54.KJ54"))


def test_their_cards_fit_their_calls_and_ours_need_not():
    notes = system_of("(1H) = Hearts {H 5+}\n  2S = Strong {hcp 20+}")
    trial = placed("(1H)-2S-P", SACRIFICE, system=notes).trial
    assert trial.fits_their_calls
    assert all(trial.deal(n)[NORTH.partner].shape[HEARTS] >= 5 for n in range(60))


def test_their_cards_are_random_where_none_fit_their_calls():
    trial = placed("(1S)-2N-P", ON_A_FINESSE).trial  # We hold ten spades.
    assert (trial.fits_their_calls, len(trial.norths)) == (False, 60)
    assert all(each.declarer.is_ours for each in trial.contracts)


def test_the_same_board_gets_the_same_figures():
    one, other = (placed("(1H)-2S-(4H)-P-P", SACRIFICE) for _ in range(2))
    assert (one.trial, one.ranked) == (other.trial, other.ranked)


def test_the_estimate_stands_until_twenty_deals_are_solved():
    start = placed("1S-4S-P", ON_A_FINESSE)

    def after(deals):
        tricks = dict.fromkeys(start.trial.tricks, [10] * deals)
        return Placing(replace(start.trial, tricks=tricks))

    assert (after(19).is_solved, after(19).ranked) == (False, start.ranked)
    assert [(after(n).is_solved, after(n).deals) for n in (20, 39, 60)] == [
        (True, 20),
        (True, 20),
        (True, 60),
    ]


def test_a_trial_comes_back_from_json_and_goes_on_as_it_would_have():
    trial = placed("(1H)-2S-(4H)-4S-(X)-P-P", SACRIFICE, Vulnerability.THEY).trial.solve_more(0)
    again = read_trial(json.loads(json.dumps(trial.plain())))
    assert (again, again.solved) == (trial, 1)
    assert again.solve_more(0) == trial.solve_more(0)


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 0},
        {"contracts": []},
        {"contracts": [["8S", 0, None]]},
        {"norths": [1]},
        {"norths": []},
        {"chances": []},
        {"tricks": "none"},
        {"hands": [1, 2]},
        {"auction": [["1S", "1C"], True, "none"]},
    ],
    ids=str,
)
def test_a_damaged_trial_is_not_read(damage):
    assert read_trial(placed("1S-4S-P", ON_A_FINESSE).trial.plain() | damage) is None


def listed(auction, hands, spades, notrump):
    found = with_tricks(placed(auction, hands), spades=spades, notrump=notrump)
    return {each.contract.bid.slug for each in found.ranked}


PLAIN_GAME = "AKJ32.K32.Q32.32", "Q654.A54.K54.K54"  # 25 HCP.


def test_a_plain_game_is_listed_with_no_part_score_and_no_hopeless_slam():
    assert listed("1S-4S-P", PLAIN_GAME, [10] * 20, [9] * 20) == {"4S", "3N"}


def test_a_doubtful_game_is_listed_with_the_part_score():
    assert "2S" in listed("1S-4S-P", PLAIN_GAME, [10, 10, 9] * 6 + [9, 9], [7] * 20)


@pytest.mark.parametrize(("auction", "hands"), [("1S-5S-P", PLAIN_GAME), ("1S-4S-P", ON_A_FINESSE)])
def test_one_hopeless_slam_is_listed_where_slam_was_in_view(auction, hands):
    spades = [11] * 20 if hands is PLAIN_GAME else [12, 11, 11] * 6 + [11, 11]
    found = with_tricks(placed(auction, hands), spades=spades, notrump=[9] * 20)
    assert len([each for each in found.ranked if each.is_slam and each.chance == 0]) == 1


def test_a_declarer_that_was_no_choice_is_not_turned():
    start = placed("1S-4S-P", ON_A_FINESSE)
    wrong = with_tricks(start, spades=[9] * 20, by_east=[10] * 20, notrump=[6] * 20)
    plain = replace(wrong.trial, may_turn=False).plain()
    assert Placing(read_trial(plain)).verdict != "Wrong way up"
    assert Placing(read_trial(wrong.trial.plain())).verdict == "Wrong way up"


def test_of_the_places_to_stop_a_part_score_above_three_notrump_is_no_alternative():
    hands = dict(zip((WEST, EAST), map(read_hand, SACRIFICE), strict=True))
    stops = [Contract(CALL[slug], WEST) for slug in ("3S", "4D", "5D")]
    found = alternatives_among(stops, read_auction("1S-4S-P"), hands)
    assert {each.bid.slug for each in found} == {"3S", "5D"}
