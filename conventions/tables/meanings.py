"""What a written row says about one of the calls that it stands for."""

import re

from conventions.agreement import Reading
from conventions.call import Call
from conventions.notation import with_symbols
from conventions.tables.patterns import Bindings, Variable
from conventions.tables.written import Use, WrittenRow

_RANGE = re.compile(r"(?<=\d)--(?=\d)")
# A name stands as a word, or follows a number as in 2M and 5+m.
_NAME = re.compile(r"(?<![^\W\d])(?<!['’])(o?[Mm]|[XYZ]|(?<=\d)[xyz])(?!\w)")
_NUMBER_BEFORE = re.compile(r"\d\+?$|\d\+ $")


def reading_of(row: WrittenRow, call: Call, bindings: Bindings) -> Reading:
    """The one place where a written row becomes a Reading."""
    return Reading(
        call,
        tidy(_with_suits(row.meaning, row, bindings)),
        alert=row.patterns[-1].alert,
        topics=(row.source.note,),
    )


def tidy(meaning: str) -> str:
    """
    >>> tidy("15--17, no five !h")
    '15–17, no five ♥'
    """
    return with_symbols(_RANGE.sub("–", meaning) if "--" in meaning else meaning)


def _with_suits(text: str, row: WrittenRow, bindings: Bindings) -> str:
    if not bindings:
        return text
    used = {t.name for p in row.patterns for t in p.terms if isinstance(t, Variable)}

    def suit(found: re.Match[str]) -> str:
        name = found[0].upper() if found[0] in "xyz" else found[0]
        # Below the row that binds it, a bare X is more likely to mean a double.
        before = text[max(found.start() - 3, 0) : found.start()]
        is_double = name == "X" and name not in used and not _NUMBER_BEFORE.search(before)
        return bindings[name].symbol if name in bindings and not is_double else found[0]

    return _NAME.sub(suit, text)


def settings_of(use: Use, bindings: Bindings) -> dict[str, str]:
    """With M bound to hearts, `trumps=M` reads `trumps=H`."""

    def letter(found: re.Match[str]) -> str:
        return bindings[found[0]].letter if found[0] in bindings else found[0]

    return {setting: _NAME.sub(letter, value) for setting, value in use.settings.items()}
