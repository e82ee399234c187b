"""Names in links, made from titles."""

from collections.abc import Container
from itertools import count

from django.utils.text import slugify

from conventions.call import SUITS

_SUIT_LETTERS = {ord(suit.symbol): suit.letter for suit in SUITS}
_LONGEST = 90  # It leaves room for a number.


def slug_of(title: str) -> str:
    """A suit keeps its letter, so “1♥ opening” is 1h-opening. It is empty if nothing is plain."""
    return slugify(title.translate(_SUIT_LETTERS))[:_LONGEST]


def free_slug(stem: str, taken: Container[str]) -> str:
    if stem not in taken:
        return stem
    return next(slug for number in count(2) if (slug := f"{stem}-{number}") not in taken)
