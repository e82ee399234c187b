"""What the search page shows: a page for the typed auction or shape, and the matches."""

from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.urls import reverse
from django.utils.safestring import SafeString

from conventions.errors import BridgeError
from conventions.notation import read_auction, read_shapes
from conventions.summary import summary_of_made
from explorer.location import Location
from explorer.pages.search import Found, search
from explorer.pages.search_terms import Terms, marked

PER_KIND, PER_PAGE = 8, 40


class Offer(NamedTuple):
    """The page of the auction or the shape that was typed."""

    label: str
    says: str
    url: str
    jumps: bool  # Nothing else can be meant, so a search goes straight there.


class Hit(NamedTuple):
    url: str
    title: SafeString
    snippet: SafeString
    where: str


class HitGroup(NamedTuple):
    """The matches among the notes, the meanings or the examples."""

    kind: str
    paged: "Page[Found]"
    hits: list[Hit]


class SearchResults(NamedTuple):
    groups: list[HitGroup]
    total: int
    only: str  # The one kind that is listed in full, or "" for the first few of each.


def _shape_offer(location: Location, typed: str) -> Offer | None:
    try:
        shapes = read_shapes(typed)
    except BridgeError:
        return None
    if not location.system.enquiry_starts:
        return None
    label = f"Shape {shapes[0] if len(shapes) == 1 else typed}"
    url = reverse("shapes", args=[location.notebook.slug], query={"q": typed})
    return Offer(label, "How the relay shows it", url, jumps=True)


def _auction_offer(location: Location, typed: str) -> Offer | None:
    try:
        auction = read_auction(typed)
    except BridgeError:
        return None
    if not auction.last_bid:
        return None
    made = location.system.explain(auction)
    says = summary_of_made(made[-1]) or "No agreement"
    return Offer(f"Explore {auction}", says, location.url(auction.slug), jumps=len(made) > 1)


def offer_for(location: Location, typed: str) -> Offer | None:
    return _shape_offer(location, typed) or _auction_offer(location, typed)


def _hit(location: Location, found: Found, terms: Terms) -> Hit:
    title, snippet = marked(found.title, terms), marked(found.text, terms)
    return Hit(found.destination.url(location.notebook), title, snippet, found.where)


def search_results(location: Location, terms: Terms, only: str, number: str) -> SearchResults:
    """The first few matches of each kind or, if `only` names a kind, that page of its matches."""
    by_kind = search(location.notebook, terms)
    if only in by_kind:
        by_kind, size = {only: by_kind[only]}, PER_PAGE
    else:
        only, number, size = "", "", PER_KIND
    groups = []
    for kind, matches in by_kind.items():
        if matches:
            paged = Paginator(matches, size).get_page(number)
            groups.append(HitGroup(kind, paged, [_hit(location, found, terms) for found in paged]))
    return SearchResults(groups, sum(map(len, by_kind.values())), only)
