from functools import reduce

import numpy as np
import pytest

from conventions.auction import EAST, WEST
from conventions.call import CALL
from conventions.drills.exercise import Unanswerable
from conventions.drills.place_contract import PlaceTheContract, Use
from conventions.drills.place_deals import Theme, deal_to_place, first_decision, themes_of
from conventions.notation import read_auction, read_hand
from conventions.tables import compile_system
from tests.placing_drill import MAXIMUM, MINIMUM, NOTE, RELAYER

OPENER_ASKS = NOTE.replace(
    """1N = Strong and flat {hcp 15-17, shape 4333}
  2C! = Asks @relay {hcp 8+}
    #USE relay ask=flat""",
    """1C! = Strong {hcp 16+}
  1D! = Flat {hcp 8+, shape 4333}
    1S = Natural, and breaks the relay {S 6+}
    #USE relay ask=flat next=ask""",
)


def system_of(note):
    system, mistakes = compile_system([("relay", note)])
    assert not mistakes
    return system


SYSTEM = system_of(NOTE)


def bid(calls="", teller=MINIMUM):
    """From 1NT-2♣-2♦, with these calls of the relayer's."""
    deal = first_decision(SYSTEM, read_auction("1N-2C"), {WEST: teller, EAST: RELAYER})
    return reduce(PlaceTheContract.after, (CALL[slug] for slug in calls.split()), deal)


def offers(deal, use):
    return {offer.call.slug: offer for offer in deal.offers if offer.use is use}


def test_it_starts_once_the_shape_is_known():
    deal = bid()
    assert (deal.auction.slug, deal.relayer) == ("1N-2C-2D", EAST)


def test_no_call_that_asks_signals_or_invites_is_offered_as_to_play():
    conventional = offers(bid(), Use.CONVENTIONAL)
    assert list(conventional) == ["2H", "2S", "4D", "4H", "4S"]
    for slug, words in (("2H", "controls"), ("2S", "key cards"), ("4D", "bids 4♥"), ("4S", "try")):
        assert words in conventional[slug].meaning
    to_play = offers(bid(), Use.TO_PLAY)
    assert [slug for slug in to_play if slug < "6"] == ["3N", "5C", "5D"]
    assert [slug for slug, offer in to_play.items() if offer.may_go_on] == ["3N"]


def test_over_their_bid_a_pass_that_asks_and_a_penalty_double_are_spelled_out():
    system = system_of(NOTE.replace("ask=flat", "ask=flat interference=relay"))
    deal = first_decision(system, read_auction("1N-2C-2D-(2H)"), bid().hands)
    conventional = offers(deal, Use.CONVENTIONAL)
    assert conventional["P"].is_ask
    assert conventional["X"].meaning == "For penalty"


@pytest.mark.parametrize("calls", ["", "2H"])
def test_the_offers_are_the_same_whatever_else_partner_holds(calls):
    other = read_hand("KT98.AQJ.K98.QT9")  # Four spades and four controls too.
    assert bid(calls).offers == bid(calls, other).offers


@pytest.mark.parametrize(
    ("calls", "auction"),
    [
        ("3N", "3N-P"),
        ("2H 3N", "2H-2N-3N-P"),
        ("4D 4S", "4D-4H-4S-P"),
        ("4D P", "4D-4H-P"),
        ("4S", "4S-P"),
        ("2S 6N", "2S-3H-6N-P"),  # Two key cards and the queen are the fourth step.
    ],
)
def test_partner_answers_and_stops_as_the_notes_say(calls, auction):
    deal = bid(calls)
    assert deal.auction.slug == f"1N-2C-2D-{auction}"
    assert deal.auction.finished


def test_a_maximum_runs_from_three_notrump_and_the_player_calls_again():
    deal = bid("3N", MAXIMUM)
    assert (deal.auction.slug, deal.auction.player) == ("1N-2C-2D-3N-4C", EAST)
    assert not deal.judged_by_partner


def test_a_call_that_the_notes_leave_to_partner_is_known_as_suggested():
    assert len(bid("4S", MAXIMUM).judged_by_partner) == 1
    assert not bid("4S").judged_by_partner


def test_any_legal_calls_end_in_a_finished_auction():
    rng = np.random.default_rng(1)
    for teller in [MINIMUM, MAXIMUM] * 10:
        deal = bid(teller=teller)
        while not deal.auction.finished:
            deal.check()
            cheapest = deal.offers[:7]
            deal = deal.after(cheapest[rng.integers(len(cheapest))].call)
        assert deal.auction.contract.declarer.is_ours


def test_a_hand_that_no_longer_makes_its_calls_is_refused_without_naming_it():
    edited = system_of(NOTE.replace("15-17", "16-18"))
    deal = PlaceTheContract(edited, bid().auction, bid().hands, EAST, bid().given)
    with pytest.raises(Unanswerable, match=r"^partner’s hand no longer makes these calls$"):
        deal.check()


def test_opener_may_be_the_relayer_and_is_not_asked_while_there_is_only_shape_to_find():
    system, start = system_of(OPENER_ASKS), read_auction("1C-1D")
    deal = first_decision(system, start, {WEST: MAXIMUM, EAST: read_hand("AJ5.KQ54.J54.954")})
    assert (deal.auction.slug, deal.relayer) == ("1C-1D-1H-1N", WEST)
    breaks = {WEST: read_hand("KQT632.A3.A3.AQ2"), EAST: deal.hands[EAST]}
    assert first_decision(system, start, breaks) is None


@pytest.mark.parametrize(
    ("responder", "theme"),
    [
        ("AJ54.KQ4.AQJ4.A4", Theme.SLAM),  # 36 HCP between the hands.
        ("AJ54.K43.QJ4.J54", Theme.CHOICE_OF_GAMES),  # 27, with eight spades and no ruff.
        ("54.543.Q654.J654", None),  # 18.
    ],
)
def test_a_deal_has_the_theme_that_a_player_would_give_it(responder, theme):
    assert themes_of([{WEST: MINIMUM, EAST: read_hand(responder)}], vulnerable=False) == [theme]


def test_the_deals_fit_their_calls_and_mix_games_with_slams():
    rng, start = np.random.default_rng(2), read_auction("1N-2C")
    deals = [deal_to_place(SYSTEM, start, rng) for _ in range(24)]
    for deal in deals:
        suit = ["2D", "2H", "2S", "2N"].index(deal.auction.slug[-2:])
        assert [len(cards) for cards in str(deal.hands[WEST]).split(".")][suit] == 4
        assert deal.hands[EAST].hcp >= 8
    # Left to chance, many of these pairs would have no game.
    assert set(themes_of([deal.hands for deal in deals], vulnerable=False)) == set(Theme)


def rivals(deal):
    return {str(contract) for contract in deal.placing.trial.contracts}


def test_the_contract_is_compared_only_with_those_that_the_player_could_have_stopped_in():
    # No part score is to play, and partner bid notrump first. Spades go by way of the signal.
    deal = bid("3N")
    assert {each[0] for each in rivals(deal)} == set("3467")
    assert {"4♠ by East", "6NT by West"} <= rivals(deal)
    assert not deal.placing.trial.may_turn


def test_a_contract_that_partner_would_have_run_from_is_no_rival():
    # With the scan, an answer of 3NT could be passed.
    system = system_of(NOTE.replace("#SCAN order=rank\nA\n", ""))
    for teller, stays in ((MINIMUM, True), (MAXIMUM, False)):
        deal = first_decision(system, read_auction("1N-2C"), {WEST: teller, EAST: RELAYER})
        assert (CALL["3N"] in [stop.bid for stop in deal.after(CALL["6N"]).stops]) == stays


def test_a_contract_that_needed_another_question_first_is_a_rival():
    note = NOTE.replace("4D = signal\n", "").replace("pass games slams", "pass slams")
    note = note.replace("4H 4S = slam try\n", "")
    note = note.replace("up to 3N", "up to 2S").replace("next 1 steps = key cards\n", "")
    deal = first_decision(system_of(note), read_auction("1N-2C"), bid().hands)
    assert CALL["4S"] not in deal.routes
    assert "4♠ by East" in rivals(deal.after(CALL["6N"]))
