"""What must hold of any relay, tried on seeded hands in every definition that the project has."""

import re
from pathlib import Path

import numpy as np
import pytest

from conventions.deals.dealing import deal_pairs
from conventions.relay import relays_in
from conventions.sets.picture import Picture
from conventions.tables import compile_system
from conventions.tables.relays import reports_on
from tests.conventions.relay.natural_relay import NOTE
from tests.relays import bid_out, steps
from tests.systems import bundled

MANUAL = (Path(__file__).parents[3] / "docs" / "relays.md").read_text("utf-8")
SMALL, SMALL_MISTAKES = compile_system(
    [("small", "\n".join(re.findall(r"````markdown\n(.*?)````", MANUAL, re.DOTALL)))]
)
SYSTEMS = {
    "strong-club": bundled("strong-club"),
    "tosr": bundled("tosr"),
    "manual": SMALL,
    "natural": compile_system([("natural", NOTE)])[0],
}
RELAYS = [
    pytest.param(system, mounted, id=f"{name} {mounted.auction.slug}")
    for name, system in SYSTEMS.items()
    for mounted in relays_in(system)
]
ROUNDS = 8  # Of each auction. That is well into the scan.


def deals(system, mounted, count):
    """The teller's hand and the relayer's."""
    teller = system.position(mounted.auction).enquiry.teller
    pairs = deal_pairs(system, mounted.auction, {}, np.random.default_rng(1), count)
    return [(hands[teller], hands[teller.partner]) for hands in pairs]


@pytest.mark.parametrize(("system", "mounted"), RELAYS)
def test_a_hands_auction_is_legal_and_is_the_one_that_the_system_bids(system, mounted):
    for hand, _ in deals(system, mounted, 60):
        auction = mounted.auction
        for call in mounted.relay.bid_out(hand).calls:
            position = system.position(auction)
            is_tellers = auction.player == position.enquiry.teller
            assert (position.choose(hand).call if is_tellers else position.enquiry.ask) == call
            auction = auction.then(call)  # It raises if the call is illegal.


@pytest.mark.parametrize(("system", "mounted"), RELAYS)
def test_decoding_includes_the_hand_and_the_odds_add_up(system, mounted):
    lies = mounted.relay.setup.tree.lies
    for hand, relayer in deals(system, mounted, 25):
        if lies.shown_by(hand) != hand.shape:
            continue
        calls = mounted.relay.bid_out(hand).calls[: 2 * ROUNDS]
        for turn in range(0, len(calls), 2):
            position = system.position(mounted.after(calls[:turn]))
            readings = [reading for option in position.options for reading in option.readings]
            assert [each.call for each in readings if each.shows.allows(hand)] == [calls[turn]]
            if all(reading.picture for reading in readings):
                for partner in (None, relayer):
                    total = position.no_room(partner)
                    total += sum(position.chance(each, partner=partner) for each in readings)
                    assert total == pytest.approx(1)
            after = position.after(calls[turn]).enquiry
            if after and after.known:
                picture = Picture(after.known, relayer)
                assert picture.allows(hand)
                assert sum(chance for _, chance in picture.shapes) == pytest.approx(1)


@pytest.mark.parametrize(("system", "mounted"), RELAYS)
def test_the_counted_odds_are_those_of_real_hands(system, mounted):
    """The second answer and the fifth, against how often dealt hands that get there give each."""
    hand, _ = next(
        deal
        for deal in deals(system, mounted, 60)
        if len(mounted.relay.bid_out(deal[0]).calls) > 10
    )
    calls, rng = mounted.relay.bid_out(hand).calls, np.random.default_rng(2)
    for made in (2, 8):
        position = system.position(mounted.after(calls[:made]))
        batch = position.inference(position.enquiry.teller).sample(rng, 600, None)
        answers = [position.choose(batch.hand(index)).call for index in range(len(batch))]
        for option in position.options:
            share = answers.count(option.call) / len(answers)
            assert position.chance(*option.readings) == pytest.approx(share, abs=0.07)


def test_the_manuals_relay_does_what_the_manual_says():
    assert SMALL_MISTAKES == []
    first = {"3C": "Clubs", "3D": "Diamonds, short in hearts", "3H": "5=2=4=2", "3S": "5=3=4=1"}
    assert first.items() <= steps(SMALL, "2S-2N").items()
    (auction,) = re.findall(r"`(2S-2N-[\w-]+)`", MANUAL)
    assert bid_out(SMALL, "KQ843.7.952.KT64", "2S-2N").startswith(auction)
    *_, coverage = next(each for each in reports_on(SMALL, "small") if each.auction.slug == "2S-2N")
    assert (len(coverage.covered), [*map(str, coverage.missing)]) == (14, ["5=0=4=4"])
