"""Filters that draw calls, hands and odds."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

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
def about(chance: float) -> str:
    """An estimate is no finer than a whole percent."""
    return "<1%" if chance < 0.005 else f"≈{chance:.0%}"


@register.filter
def chances(outcomes: list[tuple[object, float]]) -> SafeString:
    """Shapes, or layouts written `x.KQxxx.xxx.KQxx`. There can be 200, too many for a template."""
    items = []
    for outcome, chance in outcomes:
        suits = str(outcome).split(".")
        text = " ".join(s.symbol + (cards or "–") for s, cards in zip(SUITS, suits, strict=False))
        items.append((coloured(text if len(suits) == 4 else outcome), percent(chance)))
    rows = format_html_join("", "<li><span>{}</span> <b>{}</b></li>", items)
    return format_html('<ul class="chances">{}</ul>', rows)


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
