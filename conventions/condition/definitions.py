"""Builds a condition from its parse, given a system's names and the suits that calls have bound."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from conventions.call import SUIT_BY_NAME, SUITS, Suit
from conventions.condition.compound import All, Either, Not
from conventions.condition.grammar import Parsed, check_name, parse
from conventions.condition.numbers import Number, UnboundSuit
from conventions.condition.partnership import (
    BothHands,
    Unsettled,
    combined,
    end_of_range,
    fit,
    simplified,
)
from conventions.condition.plain import in_a_line
from conventions.condition.terms import ANY_HAND, Between, Compared, Condition, Holds, Shaped, Sum
from conventions.errors import Unreadable
from conventions.hand import BIT, SHAPES
from conventions.lazy import cached_property
from conventions.notation import read_shapes
from conventions.sets.fits import FIT
from conventions.wording import span

MAX_TERMS = 500  # after names are expanded
MAX_DEPTH = 40
_MOST_COMPARED = 100  # Names, with one that may be misspelt.
_UNREADABLE_SIZE = 20  # Finding the fault takes as long as building so many terms.

_BALANCED = frozenset(s for s in SHAPES if s.pattern in ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2)))
_BUILT_IN = {"balanced": Shaped(_BALANCED, "balanced", opposite="unbalanced"), "any": ANY_HAND}
# A #DEFINE may take any of these names.
_UNLESS_DEFINED = {
    "bal": _BUILT_IN["balanced"],
    "unbal": Not(_BUILT_IN["balanced"]),
    "unbalanced": Not(_BUILT_IN["balanced"]),
}
_LONGEST = [frozenset(s for s in SHAPES if s[suit] == max(s)) for suit in SUITS]


_VARIABLES = {name: UnboundSuit(name) for name in ("M", "oM", "m", "om", "X", "Y", "Z")}
ANY_SUITS = dict.fromkeys(_VARIABLES, SUITS[0])  # For a question that no variable bears on.
# The suits that an auction names. A fit is in the suit bid or, with no such suit, in partner's.
SUIT_PHRASES = {
    "suit": "the suit bid",
    "theirs": "their suit",
    "partners": "partner’s suit",
    "mine": "the player’s own suit",
    "fit": "the suit bid or supported",
}
_WHOSE = {"s": "suit", "t": "theirs", "p": "partners", "m": "mine"}  # By their first letter.
BOTH_HANDS = "hands"  # Among a condition's needs.

Bound = tuple[tuple[str, Suit], ...]


class Names:
    """One object for each set of definitions, so that comparing two is quick."""

    def __init__(self, named: tuple[tuple[str, Parsed], ...]) -> None:
        self.named = dict(named)

    def read(self, text: str) -> Condition:
        """A condition that has no variables. Raises Unreadable."""
        return _standing_alone(_condition(self, text, ()))


@dataclass(frozen=True)
class InContext(Unsettled):
    """A condition that names a suit of the auction, or looks at what has been shown."""

    names: Names
    text: str
    bindings: Bound
    needs: frozenset[str]  # Of SUIT_PHRASES, and BOTH_HANDS.
    further: Condition = ANY_HAND  # That a hand must meet as well.

    def settled(self, suits: Bound, hands: BothHands | None) -> Condition:
        """The ordinary condition that it is, given all that it needs."""
        builder = _ConditionBuilder(self.names.named, dict(self.bindings + suits), hands)
        built = builder.build(parse(self.text), 0)
        parts = built.parts if isinstance(built, All) else (built,)
        return simplified(All((*parts, self.further)))


def _standing_alone(condition: Condition) -> Condition:
    if isinstance(condition, InContext):
        raise Unreadable(f"“{condition.text}” depends on the auction, so it belongs in a bid table")
    return condition


_names = lru_cache(maxsize=64)(Names)


@lru_cache(maxsize=1 << 14)
def _condition(known: Names, text: str, bindings: Bound) -> Condition:
    """Builds a condition. It is cached, as an edit leaves most conditions as they were."""
    builder = _ConditionBuilder(known.named, dict(bindings))
    built = builder.build(parse(text), 0)
    if builder.needs:
        return InContext(in_a_line(built), known, text, bindings, frozenset(builder.needs))
    return built


class Definitions:
    """A system's named conditions, and the conditions built from them."""

    def __init__(self) -> None:
        self.named: dict[str, Parsed] = {}
        self._sizes: dict[str, int] = {}

    def define(self, name: str, text: str) -> None:
        check_name(name)
        if name.lower() in self.named:
            raise Unreadable(f"“{name}” is already defined")
        self.named[name.lower()] = parse(text)
        self.__dict__.pop("fixed", None)
        self._sizes.clear()

    def copy(self) -> "Definitions":
        """The same names, for another thread to measure."""
        copied = Definitions()
        copied.named.update(self.named)
        return copied

    @cached_property
    def fixed(self) -> Names:
        """The names as they now stand, to serve as the key of a cache."""
        return _names(tuple(self.named.items()))

    def read(self, text: str, bindings: Mapping[str, Suit]) -> Condition:
        return _condition(self.fixed, text, tuple(bindings.items()))

    def size(self, text: str) -> int:
        """Roughly how many terms building it would make, found without building it."""
        try:
            return self._size(parse(text), 0)
        except Unreadable:
            return _UNREADABLE_SIZE

    def _size(self, parsed: Parsed, depth: int) -> int:
        rule, *parts = parsed
        if depth > MAX_DEPTH:
            return 1
        if rule in ("all", "either", "not_"):
            return min(sum(self._size(part, depth + 1) for part in parts), MAX_TERMS)
        name = parts[0].lower() if rule == "name" else "fit" if parsed == ("fit",) else ""
        if name not in self.named:
            return 1
        if name not in self._sizes:
            self._sizes[name] = 1  # In case it is defined in terms of itself.
            self._sizes[name] = 1 + self._size(self.named[name], depth + 1)
        return self._sizes[name]

    def unbound(self, text: str) -> Condition:
        """The condition with its variables unbound, which can only be put into words.

        Raises Unreadable.
        """
        return _ConditionBuilder(self.named, _VARIABLES).build(parse(text), 0)

    def words(self, text: str) -> str:
        """The condition on one line, with its variables unbound. Raises Unreadable."""
        return in_a_line(self.unbound(text))


class _ConditionBuilder:
    def __init__(
        self,
        named: Mapping[str, Parsed],
        bindings: Mapping[str, Suit | UnboundSuit],
        hands: BothHands | None = None,
    ) -> None:
        self.named, self.bindings, self.hands = named, bindings, hands
        self.needs: set[str] = set()  # What it was not given.
        self.inside: list[str] = []
        self.terms = 0

    def suit(self, name: str) -> Suit | UnboundSuit:
        if len(name) > 2 and name not in SUIT_BY_NAME:
            return self.suit_of_auction(_WHOSE[name[0].lower()])
        name = name.upper() if name in "xyz" else name
        found = SUIT_BY_NAME.get(name, self.bindings.get(name))
        if found is None:
            raise Unreadable(_no_such_suit(name))
        return found

    def suit_of_auction(self, name: str) -> Suit | UnboundSuit:
        if name in self.bindings:
            return self.bindings[name]
        self.needs.add(name)
        return UnboundSuit(SUIT_PHRASES[name], is_phrase=True)

    def unsettled(self, words: str) -> Condition:
        self.needs.add(BOTH_HANDS)
        return Unsettled(words)

    def fit(self, words: list[str]) -> Condition:
        low, high = _ends(words.pop()) if words and words[-1][0].isdigit() else (FIT, None)
        suit = self.suit(words[0]) if words else self.suit_of_auction("fit")
        if self.hands and isinstance(suit, Suit):
            return fit(self.hands, suit, low, high)
        place = f" in {suit.symbol}" if words else ""
        return self.unsettled(f"a fit of {span(low, high)} cards{place}")

    def both(self, words: str, figures: str) -> Condition:
        count, at_best = "points" if words.endswith("points") else "hcp", words.startswith("at")
        low, high = _ends(figures)
        if self.hands:
            return combined(self.hands, count, low, high, at_best=at_best)
        end = "maximum" if at_best else "minimum"
        total = f"{span(low, high)} {Number(count).noun()}"
        return self.unsettled(f"{total} together with partner’s {end}")

    def sum(self, parsed: Parsed) -> Sum:
        numbers = []
        for rule, *words in parsed[1:]:
            if rule == "cards":
                name, suits = "cards", words
            else:
                name, suits = words[0].lower().replace("honors", "honours"), words[1:]
            numbers.append(Number(name, self.suit(suits[0]) if suits else None))
        return tuple(numbers)

    def build(self, parsed: Parsed, depth: int) -> Condition:
        self.terms += 1
        if self.terms > MAX_TERMS or depth > MAX_DEPTH:
            raise Unreadable(f"a condition may have {MAX_TERMS} terms, nested {MAX_DEPTH} deep")
        match parsed:
            case ("all" | "either" as rule, *parts):
                kind = All if rule == "all" else Either
                flat: list[Condition] = []
                for part in parts:
                    built = self.build(part, depth + 1)
                    flat += built.parts if isinstance(built, kind) else [built]
                return kind(tuple(flat))
            case ("not_", part):
                return Not(self.build(part, depth + 1))
            case ("between", numbers, figures) | ("between_reversed", figures, numbers):
                return _between(self.sum(numbers), figures)
            case ("compared", left, sign, right):
                return Compared(self.sum(left), sign.replace("==", "="), self.sum(right))
            case ("against", numbers, sign, figure):
                return _against(self.sum(numbers), sign, int(figure))
            case ("shape", text):
                return Shaped(frozenset(read_shapes(text)), text)
            case ("longest", suit):
                return _longest(self.suit(suit))
            case ("stopper", suit):
                return Holds(self.suit(suit), "stopper")
            case ("has", text):
                suit, ranks = re.split(r" ?(?=[AKQJT1])", text, maxsplit=1)
                return Holds(self.suit(suit), sum({BIT[r] for r in ranks.replace("10", "T")}))
            case ("fit",) if "fit" in self.named:
                return self.name("fit", depth)
            case ("fit", *words):
                return self.fit(words)
            case ("both", words, figures):
                return self.both(words.lower(), figures)
        return self.name(parsed[1].lower(), depth)

    def name(self, name: str, depth: int) -> Condition:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        if name not in self.named:
            if name in _UNLESS_DEFINED:
                return _UNLESS_DEFINED[name]
            if name in ("maximum", "minimum"):
                if self.hands:
                    return end_of_range(self.hands, top=name == "maximum")
                return self.unsettled(f"a {name}")
            raise Unreadable(_no_such_word(name, self.named))
        if name in self.inside:
            raise Unreadable(f"“{name}” is defined in terms of itself")
        self.inside.append(name)
        built = self.build(self.named[name], depth + 1)
        self.inside.pop()
        return built


def _no_such_suit(letter: str) -> str:
    first = letter.removeprefix("o")
    either = {"M": ", or “4 card major” for either", "m": ", or “4 card minor” for either"}
    return (
        f"{letter} could be any of several suits, as no call in this auction is written like "
        f"2{first}. Type S, H, D or C, or “suit” for the suit bid{either.get(letter, '')}"
    )


def _no_such_word(name: str, defined: Iterable[str]) -> str:
    known = ["balanced", "unbalanced", "maximum", "minimum", *islice(defined, _MOST_COMPARED)]
    close = get_close_matches(name, known, n=1, cutoff=0.75) if len(name) < 30 else []
    instead = f"“{close[0]}” if you meant that" if close else "figures such as {hcp 6-9, S 4+}"
    return (
        f"the site does not know what “{name}” means. Type {instead}, or say what it means on a "
        f"line of its own, such as #DEFINE {name} {{hcp 6-9}}"
    )


def _longest(suit: Suit | UnboundSuit) -> Condition:
    # Until a call binds the variable, any shape may turn out to fit.
    shapes = ANY_HAND.shapes if isinstance(suit, UnboundSuit) else _LONGEST[suit]
    return Shaped(shapes, f"no suit longer than {suit.symbol}")


def _between(numbers: Sum, figures: str) -> Condition:
    return Between(numbers, *_ends(figures))


def _ends(figures: str) -> tuple[int, int | None]:
    """The ends of a range such as `5`, `5-7` or `5+`."""
    ends = [int(figure) for figure in re.findall(r"\d+", figures)]
    low, high = ends[0], ends[-1]
    if high < low:
        raise Unreadable(f"the range {figures} runs backwards")
    return low, None if figures.endswith("+") else high


def _against(numbers: Sum, sign: str, figure: int) -> Condition:
    if sign == "!=":
        return Not(Between(numbers, figure, figure))
    if sign == "<" and figure == 0:
        return Not(Between(numbers, 0, None))
    ranges = {
        ">": (figure + 1, None),
        ">=": (figure, None),
        "<": (0, figure - 1),
        "<=": (0, figure),
    }
    return Between(numbers, *ranges.get(sign, (figure, figure)))


def read_condition(text: str) -> Condition:
    """A condition that uses no names or variables. Raises Unreadable.

    >>> read_condition("hcp 5-10, H 6, not stopper S or S > C").describe()
    '5–10 HCP, exactly 6 ♥, (no ♠ stopper or more ♠ than ♣)'
    """
    return _names(()).read(text)
