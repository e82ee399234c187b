"""Links from a page to the admin's forms, which lead back to that page."""

from urllib.parse import urlencode

from django.urls import reverse

from explorer.location import Location
from explorer.models import Example, Note


def edit_url(page: Note | Example, back: str) -> str:
    form = reverse(f"admin:explorer_{page._meta.model_name}_change", args=[page.pk])
    return f"{form}?{urlencode({'next': back})}"


def add_url(location: Location, back: str, model: str = "note", **fields: str) -> str:
    query = urlencode({"notebook": location.notebook.pk, **fields, "next": back})
    return f"{reverse(f'admin:explorer_{model}_add')}?{query}"


def add_here_url(location: Location) -> str:
    """A note pinned to the auction, with a table ready for the next calls."""
    auction = location.auction
    prefix = f"{auction.slug}-\n" if auction.calls else ""
    body = "" if auction.finished else f"```bids\n{prefix}\n```"
    title = f"After {auction}"[:200] if auction.calls else "Openings"
    return add_url(location, location.here, title=title, auction=auction.slug, body=body)
