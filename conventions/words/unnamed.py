"""Finds what a figure leaves unsaid: the unit of "4+", or the suit of "5+ cards"."""

from itertools import pairwise

from conventions.words.clauses import senses_of
from conventions.words.facts import within
from conventions.words.lengths import stated_length
from conventions.words.points import points_term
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


def _stands_alone(terms: list[Term], index: int, adjective: Sense) -> bool:
    """Whether the term has a clause to itself, but for such a word before it."""
    start = index - (index > 0 and terms[index - 1].sense is adjective)
    beside = terms[max(start - 1, 0) : start] + terms[index + 1 : index + 2]
    return all(term.sense is Sense.MARK and term.text in ",;." for term in beside)


def with_units(terms: list[Term], spoken: Spoken) -> list[Term]:
    """In "4+, 12-21" the first figure counts cards, and in "weak, 3-6" it is points."""
    senses, found = senses_of(terms), list(terms)
    numbers = [(i, t.figure) for i, t in enumerate(terms) if t.sense is Sense.NUMBER and t.figure]
    if len(numbers) != 1:
        return terms
    ((index, figure),) = numbers
    if Sense.RANGE in senses:
        is_length = figure.limit in (Sense.AT_LEAST, Sense.EXACTLY) and 3 <= figure.low <= 7
        # "0-5; 6+" may be two ranges.
        is_next = any(t.figure and t.figure.span()[1] < figure.low for t in terms)
        is_alone = _stands_alone(terms, index, Sense.USUALLY) and Sense.LENGTH not in senses
        if spoken.names_a_suit and is_length and is_alone and not is_next:
            found[index] = Term(Sense.LENGTH, UNNAMED, figure=figure)
    elif Sense.WEAK in senses and _stands_alone(terms, index, Sense.WEAK):
        is_wide = figure.is_range and not figure.descends and figure.high - figure.low > 2
        if is_wide:
            found[index] = points_term(figure, Sense.HCP)
    return found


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


def _names_other_suits(term: Term) -> bool:
    """As "the unbid suits" and "a red suit" do."""
    return (
        term.sense is Sense.SHAPELY
        and term.text.endswith(("_suit", "_suits", "_unbid"))
        and term.text != "main_suit"
    )


def _suit_meant(terms: list[Term], spoken: Spoken) -> str | None:
    terms = _own_words(terms)
    senses = senses_of(terms)
    if any(term.text in _OTHER_SUITS or _names_other_suits(term) for term in terms):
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


def _is_only_of_a_major(terms: list[Term], spoken: Spoken) -> bool:
    """Whether the one length that they give is such as "five-card major", and is no remark."""
    lengths = [term for term in terms if term.sense is Sense.LENGTH]
    if len(lengths) != 1 or lengths[0] not in _own_words(terms) or Sense.OR in senses_of(terms):
        return False
    return lengths[0].text in {"major", "M"} - spoken.letters


def with_suits_named(terms: list[Term], spoken: Spoken) -> list[Term]:
    lengths = {term.text: term for term in terms if term.sense is Sense.LENGTH}
    suits = {}
    if UNNAMED in lengths:
        is_unclear = _may_be_support(lengths[UNNAMED], terms, spoken)
        suits[UNNAMED] = None if is_unclear else _suit_meant(terms, spoken)
    if SUPPORTED in lengths:
        suits[SUPPORTED] = _suit_supported(terms, spoken)
    if spoken.opens_a_major and _is_only_of_a_major(terms, spoken):
        suit = _suit_meant(terms, spoken)
        suits = dict.fromkeys(lengths, suit) if suit else {}
    return [
        _with_suit(term, suits[term.text], spoken)
        if term.sense is Sense.LENGTH and term.text in suits
        else term
        for term in terms
    ]
