"""The `backup` command, which writes all stored data to one file."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from explorer.management.base import StorageCommand
from explorer.storage.backup import back_up, database_name


class Command(StorageCommand):
    help = "Write everything that users stored to one file. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="Replace FILE if it exists.")

    def handle(self, *, path: str, overwrite: bool, **options: Any) -> None:
        if path == "-" or path.endswith(("/", os.sep)):
            raise CommandError(f"Name a file to write, not “{path}”.")
        back_up(Path(path), overwrite=overwrite)
        self.stdout.write(f"Backed up {database_name()} to {path}")
