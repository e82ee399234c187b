"""Files to download: deals that fit an auction, and the whole system."""

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from conventions.auction import SEATS
from conventions.board import Board
from conventions.deals.dealing import check_dealable, full_deals
from conventions.errors import Unreadable
from conventions.formats.lin import write_lin
from conventions.formats.pbn import write_pbn
from conventions.notation.text import quoted
from explorer.location import Location
from explorer.notebooks.caches import per_revision
from explorer.notebooks.exporting import SUFFIXES, exported
from explorer.pages.offline import offline_copy
from explorer.views.common import attachment, system_page

MOST_DEALS = 100
COUNTS = {str(count): count for count in range(1, MOST_DEALS + 1)}


@require_safe
@never_cache
@system_page
def deals(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    location = location.at(calls, request.GET.dict())
    kind = request.GET.get("format", "").strip().lower() or "pbn"
    typed = request.GET.get("count", "").strip() or "16"
    if kind not in ("pbn", "lin"):
        raise Unreadable(f"{quoted(kind)} is no format: use pbn or lin")
    count = COUNTS.get(typed.lstrip("0"))
    if count is None:
        raise Unreadable(f"{quoted(typed)} is no number of deals from 1 to {MOST_DEALS}")
    check_dealable(location.position, location.hands)
    auction, notebook = location.auction, location.notebook
    vulnerable = frozenset(seat for seat in SEATS if auction.vul.includes(seat))
    rng = np.random.default_rng()
    dealt = full_deals(
        location.system, auction, location.all_hands, rng, count, location.their_system
    )
    boards = [Board(n, auction.dealer, vulnerable, hands) for n, hands in enumerate(dealt, 1)]
    event = f"Deals for {notebook.name} {auction.slug}".strip()
    name = f"{notebook.slug}-{auction.slug[:60] or 'deals'}.{kind}"
    return attachment(write_pbn(boards, event) if kind == "pbn" else write_lin(boards), name)


@require_safe
@system_page
def menu(request: HttpRequest, location: Location) -> HttpResponse:
    return render(request, "downloads.html", {"location": location})


@require_safe
@system_page
def export(request: HttpRequest, location: Location, format: str) -> HttpResponse:
    kind = format.lower()
    if kind == "html":
        page = per_revision(location.notebook, kind, lambda: offline_copy(location).encode())
        return attachment(page, f"{location.notebook.slug}.html")
    if kind not in SUFFIXES:
        raise Unreadable(f"{quoted(format)} is no format: use bml, bboalert or html")
    notes = list(location.compiled.notes.values())
    text = per_revision(
        location.notebook, kind, lambda: exported(kind, location.notebook, notes, location.system)
    )
    return attachment(text, location.notebook.slug + SUFFIXES[kind])
