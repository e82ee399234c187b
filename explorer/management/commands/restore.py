"""The `restore` command, which fills the database from a backup."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.template.defaultfilters import pluralize

from explorer.management.base import StorageCommand
from explorer.models import Note, Notebook
from explorer.notebooks import membership
from explorer.storage.backup import database_name
from explorer.storage.restore import restore


class Command(StorageCommand):
    help = "Fill the database from a backup, made on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace what is stored, after backing it up."
        )
        parser.add_argument(
            "--old-access",
            action="store_true",
            help="Also bring back the links, members, accounts and passwords that have been "
            "taken away since the backup.",
        )

    def handle(self, *, path: Path, overwrite: bool, old_access: bool, **options: Any) -> None:
        kept, held_back = restore(path, overwrite=overwrite, old_access=old_access)
        if kept:
            self.stdout.write(f"What was there before is in {kept}")
        counts = [(m.objects.count(), m._meta.verbose_name) for m in (Notebook, Note, User)]
        restored = ", ".join(f"{count} {noun}{pluralize(count)}" for count, noun in counts)
        self.stdout.write(f"Restored {restored} into {database_name()}")
        if held_back:
            self.report(held_back)

    def report(self, held_back: list[str]) -> None:
        self.stdout.write("Held back, because it was taken away after the backup:")
        for line in held_back:
            self.stdout.write(f"  {line}")
        self.stdout.write("To bring this back too, restore again with --overwrite --old-access")
        owned = membership.active_owners().values("notebook")
        for system in Notebook.objects.filter(public=False).exclude(pk__in=owned):
            self.stdout.write(f"{system} has no active owner. An admin can name or invite one.")
        if not membership.working_admins().exists():
            self.stdout.write(
                "No admin can sign in. Start `serve` again for a link that makes one."
            )
