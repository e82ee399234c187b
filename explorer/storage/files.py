"""Opens backup files, and copies tables to and from them.

A backup is a SQLite database whatever the site runs on, so migrations can bring it forward.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from uuid import uuid4

from django.db import OperationalError, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

from explorer.storage.schema import StorageError

PlainQuerySet = models.QuerySet[models.Model]  # Not the managers, which renew revisions.

BATCH = 200  # Rows in memory at once. A note may have a million characters.


def is_passing(model: type[models.Model]) -> bool:
    """Whether backups leave the table out: sign-ins, failed attempts and waiting uploads.

    Whoever held a session's key could take it over, and an upload must be gone once it expires.
    """
    meta = model._meta
    return meta.app_label in ("sessions", "axes") or meta.label == "explorer.PendingImport"


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A file in a temporary folder as a second database, under an alias of its own."""
    alias = f"backup-{uuid4()}"
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = DatabaseWrapper(
        connections.configure_settings({"default": settings})["default"], alias
    )
    connections[alias] = database
    try:
        yield database
    except (sqlite3.Error, OperationalError) as error:
        name = getattr(error.__cause__ or error, "sqlite_errorname", "")
        if not name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise
        raise StorageError(
            f"Writing in {path.parents[1]} failed: {error}. Check that its disk has free space."
        ) from error
    finally:
        database.close()
        del connections[alias]


def copy_rows(tables: Iterable[type[models.Model]], source: str, target: str) -> None:
    """Copies the tables. A transaction on the target must put off the checks of foreign keys."""
    for model in tables:
        if not is_passing(model):
            rows = PlainQuerySet(model, using=source).order_by("pk").iterator(BATCH)
            with closing(rows):  # type: ignore[type-var]
                while batch := list(islice(rows, BATCH)):
                    PlainQuerySet(model, using=target).bulk_create(batch)


def empty(tables: Iterable[type[models.Model]], database: BaseDatabaseWrapper) -> None:
    """Deletes every row. TRUNCATE would show empty tables to a backup that is under way."""
    with database.cursor() as cursor:
        for model in tables:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
