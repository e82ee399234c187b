"""A relay's sequence for each shape."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.errors import BridgeError
from conventions.notation import read_shapes
from explorer.location import Location
from explorer.pages.shapes import ShapesPage
from explorer.views.common import system_page


@require_safe
@system_page
def shapes(request: HttpRequest, location: Location) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    page = ShapesPage.of(location, request.GET.get("relay", ""))
    context: dict[str, Any] = {"location": location, "typed": typed, "page": page}
    if typed and page:
        try:
            chosen = read_shapes(typed)
        except BridgeError as error:
            return render(request, "shapes.html", context | {"error": error}, status=400)
        context["tiles"] = page.tiles(chosen)
        context["frequency"] = sum(shape.frequency for shape in chosen)
    return render(request, "shapes.html", context)
