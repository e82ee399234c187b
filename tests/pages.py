from html import unescape

from django.utils.html import strip_tags


def text_of(response):
    """What a page says, without its markup."""
    return " ".join(unescape(strip_tags(response.text)).split())
