"""`manage.py` in a checkout, `auction-explorer` once installed."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from bridgesite import __version__, data, environment

STORES_NOTHING = {"relay", "help", "check", "-h", "--help"}


def _prepare_data() -> None:
    try:
        data.prepare()
    except OSError as error:
        sys.exit(
            f"Cannot keep data in {data.directory()}: {error.strerror}. "
            "Set AUCTION_EXPLORER_DATA to a folder that you can write to."
        )


def _database_fix() -> str:
    if data.database_url():
        return (
            "Check DATABASE_URL, that PostgreSQL is running, and that the user owns the database."
        )
    return (
        f"Check the disk and the permissions of {data.directory() / data.SQLITE_FILE}. "
        "If the file is damaged, move it away and restore a backup."
    )


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bridgesite.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in ("version", "--version"):
        print(__version__)
        return
    try:
        # Django would hold these errors back, and then show them as a traceback.
        environment.database()
        environment.public_url()
        if command not in STORES_NOTHING:
            _prepare_data()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}\n{_database_fix()}")
