"""The words that each reader takes for a pass, a double, a redouble and notrump.

The readers differ on purpose. Where a call stands among other text, each further spelling would
turn some word into a call: a table's line that starts with `Db` goes on with the meaning above it.
So a change to IN_TABLES changes what stored notes mean.

Every reader takes a suit as its letter. `symbols` has the other ways to write one.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from conventions.call import DOUBLE, PASS, REDOUBLE, Call


class Spellings(NamedTuple):
    """A word in small letters is read in any case, and one in capitals only as it stands."""

    notrump: tuple[str, ...] = ("n", "nt")
    passes: tuple[str, ...] = ()
    doubles: tuple[str, ...] = ()
    redoubles: tuple[str, ...] = ()

    @property
    def non_bids(self) -> dict[str, Call]:
        """The call that each word for a pass, a double or a redouble stands for."""
        return {
            **dict.fromkeys(self.passes, PASS),
            **dict.fromkeys(self.doubles, DOUBLE),
            **dict.fromkeys(self.redoubles, REDOUBLE),
        }


# An auction that is typed or pasted, and the auction of a PBN file.
TYPED = Spellings(
    notrump=(
        *("n", "nt", "sa", "ba", "sz"),
        *("notrump", "no trump", "no-trump", "notrumps", "no trumps", "no-trumps"),
    ),
    passes=("p", "pass", "pas", "passe", "passo", "no", "nb", "no bid"),
    doubles=("x", "d", "db", "dbl", "dble", "double", "ktr", "contre"),
    redoubles=(
        *("xx", "r", "rd", "rdb", "rbl", "rdbl", "rdble", "redbl", "redouble", "re-double"),
        *("rktr", "surcontre"),
    ),
)
# The calls that start a row of a bid table.
IN_TABLES = Spellings(
    passes=("p", "pass"),
    doubles=("x", "d", "dbl", "double"),
    redoubles=("xx", "r", "rdbl", "redbl", "redouble"),
)
# LIN files and handviewer links.
IN_RUNS = Spellings(passes=("p", "pass"), doubles=("x", "d", "dbl"), redoubles=("xx", "r", "rdbl"))
# An auction in a note's text, which becomes a link.
IN_PROSE = Spellings(passes=("P", "pass"), doubles=("X", "dbl"), redoubles=("XX", "rdbl"))
# A call in a note's text whose star is an alert, and does not start italics.
BEFORE_STARS = Spellings(passes=("p", "pass"), doubles=("x",), redoubles=("xx",))
# A search finds a bid in any of its spellings, and other calls only as they are typed.
IN_SEARCHES = Spellings()


def any_of(words: Iterable[str]) -> str:
    """A regular expression for any one of these spellings, which tries the longest first.

    >>> any_of(["P", "pass"])
    '(?:(?i:pass)|P)'
    """
    choices = []
    for word in sorted(words, key=len, reverse=True):
        escaped = re.escape(word)
        choices.append(f"(?i:{escaped})" if word.islower() else escaped)
    return f"(?:{'|'.join(choices)})"
