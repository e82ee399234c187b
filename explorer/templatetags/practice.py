"""The answers that the Read partner drill offers."""

from django import template

from conventions.call import SUITS
from conventions.hand import Hand

register = template.Library()


@register.filter
def from_one(last: int) -> range:
    return range(1, last + 1)


@register.filter
def top_honours(own: Hand | None) -> list[tuple[str, str, bool]]:
    """Each ace, king and queen: its form value, its name, and whether the player holds it."""
    return [
        (suit.letter + rank, suit.symbol + rank, bool(own and rank in own.holdings[suit]))
        for suit in SUITS
        for rank in "AKQ"
    ]
