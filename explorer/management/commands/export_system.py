"""The `export_system` command, which writes a system as BML, for BBOalert or for offline use."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from explorer.location import Location
from explorer.management.base import collect_garbage_rarely, system_named
from explorer.models import Notebook
from explorer.notebooks.bundled import WholeSystem
from explorer.notebooks.compiled import system_of
from explorer.notebooks.exporting import SUFFIXES, exported
from explorer.pages.offline import offline_copy
from explorer.pages.offline.unstored import Unstored


def _location(found: WholeSystem) -> Location:
    has_tables = Notebook._meta.db_table in connection.introspection.table_names()
    stored = Notebook.objects.filter(slug=found.slug).first() if has_tables else None
    return Location(stored) if stored else Unstored.of(found)


class Command(BaseCommand):
    help = "Write a system to standard output, in UTF-8: BML, BBOalert records or one page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system", metavar="SLUG", help="such as strong-club")
        parser.add_argument("--format", type=str.lower, choices=[*SUFFIXES, "html"], default="bml")

    def handle(self, *args: Any, **options: Any) -> None:
        collect_garbage_rarely()
        found = system_named(options["system"], self.stderr)
        if options["format"] == "html":
            text = offline_copy(_location(found))
        else:
            system, _ = system_of(found.notes)
            text = exported(options["format"], found, found.notes, system)
        if reconfigure := getattr(self.stdout, "reconfigure", None):
            reconfigure(encoding="utf-8", newline="\n")
        self.stdout.write(text)
