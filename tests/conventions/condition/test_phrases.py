"""Conditions as players type them say what the grammar's own terms say, or are refused."""

import pytest

from conventions.condition import Definitions
from conventions.errors import Unreadable
from conventions.system.agreement import Force
from conventions.tables.braces import Braces, read_braces


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("Unbalanced or bal", "not balanced or balanced"),
        ("hcp ≥ 12, S≤H", "hcp >= 12, S <= H"),
        ("no fit or no stopper H", "not fit or not stopper H"),
        ("(no stopper in their suit)", "not stopper theirs"),
        ("stopper in Hearts and a club stopper", "stopper H, stopper C"),
        ("1 ace, no kings", "aces 1, kings 0"),
        ("aces 0 or 4", "aces 0 or aces 4"),
        ("4 or 5 hearts", "H 4 or H 5"),
        ("(aces 0 or 4 S), 8+", "aces 0 or S 4, hcp 8+"),
        ("12–14 or 18-19", "hcp 12-14 or hcp 18-19"),
        ("points 0-7 or 12+", "points 0-7 or points 12+"),
        ("15-17 bal", "hcp 15-17, balanced"),
        ("4 card major, no 5-card minor", "S 4+ or H 4+, D 0-4, C 0-4"),
        ("any 5 card suit, no 7 card suit", "length 5+, length 0-6"),
    ],
)
def test_a_phrase_is_read_as_its_terms(typed, terms):
    assert Definitions().words(typed) == Definitions().words(terms)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("5+", "say what “5\\+” counts"),
        ("hcp 10+ or 5-5", "say which suits"),
        ("S 5 or 12-14", "say what “12-14” counts"),
        ("S 3 or 4 or 5 H", "say what “4” counts"),
        ("not aces 0 or 4", "say what “4” counts"),
        ("4 or 5 card major", "say what “4” counts"),
        ("5 card suit", "type “suit 5\\+”"),
        ("no 4 card major or 5 card minor", "for neither"),
        ("balnced", "Type “balanced”"),
        ("4-4 balanced", "not expected"),
    ],
)
def test_what_is_not_plain_is_refused_with_what_to_type(typed, advice):
    with pytest.raises(Unreadable, match=advice):
        Definitions().words(typed)


def test_a_defined_name_comes_first():
    names = Definitions()
    for name, text in {"bal": "S 2", "fit": "H 3+", "no": "D 1", "ace": "C 5"}.items():
        names.define(name, text)
    assert names.words("(bal, no fit, no, ace)") == names.words("S 2, H 0-2, D 1, C 5")
    assert read_braces("NF, not forcing", {"nf", "forcing"}) == Braces("NF, not forcing")


def test_non_forcing_has_no_effect_but_cannot_be_forcing():
    assert read_braces("S 4, non-forcing", ()) == Braces("S 4")
    assert read_braces("NF, inv", ()) == Braces(force=Force.INVITATIONAL)
    with pytest.raises(Unreadable, match="both game forcing and non-forcing"):
        read_braces("gf, nf", ())
