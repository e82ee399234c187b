"""What every page of a system does first."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from conventions.errors import BridgeError
from explorer import access
from explorer.place import Place

View = Callable[..., HttpResponse]


def system_page(view: View) -> View:
    """Turn the URL's system into a Place that the visitor may read, and bad input into a 400."""

    @wraps(view)
    def wrapped(request: HttpRequest, system: str, **kwargs: Any) -> HttpResponse:
        place = Place(access.system_to_read(request, system))
        try:
            return view(request, place, **kwargs)
        except BridgeError as error:
            typed = request.GET.get("q") or kwargs.get("calls", "")
            context = {"place": place, "error": error, "typed": typed}
            return render(request, "bad_input.html", context, status=400)

    return wrapped


def attachment(content: str | bytes, name: str) -> HttpResponse:
    return HttpResponse(
        content,
        content_type="application/octet-stream",  # Phones add ".txt" to the name of a text file.
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
