"""The frame of every page. Its parts are rendered once, since finding their URLs is slow."""

from functools import cache

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.encoding import escape_uri_path

from explorer.location import Location, reversed_url
from explorer.notebooks.caches import per_revision

register = template.Library()
register.simple_tag(reversed_url)  # A quicker {% url %}, for the links on every click.

_PAGES_OF_TAB = {
    "notes": ("notes", "note"),
    "examples": ("examples", "example"),
    "shapes": ("shapes",),
    "practice": (
        "practice",
        "question",
        "place-contract",
        "next-question",
        "progress",
        "table",
        "seat",
        "board",
    ),
}


@register.simple_tag
@cache
def assets() -> str:
    """The style sheets and scripts of every page."""
    return render_to_string("parts/assets.html")


@register.simple_tag
def system_menu(location: Location) -> str:
    """The logo, and the menu of what this reader may do with the system."""
    notebook = location.notebook
    context = {"location": location, "system": notebook.slug}
    return per_revision(
        notebook,
        f"menu {notebook.slug} {notebook.role} {notebook.name}",
        lambda: render_to_string("parts/system_menu.html", context),
    )


@register.simple_tag
def system_tabs(location: Location, page: str) -> str:
    """The tabs that do not depend on the auction, as the page of this URL name shows them."""
    notebook = location.notebook
    tab = next((tab for tab, pages in _PAGES_OF_TAB.items() if page in pages), "")
    context = {"location": location, "system": notebook.slug, "tab": tab}
    return per_revision(
        notebook,
        f"tabs {notebook.slug} {tab}",
        lambda: render_to_string("parts/system_tabs.html", context),
    )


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
