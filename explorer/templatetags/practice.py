"""The answers that the Read partner drill offers."""

from typing import NamedTuple

from django import template

from conventions.call import SUITS
from conventions.hand import Hand

register = template.Library()


class HonourBox(NamedTuple):
    value: str
    name: str
    is_own: bool  # The player holds it, so partner cannot.


@register.filter
def top_honours(own: Hand | None) -> list[HonourBox]:
    """A check box for each ace, king and queen."""
    return [
        HonourBox(
            value=suit.letter + rank,
            name=suit.symbol + rank,
            is_own=own is not None and rank in own.holdings[suit],
        )
        for suit in SUITS
        for rank in "AKQ"
    ]
