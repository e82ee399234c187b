import errno
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from bridgesite import first_admin, network
from explorer.bundled import load_bundled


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
                f"program, or choose another port: manage.py serve --port {port + 1}"
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


class Command(BaseCommand):
    help = "Prepares the database, loads the bundled systems and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices on your network."
        )
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port.")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        # First, so that a second start never migrates the database under a running server.
        # An empty host would mean every interface.
        with listen(host or "127.0.0.1", port) as listener:
            call_command("migrate", interactive=False, verbosity=0)
            load_bundled()
            call_command("collectstatic", interactive=False, verbosity=0)

            here, lan = network.origins(*listener.getsockname()[:2])
            settings.LAN_ORIGIN = lan[0] if lan else ""
            settings.HOST_NAMES = [*settings.HOST_NAMES, host]
            server = create_server(
                get_wsgi_application(),
                sockets=[listener],
                max_request_body_size=2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            )
            self.announce(here, lan)
            connection.close()
            server.run()

    def announce(self, here: str, lan: list[str]) -> None:
        self.stdout.write(f"Auction Explorer is at {here}/")
        for origin in lan:
            self.stdout.write(f"On this network: {origin}/")
        self.stdout.write(f"Your data is in {settings.DATA_DIR}")
        if link := first_admin.new_link():
            self.stdout.write(f"To edit notes, create the admin (this works once): {here}{link}")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
