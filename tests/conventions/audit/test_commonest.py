import pytest

from conventions.audit.commonest import commonest_holes
from tests.conventions.tables.tools import system_of


def test_holes_come_commonest_first_and_a_quiet_pass_is_none():
    ours = system_of(
        """
        1N = Strong {hcp 15-17}
          3N = Game {hcp 10+}
        2C! = Huge {hcp 20+, forcing}
        P = Pass {any}
        """
    )
    first, second, *_ = commonest_holes(ours, system_of("P = Pass {any}"))
    assert [hole.auction.sequence[0].slug for hole in (first, second)] == ["1N", "2C"]
    assert first.hand.hcp < 10
    # A hand has 15-17 on 10.1% of deals and 20+ on 1.45%. Either of us may, and opposite 16 about
    # two partners in three have under 10.
    assert first.share == pytest.approx(2 * 0.101 * 0.67, rel=0.15)
    assert second.share == pytest.approx(2 * 0.0145, rel=0.3)
