"""A fourth relay. Each auction was counted out from its rows before the engine was asked."""

import pytest

from conventions.notation import read_auction, read_hand
from conventions.relay import relays_in
from conventions.tables import compile_system
from conventions.tables.fences import relay_blocks
from conventions.tables.relays import words_of
from tests.conventions.relay.natural_relay import NOTE

SYSTEM, MISTAKES = compile_system([("natural", NOTE)])
# Above each is its working: the shape, the AKQ points, and what the scan finds.
WORKED = {
    # H+D, low short, 5431; 6 AKQ; H yes D no; S yes, H two, D no; S no
    "A43.KQ752.J984.6": "1C-1H-1S-2D-2H-3C-3D-3H-3S-4C-4D-4S-4N-5H-5S-5N",
    # S only, high 5332 by zoom; 6; S D yes C no; H no; S two D no; C no
    "AKJ74.82.Q93.T65": "1C-1S-1N-3C-3D-3S-4C-4S-4N-5C-5D-5S-5N-6C",
    # 3=3=4=3; 6; D S H yes C no; D no second
    "K84.Q73.AJ62.953": "1C-1N-2C-2D-2H-3C-3D-3S-4C-4N-5C-5D",
    # last flat shape zooms, 7+ share 3N; 7; H C D yes S no
    "72.AQ84.K63.QJ95": "1C-1N-2C-3N-4C-4D-4H-5D",
    # C, high 6331; 8; C H D yes, C two, H no
    "5.K83.Q72.AKJ964": "1C-2C-2D-3D-3H-4D-4H-5H",
    # D, 6232; 7; AKQ stops; H no; S yes C no
    "Q4.J62.AKQ853.74": "1C-2D-2H-3C-3D-3S-4C-4S-4N-5C-5D-5H-5S-6C",
    # 4=1=4=4; 7 with bare K=1; S D C yes, S no second
    "KJ73.K.A852.Q964": "1C-2H-2S-3D-3H-3S-4C-4S-4N-5S",
    # minors 5-5, high 5521; 6; D C yes H no
    "8.64.AQ953.KJ742": "1C-2N-3C-3S-4C-4H-4S-5D",
    # majors reverser, high 6421; 6; H S yes C no
    "AQ62.KJ8753.4.92": "1C-1H-1S-1N-2C-2D-2H-3D-3H-3N-4C-4S",
    # S+C high 6430; 6; S C yes D no
    "KQ9742..853.AJ63": "1C-1S-1N-2C-2D-3S-4C-4H-4S-5D",
    # minors reverser, 5422; 6; C D yes S no
    "93.Q2.KJ84.AT763": "1C-2S-2N-3D-3H-3S-4C-4H-4S-5D",
    # S low 7231; 8; AKQ stops; D yes H no
    "AKQJ752.83.K94.6": "1C-1S-1N-2H-2S-3D-3H-4D-4H-4S-4N-5D",
    # 0=4=4=5, past the zoom limit; 6; C H D yes, C no second
    ".KJ73.Q852.AJ964": "1C-2H-2S-4C-4D-4S-4N-5S",
    # higher: H+D low 5431; 3; H yes D no
    "843.KQ752.J984.6": "1C-1D-1H-1N-2C-2S-2N-3H-3S-3N-4C-4H-4S-5C",
    # higher: S high 5332; 4; S D yes C no
    "AJ974.82.Q93.T65": "1C-1D-1H-2C-2D-3H-3S-4D-4H-5C",
    # higher: 3=3=4=3; 3; D no; S H yes C no
    "K84.Q73.J962.953": "1C-1D-1H-2D-2H-2S-2N-3H-3S-4C-4D-4H-4S-5D",
    # higher: C high 6331; 3; C yes H no
    "5.983.Q72.KJ9642": "1C-1D-1H-2H-2S-3S-4C-4H-4S-5C",
    # higher: 4=1=4=4; 2; S no; D no
    "J973.K.8652.Q964": "1C-1D-1H-2N-3C-3S-4C-4D-4H-4S-4N-5C-5D-5H",
    # higher: minors high 5521; 3; D C yes H no
    "8.64.QJ953.KT742": "1C-1D-1H-3D-3H-4C-4D-4S-4N-5H",
    # higher: 2=4=3=4 lands on 3N; 4; H C yes D no
    "72.A984.863.QJ95": "1C-1D-1H-2D-2H-3N-4C-4S-4N-5H",
}


@pytest.mark.parametrize(("hand", "auction"), WORKED.items())
def test_the_teller_makes_each_call(hand, auction):
    assert MISTAKES == []
    calls = auction.split("-")
    for made in range(1, len(calls), 2):
        call = SYSTEM.bid(read_auction("-".join(calls[:made])), read_hand(hand))
        assert call.slug == calls[made]
    assert SYSTEM.position(read_auction(auction)).told({}).allows(read_hand(hand))


@pytest.mark.parametrize("auction", ["1C-1D", "1C-1D-1H-1S"])
def test_a_negative_that_is_left_to_the_table_is_no_concern_of_the_relays(auction):
    position = SYSTEM.position(read_auction(auction))
    assert (position.remarks, position.told({})) == ([], None)


def test_the_note_shows_the_version_over_1c():
    assert [each.auction.slug for each in relays_in(SYSTEM)] == ["1C", "1C-1D-1H"]
    lines = [line for fence in relay_blocks(NOTE) for line in words_of(SYSTEM, "natural", fence)]
    assert "1♥: Hearts. Next: A second suit?" in lines
    assert "1st: 5 AKQ points." in lines
    assert not [line for line in lines if line.startswith("4") and "Zooms into: How" in line]
