"""What a suit's length promises, or its denial."""

from conventions.words.facts import NO_LIMIT, SUITS_OF, Facts, one_of, within
from conventions.words.figures import Figure
from conventions.words.spoken import Spoken
from conventions.words.term import Term

_USUAL_DENIAL = 4  # "No 4M" is of both majors, but "no 3M" is of partner's.


def _names(suit: str, spoken: Spoken) -> list[str]:
    """What a condition calls each suit that may be meant."""
    if suit in spoken.letters or suit == "suit":
        return [suit]
    suits = SUITS_OF.get(suit, "")
    return list(suits) if len(suits) <= 2 else []


def length_facts(suit: str, low: int, high: int, spoken: Spoken) -> Facts:
    """`suit` may be a choice, such as "major" or "H/S"."""
    choices = [_names(each, spoken) for each in suit.split("/")]
    if not all(choices):
        return ()
    high = high if high < 13 else NO_LIMIT
    each = [within(name, low, high) for names in choices for name in names]
    return each[0] if len(each) == 1 else one_of(each)


def stated_length(suit: str, figure: Figure, spoken: Spoken) -> Facts:
    return () if figure.is_rough else length_facts(suit, *figure.span(), spoken)


def denied_length(term: Term, spoken: Spoken) -> Facts:
    """Fewer cards than the term's. "Not exactly four" allows five, and promises nothing."""
    if term.figure is None or not term.facts:
        return ()
    low, high = term.figure.span()
    if high != NO_LIMIT or low < 2:
        return ()
    most = term.figure.high - 1
    if term.text in ("M", "m", "major", "minor") and low >= _USUAL_DENIAL:
        return tuple(f for name in _names(term.text, spoken) for f in within(name, 0, most))
    return length_facts(term.text, 0, most, spoken)
