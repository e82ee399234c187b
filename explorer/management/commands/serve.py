"""The `serve` command, which prepares the data, and runs the web server."""

import errno
import gc
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from bridgesite import first_admin, network
from bridgesite.lanes import Lanes
from bridgesite.proxy import Address, behind_proxy, read_address
from explorer.locks import one_upgrader
from explorer.management.base import StorageCommand, collect_garbage_rarely
from explorer.notebooks.delivery import load_bundled
from explorer.storage import folder
from explorer.storage.backup import backups_folder, database_name
from explorer.storage.routine import daily_backups


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}: ports run up to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use, perhaps by another Auction Explorer. Stop that "
                f"program, or choose another port: serve --port {port + 1}"
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def _site(proxy: Address | None) -> dict[str, Any]:
    """waitress's options for the site. Without a public URL, it drops every forwarding header."""
    if not settings.PUBLIC_URL:
        return {"application": get_wsgi_application()}
    return {
        "application": behind_proxy(get_wsgi_application(), proxy),
        "clear_untrusted_proxy_headers": False,
        # For a proxy that does not say, which would otherwise be redirected for ever.
        "url_scheme": settings.PUBLIC_URL.scheme,
    }


def _tune_python() -> None:
    gc.freeze()
    collect_garbage_rarely()
    # A click gives up the GIL many times, and each time waits this long behind a compilation.
    sys.setswitchinterval(0.0004)


class Command(StorageCommand):
    help = "Prepares the database, loads the bundled systems and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on your network."
        )
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port.")
        parser.add_argument(
            "--proxy",
            type=read_address,
            metavar="ADDRESS",
            help="The IP address of a reverse proxy that is not on this machine.",
        )

    def handle(self, *, host: str, port: int, proxy: Any, **options: Any) -> None:
        if proxy and not settings.PUBLIC_URL:
            raise CommandError(
                "--proxy needs AUCTION_EXPLORER_URL, the address that visitors type."
            )
        # First, so that a second start never migrates the database under a running server.
        # An empty host would mean every interface.
        with listen(host or "127.0.0.1", port) as listener:
            self.prepare()
            address, port = listener.getsockname()[:2]
            here, lan = network.origins(address, port)
            settings.LAN_ORIGIN = lan[0] if lan else ""
            settings.HOST_NAMES = [*settings.HOST_NAMES, host]
            server = create_server(
                sockets=[listener],
                max_request_body_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                _dispatcher=Lanes(),
                connection_limit=500,  # A browser keeps up to six open.
                asyncore_use_poll=True,
                **_site(proxy),
            )
            self.announce(here, lan)
            connection.close()
            _tune_python()
            with daily_backups():
                server.run()
        if connection.vendor == "sqlite":  # So that the one file holds everything.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def prepare(self) -> None:
        with one_upgrader():
            folder.refuse_lost_database()
            folder.clear_drafts()
            self.upgrade()
            load_bundled()
            call_command("clearsessions")
            folder.collect_static()

    def announce(self, here: str, lan: list[str]) -> None:
        if settings.PUBLIC_URL:
            self.stdout.write(f"Listening for the proxy at {here}/")
            here, lan = settings.PUBLIC_URL.origin, []
        self.stdout.write(f"Auction Explorer is at {here}/")
        for origin in lan:
            self.stdout.write(f"On this network: {origin}/")
        self.stdout.write(f"Your data is in {database_name()}")
        self.stdout.write(f"Daily backups go to {backups_folder()}")
        if link := first_admin.new_link():
            self.stdout.write(f"To edit notes, create the admin (this works once): {here}{link}")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
