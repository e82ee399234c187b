"""Names in links, made from titles."""

from collections.abc import Container

from django.utils.text import slugify

from conventions.call import SUITS

_SUIT_LETTERS = {ord(suit.symbol): suit.letter for suit in SUITS}
_LONGEST = 90  # It leaves room for a number.


def slug_of(title: str) -> str:
    """The title as a slug: “1♥ opening” is 1h-opening. It is empty if nothing is plain."""
    return slugify(title.translate(_SUIT_LETTERS))[:_LONGEST]


def free_slug(stem: str, taken: Container[str]) -> str:
    """The stem or, if that is taken, the first of stem-2, stem-3 and so on that is not."""
    slug, number = stem, 1
    while slug in taken:
        number += 1
        slug = f"{stem}-{number}"
    return slug
