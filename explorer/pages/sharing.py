"""The address to send to partner, and who can reach it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from explorer.location import Location
from explorer.pages.links import with_query

KEYED_LINKS_SHOWN = 3


class Audience(StrEnum):
    """From where an address can be opened."""

    COMPUTER = "computer"
    NETWORK = "network"
    ANYWHERE = "anywhere"


@dataclass(frozen=True)
class SharedLink:
    url: str
    audience: Audience


def _audience_of_name(name: str) -> Audience:
    if name == "localhost" or name.endswith(".localhost"):
        return Audience.COMPUTER
    if name.endswith(".local") or "." not in name:
        return Audience.NETWORK
    return Audience.ANYWHERE


def _audience(host: str) -> Audience:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return _audience_of_name(host)
    if address.is_loopback or address.is_unspecified:
        return Audience.COMPUTER
    return Audience.ANYWHERE if address.is_global else Audience.NETWORK


def shared_link(request: HttpRequest, path: str, key: str = "") -> SharedLink:
    """The whole address of a path, by the name of this site that reaches furthest."""
    if key:
        path = with_query(path, {"key": key})
    if public := settings.PUBLIC_URL:
        return SharedLink(public.origin + path, _audience(public.host))
    netloc = request.get_host()
    host, _ = split_domain_port(netloc)
    audience = _audience(host)
    if audience is Audience.COMPUTER and settings.LAN_ORIGIN:
        return SharedLink(settings.LAN_ORIGIN + path, Audience.NETWORK)
    return SharedLink(f"{request.scheme}://{netloc}{path}", audience)


def keyed_links(request: HttpRequest, location: Location) -> list[tuple[str, str]]:
    """For the owner of a private system: this auction under each of their newest share links."""
    if location.notebook.public or not location.is_owner:
        return []
    if location.them and not location.them.public and location.them != location.notebook:
        location = replace(location, them=None)  # A share link opens only its own system.
    shares = location.notebook.share_links.known_to(request.user)[:KEYED_LINKS_SHOWN]
    return [(share.label, shared_link(request, location.here, share.token).url) for share in shares]
