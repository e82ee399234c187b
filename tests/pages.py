from html import unescape

from django.utils.html import strip_tags


def text_of(response):
    """What a page says, without its markup."""
    return " ".join(unescape(strip_tags(response.text)).split())


def shows(page, hand):
    """Whether the page draws the hand."""
    suits = "".join(
        symbol + (cards or "—") for symbol, cards in zip("♠♥♦♣", hand.holdings, strict=True)
    )
    return suits.replace("T", "10") in text_of(page).replace(" ", "").replace("T", "10")
