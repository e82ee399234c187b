"""Seats and vulnerabilities are grouped by all that the calls so far have shown."""

import pytest

from conventions.auction import Vulnerability
from conventions.condition import read_condition
from conventions.formats.bboalert.export import write_bboalert
from conventions.sets.cells import ranges_of
from conventions.system import SITUATIONS
from conventions.tables import compile_system

# Only the opening goes by vulnerability. Opposite 12 the ask shows 13, and opposite 15 it shows 10.
TABLES = """```bids
#VUL N0
1N = Weak {hcp 12-14}
#VUL Y0
1N = Strong {hcp 15-17}
#VUL 00

1N-
2C = Asks {combined hcp 25+}
  2D = Waits
    3N = Game {hcp 0-15}
```"""
NOT_VULNERABLE = {Vulnerability.NONE, Vulnerability.THEY}


@pytest.fixture(scope="module")
def system():
    system, mistakes = compile_system([("note", TABLES)])
    assert not mistakes
    return system


def test_situations_part_only_where_their_rows_differ(system):
    groups = {
        visit.auction.slug: [set(each.situations) for each in system.alike(visit)]
        for visit in system.walk()
    }
    weak = {each for each in SITUATIONS if each.vul in NOT_VULNERABLE}
    assert groups["1N"] == [weak, set(SITUATIONS) - weak]
    assert groups["1N-2C"] == [set(SITUATIONS)]


def test_an_alert_allows_for_what_an_earlier_call_showed_at_that_vulnerability(system):
    blocks = write_bboalert("Ours", system).split("\n\n")
    records = {block.splitlines()[0]: block.splitlines() for block in blocks}
    assert "1N--2C--2D--,3N,Game: 13-15 HCP" in records["Option,Auto_@n"]
    assert "1N--2C--2D--,3N,Game: 10-15 HCP" in records["Option,Auto_@v"]


def test_ranges_are_read_from_either_end_of_the_cells():
    def ranges(condition):
        return ranges_of(read_condition(condition).bounds().may)

    majors = ranges("hcp 0-9, S 5+, H 4-6")
    assert majors.hcp == (0, 9)
    assert majors.lengths == ((5, 9), (4, 6), (0, 4), (0, 4))
    assert ranges("hcp 37").hcp == (37, 37)
    assert ranges("points 11-13, S 6+").points == (11, 13)
