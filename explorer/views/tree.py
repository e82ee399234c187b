from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from explorer.location import Place
from explorer.notebooks.caches import per_revision
from explorer.pages.auction import Board
from explorer.pages.tree import CribSheet, branch_at
from explorer.views.common import system_page, with_options


def _opened(place: Place) -> str:
    return render_to_string("parts/open_tree.html", {"place": place, "sheet": CribSheet(place)})


@require_safe
@system_page
def wide(request: HttpRequest, place: Place, calls: str = "") -> HttpResponse:
    place = place.reading(calls, request.GET.dict())
    if calls != place.auction.slug:
        return redirect(with_options(place.tree_url, request))
    context: dict[str, Any] = {
        "place": place,
        "board": Board(place),
        "top_url": place.url("", "tree"),
    }
    if request.GET.get("open") == "all":
        context["sheet"] = per_revision(place.notebook, place.tree_url, lambda: _opened(place))
    else:
        context["branch"] = branch_at(place, place.position)
    return render(request, "tree.html", context)


@require_safe
@vary_on_headers("HX-Request")
@system_page
def branch(request: HttpRequest, place: Place, calls: str) -> HttpResponse:
    """The steps below one call, for opening in place."""
    place = place.reading(calls, request.GET.dict())
    if not getattr(request, "htmx", False):
        return redirect(place.tree_url)
    return render(request, "parts/branch.html", {"branch": branch_at(place, place.position)})
