"""Makes writers take turns in the same way on both databases."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.db import connection, models, transaction

from bridgesite import data

_EDITING, _UPGRADING = 0x1C1D, 0x1C1E  # Any two numbers will do.
MOST_CHECKS = 20

T = TypeVar("T")


class Overtaken(Exception):
    """Someone else saved between an edit's checks and its turn to write."""


def _on_postgres(function: str, key: int) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [key])


@contextmanager
def one_editor() -> Iterator[None]:
    """A transaction in which nobody else edits notes. On SQLite every transaction is one.

    Two edits that each pass the checks alone may clash, and locks on rows could deadlock.
    """
    with transaction.atomic():
        _on_postgres("pg_advisory_xact_lock", _EDITING)
        yield


def check_then_write(attempt: Callable[[], T]) -> T:
    """Repeats `attempt` while it is overtaken.

    Checks are slow, so an attempt makes them with no lock held. Under `one_editor` it only confirms
    that what it checked still stands, or raises Overtaken, and then writes.
    """
    for _ in range(MOST_CHECKS - 1):
        with suppress(Overtaken):
            return attempt()
    return attempt()


@contextmanager
def only_writer(tables: Iterable[type[models.Model]]) -> Iterator[None]:
    """A transaction in which nobody else changes these tables at all. They may still read."""
    with one_editor(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            names = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in tables)
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        yield


@contextmanager
def one_upgrader() -> Iterator[None]:
    """Keeps out other processes that would upgrade the same data directory or database."""
    with data.lock():
        _on_postgres("pg_advisory_lock", _UPGRADING)
        try:
            yield
        finally:
            _on_postgres("pg_advisory_unlock", _UPGRADING)
