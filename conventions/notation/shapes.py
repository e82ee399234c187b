"""Reads one shape, or a pattern that stands for several."""

import re
from itertools import permutations

from conventions.call import CLUBS, DIAMONDS, HEARTS, SPADES, SUITS, Suit
from conventions.errors import Illegal, Unreadable
from conventions.hand import Shape
from conventions.notation.symbols import SUIT_BY_MARK, with_symbols
from conventions.notation.text import read_with

_SUITS_NAMED: dict[str, tuple[Suit, ...]] = {
    **{mark: (suit,) for name, suit in SUIT_BY_MARK.items() for mark in (name, name.lower())},
    "M": (SPADES, HEARTS),
    "m": (DIAMONDS, CLUBS),
}
_LENGTH = rf"[-=,./\s]*(\(?)\s*(1[0-3]|[0-9])([{''.join(_SUITS_NAMED)}]?)(\)?)"
_SHAPE = re.compile(_LENGTH * 4)


def _match(text: str) -> re.Match[str] | None:
    return _SHAPE.fullmatch(" ".join(with_symbols(text).split()).rstrip(".,;!?").replace(" )", ")"))


def looks_like_shape(text: str) -> bool:
    """Whether the text is four lengths that add up to 13."""
    match = _match(text)
    return match is not None and sum(map(int, match.groups()[1::4])) == 13


def _open_suits(opens: tuple[str, ...], closes: tuple[str, ...]) -> list[tuple[Suit, ...]]:
    """The suits open to each length: its own, or any of those in its brackets."""
    open_to: list[tuple[Suit, ...]] = []
    start = None
    for suit in SUITS:
        if opens[suit] and start is None:
            start = suit
        elif opens[suit] or (closes[suit] and start is None):
            break
        if start is None:
            open_to.append((suit,))
        elif closes[suit]:
            open_to += [SUITS[start : suit + 1]] * (suit + 1 - start)
            start = None
    if len(open_to) != 4:
        raise Unreadable("it has a bracket without its pair")
    return open_to


def _read(text: str) -> list[Shape]:
    match = _match(text)
    if match is None:
        raise Unreadable("it is not four suit lengths, such as 1=5=3=4, 5431 or 5M332")
    opens, digits, names, closes = (match.groups()[part::4] for part in range(4))
    lengths = [int(length) for length in digits]
    if sum(lengths) != 13:
        raise Illegal(f"it has {sum(lengths)} cards, not 13")
    open_to = _open_suits(opens, closes)
    if "=" in text and "-" in re.sub(r"\([^()]*\)", "", text):
        raise Unreadable("it mixes = (these very suits) with - (any suits)")
    if any(names):
        open_to = [_SUITS_NAMED.get(name, SUITS) for name in names]
    elif "=" not in text and not any(opens) and lengths == sorted(lengths, reverse=True):
        open_to = [SUITS] * 4
    shapes = {
        Shape(*(lengths[suits.index(suit)] for suit in SUITS))
        for suits in permutations(SUITS)
        if all(suit in allowed for suit, allowed in zip(suits, open_to, strict=True))
    }
    if not shapes:
        raise Illegal("it gives one suit two lengths")
    return sorted(shapes, reverse=True)


def read_shapes(text: str) -> list[Shape]:
    """The shapes meant, longest spades first. Lengths that do not descend (`4414`) are exact.

    >>> [str(shape) for shape in read_shapes("54(31)")]
    ['5=4=3=1', '5=4=1=3']
    """
    return read_with(_read, text)
