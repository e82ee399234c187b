"""Reads a meaning's clauses together: which are about this hand, and what they leave sure."""

from conventions.words.alternatives import has_choice, has_several_meanings
from conventions.words.clauses import (
    OF_FORCE,
    Aside,
    Clause,
    Topic,
    clauses_of,
    senses_of,
    split_at,
    topic_of,
)
from conventions.words.doubts import Doubts
from conventions.words.exceptions import is_exception, with_cases_joined
from conventions.words.facts import Facts, common_to, one_of
from conventions.words.one_hand import lists_several_hands, of_one_hand
from conventions.words.spoken import Spoken
from conventions.words.statements import HARMLESS, HEDGES, Statement, statement_of
from conventions.words.term import Term
from conventions.words.vocabulary import Sense

_HEADING = (HARMLESS | {Sense.SEVERAL}) - {Sense.TRANSFER, Sense.STOPPER}
_TURNING_AWAY = frozenset([Sense.ELSEWHERE, Sense.IF, Sense.ELSE])
_RUNNING_ON = frozenset([Sense.WITH, Sense.AND, Sense.OR, Sense.NOT, Sense.BEFORE_CALL, *HEDGES])
_NAMES_OF_ALL = ({Sense.SEVERAL}, {Sense.TRANSFER})  # As a first clause, these are no alternative.
_OF_ONE_WORD = ("nearly", "almost", "near")
_HOW_OFTEN = ("sometimes", "occasionally", "rarely", "exceptionally")
_PROSE = 3  # So many unknown words may have changed the subject.


def _choice(terms: list[Term], spoken: Spoken) -> Statement:
    if not has_choice(terms):
        return statement_of([term for term in terms if term.text != "/"], spoken)
    parts = [statement_of(part, spoken) for part in split_at(Sense.OR, terms)]
    facts = one_of([of_one_hand(part.facts, senses_of(terms)) for part in parts])
    return Statement(facts, [term for part in parts for term in part.unread])


def _is_own_condition(terms: list[Term]) -> bool:
    """Whether a condition is surely on its own clause only: "forcing unless…", "no 4M if weak"."""
    return terms[0].sense in OF_FORCE or terms[0].sense in (Sense.NOT, Sense.USUALLY)


def _may_govern_all(terms: list[Term], before: Clause | None) -> bool:
    """Whether the clause has a condition that may be on the whole meaning."""
    senses = senses_of(terms)
    starts_sentence = before is not None and before.end == "."
    is_condition = Sense.IF in senses and Sense.ELSEWHERE not in senses
    return is_condition and not (starts_sentence or _is_own_condition(terms))


def _turns_away(clause: Clause) -> bool:
    """Whether what follows may be about another hand, another call or a special case."""
    terms, senses = clause.terms, senses_of(clause.terms)
    if senses & _TURNING_AWAY:
        return Sense.ELSEWHERE in senses or not _is_own_condition(terms)
    if clause.end == ":":
        return not all(term.sense in _HEADING or term.text == "transfer" for term in terms)
    starts_advice = terms[0].sense in (Sense.WITH, Sense.CALL) and terms[0].text != "but"
    return starts_advice or sum(term.sense is Sense.UNKNOWN for term in terms) >= _PROSE


def _carried_on(clause: Clause, is_first: bool) -> Topic:
    """What a hedge or an ask may still govern after the clause's end: "usually 5♥, 4♠"."""
    senses = senses_of(clause.terms)
    if Sense.ASKS in senses:
        return Topic.SHAPE
    if clause.end != "," or not senses & HEDGES:
        return Topic.NONE
    first = clause.terms[0]
    is_leading = is_first and first.sense in HEDGES and first.text not in _OF_ONE_WORD
    topic = topic_of(clause.terms)
    return Topic.BOTH if is_leading and topic is not Topic.SHAPE else topic


def _may_be_denied(clause: Clause, before: Clause | None) -> bool:
    """As the spades may be in "denies 4♥, 4♠"."""
    if before is None or before.end != "," or Sense.NOT not in senses_of(before.terms):
        return False
    takes_a_list = any(term.text in ("denies", "without") for term in before.terms)
    first = clause.terms[0]
    is_list = before.terms[-1].sense in (Sense.LENGTH, Sense.SHAPE)
    is_bare = (
        first.figure is None or first.figure.is_bare or first.figure == before.terms[-1].figure
    )
    return is_list and first.sense is before.terms[-1].sense and (is_bare or takes_a_list)


def _adds_a_hand(terms: list[Term]) -> bool:
    """Whether a later clause may: "and all game forces", or words in another language."""
    is_added = terms[0].sense is Sense.AND or terms[0].text in ("plus", "+")
    is_foreign = len(terms) > 1 and senses_of(terms) == {Sense.UNKNOWN}
    return is_foreign or (is_added and Topic.STRENGTH in topic_of(terms))


def _explains(aside: Aside, clause: Clause) -> bool:
    """Whether brackets spell out a clause with no figures: "natural (5+♥)", "weak (6-9)"."""
    return (
        senses_of(clause.terms + aside.terms) <= HARMLESS - {Sense.TRANSFER}
        and not any(term.figure or term.sense is Sense.SHAPE for term in clause.terms)
        and not any(term.figure and term.figure.is_bare for term in aside.terms)
    )


def _doubt_asides(clause: Clause, doubts: Doubts) -> None:
    for aside in clause.asides:
        doubts.add(aside.terms, aside.follows)
        # "(Passed hand) 5-9" says nothing of any other hand.
        is_leading = aside.follows is None and bool(clause.terms)
        doubts.of_all |= is_leading and not senses_of(aside.terms) <= HARMLESS - {Sense.RANGE}


def _one_meaning(clauses: list[Clause], spoken: Spoken) -> Facts:
    facts: Facts = ()
    doubts = Doubts()
    is_away, has_exception, governed, before = False, False, Topic.NONE, None
    own: list[list[Term]] = []  # The clauses, less the exceptions.
    for clause in clauses:
        if len(clause.asides) == 1 and clause.terms and _explains(clause.asides[0], clause):
            clause = Clause(clause.terms + clause.asides[0].terms, [], clause.end)
        _doubt_asides(clause, doubts)
        if not (terms := clause.terms):
            continue
        if clause.end != ":" and is_exception(terms, [term for each in own for term in each]):
            doubts.add(terms)
            # In "if balanced, 15-17" the condition runs on.
            is_away |= clause.end == "," or terms[0].sense is Sense.IF
            governed |= _carried_on(clause, is_first=False)
            has_exception, before = True, clause
            continue
        own.append(terms)
        is_heading = clause.end == ":" and any(term.facts for term in terms)
        if _may_be_denied(clause, before):
            governed |= Topic.SHAPE
        doubts.of_all |= before is not None and _adds_a_hand(terms)
        if is_away or is_heading or governed & topic_of(terms):
            doubts.add(terms)
        else:
            stated = _choice(terms, spoken)
            facts += stated.facts
            doubts.add(stated.unread)
            doubts.of_all |= _may_govern_all(terms, before)
        doubts.of_all |= has_exception and _may_govern_all(terms, before)
        is_away = is_away or is_heading or _turns_away(clause)
        governed = _carried_on(clause, before is None) | (
            governed if clause.end == "," else Topic.NONE
        )
        before = clause
    if lists_several_hands([terms for terms in own if not has_choice(terms)]):
        return ()
    senses = {term.sense for clause in clauses for term in clause.terms}
    return of_one_hand(doubts.leave(facts), senses)


def _starts_with_a_range(clauses: list[Clause]) -> bool:
    return bool(clauses) and senses_of(clauses[0].terms) == {Sense.RANGE}


def _several_meanings(clauses: list[Clause], spoken: Spoken) -> Facts:
    """Where the alternatives begin and end is not known, so each clause is taken for one."""
    doubts, is_clear = Doubts(), True
    meanings: list[Facts] = []
    for index, clause in enumerate(clauses):
        _doubt_asides(clause, doubts)
        terms = clause.terms
        is_heading = clause.end == ":" or senses_of(terms) - {Sense.MARK} in _NAMES_OF_ALL
        is_plain = not topic_of(terms) and senses_of(terms) <= _HEADING | {Sense.TRANSFER}
        # In "forcing, 5-12, or 13-15" the force is no alternative, as it is in "forcing, or weak".
        is_force = senses_of(terms) == {Sense.FORCING} and _starts_with_a_range(clauses[1:])
        if not index and (is_force or (is_heading and is_plain)):
            continue
        parts = split_at(Sense.OR, terms)
        if meanings and terms and terms[0].sense is Sense.OR:
            del parts[0]
        elif meanings:
            is_clear = False
        if meanings or len(parts) > 1:  # "Or rarely 13-15" is one more alternative.
            parts = [part[1:] if part and part[0].text in _HOW_OFTEN else part for part in parts]
        meanings += [_one_meaning([Clause(part, [], "")], spoken) for part in parts]
        if not all(meanings):
            return ()
    return doubts.leave(one_of(meanings) if is_clear else common_to(meanings))


def _prose(terms: list[Term], spoken: Spoken) -> Facts:
    clauses = with_cases_joined(
        clauses_of([term for term in terms if term.sense is not Sense.LINE])
    )
    read = _several_meanings if has_several_meanings(clauses) else _one_meaning
    return read(clauses, spoken)


def _lines(terms: list[Term]) -> list[list[Term]]:
    """Each line that may describe a hand of its own, with those that run on from it."""
    lines: list[list[Term]] = []
    for line in filter(None, split_at(Sense.LINE, terms)):
        last = lines[-1][-1] if lines else None
        if last is None:
            lines.append(line)
        elif last.text == "," or last.sense in _RUNNING_ON or line[0].sense in _RUNNING_ON:
            lines[-1] += line
        elif topic_of(line) or Sense.NUMBER in senses_of(line):
            lines.append(line)
        else:
            lines[-1] += line
    return lines


def facts_of(terms: list[Term], spoken: Spoken) -> Facts:
    """What holds for every hand that the words allow."""
    senses = senses_of(terms)
    if Sense.ITEM in senses:
        heading, *items = split_at(Sense.ITEM, terms)
        if topic_of(heading) or not senses_of(heading) <= _HEADING:
            return ()
        return one_of([facts_of(_less_last_or(item), spoken) for item in items])
    if Sense.LINE in senses and len(lines := _lines(terms)) > 1:
        return common_to([_prose(line, spoken) for line in lines])
    return _prose(terms, spoken)


def _less_last_or(item: list[Term]) -> list[Term]:
    while item and item[-1].sense in (Sense.OR, Sense.LINE):
        item.pop()
    return item
