import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.notebooks.merging import BETWEEN, MINE, THEIRS, merge

MARKS = {MINE: "<", BETWEEN: "=", THEIRS: ">"}


def merged(*texts):
    """Each letter is a line."""
    text = merge(*map("\n".join, texts)).text
    return "".join(MARKS.get(line, line) for line in text.split("\n"))


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("Abcd", "abcD", "AbcD"),
        ("aBcd", "abCd", "aBCd"),
        ("aBcd", "aBcD", "aBcD"),
        ("abcdx", "abcD", "abcDx"),
        ("xabcd", "Abcd", "xAbcd"),
        ("acd", "abcdx", "acdx"),
        ("acd", "abd", "ad"),
        ("aBcd", "aXcD", "a<B=X>cD"),
        ("aBcd", "acd", "a<B=>cd"),
        ("abcdx", "abcdy", "abcd<x=y>"),
        ("aPxQd", "aPyQd", "aP<x=y>Qd"),
        ("abxcd", "ad", "a<bxc=>d"),
        ("abxcd", "acd", "a<bx=>cd"),  # The new row may continue the deleted one.
        ("aBCd", "abXY", "a<BCd=bXY>"),
    ],
)
def test_only_changes_to_the_same_lines_clash(mine, theirs, expected):
    assert merged("abcd", mine, theirs) == expected


def test_edits_far_apart_in_a_long_note_merge():
    def rows(*changed):
        return "\n".join(f"Row {n}{'!' if n in changed else ''}" for n in range(20_000))

    assert merge(rows(), rows(1, 19_998), rows(9_000)) == (rows(1, 9_000, 19_998), 0)


@given(st.text("abc", max_size=8), st.text("abcxy", max_size=8), st.text("abcYZ", max_size=8))
def test_no_new_line_is_lost_and_an_idle_editor_changes_nothing(base, mine, theirs):
    both = merged(base, mine, theirs)
    assert [line for line in both if line in "xy"] == [line for line in mine if line in "xy"]
    assert [line for line in both if line in "YZ"] == [line for line in theirs if line in "YZ"]
    assert merged(base, mine, base) == merged(base, base, mine) == merged(base, mine, mine) == mine
