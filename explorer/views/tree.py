"""The tree of calls: on a page of its own, and one branch at a time."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from explorer.location import Location
from explorer.notebooks.caches import per_revision
from explorer.pages.crib_sheet import CribSheet
from explorer.pages.preview import preview_of
from explorer.pages.tree import branch_at
from explorer.views.common import calls_shown, is_htmx, system_page, with_options


def _crib_sheet(location: Location) -> str:
    return render_to_string(
        "parts/open_tree.html", {"location": location, "sheet": CribSheet(location)}
    )


@require_safe
@system_page
def wide(request: HttpRequest, location: Location, calls: str = "") -> HttpResponse:
    location = location.at(calls, request.GET.dict())
    if calls != location.auction.slug:
        return redirect(with_options(location.tree_url, request))
    context: dict[str, Any] = {
        "location": location,
        "preview": preview_of(location),
        "top_url": location.url("", "tree"),
    }
    if request.GET.get("open") == "all":
        context["sheet"] = per_revision(
            location.notebook, location.tree_url, lambda: _crib_sheet(location)
        )
    else:
        context["branch"] = branch_at(location, location.position)
    return render(request, "tree.html", context)


@require_safe
@vary_on_headers("HX-Request")
@system_page
def branch(request: HttpRequest, location: Location, calls: str) -> HttpResponse:
    """The steps below one call, for opening in place."""
    location = location.at(calls, request.GET.dict())
    if not is_htmx(request):
        return redirect(location.tree_url)
    location = replace(location, calls_shown=calls_shown(request))
    return render(request, "parts/branch.html", {"branch": branch_at(location, location.position)})
