"""Puts a call's exact rule into words. `conventions/summary` has the line that leads it.

Only `{any}` is worded in more than one way, since what it says depends on the rows around it.
"""

from collections.abc import Iterable

from conventions.condition import ANY_HAND, Definitions
from conventions.condition.plain import in_a_line, in_a_list
from conventions.system.agreement import Reading
from conventions.system.option import Option
from conventions.system.position import Position
from conventions.wording import alternatives

_ANY_HAND = ANY_HAND.describe()
_ANY_OTHER_HAND = "any other hand"  # Among the rows that take the rest.
_NO_OTHER_CALL = "when no other call fits"  # Away from those rows.


def condition_words(reading: Reading, *, for_any: str = _ANY_HAND) -> str:
    """Its condition or promise, or "" if it has none. `for_any` is said in place of `{any}`."""
    if reading.promise:
        return in_a_line(reading.promise)
    if reading.condition is None:
        return ""
    if reading.condition is ANY_HAND:
        return for_any
    return in_a_line(reading.condition)


def promise_words(words: str) -> str:
    return f"promises {words}"


def rule_words(position: Position, reading: Reading) -> str:
    """The whole condition, with a line for each case. `{any}` is silent if it comes first."""
    if reading.promise:
        return promise_words(in_a_list(reading.promise))
    if reading.condition in (None, ANY_HAND):
        return condition_words_at(position, reading)
    assert reading.condition is not None
    return in_a_list(reading.condition)


def condition_words_at(position: Position, reading: Reading) -> str:
    """The condition as it reads among the position's calls. `{any}` is silent if it comes first."""
    if reading.condition is ANY_HAND and position.precedence.get(reading):
        return _ANY_OTHER_HAND
    return condition_words(reading, for_any="")


def written_condition_words(text: str, names: Definitions, *, is_first_row: bool) -> str:
    """A condition as it reads in its table, with its variables unbound. Raises Unreadable."""
    words = in_a_list(names.unbound(text))
    if words == _ANY_HAND and not is_first_row:
        return _ANY_OTHER_HAND
    return words


def readings_by_meaning(option: Option) -> dict[str, list[Reading]]:
    """The call's readings under each text. Rows may give one text several conditions."""
    alike: dict[str, list[Reading]] = {}
    for reading in option.readings:
        alike.setdefault(reading.meaning, []).append(reading)
    return alike


def is_restated(meaning: str, condition: str) -> bool:
    """Whether the words are just those of the condition, as they may be for a promise read there.

    >>> is_restated("11–17 HCP, 5+♥", "11–17 HCP, 5+ ♥")
    True
    """
    return meaning.replace(" ", "") == condition.replace(" ", "")


def meaning_with_conditions(position: Position, option: Option) -> str:
    """Each meaning of the call with its conditions in brackets: "Weak (6 ♥; or 7 ♥)"."""
    texts = []
    for meaning, readings in readings_by_meaning(option).items():
        conditions = _either(dict.fromkeys(condition_words_at(position, r) for r in readings))
        if meaning and conditions and not is_restated(meaning, conditions):
            texts.append(f"{meaning} ({conditions})")
        elif meaning or conditions:
            texts.append(meaning or conditions)
    return alternatives(texts)


def agreement_text(option: Option) -> str:
    """Each meaning of the call with its conditions: "Weak: 6 ♥; or 7 ♥". No page shows it.

    Practice stores a digest of this, so any change of wording makes players' rules fall due.
    """
    if not any(reading.stated for reading in option.readings):
        meanings = (reading.lasting_meaning for reading in option.readings if reading.meaning)
        return alternatives(list(dict.fromkeys(meanings)))
    texts = []
    for meaning, readings in readings_by_meaning(option).items():
        conditions = _either(
            _NO_OTHER_CALL if r.condition is ANY_HAND else r.stated.describe()
            for r in readings
            if r.stated
        )
        texts.append(f"{meaning}: {conditions}" if conditions else meaning)
    return "; or ".join(texts)


def _either(conditions: Iterable[str]) -> str:
    return "; or ".join(words for words in conditions if words)
