"""Guards that every request passes."""

import ipaddress
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["Content-Security-Policy"] = POLICY
        return response

    return middleware


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def own_hosts_only(get_response: Handler) -> Handler:
    """Answer to this machine's names and to any IP address.

    A hostile page can point its own domain at this machine (DNS rebinding), but its requests then
    carry that domain. An IP address cannot be pointed anywhere else.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.get_host())
        if not (validate_host(host, settings.HOST_NAMES) or _is_address(host)):
            raise DisallowedHost(f"{host!r} is not a name of this machine. Use its IP address.")
        return get_response(request)

    return middleware
