import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import explorer.models.members
import explorer.models.tables


class Migration(migrations.Migration):
    dependencies = [
        ("explorer", "0010_imports"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BiddingTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("caveats", models.JSONField(default=list)),
                ("may_look", models.BooleanField(default=False)),
                ("origin", models.CharField(blank=True, db_index=True, max_length=16)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("touched", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "stamp",
                    models.CharField(default=explorer.models.tables.new_stamp, max_length=16),
                ),
                (
                    "form_key",
                    models.CharField(
                        default=explorer.models.members.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "notebook",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="explorer.notebook",
                    ),
                ),
                (
                    "opponents",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="explorer.notebook",
                    ),
                ),
            ],
            options={
                "ordering": ["-touched"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TableBoard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("number_in_file", models.PositiveIntegerField(null=True)),
                ("dealer", models.PositiveSmallIntegerField()),
                ("vulnerable", models.CharField(blank=True, max_length=4)),
                ("deal", models.CharField(max_length=67)),
                ("script", models.TextField(blank=True)),
                ("given", models.PositiveSmallIntegerField(default=0)),
                ("calls", models.TextField(blank=True)),
                ("to_call", models.PositiveSmallIntegerField(null=True)),
                (
                    "stamp",
                    models.CharField(default=explorer.models.tables.new_stamp, max_length=16),
                ),
                ("chosen_then", models.JSONField(default=dict)),
                ("score", models.JSONField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="boards",
                        to="explorer.biddingtable",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TableSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("direction", models.PositiveSmallIntegerField()),
                (
                    "token",
                    models.CharField(
                        default=explorer.models.members.new_token, max_length=32, unique=True
                    ),
                ),
                ("guest_name", models.CharField(blank=True, max_length=40)),
                ("is_taken", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="explorer.biddingtable",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="TableComment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("form_key", models.CharField(blank=True, max_length=32)),
                (
                    "board",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="explorer.tableboard",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="explorer.tableseat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "default_permissions": (),
            },
        ),
        migrations.AddConstraint(
            model_name="tableboard",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_board_each"),
        ),
        migrations.AddConstraint(
            model_name="tableseat",
            constraint=models.UniqueConstraint(fields=("table", "direction"), name="one_to_a_seat"),
        ),
        migrations.AlterField(
            model_name="note",
            name="body",
            field=models.TextField(
                blank=True,
                help_text="Markdown, up to 1,000,000 characters. An auction such as 1C-1N becomes a link. A fenced bids block defines calls, and a steps block shows an auction's steps.",
                validators=[django.core.validators.MaxLengthValidator(1000000)],
                verbose_name="text",
            ),
        ),
    ]
