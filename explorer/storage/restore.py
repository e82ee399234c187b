"""Replaces the database's contents with a backup's, all or nothing."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from explorer import bundled
from explorer.storage import files
from explorer.storage.backup import database_name, safety_copy
from explorer.storage.locks import one_editor, one_upgrader
from explorer.storage.schema import Schema, StorageError, reserve_used_ids
from explorer.storage.upgrade import upgrade


def _read_into(copy: BaseDatabaseWrapper, path: Path) -> None:
    """The backup itself is never written to. Its copy is migrated to this release."""
    if not path.is_file():
        raise StorageError(f"There is no file {path}.")
    copy.ensure_connection()
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            backup.backup(copy.connection)
        if (verdict := copy.connection.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        if orphan := copy.connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError(f"{orphan[2]} lacks rows")
    except sqlite3.Error as error:
        raise StorageError(f"{path} is damaged, unreadable or no backup: {error}.") from None
    schema = Schema(copy)
    if not schema.is_ours:
        raise StorageError(f"{path} is not a backup of Auction Explorer.")
    if schema.is_ahead:
        raise StorageError(f"A later release made {path}. Upgrade first, and then restore it.")
    call_command("migrate", database=copy.alias, interactive=False, verbosity=0, skip_checks=True)


def _has_data() -> bool:
    return User.objects.exists() or not bundled.is_all_there_is()


def restore(path: Path, overwrite: bool = False) -> Path | None:
    """Returns the backup of whatever was overwritten."""
    with (
        TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as folder,
        files.opened(Path(folder) / "copy") as copy,
        one_upgrader(),
    ):
        _read_into(copy, path)
        upgrade()
        kept = safety_copy("restore") if overwrite and _has_data() else None
        tables = apps.get_models(include_auto_created=True)
        with one_editor():
            if not overwrite and _has_data():
                raise StorageError(
                    f"There is data in {database_name()} already. "
                    "Add --overwrite to replace it, after a backup."
                )
            files.empty(tables, connections[connection.alias])
            files.copy_rows(tables, copy.alias, connection.alias)
            reserve_used_ids(tables)
    ContentType.objects.clear_cache()
    return kept
