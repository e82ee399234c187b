import pytest

from conventions.audit import Fault, audit_notes
from conventions.condition.terms import Holds


def unreached(rows):
    findings = audit_notes({"note": "```bids\n" + "\n".join(rows) + "\n```"})
    return {found.line - 2: found.text for found in findings if found.kind is Fault.UNREACHED}


def test_no_row_costs_a_trip_past_all_the_rows_before_it(monkeypatch):
    tests, test = [], Holds.test
    monkeypatch.setattr(Holds, "test", lambda *args: tests.append(1) or test(*args))
    rows = [
        f"1N = Row {{stopper S, hcp {hcp}, H {hearts}, D {diamonds}}}"
        for hcp in range(8, 18)
        for hearts in range(5)
        for diamonds in range(4)
    ]
    assert unreached(rows) == {}
    assert len(tests) < 20 * len(rows)  # One trip each would make it 100 times.


@pytest.mark.parametrize(
    ("later", "searched"),
    [
        ("stopper S, hcp 12-14", False),
        ("stopper S, aces 2, hcp 12", False),
        ("has SA, hcp 12", True),
    ],
)
def test_a_finding_says_if_it_rests_on_a_search(later, searched):
    found = unreached(["1N = First {stopper S, hcp 10-15}", f"2N = Second {{{later}}}"])
    assert list(found) == [1]
    assert ("could miss a very rare one" in found[1]) is searched


def test_a_row_is_reached_by_the_hands_that_a_like_row_leaves():
    rows = ["1N = First {stopper S, stopper H, hcp 10-15}", "2N = Second {stopper S, hcp 12}"]
    assert unreached([*rows, "3N = Third {stopper S, stopper H, hcp 15-16}"]) == {}
