"""Runs the benchmarks named on the command line, or all of them."""

import argparse
import os
import tempfile
from importlib import import_module

import django

from bridgesite.data import prepare

BENCHMARKS = [
    "relay",
    "tables",
    "summaries",
    "auctions",
    "audit",
    "hands",
    "review",
    "contract",
    "placing",
    "importing",
    "search",
    "offline",
    "practice",
    "together",
    "load",
    "strain",
]


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(BENCHMARKS)}")
    parser.add_argument("--bml", metavar="FILE", help="the file that `importing` reads")
    parser.add_argument("--boards", type=int, default=24, help="how many `placing` solves")
    options = parser.parse_args()
    # Only `together` and `load` use PostgreSQL, and then a database of their own.
    options.postgres = os.environ.pop("DATABASE_URL", "")
    os.environ.pop("AUCTION_EXPLORER_URL", None)
    with tempfile.TemporaryDirectory() as data:
        os.environ |= {
            "AUCTION_EXPLORER_DATA": data,
            "DJANGO_SETTINGS_MODULE": "bridgesite.settings",
        }
        prepare()  # The server and this process must share a secret key.
        django.setup()
        for name in options.names or BENCHMARKS:
            print(f"\n== {name}")
            import_module(f"tests.bench.{name}").run(options)


main()
