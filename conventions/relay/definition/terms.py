"""The suits and numbers that a row stands on, and what they make of its words and condition."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from conventions.call import SUIT_BY_NAME, SUITS, Suit
from conventions.condition.grammar import MAX_LENGTH
from conventions.errors import Illegal, Unreadable
from conventions.hand import MAX_HCP, Shape
from conventions.notation import read_shapes, with_symbols
from conventions.relay.definition.syntax import OTHERS, SIDE_SUITS, SUIT_NAMES

_SUIT = re.compile(rf"(?<![^\W\d])({'|'.join((*SUIT_NAMES, *SIDE_SUITS))})(?!\w)")
_WORD = re.compile(r"[A-Za-z]\w*")
_NUMBER = re.compile(r"\(([A-Za-z]\w*) ?([-+] ?\d\d?)\)|([A-Za-z]\w*)")
_RANGE = re.compile(r"(?<=\d)--?(?=\d)")
_HYPHENATED = re.compile(r"\b(one|two|three)[- ]suite[dr]\b", re.IGNORECASE)
_DEEPEST_NAME = 10
_IN_GENERAL = {"HI": "the high suit", "MID": "the middle suit", "LO": "the low suit"}

# Names that every relay knows. A #DEFINE may give any of them another meaning.
HAND_TYPES = {
    "flat": "shape 4333 or shape 4432",
    "three_suited": "shape 4441 or shape 5440",
    "one_suited": "length 5+, (S<4, H<4, D<4) or (S<4, H<4, C<4) or (S<4, D<4, C<4) "
    "or (H<4, D<4, C<4)",
    "two_suited": "length 5+, not shape 5440, (S>3, H>3) or (S>3, D>3) or (S>3, C>3) "
    "or (H>3, D>3) or (H>3, C>3) or (D>3, C>3)",
}


class NoSuitYet(Unreadable):
    """A row uses a suit that nothing on the way to it has set."""


def read_number(name: str, text: str) -> int:
    """The value of a setting. Raises Unreadable."""
    if text not in map(str, range(MAX_HCP + 1)):
        raise Unreadable(f"{name} is a number from 0 to {MAX_HCP}, not “{text}”")
    return int(text)


def written_out(condition: str, names: Mapping[str, str]) -> str:
    """The condition with each of these names replaced by what it stands for."""

    def meaning(found: re.Match[str]) -> str:
        return f"({names[found[0].lower()]})" if found[0].lower() in names else found[0]

    condition = _HYPHENATED.sub(r"\1_suited", condition)
    for _ in range(_DEEPEST_NAME):
        condition, before = _WORD.sub(meaning, condition), condition
        if condition == before:
            return condition
        if len(condition) > MAX_LENGTH:
            break
    raise Unreadable("a name in this condition is too long, or is defined in terms of itself")


class Terms(NamedTuple):
    """The suits and the settings at one place in a relay. Its methods raise BridgeError."""

    suits: tuple[tuple[str, Suit], ...] = ()
    numbers: tuple[tuple[str, int], ...] = ()

    def suit(self, name: str) -> Suit:
        """The suit that a letter, X, Y or Z, or HI, MID or LO stands for."""
        named = dict(self.suits)
        if name.upper() in SUIT_NAMES:
            if name.upper() not in named:
                raise NoSuitYet(
                    f"{name} is no suit yet. Set it after the arrow that leads here, or on the "
                    f"#USE line, such as {name}=S"
                )
            return named[name.upper()]
        if name.upper() in SIDE_SUITS:
            left = [suit for suit in SUITS if suit not in named.values()]
            if "X" not in named:
                raise NoSuitYet(
                    f"{name} goes by the suits other than X, and X is no suit yet. Set it on the "
                    "#USE line or after an arrow, such as X=S"
                )
            if name.upper() == "MID" and len(left) != 3:
                raise Unreadable("there is no MID suit here, since two suits have been named")
            return {"HI": left[0], "MID": left[len(left) // 2], "LO": left[-1]}[name.upper()]
        suit = SUIT_BY_NAME.get(with_symbols(name), SUIT_BY_NAME.get(name.lower()))
        if suit is None:
            hint = ". No call above this line binds it" if name in ("M", "m", "oM", "om") else ""
            raise Unreadable(f"“{name}” is not a suit{hint}")
        return suit

    def changed(self, changes: Iterable[tuple[str, str]]) -> "Terms":
        """With some suits or settings changed, all at once, so that `X=Y Y=X` swaps them."""
        suits, numbers = dict(self.suits), dict(self.numbers)
        for name, value in changes:
            if name.upper() in SUIT_NAMES:
                suits[name.upper()] = self.suit(value)
            elif name in numbers:
                numbers[name] = read_number(name, self.with_numbers(value))
            else:
                raise Unreadable(f"“{name}” is neither X, Y nor Z, and no #SETTING names it")
        if len(set(suits.values())) < len(suits):
            raise Illegal("two of X, Y and Z would be the same suit")
        return Terms(tuple(sorted(suits.items())), tuple(numbers.items()))

    def with_numbers(self, text: str) -> str:
        """The text with the value of each setting, or of one with a sum: `(positive - 1)`."""
        numbers = dict(self.numbers)

        def value(found: re.Match[str]) -> str:
            name, change = found[1] or found[3], int((found[2] or "0").replace(" ", ""))
            return str(max(numbers[name] + change, 0)) if name in numbers else found[0]

        return _NUMBER.sub(value, text) if numbers else text

    def words(self, text: str) -> str:
        """A row's words as they are printed."""
        text = _SUIT.sub(lambda found: self.suit(found[0]).plural, self.with_numbers(text))
        return with_symbols(_RANGE.sub("–", text))

    def words_in_general(self, text: str) -> str:
        """A row's words where its suits are not known."""
        text = _SUIT.sub(lambda found: _IN_GENERAL.get(found[0], found[0]), self.with_numbers(text))
        return with_symbols(_RANGE.sub("–", text))

    def condition(self, text: str) -> str:
        """A row's condition, as a bid table would have to write it."""
        return _SUIT.sub(lambda found: self.suit(found[0]).letter, self.with_numbers(text))

    def shapes(self, pattern: str, order: tuple[str, ...]) -> list[Shape]:
        """The shapes that a pattern stands for, given the suits that take its digits."""
        shapes = read_shapes(pattern)
        if not order or "=" in pattern:
            return shapes
        named = [self.suit(name) for name in order if name != OTHERS]
        if len(set(named)) < len(named):
            raise Illegal("the #ORDER of this question names one suit twice")
        if OTHERS in order:
            at = order.index(OTHERS)
            named[at:at] = [suit for suit in SUITS if suit not in named]
        lengths = pattern.split("-") if "-" in pattern else list(pattern)
        return [Shape(*(int(lengths[named.index(suit)]) for suit in SUITS))]


def names_both_suits(words: str) -> bool:
    """Whether a row's words say what X and Y are, so that nothing before them is needed."""
    return {"X", "Y"} <= set(_SUIT.findall(words))
