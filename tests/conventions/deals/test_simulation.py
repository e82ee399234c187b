import pytest

from conventions.auction import EAST, NORTH, SEATS, WEST, Contract, Vulnerability
from conventions.call import CALL, CLUBS, DIAMONDS, HEARTS, SPADES
from conventions.deals.forecast import forecast
from conventions.deals.simulation import likely_fits, prospect, sensible_contracts, solve_more
from conventions.deals.solver import Busy, solver
from conventions.notation import read_auction, read_hand
from conventions.system import System
from tests.conventions.tables.tools import system_of

SUIT = "AKQJT98765432"


def deal(*hands):
    """Clockwise from West."""
    return dict(zip(SEATS, map(read_hand, hands), strict=True))


def pair(west, east):
    return {WEST: read_hand(west), EAST: read_hand(east)}


def listed(auction, *fits):
    return ", ".join(map(str, sensible_contracts(read_auction(auction), fits)))


def test_with_a_whole_suit_each_the_side_with_trumps_takes_every_trick():
    suits = deal(f"{SUIT}...", f".{SUIT}..", f"..{SUIT}.", f"...{SUIT}")
    with solver() as tricks:
        taken = [tricks(suits, s, WEST) for s in (SPADES, HEARTS, DIAMONDS, CLUBS, None)]
    assert taken == [13, 0, 13, 0, 0]


def test_the_opening_lead_comes_from_declarers_left():
    # South can cash six hearts. North has none, and any other lead lets West run thirteen tricks.
    cards = deal("AKQJT9..AKQJ.AKQ", "8765..T9876.JT98", ".8765432.543.765", "432.AKQJT9.2.432")
    with solver() as tricks:
        assert (tricks(cards, None, WEST), tricks(cards, None, EAST)) == (13, 7)


def test_the_solver_serves_one_at_a_time():
    with solver(), pytest.raises(Busy), solver():
        pass


@pytest.mark.parametrize(
    ("west", "east", "fits"),
    [
        ("AK32.A32.K32.Q32", "QJ54.K4.A7654.54", [SPADES, DIAMONDS]),
        ("A32.AKQJT9.32.32", "K54.2.A7654.A654", [HEARTS]),
        ("AK2.A432.K32.Q32", "QJ4.K65.A654.654", [HEARTS]),
    ],
    ids=["eight cards", "six opposite one", "the higher seven-card fit"],
)
def test_trumps_are_our_fits(west, east, fits):
    assert likely_fits([pair(west, east)]) == fits


def test_whoever_named_a_strain_first_declares_it_even_by_an_artificial_bid():
    assert listed("1C-1N-2C-2D-2H", HEARTS, SPADES) == (
        "2♥ by West, 2♠ by East, 2NT by East, 3NT by East, 4♥ by West, 4♠ by East, "
        "6♥ by West, 6♠ by East, 6NT by East, 7♥ by West, 7♠ by East, 7NT by East"
    )


def test_past_game_the_cheapest_contract_stands_in_for_it():
    assert listed("1S-4N-5D", SPADES) == (
        "5♦ by West, 5♠ by West, 5NT by East, 6♠ by West, 6NT by East, 7♠ by West, 7NT by East"
    )


def test_a_double_stays_on_our_contract():
    assert listed("1S-6S-(X)", SPADES).startswith("6♠ doubled by West, 6NT by West, 7♠ by West")


def test_their_contract_is_listed_as_it_stands_and_doubled_if_we_still_may():
    ours = "7♠ by West, 7NT by East"
    assert listed("1S-(7H)", SPADES) == f"7♥ by North, 7♥ doubled by North, {ours}"
    assert listed("1S-(7H)-X-(XX)", SPADES).startswith("7♥ redoubled by North, 7♠ by West")


def test_a_defence_is_scored_for_us_and_succeeds_by_beating_them():
    counts = [0] * 8 + [75, 0, 25, 0, 0, 0]
    found = prospect(
        Contract(CALL["4S"], NORTH, CALL["X"]), counts, read_auction("(4S)", Vulnerability.THEY)
    )
    assert (found.chance, found.score) == (0.75, 0.75 * 500 - 0.25 * 790)


@pytest.mark.parametrize(
    ("auction", "down_two"), [("(3S)", -100), ("(4S)", -300), ("(4S)-5H-P", -100)]
)
def test_a_sacrifice_is_doubled_when_it_fails_unless_they_have_let_it_play(auction, down_two):
    counts = [0] * 9 + [1, 0, 1, 0, 0]
    contract = read_auction(auction).contract._replace(bid=CALL["5H"], declarer=WEST)
    assert prospect(contract, counts, read_auction(auction)).score == (down_two + 450) / 2


def test_each_side_is_solved_and_estimated_in_a_strain_that_both_may_play():
    # We take thirteen tricks in notrump, whoever leads. 1NT doubled, vulnerable, is seven down.
    hands = pair("AKQJ.AKQ.AKQ.AKQ", "5432.432.432.432")
    auction = read_auction("(1N)", Vulnerability.THEY)
    weak = system_of("1N = Anything {any}")
    solved = solve_more(System(), auction, hands, None, 1, 0, weak).prospects(auction)
    assert [(str(each.contract), each.score) for each in solved[:2]] == [
        ("1NT doubled by South", 2000),
        ("7NT by West", 1520),
    ]
    estimated = {
        str(o.contract): o for o in forecast(System(), auction, hands, weak).outlooks(auction)
    }
    defence = estimated["1NT by South"]
    assert (defence.rough_chance, defence.tricks > 10) == (">90%", True)
    assert defence.score == pytest.approx(100 * (defence.tricks - 6), abs=1)


def test_after_the_auction_a_new_strain_goes_to_whoever_passed_last():
    assert listed("1S-7S-P", SPADES) == "7♠ by West, 7NT by West"
    assert listed("1S-(7H)-P-P", SPADES) == "7♥ by North, 7♠ by West, 7NT by West"


def test_chance_score_and_their_errors():
    counts = [0] * 9 + [50, 50, 0, 0, 0]
    found = prospect(Contract(CALL["4S"], WEST), counts, read_auction("1S", Vulnerability.WE))
    # Half +620 and half -100: each is 360 from the mean, so the error is 1.96 × 360 / √99.
    assert found[1:] == pytest.approx((50, 0.5, 0.4038, 0.5962, 260, 70.92), rel=1e-3)


def test_ten_makes_out_of_ten_is_no_certainty():
    found = prospect(Contract(CALL["1N"], WEST), [0] * 13 + [10], read_auction("1N"))
    assert found.least_chance == pytest.approx(0.7225, abs=1e-4)


def test_batches_add_up_and_each_solves_one_deal_however_short_the_time():
    hands, auction = pair("AKQJ.AKQ.AKQ.AKQ", "5432.432.432.432"), read_auction("2C")
    tally = solve_more(System(), auction, hands, None, most=5, seconds=0)
    assert tally.deals == 1
    tally = solve_more(System(), auction, hands, tally, most=2, seconds=60)
    best = tally.prospects(auction)[0]
    assert (tally.deals, str(best.contract), best.score) == (3, "7NT by East", 1520)
