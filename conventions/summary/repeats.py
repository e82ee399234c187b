"""Tells when a row's promise only repeats its words, so that a summary need not say it twice."""

from functools import lru_cache

from conventions.call import Call
from conventions.condition import Condition, read_condition
from conventions.sets.shows import bounds_of
from conventions.system.agreement import Force, Reading
from conventions.words import Spoken, braces_for


@lru_cache(maxsize=1 << 11)
def stated_by(words: str, call: Call, is_alerted: bool) -> Condition | None:
    """The promise that a meaning states, if it states any."""
    braces = braces_for(Spoken(words, call, call.suit is not None, is_alerted))
    clauses = [each for each in braces.removeprefix("~ ").split(", ") if each not in tuple(Force)]
    return read_condition(", ".join(clauses)) if braces.startswith("~") else None


def only_repeats_words(reading: Reading) -> bool:
    """Whether it has a promise, which every hand that fits its words would keep."""
    if reading.promise is None:
        return False
    stated = stated_by(reading.meaning, reading.call, reading.alert or reading.kind is not None)
    if stated is None:
        return False
    return stated == reading.promise or not bounds_of(stated).may & ~bounds_of(reading.promise).must
