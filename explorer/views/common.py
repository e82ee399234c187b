"""What every page of a system does first."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import content_disposition_header

from conventions.auction import Vulnerability
from conventions.errors import BridgeError
from explorer import access
from explorer.location import Location

View = Callable[..., HttpResponse]

# The pages to which a corrected auction returns. Any other leads to the explorer.
CORRECTABLE_PAGES = ("auction", "tree", "contract", "deal", "bid-out")
OPTIONS = ("box", "open")  # How a page shows its auction.


def _adding(url: str, params: Mapping[str, str]) -> str:
    if not params:
        return url
    return f"{url}{'&' if '?' in url else '?'}{urlencode(params)}"


def _options(request: HttpRequest) -> dict[str, str]:
    return {name: value for name, value in request.GET.dict().items() if name in OPTIONS}


def with_options(url: str, request: HttpRequest) -> str:
    """Another address, shown in the way that this request asks for."""
    return _adding(url, _options(request))


def _readable_start(location: Location, query: Mapping[str, str]) -> Location:
    """The start of the auction, with as much of the vulnerability and hands as can be read."""
    kept: dict[str, str] = {}
    for name in ("vul", "west", "east"):
        with suppress(BridgeError):
            location = location.at("", kept | {name: query.get(name, "")})
            kept = location.params
    return location


def _bad_input(
    request: HttpRequest, location: Location, calls: str, error: BridgeError
) -> HttpResponse:
    """The cause, and a form that holds all that was given."""
    query = request.GET.dict()
    hidden, match = _options(request), request.resolver_match
    page = query.get("page") or (match and match.url_name)
    if page in CORRECTABLE_PAGES:
        hidden["page"] = page
    context = {
        "location": _readable_start(location, query),
        "error": error,
        "typed": query.get("q") or calls or query.get("from", ""),
        "hidden": hidden,
        "vulnerabilities": list(Vulnerability),
    }
    return render(request, "bad_input.html", context, status=400)


def system_page(view: View) -> View:
    """Turn the URL's system into a Place that the visitor may read, and bad input into a 400.

    A share link's key follows a redirect, since a chat app that draws a preview keeps no cookie.
    """

    @wraps(view)
    def wrapped(request: HttpRequest, system: str, **kwargs: Any) -> HttpResponse:
        location = Location(access.system_to_read(request, system))
        try:
            response = view(request, location, **kwargs)
        except BridgeError as error:
            return _bad_input(request, location, kwargs.get("calls", ""), error)
        key = location.notebook.share_key if "key" in request.GET else ""
        if (
            key
            and isinstance(response, HttpResponseRedirect)
            and response.url.startswith(location.root)
        ):
            response["Location"] = _adding(response.url, {"key": key})
        return response

    return wrapped


def attachment(content: str | bytes, name: str) -> HttpResponse:
    return HttpResponse(
        content,
        content_type="application/octet-stream",  # Phones add ".txt" to the name of a text file.
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
