"""What is known of a hand, and how braces write it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

NO_LIMIT = 99
FORCING, GAME_FORCING = "forcing", "game forcing"
TAGS = (GAME_FORCING, FORCING)
STRENGTHS = ("hcp", "points")
# The suits that each name may stand for.
SUITS_OF = {
    **{suit: suit for suit in "SHDC"},
    **dict.fromkeys(("M", "oM", "major"), "SH"),
    **dict.fromkeys(("m", "om", "minor"), "DC"),
    **dict.fromkeys(("X", "Y", "Z", "suit"), "SHDC"),
}
_MOST_CASES = 4  # More would not be read at a glance.


class Bound(NamedTuple):
    """Limits to a number, such as `hcp` or `S`. Without any, a test such as `balanced` or a tag."""

    what: str
    low: int = 0
    high: int = NO_LIMIT

    @property
    def has_limits(self) -> bool:
        return self.low > 0 or self.high < NO_LIMIT

    def __str__(self) -> str:
        if not self.has_limits:
            return self.what
        if self.high == NO_LIMIT:
            return f"{self.what} {self.low}+"
        return f"{self.what} {self.low}" + (f"-{self.high}" if self.high > self.low else "")


Case = tuple[Bound, ...]  # All of them hold.
Fact = tuple[Case, ...]  # One of them holds.
Facts = tuple[Fact, ...]  # All of them hold.


def surely(*bounds: Bound) -> Facts:
    return tuple(((bound,),) for bound in bounds)


def within(what: str, low: int, high: int = NO_LIMIT) -> Facts:
    """Nothing, if those are no limits."""
    bound = Bound(what, max(low, 0), high)
    return surely(bound) if bound.has_limits else ()


def sure_bounds(facts: Iterable[Fact]) -> list[Bound]:
    return [bound for fact in facts if len(fact) == 1 for bound in fact[0]]


def _cases(facts: Facts) -> list[Case]:
    """As alternatives. Only the first fact that has several is kept."""
    sure = tuple(sure_bounds(facts))
    choice = next((fact for fact in facts if len(fact) > 1), ((),))
    return [sure + case for case in choice]


def common_to(alternatives: Sequence[Facts]) -> Facts:
    """The limits that hold whichever is true.

    >>> written(common_to([within("hcp", 11, 14) + within("S", 4), within("hcp", 14, 17)]))
    '~ hcp 11-17'
    """
    cases = [{bound.what: bound for bound in case} for f in alternatives for case in _cases(f)]
    shared: Facts = ()
    for what, first in cases[0].items() if cases else ():
        if all(what in case for case in cases):
            lows, highs = zip(*(case[what][1:] for case in cases), strict=True)
            shared += within(what, min(lows), max(highs)) if first.has_limits else surely(first)
    return shared


def one_of(alternatives: Sequence[Facts]) -> Facts:
    """What they have in common, and the choice between the rest.

    >>> written(one_of([within("hcp", 5, 9) + within(suit, 6) for suit in "SH"]))
    '~ hcp 5-9, S 6+ or H 6+'
    """
    shared = common_to(alternatives)
    known = sure_bounds(shared)
    rest = dict.fromkeys(
        tuple(bound for bound in case if bound not in known and bound.what not in TAGS)
        for facts in alternatives
        for case in _cases(facts)
    )
    is_one_number = len({bound.what for case in rest for bound in case}) < 2
    # "12+, balanced or 15+" would say little more than "12+".
    says_little = any(all(bound.what in STRENGTHS for bound in case) for case in rest) and shared
    if is_one_number or says_little or not all(rest) or len(rest) > _MOST_CASES:
        return shared
    return (*shared, tuple(rest))


def _written(fact: Fact) -> str:
    return " or ".join(
        f"({', '.join(map(str, case))})" if len(case) > 1 else str(case[0]) for case in fact
    )


def written(facts: Facts) -> str:
    """As braces hold them: strength first, and the stronger tag last."""
    in_order = sorted(facts, key=lambda fact: len(fact) > 1 or fact[0][0].what not in STRENGTHS)
    clauses = list(dict.fromkeys(map(_written, in_order)))
    tags = [tag for tag in TAGS if tag in clauses]
    tests = [clause for clause in clauses if clause not in tags]
    return ("~ " if tests else "") + ", ".join(tests + tags[:1])
