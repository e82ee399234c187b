"""What `serve` checks and mends in the data folder before it starts."""

import shutil
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.storage import storages
from django.core.management import call_command
from django.db import connection

from bridgesite import data
from explorer.models import Shipped
from explorer.storage.backup import backups_folder, database_name
from explorer.storage.schema import Schema, StorageError
from explorer.storage.scratch import clear_abandoned


def _latest_copy() -> Path | None:
    moved_from = Path(settings.DATA_DIR) / data.SQLITE_FILE
    if connection.vendor != "sqlite" and moved_from.exists() and moved_from.stat().st_size:
        return moved_from
    backups = backups_folder().glob("*.sqlite3")
    return max(backups, key=lambda path: path.stat().st_mtime, default=None)


def refuse_lost_database() -> None:
    """Raises StorageError for an empty database in a used folder. Serving would hide the loss."""
    copy = _latest_copy()
    if Schema(connection).is_ours:
        # The tables alone, as `migrate` or a killed restore leaves them.
        is_lost = bool(copy) and not (Shipped.objects.exists() or User.objects.exists())
    else:
        is_lost = bool(copy) or (Path(settings.DATA_DIR) / "static").exists()
    if is_lost:
        raise StorageError(
            f"A site has run in {settings.DATA_DIR} before, but {database_name()} is empty or was "
            "missing. Check DATABASE_URL, put the database back, or run: "
            f"restore {copy or 'BACKUP'}\n"
            "To start an empty site instead, move that folder away."
        )


def clear_drafts() -> None:
    clear_abandoned(settings.DATA_DIR)
    clear_abandoned(backups_folder())


def collect_static() -> None:
    """Collects the static files, afresh if their manifest is damaged."""
    try:
        storages["staticfiles"]  # Reads the manifest.
    except (ValueError, AttributeError):  # Whatever damaged it may have damaged its files too.
        shutil.rmtree(settings.STATIC_ROOT)
    call_command("collectstatic", interactive=False, verbosity=0)
