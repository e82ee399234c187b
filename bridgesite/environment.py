"""The settings that come from environment variables. A bad one names its fix."""

import os
import re
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from bridgesite import data

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "CONN_MAX_AGE": None,  # Opening the file costs more than a click's one query.
    # With IMMEDIATE, writers queue instead of failing as "locked". It also means that
    # ATOMIC_REQUESTS must stay off, or every reader would take the write lock.
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    },
}


def database() -> dict[str, Any]:
    url = data.database_url()
    if not url:
        return {**SQLITE, "NAME": data.directory() / data.SQLITE_FILE}
    try:
        found = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found.get("NAME"):
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must read postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any "
            "@ : / ? or # in the password percent-encoded. Leave it unset to use SQLite."
        )
    return {**found, "OPTIONS": {"connect_timeout": 10, **found.get("OPTIONS", {})}}


class PublicUrl(NamedTuple):
    scheme: str
    host: str
    netloc: str  # As a browser writes it in an Origin header.

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.netloc}"


def public_url() -> PublicUrl | None:
    typed = os.environ.get("AUCTION_EXPLORER_URL", "").strip()
    if not typed:
        return None
    try:
        url = urlsplit(typed)
        host, port = (url.hostname or "").rstrip(".").encode("idna").decode(), url.port
        is_plain = re.fullmatch(r"[a-z0-9.:-]+", host) and url.username is None
    except ValueError:
        is_plain = False
    if not is_plain or url.scheme not in ("http", "https"):
        raise ImproperlyConfigured(
            "AUCTION_EXPLORER_URL must be the address that visitors type, with its scheme, "
            "such as https://bridge.example.org"
        )
    host = f"[{host}]" if ":" in host else host
    usual = port in (None, 443 if url.scheme == "https" else 80)
    public = PublicUrl(url.scheme, host, host if usual else f"{host}:{port}")
    if url.path.strip("/") or url.query or url.fragment:
        raise ImproperlyConfigured(
            "The site needs a host name of its own, and cannot live under a path. "
            f"Set AUCTION_EXPLORER_URL to {public.origin} or to a subdomain."
        )
    return public
