"""What a written row says about one of the calls that it stands for."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from conventions.call import Call
from conventions.condition import Condition, Definitions
from conventions.condition.definitions import InContext, Names
from conventions.errors import Unreadable
from conventions.notation import with_symbols
from conventions.system.agreement import Force, Kind, Reading
from conventions.tables.braces import Braces, read_braces
from conventions.tables.longest import longest_first
from conventions.tables.patterns import Bindings, Variable
from conventions.tables.syntax import Use, Variant, WrittenRow
from conventions.wording import capitalised

OPENING_BRACE = re.compile(r"(?<!\\)\{")
_ESCAPE = re.compile(r"\\(?=[{@])")
_TAG = re.compile(r"@[A-Za-z0-9][\w-]*")
_KINDS = (Kind.RELAY, Kind.PUPPET, Kind.MARIONETTE)
_RANGE = re.compile(r"(?<=\d)--(?=\d)")
# A name stands as a word, or follows a number as in 2M and 5+m.
_NAME = re.compile(r"(?<![^\W\d])(?<!['’])(o?[Mm]|[XYZ]|(?<=\d)[xyz])(?!\w)")
_NUMBER_BEFORE = re.compile(r"\d\+?$|\d\+ $")


@lru_cache(maxsize=1 << 13)
def split_meaning(text: str) -> tuple[str, tuple[str, ...], str | None]:
    r"""A row's words, its tags and its condition. A backslash keeps { or @ as text.

    >>> split_meaning(r"Stayman \{sic} @relay {S 4 or H 4}")
    ('Stayman {sic}', ('relay',), 'S 4 or H 4')
    """
    if "{" not in text and "@" not in text:
        return text, (), None
    words, condition = text, None
    opened = OPENING_BRACE.search(text)
    if opened:
        words = text[: opened.start()]
        condition, closed, rest = text[opened.end() :].partition("}")
        if not closed:
            raise Unreadable("the condition has no closing }")
        if rest.strip():
            raise Unreadable(f"“{rest.strip()}” follows the condition, which must end the row")
    tags: list[str] = []
    words = words.rstrip()
    while words:
        last = words.rsplit(None, 1)[-1]
        if not _TAG.fullmatch(last):
            break
        tags.insert(0, last[1:].lower())
        words = words.removesuffix(last).rstrip()
    return _ESCAPE.sub("", words), tuple(tags), condition


def escaped(text: str) -> str:
    """Text that stays text as a row's meaning."""
    return re.sub(r"\{|(?<!\S)@", r"\\\g<0>", text)


def _condition(text: str, call: Call, bindings: Bindings, names: Definitions) -> Condition:
    condition = names.read(text, bindings)
    if type(condition) is InContext and condition.needs == {"suit"} and call.suit is not None:
        return names.read(text, {**bindings, "suit": call.suit})
    return condition


class _Said(NamedTuple):
    """What a meaning says of all its calls."""

    words: str
    braces: Braces
    kind: Kind | None
    topics: tuple[str, ...]


@lru_cache(maxsize=1 << 13)
def _said(meaning: str, note: str, names: Names) -> _Said:
    words, tags, in_braces = split_meaning(meaning)
    kinds = [Kind(tag) for tag in tags if tag in _KINDS][:1]
    topics = (*(tag for tag in tags if tag not in _KINDS), note, *kinds)
    return _Said(words, read_braces(in_braces, names.named), next(iter(kinds), None), topics)


def reading_of(row: WrittenRow, call: Call, bindings: Bindings, names: Definitions) -> Reading:
    """The Reading that a written row gives one of its calls."""
    words, braces, kind, topics = _said(row.meaning, row.source.note, names.fixed)
    text, is_promise, force = braces
    condition = None if text is None else _condition(text, call, bindings, names)
    return Reading(
        call,
        tidy(with_suits(words, row, bindings)) or capitalised(force or ""),
        alert=row.patterns[-1].alert,
        topics=topics,
        shows=None if is_promise else condition,
        kind=kind,
        promise=condition if is_promise else None,
        force=force,
    )


def shared_reading(row: WrittenRow, variant: Variant, names: Definitions) -> Reading:
    """One object for all the row's auctions, which so share all that is worked out from it."""
    if reading := row.variants.get(variant):
        return reading
    call, bindings, among, declines = variant
    if among or declines:
        plain = shared_reading(row, Variant(call, bindings), names)
        if among:
            reading = longest_first(plain, row.meaning, among)
        else:
            reading = replace(plain, force=Force.TO_PLAY)
    else:
        reading = reading_of(row, call, dict(bindings), names)
    row.variants[variant] = reading
    return reading


@lru_cache(maxsize=1 << 13)
def tidy(meaning: str) -> str:
    """The meaning with suit symbols, and with a dash in each range.

    >>> tidy("15--17, no five !h")
    '15–17, no five ♥'
    """
    return with_symbols(_RANGE.sub("–", meaning) if "--" in meaning else meaning)


def with_suits(text: str, row: WrittenRow, bindings: Bindings) -> str:
    """The row's words, with each bound variable replaced by its suit."""
    if not bindings or not _NAME.search(text):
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
    """A #USE line's settings, with each bound variable replaced: `trumps=M` by `trumps=H`."""

    def letter(found: re.Match[str]) -> str:
        return bindings[found[0]].letter if found[0] in bindings else found[0]

    return {setting: _NAME.sub(letter, value) for setting, value in use.settings.items()}
