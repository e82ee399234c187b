"""Filters that draw calls, hands and odds."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from conventions.call import SUITS, Suit
from conventions.hand import Hand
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
