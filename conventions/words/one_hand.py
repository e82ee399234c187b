"""Tells whether clauses describe one hand. Many authors list several, with no "or" between them."""

from conventions.words.clauses import OF_SHAPE, OF_STRENGTH, senses_of
from conventions.words.facts import (
    FORCING,
    GAME_FORCING,
    NO_LIMIT,
    STRENGTHS,
    SUITS_OF,
    Bound,
    Fact,
    Facts,
    sure_bounds,
    surely,
)
from conventions.words.term import Term
from conventions.words.vocabulary import Sense

_MOST_WHEN_WEAK = 14  # A weak notrump.
_STRONG_TWO = 19
_DEFINITE_SHAPE = OF_SHAPE - {Sense.NATURAL, Sense.SUPPORT, Sense.SHAPELY, Sense.SUIT}
_BALANCED = ("shape 4333", "shape 4432", "shape 5332")


def _is_a_whole_hand(clause: list[Term]) -> bool:
    senses = senses_of(clause)
    return not (senses.isdisjoint(OF_STRENGTH) or senses.isdisjoint(_DEFINITE_SHAPE))


def _is_a_notrump(clause: list[Term]) -> bool:
    senses = senses_of(clause)
    return Sense.RANGE in senses and not senses.isdisjoint([Sense.BALANCED, Sense.NOTRUMP])


def _is_a_suit(clause: list[Term]) -> bool:
    """As the second hand of "12-14 balanced; natural 5+♣" is."""
    senses = senses_of(clause)
    is_natural = Sense.NATURAL in senses and not senses.isdisjoint([Sense.SUIT, Sense.LENGTH])
    return senses == {Sense.SUIT} or (is_natural and Sense.RANGE not in senses)


def lists_several_hands(clauses: list[list[Term]]) -> bool:
    """Whether strength is given twice over, or two clauses each give both strength and shape."""
    terms = [term for clause in clauses for term in clause]
    ranges = {(term.text, term.figure) for term in terms if term.sense is Sense.RANGE}
    senses = senses_of(terms)
    is_strong = bool(senses & {Sense.GAME_FORCING, Sense.STRONG}) or any(
        figure.low > _MOST_WHEN_WEAK for _, figure in ranges if figure
    )
    is_limited = any(figure.span()[1] <= _MOST_WHEN_WEAK for _, figure in ranges if figure)
    return (
        len(ranges) > len({unit for unit, _ in ranges})
        or (Sense.WEAK in senses and is_strong)
        or (is_limited and any(term.text in ("strong", "str") for term in terms))
        or senses >= {Sense.INVITING, Sense.GAME_FORCING}
        # "22+; 9 tricks" is either.
        or (Sense.COUNT in senses and any(f.low >= _STRONG_TWO for _, f in ranges if f and f.limit))
        or (any(map(_is_a_notrump, clauses)) and any(map(_is_a_suit, clauses)))
        or sum(map(_is_a_whole_hand, clauses)) > 1
    )


def _merged(bounds: list[Bound]) -> dict[str, Bound]:
    """One for each number. Of two floors, or two ceilings, it has the looser."""
    merged: dict[str, Bound] = {}
    for bound in bounds:
        other = merged.setdefault(bound.what, bound)
        lows = [each.low for each in (bound, other) if each.low]
        highs = [each.high for each in (bound, other) if each.high < NO_LIMIT]
        is_open = len(lows) == 2 and len(highs) == 1
        high = NO_LIMIT if is_open else max(highs, default=NO_LIMIT)
        merged[bound.what] = Bound(bound.what, min(lows, default=0), high)
    return merged


def _fit_in(pattern: str, lengths: list[Bound]) -> bool:
    """Whether a hand of the pattern, such as "shape 5332", has room for the least of each."""
    cards = sorted((int(digit) for digit in pattern if digit.isdigit()), reverse=True)
    floors = sorted((bound.low for bound in lengths), reverse=True)
    return all(floor <= held for floor, held in zip(floors, cards, strict=False)) and all(
        bound.high >= cards[-1] for bound in lengths
    )


def _is_loosely_balanced(bounds: dict[str, Bound], choices: list[Fact]) -> bool:
    """Whether the author's "balanced" takes in more than the site's: "balanced, 2-6♣"."""
    lengths = [bound for what, bound in bounds.items() if what in SUITS_OF or what == "length"]
    chosen = [bound for fact in choices for case in fact for bound in case]
    return (
        not any(_fit_in(pattern, lengths) for pattern in _BALANCED)
        or any(what.startswith("shape") for what in bounds)
        or any(5 < bound.high < NO_LIMIT for bound in lengths)
        or any(bound.what not in STRENGTHS and not 2 <= bound.low <= 4 for bound in chosen)
        or not bounds.keys().isdisjoint(["not balanced", "shortest"])
    )


def of_one_hand(facts: Facts, senses: set[Sense]) -> Facts:
    """The facts, merged. There are none if no hand could have them all."""
    bounds = _merged(sure_bounds(facts))
    choices = [fact for fact in facts if len(fact) > 1]
    lengths = [bound for what, bound in bounds.items() if what in SUITS_OF]
    floors = {(b.what, b.low) for b in sure_bounds(facts) if b.low and b.what in SUITS_OF}
    shapes = [what for what in bounds if what.startswith("shape")]
    chosen = sum(
        min(
            sum(b.low for b in case if b.what in SUITS_OF and b.what not in bounds) for case in fact
        )
        for fact in choices
    )
    if (
        any(bound.low > bound.high for bound in bounds.values())
        or sum(bound.low for bound in lengths) + chosen > 13
        or sum(bound.low > 5 for bound in lengths) > 1
        or len(floors) > len({what for what, _ in floors})
        or len(shapes) > 1
        or not all(_fit_in(shape, lengths) for shape in shapes)
        or bounds.keys() >= {"balanced", "not balanced"}
    ):
        return ()
    if "balanced" in bounds and _is_loosely_balanced(bounds, choices):
        del bounds["balanced"]
    # "10-12, a limit raise or better" has no top.
    if Sense.OR_MORE in senses and "hcp" in bounds and (least := bounds.pop("hcp").low):
        bounds["hcp"] = Bound("hcp", least)
    if Sense.PASSABLE in senses:
        bounds.pop(FORCING, None)
        bounds.pop(GAME_FORCING, None)
    return (*surely(*bounds.values()), *choices)
