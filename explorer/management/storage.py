"""What the commands that write to the whole database share."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from explorer.storage.schema import StorageError
from explorer.storage.upgrade import upgrade


class StorageCommand(BaseCommand):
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
