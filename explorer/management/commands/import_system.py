"""The `import_system` command, which makes a system from BML files."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from conventions.errors import BridgeError
from conventions.formats.encoding import CODE_PAGES, read_encoding
from conventions.formats.imports.result import Imported, Trouble
from conventions.formats.imports.upload import MAX_BYTES, check_size
from explorer.locks import one_upgrader
from explorer.management.base import StorageCommand, collect_garbage_rarely
from explorer.models import Notebook
from explorer.notebooks.importing import import_system
from explorer.storage.backup import database_name


def _read(paths: list[Path]) -> dict[str, bytes]:
    """The files' bytes, by their paths from the folder that holds them all."""
    check_size(0, len(paths))
    paths = [path.parent.resolve() / path.name for path in paths]
    folder = os.path.commonpath([path.parent for path in paths])
    files, size = {}, 0
    for path in dict.fromkeys(paths):
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        files[os.path.relpath(path, folder)] = data
        size += len(data)
        check_size(size)
    return files


def _printable(text: str) -> str:
    """The text without control characters, which must not reach the terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


class Command(StorageCommand):
    help = "Makes a new system from BML, and lists the lines to check."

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
        parser.add_argument(
            "--encoding",
            metavar="NAME",
            default="",
            help="Such as cp1250, for files that are not UTF-8 or UTF-16. Otherwise it is guessed.",
        )

    def handle(
        self,
        *,
        slug: str,
        paths: list[Path],
        public: bool,
        owner: str | None,
        encoding: str,
        **options: Any,
    ) -> None:
        collect_garbage_rarely()
        try:
            encoding = read_encoding(encoding) if encoding else ""
            files = _read(paths)
            with one_upgrader():
                self.upgrade()
            user = User.objects.filter(username=owner).first() if owner else None
            if owner and not user:
                raise CommandError(f"There is no user “{owner}”.")
            main = next(iter(files))
            notebook, imported = import_system(
                slug, files, main, user, public=public, encoding=encoding
            )
        except BridgeError as error:
            raise CommandError(str(error)) from None
        self.report(notebook, imported)

    def report(self, notebook: Notebook, imported: Imported) -> None:
        for unread in imported.unread:
            self.stderr.write(_printable(str(unread)), str)
        for file, code_page in imported.code_pages.items():
            self.stdout.write(
                f"Read {_printable(file)} as {CODE_PAGES[code_page]}, or {code_page}. "
                "If its letters come out wrong, name another with --encoding."
            )
        visibility = "public" if notebook.public else "private"
        notes = len(imported.notes)
        unread_lines = len(imported.lines_with(Trouble.NOT_UNDERSTOOD))
        clashes = len(imported.lines_with(Trouble.CLASH))
        doubts = len(imported.lines_with(Trouble.DOUBT))
        self.stdout.write(
            f"Imported {notes} note{pluralize(notes)} as a {visibility} "
            f"system at {notebook.get_absolute_url()}, with {unread_lines} "
            f"line{pluralize(unread_lines)} not understood, {clashes} defining a call again and "
            f"{doubts} that could be read two ways. It is stored in {database_name()}"
        )
