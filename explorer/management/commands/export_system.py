"""The `export_system` command, which writes a system as BML or for BBOalert."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from explorer.management.base import system_named
from explorer.notebooks.compiled import system_of
from explorer.notebooks.exporting import SUFFIXES, exported


class Command(BaseCommand):
    help = "Write a system to standard output, in UTF-8, as BML or as BBOalert records."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system", metavar="SLUG", help="such as strong-club")
        parser.add_argument("--format", type=str.lower, choices=SUFFIXES, default="bml")

    def handle(self, *args: Any, **options: Any) -> None:
        found = system_named(options["system"], self.stderr)
        notes = found.notes
        system, _ = system_of(notes)
        if reconfigure := getattr(self.stdout, "reconfigure", None):
            reconfigure(encoding="utf-8", newline="\n")
        self.stdout.write(exported(options["format"], found, notes, system))
