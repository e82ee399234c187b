"""Finds the remarks that make an exception to a figure: "15-17, or a good 14", "5 cards NV"."""

from collections.abc import Iterator
from itertools import zip_longest

from conventions.words.clauses import Clause, Topic, senses_of, split_at, topic_of
from conventions.words.statements import HARMLESS, HEDGES
from conventions.words.term import Term
from conventions.words.vocabulary import Sense

_SOMETIMES = Term(Sense.MAYBE, "sometimes")
_OF_THE_HAND = ("if", "when", "unless")
_COMPARING = frozenset(["light", "lighter", "weaker", "stronger"])
_EVERY_DEAL = ({"vulnerable", "not_vulnerable"}, {"passed", "unpassed"}, {"1st", "3rd", "4th"})


def is_plain(terms: list[Term]) -> bool:
    """Whether a remark's figures are surely this hand's, and mean what they say."""
    has_number = Sense.NUMBER in senses_of(terms)  # "+1 when vulnerable" is no figure of its own.
    return all(
        term.circumstances
        or term.text in (*_OF_THE_HAND, "we")
        or term.sense in HEDGES
        or term.sense is Sense.NUMBER
        or (term.sense is Sense.ELSE and Topic.SHAPE not in topic_of(terms))
        or (term.sense in HARMLESS and not (has_number and term.text in ("+", "-")))
        for term in terms
    )


def _has_own_condition(terms: list[Term]) -> bool:
    """As in "unbalanced if 12+": both sides describe the hand."""
    at = next((i for i, term in enumerate(terms) if term.text in _OF_THE_HAND), 0)
    is_of_the_deal = any(term.circumstances for term in terms)
    return bool(topic_of(terms[:at]) and topic_of(terms[at:])) and not is_of_the_deal


def is_exception(terms: list[Term], earlier: list[Term]) -> bool:
    """Whether a clause only varies what the earlier terms say, which otherwise stands."""
    senses = senses_of(terms)
    if not (earlier and senses & {Sense.IF, Sense.MAYBE, Sense.ELSE} and is_plain(terms)):
        return False
    first = next((term for term in terms if term.figure), None)
    if _has_own_condition(terms) or any(term.text in _COMPARING for term in terms):
        return True
    if first is None or first.sense is Sense.NUMBER:
        return first is not None and any(term.figure for term in earlier)
    return any((term.sense, term.text) == (first.sense, first.text) for term in earlier)


def _or_as_a_hedge(terms: list[Term]) -> list[Term]:
    """Rewords "or a good 8", which offers no other kind of hand."""
    is_one_figure = len(terms) > 2 and terms[-1].sense is Sense.NUMBER
    senses = senses_of(terms[1:-1])
    is_graded = Sense.QUALITY in senses and senses <= {Sense.QUALITY, Sense.FILLER, Sense.MAYBE}
    if is_one_figure and is_graded and terms[0].sense is Sense.OR:
        return [_SOMETIMES, *terms[1:]]
    return terms


def _figure_of_a_case(terms: list[Term]) -> Term | None:
    """That of a clause such as "10-12 NV" or "otherwise 15-17"."""
    rest = [term for term in terms if not (term.circumstances or term.sense is Sense.ELSE)]
    return rest[0] if len(rest) == 1 < len(terms) and rest[0].facts else None


def _is_circumstance(terms: list[Term]) -> bool:
    return len(terms) == 1 and bool(terms[0].circumstances)


def _a_clause_to_a_case(clauses: list[Clause]) -> Iterator[Clause]:
    """Rewords "NV: 10-12", "10-12 (NV)" and "10-12 NV / 15-17 vul"."""
    heading: list[Term] = []
    for clause, following in zip_longest(clauses, clauses[1:]):
        terms = heading + _or_as_a_hedge(clause.terms)
        asides = [aside._replace(terms=_or_as_a_hedge(aside.terms)) for aside in clause.asides]
        if _is_circumstance(terms) and clause.end == ":" and following and not asides:
            heading = terms
            continue
        heading = []
        if len(terms) == len(asides) == 1 and _is_circumstance(asides[0].terms):
            terms, asides = terms + asides[0].terms, []
        *others, last = parts = split_at(Sense.OR, terms)
        if all(map(_figure_of_a_case, parts)):
            yield from (Clause(part, [], ",") for part in others)
            terms = last
        yield Clause(terms, asides, clause.end)


def _leave_out_no_deal(terms: list[Term]) -> bool:
    named = {name for term in terms for name in term.circumstances} - {
        "2nd",
        "seat",
        "vulnerability",
    }
    return named in _EVERY_DEAL or Sense.ELSE in senses_of(terms)


def with_cases_joined(clauses: list[Clause]) -> list[Clause]:
    """Rewords "10-12 NV, 15-17 vul" as a rule and its exception, if no case is left out."""
    clauses = list(_a_clause_to_a_case(clauses))
    cases = {i: term for i, each in enumerate(clauses) if (term := _figure_of_a_case(each.terms))}
    if len(cases) < 2 or len({(term.sense, term.text) for term in cases.values()}) > 1:
        return clauses
    first, last = min(cases), max(cases)
    terms = [term for index in cases for term in clauses[index].terms]
    if last - first < len(cases) and _leave_out_no_deal(terms):
        clauses[first] = clauses[first]._replace(terms=[cases[first]])
    return clauses
