"""What one clause plainly states. It must be made wholly of words that are known to be harmless."""

from itertools import zip_longest
from typing import NamedTuple

from conventions.words.clauses import OF_SHAPE, OF_STRENGTH, OF_WHOLE_SHAPE, senses_of
from conventions.words.facts import Facts
from conventions.words.lengths import denied_length
from conventions.words.spoken import Spoken
from conventions.words.term import Term
from conventions.words.vocabulary import Sense

HARMLESS = (OF_SHAPE | OF_STRENGTH) | {
    *(Sense.FILLER, Sense.QUALITY, Sense.STOPPER, Sense.ARTIFICIAL, Sense.TRANSFER, Sense.MARK),
    *(Sense.AND, Sense.WITH, Sense.EITHER, Sense.COUNT, Sense.NOTRUMP, Sense.OWN_SUIT, Sense.LINE),
    *(Sense.OR_MORE, Sense.EXACTLY),
}
HEDGES = frozenset([Sense.USUALLY, Sense.MAYBE])
# These may govern the whole of their clause, wherever they stand in it.
_GOVERNING = frozenset([Sense.IF, Sense.ELSE, Sense.ELSEWHERE, Sense.OR, Sense.OR_LESS])
_DENIABLE = OF_SHAPE | OF_STRENGTH | {Sense.STOPPER, Sense.CALL, Sense.QUALITY, Sense.COUNT}
_GRADED = OF_STRENGTH | {Sense.QUALITY, Sense.SUPPORT, Sense.LENGTH}
_ADVISING = frozenset(["bid", "bids", "rebid", "rebids", "use", "pass"])


class Statement(NamedTuple):
    facts: Facts
    unread: list[Term]


def _denials(terms: list[Term], spoken: Spoken) -> Facts | None:
    """Reads "no 4♥ and no 4♠". Anything more may limit the denial, as "with a minimum" does."""
    facts: Facts = ()
    is_denied, last = False, None
    for term, following in zip_longest(terms, terms[1:]):
        is_repeated = last is not None and following is not None and following.figure == last.figure
        if not is_denied and (term.sense is Sense.NOT or (term.sense is Sense.OR and is_repeated)):
            is_denied = True
        elif term.sense is Sense.LENGTH and is_denied:
            facts += denied_length(term, spoken)
            is_denied, last = False, term
        elif term.sense is not Sense.AND and term.text not in ("a", "an"):
            return None
    return None if is_denied else facts


def _is_harmless(terms: list[Term], index: int) -> bool:
    term, following = terms[index], terms[index + 1 : index + 2]
    if term.sense is Sense.OR_MORE:  # "Invitational or better", but not "5431 or better".
        return index > 0 and terms[index - 1].sense in _GRADED
    if term.sense is Sense.CALL:  # As in "invitational to 6NT".
        return index > 1 and terms[index - 1].text == "to"
    if term.text == "to" and senses_of(following) == {Sense.CALL}:
        return index > 0 and terms[index - 1].sense in (Sense.INVITING, Sense.VALUES)
    if term.text == "in" and index and terms[index - 1].sense is Sense.SHAPE:
        return True  # As in "5-5 in the unbid suits".
    if term.text in ("in", "to", "for"):  # As in "transfer to ♥".
        return bool(following) and following[0].sense in (Sense.SUIT, Sense.TWO_SUITS)
    if term.text in ("overcall", "response"):  # As in "8-16 overcall".
        return not following or following[0].sense is Sense.WITH
    return term.sense in HARMLESS and term.text != "="


def _facts_in(terms: list[Term]) -> Facts:
    return tuple(fact for term in terms for fact in term.facts)


def _starts_afresh(terms: list[Term], index: int) -> bool:
    """Whether the term starts a part of the clause that leaves the earlier part true."""
    term, following = terms[index], terms[index + 1 : index + 2]
    if term.sense is Sense.AND:
        return bool(senses_of(following) & HEDGES)
    if term.sense is Sense.USUALLY:  # As in "16-18 generally flat".
        return terms[index - 1].sense is Sense.RANGE and bool(senses_of(following) & OF_WHOLE_SHAPE)
    return term.sense in (Sense.WITH, Sense.NOT)


def statement_of(terms: list[Term], spoken: Spoken) -> Statement:
    """All of the clause, or else what comes before a "with" or a "no" that starts the rest."""
    joint = 0
    for index in range(len(terms)):
        if _starts_afresh(terms, index):
            joint = index
        if not _is_harmless(terms, index):
            break
    else:
        return Statement(_facts_in(terms), [])
    head, rest = terms[:joint], terms[joint:]
    if rest[0].sense is Sense.NOT and (denied := _denials(rest, spoken)) is not None:
        return Statement(_facts_in(head) + denied, [])
    is_governed = senses_of(rest) & _GOVERNING or any(term.text in _ADVISING for term in rest)
    # In "4♠ not required" and "5♥ with 4♠ possible", the last words may be about the first.
    is_unsaid = rest[0].sense is Sense.NOT and not senses_of(rest) & _DENIABLE
    if is_governed or is_unsaid or rest[-1].sense in HEDGES or rest[-1].sense is Sense.NOT:
        return Statement((), terms)
    return Statement(_facts_in(head), rest)
