"""`manage.py` in a checkout, `auction-explorer` once installed."""

import os
import sys

from django.core.management import execute_from_command_line

from bridgesite import data

STORES_NOTHING = {"relay", "help", "version", "check", "-h", "--help", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bridgesite.settings")
    if len(sys.argv) > 1 and sys.argv[1] not in STORES_NOTHING:
        try:
            data.prepare()
        except OSError as error:
            sys.exit(
                f"Cannot keep data in {data.directory()}: {error.strerror}. "
                "Set AUCTION_EXPLORER_DATA to a folder that you can write to."
            )
    execute_from_command_line()
