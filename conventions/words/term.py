"""One thing that a clause says."""

from typing import NamedTuple

from conventions.words.facts import Facts
from conventions.words.figures import Figure
from conventions.words.vocabulary import Sense

UNNAMED = ""  # The suit of "5+ cards".
SUPPORTED = "support"  # That of "4 trumps".


class Term(NamedTuple):
    """A word, or a figure with its unit. A figure whose unit is not known is a NUMBER."""

    sense: Sense
    text: str = ""  # For a length, its suit.
    facts: Facts = ()  # What it promises, if it is plainly said.
    figure: Figure | None = None
    circumstances: frozenset[str] = frozenset()  # The seats and vulnerabilities that an IF names.
