"""Filters that draw calls, hands and odds."""

from django import template

from conventions.call import SUITS, Suit
from conventions.hand import Hand
from explorer.suits import card, coloured

register = template.Library()
register.filter("suits", coloured)
register.filter("card", card)


@register.filter
def percent(chance: float) -> str:
    """Never rounds to 0% or 100% what is merely rare or likely."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.99:
        return ">99%"
    return f"{chance:.1%}" if chance < 0.0995 else f"{chance:.0%}"


@register.filter
def per_mille(chance: float) -> str:
    """A bar's length."""
    return str(round(chance * 1000))


@register.filter
def holdings(hand: Hand) -> list[tuple[Suit, str]]:
    return [
        (suit, " ".join(holding).replace("T", "10") or "—")
        for suit, holding in zip(SUITS, hand.holdings, strict=True)
    ]
