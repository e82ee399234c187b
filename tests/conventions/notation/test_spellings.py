import pytest

from conventions.call import CALL
from conventions.notation import read_call
from conventions.notation.runs import add_calls
from conventions.notation.spellings import IN_RUNS, IN_TABLES, TYPED
from conventions.tables.patterns import read_head


def read_in_table(word):
    return read_head(word).patterns[0].terms[0]


def read_in_run(word):
    calls = []
    add_calls(word, calls, {})
    return calls[0]


@pytest.mark.parametrize(
    ("spellings", "read"), [(TYPED, read_call), (IN_TABLES, read_in_table), (IN_RUNS, read_in_run)]
)
def test_each_reader_takes_its_spellings_in_any_case(spellings, read):
    words = spellings.non_bids | {f"3{word}": CALL["3N"] for word in spellings.notrump}
    for word, call in words.items():
        assert read(word) == read(word.upper()) == call


@pytest.mark.parametrize("word", ["Db", "No", "Pas", "Rd", "Contre", "3SA"])
def test_a_word_that_is_a_call_only_when_typed_stays_text_in_a_table(word):
    assert read_call(word)
    assert read_head(word) is None
