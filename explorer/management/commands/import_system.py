import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from conventions.errors import BridgeError
from conventions.formats.bml_import import MAX_BYTES, check_size
from explorer.importing import import_system
from explorer.management.storage import StorageCommand
from explorer.storage.backup import database_name
from explorer.storage.locks import one_upgrader


def _read(paths: list[Path]) -> dict[str, bytes]:
    """By their paths from the folder that holds them all."""
    check_size(0, len(paths))
    paths = [path.parent.resolve() / path.name for path in paths]
    folder = os.path.commonpath([path.parent for path in paths])
    files, size = {}, 0
    for path in dict.fromkeys(paths):
        try:
            with path.open("rb") as file:
                data = files[os.path.relpath(path, folder)] = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        check_size(size := size + len(data))
    return files


class Command(StorageCommand):
    help = "Makes a new system from BML, and lists the lines that it did not understand."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="Its name in links.")
        parser.add_argument(
            "paths",
            metavar="FILE",
            nargs="+",
            type=Path,
            help="The main file and then those that it includes, or a zip.",
        )
        parser.add_argument("--public", action="store_true", help="Let anyone read it.")
        parser.add_argument("--owner", metavar="USERNAME", help="Otherwise only admins own it.")

    def handle(
        self, *, slug: str, paths: list[Path], public: bool, owner: str | None, **options: Any
    ) -> None:
        try:
            files = _read(paths)
            with one_upgrader():
                self.upgrade()
            user = User.objects.filter(username=owner).first() if owner else None
            if owner and not user:
                raise CommandError(f"There is no user “{owner}”.")
            notebook, imported = import_system(slug, files, next(iter(files)), user, public)
        except BridgeError as error:
            raise CommandError(str(error)) from None
        for unread in imported.unread:
            # Control characters in a file must not reach the terminal.
            self.stderr.write("".join(c if c.isprintable() else " " for c in str(unread)), str)
        notes, unread_lines = len(imported.notes), len(imported.unread)
        self.stdout.write(
            f"Imported {notes} note{pluralize(notes)} as a {'public' if public else 'private'} "
            f"system at {notebook.get_absolute_url()}, with {unread_lines} "
            f"line{pluralize(unread_lines)} not understood. It is stored in {database_name()}"
        )
