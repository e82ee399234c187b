"""Keeps crawlers to the notes and examples, since the tree of auctions has no end."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# The first group fetches only a link that somebody sent, to show its preview.
RULES = """\
User-agent: Twitterbot
User-agent: facebookexternalhit
User-agent: LinkedInBot
User-agent: TelegramBot
User-agent: Discordbot
Allow: /

User-agent: *
Allow: /$
Allow: /static/
Allow: /s/*/notes/
Allow: /s/*/examples/
Disallow: /
"""


@require_safe
@cache_control(max_age=24 * 3600)
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(RULES, content_type="text/plain")
