"""Filters that draw calls, hands and odds."""

from django import template
from django.utils.text import Truncator

from conventions.auction import Vulnerability
from conventions.call import SUITS, Suit
from conventions.hand import Hand, ranks_in_print
from conventions.odds import about, frequency, in_hundred, percent, sampled
from explorer.markup.cards import card, coloured

register = template.Library()
register.filter("suits", coloured)
register.filter("card", card)
register.filter(about)
register.filter(frequency)
register.filter(in_hundred)
register.filter(percent)
register.filter(sampled)

_WHO_IS_VULNERABLE = {
    Vulnerability.NONE: "Neither side is",
    Vulnerability.WE: "We are",
    Vulnerability.THEY: "They are",
    Vulnerability.BOTH: "Both sides are",
}


@register.filter
def who_is_vulnerable(vul: str) -> str:
    """A sentence, such as "They are vulnerable."."""
    return f"{_WHO_IS_VULNERABLE[Vulnerability(vul)]} vulnerable."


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
