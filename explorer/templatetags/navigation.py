"""Filters for the masthead."""

from django import template
from django.http import HttpRequest
from django.utils.encoding import escape_uri_path

register = template.Library()

_PAGES_OF_TAB = {
    "notes": ("notes", "note"),
    "examples": ("examples", "example"),
    "shapes": ("shapes",),
    "practice": ("practice", "question", "next-question", "progress"),
}


@register.filter
def tab_of(page: str) -> str:
    """The tab under which the page of this URL name comes, or "" if it has none."""
    return next((tab for tab, pages in _PAGES_OF_TAB.items() if page in pages), "")


@register.filter
def way_back(request: HttpRequest | str) -> str:
    """Where to return after signing in: this page, or the page whose form was refused.

    The page for a server error is given no request.
    """
    if not isinstance(request, HttpRequest):
        return ""
    if request.method == "POST":
        return request.headers.get("Referer", "")
    query = request.GET.copy()
    query.pop("key", None)  # A cookie holds it by now, and no link on a page carries it.
    path = escape_uri_path(request.path)
    return f"{path}?{query.urlencode()}" if query else path
