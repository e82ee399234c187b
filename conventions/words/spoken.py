"""A meaning, and what its reader may know of the call."""

from typing import NamedTuple

from conventions.call import Call


class Spoken(NamedTuple):
    words: str  # As typed, maybe in several lines.
    call: Call | None  # None where the row stands for several calls.
    names_a_suit: bool  # Whether every call of the row is a bid in a suit.
    is_alerted: bool
    letters: frozenset[str] = frozenset()  # The variables that are bound here, such as M or oM.
    partners_suit: str | None = None  # The letter of the one suit that "support" can mean.
    opens_a_major: bool = False  # Whether the row has only openings of 1♥ or 1♠.
