"""What the search page shows: a page for the typed auction or shape, and the matches."""

import re
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.urls import reverse
from django.utils.safestring import SafeString

from conventions.errors import BridgeError, Illegal
from conventions.notation import read_auction, read_shapes, with_symbols
from conventions.summary import summary_of_made
from explorer.location import Location
from explorer.pages.search import Found, search
from explorer.pages.search_terms import Terms, fold, marked

PER_KIND, PER_PAGE = 8, 40
NO_AGREEMENT = "No agreement"

_BID = re.compile(r"(?<!\d)[1-7](?: ?[♠♥♦♣]| ?(?:nt|[shdcn])[px]*(?![a-z]))")
_SPOKEN = re.compile(r"double|spade|heart|diamond|club|trump")
_SPOKEN_OPENING = re.compile(r"1 ?(?:spade|heart|diamond|club|no ?trump)")
_LIKE_A_CALL = re.compile(r"\d+(?!st|nd|rd|th)(?:[♠♥♦♣]|[a-z]{1,2})|p|pass|xx?|r?dbl")


class Offer(NamedTuple):
    """The page of the auction or the shape that was typed."""

    label: str
    says: str
    url: str
    jumps: bool  # Nothing else can be meant, so a search goes straight there.

    @property
    def is_agreed(self) -> bool:
        return self.says != NO_AGREEMENT


class Hit(NamedTuple):
    url: str
    title: SafeString
    snippet: SafeString
    where: str
    also: str = ""  # A row's own words, where the match is not in its call's summary.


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
    says = summary_of_made(made[-1]) or NO_AGREEMENT
    return Offer(f"Explore {auction}", says, location.url(auction.slug), jumps=len(made) > 1)


def offer_for(location: Location, typed: str) -> Offer | None:
    return _shape_offer(location, typed) or _auction_offer(location, typed)


def _is_meant_as_calls(text: str) -> bool:
    """Whether text that reads as calls is not just words, like "double" or "5 hearts 4 spades"."""
    bids = len(_BID.findall(text))
    if not _SPOKEN.search(text):
        return bids > 0
    return bids > 1 or (bids == 1 and "-" in text) or bool(_SPOKEN_OPENING.match(text))


def _is_misspelt_auction(text: str) -> bool:
    words = re.findall(r"[^-\s,;()]+", text)
    return len(words) > 1 and bool(_BID.search(text)) and all(map(_LIKE_A_CALL.fullmatch, words))


def auction_fault(typed: str, has_matches: bool) -> str:
    """Why the text is no auction, if it looks like one. A misspelt one may be a search for "2M"."""
    text = fold(with_symbols(typed))
    try:
        read_auction(typed)
    except Illegal as error:
        return str(error) if _is_meant_as_calls(text) else ""
    except BridgeError as error:
        return str(error) if not has_matches and _is_misspelt_auction(text) else ""
    return ""


def _summary(location: Location, found: Found) -> str:
    auction = read_auction(found.destination.slug, found.destination.vul)
    return summary_of_made(location.system.explain(auction)[-1])


def hit_for(location: Location, found: Found, terms: Terms) -> Hit:
    """A match as it is shown. Only now is a call's summary worked out."""
    url, title = found.destination.url(location.notebook), marked(found.title, terms)
    summary = with_symbols(_summary(location, found)) if found.is_call else ""
    if not summary:
        return Hit(url, title, marked(found.text, terms), found.where)
    shown = fold(f"{found.title}\n{summary}")
    also = "" if all(term.search(shown) for term in terms) else marked(found.text, terms)
    return Hit(url, title, marked(summary, terms), found.where, also)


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
            hits = [hit_for(location, found, terms) for found in paged]
            groups.append(HitGroup(kind, paged, hits))
    return SearchResults(groups, sum(map(len, by_kind.values())), only)
