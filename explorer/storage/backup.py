"""Writes everything that users stored to one file, while they go on working."""

import os
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from bridgesite import data
from explorer.notebooks import delivery
from explorer.storage import files
from explorer.storage.schema import Schema, StorageError
from explorer.storage.scratch import scratch_folder


def database_name() -> str:
    name = connection.settings_dict["NAME"]
    return f"the PostgreSQL database “{name}”" if connection.vendor == "postgresql" else str(name)


def backups_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def has_data() -> bool:
    """Whether anyone has stored anything."""
    return User.objects.exists() or not delivery.is_all_there_is()


def _page_by_page(copy: BaseDatabaseWrapper) -> None:
    # Copying the file itself would miss whatever is still in its write-ahead log.
    connection.ensure_connection()
    copy.ensure_connection()
    connection.connection.backup(copy.connection)
    present = copy.introspection.table_names()
    passing = filter(files.is_passing, apps.get_models())
    files.empty([model for model in passing if model._meta.db_table in present], copy)
    with copy.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode=DELETE")
        cursor.execute("VACUUM")  # Deleted rows would linger in free pages.


def _row_by_row(copy: BaseDatabaseWrapper, schema: Schema) -> None:
    # The models as they stand in this database, which may be waiting for an upgrade.
    state = MigrationExecutor(copy).migrate(schema.latest)
    is_locked = connection.in_atomic_block  # By a restore, so nothing can change.
    with transaction.atomic(), transaction.atomic(copy.alias), connection.cursor() as cursor:
        if not is_locked:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        files.copy_rows(state.apps.get_models(include_auto_created=True), "default", copy.alias)


def _check_target(path: Path, *, overwrite: bool) -> None:
    if not path.parent.is_dir():
        raise StorageError(f"There is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise StorageError(f"This user may not write in {path.parent}. Name another folder.")
    if path.exists() and not path.is_file():
        raise StorageError(f"{path} is a folder or a device. Name a file.")
    if path.parent == settings.DATA_DIR and path.name.startswith(data.OWN_FILES):
        raise StorageError(f"The site itself uses {path}. Name another file.")
    if path.exists() and path.stat().st_size and not overwrite:
        raise StorageError(f"{path} exists. Name another file, or add --overwrite.")


def back_up(path: Path, *, overwrite: bool = False) -> None:
    """Writes a backup. It appears whole or not at all, and only its owner can read it."""
    schema = Schema(connection)
    if not schema.is_ours:
        raise StorageError(
            f"There is nothing to back up in {database_name()}. "
            "Set AUCTION_EXPLORER_DATA and DATABASE_URL as they are for the server."
        )
    if schema.is_ahead:
        raise StorageError("A later release wrote this database. Back it up with that release.")
    path = path.resolve()
    _check_target(path, overwrite=overwrite)
    with scratch_folder(path.parent) as folder:
        draft = folder / "copy"
        draft.touch(mode=0o600)
        with files.opened(draft) as copy:
            # SQLite will not copy its pages from inside a writer's transaction.
            if connection.vendor == "sqlite" and not connection.in_atomic_block:
                _page_by_page(copy)
            else:
                _row_by_row(copy, schema)
        draft.replace(path)


def automatic_backup(label: str) -> Path:
    """Writes a backup in the backups folder, under a name that sorts by age."""
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    path = backups_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{label}.sqlite3"
    back_up(path)
    return path
