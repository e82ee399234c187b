"""What the commands share: finding a system, and using the database as a whole."""

import gc
from typing import Any

from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from django.db import connection

from explorer.models import Notebook
from explorer.notebooks.bundled import WholeSystem, bundled_systems
from explorer.storage.schema import StorageError
from explorer.storage.upgrade import upgrade


def collect_garbage_rarely() -> None:
    """Makes full collections rare. Each visits every compiled system, while all requests wait."""
    gc.set_threshold(2000, 5, 300)


class StorageCommand(BaseCommand):
    """A command that reports trouble with the database or a file in one line."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except StorageError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}.") from error

    def upgrade(self) -> None:
        if kept := upgrade():
            self.stdout.write(f"The database is upgraded. It was first backed up to {kept}")


def system_named(slug: str, stderr: OutputWrapper) -> WholeSystem:
    """The stored system or, as before the first start, the bundled one."""
    has_tables = Notebook._meta.db_table in connection.introspection.table_names()
    stored = {notebook.slug: notebook for notebook in Notebook.objects.all()} if has_tables else {}
    if slug in stored:
        found = stored[slug]
        notes, examples = list(found.notes.all()), list(found.examples.all())
        return WholeSystem(slug, found.name, found.description, notes, examples)
    shipped = {system.slug: system for system in bundled_systems()}
    if slug not in shipped:
        known = ", ".join(sorted({*stored, *shipped}))
        raise CommandError(f"There is no system “{slug}”. There is: {known}.")
    stderr.write(f"{slug} is not in the database, so this is the bundled copy.", str)
    return shipped[slug]
