"""Which of several new suits a hand bids: the longest, the higher of 5-5, the cheaper of 4-4."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress

from conventions.call import Call, Suit
from conventions.condition import Condition, read_condition
from conventions.condition.compound import All
from conventions.condition.definitions import InContext
from conventions.condition.terms import Shaped
from conventions.hand import SHAPES
from conventions.sets.batch import Batch
from conventions.sets.cells import LENGTHS
from conventions.system.agreement import Reading

_NEEDS_LENGTH = re.compile(r"(?:^|[{,] *)(?:suit *[3-9]|[3-9]\+? *suit *[,}]|longest suit)", re.I)


@dataclass(frozen=True)
class _Best(Shaped):
    clauses: str = ""  # The same, as a row would write it.


@cache
def _first_among(suit: Suit, suits: tuple[Suit, ...]) -> Condition:
    """`suits` are in the order of their bids."""
    own, clauses = suit.letter, []
    for other in suits:
        is_higher, is_cheaper = suit < other, suits.index(suit) < suits.index(other)
        if is_higher != is_cheaper:
            tie = f"{own} = {other.letter}, {own} {'5+' if is_higher else '0-4'}"
            clauses.append(f"{own} > {other.letter} or ({tie})")
        elif other != suit:
            clauses.append(f"{own} {'>=' if is_higher else '>'} {other.letter}")
    rule = read_condition(", ".join(clauses))
    one_of_each = Batch(list((1 << LENGTHS.T.astype(int)) - 1))
    shapes = frozenset(compress(SHAPES, rule.test(one_of_each)))
    return _Best(shapes, "no better suit to bid", clauses=", ".join(clauses))


def written_in_full(meaning: str, reading: Reading) -> str:
    """A row's meaning, with any choice among new suits that the reading has written out."""
    condition = reading.condition
    terms = [condition.further] if isinstance(condition, InContext) else []
    for term in (*terms, *(condition.terms() if condition else ())):
        if isinstance(term, _Best):
            return f"{meaning.rstrip().removesuffix('}')}, {term.clauses}}}"
    return meaning


def described_in_full(condition: Condition) -> str:
    """As `describe`, but the same whether a choice among new suits is implied or written out."""
    if not isinstance(condition, All) or not isinstance(best := condition.parts[-1], _Best):
        return condition.describe()
    rule = read_condition(best.clauses)
    return All(
        (*condition.parts[:-1], *(rule.parts if isinstance(rule, All) else [rule]))
    ).describe()


def longest_first(reading: Reading, meaning: str, calls: Sequence[Call]) -> Reading:
    """The reading for one of a row's new suits, less the hands that prefer another of them.

    It is unchanged unless the row is natural: not alerted, and asking for length in its suit.
    """
    condition, suit = reading.condition, reading.call.suit
    suits = tuple(dict.fromkeys(call.suit for call in calls if call.suit is not None))
    if condition is None or suit is None or suit not in suits or len(suits) < 2:
        return reading
    if reading.alert or not _NEEDS_LENGTH.search(meaning):
        return reading
    first = _first_among(suit, suits)
    if isinstance(condition, InContext):
        return replace(reading, shows=replace(condition, further=first))
    parts = condition.parts if isinstance(condition, All) else (condition,)
    return replace(reading, shows=All((*parts, first)))
