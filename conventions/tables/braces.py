"""What a row's braces hold: a condition or a promise, and a tag such as `forcing`."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from conventions.errors import Unreadable
from conventions.system.agreement import Force

_TAGS: dict[str, Force | None] = {
    "forcing": Force.FORCING,
    "forcing for one round": Force.FORCING,
    "f1": Force.FORCING,
    "game forcing": Force.GAME_FORCING,
    "game force": Force.GAME_FORCING,
    "forcing to game": Force.GAME_FORCING,
    "gf": Force.GAME_FORCING,
    "fg": Force.GAME_FORCING,
    "invitational": Force.INVITATIONAL,
    "invites": Force.INVITATIONAL,
    "inv": Force.INVITATIONAL,
    "to play": Force.TO_PLAY,
    "sign off": Force.TO_PLAY,
    # As any call is, unless it says otherwise.
    "non forcing": None,
    "nonforcing": None,
    "not forcing": None,
    "nf": None,
}
_PROMISE = re.compile(r"\s*(?:[~∼～]|promises\s+(?!or\b|and\b|,)(?=\S))\s*", re.IGNORECASE)


class Braces(NamedTuple):
    condition: str | None = None
    is_promise: bool = False
    force: Force | None = None


@lru_cache(maxsize=1 << 13)
def _tags_in(text: str) -> dict[int, str]:
    """The clauses that read as tags, by their index."""
    found, depth = {}, 0
    for index, clause in enumerate(text.split(",")):
        if not depth and (tag := " ".join(clause.lower().replace("-", " ").split())) in _TAGS:
            found[index] = tag
        depth += clause.count("(") - clause.count(")")
    return found


def read_braces(text: str | None, defined: Container[str]) -> Braces:
    """A name that the system has `defined` is never a tag. Raises Unreadable.

    >>> condition, is_promise, force = read_braces("~ hcp 12+, game-forcing", ())
    >>> condition, is_promise, str(force)
    ('hcp 12+', True, 'game forcing')
    """
    if text is None:
        return Braces()
    if promise := _PROMISE.match(text):
        text = text[promise.end() :]
    found = _tags_in(text).items()
    tags = {index: tag for index, tag in found if tag.removeprefix("not ") not in defined}
    if not tags:
        return Braces(text, bool(promise))
    said = dict.fromkeys(_TAGS[tag] for tag in tags.values())
    forces = [each for each in said if each]
    if len(forces) > 1:
        raise Unreadable(f"a call cannot be both {forces[0]} and {forces[1]}")
    force = forces[0] if forces else None
    if None in said and force in (Force.FORCING, Force.GAME_FORCING):
        raise Unreadable(f"a call cannot be both {force} and non-forcing")
    clauses = [clause for index, clause in enumerate(text.split(",")) if index not in tags]
    if not clauses:
        return Braces(force=force)
    rest = ",".join(clauses).strip()
    if late := _PROMISE.match(rest):  # The tag came first.
        rest = rest[late.end() :]
    return Braces(rest, bool(promise or late), force)
