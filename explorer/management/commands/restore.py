from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.template.defaultfilters import pluralize

from explorer.management.storage import StorageCommand
from explorer.models import Note, Notebook
from explorer.storage.backup import database_name
from explorer.storage.restore import restore


class Command(StorageCommand):
    help = "Fill the database from a backup, made on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace what is stored, after backing it up."
        )

    def handle(self, *, path: Path, overwrite: bool, **options: Any) -> None:
        if kept := restore(path, overwrite):
            self.stdout.write(f"What was there before is in {kept}")
        counts = [(m.objects.count(), m._meta.verbose_name) for m in (Notebook, Note, User)]
        restored = ", ".join(f"{count} {noun}{pluralize(count)}" for count, noun in counts)
        self.stdout.write(f"Restored {restored} into {database_name()}")
