"""What the home page offers: auctions to try, and the way back to where the visitor last was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from django.http import Http404, HttpRequest
from django.urls import resolve, reverse

from conventions.auction import Auction, Turn
from conventions.errors import BridgeError
from conventions.notation import read_auction
from conventions.summary import summary_of_made
from explorer import access
from explorer.location import Location
from explorer.models import Notebook
from explorer.notebooks.caches import per_revision
from explorer.notebooks.compiled import Compiled
from explorer.pages.search_across import while_time_lasts

MOST_SYSTEMS, MOST_AUCTIONS, MOST_OF_ONE = 4, 6, 3
_CALLS = 4  # Of an example: two rounds fit on a phone's line.
_CANDIDATES = 12  # From each source.
_BYTES_A_PLACE = 1000


class Place(NamedTuple):
    """An auction with its summary, or an article."""

    system: str
    url: str
    title: str
    says: str


def _place_of(location: Location) -> Place:
    says = summary_of_made(location.explained[-1]) if location.explained else ""
    return Place(location.notebook.name, location.here, str(location.auction), says)


def _from_tables(stored: Compiled) -> Iterator[Auction]:
    """The first response to each of our openings."""
    for opening, node in stored.system.root.children.items():
        row = next((row for row in node.rows if row.ours and row.reading.call.is_bid), None)
        if row and opening.ours:
            yield Auction.of([opening, Turn(row.reading.call)])


def _candidates(stored: Compiled) -> Iterator[Auction]:
    """The starts of examples and the auctions of pinned notes in turn, and then tables' rows."""
    examples = (example.bidding.through(_CALLS) for example in stored.examples)
    pinned = (read_auction(note.auction) for note in stored.notes.values() if note.auction)
    in_turn = zip_longest(islice(examples, _CANDIDATES), islice(pinned, _CANDIDATES))
    yield from (auction for auction in chain.from_iterable(in_turn) if auction is not None)
    yield from islice(_from_tables(stored), _CANDIDATES)


def _to_try_in(notebook: Notebook) -> list[Place]:
    """A few short auctions that start differently, and end in a bid of ours with a meaning."""
    chosen: dict[tuple[Turn, ...], Place] = {}
    for auction in _candidates(Location(notebook).compiled):
        calls = auction.sequence
        is_apt = 1 < len(calls) <= _CALLS and calls[-1].ours and calls[-1].call.is_bid
        if is_apt and calls[:2] not in chosen:
            place = _place_of(Location(notebook, auction))
            if place.says:
                chosen[calls[:2]] = place
        if len(chosen) == MOST_OF_ONE:
            break
    return list(chosen.values())


def _kept_for(notebook: Notebook) -> list[Place]:
    name = f"to try {notebook.slug} {notebook.name}"
    size = MOST_OF_ONE * _BYTES_A_PLACE
    return per_revision(notebook, name, lambda: _to_try_in(notebook), lambda _: size)


def auctions_to_try(notebooks: Sequence[Notebook]) -> list[Place]:
    """A few auctions from the first of these systems, one from each before a second from any."""
    within_reach = while_time_lasts(notebooks[:MOST_SYSTEMS])
    by_system = [_kept_for(notebook) for notebook, is_small in within_reach if is_small]
    return [p for p in chain.from_iterable(zip_longest(*by_system)) if p][:MOST_AUCTIONS]


def _article(location: Location, page: str, slug: str) -> Place | None:
    notebook, stored = location.notebook, location.compiled
    articles = stored.notes.values() if page == "note" else stored.examples
    title = next((article.title for article in articles if article.slug == slug), None)
    if title is None:
        return None
    return Place(notebook.name, reverse(page, args=[notebook.slug, slug]), title, page.capitalize())


def place_at(request: HttpRequest, address: str) -> Place | None:
    """The auction, note or example at an address of this site, if the visitor may read it now.

    The link is made afresh, so nothing else that the address holds, such as a key, gets into it.
    """
    path, _, query = address.partition("?")
    try:
        match = resolve(unquote(path))
        if match.url_name not in ("auction", "note", "example"):
            return None
        location = Location(access.system_to_read(request, match.kwargs["system"]))
        if match.url_name != "auction":
            return _article(location, match.url_name, match.kwargs["slug"])
        params = dict(parse_qsl(query))
        location = replace(location, them=access.opponents_to_read(request, params.get("them", "")))
        location = location.at(match.kwargs.get("calls", ""), params)
    except (Http404, BridgeError):
        return None
    return _place_of(location) if location.explained else None
