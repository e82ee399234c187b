import pytest

from conventions.errors import BridgeError
from conventions.hand import SHAPES
from conventions.notation import read_shapes


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("1=5=3=4", "1=5=3=4"),
        (" 5 = 4 = 3 = 1.\n", "5=4=3=1"),
        ("4414", "4=4=1=4"),
        ("1-5-3-4", "1=5=3=4"),
        ("54(31)", "5=4=3=1 5=4=1=3"),
        ("4=4=(3-2)", "4=4=3=2 4=4=2=3"),
        ("(54)(22)", "5=4=2=2 4=5=2=2"),
        ("5S4H31", "5=4=3=1 5=4=1=3"),
        ("5M332", "5=3=3=2 5=3=2=3 5=2=3=3 3=5=3=2 3=5=2=3 2=5=3=3"),
        ("6m322", "3=2=6=2 3=2=2=6 2=3=6=2 2=3=2=6 2=2=6=3 2=2=3=6"),
        ("10-1-1-1", "10=1=1=1 1=10=1=1 1=1=10=1 1=1=1=10"),
    ],
)
def test_a_shape_gives_the_suit_lengths_that_it_allows(text, shapes):
    assert [str(shape) for shape in read_shapes(text)] == shapes.split()


@pytest.mark.parametrize("text", ["5431", "5-4-3-1", "(5431)", "5\u20134\u20133\u20131", "(1345)"])
def test_a_pattern_gives_all_its_shapes(text):
    shapes = read_shapes(text)
    assert len(set(shapes)) == len(shapes) == 24
    assert {shape.pattern for shape in shapes} == {(5, 4, 3, 1)}


def test_every_shape_reads_back_as_it_is_written():
    assert all(read_shapes(str(shape)) == [shape] for shape in SHAPES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5432", "“5432”: it has 14 cards, not 13"),
        ("", "not four suit lengths"),
        ("544", "not four suit lengths"),
        ("٥٤٣١", "not four suit lengths"),
        ("54(31", "bracket"),
        ("54)31", "bracket"),
        ("5=4-3-1", "mixes"),
        ("5S4S31", "one suit two lengths"),
    ],
)
def test_a_bad_shape_is_refused_with_its_cause(text, cause):
    with pytest.raises(BridgeError, match=cause):
        read_shapes(text)
