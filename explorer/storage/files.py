"""A backup is a SQLite database whatever the site runs on, so migrations can bring it forward."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from uuid import uuid4

from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

Rows = models.QuerySet[models.Model]  # Not the managers, which renew revisions.

_BATCH = 200  # Rows in memory at once. A note may have a million characters.
# Sign-ins and failed attempts. Whoever held a session's key could take it over.
PASSING = ("sessions", "axes")


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """The file as a second database, under an alias of its own."""
    alias = f"backup-{uuid4()}"
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = DatabaseWrapper(
        connections.configure_settings({"default": settings})["default"], alias
    )
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def copy_rows(tables: Iterable[type[models.Model]], source: str, target: str) -> None:
    """Call it in a transaction on the target, which puts off the checks of foreign keys."""
    for model in tables:
        if model._meta.app_label not in PASSING:
            rows = Rows(model, using=source).order_by("pk").iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                Rows(model, using=target).bulk_create(batch)


def empty(tables: Iterable[type[models.Model]], database: BaseDatabaseWrapper) -> None:
    """Not TRUNCATE, which would show a backup that is under way empty tables."""
    with database.cursor() as cursor:
        for model in tables:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
