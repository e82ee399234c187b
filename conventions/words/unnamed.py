"""Finds the suit of a length that names none: "5+ cards", "4-card support"."""

from itertools import pairwise

from conventions.words.clauses import senses_of
from conventions.words.facts import within
from conventions.words.lengths import stated_length
from conventions.words.spoken import Spoken
from conventions.words.term import SUPPORTED, UNNAMED, Term
from conventions.words.vocabulary import Sense

# With any of these, the cards may well be in some other suit than the one that is bid.
_POINTING_ELSEWHERE = frozenset(
    [
        *(Sense.ARTIFICIAL, Sense.TRANSFER, Sense.SUPPORT, Sense.SUIT, Sense.TWO_SUITS),
        *(Sense.ANY, Sense.SHORT, Sense.ASKS, Sense.SEVERAL, Sense.OTHER_UNIT, Sense.STOPPER),
    ]
)
_OTHER_SUITS = frozenset(["side", "side_suit", "second_suit", "other", "another", "p_/_c"])
_KINDS_OF_RAISE = (Sense.INVITING, Sense.VALUES, Sense.WEAK)
_REMARKS = frozenset([Sense.MAYBE, Sense.USUALLY, Sense.NOT, Sense.ELSEWHERE])


def _own_words(terms: list[Term]) -> list[Term]:
    """Less the remarks, such as "may have a side major", each to the end of its clause."""
    kept, is_remark = [], False
    for term in terms:
        is_remark = term.sense in _REMARKS or (is_remark and term.text not in tuple(",;.)"))
        if not is_remark or term.sense in (Sense.ARTIFICIAL, Sense.TRANSFER):
            kept.append(term)
    return kept


def _suit_transferred_to(terms: list[Term]) -> str | None:
    """That of "transfer to ♥" or "♥ transfer", if no other suit is named."""
    words = [term for term in terms if term.text != "to"]
    suits = [index for index, term in enumerate(words) if term.sense is Sense.SUIT]
    if len(suits) != 1 or senses_of(terms) & {Sense.SUPPORT, Sense.TWO_SUITS, Sense.ARTIFICIAL}:
        return None
    beside = words[max(suits[0] - 1, 0) : suits[0] + 2]
    is_transfer = any(term.text in ("transfer", "trf", "xfer", "texas") for term in beside)
    return words[suits[0]].text if is_transfer else None


def _suit_meant(terms: list[Term], spoken: Spoken) -> str | None:
    terms = _own_words(terms)
    senses = senses_of(terms)
    if any(term.text in _OTHER_SUITS for term in terms):
        return None
    if Sense.TRANSFER in senses:
        return _suit_transferred_to(terms)
    is_alerted = spoken.is_alerted or (bool(terms) and terms[0].text == "!")
    # A word that is not known may name a convention, and a call may be where it leads.
    may_be_artificial = senses & {Sense.UNKNOWN, Sense.CALL} and Sense.NATURAL not in senses
    is_raise = any(term.text == SUPPORTED for term in terms)
    if not spoken.names_a_suit or is_alerted or may_be_artificial or is_raise:
        return None
    if senses & _POINTING_ELSEWHERE:
        return None
    return spoken.call.suit.letter if spoken.call and spoken.call.suit is not None else "suit"


def _suit_supported(terms: list[Term], spoken: Spoken) -> str | None:
    """That of "♥ mixed raise", or else partner's if no other is named."""
    words = [term for term in _own_words(terms) if term.sense not in _KINDS_OF_RAISE]
    named = {term.text for term in words if term.sense in (Sense.SUIT, Sense.TWO_SUITS)}
    for term, following in pairwise(words):
        if named == {term.text} and term.sense is Sense.SUIT and following.sense is Sense.SUPPORT:
            return term.text
    return spoken.partners_suit if named <= {spoken.partners_suit} else None


def _may_be_support(term: Term, terms: list[Term], spoken: Spoken) -> bool:
    """Many notes mark no alerts, and "3♦: 4 cards, 7-9" may be a raise of partner's major."""
    is_high = spoken.call is not None and spoken.call.level > 2
    is_few = term.figure is not None and term.figure.low < (5 if is_high else 4)
    return is_few and not senses_of(terms) & {Sense.NATURAL, Sense.TRANSFER}


def _with_suit(term: Term, suit: str | None, spoken: Spoken) -> Term:
    if term.figure is None or term.figure.is_rough:
        return term
    if suit:
        return term._replace(text=suit, facts=stated_length(suit, term.figure, spoken))
    # Whichever suit it is, the longest has as many.
    low, _ = term.figure.span()
    return term._replace(facts=within("length", low) if 4 < low < 8 else ())


def with_suits_named(terms: list[Term], spoken: Spoken) -> list[Term]:
    lengths = {term.text: term for term in terms if term.sense is Sense.LENGTH}
    suits = {}
    if UNNAMED in lengths:
        is_unclear = _may_be_support(lengths[UNNAMED], terms, spoken)
        suits[UNNAMED] = None if is_unclear else _suit_meant(terms, spoken)
    if SUPPORTED in lengths:
        suits[SUPPORTED] = _suit_supported(terms, spoken)
    return [
        _with_suit(term, suits[term.text], spoken)
        if term.sense is Sense.LENGTH and term.text in suits
        else term
        for term in terms
    ]
