"""What a reverse proxy says about each visitor.

waitress can trust one spelling of one address. A server on `::` sees a local proxy under two, and
waitress also misreads a visitor whose address is written ::ffff:192.0.2.1.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

Address = IPv4Address | IPv6Address


def read_address(text: str) -> Address:
    """One spelling for each machine, without a port or a zone. Raises ValueError.

    >>> [str(read_address(t)) for t in ("[::ffff:192.0.2.1]:443", "192.0.2.1:80", "fe80::1%2")]
    ['192.0.2.1', '192.0.2.1', 'fe80::1']
    """
    text = text.strip(' \t"')
    if wrapped := re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", text):
        text = wrapped[1] or wrapped[2] or ""
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address


def _believe_headers(environ: WSGIEnvironment) -> None:
    scheme = environ.get("HTTP_X_FORWARDED_PROTO", "").strip(' \t"').lower()
    if scheme in ("http", "https"):
        environ["wsgi.url_scheme"] = scheme
    # The proxy wrote the last entry. The visitor may have written the others.
    visitor = environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
    with suppress(ValueError):  # Such as "unknown": the proxy's own address then stands.
        environ["REMOTE_ADDR"] = str(read_address(visitor))


def behind_proxy(site: WSGIApplication, proxy: Address | None) -> WSGIApplication:
    """Believes the forwarding headers of this proxy alone or, given none, of loopback."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = read_address(environ["REMOTE_ADDR"])
        environ["REMOTE_ADDR"] = str(peer)
        if peer == proxy or (proxy is None and peer.is_loopback):
            _believe_headers(environ)
        return site(environ, start_response)

    return application
