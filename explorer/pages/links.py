"""Builds the links that carry a query, among them those to the admin's forms."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.urls import reverse

from explorer.location import Location, reversed_url
from explorer.models import Example, Note


def with_query(url: str, params: Mapping[str, object]) -> str:
    """The URL with these parameters after any that it has."""
    if not params:
        return url
    separator = "&" if "?" in url else "?"
    return url + separator + urlencode(params)


def _from_here(location: Location) -> dict[str, str]:
    """The auction, the vulnerability and the opponents, but none of the hands."""
    kept = {name: value for name, value in location.params.items() if name in ("vul", "them")}
    return {"from": location.auction.slug, **kept}


def practice_menu_url(location: Location) -> str:
    """The practice menu, set to start from this auction."""
    return with_query(reversed_url("practice", location.notebook.slug), _from_here(location))


def table_url(location: Location, note: str = "") -> str:
    """The form that starts a table, set to this auction or to the note with this slug."""
    params = {
        name: value for name, value in (_from_here(location) | {"note": note}).items() if value
    }
    return with_query(reversed_url("table", location.notebook.slug), params)


def edit_url(page: Note | Example, back: str) -> str:
    """The form that changes a note or an example, and then returns to `back`."""
    form = reverse(f"admin:explorer_{page._meta.model_name}_change", args=[page.pk])
    return with_query(form, {"next": back})


def add_url(location: Location, back: str, model: str = "note", **fields: str) -> str:
    """The form for a new note or example, with these fields filled in. It returns to `back`."""
    form = reverse(f"admin:explorer_{model}_add")
    return with_query(form, {"notebook": location.notebook.pk, **fields, "next": back})


def add_here_url(location: Location) -> str:
    """The form for a note pinned to the auction, with a table ready for the next calls."""
    auction = location.auction
    prefix = f"{auction.slug}-\n" if auction.calls else ""
    body = "" if auction.finished else f"```bids\n{prefix}\n```"
    title = f"After {auction}"[:200] if auction.calls else "Openings"
    return add_url(location, location.here, title=title, auction=auction.slug, body=body)
