"""A system compiled around one note says what the whole system says, wherever that note matters."""

import pytest

from conventions.notation import read_auction
from conventions.tables import compile_system
from conventions.tables.compiler import Around


def bids(*lines):
    return "\n".join(["```bids", *lines, "```"])


OTHERS = [
    ("openings", bids("1m = Minor {m 4+}", "1M = Major {M 5+}", "1N = Strong {hcp 15-17}")),
    ("notrump", bids("1N-", "2C = Stayman {H 4}", "  2D = No {any}", "    2N = Invites {any}")),
    ("majors", bids("1M-", "raise = Fit {M 3+}", "  game = Strong {hcp 19+}", "2C = Clubs {C 5+}")),
    ("passed", bids("P-1S-", "2D = Passed hand {D 5+}")),
    ("doubled", bids("1N-(X)-", "#SYSTEM ON")),
    ("overcall", bids("(1C)-1N-", "#AS AFTER 1N-(X)")),
    ("invitations", bids("invitation-", "game = Accepts {maximum}")),
    ("minors", bids("1m-", "1H = Hearts {H 4+}", "  2H = Fit {H 4}")),
]


def around(old, new, others=OTHERS):
    before, _ = compile_system([("ours", old), *others])
    return compile_system([("ours", new), *others], around=Around("ours", before))


def calls(system, auction):
    return [option.call.slug for option in system.options(read_auction(auction))]


@pytest.mark.parametrize(
    ("rows", "auction", "wanted"),
    [
        (["1S-", "2N = Jacoby {S 4+}"], "1S", ["2C", "2S", "2N"]),
        (["1S-", "2N = Jacoby {S 4+}"], "P-1S", ["2C", "2D", "2S", "2N"]),
        (["1H-2H-", "3H = Invites {hcp 16+, invitational}"], "1H-2H-3H", ["4H"]),
        (["1M-raise-", "2N = Asks {hcp 16+}"], "1S-2S", ["2N", "4S"]),
        (["(1D)-1N-", "#AS AFTER 1N"], "(1D)-1N-2C-2D", ["2N"]),
        (["(1C)-1N-2C-", "2H = Yes {H 4}"], "(1C)-1N-2C", ["2D", "2H"]),  # By two links.
    ],
)
def test_what_bears_on_the_note_is_built_and_the_rest_is_not(rows, auction, wanted):
    system, mistakes = around("", bids(*rows))
    assert mistakes == []
    assert calls(system, auction) == wanted
    assert calls(system, "1C-1H") == []


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [
        (["#DEFINE weak {hcp 0-7}"], [], ["1C-", "1D = Negative {weak}"]),
        (["#CUT a", "1D = Negative", "#ENDCUT"], [], ["1C-", "#PASTE a"]),
        (["#CUT a", "2D = D", "#ENDCUT"], ["#CUT a", "1D = D", "#ENDCUT"], ["1S-", "#PASTE a"]),
        (["2N-", "3C = Asks"], [], ["2C-2D-2N-", "#AS AFTER 2N"]),
        ([], ["1C-", "#USE relay"], ["1C-1N-", "2C = Clubs"]),
    ],
)
def test_harm_to_a_note_about_other_auctions_is_still_found(old, new, other):
    others = [("other", bids(*other))]
    assert compile_system([("ours", bids(*old)), *others])[1] == []
    assert [mistake.note for mistake in around(bids(*old), bids(*new), others)[1]] == ["other"]
