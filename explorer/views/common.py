"""What the views of a system share: finding it, refusing bad input, and sending files."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import content_disposition_header

from conventions.auction import Vulnerability
from conventions.errors import BridgeError
from explorer import access
from explorer.location import Location
from explorer.pages.links import with_query
from explorer.practice.drill import SETTINGS, drill_url

View = Callable[..., HttpResponse]

# The pages to which a corrected auction returns. Any other leads to the explorer.
CORRECTABLE_PAGES = ("auction", "tree", "contract", "deal", "bid-out")
_QUESTIONS = ("question", "place-contract")
_DRILL_PAGES = ("practice", "next-question", *_QUESTIONS)
# The pages that take `them`. Others are drawn once for all readers, so it must not reach them.
_WITH_OPPONENTS = {
    *CORRECTABLE_PAGES,
    *("go", "reply", "opponents", "branch", "odds", "deals"),
    *_DRILL_PAGES,
}
OPTIONS = ("box", "open")  # How a page shows its auction.


def _options(request: HttpRequest) -> dict[str, str]:
    return {name: value for name, value in request.GET.dict().items() if name in OPTIONS}


def with_options(url: str, request: HttpRequest) -> str:
    """Another address, shown in the way that this request asks for."""
    return with_query(url, _options(request))


def calls_shown(request: HttpRequest) -> int | None:
    """How many calls stood on the page that made this link, if the link says."""
    typed = request.GET.get("since", "")
    return int(typed) if typed.isdecimal() and len(typed) < 4 else None


def _readable_start(location: Location, query: Mapping[str, str]) -> Location:
    """The start of the auction, with as much of the vulnerability and hands as can be read."""
    kept: dict[str, str] = {}
    for name in ("vul", "west", "east", "north", "south"):
        with suppress(BridgeError):
            location = location.at("", kept | {name: query.get(name, "")})
            kept = location.params
    return location


def _bad_input(
    request: HttpRequest, location: Location, calls: str, error: BridgeError
) -> HttpResponse:
    """The page that gives the cause, with a form that holds all that was typed."""
    query = request.GET.dict()
    hidden, match = _options(request), request.resolver_match
    page = query.get("page") or (match and match.url_name)
    if page in CORRECTABLE_PAGES:
        hidden["page"] = page
    if location.them:
        hidden["them"] = location.them.slug
    no_opponents = isinstance(error, access.NoSuchOpponents)
    context = {
        "location": _readable_start(location, query),
        "error": error,
        "typed": query.get("q") or calls or query.get("from", ""),
        "hidden": hidden,
        "vulnerabilities": list(Vulnerability),
        "no_opponents": no_opponents,
    }
    return render(request, "bad_input.html", context, status=404 if no_opponents else 400)


def _bad_drill(
    request: HttpRequest, location: Location, page: str, error: BridgeError
) -> HttpResponse:
    """The page that gives the cause and leads back to practice. It shows none of the hands."""
    no_opponents = isinstance(error, access.NoSuchOpponents)
    settings = {name: request.GET[name] for name in (*SETTINGS, "vul") if request.GET.get(name)}
    if "from" not in settings:
        settings.pop("vul", None)
    if no_opponents:
        del settings["them"]
    # Where dealing is what failed, the same settings would only fail again.
    goes_on = page in _QUESTIONS or (page == "next-question" and no_opponents)
    context = {
        "location": location,
        "error": error,
        "no_opponents": no_opponents,
        "next_url": drill_url(location, settings) if goes_on else "",
    }
    return render(request, "practice/bad_link.html", context, status=404 if no_opponents else 400)


def _key_to_carry(request: HttpRequest, location: Location) -> str:
    """The share link's key that the request came with, for our system or theirs."""
    if "key" not in request.GET:
        return ""
    if location.them and request.GET["key"] == location.them.share_key:
        return location.them.share_key
    return location.notebook.share_key


def system_page(view: View) -> View:
    """Turns the URL's system into a Location that the visitor may read, and bad input into a 400.

    A share link's key follows a redirect, since a chat app that draws a preview keeps no cookie.
    """

    @wraps(view)
    def wrapped(request: HttpRequest, system: str, **kwargs: Any) -> HttpResponse:
        location = Location(access.system_to_read(request, system))
        page = request.resolver_match.url_name if request.resolver_match else None
        try:
            if page in _WITH_OPPONENTS:
                them = access.opponents_to_read(request, request.GET.get("them", ""))
                location = replace(location, them=them)
            response = view(request, location, **kwargs)
        except BridgeError as error:
            if page in _DRILL_PAGES:
                return _bad_drill(request, location, page, error)
            return _bad_input(request, location, kwargs.get("calls", ""), error)
        key = _key_to_carry(request, location)
        if key and isinstance(response, HttpResponseRedirect):
            target = response["Location"]
            if target.startswith(location.root):
                response["Location"] = with_query(target, {"key": key})
        return response

    return wrapped


def is_htmx(request: HttpRequest) -> bool:
    """Whether a page is asking for a part of itself."""
    return bool(getattr(request, "htmx", False))


def attachment(content: str | bytes, name: str) -> HttpResponse:
    """A response that the browser saves as a file of this name."""
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(
        content,
        content_type="application/octet-stream",  # Phones add ".txt" to the name of a text file.
        headers={"Content-Disposition": disposition},
    )
