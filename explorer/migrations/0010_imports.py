from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import explorer.models.members

_KEPT = "notebook_id", "at", "note_count", "code_pages", "lists"


def _tables(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> list[Any]:
    database = schema_editor.connection.alias
    names = "ImportReport", "Report"
    return [apps.get_model("explorer", name).objects.using(database) for name in names]


def _keep_reports(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    old, new = _tables(apps, schema_editor)
    for values in old.order_by("pk").values(*_KEPT).iterator(20):
        new.create(**values)


def _keep_first_reports(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    old, new = _tables(apps, schema_editor)
    for values in new.order_by("pk").values(*_KEPT).iterator(20):
        if not old.filter(pk=values["notebook_id"]).exists():
            old.create(**values)
            old.filter(pk=values["notebook_id"]).update(at=values["at"])  # Creating set it to now.


def _id() -> "models.Field[int, int]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("explorer", "0009_attempt"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    # A system may now have several reports, so they move to a table with ids of its own.
    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", _id()),
                (
                    "notebook",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="import_reports",
                        to="explorer.notebook",
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("format", models.CharField(default="bml", max_length=20)),
                ("note_count", models.PositiveIntegerField()),
                ("code_pages", models.JSONField()),
                ("lists", models.JSONField()),
                ("added", models.JSONField(default=list)),
                ("promises", models.PositiveIntegerField(default=0)),
                ("remark", models.TextField(default="")),
            ],
            options={
                "db_table": "explorer_import_report",
                "default_permissions": (),
                "ordering": ["-pk"],
            },
        ),
        migrations.RunPython(_keep_reports, _keep_first_reports),
        migrations.DeleteModel(name="ImportReport"),
        # Only in the state, since its table and its content type have their names already.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RenameModel(old_name="Report", new_name="ImportReport")]
        ),
        migrations.CreateModel(
            name="PendingImport",
            fields=[
                ("id", _id()),
                (
                    "key",
                    models.CharField(
                        default=explorer.models.members.new_token, max_length=32, unique=True
                    ),
                ),
                ("touched", models.DateTimeField(default=django.utils.timezone.now)),
                ("label", models.CharField(max_length=200)),
                ("packed", models.BinaryField()),
                ("digest", models.CharField(max_length=64)),
                ("said", models.JSONField(default=dict)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="explorer.importreport",
                    ),
                ),
            ],
            options={"default_permissions": (), "ordering": ["-touched"]},
        ),
    ]
