"""Decides how far an "or" reaches: to the ends of its clause, or over the whole meaning."""

from conventions.words.clauses import Clause, Topic, senses_of, split_at, topic_of
from conventions.words.statements import HARMLESS, HEDGES
from conventions.words.term import Term
from conventions.words.vocabulary import Sense

_ENCLOSING = HEDGES | {Sense.NOT, Sense.ASKS, Sense.ELSEWHERE}


def has_choice(terms: list[Term]) -> bool:
    """Whether the clause offers alternatives. "May have 4♥ or 4♠" and "no ace or king" do not."""
    for index, term in enumerate(terms):
        if term.sense is Sense.OR:
            is_synonym = term.text == "/" and _are_names(terms[max(index - 1, 0) : index + 2])
            if not is_synonym:
                return not _is_enclosed(terms[:index], terms[index:])
    return False


def _are_names(terms: list[Term]) -> bool:
    """As in "negative/takeout" and "singleton/void"."""
    senses = senses_of(terms) - {Sense.OR}
    is_of_nothing = not topic_of(terms) and not senses & {Sense.NUMBER, Sense.NOT}
    return len(terms) == 3 and (is_of_nothing or senses == {Sense.SHORT})


def _is_enclosed(before: list[Term], after: list[Term]) -> bool:
    """In "no major or 18+" and "usually 4♠ or strong", the second is a hand of its own."""
    if after[-1].text in ("possible", "allowed") and topic_of(before + after) is Topic.SHAPE:
        return True  # As in "5M or 6m possible".
    start = next((i for i, term in enumerate(before) if term.sense in _ENCLOSING), None)
    if start is None or topic_of(before[:start]):
        return False
    is_of_others = before[start].sense in (Sense.ASKS, Sense.ELSEWHERE)
    topic = topic_of(after)
    is_alike = topic in (Topic.NONE, topic_of(before)) and topic is not Topic.BOTH
    return is_alike or (is_of_others and Topic.STRENGTH not in topic)


def _is_a_bare_length(term: Term) -> bool:
    return term.figure is not None and term.figure.is_bare and 3 <= term.figure.low <= 6


def _stays_in_its_clause(index: int, clauses: list[Clause]) -> bool:
    """It does in "5-9, 6♥ or 6♠": like is set against like, and the rest is of other things."""
    parts = split_at(Sense.OR, clauses[index].terms)
    topics = {topic_of(part) for part in parts}
    if topics not in ({Topic.SHAPE}, {Topic.STRENGTH}):
        return False
    # The bare five of "6♣ or 5 and a major" is as much of shape as the rest.
    words = [term for term in clauses[index].terms if not _is_a_bare_length(term)]
    if not senses_of(words) <= HARMLESS | {Sense.OR}:
        return False
    (topic,) = topics
    before = [topic_of(clause.terms) for clause in clauses[:index]]
    after = [topic_of(clause.terms) for clause in clauses[index + 1 :]]
    # "5♥, 5♠ or 5♦" may be a list of three.
    is_list = bool(before) and topic in before[-1] and clauses[index - 1].end == ","
    has_two_sides = any(~topic in each for each in before) and any(~topic in each for each in after)
    # "12-14, balanced or clubs" may give the range of the balanced hand only.
    is_notrump = Sense.BALANCED in senses_of(parts[0]) and any(
        Sense.RANGE in senses_of(clause.terms) for clause in clauses[:index]
    )
    return not (is_list or has_two_sides or is_notrump)


def has_several_meanings(clauses: list[Clause]) -> bool:
    """Whether any clause may describe a different hand from the others."""
    choices = [index for index, clause in enumerate(clauses) if has_choice(clause.terms)]
    return (
        len(choices) > 2
        or not all(_stays_in_its_clause(index, clauses) for index in choices)
        or any(Sense.SEVERAL in senses_of(clause.terms) for clause in clauses)
        or any(clause.terms[-1].sense is Sense.EITHER for clause in clauses if clause.terms)
        # Dutch for "or".
        or any(clause.terms[0].text == "of" for clause in clauses if clause.terms)
    )
