import pytest

from conventions.call import CLUBS
from conventions.notation import read_hand
from conventions.relay.decoder import none_or_both, risk_of_asking
from conventions.sets.picture import Picture
from tests.conventions.relay.brute_force import check_auction, seeded_auctions

ENDED_EARLY = [
    ("1C-1N-2C-2D-2H-2N-3C-3D-3H-3N-4C-4D-4H-4S", "AQ73.J4.AKQ2.J63", "50%"),
    ("1C-2C-2D-3D-3H-3N-4C-4D-4H-4S-4N-5D", "T85.AKQ.7652.AKQ", "20%"),
]


@pytest.mark.parametrize(("slug", "relayer", "chance"), ENDED_EARLY)
def test_none_or_both_counts_the_readings_whose_scan_ended_early(at, slug, relayer, chance):
    picture = Picture(at(slug).enquiry.known, read_hand(relayer))
    said = " ".join(map(str, none_or_both(at(slug), picture)))
    assert f"both is {chance}" in said
    assert "must have both" not in said
    assert check_auction(slug.split("-"), relayer) >= 4


@pytest.mark.parametrize(("calls", "relayer"), list(seeded_auctions(3)))
def test_both_panels_match_a_count_of_every_hand(calls, relayer):
    assert check_auction(calls, relayer) >= 3


def test_a_seven_card_fit_is_given_with_its_chance(at, system):
    position = at("1C-1S-1N-2D-2H-2S")  # 4=4=2=3 or 4=4=3=2.
    picture = Picture(position.enquiry.known, read_hand("AK.AQ.KJ5432.K32"))
    assert risk_of_asking(position, picture).trumps[0].fit == (8, pytest.approx(1))
    picture = Picture(picture.sets, read_hand("AK2.AQ2.KJ5.K432"))
    fits = {risk.suit: risk.fit for risk in risk_of_asking(position, picture).trumps}
    assert fits[CLUBS].trumps == 7
    assert 0.3 < fits[CLUBS].chance < 0.6
