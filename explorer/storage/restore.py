"""Replaces the database's contents with a backup's, all or nothing."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from explorer.locks import one_upgrader, only_writer
from explorer.storage import files, grants
from explorer.storage.backup import automatic_backup, database_name, has_data
from explorer.storage.schema import Schema, StorageError, reserve_used_ids
from explorer.storage.scratch import scratch_folder
from explorer.storage.upgrade import upgrade


def _damage(backup: sqlite3.Connection) -> str:
    """What is wrong with the file, or "" if nothing is."""
    try:
        [integrity] = backup.execute("PRAGMA integrity_check").fetchone()
        if integrity != "ok":
            return str(integrity)
        orphan = backup.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.Error as error:
        return str(error)
    if orphan is None:
        return ""
    _, _, parent_table, _ = orphan
    return f"{parent_table} lacks rows"


def _read_into(copy: BaseDatabaseWrapper, path: Path) -> None:
    """Copies the backup, and migrates the copy to this release. The backup is never written to."""
    if not path.is_file() or not os.access(path, os.R_OK):
        raise StorageError(f"There is no file {path} that this user may read.")
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        if damage := _damage(backup):
            raise StorageError(f"{path} is damaged, or no backup: {damage}.")
        copy.ensure_connection()
        backup.backup(copy.connection)
    schema = Schema(copy)
    if not schema.is_ours:
        raise StorageError(f"{path} is not a backup of Auction Explorer.")
    if schema.is_ahead:
        raise StorageError(f"A later release made {path}. Upgrade first, and then restore it.")
    call_command("migrate", database=copy.alias, interactive=False, verbosity=0, skip_checks=True)


class Restored(NamedTuple):
    kept: Path | None  # The backup of whatever was overwritten.
    held_back: list[str]


def restore(path: Path, *, overwrite: bool = False, old_access: bool = False) -> Restored:
    """Restores the backup. Access taken away since then stays away, unless `old_access` is set."""
    with (
        scratch_folder(settings.DATA_DIR) as folder,
        files.opened(folder / "copy") as copy,
        one_upgrader(),
    ):
        _read_into(copy, path)
        upgrade()
        tables = apps.get_models(include_auto_created=True)
        kept = None
        with only_writer(tables):
            if has_data():
                if not overwrite:
                    raise StorageError(
                        f"There is data in {database_name()} already. "
                        "Add --overwrite to replace it, after a backup."
                    )
                kept = automatic_backup("before-restore")
            latest = {} if old_access else grants.standings()
            files.empty(tables, connections[connection.alias])
            files.copy_rows(tables, copy.alias, connection.alias)
            reserve_used_ids(tables)
            held_back = grants.hold_back(latest)
    ContentType.objects.clear_cache()
    return Restored(kept, held_back)
