from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.errors import BridgeError
from conventions.notation import read_shapes
from conventions.relay import relay_in
from explorer.location import Location
from explorer.pages.shapes import PATTERNS, shape_cards
from explorer.views.common import system_page


@require_safe
@system_page
def shapes(request: HttpRequest, location: Location) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    context: dict[str, Any] = {"location": location, "typed": typed, "patterns": PATTERNS}
    relay = relay_in(location.system)
    if typed and relay:
        try:
            chosen = read_shapes(typed)
        except BridgeError as error:
            return render(request, "shapes.html", context | {"error": error}, status=400)
        context["cards"] = shape_cards(location, relay, chosen)
        context["frequency"] = sum(shape.frequency for shape in chosen)
    return render(request, "shapes.html", context)
