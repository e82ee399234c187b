"""The words of a search: reading them, and marking them in a text. Case and accents are ignored."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from django.utils.safestring import SafeString, mark_safe

from conventions.call import SUITS
from conventions.errors import Unreadable
from conventions.notation import with_symbols
from conventions.notation.spellings import IN_SEARCHES
from explorer.markup.cards import coloured

MAX_QUERY = 300
SNIPPET, LEAD_IN = 170, 50  # Characters in all, and before the first match.

Terms = Sequence[re.Pattern[str]]  # To be looked for in folded text.

_NOTRUMP = f"(?:{'|'.join(IN_SEARCHES.notrump)})"
_BID = re.compile(
    rf"(?<!\w)(?P<level>[1-7])(?:(?P<symbol>[♠♥♦♣])|(?P<letters>{_NOTRUMP}|[shdc])(?!\w))"
)
_LEVEL_AND_SPACE = re.compile(r"(?<!\S)([1-7]) (?=[♠♥♦♣]|nt\b)")
# For each spelling of a strain, the pattern that finds them all.
_STRAINS = dict.fromkeys(IN_SEARCHES.notrump, rf"{_NOTRUMP}(?!\w)") | {
    mark: rf"(?:{suit.symbol}|{suit.letter.lower()}(?!\w))"
    for suit in SUITS
    for mark in (suit.symbol, suit.letter.lower())
}
# Unicode does not take these apart.
_UNACCENTED = str.maketrans("łøđı–—‐‒―−’‘ʼ`′“”", "lodi------'''''\"\"")

# A hyphen or an apostrophe beside a letter. One between numbers, as in 15-17, joins no words.
_JOINT = re.compile(r"(?<=[^\W\d])[-']+(?=\w)|(?<=\d)[-']+(?=[^\W\d])")
_WORD = re.compile(r"(\d*[^\W\d]{2,})")
_ANY_JOINT = "[-' ]{0,3}+"
_ENDING = r"(?=(?:s|\w?(?:ing|ed|ers?))?\b)"


class _Folds(dict[int, str]):
    """Each character without its case and accents, worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).casefold()
        kept = (part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
        self[code] = "".join(kept).translate(_UNACCENTED)
        return self[code]


_FOLDS = _Folds()


def fold(text: str) -> str:
    """The text without its case and accents. Its length may change."""
    return text.translate(_FOLDS)


def read_terms(query: str) -> Terms:
    """One pattern for each word. Raises Unreadable."""
    if len(query) > MAX_QUERY:
        raise Unreadable(f"A search may have at most {MAX_QUERY} characters.")
    if "\0" in query:
        raise Unreadable("A search cannot hold a NUL character.")
    folded = with_symbols(fold(with_symbols(query)))
    words = _LEVEL_AND_SPACE.sub(r"\1", folded).split()
    bare = [stripped for word in words if (stripped := word.strip("\"',;.?-"))]
    patterns = [_pattern(word) for word in bare or words]
    return [re.compile(pattern) for pattern in dict.fromkeys(patterns)]


def _pattern(word: str) -> str:
    """A regular expression for the word, in which a bid matches that bid in any spelling."""
    pattern, done = "", 0
    for bid in _BID.finditer(word):
        between = word[done : bid.start()]
        # Calls that are joined by a dash are an auction, and not any two calls side by side.
        pattern += "-" if done and between == "-" else _beside_bids(between)
        # The level comes before the look back, since a literal start is found much faster.
        pattern += rf"{bid['level']}(?<!\w.)"
        pattern += _STRAINS[bid["symbol"] or bid["letters"]]
        done = bid.end()
    return pattern + _beside_bids(word[done:])


def _beside_bids(text: str) -> str:
    """A regular expression that finds the text whether its words are joined, hyphened or apart."""
    if core := text.strip("-"):
        before, _, after = text.partition(core)
        joined = _ANY_JOINT.join(map(_part, _JOINT.split(core)))
        return (before and _ANY_JOINT) + joined + (after and _ANY_JOINT)
    return text


def _part(text: str) -> str:
    pieces = _WORD.split(text)
    return "".join(_word(each) if n % 2 else re.escape(each) for n, each in enumerate(pieces))


def _word(word: str) -> str:
    """Finds a word that may have been written as two: "takeout" as "take-out" or "take out".

    Only whole words match across a space, or "there" would find "the relay".
    """
    first, rest = word[0], word[1:]
    hyphened = "".join(f"[-']?+{letter}" for letter in rest)
    if len(word) < 4:
        return first + hyphened
    # A number can stand alone, as in "5 card", but "away" is not "a way".
    start = "[- ]?+" if first.isdigit() else ""
    apart = start + "[-' ]?+".join(rest[:-1]) + rest[-1]
    # Atomic, since a text that matches both ways would double the work with each word.
    return rf"{first}(?>{hyphened}|(?<!\w.){apart}{_ENDING})"


def marked(text: str, terms: Terms) -> SafeString:
    """A short stretch of the text around the first match, as HTML with every match marked."""
    folded = fold(text)
    # Where each character of the text ends, once it is folded.
    ends = list(accumulate(len(_FOLDS[ord(character)]) for character in text))
    first_matches = [term.search(folded) for term in terms]
    first = min((match.start() for match in first_matches if match), default=0)
    start, stop = _stretch(text, around=bisect_right(ends, first))
    limit = ends[min(stop + 1, len(ends) - 1)] if ends else 0
    spans = sorted(match.span() for term in terms for match in term.finditer(folded, first, limit))
    html = ["… "] if start > 0 else []
    done = start
    for folded_start, folded_end in spans:
        low = max(bisect_right(ends, folded_start), done)
        # The mark takes in any accents that follow the match, which fold to nothing.
        high = min(bisect_right(ends, ends[bisect_left(ends, folded_end)]), stop)
        if low < high:
            html += [coloured(text[done:low]), f"<mark>{coloured(text[low:high])}</mark>"]
            done = high
    html.append(coloured(text[done:stop]))
    if stop < len(text):
        html.append(" …")
    return mark_safe("".join(html))


def _stretch(text: str, around: int) -> tuple[int, int]:
    """Where the snippet around this character starts and stops: between words, if it can."""
    start, stop = 0, len(text)
    if len(text) <= SNIPPET:
        return start, stop
    if around > LEAD_IN:
        space = text.find(" ", around - LEAD_IN, around)
        start = space + 1 if space >= 0 else around
    if start + SNIPPET < stop:
        space = text.rfind(" ", around + LEAD_IN, start + SNIPPET)
        stop = space if space >= 0 else start + SNIPPET
    return start, stop
