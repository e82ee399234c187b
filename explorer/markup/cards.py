"""Suit symbols and calls as HTML."""

from functools import cache
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString

from conventions.call import SUIT_BY_NAME, SUITS, Call

_COLOURED = {suit.symbol: f'<span class="{suit.plural}">{suit.symbol}</span>' for suit in SUITS}


def coloured(text: object) -> SafeString:
    """Escape the text, then colour its suit symbols."""
    html = escape(str(text))
    for symbol, span in _COLOURED.items():  # `str.translate` takes several times as long.
        html = html.replace(symbol, span)
    return SafeString(html)


def suit_or_variable(typed: str) -> str:
    """A suit's symbol, or the variable that stands for one."""
    return SUIT_BY_NAME[typed.lower()].symbol if typed.lower() in SUIT_BY_NAME else typed


@cache
def card(call: Call, theirs: bool = False) -> SafeString:
    """A call drawn as a small bidding card."""
    kind = "" if call.is_bid else f" call-{call.slug.lower()}"
    if theirs:
        return format_html('<span class="card theirs{}">({})</span>', kind, coloured(call))
    return format_html('<span class="card{}">{}</span>', kind, coloured(call))
