"""Brings the database up to this release, keeping a copy of it first."""

from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection

from explorer.locks import one_editor
from explorer.models import Example, Note, Notebook
from explorer.storage.backup import automatic_backup, database_name
from explorer.storage.schema import Schema, StorageError, reserve_used_ids


def _check_encoding() -> None:
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        encoding = connection.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise StorageError(
                f"Suit symbols need UTF8, but {database_name()} is in {encoding}. "
                "Make it again with: createdb --encoding UTF8 --template template0"
            )


def upgrade() -> Path | None:
    """Migrates the database, and returns the backup if it took one. Hold `one_upgrader`."""
    _check_encoding()
    schema, kept = Schema(connection), None
    if schema.is_ahead:
        raise StorageError(
            f"A later release wrote {database_name()}. Install that release again, or restore "
            "the backup from before the upgrade into an empty database."
        )
    if schema.is_behind:
        kept = automatic_backup("before-upgrade") if schema.is_ours else None
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError:
            # A service restarts every few seconds, and would fill the disk with copies.
            if kept and Schema(connection).latest == schema.latest:
                kept.unlink()
            raise
    with one_editor():
        reserve_used_ids([Notebook, Note, Example])
    return kept
