"""A condition in words with no brackets inside brackets: as one line, or as a list."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from conventions.condition.compound import All, Either, Not
from conventions.condition.terms import Condition

_MOST_CASES = 12  # On one line. The list is always whole.
_INDENT = "\u2003"  # Wide, and not collapsed in a page.


def _opened(condition: Condition, *, denied: bool = False) -> Condition:
    """The same condition with `not` only on its simple terms, and no group inside its like."""
    if isinstance(condition, Not):
        return _opened(condition.part, denied=not denied)
    if not isinstance(condition, All | Either):
        return Not(condition) if denied else condition
    kind = All if isinstance(condition, All) != denied else Either
    parts: list[Condition] = []
    for part in (_opened(each, denied=denied) for each in condition.parts):
        parts += part.parts if isinstance(part, kind) else [part]
    return kind(tuple(dict.fromkeys(parts)))


def _is_simple(condition: Condition) -> bool:
    return not isinstance(condition, All | Either)


def _is_simple_choice(condition: Condition) -> bool:
    return isinstance(condition, Either) and all(map(_is_simple, condition.parts))


def _terms(parts: Sequence[Condition]) -> str:
    """Simple terms and simple choices, all of which hold."""
    if len(parts) == 1:
        return parts[0].describe()
    return ", ".join(f"({p.describe()})" if isinstance(p, Either) else p.describe() for p in parts)


def _cases(condition: Condition) -> Iterator[tuple[Condition, ...]]:
    """Each way to meet it, as simple terms."""
    if isinstance(condition, Either):
        for part in condition.parts:
            yield from _cases(part)
    elif isinstance(condition, All):
        ways = (list(islice(_cases(part), _MOST_CASES + 1)) for part in condition.parts)
        for combined in product(*ways):
            yield tuple(term for case in combined for term in case)
    else:
        yield (condition,)


def _choice(condition: Condition) -> str:
    if _is_simple(condition) or _is_simple_choice(condition):
        return condition.describe()
    cases = [_terms(case) for case in islice(_cases(condition), _MOST_CASES + 1)]
    return "; or ".join(cases[:_MOST_CASES] + ["others"] * (len(cases) > _MOST_CASES))


@lru_cache(maxsize=1 << 12)
def in_a_line(condition: Condition) -> str:
    """
    >>> from conventions.condition import read_condition
    >>> in_a_line(read_condition("S 4+ or (S 3, hcp 17+ or aces 3+), points 17+"))
    '(4+ ♠; or exactly 3 ♠, 17+ HCP; or exactly 3 ♠, 3+ aces), 17+ points'
    """
    condition = _opened(condition)
    if not isinstance(condition, All) or len(condition.parts) == 1:
        return _choice(condition)
    return ", ".join(_choice(p) if _is_simple(p) else f"({_choice(p)})" for p in condition.parts)


def _listed(condition: Condition, depth: int) -> Iterator[str]:
    """The first line has no indent, since the caller gives it a bullet."""
    parts = condition.parts if isinstance(condition, All) else (condition,)
    plain = [part for part in parts if _is_simple(part) or _is_simple_choice(part)]
    choices = [part for part in parts if isinstance(part, Either) and part not in plain]
    if not choices:
        yield _terms(plain)
    for index, choice in enumerate(choices):
        if index:
            yield f"{_INDENT * depth}and one of:"
        else:
            yield f"{_terms(plain)}, and one of:" if plain else "one of:"
        for case in choice.parts:
            first, *rest = _listed(case, depth + 1)
            yield from (f"{_INDENT * depth}• {first}", *rest)


@lru_cache(maxsize=1 << 12)
def in_a_list(condition: Condition) -> str:
    """The whole rule, with a line for each case.

    >>> from conventions.condition import read_condition
    >>> print(in_a_list(read_condition("S 4+ or (S 3, hcp 17+ or aces 3+), points 17+")))
    17+ points, and one of:
    • 4+ ♠
    • exactly 3 ♠, (17+ HCP or 3+ aces)
    """
    return "\n".join(_listed(_opened(condition), 0))
