"""The address to send to partner, and who can reach it."""

from ipaddress import ip_address
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from explorer.location import Location


class SharedLink(NamedTuple):
    url: str
    reach: str  # "computer", "network" or "anywhere"


def _reach(host: str) -> str:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "network" if host.endswith(".local") or "." not in host else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "network"


def shared_link(request: HttpRequest, path: str, key: str = "") -> SharedLink:
    if key:
        path += f"{'&' if '?' in path else '?'}key={key}"
    if public := settings.PUBLIC_URL:
        return SharedLink(public.origin + path, _reach(public.host))
    reach = _reach(split_domain_port(request.get_host())[0])
    if reach == "computer" and settings.LAN_ORIGIN:
        return SharedLink(settings.LAN_ORIGIN + path, "network")
    return SharedLink(request.build_absolute_uri(path), reach)


def keyed_links(request: HttpRequest, location: Location) -> list[tuple[str, str]]:
    """For the owner of a private system: this auction under each of their newest share links."""
    if location.notebook.public or not location.is_owner:
        return []
    shares = location.notebook.share_links.known_to(request.user)[:3]
    return [(share.label, shared_link(request, location.here, share.token).url) for share in shares]
