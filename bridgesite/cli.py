"""`manage.py` in a checkout, `auction-explorer` once installed."""

import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from bridgesite import __version__, data, environment, streams

STORES_NOTHING = {"relay", "help", "check", "-h", "--help"}


def _prepare_data() -> None:
    try:
        data.prepare()
    except OSError as error:
        sys.exit(
            f"Cannot keep data in {data.directory()}: {error.strerror}. "
            "Set AUCTION_EXPLORER_DATA to a folder that you can write to."
        )


def _database_trouble(error: BaseException) -> str:
    # After the first error, PostgreSQL only says that the transaction is aborted.
    first = error
    while error.__context__:
        error = error.__context__
        if isinstance(error, DatabaseError):
            first = error
    fix = (
        "Check DATABASE_URL, that PostgreSQL is running, and that the user owns the database and "
        "its tables."
        if data.database_url()
        else f"Check that {data.directory()} is the right data folder, that `serve` has run there, "
        f"and its permissions and free space. If {data.SQLITE_FILE} is damaged, stop the server, "
        "move the whole folder away, and restore a backup."
    )
    return f"The database cannot be used: {str(first).splitlines()[0]}\n{fix}"


def _stop_as_for_ctrl_c() -> None:
    """Treats a signal to stop as Ctrl+C, so that requests finish and a backup clears its draft."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def main() -> None:
    streams.write_utf8()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bridgesite.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in ("version", "--version"):
        print(__version__)
        return
    _stop_as_for_ctrl_c()
    try:
        # Django would hold these errors back, and then show them as a traceback.
        environment.database()
        environment.public_url()
        data.secret_key()
        if command not in STORES_NOTHING or any(each.startswith("--system") for each in sys.argv):
            _prepare_data()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_database_trouble(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Whatever was unfinished has been undone.")
