"""Cuts a meaning into clauses, and sets apart what stands in brackets."""

from collections.abc import Iterator
from enum import Flag, auto
from typing import NamedTuple

from conventions.words.term import Term
from conventions.words.vocabulary import Sense


class Topic(Flag):
    NONE = 0
    STRENGTH = auto()
    SHAPE = auto()
    BOTH = STRENGTH | SHAPE


OF_FORCE = frozenset([Sense.FORCING, Sense.GAME_FORCING, Sense.PASSABLE])
OF_STRENGTH = OF_FORCE | {
    *(Sense.RANGE, Sense.WEAK, Sense.INVITING, Sense.STRONG),
    *(Sense.VALUES, Sense.MINIMUM, Sense.MAXIMUM),
}
OF_WHOLE_SHAPE = frozenset(
    [Sense.SHAPE, Sense.BALANCED, Sense.SEMI_BALANCED, Sense.UNBALANCED, Sense.SHORT, Sense.SHAPELY]
)
OF_SHAPE = OF_WHOLE_SHAPE | {
    *(Sense.LENGTH, Sense.SUIT, Sense.TWO_SUITS, Sense.SUPPORT, Sense.NATURAL, Sense.ANY)
}
_ENDS = frozenset(",;.:")


def senses_of(terms: list[Term]) -> set[Sense]:
    return {term.sense for term in terms}


def topic_of(terms: list[Term]) -> Topic:
    senses = senses_of(terms)
    if senses.isdisjoint(OF_STRENGTH):
        return Topic.NONE if senses.isdisjoint(OF_SHAPE) else Topic.SHAPE
    return Topic.STRENGTH if senses.isdisjoint(OF_SHAPE) else Topic.BOTH


class Aside(NamedTuple):
    terms: list[Term]
    follows: Term | None  # The term of its clause that it comes after.


class Clause(NamedTuple):
    terms: list[Term]
    asides: list[Aside]
    end: str  # The mark that ends it.


def _in_brackets(terms: Iterator[Term]) -> list[Term]:
    """Takes the terms up to the bracket that closes, or else all that are left."""
    inside, depth = [], 1
    for term in terms:
        depth += (term.text == "(") - (term.text == ")")
        if not depth:
            break
        inside.append(term)
    return inside


def clauses_of(terms: list[Term]) -> list[Clause]:
    clauses: list[Clause] = []
    own: list[Term] = []
    asides: list[Aside] = []
    rest = iter(terms)
    for term in rest:
        if term.text == "(":
            asides.append(Aside(_in_brackets(rest), own[-1] if own else None))
        elif term.text not in _ENDS:
            own.append(Term(Sense.OR, "/") if term.text == "/" else term)
        elif own or asides:
            clauses.append(Clause(own, asides, term.text))
            own, asides = [], []
    return [*clauses, Clause(own, asides, "")] if own or asides else clauses


def split_at(sense: Sense, terms: list[Term]) -> list[list[Term]]:
    parts: list[list[Term]] = [[]]
    for term in terms:
        if term.sense is sense:
            parts.append([])
        else:
            parts[-1].append(term)
    return parts
