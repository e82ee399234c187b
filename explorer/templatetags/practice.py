"""The answers that the drills offer."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import template

from conventions.call import SUITS, Call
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


@register.inclusion_tag("practice/typing_hint.html")
def typing_hint(calls: Iterable[Call]) -> dict[str, Any]:
    """The keys for the lowest of these bids, and for any pass, double or redouble among them."""
    in_order = sorted(calls)
    return {
        "bid": next((call.slug for call in in_order if call.is_bid), ""),
        "letters": sorted(call.slug[0] for call in in_order if not call.is_bid),
    }
