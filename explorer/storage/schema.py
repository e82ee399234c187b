"""How far a database has been migrated, and which ids it may still give out."""

from typing import Any

from django.db import connection, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast
from reversion.models import Version


class StorageError(Exception):
    """The database or a backup cannot be used. The message names the fix."""


class Schema:
    """Which migrations a database has had, beside those of this release."""

    def __init__(self, database: BaseDatabaseWrapper) -> None:
        loader = MigrationLoader(database)
        self._graph, recorded = loader.graph, set(loader.applied_migrations)
        self._applied = recorded & set(loader.graph.nodes)
        self.is_ours = any(app == "explorer" for app, _ in recorded)
        self.is_behind = self._applied != set(loader.graph.nodes)
        self.is_ahead = any(key[0] == "explorer" for key in recorded - set(loader.disk_migrations))

    @property
    def latest(self) -> list[tuple[str, str]]:
        """Each app's last applied migration."""
        return [
            key
            for key in sorted(self._applied)
            if not any(
                child.key[0] == key[0] and child.key in self._applied
                for child in self._graph.node_map[key].children
            )
        ]


def _count_on_from(table: str, used: int) -> None:
    """Moves the table's counter up to `used`. Never down: PostgreSQL would not roll that back."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT setval(s, GREATEST(%s, pg_sequence_last_value(s))) "
                "FROM CAST(pg_get_serial_sequence(%s, 'id') AS regclass) AS s",
                [used, table],
            )
            return
        cursor.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", [used, table]
        )
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, used])


def reserve_used_ids(tables: list[type[models.Model]]) -> None:
    """Moves each table's counter past every id that it or the history holds.

    History knows a deleted row by its id, so a new row with that id would inherit its past.
    Copying rows loses the counters, and so does a migration that rebuilds a SQLite table.
    """
    for model in tables:
        if model._meta.auto_field is None:
            continue
        versions = Version.objects.filter(
            content_type__app_label=model._meta.app_label,
            content_type__model=model._meta.model_name,
        )
        found: list[dict[str, Any]] = [
            model._base_manager.aggregate(id=models.Max("pk")),
            versions.aggregate(id=models.Max(Cast("object_id", models.BigIntegerField()))),
        ]
        if used := max(each["id"] or 0 for each in found):
            _count_on_from(model._meta.db_table, used)
