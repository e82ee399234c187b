"""Filters that draw calls, hands and odds."""

from django import template
from django.utils.text import Truncator

from conventions.call import SUITS, Suit
from conventions.hand import Hand, ranks_in_print
from conventions.odds import about, frequency, in_hundred, percent
from explorer.markup.cards import card, coloured

register = template.Library()
register.filter("suits", coloured)
register.filter("card", card)
register.filter(about)
register.filter(frequency)
register.filter(in_hundred)
register.filter(percent)


@register.filter
def shortened(text: str, length: int) -> str:
    """Cuts a text as `truncatechars` does, but is quick to pass one that is short enough."""
    return text if len(text) <= length else Truncator(text).chars(length)


@register.filter
def per_mille(chance: float) -> str:
    """A chance in thousandths, for the length of a bar."""
    return str(round(chance * 1000))


@register.filter
def holdings(hand: Hand) -> list[tuple[Suit, str]]:
    """Each suit with its cards, as a diagram prints them."""
    return [
        (suit, ranks_in_print(" ".join(holding)) or "—")
        for suit, holding in zip(SUITS, hand.holdings, strict=True)
    ]
